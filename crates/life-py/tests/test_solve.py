"""The solver."""

import pickle
import signal
import threading
from pathlib import Path
from typing import Any

import pytest

import life
from life import Pattern


def test_a_ship_comes_with_its_name_and_moves_as_asked() -> None:
    solved = life.solve(period=4, move=(-1, 1), smallest=True)
    (ship,) = solved.patterns
    assert (solved.answer, ship.name, ship.apgcode, ship.population) == ("found", "glider", "xq4_153", 5)
    assert ship.pattern[4] == ship.pattern.move(-1, 1)
    assert "found: glider, 5 cells, xq4_153" in str(solved)
    assert pickle.loads(pickle.dumps(solved)) == solved


def test_parents_and_completions_lie_where_their_source_does() -> None:
    child = Pattern("r-pentomino", rule="HighLife").move(10**30, -7)
    assert life.solve(parent=child, generations=2).patterns[0].pattern[2] == child
    known = Pattern("2o$o!").move(-40, 9)
    still_life = life.solve(known=known, margin=2).patterns[0].pattern
    assert still_life[1] == still_life and not known - still_life


def test_all_are_saved_and_shards_cover_them() -> None:
    solved = life.solve(period=1, size=(3, 3), all=True, output="all.rle")
    assert {found.name for found in solved.patterns} == {"block", "tub", "boat", "ship"}
    assert life.read("all.rle") == [found.pattern for found in solved.patterns]
    shards = [life.solve(period=1, size=(3, 3), all=True, shard=(index, 3)) for index in range(3)]
    assert {found for shard in shards for found in shard.patterns} == set(solved.patterns)


def test_none_and_unknown_are_answers() -> None:
    none = life.solve(period=3, size=(4, 5))
    assert (none.answer, none.patterns, none.stopped) == ("none", [], None)
    assert [(box.width, box.height) for box in none.ruled_out] == [(4, 5)]
    unknown = life.solve(period=19, time_limit=0)
    assert (unknown.answer, unknown.stopped) == ("unknown", "time")


def test_ctrl_c_keeps_what_was_found() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(2, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt) as raised:
        timer.start()
        life.solve(period=1, size=(12, 12), all=True, output="kept.rle")
    solved = vars(raised.value)["solved"]
    assert (solved.answer, solved.stopped) == ("found", "interrupted")
    assert Path("kept.rle").read_text() == "".join(found.rle for found in solved.patterns)


@pytest.mark.parametrize(
    ("keywords", "error", "message"),
    [
        ({}, ValueError, "with period=, known= or parent="),
        ({"known": "block", "size": (9, 9)}, ValueError, "give margin=, not size="),
        ({"period": 2, "rule": "345/2/4"}, ValueError, "has 4 states"),
        ({"period": 2, "all": True, "output": "all.cells"}, ValueError, "only RLE"),
        ({"period": 2, "output": "missing/a.rle"}, OSError, "missing"),
        ({"period": 2, "size": (10**6, 10**6)}, MemoryError, "life.configure"),
    ],
)
def test_a_refusal_names_the_keywords(keywords: dict[str, Any], error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        life.solve(**keywords)
