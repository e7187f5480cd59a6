// Draws posed pieces with Plotly: one mesh for all the faces, and one line for all the edges.

import { byId } from "./page.js";
import { DISTANCE } from "./solid-camera.js";
import { plus } from "./solid-poses.js";

const UNLIT = { ambient: 1, diffuse: 0, specular: 0, fresnel: 0 };

const axesOf = (points, names) =>
  Object.fromEntries([...names].map((name, axis) => [name, points.map((point) => point?.[axis] ?? null)]));

// Plotly reads tags and entities in a label.
const literal = (text) => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

export const canPlot = () => document.createElement("canvas").getContext("webgl") !== null;

function shaded(colour, shade) {
  const channels = colour.match(/\w\w/g).map((digits) => Number.parseInt(digits, 16));
  return `rgb(${channels.map((channel) => Math.round(channel * (1 - 0.55 * shade)))})`;
}

function facesOf(pieces) {
  const points = [];
  const triangles = [];
  const facecolor = [];
  for (const { shape, at, colour } of pieces) {
    for (const [first, second, third, shade] of shape.triangles) {
      triangles.push([first, second, third].map((corner) => corner + points.length));
      facecolor.push(shaded(colour, shade));
    }
    for (const point of shape.skin) {
      points.push(plus(point, at));
    }
  }
  return {
    type: "mesh3d",
    ...axesOf(points, "xyz"),
    ...axesOf(triangles, "ijk"),
    facecolor,
    lighting: UNLIT,
  };
}

function edgesOf(pieces, kind, line) {
  const ends = pieces.flatMap(({ shape, at }) =>
    shape[kind].flatMap((edge) => [...edge.map((corner) => plus(shape.points[corner], at)), null]),
  );
  return { type: "scatter3d", mode: "lines", ...axesOf(ends, "xyz"), line };
}

function labelOf({ name, shape, at }) {
  const [x, y, z] = plus(at, shape.centre);
  return {
    x,
    y,
    z,
    text: literal(name),
    showarrow: false,
    bgcolor: "#fff",
    bordercolor: "#2e2a25",
    borderpad: 3,
  };
}

function sceneAround([x, y, z, radius]) {
  const [xaxis, yaxis, zaxis] = [x, y, z].map((mean) => ({
    visible: false,
    range: [mean - radius, mean + radius],
  }));
  return { xaxis, yaxis, zaxis, aspectmode: "manual", dragmode: false, hovermode: false };
}

function seenFrom({ eye, size }) {
  return {
    camera: { eye, projection: { type: "orthographic" } },
    aspectratio: { x: size, y: size, z: size },
  };
}

export async function plot(shown, { sphere, labelled, view }) {
  const traces = [
    facesOf(shown),
    edgesOf(shown, "seams", { color: "rgba(30,26,22,0.4)", width: 1.5 }),
    edgesOf(shown, "creases", { color: "#26221e", width: 3 }),
  ];
  const layout = {
    width: byId("stage").clientWidth,
    height: byId("stage").clientHeight,
    margin: { l: 0, r: 0, t: 0, b: 0 },
    paper_bgcolor: "rgba(0,0,0,0)",
    font: { family: "system-ui, sans-serif", size: 14, color: "#2e2a25" },
    showlegend: false,
    scene: { ...sceneAround(sphere), ...seenFrom(view), annotations: labelled ? shown.map(labelOf) : [] },
  };
  await Plotly.react(byId("plot"), traces, layout, { displayModeBar: false, scrollZoom: false });
  // Plotly has no setting for its depth range, which is so long that lines sink into the faces under them.
  const renderer = byId("plot")._fullLayout?.scene?._scene?.glplot;
  if (renderer && renderer.zFar !== 2 * DISTANCE) {
    renderer.zFar = 2 * DISTANCE;
    renderer.redraw();
  }
}

export function aim(view) {
  const { camera, aspectratio } = seenFrom(view);
  return Plotly.relayout(byId("plot"), { "scene.camera": camera, "scene.aspectratio": aspectratio });
}
