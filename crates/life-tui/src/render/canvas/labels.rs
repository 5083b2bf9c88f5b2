//! Draws the labels of a pattern's LifeViewer script over the canvas.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use crate::app::App;
use crate::numbers::readable;
use crate::render::Theme;
use crate::view::{Point, Projection};

/// Text does not shrink with the zoom, so a label that would cover an earlier one is left out.
pub fn draw(app: &App, projection: &Projection, theme: &Theme, canvas: Rect, buffer: &mut Buffer) {
    let frame = &app.frame;
    let (generation, population) = (readable(&frame.generation), readable(&frame.population));
    let mut taken: Vec<Rect> = Vec::new();
    for (label, cell) in frame.metadata.labels_at(&frame.generation) {
        let Some(anchor) = anchor(&cell, projection, canvas) else { continue };
        let lines: Vec<Line> = label.lines(&generation, &population).into_iter().map(Line::raw).collect();
        let area = around(anchor, &lines, canvas);
        if area.is_empty() || taken.iter().any(|other| other.intersects(area)) {
            continue;
        }
        taken.push(area);
        Clear.render(area, buffer);
        for (line, row) in lines.into_iter().zip(area.rows()) {
            // A line that is too long keeps its beginning.
            let line = if line.width() > row.width.into() { line } else { line.centered() };
            line.style(theme.strong).render(row, buffer);
        }
    }
}

/// The character that shows the cell, if one does.
fn anchor(cell: &Point, projection: &Projection, canvas: Rect) -> Option<Position> {
    let (column, row) = projection.character_of(cell);
    let middle = column + i32::from(projection.dot.width / projection.character.width / 2);
    projection
        .shows(&cell.span(cell))
        .then(|| Position::new(canvas.x + middle.max(0) as u16, canvas.y + row.max(0) as u16))
}

/// The first line is centered on the anchor, as far as the text then stays on the canvas.
fn around(anchor: Position, lines: &[Line], canvas: Rect) -> Rect {
    let width = lines.iter().map(Line::width).max().unwrap_or(0).min(canvas.width.into()) as u16;
    let height = lines.len().min(canvas.height.into()) as u16;
    Rect::new(anchor.x.saturating_sub(width / 2), anchor.y, width, height).clamp(canvas)
}
