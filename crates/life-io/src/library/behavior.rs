//! What a pattern of the library is stated to do. Tests prove each statement.

use std::fmt;

use life_core::analysis::Fate;

/// A speed reads like `c/4 diagonal`. A puffer's period is that of its head and trail together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Behavior {
    StillLife,
    Oscillator { period: u64 },
    Spaceship { period: u64, speed: &'static str },
    Gun { period: u64 },
    Puffer { period: u64, speed: &'static str },
    Rake { period: u64, speed: &'static str },
    Methuselah { lifespan: u64 },
}

impl Behavior {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::StillLife => "still life",
            Self::Oscillator { .. } => "oscillator",
            Self::Spaceship { .. } => "spaceship",
            Self::Gun { .. } => "gun",
            Self::Puffer { .. } => "puffer",
            Self::Rake { .. } => "rake",
            Self::Methuselah { .. } => "methuselah",
        }
    }

    /// Whether a pattern with this fate, from generation 0, is of the kind and has the period or lifespan stated.
    pub fn is(&self, fate: &Fate) -> bool {
        let period = match *self {
            Self::Methuselah { lifespan } => return fate.settled_at() == Some(&lifespan.into()),
            Self::StillLife => 1,
            Self::Oscillator { period } | Self::Spaceship { period, .. } => period,
            Self::Gun { period } | Self::Puffer { period, .. } | Self::Rake { period, .. } => period,
        };
        self.kind() == fate.kind() && fate.motion().is_some_and(|motion| motion.period == period)
    }

    /// The generations in which it goes through its phases. A gun or puffer takes some periods to get going.
    pub fn generations_to_show(&self) -> u64 {
        match *self {
            Self::StillLife => 1,
            Self::Oscillator { period } | Self::Spaceship { period, .. } => period,
            Self::Gun { period } | Self::Puffer { period, .. } | Self::Rake { period, .. } => 4 * period,
            Self::Methuselah { lifespan } => lifespan,
        }
    }
}

impl fmt::Display for Behavior {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.kind())?;
        match self {
            Self::StillLife => Ok(()),
            Self::Oscillator { period } | Self::Gun { period } => write!(formatter, ", period {period}"),
            Self::Spaceship { period, speed } | Self::Puffer { period, speed } | Self::Rake { period, speed } => {
                write!(formatter, ", period {period}, {speed}")
            }
            Self::Methuselah { lifespan } => write!(formatter, ", lifespan {lifespan}"),
        }
    }
}
