"""The generators behind the calls that yield their answers."""

from collections.abc import Iterator
from contextlib import closing

from life._life import Pattern, _Batch
from life.answers import Answer, Generation


def answers(patterns: Iterator[object], batch: _Batch) -> Iterator[Answer]:
    """An exception in taking a pattern is raised in that pattern's turn, after the answers before it."""
    ending: Exception | None = None
    with closing(batch):
        while ending is None:
            try:
                batch.put(next(patterns))
            except Exception as error:  # noqa: BLE001
                ending = error
            while (answer := batch.take(ending is not None)) is not None:
                yield answer
    if not isinstance(ending, StopIteration):
        raise ending


def reports(pattern: Pattern, generations: int, every: int) -> Iterator[Generation]:
    yield pattern.run()
    for done in range(0, generations, every):
        pattern = pattern[min(every, generations - done)]
        yield pattern.run()
