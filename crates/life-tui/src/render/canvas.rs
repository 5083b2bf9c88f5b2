//! Draws the cells, and over them the selection, the floating paste, the cursor and the signs.

use life_core::Bounds;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::palette::Palette;
use super::{Theme, glyphs};
use crate::app::{App, Mode};
use crate::numbers::brief;
use crate::rules::has_b0;
use crate::view::{Picture, Point, Projection, View, Zoom};

/// Tells whether the character at a column and row of the canvas shows any of some cells.
type Shows<'a> = Box<dyn Fn(i32, i32) -> bool + 'a>;

/// The layers of the canvas, from the bottom up.
struct Layers<'a> {
    theme: &'a Theme,
    palette: Palette<'a>,
    projection: &'a Projection,
    grid: Option<Shows<'a>>,
    selection: Option<Shows<'a>>,
    /// The universe together with the floating paste.
    cells: Picture,
    floating: Option<Picture>,
    cursor: Option<Shows<'a>>,
}

pub fn draw(app: &App, theme: &Theme, canvas: Rect, buffer: &mut Buffer) {
    let projection = app.view.projection();
    let area = Rect::from((canvas.as_position(), projection.used));
    let layers = Layers::new(app, &projection, theme);
    for at in Rect::from(area.as_size()).positions() {
        let (glyph, style) = layers.look(at);
        buffer[(area.x + at.x, area.y + at.y)].set_char(glyph).set_style(style);
    }
    let unobstructed = matches!(app.mode, Mode::Viewing);
    match &app.frame.nearest_live {
        Some(nearest_live) if layers.cells.is_blank() => point_to(nearest_live, &app.view, theme, area, buffer),
        None if app.frame.bounds.is_none() && unobstructed => {
            let (text, advice) = match (app.frame.evolved, has_b0(&app.frame.rule)) {
                (true, true) => (" Only the background is left, which B0 brings to life ", " b steps back, r resets "),
                (true, false) => (" All cells have died ", " b steps back, r resets "),
                (false, true) => (" No cell differs from the background ", " e draws, / opens the library "),
                (false, false) => (" The universe is empty ", " e draws, / opens the library "),
            };
            let middle = canvas.centered_vertically(Constraint::Length(2));
            for (line, row) in [Line::styled(text, theme.strong), Line::raw(advice)].into_iter().zip(middle.rows()) {
                sign(&line, row.centered_horizontally(Constraint::Length(line.width() as u16)), buffer);
            }
        }
        _ => {}
    }
}

impl<'a> Layers<'a> {
    fn new(app: &App, projection: &'a Projection, theme: &'a Theme) -> Self {
        let showing = |bounds: Bounds| -> Shows<'a> { Box::new(projection.showing(&bounds)) };
        let floating = if let Mode::Placing(stamp) = &app.mode {
            Some(stamp.draw(&projection.viewport, &app.frame.rule))
        } else {
            None
        };
        let has_cursor = matches!(app.mode, Mode::Editing { .. } | Mode::Selecting { .. });
        Self {
            theme,
            palette: Palette::new(&app.frame.rule, theme),
            projection,
            grid: app.frame.rule.grid().map(|grid| showing(grid.bounds(&projection.visible()))),
            selection: app.selection().or(app.mark.clone().map(|mark| mark.bounds)).map(showing),
            cells: floating.iter().fold(app.picture(), |cells, floating| cells.painted(floating, true)),
            floating,
            cursor: has_cursor.then(|| showing(app.cursor.span(&app.cursor))),
        }
    }

    fn look(&self, at: Position) -> (char, Style) {
        let Self { theme, palette, projection, .. } = self;
        let look_of = |picture: &Picture| palette.live(picture, projection, at);
        let live = look_of(&self.cells);
        if let Some(look) = self.cursor_look(at, live) {
            return look;
        }
        let is_selected = self.selection.as_ref().is_some_and(|shows| shows(at.x.into(), at.y.into()));
        let floats = live.is_some() && self.floating.as_ref().and_then(look_of).is_some();
        match live {
            Some(('█' | '#', style)) if floats && projection.zoom <= Zoom::BLOCKS => {
                palette.active((theme.pick('▓', '%'), style))
            }
            Some(look) if floats || is_selected => palette.active(look),
            Some(look) => look,
            None if is_selected => palette.selected(),
            None => (self.background(at), palette.faint()),
        }
    }

    /// Brackets around a cell that is wide enough, and otherwise a cross or the dots in reverse.
    fn cursor_look(&self, at: Position, live: Option<(char, Style)>) -> Option<(char, Style)> {
        let (column, row) = (i32::from(at.x), i32::from(at.y));
        let shows = self.cursor.as_ref().filter(|shows| shows(column, row))?;
        let (live, live_style) = live.unzip();
        let style = self.palette.cursor(live_style);
        match (shows(column - 1, row), shows(column + 1, row)) {
            (false, false) => Some((live.unwrap_or('+'), style)),
            (false, true) => Some(('[', style)),
            (true, false) => Some((']', style)),
            (true, true) => None,
        }
    }

    /// The marks of dead cells, the edge of a bounded grid, and nothing beyond it.
    fn background(&self, at: Position) -> char {
        let (column, row) = (i32::from(at.x), i32::from(at.y));
        let Some(shows_grid) = self.grid.as_ref().filter(|shows| !shows(column, row)) else {
            return if glyphs::marks_a_cell(self.projection, at) { self.theme.pick('·', '.') } else { ' ' };
        };
        let is_hexagonal = self.projection.is_hexagonal;
        let mut neighbors = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)].into_iter();
        let (unicode, ascii) = match neighbors.find(|(right, down)| shows_grid(column + right, row + down)) {
            Some((_, 0)) if is_hexagonal => ('╱', '/'),
            Some((_, 0)) => ('│', '|'),
            Some((0, _)) => ('─', '-'),
            _ if is_hexagonal => (' ', ' '),
            Some((1, 1)) => ('┌', '+'),
            Some((-1, 1)) => ('┐', '+'),
            Some((1, -1)) => ('└', '+'),
            Some(_) => ('┘', '+'),
            None => (' ', ' '),
        };
        self.theme.pick(unicode, ascii)
    }
}

/// An arrow at the edge of the canvas, on the line from its middle to the live cells.
fn point_to(nearest_live: &Point, view: &View, theme: &Theme, area: Rect, buffer: &mut Buffer) {
    let (dx, dy) = (&nearest_live.x - &view.camera.center.x, &nearest_live.y - &view.camera.center.y);
    let distance = dx.abs().max(dy.abs());
    let excess = distance.bits().saturating_sub(52) as u32;
    let (dx, dy) = ((dx >> excess).to_f64(), (dy >> excess).to_f64());
    let dx = if view.is_hexagonal { dx + dy / 2.0 } else { dx };
    let eighth = (dy.atan2(dx) / std::f64::consts::FRAC_PI_4).round().rem_euclid(8.0) as usize;
    let arrow =
        theme.pick(["→", "↗", "↑", "↖", "←", "↙", "↓", "↘"], [">", "^>", "^", "<^", "<", "<v", "v", "v>"])[eighth];
    let text = format!("live cells, {} away (f fits)", brief(&distance));
    let line =
        Line::styled(if dx < 0.0 { format!("{arrow} {text} ") } else { format!(" {text} {arrow}") }, theme.accent);
    // A character is twice as high as it is wide. The place runs from 0 to 1 across the canvas.
    let (across, down) = (dx / f64::from(area.width), -dy / 2.0 / f64::from(area.height));
    let place =
        |along: f64, space: u16| ((0.5 + along / across.abs().max(down.abs()) / 2.0) * f64::from(space)).round() as u16;
    let width = area.width.min(line.width() as u16);
    let (x, y) = (place(across, area.width - width), place(down, area.height.saturating_sub(1)));
    sign(&line, Rect::new(area.x + x, area.y + y, width, 1).intersection(area), buffer);
}

fn sign(line: &Line, area: Rect, buffer: &mut Buffer) {
    Clear.render(area, buffer);
    line.render(area, buffer);
}
