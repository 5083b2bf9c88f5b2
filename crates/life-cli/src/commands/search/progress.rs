//! What a search says while it runs: its count and rate, its rare finds, and a warning if the rule is explosive.

use std::io::{self, IsTerminal};
use std::time::Instant;

use life_core::search::{Haul, Plan, SoupLimit};
use life_io::report::finds::Announcer;
use life_io::report::haul::{COLUMNS, Vocabulary, counted, duration, grouped, soups_so_far};

use crate::monitor::Monitor;

/// How many soups must be unsettled, and half of all, before that is blamed on the rule. A shorter search needs all of its own.
const SOUPS_BEFORE_WARNING: u64 = 3;
/// A lower limit on population is reached by tame soups too.
const EXPLOSIVE_POPULATION: u64 = 5_000;

pub struct Progress<'a> {
    monitor: Monitor,
    vocabulary: &'a Vocabulary,
    /// `None` when standard error is not a terminal.
    announcer: Option<Announcer>,
    /// Until it has, and only of random soups: those from standard input say nothing about the rule.
    may_warn: bool,
    start: Instant,
    soups_at_start: u64,
    plan: Option<Plan>,
}

impl<'a> Progress<'a> {
    pub fn start(haul: &Haul, plan: Option<Plan>, vocabulary: &'a Vocabulary) -> Self {
        let is_of_seeds = haul.settings.symmetry.is_some();
        let mut monitor = Monitor::start();
        let mut announcer = io::stderr().is_terminal().then(|| Announcer::new(plan.map_or(0, |it| it.numbers().start)));
        if let Some(announcer) = announcer.as_mut().filter(|_| haul.soups() > 0) {
            // Those of an earlier run have been announced.
            announcer.finds_in(haul);
            let end = if plan.is_none() && is_of_seeds { ", until stopped" } else { "" };
            monitor.notice("continuing", format_args!("after {}{end}", soups_so_far(haul.soups(), plan)));
        }
        let soups_at_start = haul.soups();
        Self { monitor, vocabulary, announcer, may_warn: is_of_seeds, start: Instant::now(), soups_at_start, plan }
    }

    pub fn show(&mut self, haul: &Haul) {
        if haul.soups() > self.soups_at_start {
            self.announce_finds(haul);
            self.warn_of_limits(haul);
        }
        // The search looks for a signal itself.
        _ = self.monitor.poll(|| {
            let rate = (haul.soups() - self.soups_at_start) as f64 / self.start.elapsed().as_secs_f64();
            status(haul.soups(), self.plan, rate, haul.objects.len())
        });
    }

    fn announce_finds(&mut self, haul: &Haul) {
        let Some(announcer) = &mut self.announcer else { return };
        for (code, tally) in announcer.finds_in(haul) {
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

    fn warn_of_limits(&mut self, haul: &Haul) {
        let Some((&limit, tally)) = haul.unsettled.iter().max_by_key(|(_, tally)| tally.count) else { return };
        let unsettled = haul.unsettled_soups();
        let enough = self.plan.map_or(u64::MAX, |plan| plan.count()).min(SOUPS_BEFORE_WARNING);
        let is_common = unsettled >= enough && unsettled >= haul.soups().div_ceil(2);
        if self.may_warn && is_common {
            self.may_warn = false;
            let is_explosive = limit == SoupLimit::Population && haul.settings.population >= EXPLOSIVE_POPULATION;
            let verdict = if is_explosive { "is explosive" } else { "rarely settles within the limits" };
            let (rule, soups) = (&haul.settings.rule, counted(haul.soups(), "soup"));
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
        let seconds_left = plan.map(|plan| (plan.count() - soups) as f64 / rate);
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
