// The sheet: a picture from the server, whose spots take strokes from a pointer or from the keyboard.

import { byId, onKeys } from "./dom.js";

const middleOf = (spot) => {
  const { x, y, width, height } = spot.getBoundingClientRect();
  return [y + height / 2, x + width / 2];
};

export class Sheet {
  chosen = null;
  #element = byId("sheet");
  #classes = { marked: [], offered: [] };
  #begin;
  #chose;
  #stroke = null;

  // `begin(key)` gives what to do at each spot of a stroke that starts there.
  constructor(begin, chose) {
    [this.#begin, this.#chose] = [begin, chose];
    const element = this.#element;
    const under = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY)?.dataset?.spot;
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      element.classList.remove("steered");
      this.#stroke = null;
      if (event.button === 0 && under(event)) {
        this.#touch(under(event));
      }
    };
    element.onpointermove = (event) => {
      if (this.#stroke && event.buttons && under(event) && under(event) !== this.chosen) {
        this.#touch(under(event));
      }
    };
    const apply = () => {
      this.#stroke = null;
      this.#touch(this.chosen);
    };
    onKeys(element, (way, { shiftKey }) => this.#steer(way, shiftKey), { " ": apply, enter: apply });
  }

  show(svg) {
    this.#element.innerHTML = svg;
    this.#element.firstElementChild.ariaHidden = true;
    const keys = this.#spots.map((spot) => spot.dataset.spot);
    this.#choose(keys.includes(this.chosen) ? this.chosen : keys[0]);
  }

  mark(classes) {
    Object.assign(this.#classes, classes);
    for (const spot of this.#spots) {
      const names = Object.keys(this.#classes).filter((name) =>
        this.#classes[name].includes(spot.dataset.spot),
      );
      spot.setAttribute("class", [...names, spot.dataset.spot === this.chosen ? "chosen" : ""].join(" "));
    }
  }

  get #spots() {
    return [...this.#element.querySelectorAll("[data-spot]")];
  }

  #choose(key) {
    const isNew = key !== this.chosen;
    this.chosen = key;
    this.mark({});
    if (isNew && key) {
      this.#chose(key);
    }
  }

  #touch(key) {
    this.#choose(key);
    this.#stroke ??= this.#begin(key);
    this.#stroke(key);
  }

  // To the nearest spot that way, on any lattice and from layer to layer.
  #steer([down, across], draws) {
    const places = new Map(this.#spots.map((spot) => [spot.dataset.spot, middleOf(spot)]));
    const [top, left] = places.get(this.chosen);
    const ahead = [...places].flatMap(([key, [y, x]]) => {
      const [along, aside] = [(y - top) * down + (x - left) * across, (y - top) * across + (x - left) * down];
      return along > 1 ? [[along + 3 * Math.abs(aside), key]] : [];
    });
    const key = ahead.sort(([first], [second]) => first - second)[0]?.[1] ?? this.chosen;
    this.#element.classList.add("steered");
    if (draws) {
      if (!this.#stroke) {
        this.#touch(this.chosen);
      }
      this.#touch(key);
    } else {
      this.#stroke = null;
      this.#choose(key);
    }
  }
}
