"""Answers, searches and their look in a notebook."""

import pickle
from pathlib import Path
from typing import get_type_hints

import pytest

import life
from life import Pattern
from life._record import Record


def assert_typed(value: object) -> None:
    """Every field is annotated, and every annotation is there to read."""
    if isinstance(value, list):
        for item in value:
            assert_typed(item)
    elif isinstance(value, Record):
        annotated = {name for name in get_type_hints(type(value)) if not name.startswith("_")}
        assert set(value.to_dict()) <= annotated
        for name in annotated:
            assert_typed(getattr(value, name))
    elif isinstance(value, dict):
        assert all(isinstance(count, int) for count in value.values())


def test_every_answer_is_typed_and_pickles() -> None:
    names = ["block", "pulsar", "glider", "gosper", "blinker puffer", "diehard", "R-pentomino"]
    patterns = [*map(Pattern, names), Pattern("3o$o!", "LifeHistory")[1], Pattern("2o$2o!", "Brian's Brain")]
    answers: list[Record] = [life.search(soups=20, root="a", limit=300), *life.library()]
    for pattern in patterns:
        answers += [pattern.info(), pattern.run(9), pattern.identify(limit=2000), pattern.identify(limit=1)]
        answers += [pattern.census(limit=2000, positions=True), pattern[30].census(now=True, positions=True)]
        answers += [pattern.find("glider"), pattern.diff(pattern[1], wait=4)]
    for answer in answers:
        assert_typed(answer)
        copy = pickle.loads(pickle.dumps(answer))
        assert (copy, str(copy), hash(copy)) == (answer, str(answer), hash(answer))


def test_a_census_counts_and_places_its_objects() -> None:
    census = Pattern("R-pentomino").census(positions=True)
    assert (census.settled_at, census.population, census.limit) == (1103, 116, None)
    assert [(kind.name, kind.count) for kind in census.objects[:2]] == [("block", 8), ("glider", 6)]
    gliders = census.objects[1].copies or []
    found = Pattern("R-pentomino")[1103].find("xq4_153").matches
    assert [(copy.x, copy.y) for copy in gliders] == [(match.x, match.y) for match in found]
    assert {copy.direction for copy in gliders} >= {"north-west", "south-east"}
    assert "8  block" in str(census)


def test_a_limit_is_an_answer_that_names_its_keyword() -> None:
    answer = Pattern("acorn").identify(limit=10)
    assert answer.to_dict()["limit"] == {"generations": 10}
    assert (answer.kind, answer.period) == ("unknown", None)
    assert "raise it with limit=" in str(answer)


def test_a_diff_gives_the_steps_from_one_to_the_other() -> None:
    first = Pattern("acorn")
    second = first[7].flip("y").move(5, 6)
    diff = first.diff(second)
    assert (diff.equal, diff.wait, diff.orientation, diff.dx, diff.dy) == (False, 7, "flip_y", 5, 6)
    with pytest.warns(UserWarning, match="the rules differ"):
        assert first.diff(Pattern(first, rule="HighLife")).equal


def test_a_run_reports_the_first_every_nth_and_the_last_generation() -> None:
    reports = list(Pattern("acorn").run(25, every=10))
    assert [report.generation for report in reports] == [0, 10, 20, 25]
    assert reports[-1].population == Pattern("acorn")[25].population
    assert Pattern("blinker", "LifeHistory").run(1).states == {1: 3, 2: 2}


def test_shards_merge_into_the_whole_search() -> None:
    whole = life.search(soups=30, root="k")
    for index in 0, 1:
        life.search(soups=30, root="k", shard=(index, 2), output=f"{index}.haul")
    assert life.merge(Path().glob("*.haul"), output="all") == whole == life.merge("all")
    with pytest.raises(ValueError, match="shard 1/2 of the root k is missing") as refusal:
        life.merge(["0.haul"])
    assert vars(refusal.value)["haul"].soups == 15
    assert life.search(soups=40, output="all") == life.search(soups=40, root="k")


def test_a_search_takes_patterns() -> None:
    haul = life.search(name for name in ["block", "blinker"] * 3000)
    assert [(found.name, found.count) for found in haul.objects] == [("blinker", 3000), ("block", 3000)]
    with pytest.raises(FileNotFoundError):
        life.search(["block", "missing.rle"])
    with pytest.raises(ValueError, match="choose with rule="):
        life.search(["block", Pattern("block", "HighLife")])
    with pytest.raises(ValueError, match="never end"):
        life.search()


def test_a_notebook_gets_pictures_and_no_markup_from_a_file() -> None:
    pattern = Pattern("#N <script>alert(1)</script>\nx = 3, y = 1\n3o!")
    assert pattern._repr_png_().startswith(b"\x89PNG")
    assert "<img" in pattern._repr_html_() and "&lt;script&gt;" in pattern._repr_html_()
    assert "<script" not in pattern._repr_html_()
    for census in Pattern("R-pentomino").census(), Pattern("2B$2A!", "Brian's Brain").census():
        assert pickle.loads(pickle.dumps(census))._repr_html_().count("<img") == len(census.objects) > 0
