// How each piece of a scene stands, part-way through its moves and its explosion, and what to look at.

import { clamp } from "./dom.js";
import { between, carried, plus, sphereAround, turned, upright } from "./solid-space.js";

const CELLS_A_DEGREE = 0.03;
const MOST_GROWTH = 1.4;

const legsOf = (path) =>
  path.slice(1).map((pose, index) => {
    const change = plus(pose, path[index], -1);
    return Math.hypot(...change.slice(0, 3)) + CELLS_A_DEGREE * Math.hypot(...change.slice(3));
  });

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

// The six numbers of a path's pose, a share of the way along it.
function along(path, share) {
  const legs = legsOf(path);
  let [leg, left] = [0, share * total(legs)];
  for (; leg < legs.length - 1 && left > legs[leg]; leg += 1) {
    left -= legs[leg];
  }
  return between(path[leg], path[leg + 1], legs[leg] ? Math.min(left / legs[leg], 1) : 1);
}

// A sphere that grows a little to keep a moving one inside it, and then goes along with that.
function following(sphere, moving) {
  const way = plus(moving.slice(0, 3), sphere, -1);
  const distance = Math.hypot(...way);
  const excess = distance + moving[3] - sphere[3];
  if (excess <= 0) {
    return sphere;
  }
  const radius = Math.max(Math.min(sphere[3] + excess / 2, MOST_GROWTH * sphere[3]), moving[3]);
  return [...plus(sphere.slice(0, 3), way, (distance + moving[3] - radius) / (distance || 1)), radius];
}

// `progress` counts steps, and may be a fraction. `explosion` spreads the pieces from their common middle.
export class Poses {
  #scene;
  #shapes;
  // After each number of steps: every piece's pose, how far it has been put aside, and the separations so far.
  #poses;
  #asides;
  #stages = [0];

  constructor(scene, shapes) {
    this.#scene = scene;
    this.#shapes = scene.pieces.map((piece) => shapes[piece.shape]);
    this.#poses = [scene.pieces.map((piece) => upright(piece.at))];
    this.#asides = [scene.pieces.map(() => [0, 0, 0])];
    scene.steps.forEach(({ motions, separates }, step) => {
      const [{ pieces, path }] = motions;
      const putAside = (aside, piece) =>
        separates && pieces.includes(piece) ? plus(aside, path.at(-1)) : aside;
      this.#poses.push(this.#during(step, 1));
      this.#asides.push(this.#asides[step].map(putAside));
      this.#stages.push(this.#stages[step] + separates);
    });
  }

  isTurn(step) {
    const path = this.#scene.steps[step]?.motions[0].path ?? [];
    return path.some((pose) => pose.slice(3).some(Boolean));
  }

  // A turn takes longer than a slide.
  duration(step) {
    return this.isTurn(step) ? clamp(total(legsOf(this.#scene.steps[step].motions[0].path)) / 1.5, 2, 8) : 1;
  }

  pieces(progress, explosion, markedStep) {
    const [before, part] = this.#around(progress);
    const marked = this.#movers(markedStep);
    return this.#during(before, part).map((pose, index) => ({
      ...this.#scene.pieces[index],
      shape: this.#shapes[index],
      pose: this.#exploded(pose, index, explosion),
      marked: marked.includes(index),
    }));
  }

  // What to look at during a step: the pieces in hand. With no step, it is all the pieces.
  sphere(progress, explosion, step) {
    const now = this.#during(...this.#around(progress));
    const cornersOf = (pieces, poses) =>
      pieces.flatMap((index) => {
        const pose = this.#exploded(poses[index], index, explosion);
        return this.#shapes[index].box.map((corner) => carried(pose, corner));
      });
    const side = this.#scene.steps[step]?.side;
    if (!side) {
      return sphereAround(cornersOf([...now.keys()], now));
    }
    // It holds all the moves from one separation to the next, so that pieces that stand still look still.
    const stage = this.#poses.filter((_, other) => this.#stages[other] === this.#stages[step]);
    const inHand = sphereAround(stage.flatMap((poses) => cornersOf(side, poses)));
    return following(inHand, sphereAround(cornersOf(this.#movers(step), now)));
  }

  #movers(step) {
    return this.#scene.steps[step]?.motions.flatMap((motion) => motion.pieces) ?? [];
  }

  #during(step, share) {
    const poses = [...this.#poses[step]];
    for (const { pieces, pivot, path } of share ? this.#scene.steps[step].motions : []) {
      const numbers = along(path, share);
      const spun = (vector) => turned(vector, numbers.slice(3));
      for (const piece of pieces) {
        const centre = plus(plus(pivot, this.#scene.origin, -1), this.#asides[step][piece]);
        const at = plus(plus(spun(plus(poses[piece].at, centre, -1)), centre), numbers);
        poses[piece] = { at, axes: poses[piece].axes.map(spun) };
      }
    }
    return poses;
  }

  #around(progress) {
    const before = Math.floor(progress);
    const made = progress - before;
    const part = this.#scene.steps[before]?.jumps ? Math.round(made) : made * made * (3 - 2 * made);
    return [before, part];
  }

  #exploded(pose, index, explosion) {
    return { ...pose, at: plus(pose.at, carried(pose, this.#shapes[index].centre), explosion) };
  }
}
