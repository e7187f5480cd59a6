// The drawing in hand: its history, its file, and its draft, which the server keeps until it is saved.

import { question, reporting } from "./editor-controls.js";
import { ask, leave } from "./editor-server.js";

const MOST_UNDOS = 500;

export class Work {
  #past = [];
  #future = [];
  #saved;
  #draft;
  // While the server knows this as the draft's holder, no other tab can replace or delete the draft.
  #holder = crypto.randomUUID();
  #changed;
  #gesture;
  #keeping = Promise.resolve();
  #waiting = 0;
  #isBehind = false;

  // `stamp` is of the file as it was opened. A drawing from a `draft` is unsaved.
  constructor({ drawing, file = null, stamp = null }, draft, changed) {
    Object.assign(this, { drawing, file, stamp });
    [this.#saved, this.#draft, this.#changed] = [draft ? null : JSON.stringify(drawing), draft, changed];
    this.#remember();
    if (draft) {
      reporting(() => this.#keep())();
    }
  }

  get isSaved() {
    return JSON.stringify(this.drawing) === this.#saved;
  }
  get isKept() {
    return this.#waiting === 0 && !this.#isBehind;
  }
  get canUndo() {
    return this.#past.length > 0;
  }
  get canRedo() {
    return this.#future.length > 0;
  }

  // `edit` changes a copy. Edits of one `gesture`, such as a drag, are undone together.
  change(edit, gesture = {}) {
    const drawing = structuredClone(this.drawing);
    edit(drawing);
    if (JSON.stringify(drawing) !== JSON.stringify(this.drawing)) {
      if (gesture !== this.#gesture) {
        this.#past = [...this.#past.slice(-MOST_UNDOS), this.drawing];
      }
      this.#future = [];
      this.#take(drawing, gesture);
    }
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }
  redo() {
    this.#travel(this.#future, this.#past);
  }

  // Whether it was saved. The server asks before it replaces or drops anything.
  async save(name) {
    const [drawing, agreed] = [this.drawing, []];
    for (;;) {
      try {
        const stamp = name === this.file ? this.stamp : null;
        Object.assign(this, await ask("save", { name, drawing, stamp, agreed }));
        this.#saved = JSON.stringify(drawing);
        await this.#keep();
        return true;
      } catch (error) {
        if (!error.consent) {
          throw error;
        }
        if (!(await question(error.message, ["Save"]))) {
          return false;
        }
        agreed.push(error.consent);
      }
    }
  }

  // The tab turns to something else. Its draft stays.
  async close() {
    await Promise.allSettled([this.#keeping]);
    await leave(this.#holder);
  }

  // The page is going. If this is a reload, the next page must not find the draft still held.
  closeAtOnce() {
    sessionStorage.lastHolder = this.#holder;
    return leave(this.#holder);
  }

  #travel(from, to) {
    if (from.length > 0) {
      to.push(this.drawing);
      this.#take(from.pop());
    }
  }

  #take(drawing, gesture) {
    [this.drawing, this.#gesture] = [drawing, gesture];
    this.#changed();
    reporting(() => this.#keep())();
  }

  // One request at a time, and of those that wait only the last.
  #keep() {
    this.#waiting += 1;
    const send = async () => {
      try {
        if (this.#waiting === 1) {
          const { drawing, file, stamp } = this;
          this.#isBehind = true;
          this.#draft = await ask("keep", {
            draft: this.#draft ?? null,
            work: this.isSaved ? null : { drawing, file, stamp },
            holder: this.#holder,
          });
          this.#isBehind = false;
          this.#remember();
        }
      } finally {
        this.#waiting -= 1;
      }
    };
    this.#keeping = this.#keeping.then(send, send);
    return this.#keeping;
  }

  // What this tab opens after a reload.
  #remember() {
    const { drawing, file } = this;
    sessionStorage.work = JSON.stringify(
      this.#draft ? { id: this.#draft.id, file } : file ? { file } : { drawing },
    );
  }
}
