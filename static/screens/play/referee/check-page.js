// The quick check as a page of its own, for a phone that is in no league.

import { draw, find, h, onTap, pageData } from "../../../lib/dom.js";
import { checkView } from "./check.js";
import { fit } from "./fitting.js";
import { keepQuestion, openQuestion } from "./keeping.js";

const root = find("#check", HTMLElement);
const rules = /** @type {import("../../../rules/table.js").HouseRules} */ (pageData());
const question = openQuestion("", { rules }, new URLSearchParams(location.search).get("mode"));
const view = () => checkView(question, { rules }, render);

function render() {
  const { top, body } = view();
  draw(root, h("div.top", null, top), body);
  keepQuestion("", question);
  fit();
}

onTap(root, () => view().actions, render);
render();
