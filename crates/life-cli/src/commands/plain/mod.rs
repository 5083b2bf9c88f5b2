//! Plain mode: prints a generation as text, and the next at each Enter.

mod window;

use std::io::{self, BufRead, BufWriter, IsTerminal, Read, Write};
use std::iter;

use anyhow::{Context, Result};
use life_core::{Control, Document, Options, Resources, Universe, Viewport, state_symbol};
use window::Window;

use crate::output;
use crate::settings::Settings;

const DEFAULT_DISPLAY_LIMIT: u32 = 50;

pub fn run(source: &Document, square: Option<u64>, settings: &Settings, options: Options) -> Result<()> {
    let mut universe = Universe::new(source.snapshot.clone(), &Resources::new(options));
    let limit = settings.display_limit().unwrap_or(DEFAULT_DISPLAY_LIMIT);
    let mut window = Window::new(square, universe.rule().grid(), limit);
    if io::stdin().is_terminal() {
        output::notice("keys", "Enter prints the next generation; q and Enter quits");
    }
    loop {
        print(&universe, window.update(&universe))?;
        if !asks_for_more(&mut io::stdin().lock())? {
            return Ok(());
        }
        universe.advance(&1.into(), &Control::default()).with_context(|| source.origin.name.clone())?;
    }
}

/// Draws row by row, so that memory stays small however large the window is.
///
/// Hexagons are two characters wide, and each row is half a hexagon to the left of the one above. That puts a cell's
/// northern and northwestern neighbors on either side above it.
fn print(universe: &Universe, viewport: &Viewport) -> io::Result<()> {
    let rule = universe.rule();
    let symbol = |state| if state == 1 && rule.states() == 2 { '#' } else { state_symbol(state) };
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "generation {}, population {}", universe.generation(), universe.live_population())?;
    for row in 0..viewport.height {
        let raster = universe.draw(&Viewport { top: &viewport.top - row, height: 1, ..viewport.clone() });
        let symbols = (0..viewport.width).map(|column| symbol(raster.state(column, 0)));
        let line: String = if rule.is_hexagonal() {
            let indent = iter::repeat_n(' ', (viewport.height - 1 - row) as usize);
            indent.chain(symbols.flat_map(|symbol| [symbol, ' '])).collect()
        } else {
            symbols.collect()
        };
        writeln!(out, "{}", line.trim_end())?;
    }
    out.flush()
}

/// Reads one line, and keeps only its start.
fn asks_for_more(input: &mut impl BufRead) -> io::Result<bool> {
    let mut start = Vec::new();
    input.by_ref().take(80).read_until(b'\n', &mut start)?;
    let quits = start.trim_ascii_start().first().is_some_and(|key| key.eq_ignore_ascii_case(&b'q'));
    Ok(!quits && (start.ends_with(b"\n") || input.skip_until(b'\n')? > 0))
}
