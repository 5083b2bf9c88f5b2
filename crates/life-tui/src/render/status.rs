//! Draws the status line, and the title line that takes whatever does not fit there.

use life_core::{Int, Rule, printable};
use ratatui::buffer::Buffer;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::Theme;
use super::palette::Palette;
use crate::app::{App, Mode};
use crate::layout::Regions;
use crate::numbers::{brief, readable};
use crate::rules::state_label;
use crate::view::{Tool, Tracking};

const GAP: &str = "  ";

/// A `MAP` rule has about ninety characters.
const RULE_WIDTH: usize = 28;

pub fn draw(app: &App, theme: &Theme, regions: &Regions, buffer: &mut Buffer) {
    let width = usize::from(regions.status.width);
    let mut wordings = [
        counts(app, theme, ["generation", "population"], readable),
        counts(app, theme, ["generation", "population"], brief),
    ]
    .into_iter();
    let mut status =
        wordings.find(|line| line.width() <= width).unwrap_or_else(|| counts(app, theme, ["g", "p"], brief));
    let mut spill = Line::default();
    for fact in facts(app, theme, width.saturating_sub(status.width())) {
        let fits = |line: &Line| line.width() + GAP.len() + fact.width() <= width;
        if let Some(line) = [&mut status, &mut spill].into_iter().find(|line| fits(line)) {
            line.extend([Span::raw(GAP), fact]);
        }
    }
    status.render(regions.status, buffer);
    title(app, theme).render(regions.title, buffer);
    let mut corner = regions.title;
    corner.width = spill.width() as u16;
    corner.x = regions.title.right().saturating_sub(corner.width);
    Clear.render(corner, buffer);
    spill.render(corner, buffer);
}

fn counts(app: &App, theme: &Theme, words: [&str; 2], number: fn(&Int) -> String) -> Line<'static> {
    let state = if app.running { theme.pick("▸", ">") } else { theme.pick("‖", "=") };
    Line::from_iter([
        Span::styled(state, theme.accent),
        Span::raw(format!(" {} ", words[0])),
        Span::styled(number(&app.frame.generation), theme.strong),
        Span::raw(format!("{GAP}{} ", words[1])),
        Span::styled(number(&app.frame.population), theme.strong),
    ])
}

/// The rule, speed, zoom, position and the state there. The rule has its name if all of them then fit in `room`.
fn facts(app: &App, theme: &Theme, room: usize) -> impl Iterator<Item = Span<'static>> {
    let others = [app.speed.to_string(), app.view.projection().ratio(), app.cursor.to_string()];
    let others: Vec<_> = others.into_iter().chain(state_at_cursor(app)).map(Span::raw).collect();
    let taken: usize = others.iter().map(|fact| GAP.len() + fact.width()).sum();
    let rule = rule_fact(&app.frame.rule, theme, room.saturating_sub(taken + GAP.len()));
    std::iter::once(Span::raw(rule)).chain(others)
}

/// A spelling that is too long gives way to the name, if that says as much.
fn rule_fact(rule: &Rule, theme: &Theme, room: usize) -> String {
    let label = rule.label();
    if label.chars().count() <= room {
        return label;
    }
    let spelling = format!("{rule:#}");
    if spelling.chars().count() <= RULE_WIDTH {
        return spelling;
    }
    let name = rule.name().filter(|_| rule.grid().is_none() && rule.overlay().is_none());
    let shortened = || spelling.chars().take(RULE_WIDTH - 3).chain(theme.pick("…", "...").chars()).collect();
    name.map_or_else(shortened, str::to_owned)
}

fn state_at_cursor(app: &App) -> Option<String> {
    let is_worth_telling = app.frame.rule.states() > 2 && app.view.camera.zoom.scale() == 0;
    let state = is_worth_telling.then(|| app.picture().state_at(&app.cursor)).filter(|state| *state != 0)?;
    Some(format!("state {}", state_label(&app.frame.rule, state)))
}

/// What the viewer is doing, and to which pattern.
fn title(app: &App, theme: &Theme) -> Line<'static> {
    let (mode, detail) = match app.editor.mode() {
        Mode::Viewing if app.running => ("RUNNING", None),
        Mode::Viewing => ("PAUSED", None),
        Mode::Editing { held: None } => ("EDIT", None),
        Mode::Editing { held: Some(Tool::Pen) } => ("EDIT", Some("pen down".into())),
        Mode::Editing { held: Some(Tool::Eraser) } => ("EDIT", Some("eraser down".into())),
        Mode::Selecting { .. } => {
            let size = app.selection().map(|bounds| [bounds.width(), bounds.height()].map(|side| brief(&side)));
            ("SELECT", size.map(|sides| sides.join(theme.pick("×", "x"))))
        }
        Mode::Placing(floating) => {
            ("PASTE", (floating.stamp.phase != 0).then(|| format!("phase {:+}", floating.stamp.phase)))
        }
    };
    let tracking = match &app.view.tracking {
        Tracking::Fixed | Tracking::Fit => None,
        Tracking::Follow(trajectory) => Some(format!("following {}", trajectory.name)),
    };
    let badge = if app.editor.is_viewing() { theme.live } else { theme.active };
    let mut line = Line::from(Span::styled(format!(" {mode} "), badge.reversed()));
    let rule = app.rule();
    if matches!(app.editor.mode(), Mode::Editing { .. }) && rule.states() > 2 {
        let (swatch, style) = Palette::new(&rule, theme).swatch(app.editor.pen_state());
        let label = format!(" pen {} ", state_label(&rule, app.editor.pen_state()));
        line.extend([Span::raw(" "), Span::styled(swatch, style), Span::styled(label, badge)]);
    }
    line.extend(detail.into_iter().chain(tracking).map(|detail| Span::styled(format!(" {detail} "), badge)));
    let place = app.browser.listing().map(|listing| format!("{}/{}", listing.position + 1, listing.items.len()));
    let unopened = app.unopened_file();
    if let (Some(place), None) = (&place, &unopened) {
        line.push_span(Span::styled(format!(" {place}"), theme.faint));
    }
    if let Some(name) = app.frame.metadata.title() {
        // A name may be megabytes long, and a span is measured whole.
        let name: String = name.chars().take(app.size.width.into()).collect();
        line.extend([Span::raw(" "), Span::styled(name, theme.strong)]);
    }
    if let Some((place, file)) = place.zip(unopened) {
        let file = printable(file);
        line.push_span(Span::styled(format!(" ({place} {file} was not opened)"), theme.faint));
    }
    if app.dialog.is_none() && app.editor.is_viewing() {
        let script = &app.frame.metadata.script;
        let has_cells_off_screen = app.frame.bounds.as_ref().is_some_and(|bounds| !app.view.projection().shows(bounds));
        let hints = [
            (app.browser.present_entry().is_some(), "  B for the list"),
            (!script.prose.is_empty() && app.regions().panel.is_empty(), "  I for comments"),
            (!script.labels.is_empty(), if app.shows_labels { "  \" hides labels" } else { "  \" shows labels" }),
            (has_cells_off_screen && app.view.tracking == Tracking::Fixed, "  t keeps it all in view"),
        ];
        for (_, hint) in hints.into_iter().filter(|(applies, _)| *applies) {
            if line.width() + hint.len() <= app.size.width.into() {
                line.push_span(Span::styled(hint, theme.faint));
            }
        }
    }
    line
}
