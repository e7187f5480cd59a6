// What the editor lays over a pencil puzzle's picture: the spots of a tool, and marks of its own.

import { byId } from "./dom.js";

const placeOfSpot = (spot, cell) => spot.split(",").map((number) => cell * Number(number));

// A spot between two cells is named by half a row or half a column.
function looseBorder(spot, cell) {
  const [y, x] = placeOfSpot(spot, cell);
  const path = y % cell ? `${x} ${y + cell / 2}h` : `${x + cell / 2} ${y}v`;
  return `<path d="M${path}${cell}"/>`;
}

function paintedCell(spot, cell) {
  const [y, x] = placeOfSpot(spot, cell);
  return `<rect x="${x}" y="${y}" width="${cell}" height="${cell}"/>`;
}

export class Overlay {
  // The left, top, right and bottom of what is shown and of what should be, from the grid's corner.
  #shown = null;
  #wanted = null;
  #isHeld = false;

  // `halos` and `picked` are markup, and `cell` is a cell's width.
  dress(svg, { spots, halos, picked, cell, loose = [], painted = [] }) {
    const layers = {
      painted: painted.map((spot) => paintedCell(spot, cell)).join(""),
      halos,
      picked,
      loose: loose.map((spot) => looseBorder(spot, cell)).join(""),
      spots: spots.markup,
    };
    const grid = svg.querySelector("[data-grid]");
    grid.innerHTML = Object.entries(layers)
      .map(([name, content]) => `<g class="${name}">${content}</g>`)
      .join("");
    svg.dataset.cell = cell;
    this.#frame(svg, grid, spots.box);
  }

  fill(name, markup) {
    const layer = byId("sheet").querySelector(`[data-grid] > .${name}`);
    if (layer) {
      layer.innerHTML = markup;
    }
  }

  // Clues outside may grow during a drag, and the grid must not move under the pointer.
  hold() {
    this.#isHeld = true;
  }

  // Whether the sheet must now be shown anew.
  release() {
    this.#isHeld = false;
    return String(this.#shown) !== String(this.#wanted);
  }

  // It has room for the picture, and for the spots.
  #frame(svg, grid, box) {
    const { e: across, f: down } = grid.transform.baseVal[0].matrix;
    const { width, height } = svg.viewBox.baseVal;
    this.#wanted = [
      Math.min(-across, box[0] - 2),
      Math.min(-down, box[1] - 2),
      Math.max(width - across, box[2] + 2),
      Math.max(height - down, box[3] + 2),
    ];
    if (!this.#isHeld) {
      this.#shown = this.#wanted;
    }
    const [left, top, right, bottom] = this.#shown;
    svg.setAttribute("viewBox", [left + across, top + down, right - left, bottom - top].join(" "));
  }
}
