//! Every method against the rule's own word on each cell.

use super::*;
use crate::sample_rules::{self, Dice};

fn with_every_instruction_set(rule: &Rule) -> Vec<WindowStep> {
    let best = Level::new();
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [Some(best)];
    #[cfg(target_arch = "x86_64")]
    let levels =
        [best.as_avx512().map(Level::Avx512), best.as_avx2().map(Level::Avx2), best.as_sse2().map(Level::Sse2)];
    levels.into_iter().flatten().map(|instructions| WindowStep { instructions, ..WindowStep::new(rule) }).collect()
}

fn expected(rule: &Rule, window: Window) -> Vec<u8> {
    let range = i64::from(rule.range());
    let rule = rule.at_parity(window.odd_generation);
    let places = (0..window.height as i64).flat_map(|y| (0..window.width as i64).map(move |x| (x, y)));
    let next_state = |(x, y): (i64, i64)| {
        let is_flipped = rule.is_triangular() && window.starts_flipped != ((x + y) % 2 == 1);
        let up = if is_flipped { -1 } else { 1 };
        rule.next_state(&|dx, dy| window.cells[window.distance((range + x + dx, range + y + dy * up)) as usize])
    };
    places.map(next_state).collect()
}

fn check(rule: &Rule, dice: &mut Dice) {
    let steps = with_every_instruction_set(rule);
    for (width, height) in [(3, 4), (21, 3), (70, 5)] {
        let margins = 2 * rule.range() as usize;
        let row_length = width + margins + dice.below(3);
        let cells: Vec<u8> = (0..row_length * (height + margins)).map(|_| dice.state(rule)).collect();
        let (odd_generation, starts_flipped) = (width == 21, dice.below(2) == 1);
        let window = Window { cells: &cells, row_length, width, height, odd_generation, starts_flipped };
        let expected = expected(rule, window);
        for step in &steps {
            let mut stepped = vec![0; width * height];
            step.step(window, &mut stepped, &mut Scratch::default());
            assert_eq!(stepped, expected, "{rule} {}", rule.rule_file().unwrap_or_default());
        }
    }
}

#[test]
fn every_family_steps_as_its_rule_says() {
    let dice = &mut Dice::new(1);
    sample_rules::every_family().iter().for_each(|rule| check(rule, dice));
}

#[test]
fn running_sums_count_every_neighborhood_at_every_width_of_integer() {
    let dice = &mut Dice::new(2);
    for letter in "MNC2+X*#BDHA3LG".chars() {
        for range in [1, 2, 7, 8, 19] {
            let rule: Rule = format!("R{range},C0,S,B,N{letter}").parse().unwrap();
            let Family::LargerThanLife(counts) = rule.family() else { unreachable!() };
            let greatest = counts.count_limits().1;
            // Many single counts near the usual one are listed, so that a wrong count shows.
            let near_typical = (greatest / 4..=greatest / 2 + 1).step_by(3.max(greatest as usize / 400));
            let list =
                near_typical.filter(|&count| count > 0).map(|count| count.to_string()).collect::<Vec<_>>().join(",");
            check(&format!("R{range},C3,S{list},{}-{greatest},B{list},N{letter}", greatest / 2).parse().unwrap(), dice);
        }
    }
}

#[test]
fn the_largest_square_that_bytes_can_count_is_counted_exactly() {
    for text in ["R7,C3,M1,S0..88,B86..225,NM", "R7,C0,M0,S100..224,B1..112,NM"] {
        let rule: Rule = text.parse().unwrap();
        assert!(matches!(Method::new(rule.clone()), Method::RunningSums(_, Some(_))));
        check(&rule, &mut Dice::new(5));
    }
}

#[test]
fn a_compiled_table_agrees_with_its_transitions() {
    let dice = &mut Dice::new(3);
    for _ in 0..4 {
        for (neighborhood, symmetry) in sample_rules::table_kinds() {
            let rule = sample_rules::random_table(neighborhood, symmetry, dice);
            assert!(matches!(Method::new(rule.clone()), Method::Lookup(_)));
            check(&rule, dice);
        }
    }
}

#[test]
fn a_table_too_rich_for_a_diagram_still_runs() {
    let states = (1..256).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    let text = format!(
        "@RULE Rich\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\nvar a={{{states}}}\n\
         var b={{a}}\nvar c={{0,a}}\nvar d={{c}}\nvar e={{c}}\nc,a,a,b,b,d,d,e,e,b\nc,a,a,b,0,0,0,d,e,b"
    );
    let rule = Rule::from_rule_file(&text).unwrap();
    assert!(matches!(Method::new(rule.clone()), Method::Cache(_)));
    check(&rule, &mut Dice::new(4));
}
