// A camera that orbits and zooms by mouse, touch and keys. The library's own has no pinch and no keys.

import { clamp, onKeys } from "./page.js";

// There is no perspective, so the eye need only be outside the scene at any zoom.
export const DISTANCE = 10;

export class Camera {
  #turn = -1.05;
  #tilt = 0.5;
  #zoom = 1;
  #pointers = new Map();
  #stage;
  #changed;

  constructor(stage, changed) {
    this.#stage = stage;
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
    const closer = () => this.#magnify(1.15);
    const keys = { "+": closer, "=": closer, "-": () => this.#magnify(1 / 1.15) };
    onKeys(stage, ([down, across]) => this.#orbit(0.15 * across, 0.15 * down), keys);
  }

  // At a `size` of 2, the scene's sphere is as high as the stage.
  get view() {
    const reach = DISTANCE * Math.cos(this.#tilt);
    const [x, y, z] = [
      reach * Math.cos(this.#turn),
      reach * Math.sin(this.#turn),
      DISTANCE * Math.sin(this.#tilt),
    ];
    const size = 2 * this.#zoom * Math.min(this.#stage.clientWidth / this.#stage.clientHeight, 1);
    return { eye: { x, y, z }, size };
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) {
      return;
    }
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    if (other) {
      const spread = (pointer) =>
        Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY) + 1;
      this.#magnify(spread(event) / spread(before));
    } else {
      this.#orbit((event.clientX - before.clientX) / 120, (event.clientY - before.clientY) / 120);
    }
  }

  #orbit(across, down) {
    this.#turn -= across;
    this.#tilt = clamp(this.#tilt + down, -1.55, 1.55);
    this.#changed();
  }

  #magnify(factor) {
    this.#zoom = clamp(this.#zoom * factor, 0.4, 5);
    this.#changed();
  }
}
