//! Moves cells between patterns and arrays. `_arrays.py` does what needs NumPy, so that nothing else depends on it.

use std::mem;
use std::num::NonZeroUsize;

use life_core::{Bounds, Int, Pattern, PatternBuilder, Rule, Run, Snapshot};
use life_io::source::Source;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyByteArray;

use crate::error::{Error, Result};
use crate::number::Integer;
use crate::open::{self, Change};
use crate::{config, pattern, work};

const MODULE: &str = "life._arrays";
const EXPECTED_CELL: &str = "expected each cell as (x, y) or (x, y, state)";
/// How many runs are given between looks for Ctrl-C, each of which has to wait for the interpreter's lock.
const RUNS_AT_ONCE: u64 = 1 << 22;

/// The pattern of the cells that `fill` adds, under the rule that `change` gives.
fn build(py: Python<'_>, change: &Change, fill: impl FnOnce(&mut Canvas) -> Result<()>) -> Result<pattern::Pattern> {
    let reader = change.reader(py, &Source::Default)?;
    let (rule, memory) = (reader.change.rule.clone().unwrap_or_default(), reader.memory);
    let mut canvas = Canvas { near: PatternBuilder::new(memory), far: Pattern::default(), rule, memory };
    fill(&mut canvas)?;
    let Canvas { near, far, rule, .. } = canvas;
    let pattern = py.detach(|| far.union(&near.build()?, memory))?;
    // The reader then puts the cells on the rule's grid, or refuses to.
    open::changed(py, open::nameless(Snapshot { pattern, rule: rule.with_grid(None), generation: 0.into() }), &reader)
}

struct Canvas {
    near: PatternBuilder,
    /// The cells that 64-bit coordinates do not reach.
    far: Pattern,
    rule: Rule,
    memory: u64,
}

impl Canvas {
    #[inline]
    fn add(&mut self, x: i64, y: i64, state: i64) -> Result<()> {
        match state {
            0 => Ok(()),
            1 => Ok(self.near.add_bits(x, y, 1)?),
            _ => Ok(self.near.add_state_run(x, y, 1, self.known(&state.into())?)?),
        }
    }

    fn add_anywhere(&mut self, x: &Int, y: &Int, state: &Int) -> Result<()> {
        let state = self.known(state)?;
        if let Some((x, y)) = x.to_i64().zip(y.to_i64()) {
            return self.add(x, y, state.into());
        }
        let cell = Pattern::from_states([(life_core::Cell::new(0, 0), state)]).translated(x, y, self.memory)?;
        self.far = self.far.union(&cell, self.memory)?;
        Ok(())
    }

    /// Adds rows of `width` 64-bit numbers: x, y and perhaps a state.
    fn add_cells(&mut self, bytes: &[u8], width: usize) -> Result<()> {
        let number = |bytes: &[u8; 8]| i64::from_ne_bytes(*bytes);
        bytes.as_chunks().0.chunks_exact(width).try_for_each(|cell| match cell {
            [x, y] => self.add(number(x), number(y), 1),
            [x, y, state] => self.add(number(x), number(y), number(state)),
            _ => Err(Error::value(EXPECTED_CELL)),
        })
    }

    /// Adds a row of states, from `(0, y)` rightward.
    fn add_row(&mut self, y: i64, states: &[u8]) -> Result<()> {
        for (x, states) in (0..).step_by(64).zip(states.chunks(64)) {
            if states.iter().all(|&state| state <= 1) {
                let bits = states.iter().rev().fold(0, |bits, &state| bits << 1 | u64::from(state));
                self.near.add_bits(x, y, bits)?;
            } else {
                (x..).zip(states).try_for_each(|(x, &state)| self.add(x, y, state.into()))?;
            }
        }
        Ok(())
    }

    fn known(&self, state: &Int) -> Result<u8> {
        let highest = self.rule.states() - 1;
        let known = state.to_u64().filter(|&state| state <= highest.into());
        let lacking =
            || Error::Value(format!("a cell is in state {state}, but {} has only states 0 to {highest}", self.rule));
        known.map(|state| state as u8).ok_or_else(lacking)
    }
}

pub fn from_cells(cells: &Bound<'_, PyAny>, change: &Change) -> Result<pattern::Pattern> {
    let py = cells.py();
    build(py, change, |canvas| {
        if !cells.hasattr("__array__")? {
            return add_each(cells, canvas);
        }
        for block in py.import(MODULE)?.call_method1("cell_blocks", (cells, canvas.memory))?.try_iter()? {
            let (block, width): (Bound<'_, PyAny>, NonZeroUsize) = block?.extract()?;
            let Ok(bytes) = block.extract::<&[u8]>() else {
                add_each(&block, canvas)?;
                continue;
            };
            work::edit(py, bytes.len() as u64, || canvas.add_cells(bytes, width.get()))?;
        }
        Ok(())
    })
}

fn add_each(cells: &Bound<'_, PyAny>, canvas: &mut Canvas) -> Result<()> {
    for cell in cells.try_iter()? {
        cells.py().check_signals()?;
        let cell = cell?;
        if let Ok((x, y)) = cell.extract() {
            canvas.add(x, y, 1)?;
            continue;
        }
        let numbers: Vec<Integer> =
            cell.try_iter()?.take(4).map(|number| number?.extract()).collect::<PyResult<_>>()?;
        match &numbers[..] {
            [x, y] => canvas.add_anywhere(&x.0, &y.0, &1.into())?,
            [x, y, state] => canvas.add_anywhere(&x.0, &y.0, &state.0)?,
            _ => return Err(Error::value(EXPECTED_CELL)),
        }
    }
    Ok(())
}

pub fn from_grid(
    grid: &Bound<'_, PyAny>,
    left: Option<Integer>,
    top: Option<Integer>,
    change: &Change,
) -> Result<pattern::Pattern> {
    let py = grid.py();
    build(py, change, |canvas| {
        for block in py.import(MODULE)?.call_method1("state_blocks", (grid, canvas.memory))?.try_iter()? {
            let (block, width, first_row): (PyBackedBytes, NonZeroUsize, i64) = block?.extract()?;
            let mut rows = (first_row..).zip(block.chunks(width.get()));
            work::edit(py, block.len() as u64, || rows.try_for_each(|(row, states)| canvas.add_row(-row, states)))?;
        }
        let origin = Bounds::new(0, 0, 0, 0);
        let corner = canvas.rule.grid().map_or(origin.clone(), |grid| grid.bounds(&origin));
        let (dx, dy) = (left.map_or(corner.left, |left| left.0), top.map_or(corner.top, |top| top.0));
        let (cells, memory) = (mem::replace(&mut canvas.near, PatternBuilder::new(canvas.memory)), canvas.memory);
        canvas.far = py.detach(|| cells.build()?.translated(&dx, &dy, memory))?;
        Ok(())
    })
}

/// An array with a row for each live cell, or with `has_states` for each occupied one.
pub fn cells<'py>(py: Python<'py>, snapshot: &Snapshot, has_states: bool) -> Result<Bound<'py, PyAny>> {
    let pattern = if has_states { snapshot.pattern.clone() } else { snapshot.without_overlay().pattern };
    let (count, width) = (pattern.population(), if has_states { 3 } else { 2 });
    array(py, [count, width.into()], "int64", size_of::<i64>(), &pattern, |bytes, Run { x, y, length }, state, done| {
        let rows = bytes.as_chunks_mut().0[done as usize * width..].chunks_exact_mut(width);
        for (step, row) in (0..length).zip(rows) {
            row[0] = x.wrapping_add_unsigned(step).to_ne_bytes();
            row[1] = y.to_ne_bytes();
            if has_states {
                row[2] = i64::from(state).to_ne_bytes();
            }
        }
    })
}

/// An array of the states in the region, which is by default that of the occupied cells.
pub fn grid<'py>(py: Python<'py>, pattern: &Pattern, region: Option<Bounds>) -> Result<Bound<'py, PyAny>> {
    let region = region.or_else(|| pattern.bounds()).unwrap_or_else(|| Bounds::new(0, -1, 1, 0));
    let memory = config::options(py).memory;
    let in_corner = py.detach(|| pattern.clipped(&region).translated(&-&region.left, &-&region.top, memory))?;
    let width = region.width().to_u64().unwrap_or(0);
    array(py, [region.height(), region.width()], "uint8", 1, &in_corner, |bytes, Run { x, y, length }, state, _| {
        bytes[(y.unsigned_abs() * width + x.unsigned_abs()) as usize..][..length as usize].fill(state);
    })
}

/// An array of zeros, in which `write` has put each run of the pattern, given its state and the cells before it.
fn array<'py>(
    py: Python<'py>,
    [rows, columns]: [Int; 2],
    dtype: &str,
    item_bytes: usize,
    pattern: &Pattern,
    write: impl Fn(&mut [u8], Run, u8, u64) + Sync,
) -> Result<Bound<'py, PyAny>> {
    let (module, memory) = (py.import(MODULE)?, config::options(py).memory);
    let size = (&rows * &columns * item_bytes).to_u64().filter(|&size| size <= memory.min(isize::MAX as u64));
    let size = size.ok_or_else(|| Error::too_large(format_args!("an array of {rows} by {columns}"), memory))?;
    let bytes = PyByteArray::new_with(py, size as usize, |bytes| {
        let fill = || {
            let mut done = 0;
            for (count, (run, state)) in (1..).zip(pattern.state_runs()?) {
                if count % RUNS_AT_ONCE == 0 {
                    Python::attach(|py| py.check_signals())?;
                }
                write(bytes, run, state, done);
                done += run.length;
            }
            Result::Ok(())
        };
        Ok(work::edit(py, size, fill)?)
    })?;
    Ok(module.call_method1("view", (bytes, dtype, Integer(rows), Integer(columns)))?)
}
