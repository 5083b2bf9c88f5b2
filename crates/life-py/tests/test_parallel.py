"""Batches, threads, Ctrl-C, forks and Dask."""

import itertools
import multiprocessing
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from dask.distributed import Client, LocalCluster

import life
from life import Pattern

SOUPS = [Pattern.soup(f"k{number}") for number in range(40)]
CHAOS = Pattern.random(600, seed=1, rule="B34/S34")


def test_a_batch_gives_each_answer_in_order() -> None:
    assert list(life.census(SOUPS, positions=True)) == [soup.census(positions=True) for soup in SOUPS]
    names = ["glider", "block", "pulsar"] * 400
    assert [answer.name for answer in life.identify(names)] == names
    assert list(life.census([])) == []


def test_a_batch_is_lazy_and_stays_on_the_callers_thread() -> None:
    threads = []

    def blocks() -> Iterator[str]:
        while True:
            threads.append(threading.current_thread())
            yield "block"

    life.configure(threads=2)
    answers = life.census(blocks())
    assert not threads
    assert [census.population for census in itertools.islice(answers, 3)] == [4, 4, 4]
    assert len(threads) < 20
    assert set(threads) == {threading.current_thread()}


def test_a_failure_in_a_batch_comes_in_its_turn() -> None:
    answers = life.identify(["acorn", "missing.rle", "block"])
    assert next(answers).settled_at == 5206
    with pytest.raises(FileNotFoundError):
        next(answers)
    with pytest.raises(TypeError, match="iterable of patterns"):
        life.census("acorn")


@pytest.mark.parametrize(
    "call",
    [
        lambda: CHAOS[10**9],
        lambda: CHAOS.census(limit=10**9, population_limit=10**9, time_limit=1e6),
        lambda: list(life.identify([CHAOS] * 9, limit=10**9, population_limit=10**9, time_limit=1e6)),
        lambda: CHAOS.diff(SOUPS[0].add(CHAOS, force=True), wait=10**9),
        lambda: CHAOS.render("never.gif", frames=10**9),
        lambda: Pattern("gosper")[4 * 10**9].save("never.rle"),
        lambda: life.search(soups=10**15),
        lambda: life.search(itertools.cycle(SOUPS)),
        lambda: life.solve(period=19, output="never.rle"),
    ],
)
@pytest.mark.parametrize("threads", [1, 2])
def test_an_endless_call_lets_another_thread_send_ctrl_c(call: Callable[[], object], threads: int) -> None:
    life.configure(threads=threads)
    # Python leaves the signal ignored if it was so at the start, as in a background job.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        call()
    assert not list(Path().iterdir())


def work(pattern: Pattern) -> tuple[Pattern, list[life.Census]]:
    """It is large enough for the thread pool."""
    return pattern[60], list(life.census(SOUPS[:4]))


@pytest.mark.skipif(sys.platform == "win32", reason="there is no fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_child_of_a_fork_has_threads_of_its_own() -> None:
    life.configure(threads=2, engine="tiles")
    large = Pattern.random(2000, seed=1)
    expected = work(large)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(work, [large] * 2).get(timeout=300) == [expected] * 2


def test_dask_spreads_a_loop_over_workers(rule_file: Path) -> None:
    patterns = [*SOUPS[:8], Pattern("o!", rule_file)]
    rule_file.unlink()
    with (
        LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster) as client,
    ):
        answers = client.gather(client.map(Pattern.census, patterns))
    assert answers == [pattern.census() for pattern in patterns]


def test_a_soup_too_large_for_the_memory_is_refused_at_once() -> None:
    with pytest.raises(MemoryError):
        life.search([life.Pattern("gosper")[4 * 10**9]])
