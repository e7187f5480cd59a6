// A slider over whole steps, with buttons to step and to play.

import { byId, clamp } from "./dom.js";

export class Stepper {
  #slider = byId("step");
  #timer = null;
  #show;
  #pace;

  // `pace` gives the milliseconds to wait once a step is shown.
  constructor(show, pace) {
    this.#show = show;
    this.#pace = pace;
    this.#slider.oninput = () => this.go(this.step);
    byId("step-back").onclick = () => this.go(this.step - 1);
    byId("step-on").onclick = () => this.go(this.step + 1);
    byId("play").onclick = () => (this.isPlaying ? this.pause() : this.play());
  }

  get step() {
    return this.#slider.valueAsNumber;
  }

  get isPlaying() {
    return this.#timer !== null;
  }

  get last() {
    return Number(this.#slider.max);
  }

  // Goes to one of `last` steps, and shows nothing.
  reset(last, step = 0) {
    this.pause();
    this.#slider.max = last;
    this.#set(step);
  }

  go(step) {
    this.pause();
    this.#show(this.#set(step));
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    byId("play").textContent = "Play";
  }

  play(first = this.step === this.last ? 0 : this.step + 1) {
    const advance = (step) => {
      this.#show(this.#set(step));
      if (this.step === this.last) {
        this.pause();
      } else {
        this.#timer = setTimeout(() => advance(this.step + 1), this.#pace());
        byId("play").textContent = "Pause";
      }
    };
    advance(first);
  }

  #set(step) {
    this.#slider.value = clamp(step, 0, this.last);
    byId("step-back").disabled = this.step === 0;
    byId("step-on").disabled = this.step === this.last;
    return this.step;
  }
}
