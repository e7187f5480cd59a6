// The kinds of puzzle that the editor draws, by a drawing's `kind`. Each has:
//
//   tools(drawing, view)  By name. Each takes (work, spot, event), and gives what a stroke does at each spot.
//   settings(work)        The controls under the sheet.
//   jobs(drawing)         The buttons above the verdict, by their jobs' names.
//   exports(drawing)      The jobs that Export lists. `exportNames` names any that are its own.
//   help(drawing, view)   A line under the sheet.
//
// It may have:
//
//   open(work, sheet)          Called once for each drawing that is opened.
//   toolbar(work, buttons)     The bar of tools, in place of just their buttons.
//   keypad(work)               Controls beside the sheet.
//   searchSettings(work)       Controls for its `choices`, beside the jobs.
//   part(work), afterParts     Which of several sheets is drawn on, and controls to follow their buttons.
//   onSheet(reply, work)       Gets all that the server said with a sheet.
//   dress(svg, work)           Adds to each sheet that is shown.
//   onChoose(spot)             Hears that the cursor has moved, or that a step was undone under it.
//   onKey(event, work, sheet)  Has the first go at a key on the sheet, and says whether it took it.
//   news(work, sheet)          Handlers for news of its own, by key.

import { blocksKind } from "./editor-blocks.js";
import { boardKind } from "./editor-board.js";
import { gardenKind } from "./editor-garden.js";
import { packingKind } from "./editor-packing.js";
import { pencilKind } from "./editor-pencil.js";
import { sokobanKind } from "./editor-sokoban.js";

export const KINDS = {
  garden: gardenKind,
  pencil: pencilKind,
  packing: packingKind,
  board: boardKind,
  blocks: blocksKind,
  sokoban: sokobanKind,
};
