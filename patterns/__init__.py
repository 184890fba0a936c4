"""Pattern structures: what a description is, and what two descriptions have in common."""

from patterns.categories import *
from patterns.errors import *
from patterns.hooks import *
from patterns.intervals import *
from patterns.product import *
from patterns.projections import *
from patterns.protocols import *
from patterns.saving import *
from patterns.sets import *
from patterns.values import *
