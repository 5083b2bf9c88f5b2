//! The simulation thread as a state machine.
//!
//! ```text
//!                       a move, or a tick
//! Sleeping ◀──▶ Ready ─────────────────────▶ Seeking ──┐ one operation
//!                 │   ◀─────────────────────    ▲──────┘
//!          Finish │   arrived, or abandoned
//!                 ▼
//!             Finished
//! ```
//!
//! Edits, captures, opens and the last autosave happen only in `Ready`, one at a time and in the order sent. Abandoning
//! a seek changes the generation at which they happen, and never drops one.

use std::ops::ControlFlow;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use life_core::{Advancing, Camera, Error, Int, Session};

use super::frames::Frames;
use super::history::{Moment, Series};
use super::inbox::Inbox;
use super::schedule::{AUTOSAVE_AFTER_EDIT, AUTOSAVE_AFTER_RUN, NextAutosave, Ticks};
use super::seek::{Interruption, Seek, SeekKind};
use super::timeline::Timeline;
use super::tones::Baseline;
use super::{Autosave, Clock, Command, Edit, JumpProgress, Move, Output, Playback, Speed, moves};
use crate::memory::Memory;
use crate::notice::Notice;
use crate::view::View;

#[derive(Debug, Clone)]
pub enum State {
    /// The universe is at the history's present.
    Ready,
    /// The same, with nothing to do until a command arrives or the time comes.
    Sleeping {
        until: Option<Instant>,
    },
    /// The universe is on its way to the present.
    Seeking(Seek),
    Finished,
}

pub struct Worker {
    inbox: Inbox,
    output: Box<dyn FnMut(Output) + Send>,
    clock: Clock,
    timeline: Timeline,
    frames: Frames,
    ticks: Ticks,
    autosave: NextAutosave,
    /// What the autosave for a quit held. A large pattern is then not written a second time.
    autosaved_for_quit: Option<(Moment, Camera)>,
    /// The last rewind that was refused. That can take seconds, and a held key asks again and again.
    refused_rewind: Option<(Moment, Int, Notice)>,
}

impl Worker {
    pub fn new(
        session: &Session,
        (view, speed): (View, Speed),
        memory: Memory,
        clock: Clock,
        commands: Receiver<Command>,
        output: impl FnMut(Output) + Send + 'static,
    ) -> Self {
        Self {
            inbox: Inbox::new(commands),
            output: Box::new(output),
            timeline: Timeline::new(session, memory, clock.clone()),
            frames: Frames::new(view, clock.clone()),
            ticks: Ticks::paused(speed),
            // The first pattern may be a soup or come from a pipe, and exist nowhere else.
            autosave: NextAutosave::Due(clock() + AUTOSAVE_AFTER_EDIT),
            autosaved_for_quit: None,
            refused_rewind: None,
            clock,
        }
    }

    /// Serves commands until [`Command::Finish`].
    pub fn run(mut self) {
        let mut state = State::Ready;
        loop {
            state = self.transition(state, (self.clock)());
            match state {
                State::Sleeping { until } => self.inbox.wait(until.map(|until| until - (self.clock)())),
                State::Finished => return,
                State::Ready | State::Seeking(_) => {}
            }
        }
    }

    /// Does the next thing that needs doing, and returns the state that leads to. It never waits.
    pub fn transition(&mut self, state: State, now: Instant) -> State {
        if let Some(view) = self.inbox.receive() {
            self.frames.set_view(view);
        }
        match state {
            State::Ready | State::Sleeping { .. } => self.when_ready(now),
            State::Seeking(seek) => self.when_seeking(seek, now),
            State::Finished => State::Finished,
        }
    }

    fn when_ready(&mut self, now: Instant) -> State {
        if self.timeline.drop_undo_steps_if_too_large() {
            self.notify(Notice::info("The undo steps were dropped, to stay within the memory limit"));
        }
        let reached = self.timeline.reached();
        if self.ticks.is_at_goal(&reached.generation) {
            self.stop_run();
        }
        self.send_frame_if_due(now);
        self.autosave_if_due(now);
        if let Some(command) = self.inbox.pop() {
            self.obey(command, now)
        } else if let Some(generation) = self.ticks.take_due(&reached.generation, now) {
            self.timeline.history.visit(Moment { generation, ..reached }, Some(Series::Run));
            State::Seeking(self.new_seek(SeekKind::Tick, now))
        } else {
            self.fall_asleep()
        }
    }

    fn fall_asleep(&mut self) -> State {
        if !self.ticks.is_running()
            && let Some(prefetch) = self.timeline.prepare_step_back()
        {
            (self.output)(Output::Prefetch(Box::new(prefetch)));
        }
        let frame_due = self.frames.due(&self.timeline.reached());
        State::Sleeping { until: [frame_due, self.ticks.due(), self.autosave.due()].into_iter().flatten().min() }
    }

    fn when_seeking(&mut self, seek: Seek, now: Instant) -> State {
        if self.timeline.is_at_present() {
            return State::Ready;
        }
        // A replay passes through moments older than the last autosave, which must not replace it.
        if seek.from.leads_to(&self.timeline.reached()) {
            self.autosave_if_due(now);
        }
        match seek.interruption(&self.inbox, now) {
            Some(Interruption::Redirect) => {
                self.inbox.discard_cancels();
                self.take_moves(seek, now)
            }
            Some(Interruption::Abandon) => {
                self.inbox.discard_cancels();
                self.abandon(seek, now)
            }
            None => match self.approach_present(&seek, now) {
                Ok(()) => State::Seeking(seek),
                Err(error) => {
                    self.stop_run();
                    self.notify(Notice::error(format!("Stopped: {error}")));
                    self.abandon(seek, now)
                }
            },
        }
    }

    fn obey(&mut self, command: Command, now: Instant) -> State {
        match command {
            Command::View(view) => self.frames.set_view(view),
            Command::Playback(playback) => self.set_playback(playback, now),
            Command::Move(chosen) => {
                self.move_present(chosen);
                return self.take_moves(self.new_seek(SeekKind::Jump, now), now);
            }
            Command::Edit(edit) => self.edit(edit, now),
            Command::RewindObjects(generations) => self.rewind_objects(generations, now),
            Command::Capture(deliver) => {
                // The job that follows has the same share of memory.
                self.timeline.cancel_prefetch();
                deliver(self.timeline.document(self.frames.camera()));
            }
            Command::Open(session) => self.open(&session),
            Command::Cancel | Command::Prefetched => {}
            Command::Autosave => {
                self.autosaved_for_quit = Some((self.timeline.reached(), self.frames.camera()));
                self.send_autosave(true);
            }
            Command::Finish => {
                if self.autosaved_for_quit != Some((self.timeline.reached(), self.frames.camera())) {
                    self.send_autosave(false);
                }
                return State::Finished;
            }
        }
        State::Ready
    }

    // Seeking.

    fn new_seek(&self, kind: SeekKind, now: Instant) -> Seek {
        Seek { kind, from: self.timeline.reached(), began: now }
    }

    /// Takes all the moves that are next in line, so that only the last one's moment is computed.
    fn take_moves(&mut self, mut seek: Seek, now: Instant) -> State {
        while let Some(command) = self.inbox.pop_if_immediate() {
            match command {
                Command::Move(chosen) => {
                    self.move_present(chosen);
                    seek.kind = SeekKind::Jump;
                }
                Command::Playback(playback) => self.set_playback(playback, now),
                _ => unreachable!("no other command is immediate"),
            }
        }
        State::Seeking(seek)
    }

    fn move_present(&mut self, chosen: Move) {
        self.frames.count_move();
        if let Move::Step(by) = &chosen
            && by.is_negative()
            && self.timeline.history.is_at_first_generation()
        {
            return self.inbox.push_front(Command::RewindObjects(-by));
        }
        let moved = moves::apply(&mut self.timeline.history, chosen);
        // The next autosave will lack the edits that the user is leaving, so they get a slot of their own.
        if moved.left_edits && self.timeline.is_edited() {
            self.send_autosave_to(self.timeline.reached().epoch, false);
        }
        if let Some(text) = moved.notice {
            self.notify(Notice::info(text));
        }
    }

    /// Goes part of the way to the present. Meanwhile it sends frames, and stops early for an interruption.
    fn approach_present(&mut self, seek: &Seek, now: Instant) -> Result<(), Error> {
        self.autosave.plan(now, AUTOSAVE_AFTER_RUN, self.timeline.snapshot_cost());
        let baseline = if seek.kind == SeekKind::Tick { Baseline::LastPicture } else { Baseline::Unknown };
        let Self { inbox, output, clock, timeline, frames, .. } = self;
        let (facts, goal) = (timeline.epoch_facts(), timeline.history.present().clone());
        let is_replay = !seek.from.leads_to(&goal);
        let progress_from = if is_replay { &facts.first_moment } else { &seek.from };
        timeline.approach_present(seek.kind, |progress: &Advancing| {
            let now = clock();
            if let Some(view) = inbox.receive() {
                frames.set_view(view);
            }
            if seek.interruption(inbox, now).is_some() {
                return ControlFlow::Break(());
            }
            if seek.is_visible(now) && frames.is_due_on_the_way(now) {
                let jump = seek.reports_progress(now).then(|| JumpProgress {
                    from: progress_from.generation.clone(),
                    to: goal.generation.clone(),
                    elapsed: now - seek.began,
                    memory: progress.memory_used(),
                });
                output(Output::Frame(frames.draw(progress, &facts, baseline, jump)));
            }
            ControlFlow::Continue(())
        })
    }

    /// Stops where a seek forward has got to, and turns back from any other.
    fn abandon(&mut self, seek: Seek, now: Instant) -> State {
        let fallback = seek.fallback(self.timeline.reached(), self.timeline.history.present());
        self.timeline.history.fall_back_to(fallback);
        State::Seeking(Seek { kind: SeekKind::Return, began: now, ..seek })
    }

    // Running.

    fn set_playback(&mut self, playback: Playback, now: Instant) {
        match playback {
            Playback::Run => {
                self.timeline.cancel_prefetch();
                self.ticks.run(now);
            }
            Playback::RunTo(goal, speed) => {
                self.timeline.cancel_prefetch();
                self.ticks.run_to(goal, speed, now);
            }
            Playback::Pause => self.pause(),
            Playback::SetSpeed(speed) => self.ticks.set_speed(speed, now),
        }
    }

    fn pause(&mut self) {
        if self.ticks.is_running() {
            self.ticks.pause();
            self.timeline.history.end_series();
        }
    }

    fn stop_run(&mut self) {
        self.pause();
        (self.output)(Output::Stopped);
    }

    // Changing the cells.

    fn edit(&mut self, edit: Edit, now: Instant) {
        self.frames.count_edit();
        match self.timeline.edit(edit) {
            Ok(warning) => {
                self.autosave.plan(now, AUTOSAVE_AFTER_EDIT, self.timeline.snapshot_cost());
                if let Some(text) = warning {
                    self.notify(Notice::warning(text));
                }
            }
            Err(error) => self.notify(Notice::error(format!("Not changed: {error}"))),
        }
    }

    fn rewind_objects(&mut self, generations: Int, now: Instant) {
        // The jump to the first generation may have been abandoned.
        if !self.timeline.history.is_at_first_generation() {
            return;
        }
        let moment = self.timeline.reached();
        let result = match self.refused_rewind.take() {
            Some((at, by, refusal)) if at == moment && by == generations => Err(refusal),
            _ => self.timeline.rewind_objects(&generations),
        };
        match &result {
            Ok(_) => self.autosave.plan(now, AUTOSAVE_AFTER_EDIT, self.timeline.snapshot_cost()),
            Err(refusal) => self.refused_rewind = Some((moment, generations, refusal.clone())),
        }
        let (Ok(notice) | Err(notice)) = result;
        self.notify(notice);
    }

    fn open(&mut self, session: &Session) {
        // One that was sent may have failed, and this is the last time that its cells are at hand.
        if self.autosave != NextAutosave::Needless {
            self.send_autosave(false);
        }
        self.frames.count_move();
        self.timeline.open(session);
        self.autosave = NextAutosave::Needless;
    }

    // Reporting.

    fn send_frame_if_due(&mut self, now: Instant) {
        let generation_before = self.timeline.generation_before();
        let baseline = match &generation_before {
            Some(pattern) => Baseline::GenerationBefore(pattern),
            None if self.ticks.is_running() => Baseline::LastPicture,
            None => Baseline::Unknown,
        };
        self.frames.review_colors(baseline);
        let Some(due) = self.frames.due(&self.timeline.reached()) else { return };
        let is_last_for_now = self.inbox.is_empty() && !self.ticks.is_running();
        if due <= now || is_last_for_now {
            let frame = self.frames.draw(self.timeline.universe(), &self.timeline.epoch_facts(), baseline, None);
            let has_died = frame.has_died();
            (self.output)(Output::Frame(frame));
            if has_died && self.ticks.is_running() {
                self.stop_run();
            }
        }
    }

    fn autosave_if_due(&mut self, now: Instant) {
        if self.autosave.is_due(now) {
            self.send_autosave(false);
        }
    }

    fn send_autosave(&mut self, is_awaited: bool) {
        self.autosave = NextAutosave::Sent;
        self.send_autosave_to(self.timeline.epoch_facts().pattern_id, is_awaited);
    }

    fn send_autosave_to(&mut self, slot: usize, is_awaited: bool) {
        let session = Box::new(self.timeline.session(self.frames.camera()));
        (self.output)(Output::Autosave(Autosave { slot, session, is_awaited }));
    }

    fn notify(&mut self, notice: Notice) {
        (self.output)(Output::Notice(notice));
    }
}
