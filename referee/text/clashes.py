"""Why two sheets of one match could not be merged, in a player's words."""

from referee.text.languages import _, translatable

_REASONS = {
    "line": translatable("Both phones changed the same line."),
    "undone": translatable("One phone undid a deal, and the other went on past it."),
    "count": translatable("Two phones counted a deal differently."),
    "trump": translatable("Two phones noted different trumps."),
    "dealer": translatable("Two phones named different dealers."),
    "order": translatable(
        "The result depends on whether a penalty for a foul, or the end, came first."
    ),
    "epoch": translatable(
        "The league was restored or moved, and has another sheet for this match."
    ),
    "setup": translatable("The seats or house rules were changed on another phone."),
    "closed": translatable("In the league this match is abandoned, void, or entered from paper."),
    "rematch": translatable(
        "Another phone began the next match with other seats, or at another time."
    ),
    "double": translatable("These players began a match elsewhere at about the same time."),
}


def explain_clash(reason: str) -> str:
    return _(_REASONS[reason])
