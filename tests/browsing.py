"""Starting Chromium, and handling a diagram on a page as a person would."""

QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}


def centre(page, place):
    box = page.locator(f".node[data-concept='{place}']:visible > circle").bounding_box()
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
