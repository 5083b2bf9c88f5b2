//! A camera in front of a canvas, and the ways in which it moves.

use std::sync::Arc;

use life_core::{Bounds, Int};
use ratatui::layout::{Position, Size};

use super::{Framing, Point, Projection, Tracking, Zoom};

/// A fit includes the labels within this many cells of a pattern, or within its own size if that is more.
const LABEL_REACH: i32 = 64;

/// The part of the screen that shows cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Canvas {
    /// In characters.
    pub size: Size,
    /// The most dots along either side.
    pub limit: Option<u32>,
    /// The size of a character, if cells are drawn in real pixels.
    pub character_pixels: Option<Size>,
}

impl Canvas {
    pub fn new(size: Size) -> Self {
        Self { size, limit: None, character_pixels: None }
    }
}

/// All that decides which cells are on screen, at any generation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct View {
    pub camera: Framing,
    pub canvas: Canvas,
    pub tracking: Tracking,
    /// Whether the user is aiming at cells. A camera that keeps the pattern in view then waits.
    pub is_aiming: bool,
    pub is_hexagonal: bool,
    /// The size of the minimap in characters, if there is one.
    pub minimap: Option<Size>,
    /// Whether the user has asked for neighbor counts.
    pub wants_counts: bool,
    /// The cells of the labels that a fit takes into account.
    pub labels: Arc<[Point]>,
}

impl View {
    pub fn new(canvas: Canvas) -> Self {
        Self {
            camera: Framing::default(),
            canvas,
            tracking: Tracking::Fixed,
            is_aiming: false,
            is_hexagonal: false,
            minimap: None,
            wants_counts: false,
            labels: Arc::default(),
        }
    }

    pub fn projection(&self) -> Projection {
        Projection::new(&self.camera, self.canvas, self.is_hexagonal)
    }

    /// Whether neighbor counts are wanted, and have room.
    pub fn shows_counts(&self) -> bool {
        self.wants_counts && self.camera.zoom <= Zoom::LARGE
    }

    /// How many cells this many braille points span; at least one.
    pub fn cells(&self, points: u32) -> Int {
        Int::from((points >> self.camera.zoom.magnification()).max(1)) << self.camera.zoom.scale()
    }

    /// The cell that lies so many cells to the right of `from` and above it, on screen.
    pub fn offset(&self, from: &Point, right: Int, up: Int) -> Point {
        let to = from.shifted(right, up);
        if !self.is_hexagonal {
            return to;
        }
        // Straight up is north and north-west by turns.
        let scale = self.projection().viewport.scale;
        let slant = |cell: &Point| (&cell.y >> (scale + 1)) << scale;
        to.shifted(slant(from) - slant(&to), 0)
    }

    /// Looks at `center`, and stops tracking.
    pub fn move_to(&mut self, center: Point) {
        self.camera.center = center;
        self.tracking = Tracking::Fixed;
    }

    pub fn stop_following(&mut self) {
        if matches!(self.tracking, Tracking::Follow(_)) {
            self.tracking = Tracking::Fixed;
        }
    }

    /// Moves just far enough that `cell` is under `character`.
    pub fn pin(&mut self, cell: &Point, character: Position) {
        let there = self.projection().cell_at(character);
        self.move_to(self.camera.center.shifted(&cell.x - there.x, &cell.y - there.y));
    }

    /// Moves just far enough that `cell` is on screen.
    pub fn reveal(&mut self, cell: &Point) {
        let scale = self.projection().viewport.scale;
        let whole_dots = |from: &Int, to: &Int| ((to >> scale) - (from >> scale)) << scale;
        let nearest = self.projection().nearest_on_screen(cell);
        if nearest != *cell {
            self.move_to(self.offset(&self.camera.center, 0.into(), whole_dots(&nearest.y, &cell.y)));
            // On a hexagonal grid, how far to go sideways shows only once the row is on screen.
            let nearest = self.projection().nearest_on_screen(cell);
            self.move_to(self.camera.center.shifted(whole_dots(&nearest.x, &cell.x), 0));
        }
    }

    /// Zooms about the middle. That ends fitting, but not following.
    pub fn set_zoom(&mut self, zoom: Zoom) {
        self.camera.zoom = zoom;
        if self.tracking == Tracking::Fit {
            self.tracking = Tracking::Fixed;
        }
    }

    /// Shows all of `bounds`, as large as possible but no closer than `closest`.
    pub fn fit(&mut self, bounds: &Bounds, closest: Zoom) {
        // No canvas is 2^20 pixels wide, so the search can begin that many levels from the size of the bounds.
        let too_close = Zoom::new(bounds.width().max(bounds.height()).bits().min(2048) as i32 - 20);
        self.camera = Framing { center: Point::center_of(bounds), zoom: closest.max(too_close) };
        // A canvas of one dot never holds bounds that straddle an axis, however far out it is.
        let widest = too_close.out(24);
        while !self.projection().shows(bounds) && self.camera.zoom < widest {
            self.camera.zoom = self.camera.zoom.out(1);
        }
    }

    /// The rectangle around `cells` and the labels near them.
    pub fn with_labels(&self, cells: &Bounds) -> Bounds {
        let reach = cells.width().max(cells.height()).max(LABEL_REACH.into());
        let is_near = |label: &&Point| {
            let nearest = label.clamped(cells);
            (nearest.x - &label.x).abs().max((nearest.y - &label.y).abs()) <= reach
        };
        self.labels.iter().filter(is_near).fold(cells.clone(), |all, Point { x, y }| {
            Bounds::new(x.min(&all.left), x.max(&all.right), y.min(&all.bottom), y.max(&all.top))
        })
    }

    /// Shows a square that the user asked for, with the largest cells that fit.
    ///
    /// Braille is hard to read. So a square that needs it is cut at the top and bottom, or at the sides, if half blocks
    /// then show its other two edges and all the `cells`.
    pub fn fit_square(&mut self, square: &Bounds, cells: Option<&Bounds>) {
        self.fit(square, Zoom::CLOSEST);
        let is_braille = self.canvas.character_pixels.is_none() && self.camera.zoom > Zoom::HALF_BLOCKS;
        let Some(cells) = cells.filter(|_| is_braille) else { return };
        let middle = Point::center_of(cells);
        let across = Bounds::new(&square.left - 1, &square.right + 1, &middle.y, &middle.y);
        let upright = Bounds::new(&middle.x, &middle.x, &square.bottom - 1, &square.top + 1);
        for edge_to_edge in [across, upright] {
            let mut closer = self.clone();
            closer.camera = Framing { center: Point::center_of(&edge_to_edge), zoom: Zoom::HALF_BLOCKS };
            if closer.projection().shows(&edge_to_edge) && closer.projection().shows(cells) {
                return *self = closer;
            }
        }
    }

    /// The view as its tracking has it, for a universe at this generation with these bounds.
    ///
    /// The app moves its camera by this when a frame arrives, and the simulation uses it to know which cells that frame
    /// must show.
    pub fn tracked(&self, generation: &Int, bounds: Option<&Bounds>) -> Self {
        let mut moved = self.clone();
        match (&self.tracking, bounds) {
            (Tracking::Follow(trajectory), _) => moved.camera.center = trajectory.at(generation),
            (Tracking::Fit, Some(bounds)) if !self.is_aiming && !self.frames_well(bounds) => {
                // The margin is room to grow, so the next move is a long way off.
                moved.fit(&with_margins(&self.with_labels(bounds), 1), Zoom::BLOCKS);
            }
            _ => {}
        }
        moved
    }

    /// Whether all of `bounds` shows, and not as a speck. The slack keeps a pulsing pattern from shaking the screen.
    pub fn frames_well(&self, bounds: &Bounds) -> bool {
        let mut roomy = self.clone();
        roomy.fit(&with_margins(&self.with_labels(bounds), 8), Zoom::BLOCKS);
        self.camera.zoom <= roomy.camera.zoom && self.projection().shows(bounds)
    }
}

/// Larger on every side by so many eighths of its size.
fn with_margins(bounds: &Bounds, eighths: i32) -> Bounds {
    let (across, down) = ((bounds.width() * eighths) >> 3, (bounds.height() * eighths) >> 3);
    Bounds::new(&bounds.left - &across, &bounds.right + &across, &bounds.bottom - &down, &bounds.top + &down)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In characters, and in the pixels of three fonts.
    fn views(columns: u16, rows: u16, zoom: i32) -> impl Iterator<Item = View> {
        let fonts = [None, Some((6, 13)), Some((9, 18)), Some((16, 40))];
        let kinds = fonts.into_iter().flat_map(|font| [(font, false), (font, true)]);
        kinds.map(move |(font, is_hexagonal)| {
            let canvas = Canvas { character_pixels: font.map(Size::from), ..Canvas::new(Size::new(columns, rows)) };
            View {
                camera: Framing { center: Point::new(-7, 3), zoom: Zoom::new(zoom) },
                is_hexagonal,
                ..View::new(canvas)
            }
        })
    }

    #[test]
    fn the_cell_under_a_character_is_drawn_in_that_character_and_is_on_screen() {
        for view in (-4..5).chain([69]).flat_map(|zoom| views(21, 7, zoom)) {
            let projection = view.projection();
            for at in ratatui::layout::Rect::from(projection.used).positions() {
                let cell = projection.cell_at(at);
                assert!(projection.showing(&cell.span(&cell))(at.x.into(), at.y.into()), "{view:?}, {at}");
                assert_eq!(projection.nearest_on_screen(&cell), cell, "{view:?}, {at}");
                assert_eq!(cell.clamped(&projection.visible()), cell, "{view:?}, {at}");
            }
        }
    }

    #[test]
    fn a_fit_is_the_closest_zoom_that_shows_everything() {
        for (bits, mut view) in
            [3, 9, 40, 300].into_iter().flat_map(|bits| views(73, 20, 0).map(move |view| (bits, view)))
        {
            let bounds = Bounds::new(-5, Int::from(3) << bits, 17, 40);
            view.fit(&bounds, Zoom::LARGE);
            assert!(view.projection().shows(&bounds), "{bits} bits");
            view.set_zoom(view.camera.zoom.out(-1));
            assert!(!view.projection().shows(&bounds), "{bits} bits");
        }
    }

    #[test]
    fn a_cell_in_any_direction_is_revealed() {
        for start in (-4..5).flat_map(|zoom| views(41, 13, zoom)) {
            for cell in [(900, 3), (-900, 4), (0, 901), (0, -900), (901, 900)].map(|(x, y)| Point::new(x, y)) {
                let mut view = start.clone();
                view.reveal(&cell);
                assert!(view.projection().shows(&cell.span(&cell)), "{start:?}, {cell}");
            }
        }
    }

    #[test]
    fn real_pixels_halve_down_to_one_and_then_cover_more_cells() {
        let ratios = |font: usize| {
            (-4..5).map(|zoom| views(9, 9, zoom).nth(2 * font).unwrap().projection().ratio()).collect::<Vec<_>>()
        };
        assert_eq!(ratios(0), ["16:1", "8:1", "4:1", "2:1", "1:1", "1:2", "1:4", "1:8", "1:16"]);
        assert_eq!(ratios(1), ["52:1", "26:1", "13:1", "7:1", "3:1", "2:1", "1:1", "1:2", "1:4"]);
        assert_eq!(ratios(2), ["72:1", "36:1", "18:1", "9:1", "5:1", "2:1", "1:1", "1:2", "1:4"]);
    }

    #[test]
    fn a_limit_caps_the_dots_at_any_zoom() {
        let mut view = View::new(Canvas::new(Size::new(80, 20)));
        view.canvas.limit = Some(10);
        view.move_to(Point::default());
        assert_eq!((view.projection().visible(), view.projection().used), (Bounds::square(10), Size::new(20, 10)));
        view.set_zoom(Zoom::new(0));
        assert_eq!((view.projection().visible(), view.projection().used), (Bounds::square(10), Size::new(5, 3)));
    }
}
