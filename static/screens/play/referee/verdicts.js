// A verdict in the words that a player would use, as referee/text/verdicts.py gives them.

import { face } from "../../../lib/cards.js";
import { _, ngettext } from "../../../lib/words.js";
import { isHighest } from "../../../rules/beating.js";
import { rankOf, SIX_OF_SPADES, suitOf } from "../../../rules/pack.js";

/** @import { Card, Suit } from "../../../rules/pack.js" */
/** @import { HouseRules } from "../../../rules/table.js" */
/** @import { Verdict } from "../../../rules/trick.js" */

/** @param {Card} card */
const named = (card) =>
  face(card)
    .filter((part) => typeof part === "string")
    .join("")
    .replace("\ufe0e", "");

/** @type {(card: Card, trump: Suit, rules: HouseRules) => string} */
function whatItTakes(card, trump, rules) {
  const suit = suitOf(card);
  const higher = {
    S: _("a higher spade"),
    H: _("a higher heart"),
    C: _("a higher club"),
    D: _("a higher diamond"),
  }[suit];
  const options = [
    rankOf(card) !== "A" && (suit === trump ? _("a higher trump") : higher),
    suit !== trump && _("a trump"),
    rules.six_of_spades && named(SIX_OF_SPADES),
  ].filter(Boolean);
  const last = options.pop();
  if (!last || isHighest(card, rules)) return _("Nothing beats %(card)s.", { card: named(card) });
  const needed = options.length
    ? _("%(first)s or %(last)s", { first: options.join(", "), last })
    : last;
  return _("%(card)s is left unbeaten: it takes %(needed)s.", { card: named(card), needed });
}

/** @param {number} points */
export const showing = (points) =>
  ngettext("%(num)s point is showing.", "%(num)s points are showing.", points);

/**
 * The headline, and then the reasons. `name` is of the player whom the verdict is about.
 * Without the `trump`, which is hidden, it does not say which card beats which.
 * @type {(verdict: Verdict, name: string, trump: Suit | null, rules: HouseRules) => string[]}
 */
export function explainVerdict({ reason, pairing, card, count, points }, name, trump, rules) {
  const beaten = pairing?.pairs.map(([one, other]) =>
    _("%(card)s beats %(other)s", { card: named(one), other: named(other) }),
  );
  const left = (trump && pairing?.unbeaten) || [];
  const pairs = trump && beaten?.length ? [`${beaten.join(", ")}.`] : [];
  switch (reason) {
    case null:
      return [_("%(name)s holds the trick", { name }), ...pairs, showing(points)];
    case "does_not_beat":
      return [
        ngettext("Does not beat %(cards)s", "Does not beat %(cards)s", left.length || 1, {
          cards: left.map(named).join(" "),
        }).trim(),
        ...pairs,
        ...left.map((each) => whatItTakes(each, trump ?? "", rules)),
        ngettext(
          "So discard %(num)s card, face down.",
          "Every card must be beaten, or else discard %(num)s, face down.",
          count,
        ),
      ];
    case "card_repeated":
      return [
        _("Card already seen"),
        _("%(card)s has been played before.", { card: named(card ?? "") }),
      ];
    case "lead_face_down":
      return [_("Not a lead"), _("A lead is played face up.")];
    case "mixed_suits":
      return [
        _("Not a lead"),
        _("A lead is all of one suit."),
        ...(rules.combinations ? [_("Moscow and four ends are allowed too.")] : []),
      ];
    case "too_many_cards":
      return [
        _("Too many cards"),
        ngettext("A hand holds only %(num)s card.", "A hand holds only %(num)s cards.", count),
      ];
    default:
      return [
        _("Wrong number of cards"),
        ngettext(
          "The lead was %(num)s card, so everyone plays %(num)s.",
          "The lead was %(num)s cards, so everyone plays %(num)s.",
          count,
        ),
      ];
  }
}

/**
 * The words for the reasons that rules/advice.js gives. None speaks of a trump that is `hidden`.
 * @type {(reasons: string[], hidden?: boolean) => string}
 */
export function explainAdvice(reasons, hidden) {
  /** @type {Record<string, string>} */
  const words = {
    fewest: _("It gives away the fewest points."),
    gives: _("The trick is sure to stay your partner's, so give points."),
    nothing_to_give: _("You have no points to give your partner."),
    long: _("A longer lead is harder to beat."),
    cheap: _("It risks the fewest points."),
    ...(!hidden && {
      costly: _("It gives points away, but keeps your trumps."),
      only_trumps_score: _("Only your trumps carry points, and they are worth keeping."),
      keeps_trumps: _("It keeps your trumps."),
    }),
  };
  return reasons.flatMap((reason) => words[reason] ?? []).join(" ");
}
