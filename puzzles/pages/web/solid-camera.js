// A camera that orbits and zooms by mouse, touch and keys. The library's own has no pinch and no keys.

import { clamp, onKeys } from "./page.js";

// From this distance, a sphere as wide as the library's scene just fills its field of view.
const FITTING_DISTANCE = 1.36;

export class Camera {
  #turn = -1.1;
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

  get eye() {
    const narrowness = Math.max(this.#stage.clientHeight / this.#stage.clientWidth, 1);
    const distance = (FITTING_DISTANCE * narrowness) / this.#zoom;
    const reach = distance * Math.cos(this.#tilt);
    return {
      x: reach * Math.cos(this.#turn),
      y: reach * Math.sin(this.#turn),
      z: distance * Math.sin(this.#tilt),
    };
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
