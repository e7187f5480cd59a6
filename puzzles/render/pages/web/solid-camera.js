// A camera that orbits, pans and zooms by mouse, touch and keys.

import { clamp, onKeys } from "./dom.js";

const PAN_PIXELS = 30;

export class Camera {
  #turn = -1.05;
  #tilt = 0.5;
  #zoom = 1;
  #pan = [0, 0];
  #pointers = new Map();
  #changed;

  constructor(stage, changed) {
    this.#changed = changed;
    stage.onpointerdown = (event) => {
      stage.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, event);
    };
    stage.onpointermove = (event) => this.#drag(event);
    stage.onpointerup = stage.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    stage.onwheel = (event) => {
      event.preventDefault();
      this.#magnify(Math.exp(-clamp(event.deltaY, -100, 100) / 600));
    };
    stage.oncontextmenu = (event) => event.preventDefault();
    stage.ondblclick = () => this.#reset();
    const closer = () => this.#magnify(1.15);
    const keys = { "+": closer, "=": closer, "-": () => this.#magnify(1 / 1.15), 0: () => this.#reset() };
    const steer = ([down, across], event) =>
      event.shiftKey
        ? this.#slide(PAN_PIXELS * across, PAN_PIXELS * down)
        : this.#orbit(0.15 * across, 0.15 * down);
    onKeys(stage, steer, keys);
  }

  // The `axes` point right, up and at the eye. At a `zoom` of 1 the scene just fits. `pan` is in pixels.
  get view() {
    const [x, y, level, z] = [
      Math.cos(this.#turn),
      Math.sin(this.#turn),
      Math.cos(this.#tilt),
      Math.sin(this.#tilt),
    ];
    const axes = [
      [-y, x, 0],
      [-x * z, -y * z, level],
      [x * level, y * level, z],
    ];
    return { axes, zoom: this.#zoom, pan: this.#pan };
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) {
      return;
    }
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    const [across, down] = [event.clientX - before.clientX, event.clientY - before.clientY];
    if (other) {
      const spread = (pointer) =>
        Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY) + 1;
      this.#magnify(spread(event) / spread(before));
      this.#slide(across / 2, down / 2);
    } else if (event.shiftKey || event.buttons > 1) {
      this.#slide(across, down);
    } else {
      this.#orbit(across / 120, down / 120);
    }
  }

  #slide(across, down) {
    this.#pan = [this.#pan[0] + across, this.#pan[1] - down];
    this.#changed();
  }

  #reset() {
    [this.#zoom, this.#pan] = [1, [0, 0]];
    this.#changed();
  }

  #orbit(across, down) {
    this.#turn -= across;
    this.#tilt = clamp(this.#tilt + down, -1.55, 1.55);
    this.#changed();
  }

  #magnify(factor) {
    this.#zoom = clamp(this.#zoom * factor, 0.4, 10);
    this.#changed();
  }
}
