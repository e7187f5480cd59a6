// The panel that says what the searches have found. Every change empties it.

import { byId, make } from "./dom.js";
import { button, keyed } from "./editor-controls.js";
import { patch } from "./patch.js";

export class Verdict {
  #hooks;
  #facts = {};
  #warnings = [];

  // `take` gets the drawing of an offer, `mark` classes for spots, and `reveal` spots to bring into view.
  constructor(hooks) {
    this.#hooks = hooks;
  }

  // `warnings` are those that hold whatever is drawn.
  clear(warnings) {
    [this.#facts, this.#warnings] = [{}, []];
    this.show({ verdict: "", headline: "Searching…", facts: {}, offers: [], picture: "", marked: [] });
    this.show({ warnings });
  }

  show(news) {
    const shows = {
      verdict: (verdict) => {
        byId("verdict").dataset.verdict = verdict;
        byId("gist").dataset.verdict = verdict;
      },
      headline: (text) => byId("headline").replaceChildren(text),
      facts: (facts) => this.#showFacts(facts),
      warnings: (warnings) => this.#showWarnings(warnings),
      offers: (offers) => this.#showOffers(offers),
      picture: (innerHTML) => Object.assign(byId("picture"), { innerHTML }),
      marked: (marked) => this.#hooks.mark({ marked }),
    };
    for (const [key, value] of Object.entries(news)) {
      shows[key]?.(value);
    }
    const count = this.#warnings.length;
    const caveat = count === 1 ? ", with a warning" : `, with ${count} warnings`;
    patch(byId("gist"), [byId("headline").textContent + (count ? caveat : "")]);
  }

  // The search has ended. If it gave no verdict, the headline says so.
  end({ end, reason }, task) {
    if (end === "done" || byId("verdict").dataset.verdict) {
      return;
    }
    this.show({ headline: end === "stopped" ? "Stopped" : "Unfinished" });
    if (end === "refused") {
      task.ending = `Not yet: ${reason}.`;
    }
  }

  // A fact that is null no longer holds.
  #showFacts(facts) {
    const rows = Object.entries(Object.assign(this.#facts, facts)).filter(([, text]) => text !== null);
    byId("facts").replaceChildren(
      ...rows.flatMap(([name, text]) => [make("dt", {}, name), make("dd", {}, text)]),
    );
  }

  #showWarnings(warnings) {
    for (const warning of warnings) {
      if (this.#warnings.every(({ text }) => text !== warning.text)) {
        this.#warnings.push(warning);
      }
    }
    const items = this.#warnings.map(({ text, spots = [] }) => {
      const item = make("li", {}, make("span", {}, make("strong", {}, "Warning: "), text));
      if (spots.length > 0) {
        item.append(button("Show", () => this.#hooks.reveal(spots)));
      }
      return keyed(text, item);
    });
    patch(byId("warnings"), items);
    this.#hooks.mark({ warned: this.#warnings.flatMap(({ spots = [] }) => spots) });
  }

  #showOffers(offers) {
    const buttons = offers.map(({ label, drawing, spots, pictures = [] }) => {
      const point = () => this.#hooks.mark({ pointed: spots });
      const unpoint = () => this.#hooks.mark({ pointed: [] });
      const handlers = { onpointerenter: point, onfocus: point, onpointerleave: unpoint, onblur: unpoint };
      const offer = button(label, () => this.#hooks.take(drawing), handlers);
      for (const { caption, svg } of pictures) {
        offer.append(make("span", { className: "help" }, caption), make("span", { innerHTML: svg }));
      }
      return offer;
    });
    patch(byId("offers"), buttons);
    this.#hooks.mark({ offered: offers.flatMap(({ spots }) => spots), pointed: [] });
  }
}
