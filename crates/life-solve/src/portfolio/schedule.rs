//! Which search has the next turn: the one that is furthest behind its share of the work.

use super::SLICE;
use super::recipes::Recipe;
use crate::search::Search;

/// A thread keeps its search, whose data is in its cache, until another is behind by so many slices.
const LOYALTY: f64 = 4.0;

pub(super) struct Schedule<'a> {
    recipes: &'a [Recipe<'a>],
    waiting: Vec<Member<'a>>,
    /// For each recipe, how many searches it has, waiting or running.
    members: Vec<usize>,
    /// For each recipe, how many it may have.
    most_members: Vec<usize>,
}

pub(super) struct Member<'a> {
    pub recipe: usize,
    /// `None` until its first turn, and during each.
    pub search: Option<Box<dyn Search<'a> + 'a>>,
    /// Its work so far, divided by its share.
    time: f64,
    last_thread: Option<usize>,
}

impl<'a> Schedule<'a> {
    pub fn new(recipes: &'a [Recipe]) -> Self {
        let member = |(number, recipe): (usize, &Recipe)| Member {
            recipe: number,
            search: None,
            time: recipe.first_turn(),
            last_thread: None,
        };
        Self {
            recipes,
            waiting: recipes.iter().enumerate().map(member).collect(),
            members: vec![1; recipes.len()],
            most_members: recipes.iter().map(|recipe| recipe.most_members).collect(),
        }
    }

    pub fn take(&mut self, thread: usize) -> Option<Member<'a>> {
        let time = |member: &Member| {
            let slices = if member.last_thread == Some(thread) { LOYALTY } else { 0.0 };
            member.time - slices * SLICE as f64
        };
        let (earliest, _) = self.waiting.iter().enumerate().min_by(|(_, a), (_, b)| time(a).total_cmp(&time(b)))?;
        Some(Member { last_thread: Some(thread), ..self.waiting.swap_remove(earliest) })
    }

    /// After a turn in which it did this work. It forks if its recipe has room, and this says whether it did.
    pub fn put_back(&mut self, member: Member<'a>, mut search: Box<dyn Search<'a> + 'a>, work: u64) -> bool {
        let (recipe, members) = (&self.recipes[member.recipe], &mut self.members[member.recipe]);
        let time = member.time + work as f64 * *members as f64 / recipe.share;
        let fork = if *members < self.most_members[member.recipe] { search.fork() } else { None };
        let has_forked = fork.is_some();
        if has_forked {
            *members += 1;
            self.waiting.push(Member { search: fork, time, last_thread: None, ..member });
        }
        self.waiting.push(Member { search: Some(search), time, ..member });
        has_forked
    }

    /// Says whether it was the last of its recipe.
    pub fn remove(&mut self, member: &Member) -> bool {
        self.members[member.recipe] -= 1;
        self.members[member.recipe] == 0
    }

    /// Removes one that has run out of memory. No fork takes its place, since that would only do the same.
    pub fn retire(&mut self, member: &Member) {
        self.most_members[member.recipe] -= 1;
        self.remove(member);
    }

    /// Whether a search is left that could finish the whole task.
    pub fn can_finish(&self) -> bool {
        self.recipes.iter().zip(&self.members).any(|(recipe, &members)| members > 0 && !recipe.is_probe)
    }
}
