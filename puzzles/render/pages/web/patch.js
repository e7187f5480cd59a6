// Brings the page up to date without rebuilding it. A control that is replaced loses the press that is on
// it, the focus, and what was being typed, so one that is wanted again stays and only its differences change.
//
// An element is known by its tag and its `data-key`. A control's handlers are carried over, so they must
// reach their control through the event, and not through the element that they were made with.

const HANDLERS = Object.keys(HTMLElement.prototype).filter((name) => name.startsWith("on"));

// The value that each field was last given. While it has the focus, only a different one is put in it.
const givenValues = new WeakMap();

const identityOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

// Makes the children of `parent` like `wanted`, which are nodes or text.
export function patch(parent, wanted) {
  const fresh = wanted.map((each) => (each instanceof Node ? each : new Text(each)));
  const spare = Map.groupBy(
    [...parent.childNodes].filter((node) => !fresh.includes(node)),
    identityOf,
  );
  const children = fresh.map((node) => {
    const old = node.parentNode === parent ? node : spare.get(identityOf(node))?.shift();
    if (!old) {
      noteValues(node);
    } else if (old !== node) {
      update(old, node);
    }
    return old ?? node;
  });
  for (const node of [...spare.values()].flat()) {
    node.remove();
  }
  children.forEach((node, index) => {
    if (parent.childNodes[index] !== node) {
      parent.insertBefore(node, parent.childNodes[index] ?? null);
    }
  });
}

function noteValues(node) {
  for (const input of [node, ...(node.querySelectorAll?.("input, textarea") ?? [])]) {
    givenValues.set(input, input.value);
  }
}

function update(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) {
      old.data = fresh.data;
    }
    return;
  }
  for (const { name } of [...old.attributes].filter(({ name }) => !fresh.hasAttribute(name))) {
    old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) {
      old.setAttribute(name, value);
    }
  }
  for (const name of HANDLERS.filter((each) => old[each] !== fresh[each])) {
    old[name] = fresh[name];
  }
  const { value, checked } = fresh;
  patch(old, [...fresh.childNodes]);
  if (old.matches("input, textarea, select")) {
    const isBeingTyped = old === document.activeElement && givenValues.get(old) === value;
    if (old.value !== value && (!isBeingTyped || old.matches("select"))) {
      old.value = value;
    }
    old.checked = checked;
    givenValues.set(old, value);
  }
}
