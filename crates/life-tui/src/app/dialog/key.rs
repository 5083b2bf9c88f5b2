//! What a key means to a dialog.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tui_input::InputRequest;

/// How far PageUp and PageDown go.
const PAGE_ROWS: isize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Enter,
    Esc,
    Tab,
    /// So many rows down a list.
    Scroll(isize),
    /// Types into a line of text, or edits it as a shell does.
    Edit(InputRequest),
    Other,
}

impl Key {
    pub fn of(KeyEvent { code, modifiers, .. }: KeyEvent) -> Self {
        use InputRequest::{DeleteNextWord, DeletePrevWord, GoToNextWord, GoToPrevWord};
        use KeyCode::{Backspace, Char, Left, Right};
        match (modifiers - KeyModifiers::SHIFT, code) {
            // Option-Left on a Mac arrives as Alt-b.
            (KeyModifiers::ALT, Char('b') | Left) | (KeyModifiers::CONTROL, Left) => Self::Edit(GoToPrevWord),
            (KeyModifiers::ALT, Char('f') | Right) | (KeyModifiers::CONTROL, Right) => Self::Edit(GoToNextWord),
            (KeyModifiers::ALT, Char('d')) => Self::Edit(DeleteNextWord),
            (KeyModifiers::ALT, Backspace) => Self::Edit(DeletePrevWord),
            (KeyModifiers::CONTROL, Char(letter)) => Self::with_control(letter.to_ascii_lowercase()),
            _ => Self::plain(code),
        }
    }

    fn plain(code: KeyCode) -> Self {
        match code {
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Esc,
            KeyCode::Tab => Self::Tab,
            KeyCode::Up => Self::Scroll(-1),
            KeyCode::Down => Self::Scroll(1),
            KeyCode::PageUp => Self::Scroll(-PAGE_ROWS),
            KeyCode::PageDown => Self::Scroll(PAGE_ROWS),
            KeyCode::Backspace => Self::Edit(InputRequest::DeletePrevChar),
            KeyCode::Delete => Self::Edit(InputRequest::DeleteNextChar),
            KeyCode::Left => Self::Edit(InputRequest::GoToPrevChar),
            KeyCode::Right => Self::Edit(InputRequest::GoToNextChar),
            KeyCode::Home => Self::Edit(InputRequest::GoToStart),
            KeyCode::End => Self::Edit(InputRequest::GoToEnd),
            KeyCode::Char(character) => Self::Edit(InputRequest::InsertChar(character)),
            _ => Self::Other,
        }
    }

    fn with_control(letter: char) -> Self {
        match letter {
            'j' => Self::Enter,
            'p' => Self::Scroll(-1),
            'n' => Self::Scroll(1),
            'h' => Self::Edit(InputRequest::DeletePrevChar),
            'd' => Self::Edit(InputRequest::DeleteNextChar),
            'b' => Self::Edit(InputRequest::GoToPrevChar),
            'f' => Self::Edit(InputRequest::GoToNextChar),
            'a' => Self::Edit(InputRequest::GoToStart),
            'e' => Self::Edit(InputRequest::GoToEnd),
            'w' => Self::Edit(InputRequest::DeletePrevWord),
            'u' => Self::Edit(InputRequest::DeleteFromStart),
            'k' => Self::Edit(InputRequest::DeleteTillEnd),
            _ => Self::Other,
        }
    }

    /// Where nothing is typed, letters scroll too.
    pub fn without_text(self) -> Self {
        match self {
            Self::Edit(InputRequest::InsertChar('j')) => Self::Scroll(1),
            Self::Edit(InputRequest::InsertChar('k')) => Self::Scroll(-1),
            Self::Edit(InputRequest::InsertChar(' ')) => Self::Scroll(PAGE_ROWS),
            _ => self,
        }
    }

    pub fn is_yes(self) -> bool {
        matches!(self, Self::Edit(InputRequest::InsertChar('y' | 'Y')))
    }

    pub fn edits_a_word(self) -> bool {
        use InputRequest::{DeleteNextWord, DeletePrevWord, GoToNextWord, GoToPrevWord};
        matches!(self, Self::Edit(GoToPrevWord | GoToNextWord | DeleteNextWord | DeletePrevWord))
    }
}
