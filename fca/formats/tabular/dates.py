"""Dates in the common spellings, with or without a time; and durations."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

_MONTH_NAMES = """january januar janvier, february februar février, march märz mars mrz,
    april avril, may mai, june juni juin, july juli juillet, august août, september septembre,
    october oktober octobre, november novembre, december dezember décembre"""
_MONTHS = {
    spelling: number
    for number, names in enumerate(_MONTH_NAMES.split(","), 1)
    for name in names.split()
    for spelling in (name, name[:3], name[:4])
    if spelling != "jui"
}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_FIELD = r"(\d{1,4}|[^\W\d_]{3,9})(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"{_WEEKDAY}{_FIELD}([-/.]|[.,]? )(?:{_FIELD}(?:[-/.]|[.,]? ))?{_FIELD}"
    r"(?:,?[ t](\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) ?([ap]m)? ?(z|utc|[+-]\d\d:?\d\d)?)?"
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[ T][01]\d:\d\d:\d\d|[ T]2[0-3]:\d\d:\d\d)?", re.A)
CENTURY_PIVOT = 69  # as in POSIX: 68 is 2068, and 69 is 1969


def readings(cell: str) -> dict[bool, datetime]:
    """The date that a cell spells if the day comes first (`True`), and if the month does."""
    if _ISO.fullmatch(cell):
        with suppress(ValueError):
            return dict.fromkeys((True, False), datetime.fromisoformat(cell))
    if len(cell) > 64 or not (parts := _DATE.fullmatch(cell.lower())):
        return {}
    first, separator, middle, last, *clock = parts.groups()
    found = {}
    for day_first in True, False:
        if fields := _year_month_day(first, separator, middle, last, day_first):
            try:
                found[day_first] = _moment(*fields, *clock)
            except (ValueError, OverflowError):
                continue
    return found


def duration(cell: str) -> timedelta | None:
    """The length of time that a cell spells with a clock or a unit. A bare number is none."""
    import pandas

    clock = re.sub(r"(?<![\d:])\d+:\d\d\Z", r"\g<0>:00", cell.removeprefix("-"))
    try:
        found = pandas.Timedelta(clock) if re.search("[:A-Za-z]", cell) else None
    except (ValueError, OverflowError):
        return None
    if not isinstance(found, pandas.Timedelta):
        return None
    if cell.startswith("-") and ("+" in cell or "," in cell):  # only the days are negative
        return pandas.Timedelta(cell).to_pytimedelta()
    return (-found if cell.startswith("-") else found).to_pytimedelta()


def _year_month_day(
    first: str, separator: str, middle: str | None, last: str, day_first: bool
) -> tuple[str, str, str] | None:
    if middle is None:  # a month: 2024-03, 03/2024 or Mar 2024
        year, month = (first, last) if first.isdigit() and len(first) == 4 else (last, first)
        numbered = separator in "-/" and len(month) == 2 and year[:2] in ("19", "20")
        return (year, month, "1") if len(year) == 4 and (numbered or month in _MONTHS) else None
    if first in _MONTHS:
        return last, first, middle
    if len(first) == 4:
        return first, middle, last
    if middle in _MONTHS:
        return last, middle, first
    if " " in separator or (separator != "/" and len(last) == 2 and len(first + middle) < 4):
        return None  # such as the version 1.2.10
    return (last, middle, first) if day_first else (last, first, middle)


def _moment(
    year: str, month: str, day: str, hour: str | None, rest: str, half: str | None, zone: str | None
) -> datetime:
    if len(year) == 2:
        year = ("20" if int(year) < CENTURY_PIVOT else "19") + year
    text = f"{year}-{_MONTHS.get(month) or int(month):02}-{int(day):02}"
    if hour:
        hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
        text += f"T{hours:02}{rest}{zone if zone and zone[0] in '+-' else ''}"
    moment = datetime.fromisoformat(text)
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
