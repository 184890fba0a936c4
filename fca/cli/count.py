"""`fca count`."""

from __future__ import annotations

import json
from functools import partial

from fca.cli.advice import Job
from fca.cli.cluster import Scheduler, on_cluster
from fca.cli.common import Jobs, Json, MinSupport
from fca.cli.reading import File, with_file
from fca.cli.watching import watched
from fca.engine.listing.mining import count_concepts
from fca.runtime.arguments import support_count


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
    job = Job(context, partial(count_concepts, n_jobs=1), support_count(min_support, len(context)))
    with on_cluster(scheduler), watched("Counting concepts", job):
        number = count_concepts(context, min_support, jobs)
    print(json.dumps({"concepts": number}) if as_json else number)
