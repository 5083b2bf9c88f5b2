//! The learned clauses, each watched at its first two literals.

use crate::network::Literal;
use crate::propagator::Propagator;

/// A clause's length, its glue, and how many more reductions it outlasts unused.
const HEADER: usize = 3;
/// The glue of a clause that must never be dropped.
pub(super) const PERMANENT: u32 = 0;

/// Where a clause starts in the store.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct ClauseId(u32);

#[derive(Clone, Copy)]
struct Watch {
    /// Another of its literals. While that is true, the clause need not be read.
    blocker: Literal,
    clause: ClauseId,
}

#[derive(Clone)]
pub(super) struct Clauses {
    /// Each clause is its header and then its literals. The header's numbers are stored as literals.
    store: Vec<Literal>,
    /// For each literal, the clauses to look at when it becomes false.
    watches: Vec<Vec<Watch>>,
    pub count: usize,
    /// How many watches have been looked at.
    pub visits: u64,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Self { store: Vec::new(), watches: vec![Vec::new(); 2 * variables], count: 0, visits: 0 }
    }

    /// With the slack of growing lists, and the copy that a reduction makes.
    pub fn bytes(&self) -> u64 {
        (3 * self.store.len() * size_of::<Literal>() + 6 * self.count * size_of::<Watch>()) as u64
    }

    /// The *glue* is the number of decision levels among its literals, of which there must be two or more.
    pub fn add(&mut self, literals: &[Literal], glue: u32) -> ClauseId {
        self.insert(literals, glue, 1)
    }

    fn insert(&mut self, literals: &[Literal], glue: u32, lives: u32) -> ClauseId {
        let clause = ClauseId(self.store.len() as u32);
        self.store.extend([literals.len() as u32, glue, lives].map(Literal));
        self.store.extend(literals);
        self.watches[literals[0].index()].push(Watch { blocker: literals[1], clause });
        self.watches[literals[1].index()].push(Watch { blocker: literals[0], clause });
        self.count += 1;
        clause
    }

    #[inline]
    pub fn literals(&self, ClauseId(start): ClauseId) -> &[Literal] {
        let start = start as usize;
        &self.store[start + HEADER..][..self.store[start].index()]
    }

    /// Notes that the clause had a part in a conflict.
    pub fn mark_used(&mut self, ClauseId(start): ClauseId, tier: u32) {
        let glue = self.store[start as usize + 1].0;
        self.store[start as usize + 2] = Literal(if glue <= tier { 2 } else { 1 });
    }

    /// Assigns the last open literal of each clause that `falsified` leaves with one, or gives a clause with none.
    #[inline]
    pub fn propagate(
        &mut self,
        falsified: Literal,
        propagator: &mut Propagator,
        mut forced: impl FnMut(Literal, usize, ClauseId),
    ) -> Result<(), ClauseId> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        self.visits += watches.len() as u64;
        let mut outcome = Ok(());
        let (mut kept, mut next) = (0, 0);
        while let Some(&watch) = watches.get(next) {
            next += 1;
            watches[kept] = watch;
            kept += 1;
            if propagator.is_true(watch.blocker) {
                continue;
            }
            let start = watch.clause.0 as usize;
            let length = self.store[start].index();
            let literals = &mut self.store[start + HEADER..][..length];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
            watches[kept - 1].blocker = other;
            if propagator.is_true(other) {
                continue;
            }
            if let Some(place) = literals[2..].iter().position(|&literal| !propagator.is_true(!literal)) {
                let open = literals[place + 2];
                if propagator.is_true(open) {
                    watches[kept - 1].blocker = open;
                    continue;
                }
                (literals[0], literals[1], literals[place + 2]) = (other, open, falsified);
                self.watches[open.index()].push(Watch { blocker: other, ..watch });
                kept -= 1;
            } else if propagator.is_true(!other) {
                outcome = Err(watch.clause);
                break;
            } else {
                forced(other, propagator.trail.len(), watch.clause);
                propagator.assign(other);
            }
        }
        watches.drain(kept..next);
        self.watches[falsified.index()] = watches;
        outcome
    }

    /// Drops the worse of the clauses that have not been used lately, and all that are met. No decision may be open,
    /// and all must be propagated.
    pub fn reduce(&mut self, propagator: &Propagator, kept_glue: u32, percent: usize) {
        let old = std::mem::take(&mut self.store);
        let mut clauses = Vec::with_capacity(self.count);
        let mut rest = &old[..];
        while let [length, glue, lives, tail @ ..] = rest {
            let (literals, after) = tail.split_at(length.index());
            if !literals.iter().any(|&literal| propagator.is_true(literal)) {
                clauses.push((glue.0, lives.0, literals));
            }
            rest = after;
        }
        let is_idle = |glue: u32, lives: u32| glue > kept_glue && lives == 0;
        clauses.sort_by_key(|&(glue, lives, literals)| (is_idle(glue, lives), glue, literals.len()));
        let idle = clauses.iter().filter(|&&(glue, lives, _)| is_idle(glue, lives)).count();
        clauses.truncate(clauses.len() - idle * percent / 100);
        self.watches.iter_mut().for_each(Vec::clear);
        self.count = 0;
        let mut open = Vec::new();
        for (glue, lives, literals) in clauses {
            open.clear();
            open.extend(literals.iter().filter(|&&literal| !propagator.is_true(!literal)));
            self.insert(&open, glue, lives.saturating_sub(1));
        }
    }
}
