// The list of gardens, and the fewest turns in which each has been raked.

import { byId, counted, make, withStorage } from "./dom.js";

const storageKey = (level) => `puzzleproof:garden:1:${level.key}`;

export class Levels {
  #levels;
  #best = new Map();
  #buttons;

  constructor(levels, open) {
    this.#levels = levels;
    for (const level of levels) {
      this.#recall(level);
    }
    this.#buttons = levels.map((level, index) =>
      make(
        "button",
        { type: "button", onclick: () => open(level) },
        make("span", { className: "ordinal" }, index + 1),
        make("span", { className: "name" }, level.title),
        make("span", { className: "best" }),
      ),
    );
    byId("levels").append(...this.#buttons.map((button) => make("li", {}, button)));
    byId("game").hidden = levels.length < 2;
  }

  // Another tab may have done better since.
  #recall(level) {
    const stored = withStorage((storage) => storage.getItem(storageKey(level)));
    const turns = Number.parseInt(stored, 10);
    if (turns >= 0) {
      this.#best.set(level.key, Math.min(turns, this.#best.get(level.key) ?? turns));
    }
  }

  firstUnraked() {
    return (
      this.#levels.find((level) => (level.answer || level.par !== null) && !this.#best.has(level.key)) ??
      this.#levels[0]
    );
  }

  after(level) {
    return this.#levels[this.#levels.indexOf(level) + 1];
  }

  record(level, turns) {
    this.#recall(level);
    const best = Math.min(turns, this.#best.get(level.key) ?? turns);
    this.#best.set(level.key, best);
    withStorage((storage) => storage.setItem(storageKey(level), best));
    this.show(level);
  }

  show(current) {
    let seals = 0;
    this.#levels.forEach((level, index) => {
      const best = this.#best.get(level.key);
      const badge = this.#buttons[index].lastChild;
      const atPar = badge.classList.toggle("sealed", best === level.par);
      badge.textContent = atPar ? "par" : best === undefined ? "" : counted(best, "turn");
      this.#buttons[index].setAttribute("aria-current", level === current);
      seals += atPar;
    });
    byId("best").textContent = this.#best.get(current.key) ?? "–";
    byId("progress").textContent = `Gardens · ${seals} of ${this.#levels.length} at par`;
    const row = this.#buttons[this.#levels.indexOf(current)];
    byId("levels").scrollTop = row.offsetTop - (byId("levels").clientHeight - row.offsetHeight) / 2;
  }
}
