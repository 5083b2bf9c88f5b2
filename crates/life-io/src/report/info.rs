//! What a file holds, without running it.

use std::collections::BTreeMap;

use life_core::{About, Bounds, Document, Int, printable};
use serde::Serialize;

/// The facts of a document. Under History or Super, marks count only in `states`.
#[derive(Debug, Clone, Serialize)]
pub struct Info {
    /// What the pattern is called.
    pub name: Option<String>,
    /// Who found or built it.
    pub author: Option<String>,
    /// Free text, one line each.
    pub comments: Vec<String>,
    /// The format that was recognized, if the pattern was read from text.
    pub format: Option<&'static str>,
    /// The rule, without its overlay.
    pub rule: String,
    /// What people call the rule.
    pub rule_name: Option<&'static str>,
    #[serde(skip)]
    rule_label: String,
    /// `History` or `Super`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overlay: Option<String>,
    /// The generation that the pattern is at.
    #[serde(serialize_with = "super::integer")]
    pub generation: Int,
    /// How many cells are live.
    #[serde(serialize_with = "super::integer")]
    pub population: Int,
    /// That of the bounds, or 0.
    #[serde(serialize_with = "super::integer")]
    pub width: Int,
    /// That of the bounds, or 0.
    #[serde(serialize_with = "super::integer")]
    pub height: Int,
    /// The smallest rectangle around the live cells.
    #[serde(serialize_with = "super::bounds")]
    pub bounds: Option<Bounds>,
    /// The cells in each state, under a rule that has more than two.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "super::state_counts")]
    pub states: Option<BTreeMap<u8, Int>>,
}

impl From<Document> for Info {
    fn from(Document { snapshot, about, origin, .. }: Document) -> Self {
        let About { name, author, comments } = about;
        let live = snapshot.without_overlay();
        let bounds = live.pattern.bounds();
        let (width, height) = bounds.as_ref().map(|bounds| (bounds.width(), bounds.height())).unwrap_or_default();
        Self {
            name,
            author,
            comments,
            format: origin.format,
            rule: live.rule.to_string(),
            rule_name: live.rule.name(),
            rule_label: live.rule.label(),
            overlay: snapshot.rule.overlay().map(|overlay| overlay.to_string()),
            generation: live.generation,
            population: live.pattern.population(),
            width,
            height,
            bounds,
            states: (snapshot.rule.states() > 2).then(|| snapshot.pattern.state_counts()),
        }
    }
}

impl Info {
    /// The name.
    pub fn headline(&self) -> String {
        self.name.clone().unwrap_or_else(|| "no name".to_owned())
    }

    /// A line for each other fact that is known.
    pub fn details(&self) -> Vec<String> {
        let overlay = self.overlay.as_ref().map(|overlay| format!(" with {overlay}")).unwrap_or_default();
        let states = self.states.iter().flatten().map(|(state, count)| format!("{state}: {count}"));
        let facts = [
            ("author", self.author.clone()),
            ("format", self.format.map(str::to_owned)),
            ("rule", Some(format!("{}{overlay}", printable(&self.rule_label)))),
            ("generation", Some(self.generation.to_string()).filter(|generation| generation != "0")),
            ("population", Some(self.population.to_string())),
            ("states", states.reduce(|list, next| format!("{list}, {next}"))),
            ("bounds", self.bounds.as_ref().map(super::extent)),
        ];
        let labels = std::iter::once("comments").chain(std::iter::repeat(""));
        let comments = labels.zip(self.comments.iter().cloned().map(Some));
        super::labeled(facts.into_iter().chain(comments)).iter().map(|line| line.trim_end().to_owned()).collect()
    }
}
