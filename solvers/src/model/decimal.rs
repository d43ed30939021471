//! Exact numbers with a fraction. The solvers count in whole units of the last decimal place.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

/// An exact decimal number of any size, from 0 up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Decimal {
    /// Not a multiple of ten, unless there are no places.
    units: BigUint,
    places: u32,
}

impl Decimal {
    /// So many units of the decimal place with this number: 25 and 1 make 2.5.
    pub fn new(units: impl Into<BigUint>, mut places: u32) -> Self {
        let mut units = units.into();
        while places > 0 && &units % 10_u8 == BigUint::ZERO {
            (units, places) = (units / 10_u8, places - 1);
        }
        Self { units, places }
    }

    /// How many digits it has after the point.
    pub fn places(&self) -> u32 {
        self.places
    }

    /// The number, unless it has a fraction.
    pub fn whole(&self) -> Option<&BigUint> {
        (self.places == 0).then_some(&self.units)
    }

    /// The nearest number of units of a decimal place. A half is rounded up.
    pub fn in_units(&self, places: u32) -> BigUint {
        (self.floor_units(places + 1) + 5_u8) / 10_u8
    }

    /// The most units of a decimal place that are no more than this.
    pub fn floor_units(&self, places: u32) -> BigUint {
        let factor = BigUint::from(10_u8).pow(places.abs_diff(self.places));
        if places >= self.places { &self.units * factor } else { &self.units / factor }
    }

    /// The same digits, with the point so many places further left.
    pub fn shifted(self, places: u32) -> Self {
        Self::new(self.units, self.places + places)
    }
}

impl<T: Into<BigUint>> From<T> for Decimal {
    fn from(whole: T) -> Self {
        Self { units: whole.into(), places: 0 }
    }
}

/// The text is not digits with at most one point among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotDecimal;

impl FromStr for Decimal {
    type Err = NotDecimal;

    fn from_str(text: &str) -> Result<Self, NotDecimal> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let mut digits = whole.bytes().chain(fraction.bytes()).peekable();
        if digits.peek().is_none() || !digits.all(|byte| byte.is_ascii_digit()) {
            return Err(NotDecimal);
        }
        let fraction = fraction.trim_end_matches('0');
        let units = format!("0{whole}{fraction}").parse().map_err(|_| NotDecimal)?;
        Ok(Self { units, places: fraction.len() as u32 })
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (digits, places) = (self.units.to_string(), self.places as usize);
        let mut text = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
        if places > 0 {
            text.insert(text.len() - places, '.');
        }
        f.pad_integral(true, "", &text)
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        let places = self.places.max(other.places);
        self.floor_units(places).cmp(&other.floor_units(places))
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decimal(text: &str) -> Decimal {
        text.parse().unwrap()
    }

    #[test]
    fn it_is_printed_exactly_without_zeros_at_the_end() {
        for (written, printed) in
            [("2.50", "2.5"), ("007", "7"), (".05", "0.05"), ("100.0", "100"), ("0.00", "0")]
        {
            assert_eq!(decimal(written).to_string(), printed);
        }
        assert_eq!(Decimal::new(35_500_u32, 4), decimal("3.55"));
        assert_eq!(Decimal::from(0_u8).shifted(3), decimal("0"));
        for text in ["", ".", "1.2.3", "-1", "+1", "1_0", "1e3"] {
            assert_eq!(text.parse::<Decimal>(), Err(NotDecimal));
        }
    }

    #[test]
    fn it_is_ordered_and_rounded_by_its_value() {
        assert!(["0", "0.09", "0.1", "2", "2.5", "10"].map(decimal).is_sorted_by(|a, b| a < b));
        let units =
            |places| [Decimal::in_units, Decimal::floor_units].map(|f| f(&decimal("1.45"), places));
        assert_eq!(units(0), [1_u8.into(), 1_u8.into()]);
        assert_eq!(units(1), [15_u8.into(), 14_u8.into()]);
        assert_eq!(units(3), [1450_u16.into(), 1450_u16.into()]);
    }
}
