"""The inspection itself can fail."""

import pytest

from tests.browser.inspecting import inspect


def test_an_error_page_or_another_page_fails(app, new_phone, monkeypatch):
    page = new_phone(locale="ru")
    inspect(page, "rules", "Rules", "/rules")
    with pytest.raises(AssertionError, match="the title is Правила"):
        inspect(page, "other", "Referee")
    with pytest.raises(AssertionError, match="status 200"):
        inspect(page, "found", "Rules", status=404)
    with pytest.raises(AssertionError, match="status 404"):
        inspect(page, "missing", "That did not work", "/nowhere")

    app.testing = False
    monkeypatch.setitem(app.view_functions, "guides.rules", lambda: 1 / 0)
    with page.expect_navigation():
        page.locator("nav [href='/rules']").tap()
    with pytest.raises(AssertionError, match="status 500"):
        inspect(page, "broken", "That did not work")


def test_each_flaw_of_a_screen_fails(new_phone):
    page = new_phone(locale="ru")
    for flaw, complaint in [
        ("heading.after(new Image(50, 50))", "image-alt: <img"),
        ("heading.style.color = '#ddd'", "too faint: ..<h1"),
        ("heading.style.background = '#444'", "too faint: ..<h1"),
        ("heading.style.opacity = 0.3", "too faint: ..<h1"),
        ("heading.style.minWidth = '500px'", "too wide"),
        ("heading.style.maxWidth = '40px'", "is broken"),
        ("heading.style.cssText = 'max-height: 5px; overflow: hidden'", "is cut off"),
        ("heading.innerHTML = 'One<br>Two'; heading.style.lineHeight = 0", "is on"),
        (
            "document.querySelector('nav a').style.cssText = 'min-height: 0; height: 30px'",
            "too small",
        ),
    ]:
        page.goto("/rules")
        page.locator("h1").evaluate(f"(heading) => {{ {flaw} }}")
        with pytest.raises(AssertionError, match=complaint):
            inspect(page, "flawed", "Rules")
