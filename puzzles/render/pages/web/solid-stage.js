// Draws posed pieces with WebGL, without perspective: flat faces, and edges as strips of a fixed width.

import { make } from "./dom.js";
import { Camera } from "./solid-camera.js";
import { carried, cross, dot, plus } from "./solid-space.js";

// A corner is a point and one more vector: a face's normal, or the far end of an edge. `side` is 0 for a face.
const VERTICES = `
  attribute vec3 point, other;
  attribute float side;
  uniform mat3 turn;
  uniform vec3 shift, scale;
  uniform vec2 pixel;
  uniform vec4 colour;
  varying vec4 shaded;
  void main() {
    vec3 at = (turn * point + shift) * scale;
    vec3 normal = turn * other;
    shaded = colour;
    if (side == 0.0) {
      shaded.rgb *= 0.72 + 0.28 * dot(normalize(normal * sign(normal.z)), vec3(-0.36, 0.8, 0.48));
      at.z -= 0.03 * scale.z;
    } else {
      vec2 along = normalize((turn * (other - point)).xy + 1e-6);
      at.xy += (side * vec2(-along.y, along.x) - 0.5 * along) * pixel;
    }
    gl_Position = vec4(at.xy, -at.z, 1);
  }`;
const FRAGMENTS = "precision mediump float; varying vec4 shaded; void main() { gl_FragColor = shaded; }";
const INK = [0.15, 0.13, 0.12];
const MARK = [0.77, 0.19, 0.16];
const SIGN = [0, 0, 0];
// How much of the light one face of a box stops.
const GLASS = 0.16;
const COMPASS = { east: [1, 0, 0], north: [0, 1, 0], up: [0, 0, 1] };

function cornersOf({ points, triangles, creases, seams }) {
  const faces = triangles.flatMap((corners) => {
    const [first, second, third] = corners.map((corner) => points[corner]);
    const normal = cross(plus(second, first, -1), plus(third, first, -1));
    return [first, second, third].flatMap((point) => [...point, ...normal, 0]);
  });
  const strips = (edges) =>
    edges.flatMap(([from, to]) => {
      const [start, end] = [
        [...points[from], ...points[to]],
        [...points[to], ...points[from]],
      ];
      return [...start, 1, ...start, -1, ...end, 1, ...end, 1, ...end, -1, ...start, 1];
    });
  return [faces, strips(seams), strips(creases)];
}

// The colour, the width and any opacity of a piece's faces, its seams and its creases.
function stylesOf({ colour, marked, glass }) {
  const tone = colour.match(/\w\w/g).map((digits) => Number.parseInt(digits, 16) / 255);
  const darker = tone.map((channel) => 0.55 * channel);
  const creases = marked ? [MARK, 3.5] : [INK, 1.6];
  if (glass) {
    return [[tone, 0, GLASS / 2], [darker, 0.7, GLASS], marked ? creases : [INK, 1, 0.6]];
  }
  return [[tone, 0], [darker, 0.7], creases];
}

function labelAt(text, className, x, y) {
  const span = make("span", { className }, text);
  span.style.translate = `calc(${x}px - 50%) ${y}px`;
  return span;
}

export class Stage {
  camera;
  // What is on show. A piece has a `shape`, a `name`, a `colour`, a `pose`, and may be `marked`
  // or `glass`. `signs` are lines that show through everything, each with a `shape` and a `pose`.
  shown = { pieces: [], sphere: [0, 0, 0, 1], labelled: false };
  #element;
  #canvas = make("canvas", {});
  #labels = make("div", { className: "labels" });
  #gl = this.#canvas.getContext("webgl", { preserveDrawingBuffer: true });
  #program;
  #buffers = new WeakMap();

  constructor(element) {
    this.#element = element;
    this.camera = new Camera(element, () => this.show(this.shown));
    if (!this.#gl) {
      element.append(make("p", {}, "The 3D view needs WebGL, which this browser has turned off."));
      return;
    }
    element.append(this.#canvas, this.#labels);
    const gl = this.#gl;
    this.#program = gl.createProgram();
    for (const [kind, source] of [
      [gl.VERTEX_SHADER, VERTICES],
      [gl.FRAGMENT_SHADER, FRAGMENTS],
    ]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.#program, shader);
    }
    gl.linkProgram(this.#program);
    gl.enable(gl.BLEND);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    new ResizeObserver(() => this.show(this.shown)).observe(element);
  }

  show(shown) {
    this.shown = shown;
    const { clientWidth: width, clientHeight: height } = this.#element;
    if (this.#gl && width) {
      this.#label(this.#draw(shown, width, height, devicePixelRatio), width, height);
    }
  }

  // A picture of something else, as a data address.
  snapshot(shown, width, height) {
    if (!this.#gl) {
      return "data:,";
    }
    this.#draw(shown, width, height, 2);
    const picture = this.#canvas.toDataURL();
    this.show(this.shown);
    return picture;
  }

  // Returns where a point in space falls, in pixels from the middle.
  #draw({ pieces, sphere, signs = [] }, width, height, density) {
    const gl = this.#gl;
    const { axes, zoom, pan } = this.camera.view;
    const unit = (zoom * Math.min(width, height)) / (2 * sphere[3]);
    const seen = (vector) => axes.map((axis) => dot(axis, vector));
    const placed = (point) => plus(seen(plus(point, sphere, -1)), [...pan, 0], 1 / unit);
    const size = { width: Math.round(width * density), height: Math.round(height * density) };
    if (this.#canvas.width !== size.width || this.#canvas.height !== size.height) {
      Object.assign(this.#canvas, size);
    }
    const set = (method, name, ...values) =>
      gl[method](gl.getUniformLocation(this.#program, name), ...values);
    gl.useProgram(this.#program);
    gl.viewport(0, 0, size.width, size.height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    // Pieces that have been put aside may lie far outside the sphere.
    const depths = pieces.flatMap(({ shape, pose }) => shape.box.map((at) => placed(carried(pose, at))[2]));
    const deepest = depths.reduce((most, depth) => Math.max(most, Math.abs(depth)), sphere[3]);
    set("uniform3f", "scale", (2 * unit) / width, (2 * unit) / height, 0.25 / deepest);
    const paint = ({ shape, pose }, styles) => {
      set("uniformMatrix3fv", "turn", false, pose.axes.flatMap(seen));
      set("uniform3fv", "shift", placed(pose.at));
      this.#buffersOf(shape).forEach(({ buffer, count }, part) => {
        const [ink, thickness, opacity = 1] = styles[part];
        set("uniform4f", "colour", ...ink, opacity);
        set("uniform2f", "pixel", thickness / width, thickness / height);
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        ["point", "other", "side"].forEach((name, place) => {
          const attribute = gl.getAttribLocation(this.#program, name);
          gl.enableVertexAttribArray(attribute);
          gl.vertexAttribPointer(attribute, name === "side" ? 1 : 3, gl.FLOAT, false, 28, 12 * place);
        });
        gl.drawArrays(gl.TRIANGLES, 0, count);
      });
    };
    gl.enable(gl.DEPTH_TEST);
    // A box comes last and hides nothing, so that the pieces are seen through it.
    for (const piece of [...pieces].sort((first, second) => Boolean(first.glass) - Boolean(second.glass))) {
      gl.depthMask(!piece.glass);
      paint(piece, stylesOf(piece));
    }
    gl.depthMask(true);
    gl.disable(gl.DEPTH_TEST);
    for (const sign of signs) {
      paint(sign, Array(3).fill([SIGN, 3]));
    }
    return (point) => placed(point).map((along) => along * unit);
  }

  #buffersOf(shape) {
    if (!this.#buffers.has(shape)) {
      const stored = cornersOf(shape).map((numbers) => {
        const buffer = this.#gl.createBuffer();
        this.#gl.bindBuffer(this.#gl.ARRAY_BUFFER, buffer);
        this.#gl.bufferData(this.#gl.ARRAY_BUFFER, new Float32Array(numbers), this.#gl.STATIC_DRAW);
        return { buffer, count: numbers.length / 7 };
      });
      this.#buffers.set(shape, stored);
    }
    return this.#buffers.get(shape);
  }

  // Three needles that point as the camera sees the directions, from a place in pixels.
  compass(left, top) {
    return Object.entries(COMPASS).flatMap(([name, way]) => {
      const [x, y] = this.camera.view.axes.map((axis) => dot(axis, way));
      const length = Math.hypot(x, y, 1e-6);
      const needle = labelAt("", "needle", left, top);
      needle.style.transform = `matrix(${x}, ${-y}, ${y / length}, ${x / length}, 0, 0)`;
      return [needle, labelAt(name, "way", left + 44 * x, top - 9 - 40 * y)];
    });
  }

  // A name stands on its piece, and the compass in a corner.
  #label(toPixels, width, height) {
    const named = this.shown.labelled ? this.shown.pieces : [];
    const names = named.map(({ name, shape, pose }) => {
      const [x, y] = toPixels(carried(pose, shape.heart));
      return labelAt(name, "name", width / 2 + x, height / 2 - y - 8);
    });
    this.#labels.replaceChildren(...names, ...this.compass(60, height - 60));
  }
}
