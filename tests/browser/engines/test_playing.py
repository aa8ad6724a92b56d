"""An evening's main paths, in Firefox and in WebKit."""

from tests.browser.alone.playing import results, sheet
from tests.cast import FOUR


def test_a_whole_match_from_the_names_to_the_standings(phone, club):
    phone.open(f"/join/{club.keys['score']}")
    assert phone.read("isSecureContext") is False
    for seat, name in enumerate(FOUR):
        phone.find(f"[data-field='name {seat}']").send_keys(name)
    phone.do("save")
    phone.at_table()
    phone.do("count", "points")
    for digit in "95":
        phone.do("key", digit)
    phone.do("save", 0)
    phone.at_table()
    phone.expect_totals(0, 4)
    phone.pay(1, 2)
    phone.tap(".suits [value=H]")
    phone.expect(".deal h2", "Hearts")
    phone.expect_to_fit("table")
    phone.pay(1, 6)
    phone.expect(".ending h2", "Boris and Gena")
    phone.expect_sent()
    assert results(club) == [("Anna + Vika", "Boris + Gena", 0, 12)]
    phone.tap(".tabs [href$=standings]")
    phone.expect(".leaders a", "Anna", "Vika", "Boris", "Gena")


def test_counting_by_cards(seated, club, match):
    seated.tap(".suits [value=H]")
    seated.do("count", "cards")
    seated.tap_cards("AS KS 10H QC JC AD")
    seated.expect(".sum > b", "41")
    seated.expect(".scale .reached b", "+2")
    seated.expect_to_fit("counter")
    seated.do("save", 1)
    seated.expect_totals(0, 2)
    seated.expect_sent()
    assert sheet(club, match) == [("H", [79, 41])]


def test_the_quick_check(seated, match):
    seated.tap(".suits [value=H]")
    seated.expect(".deal h2", "Hearts")
    seated.expect_sent()
    for lead, reply, verdict in (("KS", "QS", "Does not beat"), ("AD", "6H", "Beats")):
        # The question is kept for the deal, and each case needs an empty one.
        seated.open(f"/play#m={match['id']}")
        seated.read("sessionStorage.removeItem('kozel.check.1')")
        seated.open_screen("check")
        seated.tap_cards(lead)
        seated.do("row", 1)
        seated.tap_cards(reply)
        seated.expect_within("#verdict", verdict)


def test_scoring_with_the_server_off_and_handing_over(seated, laptop, club):
    laptop.off()
    seated.pay(1, 6)
    seated.pay(1, 6)
    seated.do("swap")
    seated.pay(0, 4)
    seated.expect("[data-unsent]", "2 matches on this phone")
    assert results(club) == [("Anna + Vika", "Boris + Gena", 0, 0)]
    laptop.on()
    seated.expect_sent()
    assert results(club) == [
        ("Anna + Vika", "Boris + Gena", 0, 12),
        ("Anna + Boris", "Gena + Vika", 4, 0),
    ]


def test_back_keeps_a_count_and_leaves_a_form_unsaved(seated, club, match):
    seated.do("count", "points")
    seated.do("key", 4)
    seated.driver.back()
    seated.expect_within(".dock", "Go on counting")
    seated.tap(".dock .main")
    seated.do("key", 5)
    seated.do("save", 0)
    seated.at_table()
    seated.open_screen("menu")
    seated.open_screen("fine")
    seated.find("[data-field=side]")
    seated.driver.back()
    seated.find("a[href$='screen=fine']")
    seated.driver.back()
    seated.at_table()
    seated.expect_totals(2, 0)
    seated.expect_sent()
    assert sheet(club, match) == [(None, [45, 75])]


def test_back_from_a_form_of_the_servers_returns_to_a_table_that_works(phone, club, match):
    phone.open(f"/join/{club.keys['admin']}?table={match['id']}")
    phone.driver.get(f"{phone.origin}/l/{club.id}/settings")
    name = phone.find("[name=name]")
    name.clear()
    name.send_keys("Sunday club")
    phone.tap("form .main")
    phone.find("[data-flash]")
    assert club.ok("GET", f"/leagues/{club.id}")["name"] == "Sunday club"
    # Some browsers keep the form in the history twice, but none may ask to send it again.
    for _step in range(2):
        if phone.read("location.pathname") != "/play":
            phone.find("[name=name]")
            phone.driver.back()
    phone.wait_for_app()
    phone.pay(1, 4)
    phone.expect_sent()
    assert results(club) == [("Anna + Vika", "Boris + Gena", 0, 4)]
