//! Knows the families that are not run by their spelling, so that a refusal can name them.

use super::{counts, map};

/// What follows the counts.
const SUFFIXES: [(&[&str], &str); 8] = [
    (&["l", "le", "lv", "li", "lo", "lb", "lr"], "triangular"),
    (&["ht"], "hexagonal tripod"),
    (&["fc", "nfc"], "far-corners"),
    (&["fe", "nfe"], "far-edges"),
    (&["v2", "nv2"], "range-2 von Neumann isotropic"),
    (&["/nc2"], "range-2 cross isotropic"),
    (&["/nk"], "knight-move"),
    (&["d", "dp", "/d0", "/d1"], "deficient"),
];

/// The family of lower-case `text`, which has no blanks and is no rule that runs.
pub(super) fn family(text: &str) -> Option<&'static str> {
    let starts_with_number = |prefix| text.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(is_digit));
    if text.contains('|') {
        Some("alternating")
    } else if starts_with_number("3d") || text.starts_with("3d/") {
        Some("three-dimensional")
    } else if starts_with_number("m") && text.contains(',') || text.starts_with("ms,d") {
        Some("Margolus")
    } else if text.starts_with("2pca4,") {
        Some("partitioned (PCA)")
    } else if map::digits(text).is_none() && (counts::resembles(text) || starts_with_number("g")) {
        family_with_counts(text)
    } else {
        None
    }
}

fn family_with_counts(text: &str) -> Option<&'static str> {
    let has_halves = |counts: &str| counts.contains(counts::SEPARATORS) || counts.contains('b') && counts.contains('s');
    // X, Y and Z are the triangular counts from 10 to 12.
    let ends_counts = |last: char| is_digit(last) || "s/xyzaceijknqrtw".contains(last);
    let has_suffix =
        |suffix: &&str| text.strip_suffix(suffix).is_some_and(|rest| has_halves(rest) && rest.ends_with(ends_counts));
    // The states of extended Generations come in runs, like `d0-1-1`.
    let has_runs = text.rsplit_once(['d', '/']).is_some_and(|(counts, runs)| {
        let is_numbers = runs.split('-').all(|run| run.parse::<u16>().is_ok());
        has_halves(counts) && is_numbers && (runs.contains('-') || text.contains('d'))
    });
    if text.matches(char::is_alphabetic).eq(["b", "s", "f", "k", "l"]) {
        return Some("BSFKL");
    }
    let by_suffix = SUFFIXES.iter().find(|(suffixes, _)| suffixes.iter().any(has_suffix));
    by_suffix.map(|&(_, family)| family).or(has_runs.then_some("extended Generations"))
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}
