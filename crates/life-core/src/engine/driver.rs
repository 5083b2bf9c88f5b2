//! What a universe holds: an engine that starts on the first advance, and the context that it runs in.

use super::auto::Auto;
use super::hashlife::MAX_EXPONENT;
use super::lazy::{Algorithm, LazyEngine};
use super::{Context, Poll, Request, Stepper, View};
use crate::kernel::states::States;
use crate::{Engine, Error, Int, Pattern, Resources, Rule, Snapshot};

/// A run is *brief* while it keeps within these. Tiles then finish it sooner than an engine could be chosen.
const BRIEF_GENERATIONS: u64 = 1024;
const BRIEF_BYTES: u64 = 32 << 10;

pub(crate) struct Driver {
    engine: LazyEngine,
    /// The generations that tiles have run, until [`Auto`] takes over. `None` from then on, or if it never will.
    brief_run: Option<u64>,
    rule: Rule,
    resources: Resources,
    /// Made on first use, since compiling an unusual rule takes longer than most edits.
    pub(super) context: Option<Context>,
}

impl Driver {
    pub(crate) fn new(pattern: Pattern, rule: Rule, resources: Resources) -> Self {
        let Snapshot { pattern, .. } = Snapshot::from(pattern).under(&rule);
        // A bounded grid leaves no choice.
        let wanted = if rule.grid().is_none() { resources.options().engine } else { Engine::Tiles };
        let algorithm = if wanted == Engine::HashLife { Algorithm::HashLife } else { Algorithm::Stepping };
        let brief_run = (wanted == Engine::Auto).then_some(0);
        Self { engine: LazyEngine::Resting(algorithm, pattern), brief_run, rule, resources, context: None }
    }

    pub(crate) fn view(&self) -> &dyn View {
        self.engine.view()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.engine.memory_used()
    }

    pub(crate) fn pause(&mut self) {
        self.engine.pause();
    }

    /// Advances by 1 to `most` generations, and says how many. `odd` is the parity of the present one.
    pub(crate) fn advance(&mut self, most: &Int, odd: bool, poll: &mut Poll) -> Result<Int, Error> {
        if most.bits() > MAX_EXPONENT.into() && *most > Int::power_of_two(MAX_EXPONENT) {
            return Err(Error::TooDeep);
        }
        let context = self.context.get_or_insert_with(|| Context::new(&self.rule, &self.resources));
        let request = &mut Request { most, odd, context, poll: &mut |view| poll(view) };
        if let Some(so_far) = self.brief_run {
            if is_brief(&self.engine, so_far, request) {
                match self.engine.advance(request) {
                    Ok(done) => {
                        self.brief_run = (&done + so_far).to_u64();
                        return Ok(done);
                    }
                    Err(Error::Cancelled) => return Err(Error::Cancelled),
                    // HashLife may do what tiles cannot.
                    Err(_) => {}
                }
            }
            self.brief_run = None;
            self.engine = LazyEngine::Running(Box::new(Auto::new(self.engine.view().pattern(), context)));
        }
        self.engine.advance(request)
    }
}

fn is_brief(tiles: &LazyEngine, so_far: u64, request: &Request) -> bool {
    let is_short = request.most.to_u64().is_some_and(|most| most <= BRIEF_GENERATIONS - so_far);
    let has_bit_tiles = States::of(&request.context.rule).is_some();
    // A few nodes can stand for any number of leaves.
    let has_few_leaves = || match tiles {
        LazyEngine::Resting(_, pattern) => pattern.few_leaves().is_some(),
        LazyEngine::Running(_) => true,
    };
    is_short && has_bit_tiles && tiles.memory_used() <= BRIEF_BYTES && has_few_leaves()
}
