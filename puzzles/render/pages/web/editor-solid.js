// The 3D view beside the sheet of a solid shape.

import { byId } from "./dom.js";
import { carried, sphereAround, upright } from "./solid-space.js";
import { Stage } from "./solid-stage.js";

// WebGL is slow to start, so it waits for the first solid.
let solidStage;

export function showSolid(solid) {
  byId("stage").hidden = !solid;
  if (!solid) {
    return;
  }
  const pieces = solid.pieces.map((piece) => ({
    ...piece,
    shape: solid.shapes[piece.shape],
    pose: upright(piece.at),
  }));
  const corners = pieces.flatMap(({ shape, pose }) => shape.box.map((corner) => carried(pose, corner)));
  solidStage ??= new Stage(byId("stage"));
  solidStage.show({ pieces, sphere: pieces.length ? sphereAround(corners) : [0, 0, 0, 1] });
}
