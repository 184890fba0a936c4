"""Pattern structures: what a description is, and what two descriptions have in common."""

from patterns.categories import *
from patterns.conformance import *
from patterns.described import *
from patterns.errors import *
from patterns.fragments import *
from patterns.graphs import *
from patterns.hooks import *
from patterns.intervals import *
from patterns.laws import *
from patterns.ordered import *
from patterns.pictures import *
from patterns.product import *
from patterns.projections import *
from patterns.protocols import *
from patterns.saving import *
from patterns.sequences import *
from patterns.sets import *
from patterns.subgraph import *
from patterns.taxonomy import *
from patterns.values import *
