// Draws the stroke, the rake and its grooves into a garden's picture.

import { byId, clamp, prefersStillness } from "./dom.js";
import { heading, sameCell } from "./garden-rules.js";
import { data } from "./page.js";

const HALF = data.cell / 2;

// The middle of the rake's track, as in puzzles/render/pictures/garden.py.
export function track(path) {
  const commands = path.map((_, index) => {
    const entering = heading(path, index);
    const leaving = heading(path, Math.min(index + 1, path.length - 1));
    const end = `${(entering[1] + leaving[1]) * HALF} ${(entering[0] + leaving[0]) * HALF}`;
    const clockwise = entering[1] * leaving[0] - entering[0] * leaving[1] > 0;
    return sameCell(entering, leaving) ? `l${end}` : `a${HALF} ${HALF} 0 0 ${Number(clockwise)} ${end}`;
  });
  return `M${path[0][1] * data.cell + HALF} ${(path[0][0] + 1) * data.cell}${commands.join("")}`;
}

export class GardenScene {
  #frame = byId("garden");
  #animation = 0;

  open(level) {
    this.#frame.innerHTML = level.picture;
    this.#part("svg").insertAdjacentHTML("afterbegin", data.gravel);
    const { width, height } = this.#part("svg").viewBox.baseVal;
    this.#frame.style.setProperty("--ratio", width / height);
    this.#frame.style.setProperty("--widest", `${2.2 * width}px`);
    this.#part('[data-part="seal"]').before(byId("tools").content.querySelector("g").cloneNode(true));
  }

  cellAt(pointer) {
    return this.#placeOf(pointer).map(Math.floor);
  }

  // The cells that a straight drag enters, each beside the one before.
  cellsBetween(first, last) {
    const [start, end] = [this.#placeOf(first), this.#placeOf(last)];
    const crossings = [0, 1].flatMap((axis) => {
      const lines = Math.floor(end[axis]) - Math.floor(start[axis]);
      return Array.from({ length: Math.abs(lines) }, (_, index) => {
        const line = Math.floor(start[axis]) + (lines > 0 ? index + 1 : -index);
        return { axis, way: Math.sign(lines), when: (line - start[axis]) / (end[axis] - start[axis]) };
      });
    });
    const cell = start.map(Math.floor);
    return crossings
      .sort((one, other) => one.when - other.when)
      .map(({ axis, way }) => {
        cell[axis] += way;
        return [...cell];
      });
  }

  // Shows a stroke that is still being planned, with the rake on its last cell.
  plan(path) {
    cancelAnimationFrame(this.#animation);
    this.#frame.className = "";
    const line = track(path);
    for (const band of [this.#part(".trail"), ...this.#grooves()]) {
      band.setAttribute("d", line);
    }
    const length = this.#part(".trail").getTotalLength();
    this.#drawTo(length - HALF, length, 1);
  }

  // Pulls the rake from the stroke's free end out through the gate, leaving grooves behind it.
  rakeBack(atPar) {
    const length = this.#part(".trail").getTotalLength();
    const duration = prefersStillness() ? 0 : clamp(1.6 * length, 900, 4000);
    const start = performance.now();
    const advance = () => {
      const done = duration ? Math.min((performance.now() - start) / duration, 1) : 1;
      this.#drawTo(length * (1 - done), length, -1);
      if (done < 1) {
        this.#animation = requestAnimationFrame(advance);
      } else {
        this.#frame.className = atPar ? "raked sealed" : "raked";
      }
    };
    advance();
  }

  flash([row, column]) {
    const mark = this.#part(".refusal");
    mark.setAttribute("transform", `translate(${column * data.cell + HALF} ${row * data.cell + HALF})`);
    mark.animate({ opacity: [0.55, 0] }, 600);
  }

  // `facing` is 1 while the rake is carried in, and -1 while it is pulled out.
  #drawTo(reach, length, facing) {
    const trail = this.#part(".trail");
    trail.style.strokeDasharray = `${reach} ${2 * length}`;
    for (const band of this.#grooves()) {
      band.style.strokeDasharray = `0 ${facing > 0 ? 2 * length : reach} ${2 * length} 0`;
    }
    const [behind, here, ahead] = [-1, 0, 1].map((step) => trail.getPointAtLength(reach + step));
    const angle = Math.atan2(facing * (ahead.y - behind.y), facing * (ahead.x - behind.x));
    this.#part(".rake").style.transform = `translate(${here.x}px, ${here.y}px) rotate(${angle}rad)`;
  }

  // Where a pointer is, in rows and columns with their fractions.
  #placeOf({ clientX, clientY }) {
    const toGarden = this.#part('[data-part="garden"]').getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toGarden);
    return [y / data.cell, x / data.cell];
  }

  #grooves() {
    return this.#part('[data-part="grooves"]').children;
  }

  #part(selector) {
    return this.#frame.querySelector(selector);
  }
}
