//! Brings the universe to any moment of the history, by running, replaying from a checkpoint, or redoing edits.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use life_core::{
    Advancing, Camera, Control, Document, Error, Int, Pattern, Progress, Rule, Session, Snapshot, Universe,
};

use super::checkpoints::Checkpoints;
use super::history::{Beginning, EpochId, History, Moment};
use super::prefetch::{self, Prefetch, Prefetcher};
use super::seek::SeekKind;
use super::{Clock, Edit, Metadata};
use crate::jobs::patience;
use crate::memory::Memory;
use crate::notice::Notice;
use crate::rewind;

/// The least work between two routine checkpoints, and so about what a step back replays.
const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(25);

/// The work between two routine checkpoints is at least this many times the cost of one.
const CHECKPOINT_COST_FACTOR: u32 = 12;

/// A jump takes a checkpoint this many generations short of its goal, so that stepping back from there is quick.
const CHECKPOINTS_BEFORE_GOAL: [u32; 4] = [4096, 256, 16, 1];

/// A checkpoint short of the goal must save more generations than this to be worth what the engine has learned.
const LEAST_SHORTCUT: u32 = 256;

/// There is no telling what a resumed present cost to compute, so its checkpoint counts as this dear.
const RESUMED_WORK: Duration = Duration::from_secs(60);

/// What stays the same throughout the universe's epoch.
pub struct EpochFacts {
    pub first_moment: Moment,
    /// The epoch of the load, which stands for the opened pattern in frames and as its autosave slot.
    pub pattern_id: EpochId,
    pub rule: Rule,
    pub metadata: Arc<Metadata>,
}

/// One part of the way to the present.
enum Operation {
    /// Change to an epoch whose first generation is at hand, and to a checkpoint in it.
    Enter {
        epoch: EpochId,
        first: Snapshot,
        checkpoint: Snapshot,
    },
    /// Change to a checkpoint in the same epoch.
    Restore(Snapshot),
    /// Make again the edit that began this epoch.
    RedoEdit(EpochId),
    Advance {
        generations: Int,
    },
}

pub struct Timeline {
    pub history: History,
    checkpoints: Checkpoints,
    prefetcher: Prefetcher,
    universe: Universe,
    /// The epoch that the universe is in.
    epoch: EpochId,
    /// That epoch's first generation. Every autosave needs it, so it is held apart from the checkpoints, which thin out.
    first_snapshot: Snapshot,
    memory: Memory,
    clock: Clock,
    /// The computing that the universe's state took since the last checkpoint.
    work: Duration,
    /// How long it last took to copy a pattern out of an engine.
    snapshot_cost: Duration,
}

impl Timeline {
    pub fn new(session: &Session, memory: Memory, clock: Clock) -> Self {
        let mut timeline = Self {
            history: History::default(),
            checkpoints: Checkpoints::default(),
            prefetcher: Prefetcher::new(memory.for_job(), clock.clone()),
            universe: Universe::new(Snapshot::default(), &memory.for_universe(0)),
            epoch: 0,
            first_snapshot: Snapshot::default(),
            memory,
            clock,
            work: Duration::ZERO,
            snapshot_cost: Duration::ZERO,
        };
        timeline.open(session);
        timeline
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// Where the universe is, which lags behind the history's present during a seek.
    pub fn reached(&self) -> Moment {
        Moment { epoch: self.epoch, generation: self.universe.generation() }
    }

    pub fn is_at_present(&self) -> bool {
        self.reached() == *self.history.present()
    }

    pub fn is_edited(&self) -> bool {
        self.epoch != self.history.epoch(self.epoch).root
    }

    pub fn epoch_facts(&self) -> EpochFacts {
        let epoch = self.history.epoch(self.epoch);
        let first_moment = self.history.first_moment_of(self.epoch);
        EpochFacts {
            first_moment,
            pattern_id: epoch.root,
            rule: self.universe.rule().clone(),
            metadata: epoch.metadata.clone(),
        }
    }

    pub fn snapshot_cost(&self) -> Duration {
        self.snapshot_cost
    }

    /// What a save writes. An edited pattern is no longer the one that had the name.
    pub fn document(&mut self, camera: Camera) -> Document {
        let mut document = self.named_document(camera);
        if self.is_edited() {
            document.about.demote_to_comment();
        }
        document
    }

    fn named_document(&mut self, camera: Camera) -> Document {
        let metadata = self.epoch_facts().metadata;
        let snapshot = self.checkpointed_snapshot();
        Document {
            about: metadata.about_for(&snapshot.pattern),
            snapshot,
            origin: metadata.origin.clone(),
            camera: Some(camera),
        }
    }

    /// The universe, and the earlier states that cannot be computed from it.
    pub fn session(&mut self, camera: Camera) -> Session {
        let root = self.epoch_facts().pattern_id;
        let is_as_loaded = self.reached() == self.history.first_moment_of(root);
        // A construction that has been edited since it ran is what a reset returns to, also after a resume.
        let start = self.history.start_of(self.epoch);
        let construction = self.checkpoints.get(&start).filter(|_| ![root, self.epoch].contains(&start.epoch));
        let start = construction.or(self.history.epoch(root).given()).filter(|_| !is_as_loaded).cloned();
        Session {
            document: self.named_document(camera),
            start,
            edited: self.is_edited().then(|| self.first_snapshot.clone()),
        }
    }

    pub fn open(&mut self, session: &Session) {
        self.checkpoint_if_cheaper_than_replay();
        self.history.open(session);
        let present = &session.document.snapshot;
        let first = session.edited.as_ref().or(session.start.as_ref()).unwrap_or(present);
        self.enter(self.history.present().epoch, first.clone(), present.clone());
        if present.generation != first.generation {
            self.work = RESUMED_WORK;
            self.take_checkpoint();
        }
    }

    /// Makes an edit at the present, where the universe must be. One that fails changes nothing.
    /// Returns any warning about it.
    pub fn edit(&mut self, edit: Edit) -> Result<Option<String>, Error> {
        let (edited, work) = self.apply(&edit)?;
        let warning = edit.warning(&self.checkpointed_snapshot(), &edited);
        self.history.edit(edit);
        self.begin_epoch(self.history.present().epoch, edited, work);
        Ok(warning)
    }

    /// Takes each object back as an edit, and says what came of it. The universe must be at the present.
    pub fn rewind_objects(&mut self, generations: &Int) -> Result<Notice, Notice> {
        // The search has the same share of memory.
        self.cancel_prefetch();
        let present = self.checkpointed_snapshot();
        let earlier = rewind::earlier(&present, generations, &self.memory.for_job(), &patience())
            .map_err(|error| rewind::refusal(&error, &self.memory))?;
        if earlier.pattern == present.pattern {
            return Err(Notice::info("The cells were just the same then"));
        }
        self.edit(rewind::replacement(present, earlier))
            .map_err(|error| Notice::error(format!("Not changed: {error}")))?;
        Ok(Notice::info("Rewound each object along its own cycle; u undoes"))
    }

    /// Does one operation on the way to the present. An advance ends early, without an error, if `watch` breaks.
    pub fn approach_present(
        &mut self,
        kind: SeekKind,
        watch: impl FnMut(&Advancing) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        self.store_prefetched();
        match self.next_operation(kind) {
            Operation::Enter { epoch, first, checkpoint } => {
                self.checkpoint_if_cheaper_than_replay();
                self.enter(epoch, first, checkpoint);
            }
            Operation::Restore(checkpoint) => {
                self.checkpoint_if_cheaper_than_replay();
                self.restart(checkpoint);
            }
            Operation::RedoEdit(epoch) => {
                let (edited, work) = match &self.history.epoch(epoch).beginning {
                    Beginning::Edited(edit) => self.apply(&edit.clone())?,
                    Beginning::Given(snapshot) => (snapshot.clone(), Duration::ZERO),
                };
                self.begin_epoch(epoch, edited, work);
            }
            Operation::Advance { generations } => self.advance(generations, kind, watch)?,
        }
        Ok(())
    }

    /// The cells one generation before the universe's, if they are at hand.
    pub fn generation_before(&mut self) -> Option<Pattern> {
        self.store_prefetched();
        let moment = self.reached().later_by(Int::from(-1));
        let first = Some(&self.first_snapshot).filter(|first| first.generation == moment.generation);
        Some(first.or(self.checkpoints.get(&moment))?.pattern.clone())
    }

    /// For a pattern at rest, keeps the present as a checkpoint, and asks for the generations just before it.
    pub fn prepare_step_back(&mut self) -> Option<Prefetch> {
        self.store_prefetched();
        let present = self.reached();
        let bytes = self.checkpoints.before(&present).unwrap_or(&self.first_snapshot).pattern.bytes();
        if !self.prefetcher.considers(&present) || !prefetch::fits(bytes, self.checkpoint_budget()) {
            return None;
        }
        self.take_checkpoint();
        self.prefetcher.begin(&present, &self.first_snapshot, &mut self.checkpoints)
    }

    /// Frees the cores and the memory that a prefetch takes.
    pub fn cancel_prefetch(&mut self) {
        self.store_prefetched();
        self.prefetcher.cancel(self.reached());
    }

    /// Returns whether it did. The universe must be at the present.
    pub fn drop_undo_steps_if_too_large(&mut self) -> bool {
        let is_too_large = self.history.undo_bytes() > self.memory.for_undo_steps();
        if is_too_large {
            self.history.forget(&self.first_snapshot);
            self.checkpoints = Checkpoints::default();
            self.epoch = self.history.present().epoch;
        }
        is_too_large
    }

    /// Works back from the present, an edit at a time, to an epoch that the universe is in or can change to.
    fn next_operation(&mut self, kind: SeekKind) -> Operation {
        let mut goal = self.history.present().clone();
        let mut edit_at_goal = None;
        while goal.epoch != self.epoch {
            let epoch = self.history.epoch(goal.epoch);
            let first_moment = self.history.first_moment_of(goal.epoch);
            if let Some(first) = epoch.given().or(self.checkpoints.get(&first_moment)).cloned() {
                let checkpoint = self.checkpoints.before(&goal).unwrap_or(&first).clone();
                return Operation::Enter { epoch: goal.epoch, first, checkpoint };
            }
            edit_at_goal = Some(goal.epoch);
            goal = Moment { epoch: epoch.parent, generation: epoch.generation.clone() };
        }
        let generation = self.universe.generation();
        let checkpoint = self.checkpoints.before(&goal).unwrap_or(&self.first_snapshot);
        let is_far_ahead = checkpoint.generation > &generation + LEAST_SHORTCUT;
        let is_shortcut = kind != SeekKind::Tick && (is_far_ahead || checkpoint.generation == goal.generation);
        match edit_at_goal {
            Some(epoch) if goal.generation == generation => Operation::RedoEdit(epoch),
            _ if goal.generation < generation || is_shortcut => Operation::Restore(checkpoint.clone()),
            _ => Operation::Advance { generations: goal.generation - generation },
        }
    }

    /// The universe after an edit, and the time that took. The engine is dropped first, to free its memory.
    fn apply(&mut self, edit: &Edit) -> Result<(Snapshot, Duration), Error> {
        let before = self.checkpointed_snapshot();
        self.restart(before.clone());
        let began = (self.clock)();
        let memory = self.memory.for_universe(self.held_bytes()).options().memory;
        let edited = edit.apply(&before, memory).map_err(|error| self.memory.restate(error))?;
        Ok((edited, (self.clock)() - began))
    }

    fn begin_epoch(&mut self, epoch: EpochId, edited: Snapshot, work: Duration) {
        self.enter(epoch, edited.clone(), edited);
        self.work = work;
        // The universe has dropped any cells outside a bounded grid.
        self.first_snapshot = self.checkpointed_snapshot();
    }

    fn enter(&mut self, epoch: EpochId, first: Snapshot, checkpoint: Snapshot) {
        self.epoch = epoch;
        self.first_snapshot = first;
        self.restart(checkpoint);
    }

    fn restart(&mut self, snapshot: Snapshot) {
        self.universe = Universe::new(snapshot, &self.memory.for_universe(self.held_bytes()));
        self.work = Duration::ZERO;
    }

    /// The memory of the patterns that are kept whatever the history's share allows.
    fn held_bytes(&self) -> u64 {
        let is_given = self.history.epoch(self.epoch).given().is_some();
        self.history.given_bytes() + if is_given { 0 } else { self.first_snapshot.pattern.bytes() }
    }

    /// Runs the universe for these generations, or up to the next checkpoint.
    fn advance(
        &mut self,
        generations: Int,
        kind: SeekKind,
        mut watch: impl FnMut(&Advancing) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let short_of_goal = if kind == SeekKind::Tick { None } else { self.next_stop_before_goal(&generations) };
        let interval = CHECKPOINT_INTERVAL.max(self.snapshot_cost * CHECKPOINT_COST_FACTOR);
        let clock = &self.clock;
        let began = clock();
        let checkpoint_due = began + interval.saturating_sub(self.work);
        let mut last_seen = self.universe.generation();
        let control = Control::watched(|progress| {
            let Progress::Advancing(progress) = progress else { return ControlFlow::Continue(()) };
            watch(progress)?;
            // Stopping only when a generation has just been completed wastes little, and cannot starve a long step.
            let has_moved = progress.generation() != last_seen;
            last_seen = progress.generation();
            if has_moved && clock() >= checkpoint_due { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let result = self.universe.advance(&(generations - short_of_goal.unwrap_or(0)), &control);
        drop(control);
        self.work += clock() - began;
        match result {
            Ok(()) if short_of_goal == Some(1) => self.take_checkpoint(),
            Ok(()) if short_of_goal.is_some() => self.checkpoint_if_cheaper_than_replay(),
            Ok(()) | Err(Error::Cancelled) if self.work >= interval => self.take_checkpoint(),
            Ok(()) | Err(Error::Cancelled) => {}
            Err(error) => return Err(self.memory.restate(error)),
        }
        Ok(())
    }

    /// How far short of a goal that is `distance` away to take the next checkpoint. Each at least halves the distance.
    fn next_stop_before_goal(&self, distance: &Int) -> Option<u32> {
        let stop = CHECKPOINTS_BEFORE_GOAL.into_iter().find(|stop| *distance > Int::from(2 * stop))?;
        // While the user steps back, the generation just before the goal is left to the prefetch.
        (stop > 1 || !self.history.is_stepping_back()).then_some(stop)
    }

    fn checkpoint_if_cheaper_than_replay(&mut self) {
        if self.work > self.snapshot_cost {
            self.take_checkpoint();
        }
    }

    fn checkpoint_budget(&self) -> u64 {
        self.memory.for_checkpoints(self.history.undo_bytes())
    }

    fn store_prefetched(&mut self) {
        let budget = self.checkpoint_budget();
        self.prefetcher.store_results(&mut self.checkpoints, budget);
    }

    fn take_checkpoint(&mut self) {
        self.checkpointed_snapshot();
    }

    /// The universe's cells. They cost a copy out of the engine, so they are also kept as a checkpoint.
    fn checkpointed_snapshot(&mut self) -> Snapshot {
        let moment = self.reached();
        let work = std::mem::take(&mut self.work);
        if let Some(snapshot) = self.checkpoints.get(&moment) {
            return snapshot.clone();
        }
        let began = (self.clock)();
        let snapshot = self.universe.snapshot();
        let has_engine_run = moment != self.history.first_moment_of(self.epoch);
        if has_engine_run {
            self.snapshot_cost = (self.clock)() - began;
        }
        self.checkpoints.store(moment, snapshot.clone(), work, self.checkpoint_budget());
        snapshot
    }
}
