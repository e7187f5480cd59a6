// The setter's hand on a pencil puzzle. It sends each drag and key to the server, where the layer's tool
// turns it into a change, and keeps what comes back: the picked clue, and what has been typed for it.

import { say } from "./dom.js";
import { reporting } from "./editor-controls.js";
import { ask } from "./editor-server.js";

// After this many milliseconds, a digit begins a new number.
const TYPING_PAUSE = 1200;

const ifAny = (spots) => (spots?.length > 0 ? spots : undefined);

export class Hand {
  // The server's last reply: the picked clue's `layer`, `text`, `place` and `halo`.
  picked = { hand: {} };
  #work;
  #sheet;
  #toolbox;
  #shown;
  #typing = {};
  #lastClick = null;
  #moves = 0;

  // `shown` is called when `picked` has changed.
  constructor(work, sheet, toolbox, shown) {
    [this.#work, this.#sheet, this.#toolbox, this.#shown] = [work, sheet, toolbox, shown];
  }

  // Whether the last thing done was to type a part of a clue.
  get isTyping() {
    return this.#typing.cursor !== undefined;
  }

  // A press moves the cursor and then begins a drag, which picks for itself.
  move() {
    this.#moves += 1;
    const move = this.#moves;
    queueMicrotask(() => {
      if (move === this.#moves) {
        [this.#lastClick, this.#typing] = [null, {}];
        this.#send(() => ({ step: {} }));
      }
    });
  }

  // Gives what to do at each spot. A drag is sent whole each time, with the drawing from before it.
  drag(first, amends) {
    const [spots, gesture, repeated] = [[], {}, this.#lastClick === first];
    let [before, left, sent, isWaiting] = [null, null, 0, false];
    const request = () => {
      if (left !== this.#work.drawing) {
        before = { drawing: this.#work.drawing, hand: this.picked.hand };
        spots.splice(0, Math.max(sent - 1, 0));
      }
      [sent, isWaiting] = [spots.length, false];
      return { ...before, cursor: spots.at(-1), step: { spots: [...spots], repeated, amends } };
    };
    return (spot) => {
      this.#moves += 1;
      this.#typing = {};
      spots.push(spot);
      this.#lastClick = spots.length === 1 ? spot : null;
      if (!isWaiting) {
        isWaiting = true;
        this.#send(request, gesture, () => {
          left = this.#work.drawing;
        });
      }
    };
  }

  // The keys of one clue are undone together.
  press(key) {
    const paused = performance.now() - this.#typing.time > TYPING_PAUSE;
    const isSameClue = !paused && this.#typing.cursor === this.#sheet.chosen && key !== "Delete";
    const gesture = isSameClue ? this.#typing.gesture : {};
    this.#typing = key === "Delete" ? {} : { gesture, time: performance.now(), cursor: this.#sheet.chosen };
    this.#lastClick = null;
    this.#send(() => ({ step: { key, paused } }), gesture);
  }

  // Any other step: the `text` of a clue, a `size` or a `setting`.
  take(step, gesture) {
    this.#send(() => ({ step: step() }), gesture);
  }

  #send(request, gesture = {}, done = () => {}) {
    const [work, cursor, tool] = [this.#work, this.#sheet.chosen ?? "", this.#work.view.tool];
    const send = async () => {
      await this.#toolbox.load(work.drawing.size);
      const { name } = this.#toolbox.toolNamed(tool);
      const sent = { drawing: work.drawing, hand: this.picked.hand, tool: name, cursor, ...request() };
      const reply = await ask("use_tool", sent);
      const { size, clues, regions, settings, loose, painted } = reply.changes ?? sent.drawing;
      await this.#toolbox.load(size);
      work.set({ size, clues, regions, settings, loose: ifAny(loose), painted: ifAny(painted) }, gesture);
      this.picked = reply;
      done();
      this.#shown();
      if (reply.note || reply.changes) {
        say(reply.note);
      }
    };
    reporting(() => work.later(send))();
  }
}
