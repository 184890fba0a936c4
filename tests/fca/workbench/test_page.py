"""The workbench in a browser, against the real server."""

import shutil
import threading
import time

import numpy as np
import pytest
from playwright.sync_api import expect

import fca
from fca.workbench import queries
from tests.browsing import PHONE, centre, drag, listed, saved
from tests.reference.drawing import AWKWARD_NAMES, Picture
from tests.serving import running

expect.set_options(timeout=60_000)


@pytest.fixture
def visit(new_page):
    """Open an address. The test fails if the page asks for anything elsewhere."""
    strays = []

    def visit(address, **screen):
        page = new_page(**screen)
        page.on("request", lambda asked: asked.url.startswith(address) or strays.append(asked.url))
        page.goto(address)
        expect(page.locator("#size")).to_contain_text("row")
        return page

    yield visit
    assert strays == []


def cell(page, row, column):
    return page.locator(f".line[data-row='{row}'] [data-column='{column}']")


def shows(page, concepts):
    expect(page.locator("#shown")).to_have_text(f"{concepts} concept{'s' * (concepts != 1)}")
    expect(page.locator("#stage")).to_have_attribute("aria-busy", "false")


def places(page, context):
    return {c.intent: centre(page, at) for at, c in enumerate(fca.Lattice(context))}


def paste(page, text):
    page.evaluate(
        """text => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          const event = new ClipboardEvent("paste", {clipboardData, bubbles: true});
          document.activeElement.dispatchEvent(event);
        }""",
        text,
    )


def test_flip_arrange_save_and_export(visit, instruments, tmp_path):
    old = fca.read(instruments)
    new = old.set_cross("harpsichord", "wind")
    with running(tmp_path, instruments.name) as (_, address):
        page = visit(address)
        shows(page, 18)
        drag(page, centre(page, 0), 90, 0)
        expect(page.locator("#dirty")).to_be_visible()
        before = places(page, old)
        cell(page, 2, 1).click()
        shows(page, 19)
        after = places(page, new)
        for intent in before.keys() & after.keys():
            assert after[intent] == pytest.approx(before[intent], abs=1)

        page.mouse.click(*after["keyboard", "chords"])
        marked = page.locator(".line.marked .cell:first-child")
        expect(marked).to_have_text(list(new.extent(["keyboard"])))
        expect(page.locator(".heads .marked")).to_have_text(["keyboard", "chords"])
        page.reload()
        shows(page, 19)
        page.click("#undo")
        shows(page, 18)
        page.click("#redo")
        page.keyboard.press("Control+s")
        expect(page.locator("#notice")).to_contain_text("Saved")
        page.click("#menu summary")
        assert len(Picture(saved(page, "[data-format=svg]", tmp_path).read_text()).discs) == 19
    assert fca.read(instruments) == new
    top, *others = fca.load_positions(new, f"{instruments}.positions.json")
    assert top[0] > others[-1][0] + 40


def test_a_crowded_diagram_fills_the_height_and_keeps_its_places(visit, serve, tmp_path):
    names = [f"a long name of the attribute {n}" for n in range(14)]
    context = fca.Context(np.eye(14, dtype=bool), list("abcdefghijklmn"), names)
    fca.write(context, path := tmp_path / "wide.cxt")
    page = visit(serve(path).address)
    shows(page, 16)
    drawn = np.ptp(fca.draw(context).positions, axis=0)
    shown = np.ptp(list(places(page, context).values()), axis=0)
    assert shown[1] / shown[0] > 1.2 * drawn[1] / drawn[0]
    drag(page, centre(page, 0), 40, 30)
    expect(page.locator("#dirty")).to_be_visible()
    before = places(page, context)
    cell(page, 0, 1).click()
    expect(cell(page, 0, 1)).to_have_text("×")
    shows(page, 16)
    after = places(page, context.set_cross("a", names[1]))
    assert len(kept := before.keys() & after.keys()) == 15
    assert all(after[intent] == pytest.approx(before[intent], abs=1) for intent in kept)


def test_a_new_table_by_keyboard(visit, serve, tmp_path):
    page = visit(serve().address)
    keys = page.keyboard
    for button, name in ("column", "swims"), ("column", "flies"), ("row", "fish"), ("row", "owl"):
        page.press(f"#add-{button}", "Enter")
        expect(page.locator("#editor")).to_be_focused()
        keys.type(f"{name}\n")
    for key in "ArrowRight", "ArrowRight", "Space", "ArrowUp", "ArrowLeft", "x":
        keys.press(key)
    shows(page, 4)
    keys.press("Control+s")
    keys.type("animals\n")
    expect(page.locator("#title")).to_have_text("animals.csv")
    expected = fca.Context([[1, 0], [0, 1]], ["fish", "owl"], ["swims", "flies"])
    assert fca.read(tmp_path / "animals.csv") == expected

    page.press("#diagram-tab", "ArrowLeft")
    expect(page.locator("#question")).to_be_visible()


def test_pasted_names_stay_text_in_every_view(visit, serve):
    page = visit(serve().address)
    names = [name for name in AWKWARD_NAMES if '"' not in name]
    rows = [f"({name})" + "\tx" * (at + 1) + "\t" * (8 - at) for at, name in enumerate(names)]
    paste(page, "\n".join(["\t".join(["", *names]), *rows]))
    shows(page, 9)
    expect(page.locator(".heads .cell")).to_have_text(["", *names])
    assert page.locator("#stage text.attribute").all_text_contents() == names
    page.click("#implications-tab")
    expect(page.locator("#implications .name").first).to_have_text("<b>")
    page.click("#explore-tab")
    expect(page.locator("#question")).to_have_text("Does every object have <b>?")
    page.click("#browse-tab")
    page.fill("#condition", "</script>")
    page.keyboard.press("Enter")
    expect(page.locator("#conditions")).to_have_text("</script>")


def test_implications_and_exploration(visit, serve, instruments):
    page = visit(serve(instruments).address)
    page.click("#implications-tab")
    page.locator("#implications button", has_text="reed").first.click()
    expect(page.locator(".rows")).to_have_text("clarinet, harmonica, accordion")
    page.click("#explore-tab")
    page.click("#accept")
    expect(page.locator("#question")).to_contain_text("keyboard also have chords")
    page.fill("#example-name", "melodica")
    page.get_by_role("radiogroup", name="reed").get_by_label("has").check()
    page.press("#example-name", "Enter")
    expect(page.locator("#notice")).to_contain_text("contradicts")
    page.get_by_role("radiogroup", name="wind").get_by_label("has").check()
    page.press("#example-name", "Enter")
    expect(page.locator(".line[data-row='13']")).to_have_text("melodica×××")


def test_browse(visit, serve, loans):
    page, context = visit(serve(loans).address), fca.read(loans)

    def is_at(conditions):
        expect(page.locator("#here strong")).to_have_text(
            f"{context.concept(conditions).support} rows"
        )

    is_at([])
    page.select_option("#target", "end")
    page.locator("#subgroups button").first.click()
    is_at("age <= 30, home = rent")
    expect(page.locator("#here .rate")).to_have_text("end = lost: 100%")
    first = context.concept("age <= 30, home = rent").rows[0]
    expect(cell(page, 0, -1)).to_have_text(str(first))
    page.get_by_label("Drop age <= 30").click()
    is_at("home = rent")
    page.fill("#condition", "height > 3")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("no column 'height'")
    page.click("#back")
    is_at("age <= 30, home = rent")
    page.click("#start")
    is_at([])
    page.select_option("#outer", "home")
    page.select_option("#inner", "job")
    page.locator(".frame .inner", has_text="home = own, job = cook").locator("circle").click()
    is_at("home = own, job = cook")


def test_fifty_thousand_rows(visit, serve, tmp_path):
    table = np.random.default_rng(0).random((50_000, 3)) < 0.5
    fca.write(fca.Context(table, attributes="abc"), path := tmp_path / "tall.cxt")
    page = visit(serve(path).address)
    page.press("#grid", "Control+End")
    expect(cell(page, 49_999, -1)).to_be_in_viewport()
    expect(cell(page, 49_999, -1)).to_have_text("49999")
    page.keyboard.press("Space")
    expect(cell(page, 49_999, 2)).to_have_text("" if table[-1, 2] else "×")
    assert page.locator(".line").count() < 60


def test_two_tabs_and_a_refused_save(visit, serve, instruments):
    address = serve(instruments).address
    one, other = visit(address), visit(address)
    cell(one, 0, 1).click()
    expect(cell(one, 0, 1)).to_have_text("×")
    cell(other, 0, 2).click()
    expect(other.locator("#notice")).to_contain_text("Another tab")
    expect(other.locator(".line[data-row='0']")).to_have_text("violin××")
    instruments.write_text(",m\ng,x\n")
    other.click("#save")
    expect(other.locator("#naming-reason")).to_contain_text("changed on disk")
    other.keyboard.press("Enter")
    expect(other.locator("#title")).to_have_text("instruments-2.csv")


def test_cancel_stops_the_work(visit, serve, instruments, monkeypatch):
    stopped = threading.Event()

    def endless(state, asked):
        try:
            while True:
                time.sleep(0.01)
        finally:
            stopped.set()

    monkeypatch.setitem(queries.QUERIES, "implications", endless)
    page = visit(serve(instruments).address)
    page.click("#implications-tab")
    page.click("#cancel")
    assert stopped.wait(30)


def test_a_phone_in_the_dark(visit, serve, instruments):
    page = visit(serve(instruments).address, **PHONE, color_scheme="dark")
    shows(page, 18)
    page.touchscreen.tap(*centre(page, 1))
    expect(page.locator("#intent li")).to_have_count(1)
    assert listed(page, "intent") == ("chords",)
    page.tap("#table-tab")
    cell(page, 2, 1).tap()
    page.tap("#diagram-tab")
    shows(page, 19)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(21, 24, 30)"


def test_the_main_path_in_firefox(serve, instruments):
    firefox, driver = shutil.which("firefox"), shutil.which("geckodriver")
    if not (firefox and driver):
        pytest.skip("firefox and geckodriver are not installed")
    from selenium import webdriver
    from selenium.webdriver.support.wait import WebDriverWait

    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    expected = fca.read(instruments).set_cross("harpsichord", "wind")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:

        def find(selector):
            return WebDriverWait(browser, 60).until(
                lambda _: browser.find_element("css selector", selector)
            )

        def says(selector, text):
            WebDriverWait(browser, 60).until(lambda _: text in find(selector).text)

        browser.get(serve(instruments).address)
        says("#shown", "18 concepts")
        find(".line[data-row='2'] [data-column='1']").click()
        says("#shown", "19 concepts")
        node = find(".node[data-concept='1'] circle")
        webdriver.ActionChains(browser).move_to_element(node).click().perform()
        says("#intent", "chords")
        find("#browse-tab").click()
        find("#children button").click()
        says("#size", "of 13 rows")
        find("#save").click()
        says("#notice", "Saved")
    assert fca.read(instruments) == expected
