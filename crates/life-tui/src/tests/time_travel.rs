//! Stepping, jumping, rewinding and undoing.

use std::time::Duration;

use life_core::{Bounds, Control, Engine, Pattern, Resources, Universe};

use super::rig::{GLIDER, R_PENTOMINO, Rig, document, evolved, moved, picture};
use life_core::Snapshot;

#[test]
fn every_way_of_reaching_a_generation_gives_the_same_cells() {
    let mut rig = Rig::new(R_PENTOMINO);
    let ways = [
        ("Enter Enter", 2),
        ("Tab", 102),
        ("b Backspace", 100),
        ("g 6e2 Enter", 600),
        ("g -30 Enter", 570),
        ("BackTab", 470),
        ("g +2^3 Enter", 478),
        ("g 3 Enter", 3),
        ("r", 0),
    ];
    for (keys, generation) in ways {
        assert_eq!(rig.keys(keys).counts().0, generation.into(), "{keys}");
        assert_eq!(rig.pattern(), evolved(&picture(R_PENTOMINO), generation), "{keys}");
    }
}

#[test]
fn stepping_back_works_just_after_a_far_jump() {
    let mut rig = Rig::new(GLIDER);
    rig.keys("g 1e12 Enter").keys(&"b".repeat(40));
    assert_eq!(rig.counts(), (999_999_999_960, 5));
    assert_eq!(rig.pattern(), moved(&picture(GLIDER), 249_999_999_990_i64, -249_999_999_990_i64));
}

#[test]
fn time_begins_at_the_generation_of_the_file() {
    let mut saved = document(picture(GLIDER));
    saved.snapshot.generation = 50.into();
    let mut rig = Rig::of(saved, |_| {});
    assert_eq!(rig.keys("Tab g 10 Enter").counts().0, 50);
    assert_eq!(rig.notice(), "Generation 50 is the earliest there is");
}

#[test]
fn a_bad_generation_keeps_the_prompt_open_for_mending() {
    let mut rig = Rig::new(GLIDER);
    assert!(rig.keys("g 1,5 Enter").notice().contains("expected a whole number such as"));
    assert_eq!(rig.keys("00 Enter").counts().0, 1500);
}

#[test]
fn undo_and_redo_walk_through_edits_steps_jumps_and_loads_alike() {
    let mut rig = Rig::new(GLIDER);
    let mut states = vec![(rig.pattern(), rig.app.frame.generation.clone(), rig.app.frame.rule.clone())];
    for keys in ["Enter Enter", "e L Space Esc", "g 40 Enter", "b b b", "R B36/S23 Enter", "r", "n"] {
        states.push((rig.keys(keys).pattern(), rig.app.frame.generation.clone(), rig.app.frame.rule.clone()));
    }
    let undone = states.iter().rev().skip(1).map(|state| ("u", state));
    for (key, state) in undone.chain(states.iter().skip(1).map(|state| ("Ctrl-r", state))) {
        assert_eq!(
            &(rig.keys(key).pattern(), rig.app.frame.generation.clone(), rig.app.frame.rule.clone()),
            state,
            "{key}"
        );
    }
    assert_eq!(rig.keys("Ctrl-r").notice(), "Nothing to redo");
}

/// The model keeps every generation of every state that undo can reach.
#[test]
fn any_mix_of_jumps_edits_and_undos_agrees_with_a_model_that_keeps_everything() {
    for seed in 1..=4_usize {
        let (mut rig, mut trail, mut position) = (Rig::new(R_PENTOMINO), vec![vec![picture(R_PENTOMINO)]], 0_usize);
        let mut rolls = std::iter::successors(Some(seed), |roll| Some((75 * roll + 74) % 65_537));
        let mut roll = |sides: usize| rolls.next().unwrap() % sides;
        rig.keys("e");
        for turn in 0..80 {
            let (mut past, present) = (trail[position].clone(), trail[position].len() - 1);
            rig.stalled = roll(2) == 0;
            let keys = match roll(5) {
                0 => "u".into(),
                1 => "Ctrl-r".into(),
                2 => {
                    let (x, before) = (roll(4), &past[present]);
                    let cell = moved(&picture(&["O"]), x, 0);
                    past[present] = before
                        .union(&cell, u64::MAX)
                        .unwrap()
                        .difference(&before.clipped(&cell.bounds().unwrap()), u64::MAX)
                        .unwrap();
                    format!("G {x},0 Enter Space")
                }
                _ => {
                    let generation = (present + 1 + roll(59)) % 60;
                    past.truncate(generation + 1);
                    (present..generation).for_each(|from| past.push(evolved(&past[from], 1)));
                    format!("g {generation} Enter")
                }
            };
            position = match &*keys {
                "u" => position.saturating_sub(1),
                "Ctrl-r" => (position + 1).min(trail.len() - 1),
                _ => {
                    trail.splice(position + 1.., [past]);
                    position + 1
                }
            };
            if !rig.keys(&keys).stalled {
                assert_eq!(Some(&rig.pattern()), trail[position].last(), "seed {seed}, turn {turn}");
            }
        }
    }
}

#[test]
fn going_back_keeps_an_edit_until_it_passes_the_generation_of_the_edit() {
    let mut rig = Rig::new(&["OOO"]);
    rig.keys("g 10 Enter e L Space l Space k Space h Space Esc Tab");
    assert_eq!(rig.keys("0").counts(), (10, 7));
    assert_eq!(rig.keys("Enter b").counts(), (10, 7));
    assert_eq!(rig.keys("b").counts(), (9, 3));
    assert_eq!(rig.notice(), "This is before your edit at generation 10; u brings it back");
    assert_eq!(rig.keys("u").counts(), (11, 7));
}

#[test]
fn a_run_stops_when_all_cells_have_died_and_is_undone_as_one() {
    let diehard = picture(&["......O.", "OO......", ".O...OOO"]);
    let mut rig = Rig::of(document(diehard), |settings| settings.tick = Duration::ZERO);
    rig.keys("Space");
    assert!(!rig.app.running && rig.screen().contains("All cells have died"));
    assert_eq!(rig.keys("u").counts(), (0, 7));
}

#[test]
fn esc_ends_an_endless_jump_at_a_complete_generation() {
    let mut rig = Rig::of(document(picture(GLIDER)), |settings| settings.options.engine = Engine::Tiles);
    rig.stalled = true;
    rig.keys("g 1e15 Enter").until_jump_shows();
    assert!(rig.screen().contains("Esc cancels  Going to generation 1e15: 0%"));
    let (generation, _) = rig.keys("Esc").settle().counts();
    let phase = evolved(&picture(GLIDER), (generation % 4) as u32);
    assert!(generation > 0 && rig.app.frame.jump.is_none());
    assert_eq!(rig.pattern(), moved(&phase, generation / 4, -(generation / 4)));
    assert_eq!(rig.keys("u").counts().0, 0);
}

#[test]
fn a_cancelled_jump_back_stays_where_it_began() {
    let mut rig = Rig::new(R_PENTOMINO);
    rig.keys("g 700 Enter").stalled = true;
    rig.keys("g 100 Enter").turn();
    rig.turn();
    assert_eq!(rig.keys("Esc").settle().pattern(), evolved(&picture(R_PENTOMINO), 700));
    assert_eq!(rig.keys("Ctrl-r").counts().0, 100);
}

#[test]
fn what_does_not_fit_in_memory_is_refused_and_the_universe_stays() {
    let mut rig = Rig::of(document(picture(GLIDER)), |settings| settings.options.memory = 8 << 20);
    rig.keys("v G 1e6,1e6 Enter *");
    assert!(rig.notice().contains("does not fit in the memory limit"), "{}", rig.notice());
    assert_eq!(rig.keys("Esc Enter").pattern(), evolved(&picture(GLIDER), 1));
}

#[test]
fn undo_steps_that_outgrow_their_memory_are_dropped_but_reset_still_works() {
    let soup = Pattern::random(&Bounds::square(512), 1, u64::MAX).unwrap();
    let mut rig = Rig::of(document(picture(GLIDER)), |settings| settings.options.memory = 20 * soup.bytes());
    rig.host.files.lock().unwrap().insert("soup".into(), document(soup));
    rig.keys("o soup Enter y / block Tab P Space P Space");
    assert!(rig.notice().starts_with("The undo steps were dropped"), "{}", rig.notice());
    assert!(rig.keys("u").counts().1 > 100_000);
    assert_eq!(rig.keys("r").counts(), (0, 4));
}

#[test]
fn a_resumed_session_resets_rewinds_and_steps_back_as_before() {
    let mut rig = Rig::new(R_PENTOMINO);
    let edited = rig.keys("g 5 Enter e L Space l Space l Space Esc").pattern();
    let camera = rig.keys("g 50 Enter [ l").app.view.camera.clone();
    let mut rig = Rig::of(rig.finish(), |_| {});
    assert_eq!((rig.counts().0, &rig.app.view.camera), (50, &camera));
    assert_eq!(rig.keys("b").pattern(), evolved(&edited, 44));
    assert_eq!(rig.keys("0").pattern(), edited);
    assert_eq!(rig.keys("r").pattern(), picture(R_PENTOMINO));
}

#[test]
fn quitting_in_an_endless_jump_saves_the_generation_that_it_had_reached() {
    let mut rig =
        Rig::of(document(picture(&["OOO", "", "", "", ".O.", "..O", "OOO"])), |it| it.options.engine = Engine::Tiles);
    rig.stalled = true;
    rig.keys("g 1e15 Enter").until_jump_shows();
    let Snapshot { pattern, generation, .. } = rig.wait(1).finish().document.snapshot;
    assert!(!generation.is_zero() && pattern.population() == 8.into());
}

#[test]
fn under_b0_a_full_universe_is_not_said_to_have_died() {
    let mut rig = Rig::new(&["O"]);
    assert!(rig.keys("R B012345678/S012345678 Enter i").notice().starts_with("only the background is left"));
    let screen = rig.keys("R B0123478/S01234678 Enter Tab").screen();
    assert!(screen.contains("Only the background is left") && !screen.contains("died"), "{screen}");
}

#[test]
fn each_step_back_in_a_large_pattern_finds_its_generation_ready() {
    let soup = Pattern::random(&Bounds::square(1400), 1, u64::MAX).unwrap();
    let mut universe = Universe::new(Snapshot { pattern: soup.clone(), ..Snapshot::default() }, &Resources::default());
    universe.advance(&5.into(), &Control::default()).unwrap();
    let mut rig = Rig::of(document(soup), |settings| settings.options.engine = Engine::Tiles);
    rig.keys("g 14 Enter");
    for generation in (5..14).rev() {
        assert_eq!((rig.operations_after("b"), rig.counts().0), (1, generation), "one leg restores a checkpoint");
    }
    assert!(rig.pattern() == universe.pattern());
    assert_eq!(rig.operations_after("g 13 Enter"), 1);
}
