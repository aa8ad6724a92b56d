// Starting a league with its first match. The server makes both, so this needs the network.

import { _ } from "../../../lib/words.js";
import { refreshMatch } from "../../../sync/following.js";
import { refreshLeague } from "../../../sync/leagues.js";
import { findMatch } from "../../../sync/matches.js";
import { csrfToken, request } from "../../../sync/server.js";
import { newId, readStored, writeStored } from "../../../sync/storage.js";
import { app, sitAt } from "../app/app.js";

/** @import { Setup } from "../../../sync/changing.js" */
/** @import { Form } from "./form.js" */

/**
 * The fields of the server's own form.
 * @param {Setup} setup
 */
async function fieldsOf({ players, teams, rules, dealer, hide_trump }) {
  // The id outlives a reload, so that a request whose answer was lost is repeated, not made anew.
  writeStored("founding", readStored("founding") ?? newId() + newId());
  const fields = {
    ...rules,
    ...Object.fromEntries(players.map((name, seat) => [`names-${seat}`, name])),
    sides: teams ? "teams" : "alone",
    dealer,
    hide_trump,
    timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    request_id: readStored("founding"),
    csrf_token: await csrfToken(),
  };
  return new URLSearchParams(
    Object.entries(fields).flatMap(([name, value]) => [value].flat().map((own) => [name, own])),
  );
}

/** @type {(form: Form, wanted: Setup) => Promise<void>} */
export async function foundLeague(form, wanted) {
  if (form.sending) return;
  form.sending = true;
  const reply = await request("/first/league", { method: "POST", body: await fieldsOf(wanted) });
  const isJson = reply.headers?.get("Content-Type")?.includes("json");
  const { id, match, error } = JSON.parse(isJson ? reply.text : "{}");
  if (id) await Promise.all([refreshLeague(id), refreshMatch(match, id, { scorer: true })]);
  if (id && findMatch(match)) {
    writeStored("founding", null);
    sitAt(match);
    app.sync();
  } else {
    form.problem =
      error?.message ?? _("The server is out of reach. Your entry is kept: try again.");
  }
  form.sending = false;
  app.render();
}
