//! Runs a command in a pseudo-terminal, and watches its screen. The viewer's benchmark uses this too.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

/// Only a failure ever waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// The question that the viewer ends its screens with, and the answers of three kinds of terminal.
pub const ATTRIBUTES: &str = "\x1b[c";
pub const PLAIN: &str = "\x1b[?62;22c";
pub const SIXEL: &str = "\x1b[?62;4;22c";
pub const KITTY: &str = "\x1b_Gi=1;OK\x1b\\\x1b[?62;22c";

/// The pixels of a character.
const CHARACTER: (u16, u16) = (7, 16);

pub struct Pty {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    pub parser: vt100::Parser,
    /// All that the command has written.
    pub bytes: Vec<u8>,
    /// What to answer each question for the attributes with, as soon as it is read.
    pub answer: &'static str,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
}

impl Pty {
    pub fn spawn(mut command: CommandBuilder, cols: u16, rows: u16) -> Self {
        let size = PtySize { rows, cols, pixel_width: cols * CHARACTER.0, pixel_height: rows * CHARACTER.1 };
        let pair = native_pty_system().openpty(size).unwrap();
        command.env("TERM", "xterm-256color");
        ["TMUX", "STY", "ZELLIJ"].iter().for_each(|multiplexer| command.env_remove(multiplexer));
        let child = pair.slave.spawn_command(command).unwrap();
        let ((chunks, output), mut reader) = (channel(), pair.master.try_clone_reader().unwrap());
        std::thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                _ = chunks.send(chunk[..length].to_vec());
            }
        });
        let (keyboard, parser) = (pair.master.take_writer().unwrap(), vt100::Parser::new(rows, cols, 0));
        Self { child, master: pair.master, parser, bytes: Vec::new(), answer: PLAIN, keyboard, output }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// How often the output has this text, from an offset on.
    pub fn count_from(&self, offset: usize, text: &str) -> usize {
        self.bytes[offset..].windows(text.len()).filter(|window| *window == text.as_bytes()).count()
    }

    /// Waits until the screen shows this.
    #[track_caller]
    pub fn see(&mut self, text: &str) -> &mut Self {
        self.until(text, |pty| pty.text().contains(text))
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            assert!(self.read(deadline).is_ok(), "waited in vain for {what:?}:\n{}", self.text());
        }
        self
    }

    /// Waits for the command to end.
    #[track_caller]
    pub fn end(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) != Err(RecvTimeoutError::Disconnected) {
            assert!(Instant::now() < deadline, "it did not end:\n{}", self.text());
        }
        self.child.wait().unwrap()
    }

    /// Takes in the next piece of output.
    pub fn read(&mut self, deadline: Instant) -> Result<(), RecvTimeoutError> {
        let time_left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout)?;
        let chunk = self.output.recv_timeout(time_left)?;
        // vte 0.15 can lose the byte after a character that was cut in two, unless the rest of it comes alone.
        let (rest_of_character, others) = chunk.split_at(chunk.iter().take_while(|&&byte| byte >> 6 == 0b10).count());
        self.parser.process(rest_of_character);
        self.parser.process(others);
        let unanswered = self.bytes.len().saturating_sub(ATTRIBUTES.len() - 1);
        self.bytes.extend(chunk);
        _ = self.keyboard.write_all(self.answer.repeat(self.count_from(unanswered, ATTRIBUTES)).as_bytes());
        Ok(())
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            _ = self.child.kill();
        }
    }
}
