"""Impartial games: who wins, by which move, and why.

>>> import nimber
>>> nimber.solve("nim", 3, 4, 5).move.text
'take 2 from heap 1'
"""

from ._cluster import Cluster
from ._context import clear_caches, configure
from ._count import Counts, count
from ._errors import Error, FileError, InputError, Refuted, Unknown
from ._games import Game, game, rule
from ._judges import Layout, StressResult, answers, stress, write_tests
from ._laws import Automaton, Law, Verdict, check, discover
from ._library import lib as _lib
from ._misere import Quotient, quotient
from ._positions import Move, Position
from ._sheet import Problem, Sheet, sheet
from ._solve import Answer, Genus, games, solve
from ._tables import ABSENT, DRAW, WIN, Period, period, sample, table

__version__: str = _lib.nimber_version().decode()

__all__ = [
    "ABSENT",
    "DRAW",
    "WIN",
    "Answer",
    "Automaton",
    "Cluster",
    "Counts",
    "Error",
    "FileError",
    "Game",
    "Genus",
    "InputError",
    "Law",
    "Layout",
    "Move",
    "Period",
    "Position",
    "Problem",
    "Quotient",
    "Refuted",
    "Sheet",
    "StressResult",
    "Unknown",
    "Verdict",
    "answers",
    "check",
    "clear_caches",
    "configure",
    "count",
    "discover",
    "game",
    "games",
    "period",
    "quotient",
    "rule",
    "sample",
    "sheet",
    "solve",
    "stress",
    "table",
    "write_tests",
]
