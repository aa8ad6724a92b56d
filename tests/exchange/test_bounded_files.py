"""No file takes more than its share of memory and time."""

import io
import json
import subprocess
import sys
import zipfile

import pytest

from referee.exchange.parsing import entries
from referee.exchange.parsing.entries import Entries
from referee.league.club import limits
from tests.exchange.test_handover_files import WHOLE, saved
from tests.exchange.test_workbooks import workbook
from tests.play.handing import new

LARGE = 49 * 2**20
HEADER, ROW = "Date,Side 1,Side 2,Score 1,Score 2\n", "2026-03-07,Anna,Boris,6,12"
RESULTS = {
    f"{letter}{number}": cell
    for number, row in enumerate([HEADER.strip(), ROW], 1)
    for letter, cell in zip("ABCDE", row.split(","), strict=True)
}
ARCHIVE = '{"format": "kozel-league", "version": 2, '


def empties(size):
    return "[" + "{}," * (size // 3) + "{}]"


def padded(data, part, rows):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as plain,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package,
    ):
        for name in plain.namelist():
            more = rows if name.endswith(part) else b""
            package.writestr(
                name, plain.read(name).replace(b"</sheetData>", more + b"</sheetData>")
            )
    return out.getvalue()


def heavy_files():
    """Each file's name, its content, and part of what must be said of it."""
    for name in ("players", "seasons", "events", "matches", "changes"):
        yield name, f'{ARCHIVE}"{name}": {empties(2**20)}}}', f"damaged. ({name}.0."
    yield "all matches", f'{ARCHIVE}"matches": {empties(LARGE)}}}', "damaged. (matches.0.id)"
    yield (
        "lines",
        f'{ARCHIVE}"matches": [{{"lines": {empties(LARGE)}}}]}}',
        "too long for this page",
    )
    yield "a name", f'{ARCHIVE}"league": {{"name": "😀{"x" * LARGE}"}}}}', "too long"
    yield "handed", f'{{"format": 1, "matches": {empties(LARGE)}}}', "matches.0.id"
    deal = f'{{"id": "d", "kind": "deal", "piles": {empties(100_000)}}}'
    yield "piles", f'{{"format": 1, "matches": [{{"id": "m", "lines": [{deal}]}}]}}', "piles.0"
    yield "commas", "," * LARGE, "No results"
    yield "a line of commas", HEADER + ROW + "," * LARGE, "Row 2: A row can have"
    yield "one cell", f"{HEADER}{ROW}\n😀{'x' * LARGE}", "Row 3: A row can have"
    yield "newlines", HEADER + ROW + "\n" * LARGE, "at most 50000 rows"
    yield "quoted newlines", HEADER + ROW + ',"\n"' * (LARGE // 4), "Row 2: A quotation mark"
    yield "rows of commas", HEADER + (ROW + "," * 50_000 + "\n") * 1000, "1000 new matches"
    yield "filled", HEADER + (ROW + ",ab" * 1000 + "\n") * 16_000, "holds too much"
    yield "far apart", workbook(Results={**RESULTS, "CA200000": 1}), "far apart"


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_heavy_files_are_read_or_refused_under_a_cap_on_memory_and_time(club, tmp_path):
    expected, folder = {}, tmp_path / "heavy"
    folder.mkdir()
    for name, content, said in heavy_files():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        expected[name] = said
    command = [sys.executable, "-m", "tests.exchange.capped", club.id, *folder.iterdir()]
    try:
        said = json.loads(subprocess.check_output(command))
    finally:
        for path in folder.iterdir():
            path.unlink()
    assert {name: own for name, own in said.items() if expected[name] not in own} == {}


def test_a_workbook_padded_with_empty_cells_is_read(bring_in):
    rows = (b"<row>" + b"<c/>" * 1000 + b"</row>") * 1000
    assert bring_in(padded(workbook(Results=RESULTS), "sheet1.xml", rows)).out.startswith("1 new")


@pytest.mark.children
def test_a_sheet_too_large_to_read_does_not_stop_the_results_before_it(bring_in):
    far = {"A1": 1, "CA200000": 1}
    assert "too large" in bring_in(workbook(Deals=far, Results=RESULTS)).refusal
    assert bring_in(workbook(Results=RESULTS, Deals=far)).out.startswith("1 new match")


@pytest.mark.parametrize(
    ("limit", "value"),
    [("SHEET_CHARACTERS", 50), ("FILLED_CELLS", 9), ("SHEET_CELLS", 9)],
)
def test_a_sheet_past_a_limit_is_refused_whole(club, bring_in, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    assert "holds too much" in bring_in(HEADER + ROW).refusal
    assert club.standings() == []


@pytest.mark.parametrize(("limit", "value"), [("MATCHES_IN_A_FILE", 1), ("LINES_IN_A_FILE", 3)])
def test_a_phones_file_past_a_limit_is_refused_whole(club, bring_in, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    assert "file can hold" in bring_in(saved(new("m", WHOLE), new("n", WHOLE))).refusal
    assert club.standings() == []


def test_a_damaged_byte_is_found_by_its_line_however_late(bring_in):
    rows = (HEADER + "2026-03-07,Аня,Борис,6,12\n" * 5000).encode()
    assert "Line 5002 has damaged text" in bring_in(rows + b"\xff\n", "--encoding", "utf-8").refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_the_same_wherever_a_chunk_ends(monkeypatch, encoding):
    listed = [{"a": "я😀\\\n" * size, "b": [True, None, -1.5e3] * size} for size in range(10)]
    content = {"list": listed, "none": [], "number": 1234567}
    data = json.dumps(content, indent=1, ensure_ascii=encoding == "utf-8").encode(encoding)
    for size in range(1, 8):
        monkeypatch.setattr(entries, "_CHUNK", size)
        read = list(Entries(data, {"list", "none"}, len(data)))
        assert read == [*(("list", own) for own in listed), ("number", 1234567)]


@pytest.mark.parametrize(
    "text",
    [
        '{"a": [1,]}',
        '{"a": [1 2]}',
        '{"a": [1]} x',
        '{"a": [], "a": []}',
        '{"a": [NaN]}',
        "{1: []}",
        '{"a": 1}',
        '{"a": [1',
    ],
)
def test_what_is_not_json_is_not_read(text):
    with pytest.raises(ValueError):  # noqa: PT011
        list(Entries(text.encode(), {"a"}, len(text)))
