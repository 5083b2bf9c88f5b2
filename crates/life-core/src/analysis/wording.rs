//! How each answer reads.

use std::fmt;

use super::{Emitter, Fate, Growth, Object, Stream};

/// A headline lists up to this many kinds of object, and only counts more.
const MAX_KINDS_IN_HEADLINE: usize = 3;

/// Gives the usual name of an object, if it has one.
type Names<'a> = &'a dyn Fn(&Object) -> Option<String>;

impl Fate {
    /// One line that adds to [`Display`](fmt::Display) what the pattern fires, leaves or becomes, such as
    /// `rake, period 20, c/2 north, fires 1 glider north-east`. `name` gives the usual name of an object.
    pub fn describe(&self, name: impl Fn(&Object) -> Option<String>) -> String {
        match self {
            Self::Emits(emitter) => emitter.describe(&name),
            Self::Settles { becomes: Some(object), objects, .. } => {
                with_clauses(self, [Some(becomes(object, &name)), listed("made of", objects, &name)])
            }
            _ => self.to_string(),
        }
    }

    /// One line on whether it settles, as a census puts it.
    pub fn verdict(&self) -> String {
        match self {
            Self::Emits(emitter) => {
                format!("never settles: it is a {} of period {}", emitter.kind(), emitter.motion.period)
            }
            Self::Unknown { limit, growth } => format!("not settled within {limit}{}", estimate(*growth)),
            _ => self.to_string(),
        }
    }
}

fn estimate(growth: Option<Growth>) -> String {
    growth.map(|growth| format!("; estimated growth: {growth}")).unwrap_or_default()
}

impl Emitter {
    fn describe(&self, name: Names) -> String {
        let wick =
            self.wick.map(|cells| format!("stretches a wick by {cells} cell{}", if cells == 1 { "" } else { "s" }));
        let fuse = self.fuse.map(|fuse| format!("with a fuse burning behind it at {}", fuse.fraction_of_c()));
        let line = with_clauses(self, [wick, listed("leaves", &self.leaves, name), fires(&self.fires, name), fuse]);
        match &self.others[..] {
            [] => line,
            [other] => format!("{line}; moves apart from 1 other emitter, a {}", other.kind()),
            others => format!("{line}; moves apart from {} other emitters", others.len()),
        }
    }
}

fn with_clauses(verdict: impl fmt::Display, clauses: impl IntoIterator<Item = Option<String>>) -> String {
    clauses.into_iter().flatten().fold(verdict.to_string(), |line, clause| format!("{line}, {clause}"))
}

impl Object {
    /// So many of these, by their usual name if there is one: `1 glider`, `8 blocks` or `2 xs14_69bqic`.
    pub fn counted(&self, count: u64, name: Option<&str>) -> String {
        match (name, &self.apgcode) {
            (Some(name), _) if count != 1 => format!("{count} {}", plural(name)),
            (Some(name), _) => format!("{count} {name}"),
            (None, Some(apgcode)) => format!("{count} {apgcode}"),
            (None, None) => format!("{count} ({self})"),
        }
    }
}

fn plural(name: &str) -> String {
    let joins_two = name.split(' ').any(|word| ["on", "with", "and"].contains(&word));
    match name.strip_suffix("loaf") {
        _ if joins_two => name.to_owned(),
        Some(start) => format!("{start}loaves"),
        None if name.ends_with(|last: char| last.is_ascii_lowercase() && !"sxyh".contains(last)) => format!("{name}s"),
        None => name.to_owned(),
    }
}

/// So many of an object, without its apgcode, which may fill several lines.
fn briefly(object: &Object, count: u64, name: Names) -> String {
    let name = name(object).unwrap_or_else(|| match (object.speed(), object.period) {
        (Some(speed), _) => format!("unnamed {speed} spaceship"),
        (None, 1) => "unnamed still life".to_owned(),
        (None, period) => format!("unnamed period-{period} oscillator"),
    });
    object.counted(count, Some(&name))
}

fn listed(verb: &str, objects: &[(Object, u64)], name: Names) -> Option<String> {
    if objects.len() > MAX_KINDS_IN_HEADLINE {
        let count: u64 = objects.iter().map(|(_, count)| count).sum();
        return Some(format!("{verb} {count} objects of {} kinds", objects.len()));
    }
    clause(verb, objects.iter().map(|(object, count)| briefly(object, *count, name)).collect())
}

fn fires(streams: &[Stream], name: Names) -> Option<String> {
    if streams.len() > MAX_KINDS_IN_HEADLINE + 1 {
        let count: u64 = streams.iter().map(|stream| stream.count).sum();
        return Some(format!("fires {count} spaceships"));
    }
    let phrase = |Stream { ship, count, direction }: &Stream| format!("{} {direction}", briefly(ship, *count, name));
    clause("fires", streams.iter().map(phrase).collect())
}

/// The verb and its objects, as in `fires a, b and c`.
fn clause(verb: &str, phrases: Vec<String>) -> Option<String> {
    Some(match phrases.split_last()? {
        (only, []) => format!("{verb} {only}"),
        (last, others) => format!("{verb} {} and {last}", others.join(", ")),
    })
}

fn becomes(object: &Object, name: Names) -> String {
    let what = match (object.speed(), object.period) {
        (Some(speed), period) => format!("a {speed} spaceship of period {period}"),
        (None, 1) => "a still life".to_owned(),
        (None, period) => format!("an oscillator of period {period}"),
    };
    format!("and becomes {what}{}", name(object).map(|name| format!(" ({name})")).unwrap_or_default())
}

impl fmt::Display for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, period) = (self.kind(), self.period);
        match self.speed() {
            Some(speed) => write!(formatter, "{kind}, period {period}, {speed}"),
            None if period > 1 => write!(formatter, "{kind}, period {period}"),
            None => formatter.write_str(kind),
        }
    }
}

impl fmt::Display for Emitter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, period {}", self.kind(), self.motion.period)?;
        let Some(direction) = self.motion.direction() else { return Ok(()) };
        write!(formatter, ", {} {direction}", self.motion.fraction_of_c())
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Linear => "linear",
            Self::Quadratic => "quadratic",
            Self::Explosive => "explosive",
        })
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Periodic(object) => object.fmt(formatter),
            Self::Emits(emitter) => emitter.fmt(formatter),
            Self::Dies { generation, has_b0: false } => write!(formatter, "dies at generation {generation}"),
            Self::Dies { generation, .. } => {
                write!(formatter, "only the background is left at generation {generation}")
            }
            Self::Settles { generation, population, .. } => {
                write!(formatter, "settles at generation {generation} with population {population}")
            }
            Self::Unknown { limit, growth } => write!(formatter, "unknown within {limit}{}", estimate(*growth)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_headline_gives_the_speed_of_an_unnamed_ship_and_not_its_code() {
        let apgcode = Some("xq96_ya33zy2oo".into());
        let ship = Object { period: 96, dx: 8, dy: 8, population: None, apgcode, shape: None };
        assert_eq!(briefly(&ship, 2, &|_| None), "2 unnamed c/12 diagonal spaceships");
    }

    #[test]
    fn a_name_takes_a_plural_only_where_that_is_safe() {
        let plurals = ["block", "bi-loaf", "eater 1", "Kok's galaxy", "block on table"].map(plural);
        assert_eq!(plurals, ["blocks", "bi-loaves", "eater 1", "Kok's galaxy", "block on table"]);
    }
}
