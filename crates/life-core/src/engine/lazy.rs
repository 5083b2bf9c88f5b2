//! Holds a pattern at rest until the first advance, and then starts an engine on it.

use super::bounded::Bounded;
use super::byte_tiles::ByteTiles;
use super::hashlife::HashLife;
use super::tiles::Tiles;
use super::{Context, Request, Stepper, View};
use crate::kernel::states::States;
use crate::{Error, Int, Pattern};

#[derive(Debug, Clone, Copy)]
pub(super) enum Algorithm {
    /// Whichever engine steps cells one generation after another under this rule, on its grid.
    Stepping,
    HashLife,
}

impl Algorithm {
    fn start(self, pattern: &Pattern, request: &mut Request) -> Result<Box<dyn Stepper + Send>, Error> {
        let rule = &request.context.rule;
        Ok(match (self, rule.grid()) {
            (Self::HashLife, _) => Box::new(HashLife::new(pattern.clone())),
            (Self::Stepping, None) if States::of(rule).is_some() => Box::new(Tiles::new(pattern, request)?),
            (Self::Stepping, Some(grid)) if rule.is_life_like() => {
                Box::new(Bounded::new(pattern, grid, request.context)?)
            }
            (Self::Stepping, _) => Box::new(ByteTiles::new(pattern, rule, request)?),
        })
    }
}

pub(super) enum LazyEngine {
    Resting(Algorithm, Pattern),
    Running(Box<dyn Stepper + Send>),
}

impl LazyEngine {
    /// Starts the engine, unless it is running. After an error the pattern is still at rest.
    fn start(&mut self, request: &mut Request) -> Result<&mut (dyn Stepper + Send), Error> {
        match self {
            Self::Running(engine) => Ok(&mut **engine),
            Self::Resting(algorithm, pattern) => {
                *self = Self::Running(algorithm.start(pattern, request)?);
                self.start(request)
            }
        }
    }
}

impl Stepper for LazyEngine {
    fn view(&self) -> &dyn View {
        match self {
            Self::Resting(_, pattern) => pattern,
            Self::Running(engine) => engine.view(),
        }
    }

    fn advance(&mut self, request: &mut Request) -> Result<Int, Error> {
        self.start(request)?.advance(request)
    }

    fn pause(&mut self) {
        if let Self::Running(engine) = self {
            engine.pause();
        }
    }

    fn memory_used(&self) -> u64 {
        match self {
            Self::Resting(_, pattern) => pattern.bytes(),
            Self::Running(engine) => engine.memory_used(),
        }
    }

    fn next_step(&self, most: &Int) -> Option<Int> {
        if let Self::Running(engine) = self { engine.next_step(most) } else { None }
    }

    fn is_leaping(&self) -> bool {
        matches!(self, Self::Running(engine) if engine.is_leaping())
    }

    fn is_in_chaos(&self) -> bool {
        matches!(self, Self::Running(engine) if engine.is_in_chaos())
    }

    fn shareable_work(&self, context: &Context) -> f64 {
        if let Self::Running(engine) = self { engine.shareable_work(context) } else { f64::INFINITY }
    }

    fn restart(&mut self, pattern: &Pattern) -> bool {
        if let Self::Running(engine) = self { engine.restart(pattern) } else { false }
    }
}
