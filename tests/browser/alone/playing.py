"""What a player does on the Play tab, and what the league then has."""

from playwright.sync_api import expect
from sqlalchemy import select

from referee.store.database import db
from referee.store.models import Match


def ready(page):
    page.wait_for_selector("body[data-ready]", state="attached")
    return page


def installed(page):
    """Waits until the phone could open the app alone."""
    ready(page).wait_for_function("() => !isSecureContext || navigator.serviceWorker.controller")
    return page


def do(page, action, value=None):
    chosen = "" if value is None else f"[value='{value}']"
    page.locator(f"[data-do={action}]{chosen}").tap()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).tap()


def open_screen(page, name):
    page.locator(f"a[href$='screen={name}']").first.tap()


def at_table(page):
    """Waits for the table, and for the screens opened from it to leave the history."""
    page.wait_for_function(
        "() => ['table', 'end'].includes(document.body.dataset.look) && !history.state?.depth"
    )


def pay(page, side, *penalties):
    for due in penalties:
        do(page, "count", "penalty")
        do(page, "pay", f"{side} {due}")
        at_table(page)


def type_deal(page, points):
    """The first side takes so many points."""
    do(page, "count", "points")
    for digit in str(points):
        do(page, "key", digit)
    do(page, "save", 0)
    at_table(page)


def start_match(page, names):
    for seat, name in enumerate(names):
        page.locator(f"[data-field='name {seat}']").fill(name)
    do(page, "save")
    at_table(page)


def wake(page):
    """Spares the wait for the next poll."""
    page.evaluate("dispatchEvent(new Event('online'))")


def expect_sent(page):
    wake(page)
    expect(page.locator("[data-unsent]")).to_have_count(0)


def expect_totals(page, *totals):
    expect(page.locator(".side b, .ending .totals b")).to_have_text(list(map(str, totals)))


def expect_text(page, text):
    expect(page.get_by_text(text).locator("visible=true").first).to_be_visible()


def stored(page):
    return page.evaluate("({ ...localStorage })")


def results(club):
    """Every match of the league, oldest first, as its sides and totals."""
    with club.app.app_context():
        own = select(Match).where(Match.league_id == club.id).order_by(Match.started_at)
        return [
            (*(" + ".join(side) for side in match.sides), *match.totals)
            for match in db.session.scalars(own)
        ]


def sheet(club, match):
    return [(line["trump"], line["points"]) for line in club.get(match)["lines"]]
