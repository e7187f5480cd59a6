// The files that can be downloaded, by their jobs' names.

import { make } from "./dom.js";

export const EXPORTS = {
  picture: "Picture (SVG)",
  answer: "Picture with the answer (SVG)",
  page: "Page (HTML)",
  certificate: "Certificate (ZIP)",
  booklet: "To print on paper (PDF)",
  steps: "Pieces and steps, on paper (PDF)",
  print: "To print in 3D (3MF)",
  burrtools: "For BurrTools (XMPUZZLE)",
};

// A name that every system takes for one file.
export const fileNameFor = (title) => title.replaceAll(/[\p{Cc}\\/:*?"<>|]+/gu, "-").replace(/^[.\s]+/, "");

export function download({ file, name }) {
  const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
  make("a", { href: URL.createObjectURL(new Blob([bytes])), download: name }).click();
}
