"""`fca count`."""

from __future__ import annotations

import json

from fca.cli.cluster import Scheduler, on_cluster
from fca.cli.common import Jobs, Json, MinSupport
from fca.cli.reading import File, with_file
from fca.engine.listing.mining import count_concepts


@with_file
def count(
    file: File,
    min_support: MinSupport = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Print the number of concepts. Nothing is stored."""
    context = file.context()
    with on_cluster(scheduler):
        number = count_concepts(context, min_support, jobs)
    print(json.dumps({"concepts": number}) if as_json else number)
