//! What has been sent to the simulation, and may not be in its frames yet.

use life_core::Rule;

use crate::sim::{Edit, Frame};
use crate::view::{Stamp, Tool, View};

pub struct InFlight {
    view: View,
    /// How many have been sent. A frame says how many of them it includes.
    edits: u64,
    /// An open counts as a move.
    moves: u64,
    /// The number of the move that was the last open.
    last_open: u64,
    /// Each with the number of its edit.
    strokes: Vec<(u64, Stamp, Tool)>,
    rule: Option<(u64, Rule)>,
}

impl InFlight {
    pub fn new(view: View) -> Self {
        Self { view, edits: 0, moves: 0, last_open: 0, strokes: Vec::new(), rule: None }
    }

    /// Returns whether the view differs from the last, and so is to be sent.
    pub fn note_view(&mut self, view: &View) -> bool {
        let is_new = *view != self.view;
        if is_new {
            self.view = view.clone();
        }
        is_new
    }

    pub fn note_move(&mut self) {
        self.moves += 1;
    }

    pub fn note_open(&mut self) {
        self.note_move();
        self.last_open = self.moves;
    }

    /// If not, the frame shows a pattern that the camera has already left.
    pub fn is_last_open_in(&self, frame: &Frame) -> bool {
        frame.moves >= self.last_open
    }

    pub fn note_edit(&mut self, edit: &Edit) {
        self.edits += 1;
        match edit {
            Edit::Paint { stamp, tool } => self.note_stroke(stamp.clone(), *tool),
            Edit::Relocate { from, to } => {
                self.note_stroke(Stamp::clone(from), Tool::Eraser);
                self.note_stroke(to.clone(), Tool::Pen);
            }
            Edit::SetRule(rule) => self.rule = Some((self.edits, rule.clone())),
            _ => {}
        }
    }

    /// What to draw over the frames until they include the last edit.
    pub fn note_stroke(&mut self, stamp: Stamp, tool: Tool) {
        self.strokes.push((self.edits, stamp, tool));
    }

    /// Forgets what the frame includes.
    pub fn note_frame(&mut self, frame: &Frame) {
        self.strokes.retain(|(edit, ..)| *edit > frame.edits);
        self.rule.take_if(|(edit, _)| *edit <= frame.edits);
    }

    /// Whether the frame shows the result of every edit and move so far.
    pub fn is_all_in(&self, frame: &Frame) -> bool {
        frame.edits == self.edits && frame.moves == self.moves && frame.jump.is_none()
    }

    pub fn strokes(&self) -> impl Iterator<Item = (&Stamp, Tool)> {
        self.strokes.iter().map(|(_, stamp, tool)| (stamp, *tool))
    }

    pub fn rule(&self) -> Option<&Rule> {
        self.rule.as_ref().map(|(_, rule)| rule)
    }
}
