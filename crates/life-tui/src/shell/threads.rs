//! The background threads, and which of them gets each job.
//!
//! | Thread | Its queue |
//! |---|---|
//! | Simulation | Every command, in order. |
//! | Saves and exports | Every job, in order. |
//! | Autosaves | The newest of each slot. They are apart from the saves, one of which may stall on a pipe. |
//! | Opens; previews; listing the collection; copies; analyses; prefetches | Only the newest job, so that a held key does not pile up patterns. |
//! | Any other job | A thread of its own. |
//!
//! A send fails only when its receiver has ended, and then the viewer is ending too.

use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use life_core::Session;

use super::message::Message;
use crate::Host;
use crate::app::{App, Event};
use crate::jobs::{CaptureJob, Job, JobId, JobRunner, Outcome, Unsaved};
use crate::memory::Memory;
use crate::sim::{Autosave, Command, Frame, Output, Prefetch, Worker};

/// A failed autosave is tried again after this long, or after ten times as long as it took if that is more.
const LEAST_RETRY_GAP: Duration = Duration::from_secs(2);
const RETRY_COST_FACTOR: u32 = 10;

const LONGEST_WAIT_FOR_OPEN: Duration = Duration::from_secs(5);

pub struct Threads {
    commands: Sender<Command>,
    /// A slow terminal skips frames, and never falls behind.
    frame: Arc<Newest<Box<Frame>>>,
    runner: Arc<JobRunner>,
    messages: Sender<Message>,
    saves: Sender<Job>,
    opens: NewestOnly<Job>,
    previews: NewestOnly<Job>,
    collection: NewestOnly<Job>,
    copies: Arc<NewestOnly<Job>>,
    analyses: Arc<NewestOnly<Job>>,
    simulator: JoinHandle<()>,
    saver: JoinHandle<()>,
    autosaver: JoinHandle<Option<String>>,
}

impl Threads {
    pub fn start(session: Session, app: &App, memory: Memory, host: Arc<dyn Host>, messages: Sender<Message>) -> Self {
        let runner = Arc::new(JobRunner::new(host.clone(), memory.clone()));
        let run = || job_function(&runner, &messages);

        let (saves, save_queue) = channel();
        let saver = thread::spawn({
            let run = run();
            move || save_queue.into_iter().for_each(run)
        });

        let (autosaves, autosave_queue) = channel();
        let autosaver = thread::spawn({
            let (unsaved, messages) = (Unsaved::new(memory.for_undo_steps()), messages.clone());
            move || autosave_until_closed(unsaved, &autosave_queue, &*host, &messages)
        });

        let (commands, command_queue) = channel();
        let frame = Arc::new(Newest::default());
        let output = output_function(frame.clone(), autosaves, commands.clone(), messages.clone());
        let start = (app.view.clone(), app.speed);
        let worker = Worker::new(&session, start, memory, Arc::new(Instant::now), command_queue, output);
        let simulator = thread::spawn(|| worker.run());

        let (copies, analyses) = (Arc::new(NewestOnly::start(run())), Arc::new(NewestOnly::start(run())));
        let opens = NewestOnly::start(without_waiting_for_ever(run()));
        let (previews, collection) = (NewestOnly::start(run()), NewestOnly::start(run()));
        Self {
            commands,
            frame,
            runner,
            messages,
            saves,
            opens,
            previews,
            collection,
            copies,
            analyses,
            simulator,
            saver,
            autosaver,
        }
    }

    pub fn commands(&self) -> Sender<Command> {
        self.commands.clone()
    }

    pub fn command(&self, command: Command) {
        _ = self.commands.send(command);
    }

    pub fn start_job(&self, job: Job) {
        match job {
            Job::Open { .. } => self.opens.send(job),
            Job::Preview(_) => self.previews.send(job),
            Job::ListCollection => self.collection.send(job),
            _ => {
                let run = job_function(&self.runner, &self.messages);
                thread::spawn(move || run(job));
            }
        }
    }

    /// The simulation hands the job on by itself, so a save is made even if the viewer closes first.
    pub fn start_capture_job(&self, job: CaptureJob) {
        let (saves, copies, analyses) = (self.saves.clone(), self.copies.clone(), self.analyses.clone());
        self.command(Command::Capture(Box::new(move |document| {
            let captured = |job| Job::Captured(job, Box::new(document));
            match job {
                CaptureJob::Save { .. } | CaptureJob::Export { .. } => _ = saves.send(captured(job)),
                CaptureJob::Copy { .. } | CaptureJob::Rewind(_) => copies.send(captured(job)),
                CaptureJob::Analyze { .. } => analyses.send(captured(job)),
            }
        })));
    }

    pub fn cancel_all_but(&self, id: JobId) {
        self.runner.cancel_all_but(id);
    }

    pub fn take_frame(&self) -> Option<Box<Frame>> {
        self.frame.replace(None)
    }

    /// Waits for every save and for the last autosave. Returns why an autosave could not be written, if so.
    pub fn finish(self) -> Option<String> {
        self.cancel_all_but(JobId::MAX);
        self.command(Command::Finish);
        let simulated = self.simulator.join();
        drop(self.saves);
        let (saved, autosaved) = (self.saver.join(), self.autosaver.join());
        simulated.and(saved).and(autosaved).unwrap_or_else(|panic| resume_unwind(panic))
    }
}

/// Holds at most one value: a newer one drops the older.
struct Newest<T>(Mutex<Option<T>>);

impl<T> Default for Newest<T> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<T> Newest<T> {
    fn replace(&self, value: Option<T>) -> Option<T> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), value)
    }
}

/// A thread that runs one job at a time, with at most one more waiting.
struct NewestOnly<T> {
    waiting: Arc<Newest<T>>,
    wake: Sender<()>,
}

impl<T: Send + 'static> NewestOnly<T> {
    fn start(run: impl Fn(T) + Send + 'static) -> Self {
        let (wake, woken) = channel();
        let this = Self { waiting: Arc::default(), wake };
        let waiting = this.waiting.clone();
        thread::spawn(move || woken.into_iter().filter_map(|()| waiting.replace(None)).for_each(run));
        this
    }

    fn send(&self, job: T) {
        self.waiting.replace(Some(job));
        _ = self.wake.send(());
    }
}

/// Runs a job, and sends the shell what comes of it.
fn job_function(runner: &Arc<JobRunner>, messages: &Sender<Message>) -> impl Fn(Job) + Clone + Send + use<> {
    let (runner, messages) = (runner.clone(), messages.clone());
    move |job| runner.run(job, &|outcome| send_outcome(&messages, outcome))
}

/// An open cannot be cancelled, and one of a pipe may never end. Past a time it is left to itself.
fn without_waiting_for_ever(run: impl Fn(Job) + Clone + Send + 'static) -> impl Fn(Job) + Send {
    move |job| {
        let (done, is_done) = channel();
        let run = run.clone();
        thread::spawn(move || {
            run(job);
            _ = done.send(());
        });
        _ = is_done.recv_timeout(LONGEST_WAIT_FOR_OPEN);
    }
}

/// Passes on what the simulation reports. Autosaves go past the shell, which may be stuck on a write.
fn output_function(
    newest_frame: Arc<Newest<Box<Frame>>>,
    autosaves: Sender<Autosave>,
    commands: Sender<Command>,
    messages: Sender<Message>,
) -> impl FnMut(Output) + Send {
    let prefetches = NewestOnly::start(move |prefetch: Prefetch| {
        prefetch.run();
        _ = commands.send(Command::Prefetched);
    });
    move |output| match output {
        Output::Frame(frame) => {
            if newest_frame.replace(Some(frame)).is_none() {
                _ = messages.send(Message::FrameReady);
            }
        }
        Output::Notice(notice) => send_outcome(&messages, Outcome::Notice(notice)),
        Output::Stopped => _ = messages.send(Message::Event(Event::Stopped)),
        Output::Autosave(autosave) => _ = autosaves.send(autosave),
        Output::Prefetch(prefetch) => prefetches.send(*prefetch),
    }
}

/// Returns why an autosave is still unwritten at the end, if one is.
fn autosave_until_closed(
    mut unsaved: Unsaved,
    queue: &Receiver<Autosave>,
    host: &dyn Host,
    messages: &Sender<Message>,
) -> Option<String> {
    let mut retry_gap = Duration::MAX;
    loop {
        let received = queue.recv_timeout(retry_gap);
        let is_closed = matches!(received, Err(RecvTimeoutError::Disconnected));
        received.into_iter().chain(queue.try_iter()).for_each(|autosave| unsaved.add(autosave));
        let began = Instant::now();
        for outcome in unsaved.write(host) {
            send_outcome(messages, outcome);
        }
        if is_closed {
            return unsaved.failure();
        }
        retry_gap = match unsaved.failure() {
            Some(_) => LEAST_RETRY_GAP.max(began.elapsed() * RETRY_COST_FACTOR),
            None => Duration::MAX,
        };
    }
}

fn send_outcome(messages: &Sender<Message>, outcome: Outcome) {
    _ = messages.send(Message::Event(Event::Outcome(Box::new(outcome))));
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Size;

    use super::*;
    use crate::Settings;
    use crate::jobs::{Opening, Source};
    use crate::tests::host::FakeHost;

    #[test]
    fn one_open_runs_at_a_time_and_only_the_newest_waits() {
        let ((started, opens), (release, released), (sender, messages)) = (channel(), channel(), channel());
        let (session, settings) = (Session::default(), Settings::default());
        let app = App::new(&session.document, &settings, Size::new(80, 24));
        let host = Arc::new(FakeHost::with_slow_opens(started, released));
        let threads = Threads::start(session, &app, Memory::new(settings.options), host, sender);
        let open = |id: JobId| {
            threads.start_job(Job::Open { source: Source::Typed(id.to_string()), opening: Opening::Paused, id });
        };

        open(1);
        assert_eq!(opens.recv().unwrap(), "1");
        (2..=9).for_each(open);
        (1..=9).for_each(|_| release.send(()).unwrap());
        // The host has no such files.
        let ended = messages.iter().filter_map(|message| match message {
            Message::Event(Event::Outcome(outcome)) => match *outcome {
                Outcome::Failed { id, .. } => Some(id),
                _ => None,
            },
            _ => None,
        });
        assert_eq!(ended.take(2).collect::<Vec<_>>(), [1, 9]);
        assert_eq!(opens.try_iter().collect::<Vec<_>>(), ["9"]);
    }
}
