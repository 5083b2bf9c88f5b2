//! Gives the codes of the objects in a cluster, and remembers them by shape.

use std::sync::Arc;

use crate::analysis::isometry::neighborhood;
use crate::analysis::{Namer, Object};
use crate::apgcode::Layers;
use crate::geometry::Rect;
use crate::kernel::Kernel;
use crate::rule::truth_table::ALL_LIVE;
use crate::small::{Islands, Shape, ShapeCache};
use crate::{Cell, Control, Error, Pattern, StateCell};

/// Catagolue calls an object oversized if its apgcode has more characters than this after the prefix.
const LONGEST_CODE: usize = 1280;
/// Or if its box, with a border of one cell, has more cells than this.
const LARGEST_BOX: usize = 40_000;
/// A code's share of a cache entry, besides its text: the pointer to it, its counts and the allocator's header.
const BYTES_PER_CODE: usize = 48;

pub(super) struct Codes {
    namer: Namer,
    islands: Option<Islands>,
    known: ShapeCache<Box<[Arc<str>]>>,
}

impl Codes {
    pub fn new(namer: Namer) -> Self {
        Self { namer, islands: None, known: ShapeCache::new() }
    }

    /// Names a new shape by its [`Islands`] where it can, which is much quicker.
    pub fn with_islands(self, kernel: Arc<Kernel>) -> Self {
        let rule = self.namer.rule();
        let heeds_all = |odd| neighborhood(&rule.table_for_stored_cells(odd)) == ALL_LIVE;
        let suits_rule = rule.is_life_like() && heeds_all(false) && heeds_all(true);
        Self { islands: suits_rule.then(|| Islands::new(kernel)), ..self }
    }

    /// Adds a code for each object in a shape that repeats within `period` generations.
    pub fn of_shape(
        &mut self,
        rows: &[u64],
        period: u64,
        out: &mut Vec<Arc<str>>,
        control: &Control,
    ) -> Result<(), Error> {
        if let Some(codes) = self.known.get(rows) {
            out.extend_from_slice(codes);
            return Ok(());
        }
        let shape = Shape::new(rows, self.namer.rule().states());
        let mut codes = Vec::new();
        match self.islands.as_mut().and_then(|islands| islands.objects(&shape, period)) {
            Some(objects) if !objects.contains(&shape) => {
                objects.iter().try_for_each(|object| self.of_shape(object.rows(), period, &mut codes, control))?;
            }
            _ => codes = self.of_cells(shape.states_at(Cell::new(0, 0)).collect(), period, control)?,
        }
        out.extend_from_slice(&codes);
        let bytes = codes.iter().map(|code| BYTES_PER_CODE + code.len()).sum();
        self.known.insert(shape, codes.into(), bytes);
        Ok(())
    }

    pub fn of_cells(&self, cells: Vec<StateCell>, period: u64, control: &Control) -> Result<Vec<Arc<str>>, Error> {
        Ok(listed(&self.namer.objects(cells, period, control)?))
    }

    /// The codes of the pattern, if it can be shown to have settled with no period over `max_period`.
    pub fn of_ash(
        &mut self,
        pattern: &Pattern,
        max_period: u64,
        control: &Control,
    ) -> Result<Option<Vec<Arc<str>>>, Error> {
        let Some(parts) = self.namer.parts(pattern, max_period, control)? else { return Ok(None) };
        let mut found = Vec::new();
        for (cells, period) in parts {
            let rule = self.namer.rule();
            // A shape has no place, and so does not say which way its triangles point.
            match Shape::of(&cells, rule.states()).filter(|_| !rule.is_triangular()) {
                Some(shape) => self.of_shape(shape.rows(), period, &mut found, control)?,
                None => found.extend(self.of_cells(cells, period, control)?),
            }
        }
        Ok(Some(found))
    }
}

/// Each kind's code, as often as it occurs.
pub(super) fn listed(kinds: &[(Object, u64)]) -> Vec<Arc<str>> {
    kinds.iter().flat_map(|(object, count)| std::iter::repeat_n(code(object), *count as usize)).collect()
}

fn code(object: &Object) -> Arc<str> {
    if let Some(code) = object.apgcode.as_deref().or(object.shape.as_deref()).filter(|code| !is_oversized(code)) {
        return code.into();
    }
    let is_ship = (object.dx, object.dy) != (0, 0);
    match (object.period, &object.population) {
        (period, _) if is_ship => format!("ov_q{period}").into(),
        (1, Some(population)) => format!("ov_s{}", population.start()).into(),
        (period, _) => format!("ov_p{period}").into(),
    }
}

/// The code that the object would have if it were oversized.
pub(super) fn without_cells(code: &Arc<str>) -> Arc<str> {
    match code.strip_prefix('x').and_then(|rest| rest.split_once('_')) {
        Some((class, _)) => format!("ov_{class}").into(),
        None => Arc::clone(code),
    }
}

fn is_oversized(code: &str) -> bool {
    let (_prefix, cells) = code.split_once('_').expect("an apgcode has a prefix");
    let (width, height) = size_of_box(cells);
    cells.len() > LONGEST_CODE || (width + 2) * (height + 2) > LARGEST_BOX
}

/// The width and height of the cells in the layers of a code.
fn size_of_box(layers: &str) -> (usize, usize) {
    let cells = layers.split('_').flat_map(|layer| Layers::BITS.decode(layer)).flatten();
    let Rect { low, high } = Rect::around(cells.map(|cell| cell.place).chain([Cell::new(0, 0)]));
    ((high.x - low.x + 1) as usize, (high.y - low.y + 1) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_tells_the_size_of_its_box() {
        assert_eq!(size_of_box("33"), (2, 2));
        assert_eq!(size_of_box("co9nas0san9oczgoldlo0oldlogz1047210127401"), (13, 13));
        assert_eq!(size_of_box("1yzw1zzx4"), (43, 13));
        assert_eq!(size_of_box("211_suuz1_kaa_c66"), (3, 6));
    }
}
