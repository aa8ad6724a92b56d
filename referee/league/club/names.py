"""Text that users type: tidied to be stored, and folded to be compared."""

import re
import unicodedata

from referee.league.club import limits
from referee.text.languages import _
from referee.text.refusals import Invalid

# Controls, halves of surrogate pairs, marks that reorder the text around them, and the two
# code points that XML cannot hold.
_UNFIT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_INVISIBLE = re.compile(r"[\u00ad\u115f\u1160\u200b-\u200f\u2060-\u2064\u2800\ufe0e\ufe0f\ufeff]")
# Longer than any name or note. Normalising takes the square of a run of accents.
_MOST_NORMALISED = 2000


def name_key(text: str) -> str:
    """The name without its case, spacing or ё/е, for comparing. SQLite cannot fold Cyrillic."""
    fit = _UNFIT.sub(" ", text[:_MOST_NORMALISED])
    folded = unicodedata.normalize("NFKC", fit).casefold().replace("ё", "е")
    return " ".join(_INVISIBLE.sub("", folded).split())


def clean_name(text: str, limit: int = limits.PLAYER_NAME) -> str:
    _refuse_unfit(text)
    name = unicodedata.normalize("NFC", " ".join(text.split())[:_MOST_NORMALISED])
    if len(name) > limit:
        raise Invalid(_("A name can have at most %(limit)s characters.", limit=limit), "limit")
    # Spaces, marks and format characters show nothing by themselves.
    if all(unicodedata.category(sign).startswith(("Z", "M", "Cf")) for sign in name_key(name)):
        raise Invalid(_("A name cannot be blank."))
    return name


def clean_note(text: str) -> str:
    note = re.sub(r"\r\n?", "\n", text).replace("\t", " ").strip()
    _refuse_unfit(note.replace("\n", ""))
    if len(note) > limits.NOTE:
        message = _("A note can have at most %(limit)s characters.", limit=limits.NOTE)
        raise Invalid(message, "limit")
    return note


def printable(text: str, limit: int = limits.PLAYER_NAME) -> str:
    """Any text, made safe to store or to quote in a message."""
    return " ".join(_UNFIT.sub(" ", text[: limit * 4]).split())[:limit]


def _refuse_unfit(text: str) -> None:
    if _UNFIT.search(text):
        raise Invalid(_("This text holds control characters or broken Unicode. Type it again."))
