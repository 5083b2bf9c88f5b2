//! Divides the terminal among the parts of the screen. A small terminal gives up the least needed parts first.

use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};

/// Six characters of label and a tick.
const GUTTER_WIDTH: u16 = 7;

/// A side panel leaves at least 80 columns to the rest.
const LEAST_SIZE_WITH_PANEL: Size = Size::new(120, 16);
/// Comments are usually written for this many columns.
const WIDEST_PANEL: u16 = 80;
const TALLEST_MINIMAP: u16 = 14;

/// The parts that the user turns on and off.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub graph: bool,
    pub panel: bool,
}

pub struct Regions {
    pub title: Rect,
    /// The labels of the y axis.
    pub gutter: Rect,
    pub canvas: Rect,
    pub graph: Rect,
    /// The side panel with its border, and the two parts inside it.
    pub panel: Rect,
    pub minimap: Rect,
    pub info: Rect,
    pub status: Rect,
    pub hints: Rect,
}

impl Regions {
    /// With a gutter, the row below the canvas is free for the x axis.
    pub fn new(size: Size, extras: Extras) -> Self {
        let has_axes = size.height >= 10 && size.width >= 30;
        let length = |wanted: bool, length| Constraint::Length(if wanted { length } else { 0 });
        let [title, body, status, hints] = Layout::vertical([
            length(size.height >= 8, 1),
            Constraint::Fill(1),
            length(size.height >= 2, 1),
            length(size.height >= 5, 1),
        ])
        .areas(Rect::from(size));

        let panel_width = length(extras.panel && has_room_for_panel(size), (size.width / 3).min(WIDEST_PANEL));
        let [plane, panel] = Layout::horizontal([Constraint::Fill(1), panel_width]).areas(body);
        let minimap_height = Constraint::Length((panel.height / 3).min(TALLEST_MINIMAP));
        let [minimap, info] =
            Layout::vertical([minimap_height, Constraint::Fill(1)]).spacing(1).areas(panel.inner(Margin::new(2, 1)));

        let graph_height = length(extras.graph && has_axes, (size.height / 5).clamp(5, 10));
        let [middle, _x_axis, graph] =
            Layout::vertical([Constraint::Fill(1), length(has_axes, 1), graph_height]).areas(plane);
        let [gutter, canvas] = Layout::horizontal([length(has_axes, GUTTER_WIDTH), Constraint::Fill(1)]).areas(middle);
        Self { title, gutter, canvas, graph, panel, minimap, info, status, hints }
    }

    /// Where a dialog or a notice may go.
    pub fn above_status(&self) -> Rect {
        Rect::new(0, 0, self.status.width, self.status.y)
    }
}

pub fn has_room_for_panel(size: Size) -> bool {
    size.width >= LEAST_SIZE_WITH_PANEL.width && size.height >= LEAST_SIZE_WITH_PANEL.height
}
