// The quick check as a page of its own, for a phone that is in no league.

import { draw, find, h, onTap, pageData } from "../../../lib/dom.js";
import { checkView } from "./check.js";
import { showOpenPlay } from "./parts.js";
import { newQuestion } from "./question.js";

const root = find("#check", HTMLElement);
const question = newQuestion(new URLSearchParams(location.search).get("mode"));
const rules = /** @type {import("../../../rules/table.js").HouseRules} */ (pageData());
const view = () => checkView(question, { rules }, render);

function render() {
  const { top, body } = view();
  draw(root, h("div.top", null, top), body);
  showOpenPlay();
}

onTap(root, () => view().actions, render);
render();
