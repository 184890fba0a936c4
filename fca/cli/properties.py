"""`fca properties`."""

from __future__ import annotations

import json
from typing import Annotated, Any

import typer

from fca.cli.common import Json
from fca.cli.reading import File, with_file
from fca.contexts.laws import LAWS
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
    witnesses = {law: context.witness(law) for law in LAWS}
    sizes: dict[str, Any] = {}
    if lattice:
        built = Lattice(context)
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
        kept = {law: found is None for law, found in witnesses.items()}
        broken = {law: [c.conditions for c in found] for law, found in witnesses.items() if found}
        print(json.dumps(kept | sizes | {"witnesses": broken}, ensure_ascii=False))
        return
    for law, found in witnesses.items():
        print(f"{law}: {'no' if found else 'yes'}")
        for letter, concept in zip("abc", found or (), strict=False):
            print(f"  {letter} = {concept!r}")
    for name, size in sizes.items():
        print(f"{name.replace('_', '-')}: {size:,}")
