//! Gives a stored haul [fine kinds](super::Settings::has_fine_kinds), where its codes hold enough for that.

use std::collections::BTreeMap;

use super::settings::has_all_symmetries;
use super::{Haul, Settings, Tally};
use crate::analysis::{Namer, pattern_of};
use crate::apgcode::Layers;
use crate::search::codes::Codes;
use crate::{Control, Options, Resources};

impl Haul {
    /// The haul with each cluster of neighbors counted as the objects in it, as a new search counts them.
    ///
    /// It stays as it is unless every count is then exact: if a code has no cells, or may stand for its mirror image.
    #[must_use]
    pub fn migrated(self) -> Self {
        match self.fine_objects() {
            Some(objects) => Self { objects, settings: Settings { has_fine_kinds: true, ..self.settings }, ..self },
            None => self,
        }
    }

    fn fine_objects(&self) -> Option<BTreeMap<String, Tally>> {
        let Settings { has_fine_kinds, lumps_kinds, generations, .. } = self.settings;
        let rule = self.settings.built_in_rule().filter(|rule| rule.is_larger_than_life() && rule.grid().is_none())?;
        if has_fine_kinds || lumps_kinds || !has_all_symmetries(&rule) {
            return None;
        }
        let layers = Layers::of(&rule);
        let mut codes = Codes::new(Namer::new(rule, &Resources::new(Options { threads: 1, ..Options::default() })));
        let mut objects = BTreeMap::<String, Tally>::new();
        for (code, tally) in &self.objects {
            let (prefix, cells) = code.split_once('_')?;
            let parts = match prefix.get(..2)? {
                "yl" | "zz" => vec![code.as_str().into()],
                "xs" | "xp" | "xq" => {
                    let cells: Vec<_> = layers.decode(cells).collect::<Result<_, _>>().ok()?;
                    let period = if prefix.starts_with("xs") { 1 } else { prefix[2..].parse().ok()? };
                    codes.of_ash(&pattern_of(&cells), generations.min(period), &Control::default()).ok()??
                }
                _ => return None,
            };
            parts.iter().for_each(|part| objects.entry(part.to_string()).or_default().merge(tally));
        }
        Some(objects)
    }
}
