"""Conway's Game of Life and other cellular automata, in the words of the command `life`.

>>> import life
>>> life.Pattern("acorn")[5206].population
633
"""

import os

from life import _life
from life._life import Pattern, Rule, __version__, census, configure, identify, library, merge, read, search, solve
from life._record import Bounds
from life.answers import Census, Copies, Diff, Entry, Generation, Haul, Identification, Info, Solved

__all__ = [
    "Bounds",
    "Census",
    "Copies",
    "Diff",
    "Entry",
    "Generation",
    "Haul",
    "Identification",
    "Info",
    "Pattern",
    "Rule",
    "Solved",
    "__version__",
    "census",
    "configure",
    "identify",
    "library",
    "merge",
    "read",
    "search",
    "solve",
]

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_life._after_fork)
