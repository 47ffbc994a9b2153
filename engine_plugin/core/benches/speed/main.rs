//! Benchmarks of the engine. Run them with `cargo bench -p cif_core`.

#[path = "../generate/mod.rs"]
mod generate;

use std::{sync::Arc, time::Duration};

use cif_core::{Evaluator, MemberId, Rulebook, Society, Sources, VolitionTable};
use criterion::Criterion;

const RULES: usize = 4000;
const MIX_WARM_UP: usize = 100;

fn start(cast: usize, rules: usize, chain: usize) -> (Society, Vec<MemberId>) {
    start_world(generate::town(cast, rules, chain))
}

fn start_world(sources: Sources) -> (Society, Vec<MemberId>) {
    let book = Rulebook::compile(sources).expect("the generator writes sound worlds");
    let society = Society::new(Arc::new(book), 0);
    let cast = society.on_stage().collect();
    (society, cast)
}

fn school(bench: &mut Criterion) {
    let (mut society, cast) = start(18, RULES, 0);
    let bare = society.clone().with_evaluator(Evaluator::Plain);
    for (name, evaluator) in [
        ("school/scratch", Evaluator::Fast),
        ("school/plain", Evaluator::Plain),
    ] {
        bench.bench_function(name, |timer| {
            timer.iter(|| VolitionTable::default().update(&bare.clone().with_evaluator(evaluator)))
        });
    }
    let (mut table, mut turn) = (VolitionTable::default(), 0);
    bench.bench_function("school/turn", |timer| {
        timer.iter(|| {
            turn += 1;
            let best = society.offers(cast[turn % 18], cast[(turn + 1 + turn / 18 % 17) % 18])?[0]
                .to_move();
            society.take_turn(&best)?;
            table.update(&society)
        });
    });
    bench.bench_function("school/clone", |timer| timer.iter(|| society.clone()));
}

/// The mix of Prom Week's library, far enough in to have a history.
fn mix(bench: &mut Criterion) {
    let sources = generate::mix(18);
    let (mut society, cast) = start_world(sources.clone());
    for _ in 0..MIX_WARM_UP {
        play_next(&mut society, &cast);
    }

    let bare = society.clone().with_evaluator(Evaluator::Plain);
    bench.bench_function("mix/scratch", |timer| {
        timer
            .iter(|| VolitionTable::default().update(&bare.clone().with_evaluator(Evaluator::Fast)))
    });
    bench.bench_function("mix/round", |timer| {
        timer.iter(|| rank_all(&society, &cast))
    });
    bench.bench_function("mix/clone", |timer| timer.iter(|| society.clone()));
    bench.bench_function("mix/compile", |timer| {
        timer.iter(|| Rulebook::compile(sources.clone()))
    });

    let mut table = VolitionTable::default();
    bench.bench_function("mix/turn", |timer| {
        timer.iter(|| {
            play_next(&mut society, &cast);
            table.update(&society)
        })
    });
}

/// The shipped worlds, a few times their size.
fn shipped(bench: &mut Criterion) {
    for (name, sources) in [
        ("shipped/village/round", generate::village(50)),
        ("shipped/school/round", generate::school(2)),
    ] {
        let (society, cast) = start_world(sources);
        bench.bench_function(name, |timer| timer.iter(|| rank_all(&society, &cast)));
    }
}

/// Takes a turn in which one pair, drawn by the step, plays its best offer.
fn play_next(society: &mut Society, cast: &[MemberId]) {
    let mut dice = generate::Dice::new(society.step() as u64);
    let pair = dice.shuffled(cast.to_vec());
    let offers = society
        .offers(pair[0], pair[1])
        .expect("both should be present");
    let best = offers
        .first()
        .expect("something should be on offer")
        .to_move();
    society.take_turn(&best).expect("an offer should play");
}

/// Everyone ranks their offers to 10 neighbours. Gives how many there were.
fn rank_all(society: &Society, cast: &[MemberId]) -> usize {
    let mut count = 0;
    for (at, &initiator) in cast.iter().enumerate() {
        for distance in 1..=10 {
            let offers = society.offers(initiator, cast[(at + distance) % cast.len()]);
            count += offers.expect("both should be present").len();
        }
    }
    count
}

fn town(bench: &mut Criterion) {
    let (society, cast) = start(1000, RULES, 0);
    bench.bench_function("town/one_initiator", |timer| {
        timer.iter(|| society.volitions_toward(cast[0], &cast))
    });
    let pairs = || (0..1000).flat_map(|at| (1..=10).map(move |step| (at, (at + step) % 1000)));
    bench.bench_function("town/round", |timer| {
        timer.iter(|| {
            pairs()
                .filter_map(|(a, b)| society.offers(cast[a], cast[b]).ok())
                .flatten()
                .count()
        })
    });
}

/// With the same ties for each, a cast four times the size should cost no more for one pair.
fn joins(bench: &mut Criterion) {
    for (roles, size) in [(4, 50), (4, 200), (5, 50), (5, 200)] {
        let (society, cast) = start(size, 100, roles - 2);
        bench.bench_function(&format!("joins/{roles}_roles/{size}"), |timer| {
            timer.iter(|| society.volitions_toward(cast[0], &cast[1..=20]))
        });
    }
}

fn compiling(bench: &mut Criterion) {
    for rules in [RULES, 10 * RULES] {
        let sources = generate::town(18, rules, 0);
        bench.bench_function(&format!("compile/{rules}"), |timer| {
            timer.iter(|| Rulebook::compile(sources.clone()))
        });
    }
}

fn main() {
    let quick = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    let mut bench = quick.configure_from_args();
    [school, mix, shipped, town, joins, compiling]
        .into_iter()
        .for_each(|group| group(&mut bench));
    bench.final_summary();
}
