// The searches and exports that are running. Each has a line, which says in the end why it gave no result.

import { byId, make, say } from "./dom.js";
import { button, keyed } from "./editor-controls.js";
import { newsOf } from "./editor-server.js";
import { patch } from "./patch.js";

export class Tasks {
  // A task that is running has `running`, and one that has something left to say has `ending`.
  #tasks = [];
  #begun = 0;
  #changed;

  constructor(changed) {
    this.#changed = changed;
  }

  get isBusy() {
    return this.#tasks.some(({ running }) => running);
  }
  get isExporting() {
    return this.#tasks.some(({ running, lasts }) => running && lasts);
  }

  // `hear` gets all the news, the last of which has an `end`. A task that `lasts` outlives changes to the
  // drawing, and any other is replaced by the next of its job.
  async run(order, { name, hear, lasts = false }) {
    this.#drop((old) => (old.lasts ? lasts && !old.running : old.job === order.job));
    this.#begun += 1;
    const key = lasts ? this.#begun : order.job;
    const task = {
      key,
      job: order.job,
      name,
      hear,
      lasts,
      running: new AbortController(),
      progress: "running",
    };
    this.#tasks.push(task);
    this.#show();
    for await (const news of newsOf(order, task.running.signal)) {
      if (news.end) {
        this.#end(task, news);
      } else if (news.progress) {
        task.progress = news.progress;
        this.#show();
      } else {
        hear(news, task);
      }
    }
  }

  // The drawing has changed. The verdict's search will start again, so nothing need be said of it.
  outdate() {
    this.#drop(({ job, running, lasts }) => !lasts && (!running || job === "verdict"));
    for (const task of this.#tasks.filter(({ lasts }) => !lasts)) {
      this.#stop(task, "the drawing changed");
    }
  }

  // The drawing is put away, and only what lasts goes on.
  leave() {
    this.#drop(({ running, lasts }) => !running || !lasts);
  }

  #drop(isUnwanted) {
    for (const task of this.#tasks.filter(isUnwanted)) {
      task.running?.abort();
    }
    this.#tasks = this.#tasks.filter((task) => !isUnwanted(task));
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
    const lines = this.#tasks.filter(({ running, ending }) => running || ending);
    patch(
      byId("progress"),
      lines.map((task) => keyed(task.key, this.#lineOf(task))),
    );
    this.#changed();
  }

  #lineOf(task) {
    if (task.running) {
      const stop = button("Stop", () => this.#stop(task, "you asked for that"));
      return make("p", { className: "task" }, stop, make("span", {}, `${task.name}: ${task.progress}`));
    }
    const dismiss = () => {
      this.#drop((each) => each === task);
      this.#show();
    };
    const words = make("span", { className: "ending" }, task.ending);
    return make("p", { className: "task" }, words, ...(task.lasts ? [button("OK", dismiss)] : []));
  }
}
