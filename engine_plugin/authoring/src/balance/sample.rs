//! One number from each run, summed up.

use serde::Serialize;

/// The most bars in a histogram.
const BINS: u64 = 10;

/// One number from each run that has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    /// In order of size.
    values: Vec<i64>,
    missing: usize,
}

/// How the numbers of a [`Sample`] lie. Each quartile is one of them, so it is whole.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spread {
    /// The least.
    pub min: i64,
    /// The least that a quarter are at or below.
    pub q1: i64,
    /// The least that half are at or below.
    pub median: i64,
    /// The least that three quarters are at or below.
    pub q3: i64,
    /// The greatest.
    pub max: i64,
    /// The average.
    pub mean: f64,
}

/// One bar of a histogram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Bin {
    /// The least number that it takes in.
    pub from: i64,
    /// The greatest.
    pub to: i64,
    /// How many runs have such a number.
    pub runs: usize,
}

impl Sample {
    /// How many runs have a number.
    pub fn found(&self) -> usize {
        self.values.len()
    }

    /// How many have none.
    pub fn missing(&self) -> usize {
        self.missing
    }

    /// How the numbers lie, if there are any.
    pub fn spread(&self) -> Option<Spread> {
        let min = *self.values.first()?;
        let count = self.values.len();
        let quartile = |which: usize| self.values[(which * count).div_ceil(4) - 1];
        let total: f64 = self.values.iter().map(|&value| value as f64).sum();

        Some(Spread {
            min,
            q1: quartile(1),
            median: quartile(2),
            q3: quartile(3),
            max: quartile(4),
            mean: total / count as f64,
        })
    }

    /// Up to ten bins of one width, from the least number until they take in the greatest.
    pub fn histogram(&self) -> Vec<Bin> {
        let Some(Spread { min, max, .. }) = self.spread() else {
            return Vec::new();
        };
        let range = max.abs_diff(min);
        let width = range / BINS + 1;

        let bin = |at: u64| {
            let from = min.saturating_add_unsigned(at * width);
            let to = from.saturating_add_unsigned(width - 1);
            let below = self.values.partition_point(|&value| value < from);
            let runs = self.values.partition_point(|&value| value <= to) - below;
            Bin { from, to, runs }
        };
        (0..=range / width).map(bin).collect()
    }
}

impl FromIterator<Option<i64>> for Sample {
    fn from_iter<I: IntoIterator<Item = Option<i64>>>(runs: I) -> Self {
        let mut sample = Self::default();
        for run in runs {
            match run {
                Some(value) => sample.values.push(value),
                None => sample.missing += 1,
            }
        }

        sample.values.sort_unstable();
        sample
    }
}
