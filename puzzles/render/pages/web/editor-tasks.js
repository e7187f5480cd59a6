// The searches and exports that are running. Each has a line, which says in the end why it gave no result.

import { byId, make, say } from "./dom.js";
import { button, keyed } from "./editor-controls.js";
import { newsOf } from "./editor-server.js";
import { patch } from "./patch.js";

export class Tasks {
  // By job. A task that is running has `running`, and one that ended without its result has `ending`.
  #tasks = new Map();
  #changed;

  constructor(changed) {
    this.#changed = changed;
  }

  get isBusy() {
    return [...this.#tasks.values()].some(({ running }) => running);
  }

  // `hear` gets all the news, the last of which has an `end`. A task that `lasts` outlives changes to the drawing.
  async run(order, { name, hear, lasts = false }) {
    this.#tasks.get(order.job)?.running?.abort();
    const task = { name, hear, lasts, running: new AbortController(), progress: "" };
    this.#tasks.set(order.job, task);
    this.#show();
    for await (const news of newsOf(order, task.running.signal)) {
      if (news.end) {
        this.#end(task, news);
      } else if (news.progress) {
        task.progress = news.progress;
        this.#show();
      } else {
        hear(news);
      }
    }
  }

  // The drawing has changed. The verdict's search will start again, so nothing need be said of it.
  outdate() {
    for (const [job, task] of this.#tasks) {
      if (!task.running || job === "verdict") {
        task.running?.abort();
        this.#tasks.delete(job);
      } else if (!task.lasts) {
        this.#stop(task, "the drawing changed");
      }
    }
  }

  // The drawing is put away, and only what lasts goes on.
  leave() {
    for (const [job, task] of this.#tasks) {
      if (!task.running || !task.lasts) {
        task.running?.abort();
        this.#tasks.delete(job);
      }
    }
  }

  #stop(task, reason) {
    task.running.abort();
    this.#end(task, { end: "stopped", reason });
  }

  #end(task, news) {
    const { end, reason } = news;
    task.running = null;
    if (end !== "done") {
      task.ending = `${task.name} ${end === "stopped" ? "was stopped" : "cannot be done"}: ${reason}.`;
      if (task.lasts) {
        say(task.ending, "refused");
      }
    }
    task.hear(news, task);
    this.#show();
  }

  #show() {
    const lines = [...this.#tasks].flatMap(([job, task]) => {
      if (!task.running) {
        return task.ending ? [keyed(job, make("p", { className: "ending" }, task.ending))] : [];
      }
      const stop = button("Stop", () => this.#stop(task, "you asked for that"));
      const words = make("span", {}, `${task.name} is running. ${task.progress}`);
      return [keyed(job, make("p", { className: "running" }, stop, words))];
    });
    patch(byId("progress"), lines);
    this.#changed();
  }
}
