//! Makes one number of many, in whatever order they come.

use crate::syntax::operators::{Fold, saturated};

#[derive(Default)]
pub(super) struct Total {
    count: i64,
    pub sum: i64,
    /// The least and the greatest.
    range: Option<(i64, i64)>,
}

impl Total {
    /// Takes in a value so many `times`, if there is one.
    #[inline]
    pub(super) fn add(&mut self, value: Option<i64>, times: i64) {
        let Some(value) = value.filter(|_| times > 0) else {
            return;
        };
        self.count += times;
        self.sum += times * value;
        let (least, most) = self.range.unwrap_or((value, value));
        self.range = Some((least.min(value), most.max(value)));
    }

    /// Of nothing, only a sum has a value.
    #[inline]
    pub(super) fn folded(&self, fold: Fold) -> Option<i64> {
        match fold {
            Fold::Sum => Some(saturated(self.sum)),
            Fold::Average => self.sum.checked_div_euclid(self.count),
            Fold::Lowest => self.range.map(|(least, _)| least),
            Fold::Highest => self.range.map(|(_, most)| most),
        }
    }
}
