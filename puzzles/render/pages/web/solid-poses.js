// How each piece of a scene stands, part-way through its moves and its explosion, and what to look at.

import { between, carried, plus, sphereAround, turned, upright } from "./solid-space.js";

const CELLS_A_DEGREE = 0.03;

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

  // A turn takes longer than a slide.
  duration(step) {
    const path = this.#scene.steps[step]?.motions[0].path ?? [];
    return path.some((pose) => pose.slice(3).some(Boolean))
      ? Math.min(Math.max(total(legsOf(path)) / 1.5, 2), 8)
      : 1;
  }

  pieces(progress, explosion, markedStep) {
    const [before, , part] = this.#around(progress);
    const marked = this.#scene.steps[markedStep]?.motions.flatMap((motion) => motion.pieces) ?? [];
    return this.#during(before, part).map((pose, index) => ({
      ...this.#scene.pieces[index],
      shape: this.#shapes[index],
      pose: this.#exploded(pose, index, explosion),
      marked: marked.includes(index),
    }));
  }

  // It holds all the moves from one separation to the next, so that pieces that stand still look still.
  sphere(progress, explosion) {
    const [before, after, part] = this.#around(progress);
    const [start, end] = [before, after].map((steps) => {
      const stage = this.#poses.filter((_, other) => this.#stages[other] === this.#stages[steps]);
      return sphereAround(
        this.#shapes.flatMap((shape, index) =>
          [...new Set(stage.map((poses) => poses[index]))].flatMap((pose) =>
            shape.box.map((corner) => carried(this.#exploded(pose, index, explosion), corner)),
          ),
        ),
      );
    });
    return between(start, end, part);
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
    return [before, Math.ceil(progress), part];
  }

  #exploded(pose, index, explosion) {
    return { ...pose, at: plus(pose.at, carried(pose, this.#shapes[index].centre), explosion) };
  }
}
