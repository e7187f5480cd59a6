// Vectors and poses. A pose has the three `axes` of a piece, and the place that its origin is `at`.

export const plus = (vector, other, times = 1) => vector.map((value, axis) => value + times * other[axis]);

export const between = (start, end, part) => plus(start, plus(end, start, -1), part);

export const dot = (first, second) => first[0] * second[0] + first[1] * second[1] + first[2] * second[2];

export const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

export const upright = (at) => ({
  at,
  axes: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
});

export const carried = ({ at, axes }, point) =>
  axes.reduce((sum, axis, index) => plus(sum, axis, point[index]), at);

// By a rotation vector in degrees.
export function turned(vector, spin) {
  const degrees = Math.hypot(...spin);
  const axis = spin.map((along) => along / (degrees || 1));
  const [across, angle] = [cross(axis, vector), (degrees * Math.PI) / 180];
  return plus(plus(vector, across, Math.sin(angle)), cross(axis, across), 1 - Math.cos(angle));
}

// The middle and the radius of a sphere around some points.
export function sphereAround(points) {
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
