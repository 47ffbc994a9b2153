//! A balance for spreadsheets to read.

use super::{Balance, Sample};
use crate::csv::text_cell;

const HEADINGS: &str = "measure,text,step,runs,missing,min,q1,median,q3,max,mean";

impl Balance {
    /// One table, with a row for the steps until the conditions held and one for each track at each
    /// step. No cell is a formula. It ends without a line break.
    pub fn to_csv(&self) -> String {
        let mut rows = vec![HEADINGS.to_owned()];
        if let Some(conditions) = &self.plan.until {
            let figures = figures(&self.steps_until());
            rows.push(format!("until,{},,{figures}", text_cell(conditions)));
        }

        for (track, expression) in self.plan.tracks.iter().enumerate() {
            let text = text_cell(expression);
            for step in 0..=self.plan.steps {
                let figures = figures(&self.values_at(track, step));
                rows.push(format!("track,{text},{step},{figures}"));
            }
        }
        rows.join("\n")
    }
}

fn figures(sample: &Sample) -> String {
    let spread = match sample.spread() {
        Some(it) => format!(
            "{},{},{},{},{},{:.2}",
            it.min, it.q1, it.median, it.q3, it.max, it.mean
        ),
        None => ",,,,,".to_owned(),
    };
    format!("{},{},{spread}", sample.found(), sample.missing())
}
