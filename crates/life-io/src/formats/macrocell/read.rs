//! Reads the lines of a macrocell file.

use life_core::{Int, QuadtreeBuilder, QuadtreeError, Square};

use crate::error::{Cause, Fault};
use crate::formats::state_tags::{self, StateTags};
use crate::formats::{Reading, canvas, rule_note};
use crate::text;
use crate::warning::Concern;

pub(crate) fn read(reading: &mut Reading, text: &str) -> Result<(), Fault> {
    let mut heading = text::filled_lines(text).take_while(|line| line.starts_with(['#', '[']));
    if !heading.any(|line| text::tagged("#R", line).is_some()) {
        rule_note::read(reading)?;
    }
    let mut builder = QuadtreeBuilder::new(reading.spare_memory());
    let (mut tags, mut closing_frame) = (StateTags::default(), None);
    // Whether each node is part of a later one, or is a frame. Node 0 is the empty square.
    let mut is_used = vec![true];
    for line in text::lines(text).skip(1).map(str::trim) {
        let square = match line.as_bytes().first() {
            None => continue,
            Some(b'#') => {
                if let Some(frame) = text::tagged("#FRAME", line) {
                    let mut numbers = frame.split_whitespace().map_while(|number| number.parse::<u32>().ok());
                    closing_frame = numbers.next();
                    mark_used(&mut is_used, numbers.take(1));
                }
                read_tag(reading, text, line, &mut tags)?;
                continue;
            }
            Some(b'.' | b'*' | b'$') => Square::Leaf(leaf(reading, line)?.to_le_bytes()),
            Some(b'0'..=b'9') => node(reading, line)?,
            Some(_) if text::is_fence(line) => {
                reading.pass_over(text::after_part(text, line));
                break;
            }
            Some(_) => return Err(reading.unexpected(line, "a leaf such as '.*$**$' or a node such as '4 1 0 0 2'")),
        };
        if let Square::Branch { children, .. } = square {
            mark_used(&mut is_used, children);
        }
        is_used.push(false);
        builder.push(square).map_err(|error| match error {
            QuadtreeError::Limit(error) => reading.fault(line, canvas::restate(error, reading.out_of_memory())),
            other => reading.fault(line, other),
        })?;
        closing_frame = None;
    }
    is_used.pop();
    if let Some(node) = is_used.iter().position(|is_used| !is_used) {
        return Err(Cause::UnusedNode(node).into());
    }
    reading.document.snapshot.pattern = builder.build();
    if let Some(index) = closing_frame {
        reading.warn(Concern::EndsWithFrame(index.into()));
    }
    if tags.lower_torus(&mut reading.document) {
        reading.move_pattern(&Int::from(0), &Int::from(-1))?;
    }
    Ok(())
}

fn mark_used(is_used: &mut [bool], nodes: impl IntoIterator<Item = u32>) {
    for node in nodes {
        if let Some(is_used) = is_used.get_mut(node as usize) {
            *is_used = true;
        }
    }
}

fn read_tag(reading: &mut Reading, text: &str, line: &str, tags: &mut StateTags) -> Result<(), Fault> {
    if let Some(rule) = text::tagged("#R", line) {
        reading.set_rule_or_enclosed(rule, state_tags::rule_file(text, "#C"))?;
    } else if let Some(generation) = text::tagged("#G", line) {
        reading.set_generation(generation)?;
    } else if let Some(name) = text::tagged("#N", line) {
        reading.set_name(name);
    } else if let Some(author) = text::tagged("#O", line) {
        reading.set_author(author);
    } else if let Some(comment) = ["#C", "#D", "# "].iter().find_map(|tag| text::after(tag, line)) {
        if !tags.read(reading, comment.trim_start())? {
            reading.add_labeled_comment(comment);
        }
    } else {
        reading.pass_over(line);
    }
    Ok(())
}

/// The cells of a leaf: byte `r` is row `r` from the top, and its bit `c` is column `c`.
fn leaf(reading: &Reading, line: &str) -> Result<u64, Fault> {
    let (mut cells, mut row, mut column) = (0, 0, 0);
    for (index, byte) in line.bytes().enumerate() {
        match byte {
            b'$' => (row, column) = (row + 1, 0),
            b'.' | b'*' if row < 8 && column < 8 => {
                cells |= u64::from(byte == b'*') << (8 * row + column);
                column += 1;
            }
            _ => {
                let found = text::first_character(&line[index..]);
                return Err(reading.unexpected(found, "at most 8 rows of at most 8 '.' or '*', each ended by '$'"));
            }
        }
    }
    Ok(cells)
}

/// A node's level and its four children.
fn numbers(reading: &Reading, line: &str) -> Result<[u64; 5], Fault> {
    let mut words = line.split_ascii_whitespace();
    let mut numbers = [0; 5];
    for number in &mut numbers {
        let word = words.next().unwrap_or(&line[line.len()..]);
        *number = word.parse().map_err(|_| reading.unexpected(word, "a level and four node numbers"))?;
    }
    words.next().map_or(Ok(numbers), |extra| Err(reading.unexpected(extra, "only a level and four node numbers")))
}

/// At level 1 the four numbers are the states of cells, and above it they are earlier nodes.
fn node(reading: &Reading, line: &str) -> Result<Square, Fault> {
    match numbers(reading, line)? {
        [0, ..] => Err(reading.unexpected(&line[..1], "a level of 1 or more")),
        [1, numbers @ ..] => {
            let mut states = [0; 4];
            let words = line.split_ascii_whitespace().skip(1);
            for ((state, number), word) in states.iter_mut().zip(numbers).zip(words) {
                *state = reading.state(number, word)?;
            }
            Ok(Square::States(states))
        }
        [level, numbers @ ..] => {
            let mut children = [0; 4];
            for (child, number) in children.iter_mut().zip(numbers) {
                *child = u32::try_from(number).map_err(|_| reading.fault(line, Cause::UndefinedNode(number)))?;
            }
            Ok(Square::Branch { level: u32::try_from(level).unwrap_or(u32::MAX), children })
        }
    }
}
