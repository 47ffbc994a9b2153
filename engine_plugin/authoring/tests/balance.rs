//! Many runs can be played a little at a time, and are summed up rightly.

use std::sync::Arc;

use cif_authoring::balance::{Balance, Plan, Sample};
use cif_core::{Rulebook, Sources};

fn tracking_the_step(runs: u64, steps: u32) -> Balance {
    let sources = Sources::default().with("world.ron", include_str!("wave.ron"));
    let rulebook = Arc::new(Rulebook::compile(sources).unwrap());

    let mut plan = Plan::new(runs, steps);
    plan.tracks.push("step".to_owned());
    Balance::new(rulebook, plan).unwrap()
}

#[test]
fn only_finished_runs_count() {
    let mut balance = tracking_the_step(2, 3);
    balance.play_step().unwrap();
    assert_eq!(balance.values_at(0, 1).found(), 0);

    balance.play_run().unwrap();
    assert_eq!(balance.runs_done(), 1);
    assert_eq!(balance.values_at(0, 3).spread().unwrap().max, 3);

    for _ in 0..10 {
        balance.play_step().unwrap();
    }
    assert!(balance.is_done());
    assert_eq!(balance.values_at(0, 3).found(), 2);
    assert_eq!(balance.values_at(1, 3), Sample::default());
}

#[test]
fn a_run_of_no_steps_measures_the_start() {
    let mut balance = tracking_the_step(1, 0);
    balance.play_run().unwrap();
    assert_eq!(balance.sampled_steps(10), [0]);
    assert_eq!(balance.values_at(0, 0).found(), 1);
}

#[test]
fn sampled_steps_take_in_both_ends() {
    assert_eq!(tracking_the_step(1, 7).sampled_steps(3), [0, 3, 6, 7]);
}

#[test]
fn quartiles_are_values_that_some_run_had() {
    let sample: Sample = [40, 10, 30, 20]
        .map(Some)
        .into_iter()
        .chain([None])
        .collect();
    assert_eq!(sample.missing(), 1);
    assert_eq!(
        sample.spread().unwrap().to_string(),
        "min 10, q1 10, median 20, q3 30, max 40, mean 25.0"
    );
}

#[test]
fn a_histogram_counts_each_run_once_in_at_most_ten_bins() {
    for most in 0..50_i64 {
        let sample: Sample = (-7..=most).map(Some).collect();
        let bins = sample.histogram();
        assert!(bins.len() <= 10);
        assert_eq!(
            bins.iter().map(|bin| bin.runs).sum::<usize>(),
            sample.found()
        );
    }
}
