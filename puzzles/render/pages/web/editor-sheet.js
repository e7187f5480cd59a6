// The sheet: a picture from the server, whose spots take strokes from a pointer or from the keyboard.

import { byId, onKeys } from "./dom.js";
import { Zoom } from "./editor-zoom.js";
import { onStrokes } from "./strokes.js";

// A drag that passes farther than this from a spot's middle, in its widths, only clips a corner.
// A stroke may have a `reach` of its own.
const SPOT_REACH = 0.53;

const middleOf = (spot) => {
  const { x, y, width, height } = spot.getBoundingClientRect();
  return [y + height / 2, x + width / 2];
};

// A shape with `data-leads` passes its presses on to that spot.
function spotAt({ x, y }) {
  const shape = document.elementFromPoint(x, y)?.closest("#sheet :is([data-spot], [data-leads])");
  return shape?.dataset.leads ? document.querySelector(`[data-spot="${shape.dataset.leads}"]`) : shape;
}

function isWellInside(point, spot, reach = SPOT_REACH) {
  const { x, y, width, height } = spot.getBoundingClientRect();
  return Math.hypot((point.x - x) / width - 0.5, (point.y - y) / height - 0.5) < reach;
}

export class Sheet {
  chosen = null;
  #element = byId("sheet");
  #zoom = new Zoom(this.#element);
  #hooks;
  #svg = "";
  #part;
  #classes = {};
  #stroke = null;

  // `begin(key, event)` gives what to do at each spot of a stroke that starts there, which may have an `end`.
  // `chose(key)` hears that the cursor has moved, and `dress(svg)` may add to a picture before it is used.
  constructor(hooks) {
    this.#hooks = hooks;
    onStrokes(this.#element, (point, event) => this.#press(point, event));
    const apply = () => {
      this.#lift();
      this.#touch(this.chosen, {});
      this.#lift();
    };
    onKeys(this.#element, (way, event) => this.#steer(way, event), { " ": apply, enter: apply });
    this.#element.addEventListener("keyup", ({ key }) => key === "Shift" && this.#releaseShift());
  }

  reset() {
    [this.chosen, this.#classes, this.#stroke, this.#svg] = [null, {}, null, ""];
    this.#element.replaceChildren();
    this.#zoom.reset();
  }

  // Where a puzzle has a sheet for each `part`, a mark names its spot as "part/spot".
  show(svg, part = this.#part) {
    const { scrollLeft, scrollTop } = this.#element;
    [this.#svg, this.#part] = [svg, part];
    this.#element.innerHTML = svg;
    this.#element.firstElementChild.ariaHidden = true;
    this.#hooks.dress(this.#element.firstElementChild);
    this.#zoom.apply();
    this.#element.scrollTo(scrollLeft, scrollTop);
    const keys = this.#spots.map((spot) => spot.dataset.spot);
    this.#choose(keys.includes(this.chosen) ? this.chosen : keys[0]);
    this.mark({});
  }

  // Shows the same picture, dressed anew.
  refresh() {
    if (this.#svg) {
      this.show(this.#svg);
    }
  }

  // Gives each class to the spots that are listed for it, and takes it from the others.
  mark(classes) {
    Object.assign(this.#classes, classes);
    const spots = this.#spots;
    for (const [name, keys] of Object.entries(this.#classes)) {
      const listed = new Set(keys);
      for (const { classList, dataset } of spots) {
        classList.toggle(name, listed.has(dataset.spot) || listed.has(`${this.#part}/${dataset.spot}`));
      }
    }
  }

  // The classes that any spot of a part has.
  classesIn(part) {
    const isInPart = (key) => key.startsWith(`${part}/`);
    return Object.keys(this.#classes).filter((name) => this.#classes[name].some(isInPart));
  }

  get #spots() {
    return [...this.#element.querySelectorAll("[data-spot]")];
  }

  #choose(key) {
    const isNew = key !== this.chosen;
    this.chosen = key;
    this.#element.querySelector(".chosen")?.classList.remove("chosen");
    this.#element.querySelector(`[data-spot="${CSS.escape(key)}"]`)?.classList.add("chosen");
    if (isNew && key) {
      this.#hooks.chose(key);
    }
  }

  #press(point, event) {
    this.#lift();
    this.#element.classList.remove("steered");
    if (this.#zoom.isPanning || event.button === 1) {
      return event.target === this.#element ? null : this.#zoom.pan(point);
    }
    if (event.button !== 0 || !spotAt(point)) {
      return null;
    }
    this.#touch(spotAt(point).dataset.spot, event);
    let last = point;
    const reach = (spot) => {
      if (this.#stroke && spot && spot.dataset.spot !== this.chosen) {
        this.#touch(spot.dataset.spot, event);
      }
    };
    return {
      move: (next) => {
        last = next;
        const spot = spotAt(next);
        if (spot && isWellInside(next, spot, this.#stroke?.reach)) {
          reach(spot);
        }
      },
      end: () => {
        if (last !== point) {
          reach(spotAt(last));
        }
        this.#lift();
      },
      cancel: () => this.#lift(),
    };
  }

  #touch(key, event) {
    this.#choose(key);
    this.#stroke ??= this.#hooks.begin(key, event);
    this.#stroke(key);
  }

  #lift() {
    const stroke = this.#stroke;
    this.#stroke = null;
    stroke?.end?.();
  }

  // A stroke of the keys that waits for its end has it when Shift is let go.
  #releaseShift() {
    if (this.#stroke?.end && this.#element.classList.contains("steered")) {
      this.#lift();
    }
  }

  // To the nearest spot that way, on any lattice and from layer to layer.
  #steer([down, across], event) {
    const places = new Map(this.#spots.map((spot) => [spot.dataset.spot, middleOf(spot)]));
    const [top, left] = places.get(this.chosen);
    const ahead = [...places].flatMap(([key, [y, x]]) => {
      const [along, aside] = [(y - top) * down + (x - left) * across, (y - top) * across + (x - left) * down];
      return along > 1 ? [[along + 3 * Math.abs(aside), key]] : [];
    });
    const key = ahead.sort(([first], [second]) => first - second)[0]?.[1] ?? this.chosen;
    this.#element.classList.add("steered");
    if (event.shiftKey) {
      if (!this.#stroke) {
        this.#touch(this.chosen, {});
      }
      this.#touch(key, {});
    } else {
      this.#lift();
      this.#choose(key);
    }
    this.#element.querySelector(".chosen").scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
