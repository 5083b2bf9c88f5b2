"""The answers. Their attributes are the fields of the command line's JSON, which its manual describes."""

from life._life import Pattern, Rule
from life._record import Bounds, Record


class Answer(Record):
    """A whole answer. It prints as it does on the command line."""

    _text: str | None = None

    def __str__(self) -> str:
        return self._text or repr(self)


class Generation(Answer):
    """What `Pattern.run` reports."""

    generation: int
    population: int
    rule: str
    bounds: Bounds | None
    overlay: str | None = None
    states: dict[int, int] | None = None


class Info(Generation):
    """What a pattern's file holds."""

    name: str | None
    author: str | None
    comments: list[str]
    format: str | None
    rule_name: str | None
    width: int
    height: int


class Limit(Record):
    """The limit that left a question open, or those of a search."""

    generations: int | None = None
    population: int | None = None
    seconds: float | None = None
    memory: int | None = None
    extent: int | None = None
    range: int | None = None


class Match(Record):
    """Where a copy of an object lies."""

    x: int
    y: int
    orientation: str
    phase: int


class Position(Record):
    """Where an object of a census lies, and where a ship is heading."""

    x: int
    y: int
    orientation: str | None
    phase: int | None
    direction: str | None = None


class Tally(Record):
    """One kind of object, and how many there are."""

    apgcode: str | None
    name: str | None
    count: int
    kind: str
    period: int
    shape: str | None = None
    directions: dict[str, int] | None = None
    copies: list[Position] | None = None


class RuleRange(Record):
    """The least and the greatest rule under which an object evolves alike."""

    min: str
    max: str


class Fate(Record):
    """What a pattern or a part of it is. Its `kind` decides which other attributes are set."""

    kind: str
    name: str | None = None
    apgcode: str | None = None
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    speed: str | None = None
    settled_at: int | None = None
    population: int | None = None
    min_population: int | None = None
    max_population: int | None = None
    becomes: "Fate | None" = None
    parts: list[Tally] | None = None
    leaves: list[Tally] | None = None
    fires: list[Tally] | None = None
    pseudo_period: int | None = None
    wick: int | None = None
    fuse: str | None = None
    others: "list[Fate] | None" = None


class Identification(Fate, Answer):
    """What a pattern is or becomes, with its measures."""

    bounds: Bounds | None
    heat: float | None = None
    volatility: float | None = None
    strict_volatility: float | None = None
    rotor: int | None = None
    stator: int | None = None
    symmetry: str | None = None
    mod: int | None = None
    rules: RuleRange | None = None
    isotropic_rules: RuleRange | None = None
    limit: Limit | None = None
    growth: str | None = None
    overlay: str | None = None


class ActiveRegion(Record):
    """Cells that are no object yet."""

    population: int
    bounds: Bounds


class Census(Answer):
    """What a pattern leaves in the end. With `now`, it has `generation` and `active` in place of `settled_at`."""

    objects: list[Tally]
    population: int | None
    settled_at: int | None = None
    gun_period: int | None = None
    puffer_period: int | None = None
    generation: int | None = None
    active: list[ActiveRegion] | None = None
    limit: Limit | None = None
    growth: str | None = None
    overlay: str | None = None
    _codes: tuple[Rule, list[str | None]]

    def _repr_html_(self) -> str:
        from life._notebook import census_html

        return census_html(self)


class Copies(Answer):
    """The isolated copies of an object in a pattern."""

    count: int
    period: int | None
    matches: list[Match]


class Diff(Answer):
    """How two patterns compare."""

    equal: bool
    congruent: bool
    rules_differ: bool | None = None
    wait: int | None = None
    orientation: str | None = None
    dx: int | None = None
    dy: int | None = None
    wait_limit: int
    only_first: int
    only_second: int
    changed: int
    bounds: Bounds | None


class Occurrences(Record):
    """How often something occurred in a search, and in which soups first."""

    count: int
    samples: list[str]


class FoundObject(Occurrences):
    """One kind of object in a haul."""

    apgcode: str
    name: str | None


class LimitReached(Occurrences):
    """The soups that reached one limit."""

    limit: str


class LongLived(Record):
    """A soup that took long to settle."""

    seed: str
    settled_at: int


class Haul(Answer):
    """What a search has found."""

    rule: str
    symmetry: str
    root: str | None
    roots: list[str]
    limits: Limit
    soups: int
    missing: int
    unsettled: int
    limits_reached: list[LimitReached]
    proved_in_parts: Occurrences
    longest: list[LongLived]
    objects: list[FoundObject]


class Solution(Record):
    """A pattern that the solver has found."""

    population: int
    apgcode: str | None
    name: str | None
    rle: str

    @property
    def pattern(self) -> Pattern:
        """Its cells, in their place and under their rule."""
        return Pattern(self.rle)


class Box(Record):
    """A box that the solver has searched, with a symmetry."""

    width: int
    height: int
    margin: int | None
    symmetry: str


class Solved(Answer):
    """What the solver has found and proved. The `answer` is "found", "none" or "unknown"."""

    answer: str
    rule: str
    patterns: list[Solution]
    ruled_out: list[Box]
    exhausted: Box | None
    impossible: bool
    stopped: str | None
    shard: list[int] | None


class Entry(Record):
    """A pattern of the library, which `Pattern(entry.name)` opens."""

    name: str
    kind: str
    behavior: str
    rule: str
    discoverer: str | None
    year: int | None
    description: str
    apgcode: str | None


class _Listing(Answer):
    patterns: list[Entry]


def _load(class_name: str, json: str, text: str | None, codes: tuple[Rule, list[str | None]] | None) -> Answer:
    answer: Answer = globals()[class_name]._from_json(json)
    vars(answer).update(_text=text, _codes=codes)
    return answer
