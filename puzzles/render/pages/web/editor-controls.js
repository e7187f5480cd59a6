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

// Runs `act` one call at a time. Calls that come meanwhile are answered by one more run.
export function latestOnly(act) {
  let calls = 0;
  return async () => {
    calls += 1;
    if (calls === 1) {
      for (let answered = 0; answered < calls; ) {
        answered = calls;
        await reporting(act)();
      }
      calls = 0;
    }
  };
}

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
  const onchange = reporting(({ target }) => {
    if (target.reportValidity()) {
      return changed(target[gives]);
    }
  });
  const required = type === "number";
  const input = make("input", { type, name: text, required, [holds]: value, onchange, ...properties });
  return keyed(text, make("label", { className }, ...(type === "checkbox" ? [input, text] : [text, input])));
}

export function menu(text, value, choices, changed) {
  const select = make("select", { name: text }, ...choices.map((choice) => new Option(choice)));
  Object.assign(select, { value, onchange: reporting(({ target }) => changed(target.value)) });
  return keyed(text, make("label", { className: "wide" }, text, select));
}

// Asks in a dialog, which shows `controls` before a button for each choice. Cancel gives null.
export function askInDialog(text, choices, controls = []) {
  const dialog = byId("dialog");
  return new Promise((resolve) => {
    const answer = (chosen) => {
      resolve(chosen);
      dialog.close();
    };
    dialog.onkeydown = (event) => {
      if (event.key === "Enter" && !event.isComposing && controls.includes(event.target)) {
        event.preventDefault();
        answer(choices[0]);
      }
    };
    // The closing of the last question may be heard when this one is open.
    dialog.onclose = () => dialog.open || resolve(null);
    byId("question").textContent = text;
    byId("reply").className = choices.length > 2 ? "group" : "bar";
    byId("reply").replaceChildren(
      ...controls,
      ...choices.map((each) => button(each, () => answer(each))),
      button("Cancel", () => answer(null)),
    );
    dialog.showModal();
  });
}

// The choice that was made, or what was typed if there is a `typed` to begin with. Cancel gives null.
export async function question(text, choices, typed) {
  if (typed === undefined) {
    return askInDialog(text, choices);
  }
  const input = make("input", { type: "text", value: typed, ariaLabel: text });
  const chosen = askInDialog(text, choices, [input]);
  input.select();
  return (await chosen) && input.value;
}
