"""The JSON that the toolkit saves: an object that names its `format` and its `version`."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fca.errors import InputError
from patterns import PatternError

MISFITS = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


@dataclass(frozen=True)
class Envelope:
    """One format. This release writes `version`, and reads that and all earlier ones."""

    format: str
    version: int
    what: str
    """What a message calls such a file, as in "a model file"."""

    def around(self, **parts: Any) -> dict[str, Any]:
        return {"format": self.format, "version": self.version, **parts}

    @contextmanager
    def opened(self, data: Any) -> Iterator[Any]:
        """Parsed JSON, for a block that takes it apart. Its failures are blamed on the data."""
        with expecting(self.what):
            if not isinstance(data, dict) or data.get("format") != self.format:
                raise InputError(f'this is not {self.what}: it lacks "format": "{self.format}"')
            if data["version"] not in range(1, self.version + 1):
                raise InputError(
                    f"it is of version {data['version']!r:.20}, but this release reads up to "
                    f"version {self.version}; upgrade fca-toolkit"
                )
            yield data

    @contextmanager
    def loaded(self, path: str | os.PathLike[str]) -> Iterator[Any]:
        """`opened` for a file, whose name starts each message."""
        try:
            with expecting(self.what), self.opened(json.loads(Path(path).read_bytes())) as data:
                yield data
        except (InputError, PatternError) as error:
            raise InputError(f"{path}: {error}") from None


@contextmanager
def expecting(what: str) -> Iterator[None]:
    """Turn the failures of a block that takes parsed JSON or XML apart into one error."""
    try:
        yield
    except (InputError, PatternError):
        raise
    except KeyError as error:
        raise InputError(
            f"this is not {what}, or it is damaged: there is no {error!s:.60}"
        ) from None
    except MISFITS as error:
        raise InputError(f"this is not {what}, or it is damaged ({error!s:.100})") from None
