"""`fca properties`."""

from __future__ import annotations

import json
from typing import Annotated, Any

import typer

from fca.cli.advice import Job
from fca.cli.common import Json
from fca.cli.reading import File, with_file
from fca.cli.watching import watched
from fca.contexts.laws import LAWS, witnesses
from fca.lattices.lattice import Lattice


@with_file
def properties(
    file: File,
    lattice: Annotated[
        bool, typer.Option("--lattice", help="Build the lattice, for its size, height and width.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Say which laws FILE's lattice keeps, with concepts that break the others."""
    context = file.context()
    job = Job(context, lambda part, _: (witnesses(part, LAWS), lattice and Lattice(part)))
    with watched("Testing the laws", job):
        broken, built = job.trial(context, 0)
    sizes: dict[str, Any] = {}
    if lattice:
        sizes = {
            "concepts": len(built),
            "height": built.height(),
            "width": built.width(),
            "atoms": len(built.atoms()),
            "coatoms": len(built.coatoms()),
            "join_irreducibles": len(built.join_irreducibles()),
            "meet_irreducibles": len(built.meet_irreducibles()),
        }
    if as_json:
        kept = {law: found is None for law, found in broken.items()}
        shown = {law: [c.conditions for c in found] for law, found in broken.items() if found}
        print(json.dumps(kept | sizes | {"witnesses": shown}, ensure_ascii=False))
        return
    for law, found in broken.items():
        print(f"{law}: {'no' if found else 'yes'}")
        for letter, concept in zip("abc", found or (), strict=False):
            print(f"  {letter} = {concept!r}")
    for name, size in sizes.items():
        print(f"{name.replace('_', '-')}: {size:,}")
