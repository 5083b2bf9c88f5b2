//! What a pattern of the library is stated to do. Tests prove each statement.

use std::fmt;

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
