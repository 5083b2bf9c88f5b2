//! What a user can do about an error or a limit, in the flags of the command line.

use life_core::analysis::{Growth, Limit};
use life_core::{Error, StepError};
use life_solve::SolveError;

use crate::system::binding_limit;

/// The words that go after the message of a refusal or of a lack of memory, with their punctuation.
pub fn for_error(error: &(dyn std::error::Error + 'static)) -> Option<String> {
    let of_file = error.downcast_ref::<crate::Error>();
    if of_file.is_some_and(|error| error.refusal().is_some()) {
        return Some(", or add --force".to_owned());
    }
    if let Some(&SolveError::TooLarge { limit }) = error.downcast_ref() {
        return for_error(&Error::OutOfMemory { limit });
    }
    match (error.downcast_ref().or_else(|| of_file?.core())?, binding_limit()) {
        (Error::OutOfMemory { .. } | Error::MemoryRefused, Some(limit)) => Some(format!("; {limit}")),
        (Error::OutOfMemory { .. }, None) => Some("; allow more with --memory".to_owned()),
        _ => None,
    }
}

/// The whole message for a step that was refused.
pub fn for_step(refusal: &StepError) -> String {
    match refusal {
        StepError::Irreversible(cause) => format!("cannot rewind: {cause}"),
        _ => format!("{refusal}, or add --force"),
    }
}

/// What may be done about a limit. Raising one does not help with steady growth, except for time: what grows linearly
/// may be a gun or puffer whose proof was cut short.
pub fn for_limit(limit: Limit, growth: Option<Growth>) -> Option<String> {
    let raise = |flag| Some(format!("raise it with {flag}"));
    match (limit, growth) {
        (Limit::Time(_), Some(Growth::Linear)) => Some("a higher --time-limit may prove it".to_owned()),
        (_, Some(_)) | (Limit::Extent | Limit::ObjectExtent(_) | Limit::Range(_), _) => None,
        (Limit::Generations(_), _) => raise("--limit"),
        (Limit::Population(_), _) => raise("--population-limit"),
        (Limit::Time(_), _) => raise("--time-limit"),
        (Limit::Memory(_), _) => binding_limit().map(|limit| limit.to_string()).or(raise("--memory")),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn more_time_is_advised_for_linear_growth_only() {
        let advice = |growth| for_limit(Limit::Time(Duration::from_secs(1)), Some(growth));
        assert_eq!(advice(Growth::Linear).as_deref(), Some("a higher --time-limit may prove it"));
        assert_eq!(advice(Growth::Explosive), None);
    }
}
