//! What a search says while it runs: its count and rate, its rare finds, and a warning if the rule is explosive.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::Instant;

use super::finds::Finds;
use super::flags::Origin;
use super::haul::{Haul, Plan};
use super::setup::Search;
use super::wording::{COLUMNS, Vocabulary, counted, duration, grouped, soups_in, soups_so_far};
use crate::monitor::Monitor;

/// How many soups must be unsettled, and half of all, before that is blamed on the rule. A shorter search needs all of its own.
const SOUPS_BEFORE_WARNING: u64 = 3;
/// A lower limit on population is reached by tame soups too.
const EXPLOSIVE_POPULATION: u64 = 5_000;

pub struct Progress {
    monitor: Monitor,
    vocabulary: Vocabulary,
    finds: Finds,
    is_watched: bool,
    /// Until it has, and only of random soups: those from standard input say nothing about the rule.
    may_warn: bool,
    start: Instant,
    soups_at_start: u64,
    plan: Option<Plan>,
}

impl Progress {
    pub fn start(search: &Search, haul: &Haul) -> Self {
        let mut finds = Finds::new(search.plan.map_or(0, |plan| plan.numbers().start));
        // Those of an earlier run have been announced.
        finds.among(haul.objects());
        let mut progress = Self {
            monitor: Monitor::start(),
            vocabulary: search.vocabulary.clone(),
            finds,
            is_watched: io::stderr().is_terminal(),
            may_warn: search.origin != Origin::Stdin,
            start: Instant::now(),
            soups_at_start: haul.soups(),
            plan: search.plan,
        };
        if progress.is_watched && haul.soups() > 0 {
            let is_endless = search.plan.is_none() && search.origin != Origin::Stdin;
            let end = if is_endless { ", until stopped" } else { "" };
            progress
                .monitor
                .notice("continuing", format_args!("after {}{end}", soups_so_far(haul.soups(), search.plan)));
        }
        progress
    }

    /// Breaks once a signal has asked for a stop.
    pub fn poll(&mut self, haul: &Haul) -> ControlFlow<()> {
        self.monitor.poll(|| {
            let rate = (haul.soups() - self.soups_at_start) as f64 / self.start.elapsed().as_secs_f64();
            status(haul.soups(), self.plan, rate, haul.objects().len())
        })
    }

    /// Shows the rare objects of `batch` that are new to the haul.
    pub fn announce_finds(&mut self, haul: &Haul, batch: &Haul) {
        if !self.is_watched {
            return;
        }
        for (code, tally) in self.finds.among(batch.objects().filter(|(code, _)| !haul.has_object(code))) {
            let title = self.vocabulary.title(code);
            let command = self.vocabulary.command(&tally.samples[0]);
            if format!("found: {title}: {command}").chars().count() <= COLUMNS {
                self.monitor.notice("found", format_args!("{title}: {command}"));
            } else {
                self.monitor.notice("found", title);
                self.monitor.notice(" open", command);
            }
        }
    }

    pub fn warn_of_limits(&mut self, haul: &Haul) {
        let Some((limit, tally)) = haul.unsettled().max_by_key(|(_, tally)| tally.count) else { return };
        let unsettled: u64 = haul.unsettled().map(|(_, tally)| tally.count).sum();
        let enough = self.plan.map_or(u64::MAX, soups_in).min(SOUPS_BEFORE_WARNING);
        let is_common = unsettled >= enough && unsettled >= haul.soups().div_ceil(2);
        if self.may_warn && is_common {
            self.may_warn = false;
            let is_explosive = limit == "population" && haul.settings().population >= EXPLOSIVE_POPULATION;
            let verdict = if is_explosive { "is explosive" } else { "rarely settles within the limits" };
            let (rule, soups) = (&haul.settings().rule, counted(haul.soups(), "soup"));
            let fate = self.vocabulary.fate(limit);
            self.monitor
                .notice("warning", format_args!("{rule} {verdict}: {} of {soups} {fate}", grouped(tally.count)));
        }
    }
}

fn status(soups: u64, plan: Option<Plan>, rate: f64, kinds: usize) -> String {
    let mut parts = vec![soups_so_far(soups, plan)];
    if rate > 0.0 {
        parts.push(format!("{} a second", if rate < 10.0 { format!("{rate:.1}") } else { grouped(rate as u64) }));
        let seconds_left = plan.map(|plan| (soups_in(plan) - soups) as f64 / rate);
        parts.extend(seconds_left.map(|seconds| format!("{} left", duration(seconds.ceil() as u64))));
    }
    parts.push(counted(kinds as u64, "kind"));
    parts.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_status_has_a_time_left_only_if_there_is_an_end() {
        let ending = "250,000 of 1,000,000 soups, 10,000 a second, 1 min 15 s left, 312 kinds";
        assert_eq!(status(250_000, Some(Plan::whole(1_000_000)), 10_000.0, 312), ending);
        assert_eq!(status(3, None, 0.25, 1), "3 soups, 0.2 a second, 1 kind");
    }
}
