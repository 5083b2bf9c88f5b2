"""Brings arrays into the one layout that the native code reads. Only this module needs NumPy."""

from collections.abc import Iterator
from typing import Any

try:
    import numpy
except ImportError:
    raise ImportError("arrays need NumPy; install it with `pip install numpy`", name="numpy") from None

from numpy.typing import ArrayLike, NDArray

# The items that are converted at once. They stay in the cache, and Ctrl-C is seen between blocks.
BLOCK = 1 << 18


def cell_blocks(cells: ArrayLike, memory: int) -> Iterator[tuple[bytes | list[Any], int]]:
    """Rows of 64-bit integers, or a list where those would not do, with the length of a row."""
    array = numpy.asarray(cells)
    if array.ndim > 0 and len(array) == 0:
        return
    if array.ndim != 2 or array.shape[1] not in (2, 3):
        raise ValueError(f"expected a row of x, y or of x, y, state for each cell, but the shape is {array.shape}")
    _check_size(array, 8, memory)
    for _, block in _blocks(array):
        if block.dtype.kind == "O" or (block.dtype.kind == "u" and int(block.max()) >= 2**63):
            yield block.tolist(), block.shape[1]
        else:
            _check_integers(block)
            yield block.astype(numpy.int64, copy=False).tobytes(), block.shape[1]


def state_blocks(grid: ArrayLike, memory: int) -> Iterator[tuple[bytes, int, int]]:
    """Rows of bytes, with the length of a row and the number of the first."""
    array = numpy.asarray(grid)
    if array.ndim != 2:
        raise ValueError(f"expected rows of states, but the shape is {array.shape}")
    if array.size == 0:
        return
    _check_size(array, 1, memory)
    _check_integers(array)
    for first_row, block in _blocks(array):
        for state in int(block.min()), int(block.max()):
            if not 0 <= state <= 255:
                raise ValueError(f"a cell is in state {state}, but states are from 0 to 255")
        yield block.astype(numpy.uint8, copy=False).tobytes(), block.shape[1], first_row


def view(items: bytearray, dtype: str, rows: int, columns: int) -> NDArray[Any]:
    return numpy.frombuffer(items, dtype).reshape(rows, columns)


def _blocks(array: NDArray[Any]) -> Iterator[tuple[int, NDArray[Any]]]:
    rows = max(1, BLOCK // array.shape[1])
    return ((first, array[first : first + rows]) for first in range(0, len(array), rows))


def _check_integers(array: NDArray[Any]) -> None:
    if array.dtype.kind not in "biu":
        raise TypeError(f"expected an array of integers or booleans, not of {array.dtype}; convert it with astype()")


def _check_size(array: NDArray[Any], item_bytes: int, memory: int) -> None:
    """A broadcast or mapped array may stand for far more than a pattern could hold."""
    if array.size * item_bytes > memory:
        raise MemoryError(
            f"an array of shape {array.shape} does not fit in the memory limit of {memory >> 20} MiB; "
            "allow more with life.configure(memory=...)"
        )
