//! Runs one small pattern after another until it settles, under a Life-like or Generations rule on the plane.
//!
//! The [`Runner`] steps a pattern on the `field`, a bitmap of which only the parts that have lately changed are
//! stepped, and lifts its `ships` off. Once the field repeats and every ship has left for good, `ash` cuts it into
//! clusters. [`Islands`] split most of those into objects. For a census or a lifespan, a [`Settler`] also finds the very
//! generation at which the pattern settled, and where each cluster was then.

mod ash;
mod bits;
mod field;
mod islands;
mod orbit;
mod runner;
mod settler;
mod shape;
mod ships;
mod track;

pub(crate) use self::ash::Cluster;
pub(crate) use self::bits::set_bits;
pub(crate) use self::field::bytes_for_dying;
pub(crate) use self::islands::Islands;
pub(crate) use self::runner::{End, Runner};
pub(crate) use self::settler::Settler;
pub(crate) use self::shape::{Shape, ShapeCache};
