import json
import re

import pytest

from referee.web.support import assets
from referee.web.support.links import qr_code


def test_the_site_holds_every_file_that_it_names_and_needs_no_data(kozel, tmp_path):
    folder = tmp_path / "www" / "kozel"
    assert kozel("site", folder).status == 0
    page = (folder / "index.html").read_text(encoding="utf-8")
    worker = (folder / "worker.js").read_text(encoding="utf-8")
    release = json.loads(re.match(r"const RELEASE = (.*);", worker)[1])
    kept = [*release["files"], *(name for own in release["languages"].values() for name in own)]
    named = [
        *re.findall(r'(?:src|href)="([^"]+)"', page),
        *(release["folder"] + name for name in kept),
        *(icon["src"] for icon in json.loads((folder / "manifest.json").read_bytes())["icons"]),
    ]
    assert [name for name in named if name.startswith("/") or not (folder / name).is_file()] == []
    assert 'http-equiv="Content-Security-Policy"' in page
    assert not (tmp_path / "data").exists()


def test_a_new_release_leaves_the_files_of_pages_that_are_open(kozel, tmp_path, monkeypatch):
    old = assets.build()
    kozel("site", tmp_path)
    monkeypatch.setattr(assets, "build", lambda: "next")
    assert kozel("site", tmp_path).status == 0
    assert {each.name for each in (tmp_path / "static").iterdir()} == {old, "next", "gate.js"}
    assert b"static/next/" in (tmp_path / "index.html").read_bytes()


def test_another_sites_page_is_not_overwritten(kozel, tmp_path):
    (tmp_path / "index.html").write_text("My holiday")
    assert "is not Kozel's" in kozel("site", tmp_path).refusal
    assert [each.read_text() for each in tmp_path.iterdir()] == ["My holiday"]


def test_a_folder_that_cannot_be_made_is_one_line(kozel, tmp_path):
    (tmp_path / "file").touch()
    assert "file" in kozel("site", tmp_path / "file" / "www").refusal


def test_the_sites_address_becomes_a_code_and_reaches_phones_that_keep_the_page(kozel, tmp_path):
    kozel("site", tmp_path)
    worker = (tmp_path / "worker.js").read_bytes()
    assert b'class="qr"' not in (tmp_path / "index.html").read_bytes()
    assert kozel("site", tmp_path, "--url", "https://example.org/</script>").status == 0
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert qr_code("https://example.org/</script>") in page
    assert "org/</script>" not in page
    assert (tmp_path / "worker.js").read_bytes() != worker


@pytest.mark.parametrize("url", ["", "example.org", "javascript:1", "https://", "http://a/" * 40])
def test_an_address_that_a_phone_could_not_open_is_refused(kozel, tmp_path, url):
    assert "whole address" in kozel("site", tmp_path / "www", "--url", url).refusal
    assert not (tmp_path / "www").exists()
