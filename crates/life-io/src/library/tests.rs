//! Proves what the library says of each pattern, and checks the ways to find one.

use std::collections::HashSet;

use life_core::analysis::{Analyzer, Fate, Limits};
use life_core::search::{Outcome, Searcher};
use life_core::{Bounds, Control, Orientation, Pattern, Resources, Rule, Snapshot, Universe};

use super::by_words::key;
use super::*;

fn universe(pattern: Pattern) -> Universe {
    Universe::new(Snapshot { pattern, ..Snapshot::default() }, &Resources::default())
}

fn fate(pattern: Pattern) -> Fate {
    Analyzer::new(&Resources::default(), Limits::default())
        .identify(&universe(pattern).snapshot(), &Control::default())
        .unwrap()
}

fn of_kinds(kinds: &[&str]) -> Vec<&'static Entry> {
    let found: Vec<_> =
        all().filter(|entry| entry.rule() == Rule::LIFE && kinds.contains(&entry.behavior.kind())).collect();
    assert!(!found.is_empty());
    found
}

fn names(query: &str) -> Vec<&'static str> {
    search(query).iter().map(|entry| entry.name).collect()
}

#[test]
fn every_object_has_its_stated_period_speed_and_apgcode() {
    for entry in of_kinds(&["still life", "oscillator", "spaceship"]) {
        let Fate::Periodic(object) = fate(entry.pattern()) else { panic!("{} does not repeat", entry.name) };
        assert_eq!(object.to_string(), entry.behavior.to_string(), "{}", entry.name);
        assert_eq!(object.apgcode.as_deref(), entry.apgcode, "{}", entry.name);
    }
}

#[test]
fn every_gun_has_its_stated_period() {
    for entry in of_kinds(&["gun"]) {
        assert_eq!(fate(entry.pattern()).to_string(), entry.behavior.to_string(), "{}", entry.name);
    }
}

#[test]
fn every_methuselah_has_its_stated_lifespan() {
    for entry in of_kinds(&["methuselah"]) {
        let (Fate::Settles { generation, .. } | Fate::Dies { generation, .. }) = fate(entry.pattern()) else {
            panic!("{} does not settle", entry.name)
        };
        assert_eq!(entry.behavior, Behavior::Methuselah { lifespan: generation.to_u64().unwrap() }, "{}", entry.name);
    }
}

#[test]
fn every_puffer_has_its_stated_period_and_speed() {
    for entry in of_kinds(&["puffer", "rake"]) {
        let (Behavior::Puffer { period, speed } | Behavior::Rake { period, speed }) = entry.behavior else {
            unreachable!()
        };
        let Fate::Emits(proved) = fate(entry.pattern()) else { panic!("{} is not proved", entry.name) };
        let stated = (entry.behavior.kind(), period, Some(speed.to_owned()));
        assert_eq!((proved.kind(), proved.motion.period, proved.motion.speed()), stated, "{}", entry.name);

        let (pace, headings) = match speed {
            "c/2 orthogonal" => (2, [(1, 0), (-1, 0), (0, 1), (0, -1)]),
            "c/12 diagonal" => (12, [(1, 1), (-1, 1), (1, -1), (-1, -1)]),
            _ => panic!("{} has the speed {speed}", entry.name),
        };
        // The cells around the head, which has been travelling for this many generations.
        let head = |generations: u64, (x, y): (i64, i64)| {
            let mut puffer = universe(entry.pattern());
            puffer.advance(&generations.into(), &Control::default()).unwrap();
            let distance = (generations / pace) as i64;
            let moved =
                puffer.pattern().translated(&(-x * distance).into(), &(-y * distance).into(), u64::MAX).unwrap();
            moved.clipped(&Bounds::square(800))
        };
        let mature = 8000_u64.next_multiple_of(period);
        let is_ahead = |&heading: &(i64, i64)| !head(mature, heading).clipped(&Bounds::square(160)).is_empty();
        let repeats = |after, heading| head(mature, heading) == head(mature + after, heading);
        let heading = headings.into_iter().filter(is_ahead).find(|&heading| repeats(period, heading));
        let heading = heading.unwrap_or_else(|| panic!("{} does not repeat", entry.name));
        for factor in [2, 3, 5, 7].into_iter().filter(|factor| period.is_multiple_of(factor * pace)) {
            assert!(!repeats(period / factor, heading), "{} repeats sooner", entry.name);
        }
        assert!(head(mature, heading).population() > entry.pattern().population(), "{} leaves no trail", entry.name);
    }
}

#[test]
fn every_pattern_of_another_rule_first_comes_back_after_its_period() {
    for entry in other_rules::ALL {
        let (period, speed) = match entry.behavior {
            Behavior::Oscillator { period } => (period, "still"),
            Behavior::Spaceship { period, speed } => (period, speed),
            other => panic!("{other}"),
        };
        let start = entry.pattern();
        let mut universe = Universe::new(
            Snapshot { pattern: start.clone(), rule: entry.rule(), generation: 0.into() },
            &Resources::default(),
        );
        let first_return = (1..=period).find_map(|generation| {
            universe.advance(&1.into(), &Control::default()).unwrap();
            let (from, to) = (start.bounds()?, universe.pattern().bounds()?);
            let (dx, dy) = (to.left - from.left, to.top - from.top);
            (start.translated(&dx, &dy, u64::MAX).unwrap() == universe.pattern()).then_some((
                generation,
                dx.abs(),
                dy.abs(),
            ))
        });
        let (dx, dy) = match speed {
            "still" => (0, 0),
            "c orthogonal" => (period, 0),
            "c/4 diagonal" => (period / 4, period / 4),
            "c/6 diagonal" => (period / 6, period / 6),
            _ => panic!("{speed}"),
        };
        assert_eq!(first_return, Some((period, dx.into(), dy.into())), "{}", entry.name);
        let analyzer = Analyzer::new(&Resources::default(), Limits::default());
        let apgcode = analyzer.apgcode(&universe.snapshot(), &Control::default()).unwrap();
        assert_eq!(apgcode.as_deref(), entry.apgcode, "{}", entry.name);
    }
}

#[test]
fn no_two_entries_share_a_name_or_an_apgcode() {
    let mut seen = HashSet::new();
    for entry in all() {
        for label in entry.names().chain(entry.apgcode) {
            assert!(seen.insert(key(label)), "{label}");
        }
    }
}

#[test]
fn a_name_is_found_however_it_is_spaced_and_capitalized() {
    for name in ["Gosper glider gun", "gosper_glider_gun", "GOSPER-GLIDER-GUN", " gosperglidergun ", "gosper"] {
        assert_eq!(by_name(name).unwrap().name, "Gosper glider gun");
    }
    assert_eq!(by_name("koks galaxy").unwrap().name, "Kok's galaxy");
    assert_eq!([by_name(""), by_name("acorn.rle")], [None, None]);
}

#[test]
fn a_code_has_its_name_wherever_the_object_goes_through_the_same_phases() {
    let name = |code: &str, rule: &str| name_of_code(code, &rule.parse().unwrap());
    assert_eq!(name("xs4_33", "HighLife"), Some("block"));
    assert_eq!(name("xq4_153", "B36/S23:T20,20"), Some("glider"));
    assert_eq!(name("xp2_7", "LifeHistory"), Some("blinker"));
    assert_eq!(name("xp2_318c", "B3/S234"), None);
    assert_eq!(name("xp2_7", "B3/S12"), None);
    assert_eq!(
        [name("xs4_33", "23/3/3"), name("xs4_33", "Bosco"), name("xp2_7", "23/3/3")],
        [Some("block"), None, None]
    );
    assert_eq!(name("xq1_11_66_22", "Star Wars"), Some("Star Wars photon"));
    let bomber = "xq48_07z8ca7zy1e531";
    assert_eq!([name(bomber, "HighLife"), name(bomber, "Life")], [Some("HighLife bomber"), None]);
    let gun = by_name("gosper").unwrap().growth_code.unwrap();
    assert_eq!([name(gun, "Life"), name(gun, "HighLife")], [Some("Gosper glider gun"), None]);
}

#[test]
fn a_soup_search_counts_each_gun_and_puffer_under_its_stated_code() {
    let limits = Limits { generations: 16_000, ..Limits::default() };
    let mut searcher = Searcher::new(Rule::LIFE, limits, life_core::Options::default());
    for entry in of_kinds(&["gun", "puffer"]) {
        let cells: Vec<_> = entry.pattern().cells().unwrap().collect();
        let outcome = searcher.run(&cells, &Control::default()).unwrap();
        let Outcome::Grows { codes, .. } = outcome else { panic!("{} does not grow", entry.name) };
        assert_eq!(Some(codes.concat().as_str()), entry.growth_code, "{}", entry.name);
    }
}

#[test]
fn a_turned_methuselah_and_a_running_gun_are_recognized() {
    let name = |pattern: Pattern| recognize(&pattern, &Rule::LIFE, &fate(pattern.clone())).map(|entry| entry.name);
    assert_eq!(
        name(by_name("diehard").unwrap().pattern().oriented(Orientation::Rotate90, u64::MAX).unwrap()),
        Some("diehard")
    );
    let mut gun = universe(by_name("gosper").unwrap().pattern().oriented(Orientation::FlipY, u64::MAX).unwrap());
    gun.advance(&97.into(), &Control::default()).unwrap();
    assert_eq!(name(gun.pattern()), Some("Gosper glider gun"));
    assert_eq!(name(crate::Reader::new(1 << 24).parse("5o!", "row").unwrap().snapshot.pattern), None);
}

#[test]
fn a_search_puts_names_before_other_facts() {
    assert_eq!(names("glider")[0], "glider");
    assert_eq!(names("gun")[..2], ["Gosper glider gun", "Simkin glider gun"]);
    assert_eq!(names("oscillators period 3"), ["pulsar", "caterer", "jam", "Brian's Brain oscillator"]);
    assert_eq!(names("c/7"), ["loafer"]);
    assert_eq!(names("xs4_33"), ["block"]);
    assert_eq!(names("").len(), all().count());
}

#[test]
fn a_search_takes_facts_with_their_punctuation() {
    assert_eq!(names("oscillator, period 3"), ["pulsar", "caterer", "jam", "Brian's Brain oscillator"]);
    assert_eq!(names("period-30 gun"), ["Gosper glider gun"]);
    assert_eq!(names("(2,1)c/6"), ["Sir Robin"]);
    assert_eq!(names("still-lifes"), names("still life"));
    assert!(names("Conway's group").contains(&"beehive"));
}

#[test]
fn the_digits_of_a_speed_are_not_taken_for_a_period() {
    assert_eq!(names("spaceship period 12"), ["Schick engine"]);
}

#[test]
fn a_search_forgives_a_slip_but_not_nonsense() {
    assert_eq!(names("acron"), ["acorn"]);
    assert!(names("zzzzzz").is_empty() && names("?").is_empty());
}

#[test]
fn browsing_begins_with_every_kind_and_leaves_nothing_out() {
    let kinds = |entries: Vec<&Entry>| entries.into_iter().map(Entry::kind).collect::<HashSet<_>>();
    assert!(featured_first().take(FEATURED.len()).map(|entry| entry.name).eq(FEATURED));
    assert_eq!(kinds(featured_first().take(FEATURED.len()).collect()), kinds(all().collect()));
    assert_eq!(featured_first().count(), all().count());
}
