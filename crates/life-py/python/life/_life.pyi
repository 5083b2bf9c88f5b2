from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from os import PathLike
from typing import Any, Literal, Self, SupportsIndex, TypeAlias, final, overload

import numpy
from numpy.typing import ArrayLike, NDArray

from life._record import Bounds
from life.answers import Answer, Census, Copies, Diff, Entry, Generation, Haul, Identification, Info, Solved

__all__ = [
    "Pattern",
    "Rule",
    "_Batch",
    "__version__",
    "_after_fork",
    "_picture_of_code",
    "census",
    "configure",
    "identify",
    "library",
    "merge",
    "read",
    "search",
    "solve",
]
__version__: str

_Int: TypeAlias = SupportsIndex
_Path: TypeAlias = str | PathLike[str]
_Rule: TypeAlias = Rule | _Path
_Source: TypeAlias = Pattern | _Path
_Region: TypeAlias = tuple[_Int, _Int, _Int, _Int]

@final
class Rule:
    def __new__(cls, spelling: _Rule) -> Self: ...
    @property
    def name(self) -> str | None: ...
    @property
    def states(self) -> int: ...
    @property
    def range(self) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Pattern:
    def __new__(
        cls,
        source: _Source | None = None,
        rule: _Rule | None = None,
        *,
        wrap: _Int | None = None,
        nth: _Int | None = None,
        format: Literal["grid", "state"] | None = None,
        force: bool = False,
    ) -> Self: ...
    @staticmethod
    def from_cells(
        cells: Iterable[Sequence[_Int]] | NDArray[Any], rule: _Rule | None = None, *, force: bool = False
    ) -> Pattern: ...
    @staticmethod
    def from_numpy(
        grid: ArrayLike,
        rule: _Rule | None = None,
        *,
        left: _Int | None = None,
        top: _Int | None = None,
        force: bool = False,
    ) -> Pattern: ...
    @staticmethod
    def random(
        size: _Int | None = None, *, seed: _Int | None = None, rule: _Rule | None = None, force: bool = False
    ) -> Pattern: ...
    @staticmethod
    def soup(seed: str, *, symmetry: str | None = None, rule: _Rule | None = None, force: bool = False) -> Pattern: ...
    @property
    def population(self) -> int: ...
    @property
    def bounds(self) -> Bounds | None: ...
    @property
    def generation(self) -> int: ...
    @property
    def rule(self) -> Rule: ...
    @property
    def apgcode(self) -> str | None: ...
    @property
    def name(self) -> str | None: ...
    @property
    def author(self) -> str | None: ...
    @property
    def comments(self) -> list[str]: ...
    def state(self, x: _Int, y: _Int) -> int: ...
    def cells(self, *, states: bool = False) -> NDArray[numpy.int64]: ...
    def to_numpy(self, region: _Region | None = None) -> NDArray[numpy.uint8]: ...
    def advance(self, generations: _Int) -> Pattern: ...
    def rewind(self, generations: _Int) -> Pattern: ...
    def move(self, dx: _Int, dy: _Int, *, force: bool = False) -> Pattern: ...
    def rotate(self, degrees: _Int, *, force: bool = False) -> Pattern: ...
    def flip(self, axis: str, *, force: bool = False) -> Pattern: ...
    def orient(self, orientation: str, *, force: bool = False) -> Pattern: ...
    def crop(self, left: _Int, right: _Int, bottom: _Int, top: _Int) -> Pattern: ...
    def add(self, other: _Source, *, force: bool = False) -> Pattern: ...
    def info(self) -> Info: ...
    @overload
    def run(self, generations: _Int = 0, *, every: None = None) -> Generation: ...
    @overload
    def run(self, generations: _Int = 0, *, every: _Int) -> Iterator[Generation]: ...
    def identify(
        self, *, limit: _Int | None = None, population_limit: _Int | None = None, time_limit: float = 30.0
    ) -> Identification: ...
    def census(
        self,
        *,
        now: bool = False,
        positions: bool = False,
        limit: _Int | None = None,
        population_limit: _Int | None = None,
        time_limit: float = 30.0,
    ) -> Census: ...
    def find(self, object: _Source, *, max: _Int = ...) -> Copies: ...
    def diff(self, other: _Source, *, wait: _Int | None = None) -> Diff: ...
    def save(self, path: _Path, *, format: str | None = None, force: bool = False) -> None: ...
    def to_rle(self) -> str: ...
    def to_text(self, format: str, *, force: bool = False) -> str: ...
    def render(
        self,
        path: _Path,
        *,
        scale: float | Fraction | str | None = None,
        fit: _Int | None = None,
        margin: _Int | None = None,
        region: _Region | None = None,
        theme: str = "dark",
        label: bool = False,
        frames: _Int | None = None,
        step: _Int | None = None,
        delay: _Int | None = None,
        force: bool = False,
    ) -> None: ...
    def plot(
        self,
        path: _Path,
        generations: _Int = ...,
        *,
        log: bool = False,
        log_x: bool = False,
        log_y: bool = False,
        theme: str = "dark",
        force: bool = False,
    ) -> None: ...
    def __getitem__(self, generations: _Int, /) -> Pattern: ...
    def __or__(self, other: Pattern, /) -> Pattern: ...
    def __and__(self, other: Pattern, /) -> Pattern: ...
    def __xor__(self, other: Pattern, /) -> Pattern: ...
    def __sub__(self, other: Pattern, /) -> Pattern: ...
    def __ror__(self, other: Pattern, /) -> Pattern: ...
    def __rand__(self, other: Pattern, /) -> Pattern: ...
    def __rxor__(self, other: Pattern, /) -> Pattern: ...
    def __rsub__(self, other: Pattern, /) -> Pattern: ...
    def __bool__(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def _repr_png_(self) -> bytes: ...
    def _repr_html_(self) -> str: ...

def read(source: _Path, *, rule: _Rule | None = None, force: bool = False) -> list[Pattern]: ...
def library(query: str = "") -> list[Entry]: ...
def identify(
    patterns: Iterable[_Source],
    *,
    limit: _Int | None = None,
    population_limit: _Int | None = None,
    time_limit: float = 30.0,
) -> Iterator[Identification]: ...
def census(
    patterns: Iterable[_Source],
    *,
    now: bool = False,
    positions: bool = False,
    limit: _Int | None = None,
    population_limit: _Int | None = None,
    time_limit: float = 30.0,
) -> Iterator[Census]: ...
def search(
    patterns: Iterable[_Source] | None = None,
    *,
    soups: _Int | None = None,
    rule: _Rule | None = None,
    symmetry: str | None = None,
    root: str | None = None,
    shard: tuple[_Int, _Int] | None = None,
    output: _Path | None = None,
    limit: _Int | None = None,
    population_limit: _Int | None = None,
    force: bool = False,
) -> Haul: ...
def merge(hauls: Iterable[_Path] | _Path, *, output: _Path | None = None, force: bool = False) -> Haul: ...
def solve(
    *,
    period: _Int | None = None,
    move: tuple[_Int, _Int] | None = None,
    known: _Source | None = None,
    parent: _Source | None = None,
    generations: _Int | None = None,
    rule: _Rule | None = None,
    size: tuple[_Int, _Int] | None = None,
    margin: _Int | None = None,
    symmetry: str | None = None,
    shard: tuple[_Int, _Int] | None = None,
    count: _Int | None = None,
    all: bool = False,
    smallest: bool = False,
    time_limit: float | None = None,
    output: _Path | None = None,
    force: bool = False,
) -> Solved: ...
def configure(
    *,
    threads: _Int | None = None,
    memory: _Int | str | None = None,
    engine: str | None = None,
    rules: Sequence[_Path] | None = None,
) -> None: ...

@final
class _Batch:
    def put(self, pattern: object) -> None: ...
    def take(self, has_input_ended: bool) -> Answer | None: ...
    def close(self) -> None: ...

def _after_fork() -> None: ...
def _picture_of_code(code: str, rule: Rule) -> bytes: ...
