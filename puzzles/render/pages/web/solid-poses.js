// Where each piece of a scene stands, part-way through its moves and its explosion, and what to look at.

export const plus = (vector, other, times = 1) => vector.map((value, axis) => value + times * other[axis]);

const between = (start, end, part) => plus(start, plus(end, start, -1), part);

// The middle and the radius of a sphere around some points.
function sphereAround(points) {
  const corner = (pick) =>
    points.reduce(
      (best, point) => best.map((value, axis) => pick(value, point[axis])),
      points[0] ?? [0, 0, 0],
    );
  const middle = between(corner(Math.min), corner(Math.max), 0.5);
  return [
    ...middle,
    points.reduce((most, point) => Math.max(most, Math.hypot(...plus(point, middle, -1))), 1),
  ];
}

// `progress` counts steps, and may be a fraction. `explosion` spreads the pieces from their common middle.
export class Poses {
  #scene;
  #shapes;
  // Every piece's place after each number of steps, and how many separations those steps hold.
  #places;
  #stages = [0];

  constructor(scene, shapes) {
    this.#scene = scene;
    this.#shapes = scene.pieces.map((piece) => shapes[piece.shape]);
    this.#places = [scene.pieces.map((piece) => piece.at)];
    for (const step of scene.steps) {
      const places = [...this.#places.at(-1)];
      for (const [piece, shift] of step.shifts) {
        places[piece] = plus(places[piece], shift);
      }
      this.#places.push(places);
      this.#stages.push(this.#stages.at(-1) + step.separates);
    }
  }

  pieces(progress, explosion) {
    const [before, after, part] = this.#around(progress);
    return this.#scene.pieces.map((piece, index) => {
      const place = between(this.#places[before][index], this.#places[after][index], part);
      return { ...piece, shape: this.#shapes[index], at: this.#exploded(place, index, explosion) };
    });
  }

  // It holds all the slides from one separation to the next, so that pieces that stand still look still.
  sphere(progress, explosion) {
    const [before, after, part] = this.#around(progress);
    const [start, end] = [before, after].map((steps) => {
      const stage = this.#places.filter((_, other) => this.#stages[other] === this.#stages[steps]);
      return sphereAround(
        this.#shapes.flatMap((shape, index) =>
          [...new Set(stage.map((places) => places[index]))].flatMap((place) =>
            shape.box.map((corner) => plus(corner, this.#exploded(place, index, explosion))),
          ),
        ),
      );
    });
    return between(start, end, part);
  }

  #around(progress) {
    const before = Math.floor(progress);
    const made = progress - before;
    const part = this.#scene.steps[before]?.jumps ? Math.round(made) : made * made * (3 - 2 * made);
    return [before, Math.ceil(progress), part];
  }

  #exploded(place, index, explosion) {
    return plus(place, plus(place, this.#shapes[index].centre), explosion);
  }
}
