"""Where the classes are that earlier pickles name. `import patterns` lets pickle find them."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# The folder that was, the folder that is, and the modules that went from one to the other.
_MOVES = (
    ("patterns", "patterns.core", "described hooks protocols values"),
    ("patterns", "patterns.columns", "categories intervals ordered product projections"),
    ("patterns", "patterns.columns", "sets taxonomy"),
    ("patterns", "patterns.structured", "fragments graphs sequences subgraph"),
    ("fca", "fca.bits", "incidence"),
    ("fca", "fca.contexts", "context pattern_context vocabulary"),
    ("fca", "fca.many_valued", "scales scaling tables"),
    ("fca.engine", "fca.engine.listing", "harvest listed mining results spaces tree walks"),
    ("fca", "fca.lattices", "indices lattice order"),
    ("learners", "learners.data", "reading"),
    ("learners", "learners.voting", "colibri forest"),
    ("learners", "learners.transform", "discretize features trees"),
)
MOVED = {
    "fca.concept": "fca.contexts.base",
    "fca.binary_table": "fca.contexts.atoms",
    **{f"{old}.{name}": f"{new}.{name}" for old, new, names in _MOVES for name in names.split()},
}


class MovedModules:
    """An import hook. It comes last, so it is asked only for modules that do not exist."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


sys.meta_path.append(MovedModules())
