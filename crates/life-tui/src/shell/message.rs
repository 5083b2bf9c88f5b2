//! What wakes the shell.

use crate::app::Event;
use crate::graphics::reply::Reply;

pub enum Message {
    Event(Event),
    /// The simulation has a frame to take.
    FrameReady,
    /// The terminal has answered a question.
    #[cfg_attr(not(unix), expect(dead_code))]
    Reply(Reply),
    /// The terminal's size or font has changed.
    Resized,
    /// The process has been asked to stop.
    #[cfg_attr(not(unix), expect(dead_code))]
    Stop,
    /// The process has been continued after a stop.
    #[cfg_attr(not(unix), expect(dead_code))]
    Continued,
    /// Some thread has panicked.
    Panicked,
    /// A signal, or the loss of the terminal.
    End {
        signal: Option<i32>,
    },
}
