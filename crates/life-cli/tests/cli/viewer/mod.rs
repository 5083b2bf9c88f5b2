//! The viewer, driven through a pseudo-terminal.

mod gallery;
mod graphics;
mod journeys;
mod panic;
mod pty;
mod resume;
mod soups;
mod terminal;

use std::io::{Read, Write};
use std::process::Command;

use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};
use vt100::{MouseProtocolMode, Screen};

use self::pty::Pty;
use crate::support::{BINARY, Sandbox};

impl Sandbox {
    /// `life` at 80×24, once it has drawn its screen.
    fn viewer(&self, args: &str) -> Pty {
        let mut pty = self.in_terminal([BINARY].into_iter().chain(args.split_whitespace()));
        pty.see("q quit");
        pty
    }

    /// A script in which `$0` is `life`, run by a shell with job control.
    fn shell(&self, script: &str) -> Pty {
        self.in_terminal(["sh", "-mc", script, BINARY])
    }

    /// Runs a script in which `$0` is `life`, types `keys`, and closes the terminal once it shows `text`.
    fn hung_up_on_at(&self, text: &str, script: &str, keys: &str) -> Box<dyn Child + Send + Sync> {
        // A `Pty` reads on a thread of its own, which would hold the terminal open.
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let child = pair.slave.spawn_command(self.terminal_command(["sh", "-c", script, BINARY])).unwrap();
        let mut output = pair.master.try_clone_reader().unwrap();
        // The master's own writer would type Enter when it is dropped.
        let mut keyboard = filedescriptor::FileDescriptor::dup(&pair.master.as_raw_fd().unwrap()).unwrap();
        let mut parser = vt100::Parser::default();
        let mut see = |text| {
            let mut chunk = [0; 4096];
            while !parser.screen().contents().contains(text) {
                let length = output.read(&mut chunk).unwrap();
                parser.process(&chunk[..length]);
            }
        };
        see("q quit");
        keyboard.write_all(keys.as_bytes()).unwrap();
        see(text);
        child
    }

    fn in_terminal<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Pty {
        Pty::spawn(self.terminal_command(words), 80, 24)
    }

    fn terminal_command<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> CommandBuilder {
        let mut command = CommandBuilder::from_argv(words.into_iter().map(Into::into).collect());
        command.cwd(self.path(""));
        command.env_remove("NO_COLOR");
        self.environment().iter().for_each(|(variable, value)| command.env(variable, value));
        command.env("TERM", "xterm-256color");
        command
    }
}

fn send_signal(name: &str, process_id: &str) {
    assert!(Command::new("sh").args(["-c", "kill -s $0 $1", name, process_id]).status().unwrap().success());
}

impl Pty {
    /// As a terminal with bracketed paste does.
    fn paste(&mut self, text: &str) -> &mut Self {
        self.send(&format!("\x1b[200~{}\x1b[201~", text.replace('\n', "\r")))
    }

    fn signal(&mut self, name: &str) -> &mut Self {
        send_signal(name, &self.child.process_id().unwrap().to_string());
        self
    }

    #[track_caller]
    fn quit(&mut self) {
        assert!(self.send("q").end().success(), "{}", self.text());
    }

    #[track_caller]
    fn assert_restored(&self) {
        let screen: &Screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        assert!(modes.contains("ICANON") && modes.contains("ISIG"), "{modes}");
    }
}
