// The Share button of an evening or the standings. The server has put the picture's words in it.

import { find, within } from "../../lib/dom.js";
import { sharePicture } from "../../lib/picture.js";

document.addEventListener("click", (event) => {
  const button = within(event, "[data-picture]");
  if (!button) return;
  const picture = JSON.parse(button.getAttribute("data-picture") ?? "");
  sharePicture(picture, find("svg.goat", SVGSVGElement, button));
});
