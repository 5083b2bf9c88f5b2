//! The flags that say how an image looks.

use life_core::theme::Theme;
use life_core::{Bounds, Int};
use life_io::image::{Scale, Style};

use crate::values::{one_of, themes};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Image")]
pub struct StyleArgs {
    /// Pixels for each cell: a whole number like 8, or one over a power of two like 1/64 [default: fit]
    #[arg(long)]
    scale: Option<Scale>,

    /// Choose the scale that fits a square of this many pixels [default: 1600, or 800 for a GIF]
    #[arg(long, value_name = "PIXELS", conflicts_with = "scale", value_parser = clap::value_parser!(u32).range(2..))]
    fit: Option<u32>,

    /// Empty cells to add on each side [default: a few, or none with --region]
    #[arg(long, value_name = "CELLS")]
    margin: Option<u32>,

    /// The cells to show, edges included [default: the square of -s or --wrap, or else all live cells]
    #[arg(long, value_name = "LEFT,RIGHT,BOTTOM,TOP", value_parser = parse_region, allow_hyphen_values = true)]
    region: Option<Bounds>,

    /// The colors
    #[arg(long, default_value = "dark", ignore_case = true, value_parser = one_of(themes()))]
    theme: Theme,

    /// Show the generation below the cells
    #[arg(long)]
    label: bool,
}

impl StyleArgs {
    /// The style, with `square` as its region unless a flag gives another.
    pub fn style(&self, square: Option<Bounds>) -> Style {
        Style {
            scale: self.scale.or(self.fit.map(Scale::Fit)),
            margin: self.margin,
            region: self.region.clone().or(square),
            theme: self.theme,
            label: self.label,
        }
    }
}

pub fn parse_region(text: &str) -> Result<Bounds, &'static str> {
    let edges: Option<Vec<Int>> = text.split(',').map(|edge| edge.trim().parse().ok()).collect();
    match edges.as_deref() {
        Some([left, right, bottom, top]) if left <= right && bottom <= top => Ok(Bounds::new(left, right, bottom, top)),
        _ => Err("expected LEFT,RIGHT,BOTTOM,TOP, each pair with the lesser first, like -20,20,-10,10"),
    }
}

#[cfg(test)]
mod tests {
    use std::str::FromStr;

    use super::*;

    #[test]
    fn a_scale_is_a_whole_number_or_one_over_a_power_of_two() {
        let scales = ["8", "1/64", "1 / 2^70"].map(|text| Scale::from_str(text).unwrap());
        assert_eq!(scales, [Scale::Magnify(8), Scale::Shrink(6), Scale::Shrink(70)]);
        assert!(["0", "1/0", "1/3", "2/4", "0.5", ""].iter().all(|text| Scale::from_str(text).is_err()));
    }

    #[test]
    fn a_region_has_four_edges_in_order() {
        assert_eq!(parse_region("-20, 20,-10,10"), Ok(Bounds::new(-20, 20, -10, 10)));
        assert!(["1,2,3", "2,1,3,4", "1,2,4,3", "1,2,3,x"].iter().all(|text| parse_region(text).is_err()));
    }
}
