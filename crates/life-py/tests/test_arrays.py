"""NumPy, both ways."""

import subprocess
import sys
from typing import Any

import numpy
import pytest

import life
from life import Pattern

GRID = numpy.random.default_rng(1).integers(0, 2, (70, 150))


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint8", ">i2", "uint32", "int64", "uint64"])
def test_a_grid_of_any_dtype_and_strides_comes_back(dtype: str) -> None:
    grid = GRID.astype(dtype)
    for view in grid, grid.T, grid[::-1, ::2], numpy.broadcast_to(grid[0], (3, 150)):
        rows, columns = view.shape
        assert numpy.array_equal(Pattern.from_numpy(view).to_numpy((0, columns - 1, 1 - rows, 0)), view)


@pytest.mark.parametrize("dtype", ["uint8", ">i2", "int64", "uint64", "object"])
def test_cells_of_any_dtype_and_strides_come_back(dtype: str) -> None:
    cells = numpy.argwhere(GRID).astype(dtype)
    for view in cells, cells[::-3, ::-1], numpy.asfortranarray(cells):
        assert sorted(Pattern.from_cells(view).cells().tolist()) == sorted(view.tolist())


def test_arrays_of_several_blocks_come_back() -> None:
    grid = numpy.random.default_rng(2).random((900, 700)) < 0.5
    pattern = Pattern.from_numpy(grid)
    assert numpy.array_equal(pattern.to_numpy(), grid)
    assert Pattern.from_cells(pattern.cells()) == pattern


def test_rows_go_from_the_top() -> None:
    glider = Pattern.from_numpy([[0, 1, 0], [0, 0, 1], [1, 1, 1]], left=-1, top=1)
    assert glider == Pattern("glider")
    assert glider.cells().tolist() == [[0, 1], [1, 0], [-1, -1], [0, -1], [1, -1]]
    assert numpy.array_equal(glider.move(2**90, 0).to_numpy(), glider.to_numpy())


def test_a_grid_fills_a_torus_of_its_size() -> None:
    neighbors = sum(numpy.roll(GRID, (dy, dx), (0, 1)) for dx in (-1, 0, 1) for dy in (-1, 0, 1)) - GRID
    expected = (neighbors == 3) | ((neighbors == 2) & (GRID == 1))
    assert numpy.array_equal(Pattern.from_numpy(GRID, "B3/S23:T150,70")[1].to_numpy(), expected)


def test_states_go_both_ways() -> None:
    grid = numpy.random.default_rng(3).integers(0, 4, (20, 90))
    pattern = Pattern.from_numpy(grid, "WireWorld")
    assert numpy.array_equal(pattern.to_numpy(), grid)
    assert Pattern.from_cells(pattern.cells(states=True), "WireWorld") == pattern
    assert Pattern.from_cells([(0, 0, 3)], "WireWorld").state(0, 0) == 3


def test_nothing_and_the_ends_of_64_bits_are_kept() -> None:
    assert (Pattern().cells().shape, Pattern().to_numpy().shape) == ((0, 2), (0, 0))
    assert Pattern.from_cells(numpy.array([])) == Pattern.from_numpy(numpy.zeros((0, 5))) == Pattern()
    ends = [[2**63 - 1, 2**63 - 1], [-(2**63), -(2**63)]]
    assert Pattern.from_cells(numpy.array(ends)).cells().tolist() == ends
    past = Pattern.from_cells(numpy.array([[2**63, 0]], numpy.uint64))
    assert past.bounds == (2**63, 2**63, 0, 0)
    with pytest.raises(ValueError, match="64-bit"):
        past.cells()


@pytest.mark.parametrize("grid", [[[2]], [[256]], [[-1]], [1, 0], [[[1]]]])
def test_a_state_or_shape_that_cannot_be_is_refused(grid: Any) -> None:
    with pytest.raises(ValueError, match="state"):
        Pattern.from_numpy(grid)


def test_fractions_are_not_rounded() -> None:
    for make in Pattern.from_numpy, Pattern.from_cells:
        with pytest.raises(TypeError, match="astype"):
            make(numpy.array([[0.5, 1.0]]))


def test_what_is_too_large_for_memory_is_an_error() -> None:
    stream = Pattern("gosper")[2**60]
    with pytest.raises(MemoryError, match="memory limit"):
        stream.to_numpy()
    with pytest.raises(MemoryError, match="memory limit"):
        stream.cells()
    with pytest.raises(MemoryError, match="memory limit"):
        Pattern.from_numpy(numpy.broadcast_to(1, (10**7, 10**7)))
    life.configure(memory=2**64 - 1)
    with pytest.raises(MemoryError):
        Pattern.from_cells([(0, 0), (2**31, 2**31)]).to_numpy()


def test_only_arrays_need_numpy() -> None:
    script = """
import sys
sys.modules["numpy"] = None
import life
block = life.Pattern.from_cells([(0, 0), (0, 1), (1, 0)])[1]
print(block.census().objects[0].name)
block.cells()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert done.stdout == "block\n"
    assert done.stderr.splitlines()[-1].startswith("ImportError: arrays need NumPy")
