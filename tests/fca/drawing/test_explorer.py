"""The explorer in Chromium, used with the mouse and the keyboard."""

import pytest
from playwright.sync_api import sync_playwright

import fca
from tests.reference.drawing import AWKWARD_NAMES, Picture

QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


@pytest.fixture(scope="module")
def browser(program):
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def explore(browser, tmp_path):
    """Open an order's page. The test fails if the page requests anything or logs an error."""
    page, path = browser.new_page(), tmp_path / "my lattice.html"
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))

    def explore(order, **options):
        fca.draw(order, path, **options)
        page.goto(path.as_uri())
        return page

    yield explore
    page.close()
    assert (requests, errors) == ([path.as_uri()], [])


@pytest.fixture
def page(explore, instruments):
    return explore(instruments)


def centre(page, place):
    box = page.locator(f".node[data-concept='{place}'] circle").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def nodes(page, selector):
    script = "nodes => nodes.map(node => Number(node.dataset.concept))"
    return page.eval_on_selector_all(f".node{selector}", script)


def listed(page, section):
    return tuple(page.locator(f"#{section} li").all_text_contents())


def drag(page, start, dx, dy):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + dx, start[1] + dy, steps=3)
    page.mouse.up()


def saved(page, button, folder):
    with page.expect_download() as download:
        page.click(button)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def place_of(lattice, *attributes):
    return lattice.index(lattice.context.concept(attributes))


def test_a_click_shows_a_concept_and_all_above_and_below(page, instruments):
    for place, concept in list(enumerate(instruments))[::3]:
        page.mouse.click(*centre(page, place))
        assert (listed(page, "extent"), listed(page, "intent")) == tuple(concept)
        assert nodes(page, ".above") == [i for i, c in enumerate(instruments) if concept <= c]
        assert nodes(page, ".below") == [i for i, c in enumerate(instruments) if c <= concept]
    page.mouse.click(5, 300)
    assert nodes(page, ".above") == []


def test_search_finds_objects_and_attributes(page, instruments):
    page.fill("#search", "HAR")
    assert listed(page, "results") == ("harpsichord", "harmonica")
    assert len(nodes(page, ".found")) == 2
    page.get_by_role("button", name="harmonica", exact=True).click()
    assert listed(page, "intent") == instruments.context.intent(["harmonica"])
    page.fill("#search", "reed")
    page.press("#search", "Enter")
    assert nodes(page, ".selected") == [place_of(instruments, "reed")]


def test_the_slider_leaves_the_iceberg(page, instruments, tmp_path):
    iceberg = fca.Lattice(instruments.context, 3)
    page.fill("#support", "3")
    assert nodes(page, ":visible") == list(range(len(iceberg)))
    picture = Picture(saved(page, "#save-svg", tmp_path).read_text())
    assert (len(picture.discs), len(picture.lines)) == (len(iceberg), len(iceberg.edges))
    page.fill("#search", "piano")
    page.press("#search", "Enter")
    assert len(nodes(page, ".selected:visible")) == 1


@pytest.mark.parametrize("dy", [-250, 250])
def test_a_drag_cannot_break_the_order(page, instruments, dy):
    place = place_of(instruments, "strings", "chords")
    x, y = centre(page, place)
    drag(page, (x, y), -70, dy)
    points = [centre(page, each) for each in range(len(instruments))]
    assert points[place][0] == pytest.approx(x - 70, abs=5)
    assert (points[place][1] - y) * dy > 0
    assert all(points[upper][1] < points[lower][1] for upper, lower in instruments.edges)
    page.click("#undo")
    assert centre(page, place) == pytest.approx((x, y), abs=0.1)


def test_what_is_saved_has_the_dragged_node(page, instruments, tmp_path):
    before = fca.draw(instruments).positions
    drag(page, centre(page, 0), 500, 0)
    path = saved(page, "#save-positions", tmp_path)
    assert path.name == "my lattice.positions.json"
    after = fca.draw(instruments, positions=path).positions
    assert after[0, 0] > after[1:, 0].max()
    assert after[1:] - after[1] == pytest.approx(before[1:] - before[1], abs=0.1)

    picture = Picture(saved(page, "#save-svg", tmp_path).read_text())
    left, _, width, _ = map(float, picture.root.get("viewBox").split())
    assert picture.texts == Picture(fca.draw(instruments).to_svg()).texts
    assert before[:, 0].max() < picture.lines[0][0][0] < left + width


def test_pan_and_zoom(page):
    x, y = centre(page, 1)
    height = centre(page, 17)[1] - y
    drag(page, (10, 400), 50, 30)
    assert centre(page, 1) == pytest.approx((x + 50, y + 30), abs=0.5)
    page.mouse.move(round(x + 50), round(y + 30))
    box = page.get_attribute("svg", "viewBox")
    page.mouse.wheel(0, -300)
    page.locator(f"svg:not([viewBox='{box}'])").wait_for()
    assert centre(page, 1) == pytest.approx((x + 50, y + 30), abs=1)
    assert centre(page, 17)[1] - centre(page, 1)[1] > 1.5 * height
    page.keyboard.press("0")
    assert centre(page, 1) == pytest.approx((x, y), abs=1)


def test_the_keyboard_is_enough(page, instruments):
    for _ in range(page.locator("header :is(input, button):enabled").count() + 1):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert nodes(page, ".selected") == [0]
    page.keyboard.press("ArrowDown")
    [child] = nodes(page, ".selected")
    assert (0, child) in instruments.edges
    x, _ = centre(page, child)
    page.keyboard.press("Shift+ArrowRight")
    assert centre(page, child)[0] > x
    page.keyboard.type("/flute\n")
    assert listed(page, "intent") == ("wind",)
    page.keyboard.press("Escape")
    assert nodes(page, ".selected") == nodes(page, ".found") == []


def test_text_stands_out_in_light_and_in_dark(page):
    def brightness(selector, name):
        colour = page.eval_on_selector(selector, f"shape => getComputedStyle(shape).{name}")
        return sum(map(int, colour[4:-1].split(","))) / 765

    assert brightness("body", "backgroundColor") > 0.9 > 0.2 > brightness("text.object", "fill")
    page.emulate_media(color_scheme="dark")
    page.locator("html.dark").wait_for()
    assert brightness("body", "backgroundColor") < 0.2 < 0.8 < brightness("text.object", "fill")
    page.click("#theme")
    assert brightness("body", "backgroundColor") > 0.9


def test_names_stay_text(explore, awkward, tmp_path):
    page = explore(awkward)
    page.mouse.click(*centre(page, len(awkward) - 1))
    assert listed(page, "intent") == tuple(AWKWARD_NAMES)
    assert set(page.locator("text.attribute").all_text_contents()) == set(AWKWARD_NAMES)
    assert set(Picture(saved(page, "#save-svg", tmp_path).read_text()).texts) > set(AWKWARD_NAMES)
    assert len(fca.load_positions(awkward, saved(page, "#save-positions", tmp_path))) == 12


def test_a_long_extent_comes_a_page_at_a_time(explore):
    page = explore(fca.Context([[1, row == 399] for row in range(400)]))
    page.mouse.click(*centre(page, 0))
    page.get_by_role("button", name="100 more").click()
    assert listed(page, "extent") == tuple(map(str, range(400)))


def test_two_thousand_concepts(explore, boolean):
    lattice = fca.Lattice(boolean(11))
    page = explore(lattice)
    page.mouse.click(*centre(page, 1))
    assert (len(nodes(page, ".above")), len(nodes(page, ".below"))) == (2, 1024)
    page.fill("#support", "9")
    assert len(nodes(page, ":not(.unsupported)")) == 1 + 11 + 55
    x, y = centre(page, 0)
    drag(page, (x, y), 100, 0)
    assert centre(page, 0)[0] == pytest.approx(x + 100, abs=5)
