"""What a player's thumb does."""

import re

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str) or None)


def tap(page, *names):
    for name in names:
        button(page, name).tap()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).tap()


def tap_cards(page, cards):
    for card in cards.split():
        page.locator(f"button.card[value='{card}']:visible").tap()


def took(page, side):
    tap(page, re.compile(rf"^{re.escape(side)}\s*took these"))


def save(page):
    tap(page, re.compile("^Save the deal"))


def type_deal(page, points, side="Anna + Vika"):
    tap(page, "Type points", *str(points))
    took(page, side)


def expect_totals(page, *totals):
    expect(page.locator(".side b")).to_have_text([str(total) for total in totals])


def expect_text(page, text):
    expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()


def expect_sent(page):
    page.wait_for_function("() => !Object.keys(localStorage).some(k => k.includes('outbox'))")
