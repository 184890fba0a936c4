"""The `fca-learn` command."""

from __future__ import annotations

import sys
import warnings
from typing import Any

from fca.cli.common import application, run
from learners.cli.exporting import scorecard, sql
from learners.cli.reviewing import contributions, reasons, report
from learners.cli.training import evaluate, fit, refit
from learners.cli.using import explain, predict, rules

COMMANDS: tuple[Any, ...] = (
    *(evaluate, fit, refit, predict, explain, rules),
    *(contributions, reasons, report, sql, scorecard),
)


def _note(message: Any, *origin: Any, **options: Any) -> None:
    print(f"fca-learn: note: {message}", file=sys.stderr)


def main() -> None:
    app = application("Learn readable rules from a table, and predict with them.")
    for command in COMMANDS:
        app.command()(command)
    warnings.showwarning = _note
    run(app, "fca-learn")
