//! Works through a series of inputs on all cores, and hands the results over in the order of the inputs.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{io, thread};

use anyhow::Result;
use life_core::{Error, Options, Resources};

use crate::monitor::Monitor;

/// How long a thread waits before it looks whether it should stop.
const PATIENCE: Duration = Duration::from_millis(50);
/// The inputs that are read ahead of the workers.
const READ_AHEAD: usize = 16;
/// Quadtree operations recurse once for each level.
const STACK_BYTES: usize = 8 << 20;

/// How many workers `total` inputs get, and what each may use: one thread and an equal share of the memory.
pub fn share(mut options: Options, total: Option<usize>) -> (usize, Resources) {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = if options.threads == 0 { cores } else { options.threads.min(cores) };
    let workers = threads.min(total.unwrap_or(threads)).max(1);
    options.threads = 1;
    options.memory /= workers as u64;
    (workers, Resources::new(options))
}

/// `work` should return soon once its flag is set.
pub fn in_order<I: Send + 'static, R: Send>(
    inputs: impl Iterator<Item = I> + Send + 'static,
    total: Option<usize>,
    workers: usize,
    work: impl Fn(I, &AtomicBool) -> R + Sync,
    deliver: impl FnMut(R) -> io::Result<()>,
) -> Result<()> {
    // The reader is never joined, since it may be waiting for standard input when the rest is over.
    let (input_sender, input_receiver) = mpsc::sync_channel(READ_AHEAD);
    thread::Builder::new().spawn(move || inputs.enumerate().try_for_each(|input| input_sender.send(input)))?;
    let input_receiver = Mutex::new(input_receiver);
    let stop = AtomicBool::new(false);
    thread::scope(|scope| {
        let (result_sender, results) = mpsc::sync_channel(READ_AHEAD);
        let (input_receiver, stop, work) = (&input_receiver, &stop, &work);
        let spawn = |result_sender: mpsc::SyncSender<_>| {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                while let Some((index, input)) = next_input(input_receiver, stop) {
                    _ = result_sender.send((index, work(input, stop)));
                }
            })
        };
        // The work gets done if one worker starts.
        (1..workers).for_each(|_| drop(spawn(result_sender.clone())));
        let outcome = spawn(result_sender).map_err(Into::into).and_then(|_| deliver_all(results, total, deliver));
        stop.store(true, Ordering::Relaxed);
        outcome
    })
}

fn next_input<I>(inputs: &Mutex<Receiver<I>>, stop: &AtomicBool) -> Option<I> {
    while !stop.load(Ordering::Relaxed) {
        match inputs.lock().ok()?.recv_timeout(PATIENCE) {
            Ok(input) => return Some(input),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    None
}

/// Shows the progress until all the workers have ended.
fn deliver_all<R>(
    results: Receiver<(usize, R)>,
    total: Option<usize>,
    mut deliver: impl FnMut(R) -> io::Result<()>,
) -> Result<()> {
    let mut monitor = Monitor::start();
    let mut early = HashMap::new();
    let mut delivered = 0;
    loop {
        match results.recv_timeout(PATIENCE) {
            Ok((index, result)) => drop(early.insert(index, result)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        while let Some(result) = early.remove(&delivered) {
            monitor.erase();
            deliver(result)?;
            delivered += 1;
        }
        let of_total = || total.map(|total| format!(" of {total}")).unwrap_or_default();
        if monitor.poll(|| format!("{}{} patterns done", delivered + early.len(), of_total())).is_break() {
            return Err(Error::Cancelled.into());
        }
    }
}
