// Where each piece of a scene stands, part-way through its moves and its explosion.

import { clamp } from "./page.js";

export const plus = (vector, other, times = 1) => vector.map((value, axis) => value + times * other[axis]);

export function middleOf(points) {
  const side = (pick) =>
    points.reduce((corner, point) => corner.map((value, axis) => pick(value, point[axis])));
  return plus(side(Math.min), side(Math.max)).map((value) => value / 2);
}

// `progress` counts steps, and may be a fraction. `explosion` spreads the pieces from their common middle.
export function poses(scene, shapes, progress, explosion) {
  const places = scene.pieces.map((piece) => piece.at);
  scene.steps.slice(0, Math.ceil(progress)).forEach((step, index) => {
    const made = clamp(progress - index, 0, 1);
    const part = step.jumps ? Math.round(made) : made * made * (3 - 2 * made);
    for (const [piece, shift] of step.shifts) {
      places[piece] = plus(places[piece], shift, part);
    }
  });
  return scene.pieces.map((piece, index) => {
    const shape = shapes[piece.shape];
    return { ...piece, shape, at: plus(places[index], plus(places[index], shape.centre), explosion) };
  });
}
