// A puzzle's constraints, in groups that can be switched on one by one, with propagation and a plain search.

import { bit, FORMS, isSingle, lowestIn } from "./pencil-forms.js";

export class Network {
  domains;
  tables;
  // Each is one rule at one place.
  groups = [];
  // For each variable, values that propagation may not take away.
  spared = [];
  #slots;
  #givens;
  #definitions = { propagators: [], isOn: false };
  #watchers;
  #trail = [];
  #queues = [[], []];

  constructor({ sizes, slots, givens, groups, tables }) {
    this.domains = sizes.map((size) => bit(size) - 1n);
    this.tables = tables.map((rows) => rows.map((row) => row.map(bit)));
    this.#watchers = sizes.map(() => []);
    const literalOf = ([variable, mask]) => [variable, BigInt(mask)];
    this.#slots = slots.map((slot) => ({ ...slot, literals: slot.literals?.map(literalOf) }));
    this.#givens = givens.map(literalOf);
    let first = 0;
    for (const { forms, ...origin } of groups) {
      const group = "rule" in origin ? { ...origin, propagators: [], isOn: false } : this.#definitions;
      if (group !== this.#definitions) {
        this.groups.push(group);
      }
      for (const [name, steps, ...details] of forms) {
        const variables = [];
        for (const step of steps) {
          variables.push((variables.at(-1) ?? first) + step);
        }
        first = variables[0] ?? first;
        const { make, isSlow } = FORMS[name];
        const propagator = { run: make(variables, ...details), queue: isSlow ? 1 : 0, group };
        group.propagators.push(propagator);
        for (const variable of new Set(variables)) {
          this.#watchers[variable].push(propagator);
        }
      }
    }
  }

  may = (variable, mask) => (this.domains[variable] & mask) !== 0n;
  must = (variable, mask) => (this.domains[variable] & ~mask) === 0n;

  narrow(variable, allowed) {
    return this.may(variable, allowed) && this.#keep(variable, allowed | (this.spared[variable] ?? 0n));
  }

  // What `action` returns. All that it switches on or narrows is then taken back.
  trying(action) {
    const length = this.#trail.length;
    const result = action();
    this.#backTo(length);
    return result;
  }

  // Each of these returns false if that leads to a contradiction.

  // Takes in the printed values, and the constraints that only define helpers.
  start() {
    return this.#givens.every((given) => this.#keep(...given)) && this.switchOn([this.#definitions]);
  }

  switchOn(groups) {
    for (const group of groups) {
      group.isOn = true;
      this.#trail.push([group]);
      for (const propagator of group.propagators) {
        this.#wake(propagator);
      }
    }
    return this.#propagate();
  }

  // Keeps what follows from a group, and switches it off again. A contradiction leaves nothing behind.
  apply(group) {
    const length = this.#trail.length;
    const holds = this.switchOn([group]);
    group.isOn = false;
    this.#backTo(holds ? this.#trail.length : length);
    return holds;
  }

  // Each mark is a slot, and the least and the most that it holds.
  assume(marks) {
    return marks.every((mark) => this.#assume(...mark)) && this.#propagate();
  }

  // The literals that a slot's values from 1 on make true, or else its integer with a mask of all values.
  literalsOf(slot) {
    const { literals, variable } = this.#slots[slot];
    return literals ?? [[variable, -1n]];
  }

  // The slots' values in some solution of the groups that are on. It gives null if there is none, and undefined
  // if the deadline comes first.
  search(deadline) {
    const ofSlots = this.#slots.flatMap((_, slot) => this.literalsOf(slot).map(([variable]) => variable));
    const order = [...ofSlots, ...this.domains.keys()];
    const choices = [];
    // The variable that failed last is tried first, so that choices which have no bearing on it are passed over.
    let [place, culprit, holds] = [0, 0, true];
    while (performance.now() < deadline) {
      if (holds) {
        while (place < order.length && isSingle(this.domains[order[place]])) {
          place += 1;
        }
        if (place === order.length) {
          return this.#slots.map((slot) => this.#valueOf(slot));
        }
        const variable = isSingle(this.domains[culprit]) ? order[place] : culprit;
        const value = bit(lowestIn(this.domains[variable]));
        choices.push([place, variable, value, this.#trail.length]);
        holds = this.#keep(variable, value) && this.#propagate();
        culprit = holds ? 0 : variable;
      } else if (choices.length) {
        const [earlier, variable, value, length] = choices.pop();
        this.#backTo(length);
        place = earlier;
        holds = this.#keep(variable, ~value) && this.#propagate();
      } else {
        return null;
      }
    }
    return undefined;
  }

  #valueOf({ literals, variable, low }) {
    return literals?.filter((each) => this.must(...each)).length ?? low + lowestIn(this.domains[variable]);
  }

  #assume(slot, least, most) {
    const { literals, variable, low } = this.#slots[slot];
    if (!literals) {
      return this.#keep(variable, least < low ? 0n : bit(least - low));
    }
    return (
      least <= literals.length &&
      literals.slice(0, least).every((literal) => this.#keep(...literal)) &&
      literals.slice(most).every(([each, mask]) => this.#keep(each, ~mask))
    );
  }

  #keep(variable, mask) {
    const before = this.domains[variable];
    const after = before & mask;
    if (after && after !== before) {
      this.#trail.push([variable, before]);
      this.domains[variable] = after;
      for (const propagator of this.#watchers[variable]) {
        this.#wake(propagator);
      }
    }
    return after !== 0n;
  }

  #wake(propagator) {
    if (propagator.group.isOn && !propagator.isQueued) {
      propagator.isQueued = true;
      this.#queues[propagator.queue].push(propagator);
    }
  }

  #next() {
    const propagator = this.#queues[0].pop() ?? this.#queues[1].shift();
    if (propagator) {
      propagator.isQueued = false;
    }
    return propagator;
  }

  #propagate() {
    for (let propagator = this.#next(); propagator; propagator = this.#next()) {
      if (!propagator.run(this)) {
        return false;
      }
    }
    return true;
  }

  #backTo(length) {
    while (this.#next()) {
      // What was still waiting when a contradiction came is dropped.
    }
    for (const [changed, before] of this.#trail.splice(length).reverse()) {
      if (before) {
        this.domains[changed] = before;
      } else {
        changed.isOn = false;
      }
    }
  }
}
