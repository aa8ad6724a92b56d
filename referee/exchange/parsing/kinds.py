"""Telling the kinds of file apart by their first bytes, and the size that one may have."""

from referee.league.club import limits
from referee.text.languages import _
from referee.text.refusals import TooLarge

HEAD_BYTES = 200
_ZIP, _OLD_EXCEL = b"PK", b"\xd0\xcf\x11\xe0"


def is_json(head: bytes) -> bool:
    # Without the zeros of UTF-16 and UTF-32, or a byte order mark.
    plain = head[:HEAD_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return plain.startswith(b"{")


def is_workbook(head: bytes) -> bool:
    return head.startswith((_ZIP, _OLD_EXCEL))


def check_size(size: int, most: int | None = None) -> None:
    most = most or limits.UPLOAD_BYTES
    if size > most:
        raise file_too_large(most)


def file_too_large(most: int) -> TooLarge:
    return TooLarge(_("A file can be at most %(limit)s MB.", limit=most // 2**20))
