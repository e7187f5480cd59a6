// The drawing in hand: its history, its file, and its draft, which the server keeps until it is saved.

import { question, reporting } from "./editor-controls.js";
import { Steps } from "./editor-history.js";
import { ask, leave } from "./editor-server.js";

export class Work {
  #steps;
  #saved;
  #draft;
  // While the server knows this as the draft's holder, no other tab can replace or delete the draft.
  #holder = crypto.randomUUID();
  #changed;
  #gesture;
  #isAnnounced = false;
  #queue = Promise.resolve();
  #queued = 0;
  #keeping = Promise.resolve();
  #waiting = 0;
  #isBehind = false;
  #isClosed = false;

  // `stamp` is of the file as it was opened, and `warnings` are from reading it. A drawing that has no file of
  // its own may have a `suggested` name for one. `choices` bear on the searches, and `view` only on what is shown.
  constructor(opened, changed) {
    const { drawing, file = null, stamp = null, suggested, warnings, choices, view = {} } = opened;
    Object.assign(this, { drawing, file, stamp, suggested, warnings, choices: choices ?? {}, view });
    this.#steps = new Steps(JSON.stringify(drawing), opened.steps);
    this.#saved = opened.isUnsaved ? null : this.#steps.text;
    [this.#draft, this.#changed] = [opened.draft, changed];
    this.#store();
  }

  get isSaved() {
    return this.#steps.text === this.#saved;
  }
  get isKept() {
    return this.#waiting === 0 && !this.#isBehind && !this.isBusy && !this.#isAnnounced;
  }
  get isBusy() {
    return this.#queued > 0;
  }
  get canUndo() {
    return this.#steps.canUndo;
  }
  get canRedo() {
    return this.#steps.canRedo;
  }

  // `edit` changes a copy. Edits of one `gesture`, such as a drag, are undone together.
  change(edit, gesture = {}) {
    const drawing = JSON.parse(this.#steps.text);
    edit(drawing);
    const text = JSON.stringify(drawing);
    if (text !== this.#steps.text) {
      this.#steps.add(text, gesture === this.#gesture);
      this.#take(gesture);
    }
  }

  set(values, gesture) {
    this.change((drawing) => Object.assign(drawing, values), gesture);
  }

  choose(choices) {
    this.choices = { ...this.choices, ...choices };
    this.#announce();
  }

  look(view) {
    this.view = { ...this.view, ...view };
    this.#announce();
  }

  // Does `act` once all that was handed in before it is done, such as edits that the server makes.
  later(act) {
    this.#queued += 1;
    this.#changed();
    const done = this.#queue.then(act).finally(() => {
      this.#queued -= 1;
      this.#changed();
    });
    this.#queue = Promise.allSettled([done]);
    return done;
  }

  undo() {
    this.#steps.undo();
    this.#take();
  }
  redo() {
    this.#steps.redo();
    this.#take();
  }

  // Whether it was saved. The server asks before it replaces or drops anything.
  async save(name) {
    const [drawing, agreed] = [this.drawing, []];
    for (;;) {
      try {
        const stamp = name === this.file ? this.stamp : null;
        Object.assign(this, await ask("save", { name, drawing, stamp, agreed }));
        [this.#saved, this.warnings] = [JSON.stringify(drawing), undefined];
        await this.#store();
        return true;
      } catch (error) {
        if (!error.consent) {
          throw new Error(`Not saved: ${error.message}`);
        }
        if (!(await question(error.message, ["Save"]))) {
          return false;
        }
        agreed.push(error.consent);
      }
    }
  }

  // Waits until the draft is stored, or has failed to be.
  async settle() {
    await this.#queue;
    await Promise.allSettled([this.#keeping]);
  }

  // The tab turns to something else. Its draft stays.
  close() {
    this.#isClosed = true;
    sessionStorage.work = "{}";
    return leave(this.#holder);
  }

  // The page is going. If this is a reload, the next page must not find the draft still held.
  closeAtOnce() {
    sessionStorage.lastHolder = this.#holder;
    return leave(this.#holder);
  }

  #take(gesture) {
    [this.drawing, this.#gesture] = [JSON.parse(this.#steps.text), gesture];
    this.#announce();
  }

  // The changes of one event, such as all the cells of a quick drag, are told and stored as one.
  #announce() {
    if (!this.#isAnnounced) {
      this.#isAnnounced = true;
      queueMicrotask(() => {
        this.#isAnnounced = false;
        this.#store();
        this.#changed();
      });
    }
  }

  get #stored() {
    const { drawing, file, stamp, suggested, warnings } = this;
    const choices = Object.keys(this.choices).length > 0 ? this.choices : undefined;
    return { drawing, file, stamp, suggested, warnings, choices, steps: this.#steps };
  }

  #store() {
    this.#remember();
    return reporting(() => this.#keep())();
  }

  // One request at a time, and of those that wait only the last.
  #keep() {
    this.#waiting += 1;
    const send = async () => {
      try {
        if (this.#waiting === 1 && (this.#draft || !this.isSaved)) {
          this.#isBehind = true;
          this.#draft = await ask("keep", {
            draft: this.#draft ?? null,
            work: this.isSaved ? null : this.#stored,
            holder: this.#holder,
          });
          this.#remember();
        }
        this.#isBehind = false;
      } finally {
        this.#waiting -= 1;
      }
    };
    this.#keeping = this.#keeping.then(send, send);
    return this.#keeping;
  }

  // What this tab opens after a reload.
  #remember() {
    const brief = { draft: this.#draft, file: this.file, view: this.view, isUnsaved: !this.isSaved };
    if (this.#isClosed) {
      return;
    }
    try {
      sessionStorage.work = JSON.stringify({ ...this.#stored, ...brief });
    } catch {
      // The browser has no room for it, so it will come from the draft or the file.
      sessionStorage.work = JSON.stringify(brief);
    }
  }
}
