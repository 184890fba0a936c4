"""How soon the workbench answers a flipped cross, and a step through a large table."""

import shutil
import sys
import time
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from harness import parser, print_header, print_row
from playwright.sync_api import sync_playwright

import fca

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from tests.browsing import QUIET
from tests.serving import Client, running

WATCH = """selector => {
  window.elapsed = new Promise(done => addEventListener("mouseup", ({timeStamp}) => {
    const painted = () => setTimeout(() => done((performance.now() - timeStamp) / 1000));
    const watcher = new MutationObserver(() => requestAnimationFrame(painted));
    watcher.observe(document.querySelector(selector), {childList: true});
  }, {once: true, capture: true}));
}"""
SCROLL = """async () => {
  const grid = document.getElementById("grid"), times = [];
  for (let frame = 0; frame <= 200; frame++) {
    grid.scrollTop += 100;
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, at) => (time - times[at]) / 1000);
}"""


class InBrowser:
    """Each action is timed from the click to the frame that shows the new diagram."""

    def __init__(self, page):
        self.page = page

    def open(self, address, view):
        self.page.goto(address)
        self.page.wait_for_selector(".node")
        return self.page.evaluate("performance.now()") / 1000

    def flip(self, at):
        seconds = self._click(f"[data-row='{at}'] [data-column='{at}']", "#stage")
        return seconds, self.page.locator(".node").count()

    def step(self, side, choice):
        seconds = self._click(f"#{side} button >> nth={choice}", "#browse-stage")
        support = int(self.page.inner_text("#here strong").split()[0].replace(",", ""))
        return seconds, self.page.locator("#conditions li").all_text_contents(), support

    def restart(self):
        self._click("#start", "#browse-stage")

    def _click(self, target, stage):
        self.page.evaluate(WATCH, f"{stage} .frame")
        self.page.click(target)
        return self.page.evaluate("elapsed")


class ServerAlone:
    """The same actions as the requests that the page makes for them."""

    def open(self, address, view):
        self.client, start = Client(address), time.perf_counter()
        self.top = self.place = self.client.ask("lattice" if "support" in view else "step", **view)
        return time.perf_counter() - start

    def flip(self, at):
        start = time.perf_counter()
        self.client.flip(at, at)
        self.client.ask("cells", rows=[0, 64], columns=[0, 32])
        concepts = self.client.ask("lattice", support=0)["data"]["concepts"]
        return time.perf_counter() - start, len(concepts)

    def step(self, side, choice):
        conditions, start = self.place[side][choice]["conditions"], time.perf_counter()
        self.place = self.client.ask("step", conditions=conditions)
        self.client.ask("cells", rows=[0, 64], columns=[0, 32], within=conditions)
        return time.perf_counter() - start, conditions, self.place["here"]["support"]

    def restart(self):
        self.place = self.top


def report(job, seconds):
    print_row(job, len(seconds), f"{median(seconds):.3f}", f"{max(seconds):.3f}")


def flips(user, folder):
    dice = np.random.default_rng(0)
    contexts = (fca.Context(dice.random((20, 12)) < 0.4) for _ in count())
    context = next(each for each in contexts if 100 <= fca.count_concepts(each) <= 110)
    fca.write(context.rename("object {}".format, "attribute {}".format), folder / "a.cxt")
    with running(folder, "a.cxt") as (_, address):
        user.open(address, {"support": 0})
        results = []
        for at in np.repeat(range(10), 2).tolist():
            results.append(user.flip(at))
            context = context.set_cross(at, at, not context.to_numpy()[at, at])
            assert results[-1][1] == fca.count_concepts(context)
    seconds, sizes = zip(*results, strict=True)
    report(f"Flip a cross, {min(sizes)} to {max(sizes)} concepts", seconds)


def steps(user, folder, source):
    name, context = source.name.partition(".")[0], fca.read(source)
    with running(folder, shutil.copy(source, folder)) as (_, address):
        report(f"{name}: the first overview", [user.open(address, {"conditions": []})])
        results = []
        for start in range(4):
            for side, choice in ("children", start), *[("children", 0)] * 2, ("parents", 0):
                results.append(user.step(side, choice))
            user.restart()
        assert all(context.concept(texts).support == support for _, texts, support in results)
        report(f"{name}: a step in Browse", [seconds for seconds, *_ in results])
        if isinstance(user, InBrowser):
            report(f"{name}: a frame while scrolling", user.page.evaluate(SCROLL))


def run(user, data):
    print_header("Job", "Times", "Median, s", "Longest, s")
    with TemporaryDirectory() as folder:
        flips(user, Path(folder))
        for source in ("uci/adult.csv.gz", "fimi/retail.dat.gz"):
            steps(user, Path(folder), data / source)


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--server-only", action="store_true", help="time no browser")
    options = arguments.parse_args()
    if options.server_only:
        return run(ServerAlone(), options.data)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        run(InBrowser(browser.new_page(viewport={"width": 1366, "height": 768})), options.data)


if __name__ == "__main__":
    main()
