import io

import pytest

from referee.exchange.parsing.decoding import CODE_PAGES, ENCODINGS, guess_encoding
from tests.exchange.importing.test_page import preview
from tests.exchange.importing.test_sheets import CLEAN, HEADER, ROW, workbook

RUSSIAN = (
    "Дата;Сторона 1;Сторона 2;Счёт 1;Счёт 2\n2026-03-13;Света + Женя;Гена + Ира;6;12\n",
    "Света, Гена, Женя, Ира",
)
WESTERN = (HEADER + "2026-03-07,José + Müller,François + Zoë,6,12\n", "José, François, Müller, Zoë")


@pytest.mark.parametrize("encoding", [*ENCODINGS, "utf-8-sig", "utf-16", "utf-32"])
def test_every_documented_encoding_is_read_and_a_code_page_is_named(bring_in, encoding):
    text, names = WESTERN if encoding in ("cp1252", "mac-roman") else RUSSIAN
    said = bring_in(text.encode(encoding), "--dry-run").out
    assert f"New players: {names}." in said
    assert (f"guessed: {CODE_PAGES.get(encoding, '')}" in said) == (encoding in CODE_PAGES)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "utf-16-le"])
def test_the_first_name_beyond_ascii_may_come_late(encoding):
    text = HEADER + ROW * 20_000 + "2026-03-07,Света,Борис,6,12\n" + ROW * 20_000
    assert guess_encoding(text.encode(encoding)) == encoding


def test_a_dos_file_may_end_with_its_end_mark(bring_in):
    assert RUSSIAN[1] in bring_in(RUSSIAN[0].encode("cp866") + b"\x1a").out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_damaged_unicode_is_not_taken_for_a_code_page(bring_in, encoding):
    damaged = CLEAN.replace("2026-04-04,", "2026-04-04,\ud800").encode(encoding, "surrogatepass")
    assert "has damaged text" in bring_in(damaged).refusal
    assert "Line 6 has damaged text" in bring_in(damaged, "--encoding", encoding).refusal


def test_a_given_encoding_overrules_the_guess(bring_in):
    content = (HEADER + "2026-03-07,Łukasz,Paweł,6,12\n").encode("cp1250")
    said = bring_in(content, "--encoding", "Windows-1250").out
    assert "New players: Łukasz, Paweł." in said
    assert "guessed" not in said


@pytest.mark.parametrize("name", ["nonesuch", "", "base64", "rot13", "idna", "undefined", "a\0"])
def test_a_name_that_is_no_text_encoding_is_refused(bring_in, name):
    assert "is not a text encoding" in bring_in(CLEAN, "--encoding", name).refusal


def test_bytes_that_do_not_fit_the_given_encoding_are_refused(bring_in):
    refusal = bring_in(CLEAN.encode("cp1251"), "--encoding", "utf-8").refusal
    assert "Line 2 has damaged text, or the file is not in UTF-8" in refusal


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1251"])
def test_an_archive_saved_again_by_an_editor_is_read(make_club, bring_in, take_out, encoding):
    bring_in(CLEAN)
    said = bring_in(take_out("json").decode().encode(encoding), into=make_club("Other"))
    assert "Пётр" in said.out, said.err


def test_the_page_keeps_a_refused_file_while_its_encoding_is_chosen(club):
    admin, content = club.phone("admin"), RUSSIAN[0].encode("cp1251")
    page, form = preview(club, admin, file=(io.BytesIO(content), "old.csv"))
    assert "guessed: Windows-1251" in page
    page, form = preview(club, admin, **form, encoding="koi8-r")
    assert "Пётр" not in page
    assert '<option selected value="koi8-r">' in page
    admin.submit(f"/l/{club.id}/files", form | {"encoding": "cp1251", "import": 1})
    assert {row["player"] for row in club.standings()} == set(RUSSIAN[1].split(", "))


def test_the_page_offers_encodings_when_the_first_attempt_is_refused(club):
    # In Windows-1251 these two letters are also one letter of UTF-8.
    admin, content = club.phone("admin"), (HEADER + "2026-03-07,Её,Я,6,12\n").encode("cp1251")
    page, form = preview(club, admin, file=(io.BytesIO(content), "old.csv"))
    assert "Line 2 has damaged text" in page
    assert 'name="encoding"' in page
    assert "Её" in preview(club, admin, **form, encoding="cp1251")[0]


def test_the_page_offers_no_encoding_for_a_workbook_an_archive_or_pasted_text(club, take_out):
    admin, book = club.phone("admin"), workbook([line.split(",") for line in CLEAN.splitlines()])
    for given in (
        {"file": (io.BytesIO(book), "old.xlsx")},
        {"file": (io.BytesIO(take_out("json")), "old.json")},
        {"text": CLEAN},
    ):
        first, form = preview(club, admin, **given)
        for page in (first, preview(club, admin, **form)[0]):
            assert "new matches" in page
            assert 'name="encoding"' not in page
