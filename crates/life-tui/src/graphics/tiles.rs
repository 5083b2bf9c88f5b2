//! Cuts the screen into tiles, and sends those whose pixels have changed.

use std::io;

use crossterm::cursor::MoveTo;
use crossterm::queue;
use life_core::{Area, Bitmap};
use ratatui::layout::{Rect, Size};

use super::{Protocol, kitty, sixel};

/// In pixels, at most. Terminals spend time on each image, and xterm takes none of over 1,000 pixels a side.
const TILE: Size = Size::new(512, 256);

/// The pixels of a whole screen.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Overlay {
    /// Each character is either clear all over or not at all.
    pub bitmap: Bitmap,
    /// The size of a character.
    pub character: Size,
}

impl Overlay {
    pub fn clear(screen: Size, character: Size) -> Self {
        let pixels = |characters: u16, each: u16| usize::from(characters) * usize::from(each);
        let bitmap = Bitmap::clear(pixels(screen.width, character.width), pixels(screen.height, character.height));
        Self { bitmap, character }
    }

    /// The pixels of some characters.
    pub fn area(&self, characters: Rect) -> Area {
        let (width, height) = (usize::from(self.character.width), usize::from(self.character.height));
        let [left, right, top, bottom] =
            [characters.left(), characters.right(), characters.top(), characters.bottom()].map(usize::from);
        (left * width..right * width, top * height..bottom * height)
    }

    /// The least rectangle around those characters of `tile` that have pixels and are `wanted`.
    fn around(&self, tile: Rect, wanted: impl Fn(Rect) -> bool) -> Option<Rect> {
        let has_pixels = |(across, down): Area| self.bitmap.row(down.start)[across.start] != Bitmap::CLEAR;
        let characters = tile.positions().map(|at| Rect::from((at, Size::new(1, 1))));
        characters.filter(|&character| has_pixels(self.area(character)) && wanted(character)).reduce(Rect::union)
    }

    fn tiles(&self) -> impl Iterator<Item = Rect> {
        let Size { width, height } = self.character;
        let count = |pixels: usize, each: u16| (pixels / usize::from(each)) as u16;
        let screen = Rect::new(0, 0, count(self.bitmap.width(), width), count(self.bitmap.height(), height));
        let tile = Size::new(TILE.width / width, TILE.height / height);
        let in_row = move |y| {
            (0..screen.width).step_by(tile.width.into()).map(move |x| Rect::new(x, y, tile.width, tile.height))
        };
        (0..screen.height).step_by(tile.height.into()).flat_map(in_row).map(move |tile| tile.intersection(screen))
    }
}

/// Writes what turns the pixels `shown` into `next`, which must be of the same size. Text has to be written first,
/// because that is what erases sixels.
///
/// Returns the characters that sixels were drawn over. Some terminals erase the text there, even under clear pixels.
pub fn send_changes(
    shown: Option<&Overlay>,
    next: &Overlay,
    protocol: Protocol,
    out: &mut Vec<u8>,
) -> io::Result<Vec<Rect>> {
    let has_changed = |characters| shown.is_none_or(|shown| !shown.bitmap.matches(&next.bitmap, next.area(characters)));
    let mut overdrawn = Vec::new();
    for (id, tile) in (1..).zip(next.tiles()).filter(|&(_, tile)| has_changed(tile)) {
        match protocol {
            Protocol::Kitty => match next.around(tile, |_| true) {
                Some(part) => {
                    queue!(out, MoveTo(part.x, part.y))?;
                    kitty::show(&next.bitmap.cropped(next.area(part), usize::MAX), id, part.as_size(), out)?;
                }
                None => kitty::delete(id, out)?,
            },
            Protocol::Sixel { registers } => {
                if let Some(part) = next.around(tile, has_changed) {
                    queue!(out, MoveTo(part.x, part.y))?;
                    sixel::show(&next.bitmap.cropped(next.area(part), registers), out)?;
                    overdrawn.push(part);
                }
            }
        }
    }
    Ok(overdrawn)
}
