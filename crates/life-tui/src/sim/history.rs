//! What the user has done: a tree of loads and edits, and an undo list of the moments visited.
//!
//! Life is deterministic, so a moment needs no cells of its own: it is an edit, and a generation to run it to.

use std::collections::BTreeMap;
use std::iter::successors;
use std::sync::Arc;

use life_core::{Int, Session, Snapshot};

use super::{Edit, Metadata};

/// Counts from 0, and is never used twice.
pub type EpochId = usize;

/// One state of the universe, however it is computed.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub epoch: EpochId,
    pub generation: Int,
}

impl Moment {
    /// Whether running forward, or not at all, leads from here to `other`.
    pub fn leads_to(&self, other: &Self) -> bool {
        self.epoch == other.epoch && self.generation <= other.generation
    }

    pub fn later_by(self, generations: Int) -> Self {
        Self { generation: self.generation + generations, ..self }
    }
}

/// The generations that follow from one load or edit.
pub struct Epoch {
    pub beginning: Beginning,
    /// The first generation.
    pub generation: Int,
    /// The epoch that holds the generations before the first. A load is its own parent.
    pub parent: EpochId,
    /// The load that this descends from.
    pub root: EpochId,
    pub metadata: Arc<Metadata>,
}

pub enum Beginning {
    /// A load, or the result of edits that are no longer known.
    Given(Snapshot),
    /// Made from the parent, at the same generation.
    Edited(Edit),
}

/// A way of moving whose repeats are undone as one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Series {
    Run,
    StepsForward,
    StepsBack,
}

#[derive(Default)]
pub struct History {
    epochs: BTreeMap<EpochId, Epoch>,
    next_id: EpochId,
    /// Undo moves `position` toward the front, and redo toward the back.
    visited: Vec<Moment>,
    position: usize,
    /// How the present was reached, if the next move may replace it in `visited`.
    series: Option<Series>,
    /// The memory of the given patterns that came with the last open, or were left by the last `forget`.
    given_bytes: u64,
    /// The memory of all other epochs, which only undo needs.
    undo_bytes: u64,
}

impl History {
    pub fn present(&self) -> &Moment {
        &self.visited[self.position]
    }

    pub fn epoch(&self, id: EpochId) -> &Epoch {
        &self.epochs[&id]
    }

    pub fn first_moment_of(&self, epoch: EpochId) -> Moment {
        Moment { epoch, generation: self.epoch(epoch).generation.clone() }
    }

    /// The moment at which the present's pattern was loaded.
    pub fn as_loaded(&self) -> Moment {
        self.first_moment_of(self.epoch(self.present().epoch).root)
    }

    /// Where a reset from `epoch` leads: to the load or, if that was empty, to the last edit in the generation that
    /// got the first cells.
    pub fn start_of(&self, epoch: EpochId) -> Moment {
        let parent = |id: &EpochId| Some(self.epoch(*id).parent).filter(|parent| parent != id);
        let ancestors = || successors(Some(epoch), parent).map(|id| (id, self.epoch(id)));
        let root = self.epoch(epoch).root;
        let start = match ancestors().filter(|(_, epoch)| epoch.adds_cells()).last() {
            Some((id, first)) if id != root => ancestors().find(|(_, epoch)| epoch.generation == first.generation),
            _ => None,
        };
        self.first_moment_of(start.map_or(root, |(id, _)| id))
    }

    pub fn is_at_first_generation(&self) -> bool {
        self.present().generation == self.as_loaded().generation
    }

    pub fn is_stepping_back(&self) -> bool {
        self.series == Some(Series::StepsBack)
    }

    pub fn given_bytes(&self) -> u64 {
        self.given_bytes
    }

    pub fn undo_bytes(&self) -> u64 {
        self.undo_bytes
    }

    /// Starts a new tree, and moves to the session's present.
    pub fn open(&mut self, session: &Session) {
        self.undo_bytes += std::mem::take(&mut self.given_bytes);
        let present = &session.document.snapshot;
        let start = session.start.as_ref().unwrap_or(present).clone();
        self.given_bytes += start.pattern.bytes();
        let (root, generation) = (self.next_id, start.generation.clone());
        let metadata = Arc::new(Metadata::of(&session.document));
        self.insert(Epoch { beginning: Beginning::Given(start), generation, parent: root, root, metadata });
        let epoch = session.edited.clone().map_or(root, |edited| self.add_given(root, edited));
        self.visit(Moment { epoch, generation: present.generation.clone() }, None);
    }

    /// Starts an epoch at the present, and moves there.
    pub fn edit(&mut self, edit: Edit) {
        let Moment { epoch: parent, generation } = self.present().clone();
        self.undo_bytes += edit.bytes();
        let epoch = self.add_child(parent, generation.clone(), Beginning::Edited(edit));
        self.visit(Moment { epoch, generation }, None);
    }

    /// The moment at `generation` in the past or future of the present; the earliest there is, if that is later.
    pub fn locate(&self, generation: Int) -> Moment {
        let generation = generation.max(self.as_loaded().generation);
        let mut epoch = self.present().epoch;
        while generation < self.epoch(epoch).generation && epoch != self.epoch(epoch).root {
            epoch = self.epoch(epoch).parent;
        }
        Moment { epoch, generation }
    }

    /// Makes `moment` the present.
    pub fn visit(&mut self, moment: Moment, series: Option<Series>) {
        if self.visited.get(self.position) == Some(&moment) {
            return;
        }
        let continues_series = series.is_some() && series == self.series;
        self.visited.truncate(if continues_series { self.position } else { self.position + 1 });
        self.visited.push(moment);
        self.position = self.visited.len() - 1;
        self.series = series;
    }

    /// Makes the next move an undo step of its own.
    pub fn end_series(&mut self) {
        self.series = None;
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let can_undo = self.position > 0;
        if can_undo {
            self.set_position(self.position - 1);
        }
        can_undo
    }

    /// Returns whether there was anything to redo.
    pub fn redo(&mut self) -> bool {
        let can_redo = self.position + 1 < self.visited.len();
        if can_redo {
            self.set_position(self.position + 1);
        }
        can_redo
    }

    /// Makes `moment` the present in place of one that was not reached.
    pub fn fall_back_to(&mut self, moment: Moment) {
        let distance = |index: &usize| index.abs_diff(self.position);
        let visits = (0..self.visited.len()).filter(|index| self.visited[*index] == moment);
        // A moment on the way is new, unless the user has just come from it.
        let is_on_the_way = moment.leads_to(self.present());
        let earlier_visit = visits.min_by_key(distance).filter(|index| !is_on_the_way || distance(index) <= 1);
        match earlier_visit {
            // The goal stays in the list, so redo or undo tries it again.
            Some(index) if index != self.position => self.set_position(index),
            _ => self.visited[self.position] = moment,
        }
    }

    /// Keeps only the pattern as loaded and the present, whose epoch began with the cells of `first_snapshot`.
    pub fn forget(&mut self, first_snapshot: &Snapshot) {
        let root = self.as_loaded().epoch;
        let mut present = self.present().clone();
        self.given_bytes = self.epoch(root).given().map_or(0, |loaded| loaded.pattern.bytes());
        self.undo_bytes = 0;
        if present.epoch != root {
            present.epoch = self.add_given(root, first_snapshot.clone());
        }
        self.epochs.retain(|id, _| [root, present.epoch].contains(id));
        self.visited = vec![present];
        self.set_position(0);
    }

    fn set_position(&mut self, position: usize) {
        self.position = position;
        self.end_series();
    }

    fn add_given(&mut self, root: EpochId, edited: Snapshot) -> EpochId {
        self.given_bytes += edited.pattern.bytes();
        self.add_child(root, edited.generation.clone(), Beginning::Given(edited))
    }

    fn add_child(&mut self, parent: EpochId, generation: Int, beginning: Beginning) -> EpochId {
        let Epoch { root, metadata, .. } = self.epoch(parent);
        self.insert(Epoch { beginning, generation, parent, root: *root, metadata: metadata.clone() })
    }

    fn insert(&mut self, epoch: Epoch) -> EpochId {
        let id = self.next_id;
        self.next_id += 1;
        self.epochs.insert(id, epoch);
        id
    }
}

impl Epoch {
    /// The first generation's cells, unless they have to be computed.
    pub fn given(&self) -> Option<&Snapshot> {
        if let Beginning::Given(snapshot) = &self.beginning { Some(snapshot) } else { None }
    }

    fn adds_cells(&self) -> bool {
        match &self.beginning {
            Beginning::Given(snapshot) => !snapshot.pattern.is_empty(),
            Beginning::Edited(edit) => edit.adds_cells(),
        }
    }
}
