//! Reads the terminal on a thread of its own, and tells pasted text from typing where the terminal does not.

use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{io, thread};

use crossterm::event::{Event as Input, KeyCode, KeyEventKind, KeyModifiers};

use super::message::Message;
use super::reader::Reader;
use crate::app::Event;
use crate::dropped;

/// Characters closer together than this were not typed by hand.
const BURST_GAP: Duration = Duration::from_millis(1);

/// A burst this long is probably a paste, whose rest may be a packet or two behind.
const LONG_BURST: usize = 64;
const PACKET_GAP: Duration = Duration::from_millis(30);

/// What people draw pictures of patterns with.
const LIVE_SYMBOLS: &str = "Oo*#Xx@1█■●";
const OTHER_SYMBOLS: &str = ".0-_·□, \t";

pub fn listen(mut reader: Reader, messages: Sender<Message>) {
    thread::spawn(move || {
        while let Ok(inputs) = read_burst(&mut reader) {
            inputs.into_iter().for_each(|input| _ = messages.send(Message::Event(Event::Input(input))));
        }
        _ = messages.send(Message::End { signal: None });
    });
}

/// Blocks for one input, and takes any text that follows without a pause.
fn read_burst(reader: &mut Reader) -> io::Result<Vec<Input>> {
    let (mut inputs, mut text) = (Vec::new(), String::new());
    let mut patience = None;
    while let Some(input) = reader.next(patience)? {
        if !input.is_key_release() {
            let Some(character) = character(&input) else {
                return Ok([as_keys_or_paste(inputs, text), vec![input]].concat());
            };
            text.push(character);
            inputs.push(input);
        }
        patience = Some(if is_long(&text) { PACKET_GAP } else { BURST_GAP });
    }
    Ok(as_keys_or_paste(inputs, text))
}

fn character(input: &Input) -> Option<char> {
    let key = input.as_key_event().filter(|key| key.kind == KeyEventKind::Press)?;
    match (key.code, key.modifiers - KeyModifiers::SHIFT) {
        (KeyCode::Char(character), KeyModifiers::NONE) => Some(character),
        (KeyCode::Tab, KeyModifiers::NONE) => Some('\t'),
        (KeyCode::Enter, KeyModifiers::NONE) => Some('\r'),
        (KeyCode::Char('j'), KeyModifiers::CONTROL) => Some('\n'),
        _ => None,
    }
}

fn as_keys_or_paste(keys: Vec<Input>, text: String) -> Vec<Input> {
    if looks_pasted(&text) { vec![Input::Paste(text)] } else { keys }
}

/// Long, and not just a key that is held down.
fn is_long(text: &str) -> bool {
    text.len() >= LONG_BURST && text.bytes().take(LONG_BURST).any(|byte| byte != text.as_bytes()[0])
}

/// Keys also arrive in bursts, after a stall on the network. But no run of keys has the marks of a pattern
/// format, or many words.
fn looks_pasted(text: &str) -> bool {
    let apgcode = ["xs", "xp", "xq"].iter().any(|start| text.trim_start().starts_with(start)) && text.contains('_');
    let rle = text.contains('!') && (text.contains('$') || text.contains("o!") || text.starts_with('!'));
    let words = text.split_whitespace().filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic)).count();
    let is_file = has_lines_of_a_file(text) || dropped::is_path_and_not_keys(text);
    apgcode || rle || is_file || (is_long(text) && words >= 8)
}

fn has_lines_of_a_file(text: &str) -> bool {
    let lines = || text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    let is_live = |character| LIVE_SYMBOLS.contains(character);
    let is_heading = |line: &str| ["#", "[M2]", "x =", "x="].iter().any(|start| line.starts_with(start));
    let made_of = |alphabet: &str| lines().flat_map(str::chars).all(|character| alphabet.contains(character));
    let has_a_row = lines().any(|line| line.chars().count() > 1);
    let is_picture = made_of(&[LIVE_SYMBOLS, OTHER_SYMBOLS].concat()) && text.contains(is_live) && has_a_row;
    let is_list = made_of("0123456789-, ") && text.contains(',');
    lines().count() > 1 && (lines().any(is_heading) || is_picture || is_list)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_and_prose_are_pastes_and_bursts_of_keys_are_not() {
        let prose = "Has anyone seen this reaction before? I found it in a soup last night, quite by chance.";
        for text in ["bo$2bo$3o!", "3o!", "x = 3, y = 1\r3o!\r", "xq4_153", "!Name: blinker\rOOO", prose] {
            assert!(looks_pasted(text), "{text}");
        }
        for text in ["#Life 1.06\r0 0", "[M2]\r.*$", "x = 3, y = 1\r3o", ".O.\r..O\rOOO", "0,0\n-1,0"] {
            assert!(looks_pasted(text), "{text}");
        }
        for text in [".o.\r..o\rooo", " x\r  x\rxxx\r", "0 1 0\r0 0 1\r1 1 1", "-X-\r--X\rXXX", "□■\r■□"] {
            assert!(looks_pasted(text), "{text}");
        }
        for text in [
            "..\r..\r",
            "0\r0\r",
            "x\rx\r",
            "g1,000\rg2,000\r",
            "g1e6\r",
            "e ll l j ",
            "oconfigs/gosper_glider_gun\r",
            &"b".repeat(200),
            &"+ ".repeat(99),
        ] {
            assert!(!looks_pasted(text), "{text}");
        }
    }
}
