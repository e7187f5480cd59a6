// What every page needs, and the editor too.

export const byId = (id) => document.getElementById(id);

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function say(text, mood = "") {
  Object.assign(byId("status"), { textContent: text, className: mood });
}

// Storage is refused in a sandboxed frame and in some private windows; progress then lasts for this visit.
export function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

const ARROWS = { arrowup: [-1, 0], arrowright: [0, 1], arrowdown: [1, 0], arrowleft: [0, -1] };

// A slider that was dragged does not keep the arrow keys. One that was reached by the Tab key does.
const keepsKey = (target, key) =>
  key in ARROWS && target.matches("input, select") && !("pointed" in target.dataset);

addEventListener("pointerdown", ({ target }) =>
  target.toggleAttribute?.("data-pointed", target.matches("input")),
);
addEventListener("focusout", ({ target }) => target.removeAttribute?.("data-pointed"));

// Calls `steer` with [rows, columns] for an arrow key, and `actions[key]` for another key.
export function onKeys(target, steer, actions) {
  target.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isOurs = key in ARROWS || key in actions;
    if (!isOurs || event.altKey || event.ctrlKey || event.metaKey || keepsKey(event.target, key)) {
      return;
    }
    event.preventDefault();
    if (key in ARROWS) {
      steer(ARROWS[key], event);
    } else {
      actions[key]();
    }
  });
}
