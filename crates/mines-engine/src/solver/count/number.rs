//! Numbers for counting layouts.
//!
//! Counts are only ever added and multiplied, so one is zero exactly when there
//! is no such layout, as long as nothing overflows. Only IEEE 754's basic
//! operations are used, which give the same bits on every machine.

use std::ops::{Add, Div, Mul};

/// A count of layouts.
pub(super) trait Ways: Copy + Add<Output = Self> + Mul<Output = Self> {
    const ZERO: Self;
    fn of(small: f64) -> Self;
    fn from_wide(wide: Wide) -> Self;
    fn to_wide(self) -> Wide;
    /// `self / whole`, where `whole` is not zero.
    fn share_of(self, whole: Self) -> f64;
    fn is_zero(self) -> bool;
}

impl Ways for f64 {
    const ZERO: Self = 0.0;

    fn of(small: f64) -> Self {
        small
    }

    fn from_wide(wide: Wide) -> Self {
        wide.to_f64()
    }

    fn to_wide(self) -> Wide {
        Wide::new(self)
    }

    fn share_of(self, whole: Self) -> f64 {
        self / whole
    }

    fn is_zero(self) -> bool {
        self == 0.0
    }
}

/// 2²⁵⁶.
const BASE: f64 = f64::from_bits((1023 + 256) << 52);

/// `digits × BASE^power`, for counts beyond the range of `f64`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wide {
    /// Zero, or in `1.0..BASE`.
    digits: f64,
    power: i32,
}

impl Wide {
    fn new(value: f64) -> Self {
        let mut wide = Self {
            digits: value,
            power: 0,
        };
        while wide.digits >= BASE {
            wide = wide.carried();
        }
        wide
    }

    fn carried(self) -> Self {
        if self.digits >= BASE {
            Self {
                digits: self.digits / BASE,
                power: self.power + 1,
            }
        } else {
            self
        }
    }

    /// The nearest `f64`, which may be zero or infinite.
    pub(crate) fn to_f64(self) -> f64 {
        let step = if self.power < 0 { 1.0 / BASE } else { BASE };
        (0..self.power.abs().min(6)).fold(self.digits, |value, _| value * step)
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        if self.is_zero() {
            return other;
        }
        if other.is_zero() {
            return self;
        }
        let (high, low) = if self.power >= other.power {
            (self, other)
        } else {
            (other, self)
        };
        let digits = match high.power - low.power {
            0 => high.digits + low.digits,
            1 => high.digits + low.digits / BASE,
            _ => high.digits,
        };
        Self { digits, ..high }.carried()
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self {
            digits: self.digits * other.digits,
            power: self.power + other.power,
        }
        .carried()
    }
}

impl Div for Wide {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let (digits, power) = (self.digits / other.digits, self.power - other.power);
        if digits < 1.0 {
            Self {
                digits: digits * BASE,
                power: power - 1,
            }
        } else {
            Self { digits, power }
        }
    }
}

impl Ways for Wide {
    const ZERO: Self = Self {
        digits: 0.0,
        power: 0,
    };

    fn of(small: f64) -> Self {
        Self {
            digits: small,
            power: 0,
        }
    }

    fn from_wide(wide: Wide) -> Self {
        wide
    }

    fn to_wide(self) -> Wide {
        self
    }

    fn share_of(self, whole: Self) -> f64 {
        (self / whole).to_f64()
    }

    fn is_zero(self) -> bool {
        self.digits == 0.0
    }
}

/// Binomial coefficients of any size, from a growing table of factorials.
#[derive(Default)]
pub(super) struct Binomials {
    factorials: Vec<Wide>,
}

impl Binomials {
    /// The ways to choose `k` of `n` things.
    pub(super) fn choose(&mut self, n: usize, k: usize) -> Wide {
        if k > n {
            return Wide::ZERO;
        }
        for next in self.factorials.len()..=n {
            let factorial = self
                .factorials
                .last()
                .map_or(Wide::of(1.0), |&last| last * Wide::of(next as f64));
            self.factorials.push(factorial);
        }
        self.factorials[n] / (self.factorials[k] * self.factorials[n - k])
    }
}

/// Pascal's triangle, as far as the cells around one number.
pub(super) const CHOOSE: [[f64; 9]; 9] = {
    let mut table = [[0.0; 9]; 9];
    let mut n = 0;
    while n < 9 {
        table[n][0] = 1.0;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binomials_beyond_f64_keep_pascals_rule() {
        let mut binomials = Binomials::default();
        let whole = binomials.choose(40_000, 8_000);
        let parts = binomials.choose(39_999, 8_000) + binomials.choose(39_999, 7_999);
        assert!(whole.to_f64().is_infinite());
        assert!((parts.share_of(whole) - 1.0).abs() < 1e-12);
        assert!((binomials.choose(52, 5).to_f64() - 2_598_960.0).abs() < 1e-6);
        assert!(binomials.choose(3, 4).is_zero());
    }
}
