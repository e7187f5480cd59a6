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

// `patch` keeps the element that had this key.
export function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

export const button = (text, act, properties = {}) =>
  keyed(text, make("button", { type: "button", onclick: reporting(act), ...properties }, text));

const FIELDS = {
  boolean: { type: "checkbox", holds: "checked", gives: "checked", className: "wide tick" },
  number: { type: "number", holds: "value", gives: "valueAsNumber", className: "" },
  string: { type: "text", holds: "value", gives: "value", className: "wide" },
};

// `changed` hears only of values that the field's `properties` allow.
export function field(text, value, changed, properties = {}) {
  const { type, holds, gives, className } = FIELDS[typeof value];
  const onchange = ({ target }) => {
    if (target.reportValidity()) {
      changed(target[gives]);
    }
  };
  const required = type === "number";
  const input = make("input", { type, name: text, required, [holds]: value, onchange, ...properties });
  return keyed(text, make("label", { className }, ...(type === "checkbox" ? [input, text] : [text, input])));
}

export function menu(text, value, choices, changed) {
  const select = make("select", { name: text }, ...choices.map((choice) => new Option(choice)));
  Object.assign(select, { value, onchange: ({ target }) => changed(target.value) });
  return keyed(text, make("label", { className: "wide" }, text, select));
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
