"""What a player does on the Play tab, and what the league then has."""

from playwright.sync_api import expect
from sqlalchemy import select

from referee.store.database import db
from referee.store.models import Match
from tests.browser.taps import catch_up, do, wait_for_app


def installed(page):
    """Waits until the phone could open the app alone."""
    wait_for_app(page).wait_for_function(
        "() => !isSecureContext || navigator.serviceWorker.controller"
    )
    return page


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


def expect_sent(page):
    catch_up(page)
    expect(page.locator("[data-unsent]")).to_have_count(0)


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
