//! Draws the last line: a prompt, progress or the hints. The forecast and notices go just above the status line.

use life_core::{Int, printable};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};
use tui_input::Input;

use super::{Theme, forecast};
use crate::app::App;
use crate::app::dialog::{Dialog, Library, Prompt};
use crate::layout::Regions;
use crate::notice::Notice;
use crate::numbers::{brief, readable};
use crate::sim::JumpProgress;
use crate::{HostError, keymap};

const CHOOSE: (&str, &str) = ("Up Down", "choose");
const CLOSE: (&str, &str) = ("Esc", "close");
/// A gallery may be the first screen, and there a `q` is typed into the search.
const LEAVE: (&str, &str) = ("Esc", "close, then q quits");

pub fn draw(app: &App, theme: &Theme, regions: &Regions, buffer: &mut Buffer) {
    // With no line for hints, anything more urgent borrows the last one.
    let area = buffer.area.rows().next_back().unwrap_or_default();
    let width = usize::from(area.width);
    let urgent = match (&app.dialog, app.tasks.task(), &app.frame.jump) {
        (Some(Dialog::Prompt(prompt)), ..) => Some(prompt_line(prompt, theme, width)),
        (Some(Dialog::Confirm(confirmation)), ..) => Some(hints(&answers(&confirmation.objection), theme, width)),
        (Some(Dialog::Picker(picker)), ..) => Some(hints(&[("Enter", picker.verb), CHOOSE, CLOSE], theme, width)),
        (Some(Dialog::Library(library)), ..) => Some(hints(library_keys(library), theme, width)),
        (Some(Dialog::Census(_)), ..) => Some(hints(&[("Enter", "visit all"), CHOOSE, CLOSE], theme, width)),
        (Some(Dialog::Page(_) | Dialog::Info { .. }), ..) => Some(hints(&[("Up Down", "scroll"), CLOSE], theme, width)),
        _ if app.saves.is_quitting() => {
            Some(progress("Quitting once the save is done; Ctrl-C does not wait".into(), theme))
        }
        (None, Some(task), _) if task.generations == 0 => Some(progress(format!("{}...", task.label), theme)),
        (None, Some(task), _) => {
            Some(progress(format!("{}: {} generations so far", task.label, readable(&task.generations.into())), theme))
        }
        (None, None, Some(jump)) => Some(progress(jump_text(jump, &app.frame.generation), theme)),
        (None, None, None) if app.is_touring() => Some(hints(&[("Enter", "next"), ("Esc", "stop")], theme, width)),
        (None, None, None) => None,
    };
    let keys = keymap::hints(app.editor.scope(), app.rule().states() > 2, app.browser.listing().is_some());
    let usual = || (!regions.hints.is_empty()).then(|| hints(&keys, theme, width));
    if let Some(line) = urgent.or_else(usual) {
        Clear.render(area, buffer);
        line.render(area, buffer);
    }
    let mut space = regions.above_status();
    space.width -= regions.panel.width;
    if let Some(line) = forecast::text(app, theme).filter(|_| app.dialog.is_none()) {
        space.height -= draw_at_bottom(line, space, buffer);
    }
    let notice = match &app.dialog {
        Some(Dialog::Confirm(confirmation)) => Some(Notice::warning(question(&confirmation.objection))),
        _ => app.notice.clone(),
    };
    if let Some(Notice { text, tone }) = notice {
        draw_at_bottom(Span::styled(printable(text), theme.tone(tone)).into(), space, buffer);
    }
}

fn library_keys(library: &Library) -> &'static [(&'static str, &'static str)] {
    match &library.gallery {
        None => &[("Enter", "paste it here"), ("Tab", "open it alone"), CHOOSE, CLOSE],
        Some(gallery) if gallery.has_soups => &[LEAVE, ("Enter", "open its soup"), ("Tab", "open it alone"), CHOOSE],
        Some(_) => &[LEAVE, ("Enter", "open it"), CHOOSE],
    }
}

fn question(objection: &HostError) -> String {
    match objection {
        HostError::Exists(path) => format!("{} exists. Replace it?", path.display()),
        loss => format!("{loss}. Save anyway?"),
    }
}

fn answers(objection: &HostError) -> [(&'static str, &'static str); 2] {
    match objection {
        HostError::Exists(_) => [("y", "replace it"), ("n", "keep it")],
        _ => [("y", "save anyway"), ("n", "do not save")],
    }
}

/// A line of text being typed, with its cursor, scrolled to fit in `width`.
pub fn typed<'a>(input: &Input, theme: &Theme, width: usize) -> [Span<'a>; 3] {
    let hidden = (input.cursor() + 1).saturating_sub(width);
    let mut characters = input.value().chars().skip(hidden);
    let before: String = characters.by_ref().take(input.cursor().saturating_sub(hidden)).collect();
    let cursor = characters.next().unwrap_or(' ').to_string();
    [Span::raw(before), Span::styled(cursor, theme.strong.reversed()), Span::raw(characters.collect::<String>())]
}

fn prompt_line<'a>(prompt: &Prompt, theme: &Theme, width: usize) -> Line<'a> {
    let (question, examples) = prompt.purpose.wording();
    let mut line = Line::from(Span::styled(format!("{question}: "), theme.accent));
    line.extend(typed(&prompt.input, theme, width.saturating_sub(line.width())));
    line.extend(prompt.input.value().is_empty().then(|| Span::styled(format!(" {examples}"), theme.faint)));
    line
}

/// As many as fit.
fn hints<'a>(hints: &[(&'a str, &str)], theme: &Theme, width: usize) -> Line<'a> {
    let mut line = Line::default();
    for (key, word) in hints {
        if line.width() + key.len() + 1 + word.len() <= width {
            line.extend([Span::styled(*key, theme.accent), Span::styled(format!(" {word}  "), theme.faint)]);
        }
    }
    line
}

fn progress<'a>(text: String, theme: &Theme) -> Line<'a> {
    Line::from_iter([Span::styled("Esc", theme.accent), Span::styled(" cancels  ", theme.faint), Span::raw(text)])
}

fn jump_text(jump: &JumpProgress, generation: &Int) -> String {
    let JumpProgress { from, to, elapsed, memory } = jump;
    let (percent, _) = ((generation - from) * 100).div_mod_floor(&(to - from)).unwrap_or_default();
    let percent = percent.clamp(Int::from(0), Int::from(99));
    format!("Going to generation {}: {percent}%, {} s, {} MiB", brief(to), elapsed.as_secs(), memory >> 20)
}

/// Takes as many of the last rows of `space` as the text needs, and returns their number.
fn draw_at_bottom(text: Line, space: Rect, buffer: &mut Buffer) -> u16 {
    let paragraph = Paragraph::new(text).wrap(Wrap { trim: true });
    let mut draft = Buffer::empty(space);
    (&paragraph).render(space, &mut draft);
    let written = |row: &Rect| row.positions().any(|at| draft[at].symbol() != " ");
    let height = space.rows().filter(written).count() as u16;
    let area = Rect { y: space.bottom() - height, height, ..space };
    Clear.render(area, buffer);
    paragraph.render(area, buffer);
    height
}
