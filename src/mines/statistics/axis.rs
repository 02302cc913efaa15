//! The scale of a chart, in round numbers.

/// From `start` to `start + steps × step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub start: u64,
    pub step: u64,
    pub steps: u64,
}

impl Axis {
    /// The finest axis of at most `most_steps` (2 or more), none below `least_step`, that holds
    /// the values from `low` to `high`.
    pub fn covering(low: u64, high: u64, most_steps: u64, least_step: u64) -> Self {
        let powers = std::iter::successors(Some(least_step), |power| power.checked_mul(10));
        let round_steps =
            powers.flat_map(|power| [1, 2, 5].map(|factor| power.saturating_mul(factor)));
        let with_step = |step| Self {
            start: low / step * step,
            step,
            steps: high / step - low / step + 1,
        };
        let mut axes = round_steps.map(with_step);
        axes.find(|axis| axis.steps <= most_steps)
            .unwrap_or(with_step(u64::MAX))
    }

    /// The value of each line, both ends included.
    pub fn ticks(self) -> impl Iterator<Item = u64> {
        (0..=self.steps)
            .map(move |index| self.start.saturating_add(index.saturating_mul(self.step)))
    }

    /// Where `value` lies, from 0 at the start to 1 at the end or beyond.
    pub fn share(self, value: u64) -> f64 {
        (value.saturating_sub(self.start) as f64 / self.step as f64 / self.steps as f64).min(1.0)
    }

    /// How many of `values` fall into each step. The last step takes all that lie beyond.
    pub fn count(self, values: &[u64]) -> Vec<u64> {
        let mut counts = vec![0; self.steps as usize];
        for value in values {
            counts[(value.saturating_sub(self.start) / self.step).min(self.steps - 1) as usize] +=
                1;
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_round_and_cover_the_values() {
        let ticks = |low, high| {
            Axis::covering(low, high, 5, 100)
                .ticks()
                .collect::<Vec<_>>()
        };
        assert_eq!(ticks(4300, 11_000), [4000, 6000, 8000, 10_000, 12_000]);
        assert_eq!(ticks(250, 250), [200, 300]);
    }

    #[test]
    fn every_value_is_counted_once() {
        let axis = Axis::covering(10, 39, 3, 10);
        assert_eq!(axis.count(&[10, 19, 20, 39, 5000]), [2, 1, 2]);
        assert_eq!(
            [axis.share(10), axis.share(25), axis.share(5000)],
            [0.0, 0.5, 1.0]
        );
    }
}
