//! Real pixels: what to ask a terminal, what its replies mean, and the bytes that put a bitmap on its screen.
//!
//! Nothing here touches the terminal.

mod abilities;
mod kitty;
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix reads replies"))]
pub mod reply;
mod sixel;
#[cfg(test)]
pub mod tests;
mod tiles;

pub use abilities::{Abilities, Protocol, Support};
pub use kitty::DELETE_ALL as DELETE_KITTY_IMAGES;
pub use tiles::{Overlay, send_changes};
