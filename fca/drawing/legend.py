"""The legend: a row for each key, and a caption, under the diagram."""

from __future__ import annotations

from fca.drawing.scene import LINE_HEIGHT, Swatch, Text, printable, text_width, wrapped
from fca.drawing.values import Key

_RAMP_WIDTH = 160.0
_LEAST_CAPTION_WIDTH, _MOST_CAPTION_WIDTH = 480.0, 760.0
_GAP = 14.0
_TO_BASELINE = 4.2


class Legend:
    """Keys set from a top left corner and wrapped at `width`, up to `right` and `bottom`."""

    def __init__(self, keys: list[Key], left: float, top: float, width: float) -> None:
        self.items: list[Swatch | Text] = []
        self.right, self.bottom = left, top
        indent = max((text_width(printable(k.title)) + _GAP for k in keys if k.title), default=0)
        for key in keys:
            height = max([LINE_HEIGHT, *(2 * radius for *_, radius in key.samples)])
            middle = self.bottom + _GAP + height / 2
            if key.title:
                self._caption(left, middle, key.title)
            if key.ramp:
                self._ramp(key, left + indent, middle)
            else:
                middle = self._samples(key, left + indent, left + max(width, 320), middle, height)
            self.bottom = middle + height / 2

    def write(self, caption: str, left: float, width: float) -> None:
        """Add a paragraph below the keys."""
        self.bottom += _GAP * bool(caption)
        width = min(max(width, _LEAST_CAPTION_WIDTH), _MOST_CAPTION_WIDTH)
        for paragraph in caption.splitlines():
            for line in wrapped(printable(paragraph), width):
                self._caption(left, self.bottom + LINE_HEIGHT / 2, line)
                self.bottom += LINE_HEIGHT

    def _ramp(self, key: Key, left: float, middle: float) -> None:
        low, high = key.ends
        self._caption(left, middle, low)
        left += text_width(low) + 3
        step = _RAMP_WIDTH / len(key.ramp)
        for place, colour in enumerate(key.ramp):
            # Each step runs on under the next, so that no seam shows.
            width = min(2 * step, _RAMP_WIDTH - place * step)
            self.items.append(Swatch(left + place * step, middle - 5, width, 10, colour))
        self._caption(left + _RAMP_WIDTH + 5, middle, high)

    def _samples(self, key: Key, left: float, right: float, middle: float, height: float) -> float:
        x = left
        for caption, colour, radius in key.samples:
            width = 2 * radius + 5 + text_width(printable(caption))
            if x > left and x + width > right:
                x, middle = left, middle + height + 4
            self.items.append(Swatch(x, middle - radius, 2 * radius, 2 * radius, colour, True))
            self._caption(x + 2 * radius + 5, middle, caption)
            x += width + _GAP
        return middle

    def _caption(self, x: float, middle: float, text: str) -> None:
        text = printable(text)
        self.items.append(Text(x, middle + _TO_BASELINE, text, "legend"))
        self.right = max(self.right, x + text_width(text))
