// What the quick check says: a verdict, advice, or what it still needs.

import { h } from "../../../lib/dom.js";
import { _, ngettext } from "../../../lib/words.js";
import {
  cannotBeBeaten,
  suggestDiscard,
  suggestLead,
  waysToBeat,
  whyDiscard,
  whyLead,
} from "../../../rules/advice.js";
import { firstRepeat } from "../../../rules/pack.js";
import { sideOf } from "../../../rules/table.js";
import { judge, verdict as verdictOf } from "../../../rules/trick.js";
import { hand, ruling } from "./parts.js";
import { heldTrick, isFilled, isPartners, playedCards, playsOf } from "./question.js";
import { explainAdvice, explainVerdict } from "./verdicts.js";

/** @import { Question, Setting } from "./question.js" */
/** @typedef {Setting & {trump: string, players: string[]}} Asked `players` go by play. */

/** @param {number} count */
const tapMore = (count) =>
  ruling("", ngettext("Tap %(num)s more card.", "Tap %(num)s more cards.", count));

/**
 * Refuses a card that a refereed deal has seen. The cards to beat may be of the trick in play.
 * @type {(toBeat: string[], mine: string[], asked: Asked) => HTMLElement | undefined}
 */
function alreadyPlayed(toBeat, mine, asked) {
  const card = firstRepeat(toBeat, asked.seen ?? []) ?? firstRepeat(mine, playedCards(asked));
  if (!card) return;
  const verdict = verdictOf("card_repeated", 0, { card });
  const [headline, why] = explainVerdict(verdict, "", null, asked.rules);
  return ruling("bad", headline, why);
}

/** @type {(question: Question, asked: Asked) => HTMLElement} */
export function pairAnswer({ rows, open }, asked) {
  const { trump, hidden, rules } = asked;
  const [toBeat, mine] = rows.pair.map(({ cards }) => cards);
  const played = alreadyPlayed(toBeat, mine, asked);
  if (played) return played;
  if (!toBeat.length || !(open || mine.length))
    return ruling("", _("Tap the cards to beat."), _("Then go on to your own."));
  if (mine.length < toBeat.length) return tapMore(toBeat.length - mine.length);
  const verdict = judge(playsOf(rows.pair), trump, rules, { fromLead: false });
  const [headline, ...reasons] = explainVerdict(verdict, "", hidden ? null : trump, rules);
  const beats = verdict.at === null;
  return ruling(
    beats ? "good" : "bad",
    beats ? _("Beats, and holds the trick") : headline,
    reasons.join(" "),
  );
}

/** @type {(question: Question, asked: Asked) => HTMLElement} */
export function trickAnswer({ rows, open }, asked) {
  const { trump, hidden, rules, players, table, seen } = asked;
  const plays = playsOf(rows.trick);
  const gap = rows.trick.findIndex((each) => !isFilled(each));
  if (gap >= 0 && gap < plays.length)
    return ruling("", _("Nothing is entered for: %(name)s", { name: players[gap] }));
  if (!plays.length) return ruling("", _("Tap the lead."), _("Then go on to the next player."));
  const verdict = judge(plays, trump, rules, { seen, hand: asked.hand });
  const { at, taker, count } = verdict;
  const lacking = count - rows.trick[open].cards.length;
  if (at === open && verdict.reason === "wrong_count" && lacking > 0) return tapMore(lacking);
  if (plays.length === 1 && at === null) {
    const lead = ngettext("A lead of %(num)s card", "A lead of %(num)s cards", count);
    return ruling("", lead, open ? _("Tap the reply.") : _("Then go on to the next player."));
  }
  const name = players[at ?? taker ?? 0];
  let [headline, ...reasons] = explainVerdict(verdict, name, hidden ? null : trump, rules);
  if (at) headline = `${name}: ${headline[0].toLowerCase()}${headline.slice(1)}`;
  else if (taker !== null && plays.length === table?.players)
    headline = _("%(name)s takes the trick", { name });
  return ruling(at === null ? "good" : "bad", headline, reasons.join(" "));
}

/**
 * Whether a partner holds the trick, and whether it is sure to stay theirs. Null if the seats do
 * not tell.
 * @type {(question: Question, setting: Setting) => {holds: boolean, sure: boolean} | null}
 */
export function partnerIn(question, setting) {
  const { table, trump, rules } = setting;
  if (table && !table.teams) return { holds: false, sure: false };
  const [held, toBeat] = [heldTrick(question, setting), question.rows.help[0].cards];
  if (!table || !held || `${held.plays[held.taker].cards}` !== `${toBeat}`) return null;
  const me = held.plays.length;
  const holds = me < table.players && sideOf(table, me) === sideOf(table, held.taker);
  const last = me === table.players - 1;
  return { holds, sure: holds && (last || cannotBeBeaten(toBeat, trump ?? "", rules)) };
}

/** @type {(question: Question, asked: Asked) => HTMLElement} */
export function advice(question, asked) {
  const { trump, hidden, rules } = asked;
  const [toBeat, mine] = question.rows.help.map(({ cards }) => cards);
  const played = alreadyPlayed(toBeat, mine, asked);
  if (played) return played;
  if (!question.open && !mine.length)
    return ruling("", _("Tap the cards to beat."), _("If the lead is yours, go on to your hand."));
  if (mine.length < Math.max(toBeat.length, 1)) return ruling("", _("Tap the cards in your hand."));
  /** @type {(label: string, cards: string[], more?: import("../../../lib/dom.js").Child) => HTMLElement} */
  const line = (label, cards, more) => h("span.row.ways", null, label, hand({ cards }), more);
  if (!toBeat.length) {
    const why = explainAdvice(whyLead(mine, trump, rules), hidden);
    return ruling("advice", line(_("Lead"), suggestLead(mine, trump, rules)), why);
  }
  const known = partnerIn(question, asked);
  const sure = known ? known.sure : isPartners(question);
  const [best, ...others] = waysToBeat(mine, toBeat, trump, rules);
  const discard = suggestDiscard(mine, toBeat.length, trump, rules, sure);
  const [reason, other] = whyDiscard(mine, toBeat.length, trump, rules, sure);
  let why = explainAdvice([reason], hidden);
  if (known?.holds && !sure)
    why = `${_("Your partner holds the trick, but it can still be beaten.")} ${why}`;
  const beat = best
    ? line(
        _("Beat"),
        best,
        others.map((cards) => [h("small", null, _("or")), hand({ cards })]),
      )
    : _("This hand cannot beat it.");
  const throwAway = line(_("Discard"), discard, h("small.grow", null, why));
  const instead = other.length > 0 && line(sure ? _("More points:") : _("Fewer points:"), other);
  return best && !sure && !known?.holds
    ? ruling("advice", beat, throwAway, instead)
    : ruling("advice", throwAway, instead, beat);
}
