//! A balance for people to read.

use std::fmt;

use super::{Balance, Bin, Sample, Spread};
use crate::transcript::counted;

/// A table has a row more than this.
const TABLE_GAPS: u32 = 10;
const LONGEST_BAR: usize = 40;

impl fmt::Display for Balance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let runs = counted(self.arrivals.len(), "run");
        let steps = counted(self.plan.steps as usize, "step");
        write!(f, "{runs} of {steps}, from seed {}", self.plan.seed)?;

        if let Some(conditions) = &self.plan.until {
            write!(f, "\n\nSteps until {conditions}")?;
            write_arrivals(f, &self.steps_until())?;
        }
        for (track, expression) in self.plan.tracks.iter().enumerate() {
            write!(f, "\n\n{expression}")?;
            write_track(f, self, track)?;
        }
        Ok(())
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "min {}, q1 {}, median {}, q3 {}, max {}, mean {:.1}",
            self.min, self.q1, self.median, self.q3, self.max, self.mean
        )
    }
}

fn write_arrivals(f: &mut fmt::Formatter, sample: &Sample) -> fmt::Result {
    let arrived = counted(sample.found(), "run");
    write!(f, "\n  {arrived} got there, {} never did", sample.missing())?;
    if let Some(spread) = sample.spread() {
        write!(f, "\n  {spread}")?;
    }
    write_histogram(f, sample)
}

fn write_track(f: &mut fmt::Formatter, balance: &Balance, track: usize) -> fmt::Result {
    let headings = ["step", "min", "q1", "median", "q3", "max", "no value"];
    let mut rows = vec![headings.map(str::to_owned).to_vec()];
    for step in balance.sampled_steps(TABLE_GAPS) {
        rows.push(row(step, &balance.values_at(track, step)));
    }

    let width = rows.iter().flatten().map(String::len).max().unwrap_or(0);
    for cells in rows {
        writeln!(f)?;
        for cell in cells {
            write!(f, "  {cell:>width$}")?;
        }
    }

    let last = balance.values_at(track, balance.plan.steps);
    if last.found() > 0 {
        write!(f, "\n  At step {}:", balance.plan.steps)?;
    }
    write_histogram(f, &last)
}

fn row(step: u32, sample: &Sample) -> Vec<String> {
    let mut cells = vec![step.to_string()];
    cells.extend(match sample.spread() {
        Some(it) => [it.min, it.q1, it.median, it.q3, it.max].map(|value| value.to_string()),
        None => ["-"; 5].map(str::to_owned),
    });
    cells.push(sample.missing().to_string());
    cells
}

fn write_histogram(f: &mut fmt::Formatter, sample: &Sample) -> fmt::Result {
    let bins = sample.histogram();
    let width = bins.iter().map(|bin| label(bin).len()).max().unwrap_or(0);
    let tallest = bins.iter().map(|bin| bin.runs).max().unwrap_or(1);

    for bin in &bins {
        // Rounding up keeps a single run in sight.
        let bar = "#".repeat((bin.runs * LONGEST_BAR).div_ceil(tallest));
        write!(f, "\n  {:>width$} |{bar} {}", label(bin), bin.runs)?;
    }
    Ok(())
}

fn label(bin: &Bin) -> String {
    if bin.from == bin.to {
        bin.from.to_string()
    } else {
        format!("{} to {}", bin.from, bin.to)
    }
}
