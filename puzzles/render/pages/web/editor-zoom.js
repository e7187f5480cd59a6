// How large the sheet is drawn. It fits its frame unless that makes its cells too small, and then it scrolls.

import { byId, clamp } from "./dom.js";

// In pixels.
const LEAST_CELL = 24;
const LARGEST_CELL = 110;
const ZOOM_STEP = 1.4;

export class Zoom {
  #frame;
  // Null until the user zooms.
  #chosen = null;
  #scale = 1;
  #whole = 1;
  #largest = 1;

  constructor(frame) {
    this.#frame = frame;
    byId("zoom-in").onclick = () => this.#zoom(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.#zoom(1 / ZOOM_STEP);
    byId("zoom-fit").onclick = () => this.#zoom(0);
    byId("pan").onclick = () => this.#allowPanning(!this.isPanning);
    const onWheel = (event) => {
      if (event.ctrlKey) {
        event.preventDefault();
        this.#zoom(ZOOM_STEP ** clamp(-event.deltaY / 50, -1, 1), event);
      }
    };
    frame.addEventListener("wheel", onWheel, { passive: false });
    new ResizeObserver(() => this.apply()).observe(frame, { box: "border-box" });
  }

  get isPanning() {
    return this.#frame.classList.contains("panning");
  }

  reset() {
    this.#chosen = null;
    this.#allowPanning(false);
  }

  // A stroke that drags the sheet itself.
  pan(start) {
    const { scrollLeft, scrollTop } = this.#frame;
    return { move: ({ x, y }) => this.#frame.scrollTo(scrollLeft + start.x - x, scrollTop + start.y - y) };
  }

  apply() {
    const { offsetWidth, offsetHeight, firstElementChild: svg } = this.#frame;
    if (!svg || !offsetWidth) {
      return;
    }
    const { width, height } = svg.viewBox.baseVal;
    const cell = Number(svg.dataset.cell ?? svg.querySelector("[data-spot]")?.getBBox().width ?? LEAST_CELL);
    const style = getComputedStyle(this.#frame);
    const least = Number(style.getPropertyValue("--least-cell")) || LEAST_CELL;
    const margin = 2 * (Number.parseFloat(style.padding) + 1);
    const fit = Math.min((offsetWidth - margin) / width, (offsetHeight - margin) / height);
    this.#largest = LARGEST_CELL / cell;
    this.#whole = Math.min(fit, this.#largest);
    this.#scale = clamp(this.#chosen ?? least / cell, this.#whole, this.#largest);
    Object.assign(svg.style, { width: `${width * this.#scale}px`, height: `${height * this.#scale}px` });
    const isWhole = this.#scale === this.#whole;
    for (const id of ["zoom-out", "zoom-fit", "pan"]) {
      byId(id).disabled = isWhole;
    }
    byId("zoom-in").disabled = this.#scale === this.#largest;
    if (isWhole) {
      this.#allowPanning(false);
    }
  }

  #allowPanning(isOn) {
    this.#frame.classList.toggle("panning", isOn);
    byId("pan").ariaPressed = isOn;
  }

  // What is under the pointer, or else in the middle, stays there.
  #zoom(factor, pointer) {
    const svg = this.#frame.firstElementChild;
    const frame = this.#frame.getBoundingClientRect();
    const x = pointer?.clientX ?? frame.x + frame.width / 2;
    const y = pointer?.clientY ?? frame.y + frame.height / 2;
    const before = svg.getBoundingClientRect();
    this.#chosen = this.#scale * factor;
    this.apply();
    const after = svg.getBoundingClientRect();
    const growth = after.width / before.width;
    this.#frame.scrollBy(after.x + (x - before.x) * growth - x, after.y + (y - before.y) * growth - y);
  }
}
