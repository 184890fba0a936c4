"""The words that stand for a cross, for a blank and for a missing value, in lower case."""

TICKS = frozenset(["x", "×", "✓", "✔", "✔️", "✅", "☑", "√"])
CROSSES = TICKS | {"1", "1.0", "true", "yes", "wahr", "ja", "vrai", "oui"}
BLANKS = frozenset(["", ".", "-", "–", "0", "0.0", "false", "no", "falsch", "nein", "faux", "non"])
MARKS = CROSSES | BLANKS

NO_LABEL = frozenset(["", "?"])
UNKNOWN = frozenset(["?", "na", "n/a", "n.a.", "nan", "nat", "<na>", "null", "none", "#n/a"])
SPREADSHEET_ERRORS = frozenset(["#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "#nv"])
NO_VALUE = UNKNOWN | SPREADSHEET_ERRORS | {"", ".", "-", "--", "–", "—"}
"""Missing among numbers and dates. Among labels only `NO_LABEL` is: `none` may be a colour."""
