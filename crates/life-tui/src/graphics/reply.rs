//! The questions that the viewer asks a terminal, and how its replies are told from keys.
//!
//! All but the kitty query are in xterm's "Control Sequences".

use life_core::theme::Rgb;
use ratatui::layout::Size;

pub use super::kitty::QUERY as ASK_FOR_KITTY;

pub const ASK_FOR_BACKGROUND: &str = "\x1b]11;?\x1b\\";
pub const ASK_FOR_CHARACTER_SIZE: &str = "\x1b[16t";
pub const ASK_FOR_REGISTERS: &str = "\x1b[?1;1;0S";
/// Every terminal answers this, and only once it has dealt with all that came before.
pub const ASK_FOR_ATTRIBUTES: &str = "\x1b[c";

/// The attribute of a terminal that has sixel graphics.
const SIXEL: u16 = 4;

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    Attributes {
        has_sixel: bool,
    },
    HasKitty,
    Background(Rgb),
    CharacterSize(Size),
    /// How many colors one sixel image can have.
    Registers(u16),
}

/// What some input begins with.
#[derive(Debug, PartialEq, Eq)]
pub enum Start {
    /// A reply of this many bytes. It is `None` if it is a refusal or makes no sense.
    Reply(usize, Option<Reply>),
    UnfinishedReply,
    /// Keys such as Esc and `]`, unless the rest of a reply follows.
    Ambiguous,
    Other,
}

/// Reads what comes after the opening bytes of a reply.
type ReadRest = fn(&[u8]) -> Start;

const KINDS: [(&[u8], ReadRest); 4] = [
    (b"\x1b[?", |rest| control_sequence(rest, private_reply)),
    (b"\x1b[6;", |rest| control_sequence(rest, character_size)),
    (b"\x1b]11;", |rest| string(rest, background)),
    (b"\x1b_Gi=", |rest| string(rest, |text| text.ends_with(";OK").then_some(Reply::HasKitty))),
];

pub fn start_of(input: &[u8]) -> Start {
    for (opening, read_rest) in KINDS {
        match input.strip_prefix(opening).map(read_rest) {
            Some(Start::Reply(length, reply)) => return Start::Reply(opening.len() + length, reply),
            Some(start) => return start,
            None if opening.starts_with(input) => return Start::Ambiguous,
            None => {}
        }
    }
    Start::Other
}

/// Numbers, and then a letter. No key ends in the letters that these replies do.
fn control_sequence(rest: &[u8], meaning: fn(&[u16], u8) -> Option<Reply>) -> Start {
    let Some(end) = rest.iter().position(|byte| !matches!(byte, b'0'..=b'9' | b';')) else {
        return Start::UnfinishedReply;
    };
    let numbers: Vec<u16> =
        String::from_utf8_lossy(&rest[..end]).split(';').filter_map(|text| text.parse::<u16>().ok()).collect();
    match rest[end] {
        letter @ (b'c' | b'S' | b't') => Start::Reply(end + 1, meaning(&numbers, letter)),
        _ => Start::Other,
    }
}

fn private_reply(numbers: &[u16], letter: u8) -> Option<Reply> {
    match (numbers, letter) {
        // The first number is the kind of terminal.
        (_, b'c') => Some(Reply::Attributes { has_sixel: numbers.iter().skip(1).any(|&number| number == SIXEL) }),
        (&[1, 0, registers], b'S') => Some(Reply::Registers(registers)),
        _ => None,
    }
}

fn character_size(numbers: &[u16], _: u8) -> Option<Reply> {
    let &[height, width] = numbers else { return None };
    Some(Reply::CharacterSize(Size::new(width, height)))
}

/// Text up to a terminator. Any other control character breaks it off, so Ctrl-C always gets through.
fn string(rest: &[u8], meaning: fn(&str) -> Option<Reply>) -> Start {
    let Some(end) = rest.iter().position(u8::is_ascii_control) else { return Start::UnfinishedReply };
    let reply = || meaning(&String::from_utf8_lossy(&rest[..end]));
    match rest[end..] {
        [ESC] => Start::UnfinishedReply,
        [ESC, b'\\', ..] => Start::Reply(end + 2, reply()),
        [BELL, ..] => Start::Reply(end + 1, reply()),
        _ => Start::Reply(end, None),
    }
}

/// `rgb:R/G/B`, each of one to four hexadecimal digits.
fn background(text: &str) -> Option<Reply> {
    let channel = |digits: &str| {
        let value = u16::from_str_radix(digits, 16).ok().filter(|_| digits.len() <= 4)?;
        Some((u32::from(value) * 255 / ((1 << (4 * digits.len())) - 1)) as u8)
    };
    let channels: Vec<u8> = text.strip_prefix("rgb:")?.split('/').map(channel).collect::<Option<_>>()?;
    Some(Reply::Background(Rgb(channels.try_into().ok()?)))
}
