//! Reads the terminal's bytes itself, because crossterm drops some replies and takes others for keys.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::os::fd::{AsFd, AsRawFd};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use crossterm::event::Event as Input;
use filedescriptor::{POLLIN, poll, pollfd};

use super::decoder::{Decoded, Decoder};
use crate::graphics::reply::Reply;
use crate::shell::link::Link;
use crate::shell::message::Message;

/// While a reply is due, an Esc may be its first byte. If nothing follows for this long, it was the key.
const LONGEST_GAP_IN_REPLY: Duration = Duration::from_millis(40);

pub struct Reader {
    terminal: File,
    decoder: Decoder,
    link: Arc<Link>,
    messages: Sender<Message>,
}

impl Reader {
    pub const READS_REPLIES: bool = true;

    pub fn open(link: Arc<Link>, messages: Sender<Message>) -> io::Result<Self> {
        let stdin = io::stdin();
        let terminal =
            if stdin.is_terminal() { stdin.as_fd().try_clone_to_owned()?.into() } else { File::open("/dev/tty")? };
        Ok(Self { terminal, decoder: Decoder::default(), link, messages })
    }

    /// The next input, unless none begins within `patience`. It fails once the terminal has hung up.
    pub fn next(&mut self, patience: Option<Duration>) -> io::Result<Option<Input>> {
        let deadline = patience.map(|patience| Instant::now() + patience);
        loop {
            match self.decoder.next() {
                Decoded::Input(input) => return Ok(Some(input)),
                Decoded::Reply(reply) => self.pass_on(reply),
                Decoded::Ambiguous => {
                    let is_reply_due = self.link.questions().awaited_until(Instant::now()).is_some();
                    let gap = if is_reply_due { LONGEST_GAP_IN_REPLY } else { Duration::ZERO };
                    if !self.read_until(Some(Instant::now() + gap))? {
                        self.decoder.take_as_keys();
                    }
                }
                Decoded::Nothing if self.read_until(deadline)? => {}
                Decoded::Nothing => return Ok(None),
            }
        }
    }

    fn pass_on(&self, reply: Reply) {
        if matches!(reply, Reply::Attributes { .. }) {
            self.link.note_answer();
        }
        _ = self.messages.send(Message::Reply(reply));
    }

    /// Returns whether any bytes came in time.
    fn read_until(&mut self, deadline: Option<Instant>) -> io::Result<bool> {
        loop {
            match self.try_read(deadline.map(|deadline| deadline - Instant::now())) {
                Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) => {}
                outcome => return outcome.inspect_err(|_| self.link.note_hang_up()),
            }
        }
    }

    fn try_read(&mut self, timeout: Option<Duration>) -> io::Result<bool> {
        // The system counts in whole milliseconds.
        let timeout = timeout.map(|timeout| Duration::from_millis(timeout.as_micros().div_ceil(1000) as u64));
        match poll(&mut [pollfd { fd: self.terminal.as_raw_fd(), events: POLLIN, revents: 0 }], timeout) {
            Ok(0) => return Ok(false),
            Ok(_) => {}
            Err(filedescriptor::Error::Poll(error) | filedescriptor::Error::Io(error)) => return Err(error),
            Err(error) => return Err(io::Error::other(error)),
        }
        let mut bytes = [0; 4096];
        match self.terminal.read(&mut bytes)? {
            0 => return Err(ErrorKind::UnexpectedEof.into()),
            length => self.decoder.push(&bytes[..length]),
        }
        Ok(true)
    }
}
