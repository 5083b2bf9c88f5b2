//! Splits the terminal's bytes into inputs and replies, wherever they were cut into pieces.

use crossterm::event::Event as Input;
use terminput::Event;
use terminput_crossterm::to_crossterm;

use crate::graphics::reply::{self, Reply, Start};

const ESC: u8 = 0x1b;

#[derive(Debug, PartialEq)]
pub enum Decoded {
    Input(Input),
    Reply(Reply),
    /// The bytes at hand are keys, unless more follow at once.
    Ambiguous,
    /// More bytes are needed.
    Nothing,
}

#[derive(Default)]
pub struct Decoder {
    bytes: Vec<u8>,
    /// How many of them are known to be only the start of an input, so that a long paste is gone through once.
    incomplete: usize,
    /// Whether they have been found to be no reply.
    are_keys: bool,
}

impl Decoder {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        self.are_keys = false;
    }

    /// Settles a [`Decoded::Ambiguous`].
    pub fn take_as_keys(&mut self) {
        self.are_keys = true;
    }

    pub fn next(&mut self) -> Decoded {
        while !self.bytes.is_empty() {
            let (length, decoded) = match reply::start_of(&self.bytes) {
                Start::Reply(length, reply) => (length, reply.map(Decoded::Reply)),
                Start::UnfinishedReply => break,
                Start::Ambiguous if !self.are_keys => return Decoded::Ambiguous,
                Start::Ambiguous | Start::Other => match self.first_input() {
                    Some((length, input)) => (length, input.map(Decoded::Input)),
                    None => break,
                },
            };
            self.bytes.drain(..length);
            self.incomplete = 0;
            if let Some(decoded) = decoded {
                return decoded;
            }
        }
        Decoded::Nothing
    }

    /// The length of the first input if all of it has come, and that input unless it is garbled or unknown.
    fn first_input(&mut self) -> Option<(usize, Option<Input>)> {
        let is_paste = self.bytes.starts_with(b"\x1b[200~");
        let shortest = if matches!(self.bytes[..], [ESC, next, ..] if next != ESC) { 2 } else { 1 };
        for length in shortest.max(self.incomplete + 1)..=self.bytes.len() {
            // Whatever an Esc breaks off must not take the start of a reply with it.
            if length > 1 && self.bytes[length - 1] == ESC && !is_paste {
                return Some((length - 1, None));
            }
            match Event::parse_from(&self.bytes[..length]) {
                Ok(None) => self.incomplete = length,
                Ok(Some(event)) => return Some((length, to_crossterm(event).ok())),
                Err(_) => return Some((length, None)),
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
    use life_core::theme::Rgb;
    use ratatui::layout::Size;

    use super::*;

    fn key(code: KeyCode, modifiers: KeyModifiers) -> Decoded {
        Decoded::Input(Input::Key(KeyEvent::new(code, modifiers)))
    }

    fn letter(letter: char) -> Decoded {
        key(KeyCode::Char(letter), KeyModifiers::NONE)
    }

    /// The pieces follow each other at once, and then there is a pause.
    fn decoded(text: &str, piece: usize) -> Vec<Decoded> {
        let (mut decoder, mut all) = (Decoder::default(), Vec::new());
        let mut pieces = text.as_bytes().chunks(piece);
        loop {
            match decoder.next() {
                waiting @ (Decoded::Ambiguous | Decoded::Nothing) => match pieces.next() {
                    Some(bytes) => decoder.push(bytes),
                    None if waiting == Decoded::Ambiguous => decoder.take_as_keys(),
                    None => return all,
                },
                item => all.push(item),
            }
        }
    }

    #[track_caller]
    fn assert_decodes(text: &str, expected: &[Decoded]) {
        (1..=text.len()).for_each(|piece| assert_eq!(decoded(text, piece), expected, "in pieces of {piece}"));
    }

    #[test]
    fn replies_are_told_from_the_keys_between_them() {
        let text =
            "a\x1b]11;rgb:0d0d/1111/ffff\x1b\\\x1b[6;18;9té\x1b[?1;0;16S\x1b\x1b_Gi=1;OK\x1b\\\x1b[?62;4;22cq\x1b";
        let escape = || key(KeyCode::Esc, KeyModifiers::NONE);
        let expected = [
            letter('a'),
            Decoded::Reply(Reply::Background(Rgb([13, 17, 255]))),
            Decoded::Reply(Reply::CharacterSize(Size::new(9, 18))),
            letter('é'),
            Decoded::Reply(Reply::Registers(16)),
            escape(),
            Decoded::Reply(Reply::HasKitty),
            Decoded::Reply(Reply::Attributes { has_sixel: true }),
            letter('q'),
            escape(),
        ];
        assert_decodes(text, &expected);
    }

    #[test]
    fn refusals_and_broken_sequences_leave_no_keys() {
        let no_sixel = || [Decoded::Reply(Reply::Attributes { has_sixel: false })];
        for before in
            ["\x1b_Gi=1;ENOTSUP:no\x1b\\", "\x1b[?1;3;0S", "\x1b]11;black\x07", "\x1b]11;rgb:00", "\x1b[", "\x1bO"]
        {
            assert_decodes(&format!("{before}\x1b[?4;6;44c"), &no_sixel());
        }
    }

    #[test]
    fn keys_that_begin_like_replies_are_keys() {
        let alt = |letter| key(KeyCode::Char(letter), KeyModifiers::ALT);
        assert_decodes("\x1b]1", &[alt(']'), letter('1')]);
        assert_decodes("\x1b_x", &[alt('_'), letter('x')]);
        assert_decodes(
            "\x1b[6;5~\x1b[Z",
            &[key(KeyCode::PageDown, KeyModifiers::CONTROL), key(KeyCode::BackTab, KeyModifiers::SHIFT)],
        );
        assert_decodes("\x1b]11;\x03", &[key(KeyCode::Char('c'), KeyModifiers::CONTROL)]);
    }

    #[test]
    fn a_paste_keeps_what_looks_like_a_reply() {
        assert_decodes("\x1b[200~3o!\x1b[?4c\x1b[201~", &[Decoded::Input(Input::Paste("3o!\x1b[?4c".into()))]);
    }
}
