"""From the bytes of a saved table to its text."""

import codecs
import io
from contextlib import suppress
from functools import partial
from itertools import islice

from more_itertools import sliced

from referee.league.club.names import printable
from referee.text.languages import _
from referee.text.refusals import Invalid

# Python's name for each encoding, and the one that people know.
CODE_PAGES = {
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
    "cp866": "DOS 866",
    "koi8-r": "KOI8-R",
    "mac-cyrillic": "Mac Cyrillic",
    "mac-roman": "Mac Roman",
}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32-le": "UTF-32 LE",
    "utf-32-be": "UTF-32 BE",
    **CODE_PAGES,
}
_WITH_BOM = ("utf-8-sig", "utf-16", "utf-32")
# Python counts these as text encodings, but no file is saved in them.
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")
# A multiple of four bytes, so that leaving a block out keeps UTF-16 and UTF-32 in step.
_BLOCK_BYTES, _SAMPLE_BLOCKS = 128, 1000
_CHUNK = 2**16


def guess_encoding(data: bytes) -> str:
    """Return Python's name for the likeliest of the encodings that we read."""
    # Imported late: only the child that reads a file needs it, and it is large.
    import chardet

    sample = _sample(data)
    guess = chardet.detect(sample, include_encodings=[*ENCODINGS, *_WITH_BOM], compat_names=False)
    encoding = guess["encoding"] or "utf-8"
    if encoding in ("utf-16-le", "utf-16-be"):
        # Without a BOM, chardet often gets the byte order of Cyrillic text backwards.
        return "utf-16-le" if sample[1::2].count(0) > sample[::2].count(0) else "utf-16-be"
    # One bad byte makes chardet rule out UTF-8, and a code page would garble every name.
    return "utf-8" if encoding in CODE_PAGES and _is_mostly_utf8(sample) else encoding


def open_text(data: bytes, encoding: str) -> io.TextIOWrapper:
    """Return the text as a stream, since all of it at once can take four times its bytes.

    A refusal names the first line that does not fit the encoding.
    """
    encoding = _with_byte_order(data, encoding)
    source, decoder = io.BytesIO(data), codecs.getincrementaldecoder(encoding)()
    try:
        while chunk := source.read(_CHUNK):
            decoder.decode(chunk, final=source.tell() == len(data))
    except UnicodeDecodeError as error:
        sound = io.BytesIO(data[: source.tell() - len(error.object) + error.start])
        read = partial(io.TextIOWrapper(sound, encoding, "replace").read, _CHUNK)
        raise Invalid(
            _(
                "Line %(line)s has damaged text, or the file is not in %(encoding)s. "
                "Save it again as CSV UTF-8, or choose its encoding.",
                line=sum(text.count("\n") for text in iter(read, "")) + 1,
                encoding=ENCODINGS.get(encoding, encoding),
            )
        ) from None
    return io.TextIOWrapper(io.BytesIO(data), encoding)


def _with_byte_order(data: bytes, encoding: str) -> str:
    """A stream of UTF-16 or UTF-32 must be told its byte order if it has no BOM."""
    name = codecs.lookup(encoding).name
    if name not in ("utf-16", "utf-32"):
        return encoding
    marks = tuple("\ufeff".encode(f"{name}-{order}") for order in ("le", "be"))
    return encoding if data.startswith(marks) else f"{name}-le"


def check_encoding(name: str) -> None:
    """Refuse a name that is not the name of a file's encoding."""
    with suppress(LookupError, ValueError):
        "".encode(name)  # Fails for codecs such as base64, too.
        if codecs.lookup(name).name not in _NOT_FOR_FILES:
            return
    raise Invalid(
        _(
            "“%(name)s” is not a text encoding. Try one of: %(names)s.",
            name=printable(name),
            names=", ".join(ENCODINGS),
        )
    )


def _sample(data: bytes) -> bytes:
    """Return the first blocks that are not plain ASCII, however late in the file they come."""
    telling = (block for block in sliced(data, _BLOCK_BYTES) if not block.isascii() or 0 in block)
    # DOS ends a file with ^Z, which chardet takes for a sign of binary data.
    return b"".join(islice(telling, _SAMPLE_BLOCKS)).rstrip(b"\x1a")


def _is_mostly_utf8(sample: bytes) -> bool:
    beyond_ascii = [sign for sign in sample.decode("utf-8", "replace") if not sign.isascii()]
    return beyond_ascii.count("\ufffd") <= len(beyond_ascii) / 2
