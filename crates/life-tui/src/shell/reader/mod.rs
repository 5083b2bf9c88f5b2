//! Reads the terminal: keys, the mouse and pastes for the caller, and replies and resizes straight for the shell.

#[cfg(unix)]
mod decoder;
#[cfg(unix)]
mod unix;

#[cfg(unix)]
pub use unix::Reader;

#[cfg(not(unix))]
pub use self::other::Reader;

/// Other systems go through crossterm, which passes no replies on.
#[cfg(not(unix))]
mod other {
    use std::io;
    use std::sync::Arc;
    use std::sync::mpsc::Sender;
    use std::time::Duration;

    use crossterm::event::{self, Event as Input};

    use crate::shell::link::Link;
    use crate::shell::message::Message;

    pub struct Reader(Sender<Message>);

    impl Reader {
        pub const READS_REPLIES: bool = false;

        pub fn open(_: Arc<Link>, messages: Sender<Message>) -> io::Result<Self> {
            Ok(Self(messages))
        }

        pub fn next(&mut self, patience: Option<Duration>) -> io::Result<Option<Input>> {
            while patience.map_or(Ok(true), event::poll)? {
                match event::read()? {
                    Input::Resize(..) => _ = self.0.send(Message::Resized),
                    input => return Ok(Some(input)),
                }
            }
            Ok(None)
        }
    }
}
