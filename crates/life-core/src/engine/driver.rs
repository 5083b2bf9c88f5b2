//! What a universe holds: an engine that starts on the first advance, and the context that it runs in.

use super::auto::Auto;
use super::hashlife::MAX_EXPONENT;
use super::lazy::{Algorithm, LazyEngine};
use super::{Context, Poll, Request, Stepper, View};
use crate::{Engine, Error, Int, Pattern, Resources, Rule, Snapshot};

pub(crate) struct Driver {
    engine: LazyEngine,
    rule: Rule,
    resources: Resources,
    /// Made on first use, since compiling an unusual rule takes longer than most edits.
    pub(super) context: Option<Context>,
}

impl Driver {
    pub(crate) fn new(pattern: Pattern, rule: Rule, resources: Resources) -> Self {
        let Snapshot { pattern, .. } = Snapshot::from(pattern).under(&rule);
        let algorithm =
            if wanted(&rule, &resources) == Engine::HashLife { Algorithm::HashLife } else { Algorithm::Stepping };
        Self { engine: LazyEngine::Resting(algorithm, pattern), rule, resources, context: None }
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
        if let LazyEngine::Resting(_, pattern) = &self.engine
            && wanted(&self.rule, &self.resources) == Engine::Auto
        {
            self.engine = LazyEngine::Running(Box::new(Auto::new(pattern.clone(), context)));
        }
        self.engine.advance(&mut Request { most, odd, context, poll: &mut |view| poll(view) })
    }
}

/// A bounded grid leaves no choice.
fn wanted(rule: &Rule, resources: &Resources) -> Engine {
    if rule.grid().is_none() { resources.options().engine } else { Engine::Tiles }
}
