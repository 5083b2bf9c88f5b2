//! Reads MCell files: tagged lines, with run-length data on those tagged `#L`.

use life_core::{Grid, Int, Overlay, Rule};

use super::{Reading, rle};
use crate::error::{Cause, Fault};
use crate::text::{self, Excerpt};

const READ_TAGS: [&str; 7] = ["#MCell", "#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP", "#L"];
/// The games whose rules MCell spells as Golly does.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];
/// How the two lists of the game "Rules table" begin that Golly knows.
const LIFE_TABLE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
/// The state in LifeHistory of each state of a table that goes on after [`HISTORY_TABLE`].
const EXTENDED_HISTORY_STATES: [u8; 9] = [0, 1, 2, 5, 4, 3, 6, 1, 4];

pub(crate) fn read(reading: &mut Reading, text: &str) -> Result<(), Fault> {
    let value = |tag| text::filled_lines(text).find_map(|line| text::tagged(tag, line));
    let (game, rule) = (value("#GAME").unwrap_or("Life"), value("#RULE").unwrap_or_default());
    let mut is_extended_history = false;
    if let Some(rule) = value("#GOLLY") {
        // Golly's own tag names the rule in its terms, whatever the game.
        reading.set_rule(rule)?;
    } else if let Some(rest) = rule.strip_prefix(HISTORY_TABLE) {
        reading.document.snapshot.rule = Rule::LIFE.with_overlay(Some(Overlay::History))?;
        is_extended_history = rest.starts_with(',');
    } else if rule.starts_with(LIFE_TABLE) {
        reading.document.snapshot.rule = Rule::LIFE;
    } else if GAMES.iter().any(|known| game.eq_ignore_ascii_case(known)) {
        reading.set_rule(rule)?;
    } else {
        return Err(reading.fault(game, Cause::Game(Excerpt::of(game))));
    }
    for line in text::filled_lines(text) {
        if text::tagged("#D", line).is_some() {
            reading.add_labeled_comment(&line["#D".len()..]);
        } else if !READ_TAGS.iter().any(|tag| text::tagged(tag, line).is_some()) {
            reading.pass_over(line);
        }
    }
    let highest = if is_extended_history { EXTENDED_HISTORY_STATES.len() as u8 - 1 } else { reading.highest_state() };
    let mut pattern = rle::decode(reading, text, rle::Dialect::MCell, highest, (0, 0))?.pattern;
    if is_extended_history {
        pattern = pattern.map_states(|state| EXTENDED_HISTORY_STATES.get(usize::from(state)).copied().unwrap_or(1));
    }
    reading.document.snapshot.pattern = pattern;
    if let Some(board) = value("#BOARD") {
        let grid = read_board(reading, board, value("#WRAP") == Some("1"))?;
        let bounded = reading.document.snapshot.rule.try_with_grid(Some(grid));
        reading.document.snapshot.rule = bounded.map_err(|error| reading.fault(board, error))?;
        center(reading, reading.document.snapshot.rule.grid().unwrap_or(grid))?;
    }
    Ok(())
}

fn read_board(reading: &Reading, board: &str, wraps: bool) -> Result<Grid, Fault> {
    let side = |digits: &str| digits.trim().parse::<u64>().ok();
    let size = board.split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
    let (width, height) = size.ok_or_else(|| reading.unexpected(board, "a size such as 60x40"))?;
    let grid = if wraps { Grid::torus(width, height) } else { Grid::plane(width, height) };
    grid.map_err(|error| reading.fault(board, error))
}

/// Where the spare columns or rows are odd in number, the larger half is on the left or above.
/// As in Golly, dead columns and rows at the start of the data come on top of that.
fn center(reading: &mut Reading, grid: Grid) -> Result<(), Fault> {
    let Some(bounds) = reading.document.snapshot.pattern.bounds() else { return Ok(()) };
    let start = |side: u64, extent: Int| match side {
        0 => Int::from(0),
        _ => ((Int::from(side) + 1 - extent).max(Int::from(0)) >> 1) - side / 2,
    };
    let (left, top) = (start(grid.width(), bounds.width()), -start(grid.height(), bounds.height()));
    reading.move_pattern(&left, &top)
}
