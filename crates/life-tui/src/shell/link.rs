//! Keeps count of what the terminal has yet to take in, so that a slow link drops frames instead of queuing them.
//!
//! A write returns once the system has the bytes, and SSH alone holds megabytes. So each screen ends with a question,
//! whose answer says that the screen has arrived. No more are sent while too much is on its way.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Enough for a few screens of text, which then need not wait for a round trip each.
const MOST_BYTES_ON_THE_WAY: usize = 8 << 10;
const MOST_SCREENS_ON_THE_WAY: usize = 16;

/// An answer is taken for lost after this long, and the time that its screen takes on the slowest link.
const LONGEST_ROUND_TRIP: Duration = Duration::from_secs(3);
const SLOWEST_BYTE: Duration = Duration::from_micros(250);

/// The same for a terminal that has not yet shown that it answers at all.
const LONGEST_FIRST_ANSWER: Duration = Duration::from_secs(1);

/// The questions at the start end with one that is like a screen's, and so does the first screen.
const FIRST_QUESTIONS: usize = 2;

/// Shared by the thread that asks and the thread that reads the answers.
#[derive(Default)]
pub struct Link {
    questions: Mutex<Questions>,
    answered: Condvar,
}

#[derive(Default)]
pub struct Questions {
    /// Oldest first: when each is to be given up, and how many bytes went ahead of it.
    unanswered: VecDeque<(Instant, usize)>,
    asked: usize,
    answered: usize,
}

impl Questions {
    /// Whether to end a screen with a question: not if the terminal is asked nothing, or does not answer.
    pub fn is_worth_asking(&self) -> bool {
        (1..FIRST_QUESTIONS).contains(&self.asked) || self.is_answering()
    }

    pub fn note_asked(&mut self, bytes_ahead: usize, now: Instant) {
        let bytes = (self.bytes_on_the_way() + bytes_ahead) as u32;
        let patience =
            if self.is_answering() { LONGEST_ROUND_TRIP + SLOWEST_BYTE * bytes } else { LONGEST_FIRST_ANSWER };
        self.unanswered.push_back((now + patience, bytes_ahead));
        self.asked += 1;
    }

    fn note_answer(&mut self) {
        self.unanswered.pop_front();
        self.answered += 1;
    }

    /// If the next screen has to wait for an answer, when that wait ends at the latest.
    pub fn busy_until(&mut self, now: Instant) -> Option<Instant> {
        self.awaited_until(now)?;
        let is_busy =
            self.bytes_on_the_way() > MOST_BYTES_ON_THE_WAY || self.unanswered.len() >= MOST_SCREENS_ON_THE_WAY;
        self.unanswered.front().filter(|_| is_busy && self.is_answering()).map(|&(deadline, _)| deadline)
    }

    /// If an answer is on its way, when the last is to be given up.
    pub fn awaited_until(&mut self, now: Instant) -> Option<Instant> {
        self.unanswered.retain(|&(deadline, _)| deadline > now);
        self.unanswered.iter().map(|&(deadline, _)| deadline).max()
    }

    fn is_answering(&self) -> bool {
        self.answered >= FIRST_QUESTIONS
    }

    fn bytes_on_the_way(&self) -> usize {
        self.unanswered.iter().map(|(_, bytes)| bytes).sum()
    }
}

#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix reads answers"))]
impl Link {
    pub fn questions(&self) -> MutexGuard<'_, Questions> {
        self.questions.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note_answer(&self) {
        self.questions().note_answer();
        self.answered.notify_all();
    }

    /// No more answers can come.
    pub fn note_hang_up(&self) {
        *self.questions() = Questions::default();
        self.answered.notify_all();
    }

    /// An answer that came after the terminal was given back would be typed into the user's shell.
    pub fn wait_for_answers(&self) {
        let mut questions = self.questions();
        while let Some(deadline) = questions.awaited_until(Instant::now()) {
            let waited = self.answered.wait_timeout(questions, deadline - Instant::now());
            questions = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_first_questions(answers: usize, now: Instant) -> Questions {
        let mut questions = Questions::default();
        (0..FIRST_QUESTIONS).for_each(|_| questions.note_asked(100_000, now));
        (0..answers).for_each(|_| questions.note_answer());
        questions
    }

    #[test]
    fn a_large_screen_holds_back_the_next_until_it_has_arrived_and_small_ones_do_not() {
        let now = Instant::now();
        let mut questions = after_first_questions(FIRST_QUESTIONS, now);
        (0..5).for_each(|_| questions.note_asked(300, now));
        assert_eq!(questions.busy_until(now), None);
        questions.note_asked(50_000, now);
        for _ in 0..6 {
            assert!(questions.busy_until(now).is_some());
            questions.note_answer();
        }
        assert_eq!(questions.busy_until(now), None);
    }

    #[test]
    fn a_lost_answer_is_given_up() {
        let now = Instant::now();
        let mut questions = after_first_questions(FIRST_QUESTIONS, now);
        questions.note_asked(50_000, now);
        let deadline = questions.busy_until(now).unwrap();
        assert_eq!((questions.busy_until(deadline), questions.awaited_until(deadline)), (None, None));
    }

    #[test]
    fn a_terminal_that_does_not_answer_is_neither_waited_for_nor_asked_again() {
        let now = Instant::now();
        assert!(!Questions::default().is_worth_asking());
        for answers in 0..FIRST_QUESTIONS {
            let mut questions = after_first_questions(answers, now);
            assert_eq!((questions.busy_until(now), questions.is_worth_asking()), (None, false));
        }
    }
}
