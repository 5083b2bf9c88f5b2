//! The bounded queue between a pool's reader and its workers.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// The inputs that have been read, and that no worker has taken.
pub(super) struct Queue<I> {
    capacity: usize,
    state: Mutex<QueueState<I>>,
    has_inputs: Condvar,
    has_room: Condvar,
    /// No more results are wanted. It is set under the lock, and read without it by work that is under way.
    is_closed: AtomicBool,
}

struct QueueState<I> {
    inputs: VecDeque<I>,
    batches_taken: usize,
    idle_workers: usize,
    is_reader_waiting: bool,
    has_ended: bool,
}

impl<I> Queue<I> {
    pub fn new(capacity: usize) -> Self {
        let inputs = VecDeque::new();
        let state =
            QueueState { inputs, batches_taken: 0, idle_workers: 0, is_reader_waiting: false, has_ended: false };
        Self {
            capacity,
            state: Mutex::new(state),
            has_inputs: Condvar::new(),
            has_room: Condvar::new(),
            is_closed: AtomicBool::new(false),
        }
    }

    pub fn fill(&self, inputs: impl Iterator<Item = I>) {
        let _end = OnDrop(|| {
            locked(&self.state).has_ended = true;
            self.has_inputs.notify_all();
        });
        for input in inputs {
            let mut state = locked(&self.state);
            state.inputs.push_back(input);
            if state.idle_workers >= state.inputs.len() {
                self.has_inputs.notify_one();
            }
            state.is_reader_waiting = state.inputs.len() >= self.capacity;
            while state.is_reader_waiting && !self.is_closed() {
                state = wait(&self.has_room, state);
            }
            if self.is_closed() {
                return;
            }
        }
    }

    /// The place of the next batch in the order, and up to `most` inputs for it. `None` at the end.
    pub fn take(&self, most: usize, before_waiting: impl Fn()) -> Option<(usize, Vec<I>)> {
        let mut state = locked(&self.state);
        while state.inputs.is_empty() && !state.has_ended && !self.is_closed() {
            before_waiting();
            state.idle_workers += 1;
            state = wait(&self.has_inputs, state);
            state.idle_workers -= 1;
        }
        if state.inputs.is_empty() || self.is_closed() {
            return None;
        }
        let count = most.min(state.inputs.len());
        let batch = state.inputs.drain(..count).collect();
        if state.is_reader_waiting && state.inputs.len() <= self.capacity / 2 {
            state.is_reader_waiting = false;
            self.has_room.notify_one();
        }
        let place = state.batches_taken;
        state.batches_taken += 1;
        Some((place, batch))
    }

    pub fn close(&self) {
        let _state = locked(&self.state);
        self.is_closed.store(true, Ordering::Relaxed);
        self.has_inputs.notify_all();
        self.has_room.notify_one();
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }
}

/// Runs even after a panic, so that no other thread waits forever.
pub(super) struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn wait<'a, T>(condition: &Condvar, guard: MutexGuard<'a, T>) -> MutexGuard<'a, T> {
    condition.wait(guard).unwrap_or_else(PoisonError::into_inner)
}
