// A propagator for each form of rule that `referee.py` writes.
//
// A variable's values are numbered from 0, and a set of them is a bit mask. A literal is a variable and a mask.
// A propagator narrows the domains of a network, and returns false if its rule cannot hold. Once all its
// variables have one value, it returns true only if the rule does hold.

const WORD = 1n << 31n;

export const bit = (value) => 1n << BigInt(value);
export const isSingle = (mask) => (mask & (mask - 1n)) === 0n;
const highestIn = (mask) => (mask < WORD ? 31 - Math.clz32(Number(mask)) : mask.toString(2).length - 1);
export const lowestIn = (mask) => highestIn(mask & -mask);

const valuesFrom = (low, high) => (high < low ? 0n : bit(high + 1) - bit(low));

// A term adds its weight if its literal holds, or with a mask of 0 its weight times its variable's value.
// Two more literals may follow: one that must hold if the sum is in range, and one if it is not.
function sumForm(variables, written, weights, low, high) {
  const masks = written.map(BigInt);
  const terms = weights.length;
  const isGate = variables.length > terms;
  const leastOf = (domain, mask) => (mask ? Number((domain & ~mask) === 0n) : lowestIn(domain));
  const mostOf = (domain, mask) => (mask ? Number((domain & mask) !== 0n) : highestIn(domain));

  // Narrows each term so that the sum can lie from `from` to `to`.
  const confine = (network, spans, [least, most], from, to) =>
    spans.every(([small, large], term) => {
      const [floor, ceiling] = [Math.max(small, from - most + large), Math.min(large, to - least + small)];
      if (floor === small && ceiling === large) {
        return true;
      }
      const [weight, mask] = [weights[term], masks[term]];
      const [first, last] = weight > 0 ? [floor, ceiling] : [ceiling, floor];
      const allowed = valuesFrom(Math.ceil(first / weight), Math.floor(last / weight));
      const ofLiteral = (allowed & 1n ? ~mask : 0n) | (allowed & 2n ? mask : 0n);
      return network.narrow(variables[term], mask ? ofLiteral : allowed);
    });

  return (network) => {
    const { domains } = network;
    let [least, most] = [0, 0];
    const spans = weights.map((weight, term) => {
      const domain = domains[variables[term]];
      const [one, other] = [weight * leastOf(domain, masks[term]), weight * mostOf(domain, masks[term])];
      const span = weight > 0 ? [one, other] : [other, one];
      least += span[0];
      most += span[1];
      return span;
    });
    if (most < low || high < least) {
      return isGate && network.narrow(variables[terms + 1], masks[terms + 1]);
    }
    if (low <= least && most <= high) {
      return !isGate || network.narrow(variables[terms], masks[terms]);
    }
    if (!isGate || !network.may(variables[terms + 1], masks[terms + 1])) {
      return confine(network, spans, [least, most], low, high);
    }
    if (network.may(variables[terms], masks[terms]) || (least < low && high < most)) {
      return true;
    }
    return confine(network, spans, [least, most], ...(least < low ? [least, low - 1] : [high + 1, most]));
  };
}

// No two variables are equal once each has had its shift added.
function distinctForm(variables, written) {
  const shifts = written.map(BigInt);
  return (network) => {
    let taken = 0n;
    const open = [];
    for (const [place, variable] of variables.entries()) {
      const values = network.domains[variable] << shifts[place];
      if (!isSingle(values)) {
        open.push(place);
      } else if (taken & values) {
        return false;
      } else {
        taken |= values;
      }
    }
    return open.every((place) => network.narrow(variables[place], ~(taken >> shifts[place])));
  };
}

// The variables have the values of one row of a table.
const rowsForm = (variables, table) => (network) => {
  const domains = variables.map((variable) => network.domains[variable]);
  const supported = variables.map(() => 0n);
  for (const row of network.tables[table]) {
    if (row.every((value, place) => domains[place] & value)) {
      row.forEach((value, place) => {
        supported[place] |= value;
      });
    }
  }
  return variables.every((variable, place) => network.narrow(variable, supported[place]));
};

// Edges are written as the steps between their first nodes, and from those to their second ones.
function graphOf(nodes, [steps, lengths]) {
  const ways = Array.from({ length: nodes }, () => []);
  let node = 0;
  const ends = steps.map((step, edge) => {
    node += step;
    ways[node].push([edge, node + lengths[edge]]);
    ways[node + lengths[edge]].push([edge, node]);
    return [node, node + lengths[edge]];
  });
  // For each node that can be reached from `start`, the fewest steps to it.
  const reach = (start, canPass, most = nodes) => {
    const distances = new Map([[start, 0]]);
    for (const [here, distance] of distances) {
      if (distance === most) {
        break;
      }
      for (const [edge, other] of ways[here]) {
        if (!distances.has(other) && canPass(edge, other)) {
          distances.set(other, distance + 1);
        }
      }
    }
    return distances;
  };
  // For each node, its component.
  const components = (canPass) => {
    const found = new Array(nodes);
    for (let start = 0; start < nodes; start += 1) {
      if (!found[start]) {
        const members = reach(start, canPass);
        for (const member of members.keys()) {
          found[member] = members;
        }
      }
    }
    return found;
  };
  return { ends, reach, components };
}

// The literals of the edges come first, and then those of the nodes. The present nodes are connected, and with a
// root they are within so many steps of it.
function linksForm(variables, written, edges, root, steps) {
  const masks = written.map(BigInt);
  const first = edges[0].length;
  const nodes = [...masks.slice(first).keys()];
  const { reach } = graphOf(nodes.length, edges);
  return (network) => {
    const may = (place) => network.may(variables[place], masks[place]);
    const start = root ?? nodes.find((node) => network.must(variables[first + node], masks[first + node]));
    if (start === undefined) {
      return true;
    }
    const canPass = (edge, node) => may(edge) && may(first + node);
    const reached = may(first + start) ? reach(start, canPass, root === null ? undefined : steps) : new Map();
    return nodes.every(
      (node) => reached.has(node) || network.narrow(variables[first + node], ~masks[first + node]),
    );
  };
}

// An edge holds just when its ends are in one region. The variables after the edges count the regions of some
// nodes, up to a cap.
function partsForm(variables, written, edges, nodes, sizes, cap) {
  const masks = written.map(BigInt);
  const { ends, components } = graphOf(nodes, edges);
  const capped = (members) => Math.min(members.size, cap ?? nodes);
  const sizeOf = new Map(
    sizes.map(([node, low], place) => [node, [variables[ends.length + place], BigInt(low)]]),
  );
  return (network) => {
    const joined = components((edge) => network.must(variables[edge], masks[edge]));
    const joinable = components((edge) => network.may(variables[edge], masks[edge]));
    // The sizes that each part's region may have.
    const shared = new Map();
    for (const [node, [variable, low]] of sizeOf) {
      const before = shared.get(joined[node]) ?? valuesFrom(capped(joined[node]), capped(joinable[node]));
      shared.set(joined[node], before & (network.domains[variable] << low));
    }
    const settle = ([a, b], edge) => {
      if (joined[a] === joined[b]) {
        return network.narrow(variables[edge], masks[edge]);
      }
      const canJoin = (shared.get(joined[a]) ?? -1n) & (shared.get(joined[b]) ?? -1n);
      return canJoin || network.narrow(variables[edge], ~masks[edge]);
    };
    const fit = ([node, [variable, low]]) => network.narrow(variable, shared.get(joined[node]) >> low);
    return [...sizeOf].every(fit) && ends.every(settle);
  };
}

// A form on a whole graph is slow, so it waits until the others have done all that they can.
export const FORMS = {
  sum: { make: sumForm },
  distinct: { make: distinctForm },
  rows: { make: rowsForm },
  links: { make: linksForm, isSlow: true },
  parts: { make: partsForm, isSlow: true },
};
