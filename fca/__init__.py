"""Formal Concept Analysis: contexts, concepts, lattices, implications and line diagrams."""

from fca.base_context import *
from fca.concept import *
from fca.context import *
from fca.drawing import *
from fca.engine.limits import support_count
from fca.engine.mining import *
from fca.engine.results import *
from fca.engine.search import *
from fca.errors import *
from fca.formats import *
from fca.implications import *
from fca.indices import *
from fca.lattice import *
from fca.order import *
from fca.pattern_context import *
from fca.scaling import *
from fca.tables import *
