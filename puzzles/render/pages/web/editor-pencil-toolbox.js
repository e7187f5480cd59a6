// A genre's tools and keypads, which the server makes from its layers, and the controls that show them.

import { byId, make } from "./dom.js";
import { button, keyed } from "./editor-controls.js";
import { ask } from "./editor-server.js";

const NO_TOOLS = { tools: [], spots: [], layers: {}, keys: [], links: [] };

export class Toolbox {
  #work;
  #asked = new Map();
  #bySize = new Map();
  #last = NO_TOOLS;

  constructor(work) {
    this.#work = work;
  }

  async load(size) {
    const name = size.join();
    if (!this.#asked.has(name)) {
      this.#asked.set(name, ask("toolbox", { genre: this.#work.drawing.genre, size }));
    }
    this.#last = await this.#asked.get(name);
    this.#bySize.set(name, this.#last);
  }

  get isReady() {
    return this.#bySize.has(this.#work.drawing.size.join());
  }

  // While that of a new size is on its way, the last one serves.
  get contents() {
    return this.#bySize.get(this.#work.drawing.size.join()) ?? this.#last;
  }

  get tool() {
    return this.toolNamed(this.#work.view.tool);
  }

  toolNamed(name) {
    return this.contents.tools.find((tool) => tool.name === name) ?? this.contents.tools[0];
  }
}

function withIcon(control, icon) {
  if (icon) {
    control.prepend(make("span", { className: "icon", ariaHidden: true, innerHTML: icon }));
  }
  return control;
}

const chooseTool = (work, { name }) =>
  work.look({ tool: name, amends: false, added: [...new Set([...(work.view.added ?? []), name])] });

// The genre's own tools, and those of the rules that have been added.
export function toolButtons(work, toolbox, setKey) {
  const { tools, keys } = toolbox.contents;
  const used = new Set(Object.keys(work.drawing.clues).map((place) => place.split(":")[0]));
  const isAtHand = ({ name, key }) => !key || used.has(key) || work.view.added?.includes(name);
  const buttons = tools.filter(isAtHand).map((tool) => {
    const properties = { ariaPressed: tool === toolbox.tool, className: "tool" };
    return withIcon(
      button(tool.name, () => chooseTool(work, tool), properties),
      tool.icon,
    );
  });
  if (tools.some(({ key }) => key) || keys.some(({ isOwn }) => !isOwn)) {
    buttons.unshift(button("Add a rule", () => showRules(work, toolbox, setKey), { id: "add-rule" }));
  }
  return buttons;
}

function showRules(work, toolbox, setKey) {
  const dialog = byId("dialog");
  const choice = (name, rule, icon, act) => {
    const choose = () => {
      dialog.close();
      act();
      byId("sheet").focus({ preventScroll: true });
      // On a phone the tools stand in one row, which scrolls.
      requestAnimationFrame(() =>
        byId("tools").querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" }),
      );
    };
    return withIcon(button(name, choose, { title: rule, className: "tool" }), icon);
  };
  const tools = toolbox.contents.tools
    .filter(({ key }) => key)
    .map((tool) => [tool.group, choice(tool.name, tool.rule, tool.icon, () => chooseTool(work, tool))]);
  const switches = toolbox.contents.keys
    .filter(({ isOwn, isSwitch }) => isSwitch && !isOwn)
    .map(({ name, title, rule }) => ["Everywhere", choice(title, rule, "", () => setKey(name, "yes"))]);
  const groups = [...Map.groupBy([...tools, ...switches], ([group]) => group)].map(([group, entries]) =>
    make(
      "section",
      { className: "group" },
      make("h2", {}, group),
      make("div", { className: "bar" }, ...entries.map(([, control]) => control)),
    ),
  );
  byId("question").textContent = "Add a rule";
  byId("reply").replaceChildren(
    make("div", { id: "rule-choices" }, ...groups),
    button("Cancel", () => dialog.close()),
  );
  dialog.showModal();
}

// For a mouse or a finger: the keys of the picked clue's layer, or else of the clues in cells.
export function keypadButtons(toolbox, hand) {
  const { layers } = toolbox.contents;
  const names = [hand.picked.layer, toolbox.tool?.key, "clues"];
  const keys = names.map((name) => layers[name]?.keys ?? []).find(({ length }) => length) ?? [];
  // A press on a key leaves the focus on the sheet.
  const properties = { onpointerdown: (event) => event.preventDefault() };
  const pressing = (text, key, ariaLabel) =>
    button(text, () => hand.press(key), { ...properties, ariaLabel });
  return [
    ...keys.map(({ text, icon }) => keyed(text, withIcon(pressing(icon ? "" : text, text, text), icon))),
    pressing("⌫", "Backspace", "Backspace"),
    pressing("Del", "Delete", "Delete"),
  ];
}
