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

/// Which clauses to drop.
#[derive(Clone, Copy)]
pub(super) enum Reduction {
    /// The worse three quarters of those that have not been used lately.
    Idle,
    /// The worse half of all that are not permanent.
    Half,
}

pub(super) struct Clauses {
    /// Each clause is its header and then its literals. The header's numbers are stored as literals.
    store: Vec<Literal>,
    count: usize,
    /// For each literal, the clauses to look at when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// Scratch space for those of one literal.
    unblocked: Vec<Watch>,
    /// How many watches have been looked at.
    pub visits: u64,
}

/// A clause on its way through a reduction.
struct Stored<'a> {
    literals: &'a [Literal],
    glue: u32,
    lives: u32,
}

impl Clauses {
    /// More would overflow a [`ClauseId`].
    pub const MOST_BYTES: u64 = 32 << 30;

    pub fn new(variables: usize) -> Self {
        Self { store: Vec::new(), count: 0, watches: vec![Vec::new(); 2 * variables], unblocked: Vec::new(), visits: 0 }
    }

    /// With the slack of growing lists, and the copy that a reduction makes.
    pub fn bytes(&self) -> u64 {
        (3 * size_of_val(&self.store[..]) + self.count * (6 * size_of::<Watch>() + size_of::<Stored>())) as u64
    }

    /// The *glue* is the number of decision levels among its literals, of which there must be two or more.
    pub fn add(&mut self, literals: &[Literal], glue: u32) -> ClauseId {
        self.insert(Stored { literals, glue, lives: lives(glue) })
    }

    fn insert(&mut self, Stored { literals, glue, lives }: Stored) -> ClauseId {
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
        &self.store[start as usize + HEADER..][..self.store[start as usize].index()]
    }

    /// Notes that the clause had a part in a conflict.
    pub fn mark_used(&mut self, ClauseId(start): ClauseId) {
        let glue = self.store[start as usize + 1].0;
        self.store[start as usize + 2] = Literal(lives(glue));
    }

    /// Assigns the last open literal of each clause that `falsified` leaves with one, or gives a clause with none.
    #[inline(never)]
    pub fn propagate(
        &mut self,
        falsified: Literal,
        propagator: &mut Propagator,
        mut forced: impl FnMut(Literal, usize, ClauseId),
    ) -> Result<(), ClauseId> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        self.visits += watches.len() as u64;
        let unblocked = set_aside_unblocked(&mut watches, &mut self.unblocked, propagator);
        let mut outcome = Ok(());
        for (index, &Watch { clause, .. }) in unblocked.iter().enumerate() {
            let length = self.store[clause.0 as usize].index();
            let literals = &mut self.store[clause.0 as usize + HEADER..][..length];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
            if propagator.is_true(other) {
                watches.push(Watch { blocker: other, clause });
            } else if let Some(place) = literals[2..].iter().position(|&literal| !propagator.is_true(!literal)) {
                let open = literals[place + 2];
                if propagator.is_true(open) {
                    watches.push(Watch { blocker: open, clause });
                } else {
                    literals[place + 2] = falsified;
                    literals[..2].copy_from_slice(&[other, open]);
                    self.watches[open.index()].push(Watch { blocker: other, clause });
                }
            } else if propagator.is_true(!other) {
                watches.extend(&unblocked[index..]);
                outcome = Err(clause);
                break;
            } else {
                watches.push(Watch { blocker: other, clause });
                forced(other, propagator.trail.len(), clause);
                propagator.assign(other);
            }
        }
        self.watches[falsified.index()] = watches;
        outcome
    }

    /// Also drops all that are met. No decision may be open, and all must be propagated.
    pub fn reduce(&mut self, propagator: &Propagator, reduction: Reduction) {
        let old = std::mem::take(&mut self.store);
        let is_met = |clause: &Stored| clause.literals.iter().any(|&literal| propagator.is_true(literal));
        let mut clauses: Vec<Stored> = stored(&old).filter(|clause| !is_met(clause)).collect();
        let (is_at_risk, quarters): (fn(&Stored) -> bool, _) = match reduction {
            Reduction::Idle => (|clause| clause.lives == 0, 3),
            Reduction::Half => (|clause| clause.glue != PERMANENT, 2),
        };
        clauses.sort_by_key(|clause| (is_at_risk(clause), clause.glue, clause.literals.len()));
        let at_risk = clauses.iter().filter(|clause| is_at_risk(clause)).count();
        clauses.truncate(clauses.len() - at_risk * quarters / 4);

        self.watches.fill(Vec::new());
        self.count = 0;
        let mut open = Vec::new();
        for Stored { literals, glue, lives } in clauses {
            open.clear();
            open.extend(literals.iter().filter(|&&literal| !propagator.is_true(!literal)));
            self.insert(Stored { literals: &open, glue, lives: lives.saturating_sub(u32::from(glue != PERMANENT)) });
        }
    }
}

/// How many reductions a clause outlasts after it is learned or used.
fn lives(glue: u32) -> u32 {
    match glue {
        0..=2 => u32::MAX,
        3 => 8,
        4..=6 => 2,
        _ => 1,
    }
}

fn stored(mut store: &[Literal]) -> impl Iterator<Item = Stored<'_>> {
    std::iter::from_fn(move || {
        let [length, glue, lives] = store.split_off(..HEADER)? else { return None };
        Some(Stored { literals: store.split_off(..length.index())?, glue: glue.0, lives: lives.0 })
    })
}

/// Moves the watches whose blocker is not true to the scratch space. A branch on each could not be predicted.
#[inline]
fn set_aside_unblocked<'a>(
    watches: &mut Vec<Watch>,
    scratch: &'a mut Vec<Watch>,
    propagator: &Propagator,
) -> &'a [Watch] {
    if scratch.len() < watches.len() {
        scratch.clone_from(watches);
    }
    let (mut blocked, mut unblocked) = (0, 0);
    for index in 0..watches.len() {
        let watch = watches[index];
        let is_blocked = propagator.is_true(watch.blocker);
        watches[blocked] = watch;
        scratch[unblocked] = watch;
        blocked += usize::from(is_blocked);
        unblocked += usize::from(!is_blocked);
    }
    watches.truncate(blocked);
    &scratch[..unblocked]
}
