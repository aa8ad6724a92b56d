import pytest

from tests.cast import NINE


@pytest.mark.parametrize("players", [2, 9])
@pytest.mark.parametrize("deals", [1, 2])
def test_scripts_draw_what_the_server_drew(sit, club, players, deals):
    match = club.start(NINE[:players], rules={"tie": "double"})
    for points in [(60, 60), (120, 0)][:deals]:
        match = club.deal(match, *points, *[0] * (players - 2), trump="H")
    drawn = [
        [
            " ".join(text.split())
            for text in page.locator(".side, .sheet, .turn, .ending").all_inner_texts()
        ]
        for page in (sit(match), sit(match, java_script_enabled=False))
    ]
    assert drawn[0] == drawn[1]
    assert len(drawn[0]) == players + 2


def test_the_first_view_is_at_most_43_kilobytes(new_phone, club, match):
    for _deal in range(5):
        match = club.deal(match, 70, 50, trump="H")
    page = new_phone(locale="ru")
    page.context.add_cookies(
        [
            {
                "name": f"kozel_key_{club.id}",
                "value": club.keys["score"],
                "domain": "kozel.test",
                "path": "/",
            }
        ]
    )
    loaded = []
    page.on("requestfinished", lambda request: loaded.append(request))
    page.goto(match["url"], wait_until="networkidle")
    later = page.evaluate("""() => performance.getEntriesByType("resource")
      .filter((each) => each.startTime > performance.getEntriesByName("drawn")[0].startTime)
      .map((each) => each.name)""")
    sizes = [request.sizes() for request in loaded if request.url not in later]
    assert len(sizes) > 3
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"The first view is {total} bytes.")
    assert total <= 43_000
