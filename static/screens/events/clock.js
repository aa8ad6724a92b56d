// Runs the round's clock on a page that the server draws.

import { showClocks } from "../../lib/clock.js";
import { find } from "../../lib/dom.js";

find("[data-live]", HTMLElement).addEventListener("refreshed", showClocks);
showClocks();
