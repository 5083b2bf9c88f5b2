//! The built-in patterns that match a query.

use serde::Serialize;

use crate::library::Entry;

/// Entries of the library, in order.
#[derive(Debug, Clone, Serialize)]
pub struct Listing {
    patterns: Vec<Listed>,
}

#[derive(Debug, Clone, Serialize)]
struct Listed {
    name: &'static str,
    kind: &'static str,
    behavior: String,
    rule: String,
    discoverer: Option<&'static str>,
    year: Option<u16>,
    description: &'static str,
    apgcode: Option<&'static str>,
}

impl<'a> FromIterator<&'a Entry> for Listing {
    fn from_iter<I: IntoIterator<Item = &'a Entry>>(entries: I) -> Self {
        let listed = |entry: &Entry| {
            let Entry { name, discoverer, year, description, apgcode, .. } = *entry;
            let (kind, behavior, rule) = (entry.kind(), entry.behavior(), entry.rule().to_string());
            Listed { name, kind, behavior, rule, discoverer, year, description, apgcode }
        };
        Self { patterns: entries.into_iter().map(listed).collect() }
    }
}
