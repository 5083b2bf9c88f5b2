//! Draws the layers of the canvas in characters.

use life_core::{Bounds, NeighborCount};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::layers::{Layers, label};
use crate::render::palette::Palette;
use crate::render::{Theme, glyphs};
use crate::view::{Picture, Zoom};

/// Tells whether the character at a column and row of the canvas shows any of some cells.
type Shows<'a> = Box<dyn Fn(i32, i32) -> bool + 'a>;

/// An upright line, a level one and a slanted one, each in Unicode and in ASCII.
type Lines = [(char, char); 3];
const SOLID: Lines = [('│', '|'), ('─', '-'), ('╱', '/')];
const DASHED: Lines = [('╎', ':'), ('╌', '-'), ('╱', '/')];

struct CharacterCanvas<'a> {
    layers: &'a Layers<'a>,
    theme: &'a Theme,
    palette: Palette<'a>,
    grid: Option<Shows<'a>>,
    square: Option<Shows<'a>>,
    selection: Option<Shows<'a>>,
    cursor: Option<Shows<'a>>,
}

pub fn draw(layers: &Layers, theme: &Theme, area: Rect, buffer: &mut Buffer) {
    let showing = |bounds: &Option<Bounds>| Some(Box::new(layers.projection.showing(bounds.as_ref()?)) as Shows);
    let canvas = CharacterCanvas {
        layers,
        theme,
        palette: Palette::new(&layers.rule, theme),
        grid: showing(&layers.grid),
        square: showing(&layers.square),
        selection: showing(&layers.selection),
        cursor: showing(&layers.cursor),
    };
    for at in Rect::from(area.as_size()).positions() {
        let (glyph, style) = canvas.look(at);
        buffer[(area.x + at.x, area.y + at.y)].set_char(glyph).set_style(style);
    }
}

impl CharacterCanvas<'_> {
    fn look(&self, at: Position) -> (char, Style) {
        let Self { layers: Layers { projection, cells, floating, .. }, theme, palette, .. } = self;
        let look_of = |picture: &Picture| palette.occupied(picture, projection, at);
        let occupied = look_of(cells);
        if let Some(look) = self.cursor_look(at, occupied).or_else(|| self.count_look(at, occupied)) {
            return look;
        }
        let is_selected = self.selection.as_ref().is_some_and(|shows| shows(at.x.into(), at.y.into()));
        let floats = occupied.is_some() && floating.as_ref().and_then(look_of).is_some();
        match occupied {
            Some(('█' | '#', style)) if floats && projection.zoom <= Zoom::BLOCKS => {
                palette.active((theme.block('▓', '%'), style))
            }
            Some(look) if floats || is_selected => palette.active(look),
            Some(look) => look,
            None if is_selected => palette.selected(),
            None => palette.just_dead(cells, projection, at).unwrap_or_else(|| self.background(at)),
        }
    }

    /// Brackets around a cell that is wide enough, and otherwise a cross or the dots in reverse.
    fn cursor_look(&self, at: Position, occupied: Option<(char, Style)>) -> Option<(char, Style)> {
        let (column, row) = (i32::from(at.x), i32::from(at.y));
        let shows = self.cursor.as_ref().filter(|shows| shows(column, row))?;
        let (occupied, occupied_style) = occupied.unzip();
        let style = self.palette.cursor(occupied_style);
        match (shows(column - 1, row), shows(column + 1, row)) {
            (false, false) => Some((occupied.unwrap_or('+'), style)),
            (false, true) => Some(('[', style)),
            (true, false) => Some((']', style)),
            (true, true) => None,
        }
    }

    /// A cell's label starts where its mark would be. The rest of it has the color of its fate.
    fn count_look(&self, at: Position, occupied: Option<(char, Style)>) -> Option<(char, Style)> {
        let Self { layers, theme, palette, .. } = self;
        let (across, down) = layers.projection.pixels_of(at.x.into(), at.y.into());
        let (column, row) = layers.projection.dot_at(across.start, down.start);
        let count @ NeighborCount { is_live, will_live, .. } = layers.count(column, row)?;
        let style = match (is_live, will_live) {
            (true, false) => palette.on_ground(theme.dying),
            (false, true) => palette.on_ground(theme.newborn).bold(),
            (true, true) => occupied?.1,
            (false, false) => palette.faint(),
        };
        let is_label_at = |offset: u16| {
            at.x >= offset && glyphs::marks_a_cell(&layers.projection, Position::new(at.x - offset, at.y))
        };
        match (0..).zip(label(&count).chars()).find(|&(offset, _)| is_label_at(offset)) {
            Some((_, letter)) => Some((letter, if is_live { style.reversed() } else { style })),
            None if is_live => Some((occupied?.0, style)),
            None if will_live => Some((glyphs::faint_fill(&layers.projection, at, theme)?, style.not_bold())),
            None => None,
        }
    }

    /// The marks of dead cells, the edge of the square, the edge of a bounded grid, and nothing beyond that.
    fn background(&self, at: Position) -> (char, Style) {
        let Self { layers, theme, palette, .. } = self;
        let (column, row) = (i32::from(at.x), i32::from(at.y));
        let is_outside = |shows: &&Shows| !shows(column, row);
        if let Some(grid) = self.grid.as_ref().filter(is_outside) {
            return (self.edge(grid, SOLID, column, row).unwrap_or(' '), palette.faint());
        }
        if let Some(edge) =
            self.square.as_ref().filter(is_outside).and_then(|square| self.edge(square, DASHED, column, row))
        {
            return (edge, palette.faint().not_dim());
        }
        let is_mark = layers.has_marks && glyphs::marks_a_cell(&layers.projection, at);
        (if is_mark { theme.block('·', '.') } else { ' ' }, palette.mark())
    }

    /// The piece of a frame in a character just outside it.
    fn edge(&self, shows: &Shows, [upright, level, slanted]: Lines, column: i32, row: i32) -> Option<char> {
        let is_hexagonal = self.layers.projection.is_hexagonal;
        let mut neighbors = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)].into_iter();
        let (unicode, ascii) = match neighbors.find(|(right, down)| shows(column + right, row + down))? {
            (_, 0) if is_hexagonal => slanted,
            (_, 0) => upright,
            (0, _) => level,
            _ if is_hexagonal => return None,
            (1, 1) => ('┌', '+'),
            (-1, 1) => ('┐', '+'),
            (1, -1) => ('└', '+'),
            _ => ('┘', '+'),
        };
        Some(self.theme.pick(unicode, ascii))
    }
}
