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

/// An answer is given up after this long, and the time that its screen may take.
const LONGEST_ROUND_TRIP: Duration = Duration::from_secs(3);
/// A byte may take this many times as long as in the last large screen, or else as long as on the slowest link.
const SLOWDOWN: u32 = 4;
const SLOWEST_BYTE: Duration = Duration::from_micros(250);

/// Answers that were given up may only be late. At the end, each that comes earns the next this much time.
const LONGEST_GAP: Duration = Duration::from_secs(1);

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
    /// Oldest first.
    unanswered: VecDeque<Question>,
    asked: usize,
    answered: usize,
    last_answer: Option<Instant>,
    time_of_byte: Option<Duration>,
}

struct Question {
    asked_at: Instant,
    deadline: Instant,
    bytes_ahead: usize,
}

impl Questions {
    /// Whether to end a screen with a question: not if the terminal is asked nothing, or does not answer.
    pub fn is_worth_asking(&self) -> bool {
        (1..FIRST_QUESTIONS).contains(&self.asked) || self.is_answering()
    }

    pub fn note_asked(&mut self, bytes_ahead: usize, now: Instant) {
        let bytes = (self.bytes_on_the_way() + bytes_ahead) as u32;
        let measured = self.time_of_byte.filter(|_| !self.has_given_up());
        let time_of_byte = measured.map_or(SLOWEST_BYTE, |time| SLOWEST_BYTE.min(SLOWDOWN * time));
        let patience =
            if self.is_answering() { LONGEST_ROUND_TRIP + time_of_byte * bytes } else { LONGEST_FIRST_ANSWER };
        self.unanswered.push_back(Question { asked_at: now, deadline: now + patience, bytes_ahead });
        self.asked += 1;
    }

    fn note_answer(&mut self, now: Instant) {
        let question = self.unanswered.pop_front();
        if let Some(large) = question.filter(|question| question.bytes_ahead > MOST_BYTES_ON_THE_WAY) {
            self.time_of_byte = Some((now - large.asked_at) / large.bytes_ahead as u32);
        }
        self.answered += 1;
        self.last_answer = Some(now);
    }

    /// If the next screen has to wait for an answer, when that wait ends at the latest.
    pub fn busy_until(&mut self, now: Instant) -> Option<Instant> {
        self.awaited_until(now)?;
        let is_busy =
            self.bytes_on_the_way() > MOST_BYTES_ON_THE_WAY || self.unanswered.len() >= MOST_SCREENS_ON_THE_WAY;
        self.unanswered.front().filter(|_| is_busy && self.is_answering()).map(|question| question.deadline)
    }

    /// If an answer is on its way, when the last is to be given up.
    pub fn awaited_until(&mut self, now: Instant) -> Option<Instant> {
        self.unanswered.retain(|question| question.deadline > now);
        self.unanswered.iter().map(|question| question.deadline).max()
    }

    /// The same, but also for answers that were given up, for as long as some keep coming.
    fn expected_until(&mut self, now: Instant) -> Option<Instant> {
        let awaited = self.awaited_until(now);
        let late = self.last_answer.filter(|_| self.is_answering() && self.has_given_up());
        awaited.max(late.map(|last| last + LONGEST_GAP).filter(|&deadline| deadline > now))
    }

    /// If so, an answer may belong to an earlier question than the oldest in the queue.
    fn has_given_up(&self) -> bool {
        self.answered + self.unanswered.len() < self.asked
    }

    fn is_answering(&self) -> bool {
        self.answered >= FIRST_QUESTIONS
    }

    fn bytes_on_the_way(&self) -> usize {
        self.unanswered.iter().map(|question| question.bytes_ahead).sum()
    }
}

#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix reads answers"))]
impl Link {
    pub fn questions(&self) -> MutexGuard<'_, Questions> {
        self.questions.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note_answer(&self) {
        self.questions().note_answer(Instant::now());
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
        while let Some(deadline) = questions.expected_until(Instant::now()) {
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
        (0..answers).for_each(|_| questions.note_answer(now));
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
            questions.note_answer(now);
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
    fn a_fast_link_gives_up_a_large_screen_sooner_than_a_slow_one() {
        let patience_after = |time_of_first: Duration| {
            let start = Instant::now();
            let mut questions = after_first_questions(FIRST_QUESTIONS, start);
            questions.note_asked(200_000, start);
            let now = start + time_of_first;
            questions.note_answer(now);
            questions.note_asked(200_000, now);
            questions.busy_until(now).unwrap() - now
        };
        assert!(patience_after(Duration::from_millis(10)) < Duration::from_secs(4));
        assert!(patience_after(Duration::from_secs(20)) > Duration::from_secs(40));
    }

    #[test]
    fn late_answers_are_all_waited_for_at_the_end() {
        let mut now = Instant::now();
        let mut questions = after_first_questions(FIRST_QUESTIONS, now);
        for _ in 0..3 {
            now += 2 * LONGEST_ROUND_TRIP;
            assert_eq!(questions.busy_until(now), None);
            questions.note_asked(300, now);
        }
        for _ in 0..3 {
            assert!(questions.expected_until(now).is_some());
            now += LONGEST_GAP / 2;
            questions.note_answer(now);
        }
        assert_eq!(questions.expected_until(now), None);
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
