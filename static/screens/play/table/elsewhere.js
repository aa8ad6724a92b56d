// Changes that wait on this phone for a table that is not on screen: sends them, and says so.

import { draw, h, onTap, tap } from "../../../lib/dom.js";
import { poll } from "../../../lib/polling.js";
import { _, ngettext } from "../../../lib/words.js";
import { Outbox } from "../../../sync/outbox.js";

/** @param {string[]} matchIds */
export function sendFromHere(matchIds) {
  const outboxes = matchIds.map((id) => new Outbox(id));
  const notices = h("div.stack", { role: "status", hidden: true });
  document.querySelector("main > .top")?.after(notices);

  /** @param {Outbox} outbox */
  function notice({ matchId, changes }) {
    const deals = changes.filter((change) => change.points);
    // With its match gone, the figures shown here are all that is left of them.
    const gone = changes[0].clash?.code === "not_found";
    return h(
      "div.notice.row",
      null,
      h(
        "div.grow",
        null,
        ngettext(
          "%(num)s change on this phone is not sent yet.",
          "%(num)s changes on this phone are not sent yet.",
          changes.length,
        ),
        gone &&
          deals.map(({ names = [], points = [] }) =>
            h("p", null, names.map((name, side) => `${name} ${points[side]}`).join(", ")),
          ),
      ),
      gone
        ? tap(".link", ["drop", matchId], null, _("Drop mine"))
        : h("a.link", { href: `/m/${matchId}` }, _("Table")),
    );
  }

  function show() {
    const waiting = outboxes.filter((outbox) => outbox.changes.length);
    notices.hidden = !waiting.length;
    draw(notices, waiting.map(notice));
  }

  onTap(notices, {
    drop(matchId) {
      new Outbox(matchId).changes = [];
      show();
    },
  });
  for (const outbox of outboxes) outbox.amendHead({});
  show();
  poll(async () => {
    for (const outbox of outboxes) {
      while (outbox.changes.length && !outbox.changes[0].clash) {
        if (["unreachable", "no_key"].includes((await outbox.sendHead()).outcome)) break;
      }
    }
    show();
  });
}
