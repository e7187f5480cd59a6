// The steps to undo and redo. Each is a splice of the drawing's JSON, so that many fit in a draft.

const MOST_UNDOS = 500;
const MOST_STORED_CHARACTERS = 300_000;

// What turns the text `from` into `to`: how much of its head and tail stay, and what goes between them.
function spliceBetween(from, to) {
  const shorter = Math.min(from.length, to.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && from[head] === to[head]) {
    head += 1;
  }
  while (head + tail < shorter && from.at(-1 - tail) === to.at(-1 - tail)) {
    tail += 1;
  }
  return [head, tail, to.slice(head, to.length - tail)];
}

const spliced = (text, [head, tail, middle]) => text.slice(0, head) + middle + text.slice(text.length - tail);

function latestThatFit(steps) {
  let room = MOST_STORED_CHARACTERS;
  const lastLeftOut = steps.findLastIndex(([, , middle]) => {
    room -= middle.length;
    return room < 0;
  });
  return steps.slice(lastLeftOut + 1);
}

export class Steps {
  // The drawing as it is now.
  text;
  #past;
  #future;

  constructor(text, { past = [], future = [] } = {}) {
    [this.text, this.#past, this.#future] = [text, past, future];
  }

  get canUndo() {
    return this.#past.length > 0;
  }
  get canRedo() {
    return this.#future.length > 0;
  }

  // A step that `continues` the last one is undone with it.
  add(text, continues) {
    const before = continues ? spliced(this.text, this.#past.pop()) : this.text;
    this.#past = [...this.#past.slice(-MOST_UNDOS), spliceBetween(text, before)];
    [this.text, this.#future] = [text, []];
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }
  redo() {
    this.#travel(this.#future, this.#past);
  }

  toJSON() {
    if (this.canUndo || this.canRedo) {
      return { past: latestThatFit(this.#past), future: latestThatFit(this.#future) };
    }
  }

  #travel(from, to) {
    if (from.length > 0) {
      const text = spliced(this.text, from.pop());
      to.push(spliceBetween(text, this.text));
      this.text = text;
    }
  }
}
