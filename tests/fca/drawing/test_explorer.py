"""The explorer in Chromium, used with the mouse and the keyboard."""

from itertools import combinations

import numpy as np
import pytest

import fca
from fca.drawing.outputs.html import InlineExplorer
from tests.browsing import PHONE, centre, drag, listed, nodes, saved
from tests.reference.drawing import AWKWARD_NAMES, Picture, distance_to_segment


@pytest.fixture
def explore(new_page, tmp_path):
    """Open an order's page. The test fails if the page requests anything else."""
    path, requests = tmp_path / "my lattice.html", set()

    def explore(order, screen=None, **options):
        fca.draw(order, path, **options)
        page = new_page(**(screen or {}))
        page.on("request", lambda request: requests.add(request.url))
        page.goto(path.as_uri())
        return page

    yield explore
    assert requests == {path.as_uri()}


@pytest.fixture
def page(explore, instruments):
    return explore(instruments)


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
    drag(page, (x, y), -35, dy)
    points = [centre(page, each) for each in range(len(instruments))]
    assert points[place][0] == pytest.approx(x - 35, abs=5)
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
    for _ in range(page.locator(".bar :is(input, button):enabled").count() + 1):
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
    page.mouse.click(x, y)
    drag(page, (x, y), 100, 0)
    assert centre(page, 0)[0] == pytest.approx(x + 100, abs=10)


@pytest.fixture(scope="module")
def spices():
    """A dense lattice with long names."""
    table = np.random.default_rng(3).random((40, 16)) < 0.33
    names = [f"Gewürz “Nummer {n}” gemahlen" for n in range(16)]
    return fca.Lattice(fca.Context(table, [f"dish {n}" for n in range(40)], names))


def text_boxes(page):
    script = "texts => texts.map(text => text.getBoundingClientRect().toJSON())"
    return page.eval_on_selector_all(".label text", script)


def assert_readable(page):
    boxes = text_boxes(page)
    assert len(boxes) > 10 and min(box["height"] for box in boxes) >= 11
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        assert min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) < 1


def test_labels_are_readable_at_any_zoom_and_filter(explore, spices):
    page = explore(spices, method="layered", effort=0.1)
    assert_readable(page)
    assert "Zoom in for" in page.inner_text(".crowding")
    for _ in range(12):
        page.keyboard.press("+")
    assert_readable(page)
    assert page.locator("text.attribute").count() == 16
    page.fill("#least", "7")
    assert_readable(page)
    iceberg = fca.Lattice(spices.context, 7)
    points = [centre(page, place) for place in range(len(iceberg))]
    assert all(points[upper][1] < points[lower][1] for upper, lower in iceberg.edges)
    assert np.ptp(points, axis=0).min() > 300 and np.min(points) > 0


@pytest.mark.parametrize("least", [2, 4])
def test_objects_of_hidden_nodes_move_up(page, instruments, tmp_path, least):
    page.fill("#least", str(least))
    ours = Picture(saved(page, "#save-svg", tmp_path).read_text())
    theirs = Picture(fca.draw(fca.Lattice(instruments.context, least)).to_svg())
    assert ours.texts == theirs.texts


def test_a_dropped_node_stays_off_other_edges(page, instruments):
    place = place_of(instruments, "strings", "chords")
    before = [centre(page, each) for each in range(len(instruments))]
    others = [(before[a], before[b]) for a, b in instruments.edges if place not in (a, b)]
    x, y = before[place]
    middles = [np.mean(edge, axis=0) for edge in others]
    for goal in sorted(middles, key=lambda point: abs(point[1] - y))[:3]:
        drag(page, (x, y), goal[0] - x, goal[1] - y)
        assert centre(page, place) != (x, y)
        assert min(distance_to_segment(centre(page, place), *edge) for edge in others) > 7
        page.keyboard.press("Control+z")


def test_hidden_nodes_give_way_and_moves_survive_a_reload(page, instruments, tmp_path):
    place = place_of(instruments, "reed")
    page.fill("#least", str(instruments[place].support))
    x, y = centre(page, place)
    drag(page, (x, y), 60, 260)
    assert centre(page, place)[1] == pytest.approx(y + 260, abs=25)
    moved = fca.load_positions(instruments, saved(page, "#save-positions", tmp_path))
    page.reload()
    again = fca.load_positions(instruments, saved(page, "#save-positions", tmp_path))
    assert again.tolist() == moved.tolist()
    page.click("#reset")
    first = fca.load_positions(instruments, saved(page, "#save-positions", tmp_path))
    assert first[0, 1] - first[place, 1] < moved[0, 1] - moved[place, 1]


def test_search_is_lenient_and_leaves_the_filter(explore, spices):
    page = explore(spices, method="layered", effort=0.1)
    rarest = min(spices.context.attributes[2:10], key=lambda a: len(spices.context.extent([a])))
    support = len(spices.context.extent([rarest]))
    page.fill("#least", str(support + 1))
    page.fill("#search", f'GEMAHLEN  "nummer{rarest.split()[2][0]}" gewurz')
    assert listed(page, "results") == (rarest,)
    page.press("#search", "Enter")
    assert (page.input_value("#support"), nodes(page, ".selected")) == (str(support + 1), [])
    page.get_by_role("button", name=f"Lower the filter to {support}").click()
    assert nodes(page, ".selected:visible") == [place_of(spices, rarest)]

    page.fill("#least", "0")
    page.keyboard.press("Escape")
    page.click("#fit")
    (x, y), (top, _) = centre(page, 60), centre(page, 0)
    drag(page, (x + 5, y + 5), 40, 0)
    assert centre(page, 0)[0] == pytest.approx(top + 40, abs=1)


def test_undo_counts_only_real_moves_and_works_from_the_slider(page):
    start = centre(page, 0)
    page.mouse.click(*start)
    for _ in range(15):
        page.keyboard.press("Shift+ArrowDown")
    lowest = centre(page, 0)
    page.focus("#support")
    page.keyboard.press("Control+z")
    assert start[1] < centre(page, 0)[1] < lowest[1]


def test_the_panel_the_legend_and_the_impossible_concept(explore, tmp_path):
    table = fca.from_table({"colour": ["red", "blue"] * 100})
    page = explore(table, color="support")
    assert page.title() == page.inner_text("h1") == "my lattice"
    page.mouse.click(*centre(page, 0))
    page.eval_on_selector("aside", "panel => panel.scrollTop = 500")
    page.mouse.click(*centre(page, 1))
    assert page.eval_on_selector("aside", "panel => panel.scrollTop") == 0
    page.mouse.click(*centre(page, 3))
    assert page.is_visible("#impossible")
    page.fill("#least", "200")
    assert page.locator("g.legend").bounding_box()["y"] < page.viewport_size["height"]
    assert "support" in Picture(saved(page, "#save-svg", tmp_path).read_text()).legend()


def test_a_phone(explore, instruments):
    page = explore(instruments, PHONE)
    assert page.locator("#stage").bounding_box()["y"] < 125
    for control in page.locator("button:visible, input:visible, summary").all():
        assert min(control.bounding_box()[side] for side in ("width", "height")) >= 44
    x, y = centre(page, 1)
    touch = page.context.new_cdp_session(page)
    for kind, points in ("Start", [(x, y)]), ("Move", [(x + 7, y)]), ("End", []):
        fingers = [{"x": a, "y": b} for a, b in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    assert nodes(page, ".selected") == [1] and page.is_disabled("#undo")


def test_the_inline_explorer_runs_in_its_frame(new_page, awkward):
    page = new_page()
    page.set_content(InlineExplorer(fca.draw(awkward).to_html(), 500)._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator(".node").last.click()
    assert frame.locator("#intent li").all_text_contents() == AWKWARD_NAMES
