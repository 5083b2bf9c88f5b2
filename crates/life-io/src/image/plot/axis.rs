//! One axis of a plot: where a number of any size lies on it, and which numbers are marked.

use life_core::Int;

/// About this many steps are marked on an axis.
const STEPS: f64 = 6.0;
/// If a mark has more digits than this, all on its axis are written with an exponent.
const PLAIN_DIGITS: usize = 6;

pub(super) struct Axis {
    is_logarithmic: bool,
    /// A linear axis counts in units of 10 to this power, so that no number overflows.
    exponent: usize,
    /// The ends, and the step between marks, in those units or as logarithms.
    low: f64,
    high: f64,
    step: f64,
}

impl Axis {
    /// An axis from 0, or from the power of ten below `least`, up to `most`.
    pub fn new(least: &Int, most: &Int, is_logarithmic: bool) -> Self {
        let exponent = most.to_string().len().saturating_sub(3);
        let mut axis = Self { is_logarithmic, exponent, low: 0.0, high: 1.0, step: 1.0 };
        if is_logarithmic {
            axis.low = axis.value(least).floor();
        }
        axis.high = axis.value(most).max(axis.low + 1.0);
        let rough_step = (axis.high - axis.low) / STEPS;
        let mut round_steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        axis.step = round_steps.find(|&step| step >= rough_step).unwrap_or(rough_step);
        axis
    }

    /// Lengthens the axis to the next mark at either end.
    pub fn ending_on_marks(mut self) -> Self {
        self.low = (self.low / self.step).floor() * self.step;
        self.high = (self.high / self.step).ceil() * self.step;
        self
    }

    /// Where a number lies, from 0 at the low end to 1 at the high end. On a logarithmic axis, 0 lies with 1.
    pub fn place(&self, number: &Int) -> f64 {
        self.share(self.value(number))
    }

    /// The place and the label of each mark.
    pub fn marks(&self) -> impl Iterator<Item = (f64, String)> {
        let (first, last) = ((self.low / self.step).ceil() as usize, (self.high / self.step + 1e-9) as usize);
        let values = (first..=last).map(|index| index as f64 * self.step);
        let are_long = self.digits(last as f64 * self.step).len() > PLAIN_DIGITS;
        values.map(move |value| {
            let digits = self.digits(value);
            (self.share(value), if are_long && digits.len() > 1 { with_exponent(&digits) } else { digits })
        })
    }

    /// The number at a mark, written out.
    fn digits(&self, value: f64) -> String {
        let (leading, zeros) = if self.is_logarithmic { (1, value as usize) } else { (value as u64, self.exponent) };
        if leading == 0 { "0".to_owned() } else { format!("{leading}{}", "0".repeat(zeros)) }
    }

    fn share(&self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    fn value(&self, number: &Int) -> f64 {
        let digits = number.to_string();
        let scaled = |exponent: usize| format!("{digits}e-{exponent}").parse::<f64>().unwrap_or(0.0);
        let magnitude = digits.len() - 1;
        if self.is_logarithmic { scaled(magnitude).max(1.0).log10() + magnitude as f64 } else { scaled(self.exponent) }
    }
}

/// A round number as `2.5e9`.
fn with_exponent(digits: &str) -> String {
    let (first, rest) = digits.trim_end_matches('0').split_at(1);
    format!("{first}{}{rest}e{}", if rest.is_empty() { "" } else { "." }, digits.len() - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> Vec<String> {
        axis.marks().map(|(_, label)| label).collect()
    }

    #[test]
    fn a_linear_axis_has_round_marks_from_zero() {
        let axis = Axis::new(&7.into(), &1057.into(), false).ending_on_marks();
        assert_eq!(labels(&axis), ["0", "200", "400", "600", "800", "1000", "1200"]);
        assert_eq!(axis.place(&300.into()), 0.25);
        assert_eq!(labels(&Axis::new(&0.into(), &0.into(), false)), ["0", "1"]);
        assert_eq!(labels(&Axis::new(&0.into(), &Int::parse_count("2e18").unwrap(), false))[3], "1.5e18");
    }

    #[test]
    fn an_axis_writes_all_its_marks_one_way() {
        assert_eq!(labels(&Axis::new(&1.into(), &10_u64.pow(18).into(), true)), ["1", "1e5", "1e10", "1e15"]);
        assert_eq!(labels(&Axis::new(&0.into(), &1_500_000.into(), false)), ["0", "5e5", "1e6", "1.5e6"]);
    }

    #[test]
    fn a_logarithmic_axis_takes_numbers_past_the_range_of_floats() {
        let axis = Axis::new(&0.into(), &Int::parse_count("1e600").unwrap(), true);
        assert_eq!(labels(&axis)[..3], ["1", "1e100", "1e200"]);
        assert_eq!(axis.place(&Int::parse_count("1e150").unwrap()), 0.25);
        assert_eq!(labels(&Axis::new(&36.into(), &9000.into(), true)), ["10", "100", "1000"]);
    }
}
