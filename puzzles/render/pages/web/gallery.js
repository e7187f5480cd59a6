// A large gallery, whose markup was escaped and then compressed.

import { byId } from "./dom.js";
import { data, unpacked } from "./page.js";

unpacked(data).then((markup) => {
  byId("albums").innerHTML = markup;
});
