//! A balance for programs to read.

use serde::{Serialize, Serializer};

use super::{Balance, Bin, Spread};

/// Structs and not a `Value`, which takes ten times the room: there is a row for every step.
#[derive(Serialize)]
struct BalanceShape<'a> {
    runs: u64,
    steps: u32,
    seed: u64,
    until: Option<UntilShape<'a>>,
    tracks: Vec<TrackShape<'a>>,
}

#[derive(Serialize)]
struct UntilShape<'a> {
    conditions: &'a str,
    reached: usize,
    never: usize,
    spread: Option<Spread>,
    histogram: Vec<Bin>,
}

#[derive(Serialize)]
struct TrackShape<'a> {
    expression: &'a str,
    steps: Vec<StepShape>,
    histogram: Vec<Bin>,
}

#[derive(Serialize)]
struct StepShape {
    step: u32,
    no_value: usize,
    spread: Option<Spread>,
}

impl Serialize for Balance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tracks = 0..self.plan.tracks.len();
        let shape = BalanceShape {
            runs: self.runs_done(),
            steps: self.plan.steps,
            seed: self.plan.seed,
            until: until(self),
            tracks: tracks.map(|at| track(self, at)).collect(),
        };
        shape.serialize(serializer)
    }
}

fn until(balance: &Balance) -> Option<UntilShape<'_>> {
    let conditions = balance.plan.until.as_deref()?;
    let sample = balance.steps_until();
    Some(UntilShape {
        conditions,
        reached: sample.found(),
        never: sample.missing(),
        spread: sample.spread(),
        histogram: sample.histogram(),
    })
}

fn track(balance: &Balance, at: usize) -> TrackShape<'_> {
    let row = |step: u32| {
        let sample = balance.values_at(at, step);
        StepShape {
            step,
            no_value: sample.missing(),
            spread: sample.spread(),
        }
    };

    let last = balance.plan.steps;
    TrackShape {
        expression: &balance.plan.tracks[at],
        steps: (0..=last).map(row).collect(),
        histogram: balance.values_at(at, last).histogram(),
    }
}
