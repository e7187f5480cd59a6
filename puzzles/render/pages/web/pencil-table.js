// One puzzle while it is open: its marks, and what is shown and said of them.

import { byId, counted, make, say } from "./dom.js";
import { data } from "./page.js";
import { Board } from "./pencil-board.js";
import { Hints } from "./pencil-hints.js";
import { Pens } from "./pencil-pens.js";
import { Referee } from "./pencil-referee.js";
import { Scene } from "./pencil-scene.js";
import { Typing } from "./pencil-typing.js";
import { Work } from "./pencil-work.js";

const PENS_IN_A_ROW = 6;

export class Table {
  hint = null;
  isShowingAnswer = false;
  isScrolling = false;
  #solution = null;
  #onChange;

  constructor(game, parts, onChange) {
    [this.game, this.#onChange] = [game, onChange];
    this.board = new Board(parts.board);
    this.work = new Work(game, this.board);
    this.scene = new Scene(this.board);
    this.referee = new Referee(this.board, parts);
    this.hints = new Hints(this.board, this.referee, parts.steps);
    this.input = this.board.isTyped ? new Typing(this) : new Pens(this);
  }

  // Midway through a stroke.
  drawing() {
    this.scene.show(this.work.marks);
  }

  changed(isAsked = false) {
    this.isShowingAnswer = false;
    this.judge(isAsked);
    byId("unkept").hidden = this.work.store();
    this.#onChange();
  }

  // A grid with no marks may be the answer, but that is not said unless it is asked.
  judge(isAsked = false) {
    const { work, referee, board } = this;
    this.#solution = work.isBegun || isAsked ? referee.solutionIn(work.marks) : null;
    work.isSolved = Boolean(this.#solution);
    const isWatching = byId("watching").checked;
    const isFull = board.blank === null && board.values.length > 0 && !board.unfilled(work.marks).length;
    this.show();
    if (work.isSolved) {
      say("Solved. Every rule holds.", "won");
    } else if (isAsked || (isWatching && isFull)) {
      this.#sayWhyNotSolved();
    } else if (isWatching) {
      this.#showFaults(referee.plainFaults(work.marks));
    }
  }

  // The marks, with nothing said of them.
  show() {
    const { work, referee, isShowingAnswer } = this;
    this.hint = null;
    this.draw();
    this.scene.highlight("broken");
    this.scene.highlight("hinted");
    say(isShowingAnswer ? "This is the answer. Your own marks are kept." : "");
    byId("because").replaceChildren();
    document.body.classList.toggle("solved", work.isSolved && !isShowingAnswer);
    document.body.classList.toggle("finished", work.isSolved || isShowingAnswer);
    byId("take").hidden = true;
    byId("next").hidden = !(work.isSolved && this.game !== data.games.at(-1));
    byId("undo").disabled = !work.canUndo;
    byId("redo").disabled = !work.canRedo;
    byId("restart").disabled = !work.isBegun;
    byId("hint").disabled = work.isSolved;
    byId("check").disabled = work.isSolved;
    byId("hint").hidden = !this.game.parts.steps;
    byId("answer").hidden = !referee.solutions.length;
    byId("answer").textContent = isShowingAnswer ? "Back to my marks" : "Show the answer";
  }

  draw() {
    this.scene.show(this.isShowingAnswer ? this.referee.solutions[0] : (this.#solution ?? this.work.marks));
  }

  showButtons() {
    const frame = byId("board");
    const isLarge = frame.scrollWidth > frame.clientWidth + 1 || frame.scrollHeight > frame.clientHeight + 1;
    this.isScrolling &&= isLarge;
    frame.classList.toggle("scrolling", this.isScrolling || (isLarge && this.board.isTyped));
    byId("scroll").hidden = !isLarge || this.board.isTyped;
    byId("scroll").ariaPressed = this.isScrolling;
    // The buttons stay while a puzzle is open, so that none loses a press or the focus.
    const [shown, fresh] = [byId("pens").children, this.input.buttons()];
    if (!shown.length) {
      const columns = Math.ceil(fresh.length / Math.ceil(fresh.length / PENS_IN_A_ROW));
      byId("pens").append(...fresh);
      byId("pens").style.setProperty("--columns", columns);
      fresh.at(-1).style.gridColumn = `span ${columns - ((fresh.length - 1) % columns)}`;
    }
    for (const [place, button] of fresh.entries()) {
      shown[place].ariaPressed = button.ariaPressed;
    }
  }

  refuse(text) {
    say(text, "refused");
  }

  #sayWhyNotSolved() {
    const { work, referee, board } = this;
    if (this.#showFaults(referee.faults(work.marks))) {
      return;
    }
    const open = board.unfilled(work.marks).length;
    const fault = referee.faultIfFinished(work.marks);
    if (open) {
      say(
        `No rule is seen to be broken. There ${open === 1 ? "is" : "are"} ${counted(open, "cell")} to fill.`,
      );
    } else if (fault) {
      this.#showFaults([fault], "Not solved as it stands. ");
    } else if (this.#solution === undefined) {
      say("This page cannot tell whether these marks are a solution.");
    } else {
      this.refuse("These marks are not a solution.");
    }
  }

  offerHint() {
    this.isShowingAnswer = false;
    this.show();
    this.hint = this.hints.next(this.work.marks);
    const { text, because = [], offer, isWrong } = this.hint;
    const highlight = isWrong ? "broken" : "hinted";
    say(text, isWrong ? "refused" : "");
    byId("because").replaceChildren(...because.map((line) => make("li", {}, line)));
    Object.assign(byId("take"), { hidden: !offer, textContent: offer });
    this.scene.highlight(highlight, this.hint);
    this.scene.reveal(highlight);
  }

  takeHint() {
    const { changes, onTaken } = this.hint;
    onTaken?.();
    if (changes.length) {
      this.work.change(changes);
      this.changed();
    } else {
      this.offerHint();
    }
  }

  // It returns whether there are any.
  #showFaults(faults, opening = "") {
    if (!faults.length) {
      return false;
    }
    const slots = faults.flatMap((fault) => fault.slots).map((index) => this.board.slots[index]);
    this.scene.highlight("broken", { cells: faults.flatMap(({ cells }) => cells), slots });
    const isFresh = (fault) => fault.slots.includes(this.work.latest?.index);
    const { sentence, place, slots: blamed } = faults.find(isFresh) ?? faults[0];
    const near = blamed.length ? ` ${this.board.where(this.board.slots[blamed.at(-1)])}` : "";
    const where = place ? `: look at ${place}` : near;
    const others = faults.length > 1 ? " More is marked in red." : "";
    this.refuse(
      `${opening}A rule is broken${where}. ${sentence || "No answer has these marks together."}${others}`,
    );
    return true;
  }
}
