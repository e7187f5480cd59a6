// Buttons, fields and questions.

import { byId, make, say } from "./dom.js";

// What goes wrong in `act` is said, and not thrown.
export const reporting =
  (act) =>
  async (...given) => {
    try {
      await act(...given);
    } catch (error) {
      say(error.message, "refused");
    }
  };

export const button = (text, act, properties = {}) =>
  make("button", { type: "button", onclick: reporting(act), ...properties }, text);

// `changed` hears only of values that the field's `properties` allow.
export function field(text, value, changed, properties = {}) {
  const isTick = typeof value === "boolean";
  const type = isTick ? "checkbox" : typeof value === "number" ? "number" : "text";
  const input = make("input", {
    type,
    name: text,
    required: type === "number",
    [isTick ? "checked" : "value"]: value,
    ...properties,
  });
  input.onchange = () => {
    if (input.reportValidity()) {
      changed({ checkbox: input.checked, number: input.valueAsNumber, text: input.value }[type]);
    }
  };
  return make(
    "label",
    { className: { checkbox: "wide tick", number: "", text: "wide" }[type] },
    ...(isTick ? [input, text] : [text, input]),
  );
}

export function menu(text, value, choices, changed) {
  const select = make("select", { name: text }, ...choices.map((choice) => new Option(choice)));
  Object.assign(select, { value, onchange: () => changed(select.value) });
  return make("label", { className: "wide" }, text, select);
}

// The keyboard's focus stays at its place among the controls.
export function refill(parent, children) {
  const focused = [...parent.querySelectorAll("input, select, button")].indexOf(document.activeElement);
  parent.replaceChildren(...children);
  parent.querySelectorAll("input, select, button")[focused]?.focus();
}

// The choice that was made, or what was typed if there is a `typed` to begin with. Cancel gives null.
export function question(text, choices, typed) {
  const dialog = byId("dialog");
  const input = make("input", { type: "text", value: typed ?? "", ariaLabel: text });
  return new Promise((resolve) => {
    const answer = (choice) => {
      resolve(choice && typed !== undefined ? input.value : choice);
      dialog.close();
    };
    input.onkeydown = (event) => {
      if (event.key === "Enter" && !event.isComposing) {
        event.preventDefault();
        answer(choices[0]);
      }
    };
    dialog.oncancel = () => resolve(null);
    byId("question").textContent = text;
    byId("reply").replaceChildren(
      ...(typed === undefined ? [] : [input]),
      ...choices.map((choice) => button(choice, () => answer(choice))),
      button("Cancel", () => answer(null)),
    );
    dialog.showModal();
  });
}
