//! Finds the action for a key, and the key for an action.

mod action;
mod bindings;
mod hints;

pub use action::{Action, Ask, Change, File, Info, Look, Solve, States, Time};
pub use bindings::{FIRST_KEYS, MOUSE, SECTIONS};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// Where a key applies. A mode's own keys come before those that apply anywhere.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Anywhere,
    Editing,
    Selecting,
    Placing,
}

pub struct Section {
    pub title: &'static str,
    pub scope: Scope,
    pub bindings: &'static [Binding],
}

pub struct Binding {
    /// As [`key_name`] spells them.
    pub keys: &'static [&'static str],
    pub action: Action,
    pub label: &'static str,
}

pub fn action(key: &str, scope: Scope) -> Option<Action> {
    in_force(scope).find(|binding| binding.keys.contains(&key)).map(|binding| binding.action)
}

/// Pairs of a key and a word for what it does.
pub fn hints(scope: Scope, has_states: bool, is_browsing: bool) -> Vec<(&'static str, &'static str)> {
    let key = |action| in_force(scope).find(|binding| binding.action == action).map(|binding| binding.keys[0]);
    let applies = |(action, _): &&(Action, &str)| has_states || !matches!(action, Action::States(_));
    let hinted = hints::hinted(scope, is_browsing).iter().filter(applies);
    hinted.filter_map(|&(action, word)| Some((key(action)?, word))).collect()
}

/// Every key and mouse gesture with what it does, as lines of text under headings.
pub fn key_table() -> String {
    let row = |keys: &str, label: &str| format!("  {keys:<16}{label}\n");
    let mut table = String::new();
    for Section { title, bindings, .. } in SECTIONS {
        table += &format!("{title}:\n");
        table.extend(bindings.iter().map(|binding| row(&binding.keys.join(" "), binding.label)));
        table += "\n";
    }
    table += "Mouse:\n";
    table.extend(MOUSE.iter().map(|(gesture, label)| row(gesture, label)));
    table
}

fn in_force(scope: Scope) -> impl Iterator<Item = &'static Binding> {
    let sections = |scope| SECTIONS.iter().filter(move |section| section.scope == scope);
    sections(scope).chain(sections(Scope::Anywhere)).flat_map(|section| section.bindings)
}

/// Spells a key the same way on every platform: `q`, `Ctrl-R`, `Shift-Left`.
pub fn key_name(key: KeyEvent) -> String {
    match key.code {
        // Some terminals send a line feed for Enter, or 8 for Backspace.
        KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => "Enter".into(),
        KeyCode::Char('h') if key.modifiers == KeyModifiers::CONTROL => "Backspace".into(),
        // Windows reports AltGr, which types `[` and `]` on many keyboards, as Control with Alt.
        KeyCode::Char(letter) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
            format!("Ctrl-{}", letter.to_ascii_uppercase())
        }
        KeyCode::Char(' ') => "Space".into(),
        KeyCode::Char(character) => character.into(),
        KeyCode::BackTab => "Shift-Tab".into(),
        KeyCode::F(number) => format!("F{number}"),
        code if key.modifiers.contains(KeyModifiers::SHIFT) => format!("Shift-{code:?}"),
        code => format!("{code:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_and_hint_reaches_its_own_action() {
        for section in SECTIONS {
            for binding in section.bindings {
                assert!(binding.keys.iter().all(|key| action(key, section.scope) == Some(binding.action)));
            }
            for is_browsing in [false, true] {
                let (shown, meant) =
                    (hints(section.scope, true, is_browsing), hints::hinted(section.scope, is_browsing));
                let reached = shown.iter().map(|(key, _)| action(key, section.scope));
                assert!(reached.eq(meant.iter().map(|(action, _)| Some(*action))));
            }
        }
    }

    #[test]
    fn the_first_keys_work_anywhere() {
        let keys = FIRST_KEYS.iter().flat_map(|(_, rows)| rows.iter()).flat_map(|(keys, _)| keys.split(' '));
        assert_eq!(keys.filter(|key| action(key, Scope::Anywhere).is_none()).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn no_key_flips_in_one_mode_and_erases_in_another() {
        let keys = |is_meant: fn(Action) -> bool| -> Vec<&str> {
            let bindings = SECTIONS.iter().flat_map(|section| section.bindings);
            bindings.filter(|binding| is_meant(binding.action)).flat_map(|binding| binding.keys).copied().collect()
        };
        let reshaping = keys(|action| matches!(action, Action::Change(Change::Reshape(_))));
        let erasing = keys(|action| matches!(action, Action::Change(Change::Clear | Change::Cut | Change::Hold(_))));
        assert!(reshaping.contains(&"|") && !reshaping.iter().any(|key| erasing.contains(key)));
    }
}
