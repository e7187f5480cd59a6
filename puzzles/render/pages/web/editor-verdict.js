// The panel that says what the searches have found. It is emptied by every change, which also cancels them.

import { byId, make } from "./dom.js";
import { button } from "./editor-controls.js";
import { newsOf } from "./editor-server.js";
import { patch } from "./patch.js";

export class Verdict {
  #sheet;
  #hooks;
  #facts = {};
  #running = new Map();
  #ending = "";

  // The hooks take an offer, a sheet, a page to play, or a file.
  constructor(sheet, hooks) {
    [this.#sheet, this.#hooks] = [sheet, hooks];
  }

  clear() {
    this.#cancel();
    [this.#facts, this.#ending] = [{}, ""];
    this.#show({ verdict: "", headline: "Searching…", facts: {}, offers: [], picture: "", marked: [] });
  }

  async run(order) {
    const running = new AbortController();
    this.#running.get(order.job)?.abort();
    this.#running.set(order.job, running);
    this.#ending = "";
    this.#show({ progress: "Searching" });
    for await (const news of newsOf(order, running.signal)) {
      if (news.end) {
        this.#running.delete(order.job);
        this.#end(news, order.job === "verdict");
      } else {
        this.#show(news);
      }
    }
  }

  #cancel() {
    for (const running of this.#running.values()) {
      running.abort();
    }
    this.#running.clear();
  }

  #end({ end, reason }, isVerdict) {
    if (end !== "done") {
      this.#ending = `${end === "stopped" ? "The search was stopped" : "Not yet"}: ${reason}.`;
      if (isVerdict && !byId("verdict").dataset.verdict) {
        this.#show({ headline: end === "stopped" ? "Stopped" : "Unfinished" });
      }
    }
    this.#show({ progress: "Searching" });
  }

  #show(news) {
    const stop = () => {
      const isVerdict = this.#running.has("verdict");
      this.#cancel();
      this.#end({ end: "stopped", reason: "you asked for that" }, isVerdict);
    };
    const shows = {
      verdict: (verdict) => Object.assign(byId("verdict").dataset, { verdict }),
      headline: (text) => byId("headline").replaceChildren(text),
      facts: (facts) => {
        const rows = Object.entries(Object.assign(this.#facts, facts));
        byId("facts").replaceChildren(
          ...rows.flatMap(([name, text]) => [make("dt", {}, name), make("dd", {}, text)]),
        );
      },
      offers: (offers) => {
        patch(
          byId("offers"),
          offers.map(({ label, drawing }) => button(label, () => this.#hooks.offer(drawing))),
        );
        this.#sheet.mark({ offered: offers.flatMap(({ spots }) => spots) });
      },
      picture: (innerHTML) => Object.assign(byId("picture"), { innerHTML }),
      marked: (marked) => this.#sheet.mark({ marked }),
      progress: (text) => {
        const line = byId("progress");
        byId("verdict").ariaBusy = this.#running.size > 0;
        if (this.#running.size === 0) {
          line.replaceChildren(this.#ending);
        } else if (line.querySelector("button")) {
          line.lastChild.replaceWith(` ${text}`);
        } else {
          line.replaceChildren(button("Stop", stop), ` ${text}`);
        }
      },
      ...this.#hooks,
    };
    for (const [key, value] of Object.entries(news)) {
      shows[key]?.(value, news);
    }
  }
}
