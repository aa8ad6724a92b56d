// The quick check as a page of its own, which needs no key.

import { draw, find, onTap, pageData } from "../../../lib/dom.js";
import { beginCheck, checkView } from "./check.js";

const root = find("#check", HTMLElement);

function render() {
  const { body, drawn } = checkView();
  draw(root, body);
  drawn();
}

const setting = /** @type {import("./check.js").Setting} */ (pageData());
beginCheck(setting, new URLSearchParams(location.search).get("mode"), render);
onTap(root, () => checkView().actions, render);
render();
