//! A message for the user, shown until the next key.

/// How a notice is colored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Info,
    Warning,
    Error,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Notice {
    pub tone: Tone,
    pub text: String,
}

impl Notice {
    pub fn info(text: impl Into<String>) -> Self {
        Self { tone: Tone::Info, text: text.into() }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { tone: Tone::Warning, text: text.into() }
    }

    pub fn error(text: impl Into<String>) -> Self {
        Self { tone: Tone::Error, text: text.into() }
    }

    pub fn of_warnings(warnings: &[String]) -> Option<Self> {
        (!warnings.is_empty()).then(|| Self::warning(warnings.join("; ")))
    }

    /// News of a success, and whatever went less than well on the way.
    pub fn with_warnings(text: String, warnings: &[String]) -> Self {
        if warnings.is_empty() { Self::info(text) } else { Self::warning(format!("{text}; {}", warnings.join("; "))) }
    }
}
