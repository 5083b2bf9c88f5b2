"""Making, editing, comparing and pickling patterns."""

import operator
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

from life import Pattern, Rule

GLIDER = Pattern("glider")
OPERATORS = [operator.or_, operator.and_, operator.xor, operator.sub]


def cells(pattern: Pattern) -> set[tuple[int, int]]:
    return {(x, y) for x, y in pattern.cells().tolist()}


def test_every_kind_of_source_gives_the_glider() -> None:
    GLIDER.save("g.mc.gz")
    sources: list[Any] = ["bo$2bo$3o!", "xq4_153", "g.mc.gz", Path("g.mc.gz"), ".O\n..O\nOOO\n", GLIDER]
    assert {Pattern(source).apgcode for source in sources} == {"xq4_153"}
    assert Pattern("acorn").apgcode is None
    assert not Pattern() and Pattern().bounds is None


def test_an_apgcode_has_states_both_ways() -> None:
    photon = Pattern("xq1_11_66_22", rule="345/2/4")
    assert photon.to_numpy().tolist() == [[1, 1], [2, 2], [3, 3]]
    assert photon.rotate(90).apgcode == photon.identify().apgcode == "xq1_11_66_22"
    assert [tally.apgcode for tally in photon.census().objects] == ["xq1_11_66_22"]


def test_soups_are_repeatable() -> None:
    assert Pattern.random(20, seed=1) == Pattern.random(20, seed=1) != Pattern.random(20, seed=2)
    soup = Pattern.soup("abc", symmetry="C4_1").census(now=True)
    assert soup.population == Pattern.soup("abc", symmetry="C4_1").population > 0


def test_integers_have_any_size() -> None:
    far = GLIDER[4 * 10**30]
    assert (far.generation, far.population) == (4 * 10**30, 5)
    assert far == GLIDER.move(10**30, -(10**30))
    assert far.bounds == (10**30 - 1, 10**30 + 1, -(10**30) - 1, -(10**30) + 1) == far.info().bounds
    assert Pattern.from_cells([(2**80, 0), (0, 0)]).state(2**80, 0) == 1
    assert Pattern("#CXRLE Gen=1" + "0" * 5000 + "\no!").info().generation == 10**5000


def test_edits_move_each_cell() -> None:
    acorn = Pattern("acorn")
    before = cells(acorn)
    assert cells(acorn.move(3, -70)) == {(x + 3, y - 70) for x, y in before}
    assert cells(acorn.rotate(90)) == cells(acorn.rotate(-270 - 360 * 10**30)) == {(-y, x) for x, y in before}
    assert cells(acorn.flip("x")) == {(-x, y) for x, y in before}
    assert cells(acorn.orient("swap_xy")) == {(y, x) for x, y in before}
    assert cells(acorn.crop(0, 9, -9, 0)) == {(x, y) for x, y in before if x >= 0 and y <= 0}


def test_a_rewind_runs_forward_again_or_is_refused() -> None:
    assert GLIDER.rewind(41)[41] == GLIDER != GLIDER.rewind(41)
    with pytest.raises(ValueError, match="cannot rewind"):
        Pattern("acorn").rewind(4)


@pytest.mark.parametrize("operate", OPERATORS)
@pytest.mark.parametrize("rule", ["Life", "LifeHistory"])
def test_operators_act_on_the_sets_of_live_cells(operate: Callable[[Any, Any], Any], rule: str) -> None:
    first, second = (Pattern.random(40, seed=seed, rule=rule)[5] for seed in (1, 2))
    assert cells(operate(first, second)) == operate(cells(first), cells(second))


@pytest.mark.parametrize("operate", OPERATORS)
def test_operators_refuse_another_rule_or_background(operate: Callable[[Any, Any], Any]) -> None:
    other, flashing = Pattern(GLIDER, rule="HighLife"), Pattern(GLIDER, rule="B03/S23")
    for pair in (GLIDER, other), (other, GLIDER):
        with pytest.raises(ValueError, match="different rules"):
            operate(*pair)
    with pytest.raises(ValueError, match="background"):
        operate(flashing, flashing[1])
    with pytest.raises(TypeError):
        operate(GLIDER, 1)


@pytest.mark.parametrize(
    "edit",
    [
        lambda **force: Pattern(GLIDER, rule="B2/S34H").rotate(90, **force),
        lambda **force: Pattern(GLIDER, rule="B3/S23:P10,10").move(5, 0, **force),
        lambda **force: GLIDER.add(Pattern(GLIDER, rule="HighLife"), **force),
        lambda **force: Pattern(GLIDER, rule="HighLife").to_text("lif", **force),
        lambda **force: Pattern("gosper", wrap=8, **force),
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_a_refusal_names_the_keyword_that_overrides_it(edit: Callable[..., object]) -> None:
    with pytest.raises(ValueError, match="force=True"):
        edit()
    assert edit(force=True)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Pattern("missing.rle"), FileNotFoundError, "missing.rle: no such file"),
        (lambda: Pattern(Path("glider")), FileNotFoundError, "glider"),
        (lambda: Pattern("x = 3, y = 1\n3o?!"), ValueError, "text:2:3: unexpected"),
        (lambda: Pattern("glider", rule="B9"), ValueError, "B9"),
        (lambda: Rule("missing.rule"), FileNotFoundError, "missing.rule"),
        (lambda: GLIDER[-1], ValueError, "0 or more"),
        (lambda: GLIDER[2**2000], ValueError, "past the limit"),
        (lambda: GLIDER.move(2**2000, 0), ValueError, "past the limit"),
        (lambda: GLIDER.rotate(45), ValueError, "multiple of 90"),
        (lambda: GLIDER.crop(1, 0, 0, 0), ValueError, "lesser first"),
        (lambda: GLIDER.census(time_limit=float("nan")), ValueError, "time_limit"),
        (lambda: Pattern.random(10**7), MemoryError, "life.configure"),
        (lambda: list(GLIDER), TypeError, "not iterable"),  # type: ignore[call-overload]
    ],
)
def test_errors_are_pythons_own(call: Callable[[], object], error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        call()


def test_equality_goes_by_cells_and_rule() -> None:
    blinker = Pattern("blinker")
    same = [blinker, blinker[2], blinker | blinker, Pattern.from_cells(cells(blinker))]
    assert len(set(same)) == 1
    assert len({blinker, blinker[1], blinker.move(1, 0), Pattern(blinker, rule="HighLife")}) == 4
    assert Rule("highlife") == Rule("23/36") == "B36/S23"
    assert hash(Rule("highlife")) == hash("B36/S23")
    with pytest.raises(AttributeError):
        blinker.generation = 1  # type: ignore[misc]


def test_a_name_lasts_until_the_cells_are_others() -> None:
    assert GLIDER[4].move(1, 1).rotate(90).name == "glider"
    both = GLIDER | GLIDER.move(9, 0)
    assert (both.name, both.comments[0]) == (None, "Made from glider, by Richard Guy, 1969")


def test_a_pickle_holds_everything(rule_file: Path) -> None:
    flicker = Pattern("#N two\n#O me\n#C note\nx = 3, y = 1\nA.B!", rule=rule_file)[7]
    rule_file.unlink()
    others = [Pattern(), Pattern("gosper")[2**100], Pattern("glider", wrap=10)[3], Pattern.random(300, seed=1)]
    for pattern in flicker, *others, Pattern("acorn", rule="LifeHistory")[99], Pattern("acorn", rule="B03/S23")[1]:
        copy = pickle.loads(pickle.dumps(pattern))
        assert (copy, copy[21], hash(copy)) == (pattern, pattern[21], hash(pattern))
        for fact in "generation", "name", "author", "comments":
            assert getattr(copy, fact) == getattr(pattern, fact)
        assert pickle.loads(pickle.dumps(pattern.rule)) == pattern.rule
