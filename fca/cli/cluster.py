"""The option that sends a command's search to a Dask cluster."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from fca.errors import InputError

Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Search on the Dask cluster with this scheduler."),
]


@contextmanager
def on_cluster(address: str | None) -> Iterator[None]:
    """Searches inside the block run on the cluster, if there is an address."""
    if address is None:
        yield
        return
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask: install the toolkit's extra 'dask'") from None
    import joblib

    try:
        client = distributed.Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    with client, joblib.parallel_config(backend="dask"):
        yield
