"""The server's pages on a laptop, and what stays put as one moves between them."""

import pytest
from playwright.sync_api import expect

from referee.league.club import keys
from tests.browser import phones
from tests.browser.inspecting import inspect
from tests.browser.taps import follow, submit, wait_for_app
from tests.cast import CASES, LONG_NAMES, Cup

PAIRS = [[f"{LONG_NAMES[own % 4]} {own}", f"Вика {own}"] for own in range(8)]
CUP = "Winter cup"
_SHIFTS = """new Promise((done) => {
  let sum = 0;
  const watcher = new PerformanceObserver((list) => {
    for (const { value } of list.getEntries()) sum += value;
  });
  watcher.observe({ type: "layout-shift", buffered: true });
  requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(() => done(sum))));
})"""


@pytest.fixture
def desk(browser, site, club):
    """An organiser's laptop. Unlike the other tests' browser, it has scrollbars that take room."""
    own = browser.browser_type.launch(
        executable_path=phones.find_browser(),
        args=phones.FLAGS,
        ignore_default_args=["--hide-scrollbars"],
    )
    size = {"width": 1280, "height": 720}
    page = phones.prepare(own.new_context(base_url=site, viewport=size, locale="ru"))
    page.goto(f"/join/{club.keys['admin']}")
    yield page
    own.close()
    assert page.faults == []


def boxes(page, selector):
    return [each.bounding_box() for each in page.locator(selector).all()]


def abreast(page, selector):
    """How many of these stand in their first row."""
    found = boxes(page, selector)
    return sum(abs(box["y"] - found[0]["y"]) < 10 for box in found)


def test_an_event_uses_a_laptops_width(desk, club):
    cup = Cup(club, PAIRS, "round_robin", playoff=4, minutes=40)
    inspect(desk, "laptop-draw", "The draw", f"{cup.url}/draw")
    assert abreast(desk, ".drawn > li") == 3
    cup.play_round()
    tables = cup.start()
    cup.finish(tables[0])
    inspect(desk, "laptop-round", CUP, cup.url)
    assert abreast(desk, ".round > li") == 3
    assert abreast(desk, ".tools > *") == 5
    for table in tables[1:]:
        cup.finish(table)
    while cup.now["status"] != "finished":
        cup.play_round()
    inspect(desk, "laptop-standings", CUP, f"{cup.url}?view=standings", shows=".roomy")
    assert abreast(desk, ".annotated > *") == 2
    for view in ("cross", "bracket"):
        inspect(desk, f"laptop-{view}", CUP, f"{cup.url}?view={view}")
        assert boxes(desk, f".{view}")[0]["width"] > 1000
    inspect(desk, "laptop-events", "Events", f"/l/{club.id}/events")
    Cup(club, [pair[:1] for pair in PAIRS], "mixer")
    inspect(desk, "laptop-mixer", "Seat the tables", f"/l/{club.id}/round", shows=".drawn")
    assert abreast(desk, ".columns > *") == 2


def test_more_and_the_import_use_a_laptops_width(desk, club):
    for name, title in (("more", "More"), ("files", "Import and export")):
        inspect(desk, f"laptop-{name}", title, f"/l/{club.id}/{name}")
        assert abreast(desk, ".columns > *") == 2
    desk.locator("[type=file]").set_input_files(CASES / "sheets" / "typed-by-hand.csv")
    desk.locator("form .main").click()
    inspect(desk, "laptop-preview", "Preview", shows=".as-read")
    assert abreast(desk, ".columns > *") == 2
    assert desk.locator(".cells").evaluate("cells => cells.scrollWidth <= cells.clientWidth")


def test_the_language_switch_is_no_wider_than_its_words(app, desk, club):
    with app.app_context():
        desk.goto(f"/host/{keys.host_key()}")
    for address in ("/first", f"/l/{club.id}/more", f"/play#league={club.id}&screen=more", "/join"):
        desk.goto(address)
        assert desk.locator(".segments:has([lang])").bounding_box()["width"] < 200


def test_a_scrollbar_moves_nothing(desk, club):
    places = []
    for address, scrolls in (("settings", True), ("history", False)):
        desk.goto(f"/l/{club.id}/{address}")
        assert desk.evaluate("document.documentElement.scrollHeight > innerHeight") == scrolls
        places.append(boxes(desk, ".top, .tabs a"))
    assert places[0] == places[1]


def test_the_header_and_the_tabs_keep_their_place_on_every_tab(sit, match):
    page = sit(match)
    places = {"Play": boxes(page, "header.top, .tabs a")}
    for tab in ("League", "More", "Referee"):
        page.locator(".tabs").get_by_role("link", name=tab).tap()
        expect(page.locator(".tabs [aria-current]")).to_have_text(tab)
        if tab == "Referee":
            wait_for_app(page)
        places[tab] = boxes(page, "header.top, .tabs a")
    assert places == dict.fromkeys(places, places["Play"])


def test_nothing_shifts_as_scripts_arrive(new_phone, club):
    cup = Cup(club, PAIRS, minutes=40)
    cup.start()
    page = new_phone(locale="ru")
    page.add_init_script("navigator.share = async () => {}")
    page.goto(f"/join/{club.keys['admin']}")
    names = ("more", "invite", "keep", "settings", "files", "events", "events/new", "round")
    for address in (cup.url, f"{cup.url}/edit", *(f"/l/{club.id}/{name}" for name in names)):
        page.goto(address)
        assert page.evaluate(_SHIFTS) == 0, address


def test_every_page_below_a_tab_has_the_same_way_back(new_phone, club):
    match, cup = club.play("Anna", "Boris"), Cup(club, 4)
    cup.start()
    page = new_phone()
    page.goto(f"/join/{club.keys['admin']}")
    league = f"/l/{club.id}"
    above = {f"{league}/{name}": f"{league}/more" for name in ("invite", "files", "settings")}
    above |= {f"{league}/{name}": f"{league}/settings" for name in ("history", "delete")}
    above |= {f"{league}/{name}": f"{league}/events" for name in ("round", "events/new")}
    above |= {f"{cup.url}/{name}": cup.url for name in ("manage", "me", "slips", "edit")}
    above |= {
        f"{cup.url}/entrants/0": f"{cup.url}/manage",
        cup.url: f"{league}/events",
        f"{match['url']}/history": f"{match['url']}/summary",
        f"/your-data?league={club.id}": f"{league}/more",
    }
    places = set()
    for address, parent in above.items():
        page.goto(address)
        expect(page.locator("[data-back]")).to_have_attribute("href", parent)
        places.add(tuple(page.locator("[data-back]").bounding_box().values()))
    # A notice does not push it down.
    page.goto(f"{cup.url}/edit")
    submit(page, "form .main")
    expect(page.locator("[data-flash]")).to_be_visible()
    assert places == {tuple(page.locator("[data-back]").bounding_box().values())}


def test_a_change_of_language_keeps_what_was_typed(app, new_phone, club):
    page = new_phone()
    with app.app_context():
        page.goto(f"/host/{keys.host_key()}")
    page.goto("/new-league")
    page.locator("[name=players]").fill("Аня\nБорис")
    follow(page, "Русский")
    expect(page.locator("h1")).to_have_text("Завести клуб")
    expect(page.locator("[name=players]")).to_have_value("Аня\nБорис")
    # A form that was refused is kept too.
    page.locator("[name=name]").fill(" ")
    submit(page, "form .main")
    expect(page.get_by_role("alert")).to_be_visible()
    follow(page, "English")
    expect(page.locator("h1")).to_have_text("Set up a club")
    expect(page.locator("[name=players]")).to_have_value("Аня\nБорис")
    page.goto("/new-league")
    expect(page.locator("[name=players]")).to_have_value("")


def test_a_long_draw_stays_where_it_is_as_names_are_swapped(new_phone, club):
    cup = Cup(club, 24)
    page = new_phone()
    page.goto(f"/join/{club.keys['admin']}")
    page.goto(f"{cup.url}/draw")
    name = page.locator(".drawn a").nth(15)
    name.evaluate("link => link.scrollIntoView({ block: 'center' })")
    before = name.bounding_box()
    name.tap()
    expect(name).to_have_attribute("aria-current", "true")
    page.wait_for_load_state()
    assert name.bounding_box() == before
