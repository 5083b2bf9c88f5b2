//! Reads the keywords of pictures, and draws for notebooks.

use life_core::theme::Theme;
use life_core::{Control, Snapshot};
use life_io::image::{ImageFormat, Renderer, Scale, Style};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::config;
use crate::error::{Error, Result};
use crate::number::{Integer, optional};
use crate::rule::Rule;

/// The side in pixels of a pattern in a notebook, and of an object in a table there.
pub const PATTERN_PIXELS: u32 = 512;
const OBJECT_PIXELS: u32 = 64;

pub fn theme(name: &str) -> Result<Theme> {
    Theme::ALL.iter().copied().find(|theme| theme.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = Theme::ALL.iter().map(|theme| theme.name()).collect();
        Error::argument("theme", format_args!("expected one of {}", names.join(", ")))
    })
}

pub fn scale(scale: Option<&Bound<'_, PyAny>>, fit: Option<Integer>) -> Result<Option<Scale>> {
    let fit = optional(fit, "fit", 2..=u32::MAX)?.map(Scale::Fit);
    let Some(scale) = scale else { return Ok(fit) };
    if fit.is_some() {
        return Err(Error::value("scale and fit both give a size; use one of them"));
    }
    let fraction = || scale.py().import("fractions")?.call_method1("Fraction", (scale,));
    let spelling = if scale.is_instance_of::<PyString>() { scale.to_string() } else { fraction()?.to_string() };
    spelling.parse().map(Some).map_err(|expected| Error::argument("scale", expected))
}

/// A PNG that fits a square of this side.
pub fn png(py: Python<'_>, snapshot: &Snapshot, pixels: u32) -> Result<Vec<u8>> {
    let style = Style { scale: Some(Scale::Fit(pixels)), ..Style::default() };
    let (renderer, resources, mut png) = (Renderer { style, ..Renderer::default() }, config::resources(py), Vec::new());
    py.detach(|| renderer.write(&mut png, ImageFormat::Png, snapshot, &resources, &Control::default()))?;
    Ok(png)
}

/// A PNG of the object that has this apgcode or shape in a census.
#[pyfunction]
pub fn _picture_of_code(py: Python<'_>, code: &str, rule: &Rule) -> Result<Vec<u8>> {
    let pattern =
        life_io::cells_of_code(code, Some(&rule.0)).ok_or_else(|| Error::argument("code", "expected an apgcode"))?;
    png(py, &Snapshot { pattern, rule: rule.0.with_grid(None), ..Snapshot::default() }, OBJECT_PIXELS)
}
