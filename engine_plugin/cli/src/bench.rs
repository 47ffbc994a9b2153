//! `cif bench`. Every figure is the median of repeated runs.

use std::{
    cmp::Reverse,
    hint::black_box,
    io,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use cif_authoring::json;
use cif_core::{
    Error, Evaluator, MemberId, Move, Place, Rulebook, Society, VolitionTable, inspect::RuleKind,
};
use clap::Args;
use serde_json::{Value, json};

use crate::{Outcome, World, say};

/// How long to repeat each measurement for.
const PATIENCE: Duration = Duration::from_millis(400);
/// Larger casts score on demand, and keep no table of all pairs.
const TABLE_CAST: usize = 200;
const NEIGHBOURS: usize = 10;
const TURNS: usize = 100;
const LATE_STEP: usize = 10_000;
/// The most growing rules that the text lists. The JSON has them all.
const GROWING_SHOWN: usize = 10;

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    world: World,
    /// Also play on to step 10,000 and time a turn there
    #[arg(long)]
    long: bool,
}

pub(crate) fn run(options: &Options) -> Outcome {
    let book = options.world.load()?;
    let society = Society::new(book.clone(), 0);
    let cast: Vec<MemberId> = society.on_stage().collect();
    if cast.is_empty() {
        return Err("this world has nobody on stage to measure".into());
    }
    let total = sum_all(&society, &cast)?;
    let mut figures: Vec<(&str, &str, f64)> = Vec::new();
    let bare = society.clone().with_evaluator(Evaluator::Plain);
    figures.push((
        "scratch_us",
        "all pairs, from the facts alone",
        median(|| sum_all(&bare.clone().with_evaluator(Evaluator::Fast), &cast))?,
    ));
    if cast.len().pow(3) * book.rules().len() < 100_000_000 {
        figures.push((
            "plain_us",
            "the same under the plain evaluator",
            median(|| sum_all(&bare, &cast))?,
        ));
    }
    let mut story = Story {
        society: society.clone(),
        cast: &cast,
        turn: 0,
        table: VolitionTable::default(),
    };
    story.time_turns(TURNS / 2)?;
    let mut late = options.long.then(|| story.clone());
    late.iter_mut()
        .try_for_each(|late| late.time_turns(LATE_STEP - TURNS).map(drop))?;
    // The two stories take it in turns, so that a busy machine slows both alike.
    let (mut early_turns, mut late_turns) = (Vec::new(), Vec::new());
    for _ in 0..TURNS / 10 {
        early_turns.extend(story.time_turns(10)?);
        late_turns.extend(
            late.as_mut()
                .map_or(Ok(Vec::new()), |late| late.time_turns(10))?,
        );
    }
    let [turn, one_initiator] =
        [0, 1].map(|at| middle(early_turns.iter().map(|times| times[at]).collect()));
    figures.push((
        "turn_us",
        "a turn near step 100, with volitions current again",
        turn,
    ));
    figures.push((
        "one_initiator_us",
        "one character toward all others, after a turn",
        one_initiator,
    ));
    figures.push((
        "clone_us",
        "cloning the society",
        median(|| Ok(story.society.clone()))?,
    ));
    figures.push((
        "round_us",
        "everyone ranks offers to 10 neighbours",
        median(|| round(&society, &cast, 1))?,
    ));
    figures.push((
        "round_two_threads_us",
        "the same on two threads",
        median(|| round(&society, &cast, 2))?,
    ));
    if round(&society, &cast, 1)? != round(&society, &cast, 2)? {
        return Err("one thread and two gave different offers".into());
    }
    figures.push((
        "compile_us",
        "parsing and compiling",
        median(|| Ok(Rulebook::compile(book.sources().clone())?))?,
    ));
    if options.long {
        figures.push((
            "late_turn_us",
            "a turn near step 10,000",
            middle(late_turns.iter().map(|times| times[0]).collect()),
        ));
    }
    let rules = costliest_rules(&society, &book, &cast)?;
    let mut growing = book.growing_rules();
    growing.sort_by_key(|&(_, degree)| Reverse(degree));

    if options.world.json {
        let mut report: Value = figures
            .iter()
            .map(|&(key, _, micros)| (key, (micros * 100.0).round() / 100.0))
            .collect();
        report["total"] = total.into();
        report["characters"] = cast.len().into();
        report["costliest_rules"] = rules
            .iter()
            .map(|(nanos, place, when)| {
                json::placed(json!({"pair_ns": nanos.round(), "when": when}), place)
            })
            .collect();
        report["growing_rules"] = growing
            .iter()
            .map(|(place, degree)| {
                json!({"file": place.path(), "line": place.line(), "degree": degree})
            })
            .collect();
        say(report)?;
    } else {
        say(format_args!(
            "{} on stage; all weights sum to {total}\n",
            cast.len()
        ))?;
        figures
            .iter()
            .try_for_each(|(_, what, micros)| say(format_args!("{micros:12.1} µs  {what}")))?;
        say("\nThe costliest rules, each evaluated alone for one pair:")?;
        rules.iter().try_for_each(|(nanos, place, when)| {
            say(format_args!("{nanos:12.0} ns  {place}: {when}"))
        })?;
        say_growing(&growing)?;
    }
    Ok(true)
}

fn say_growing(rules: &[(Place, u32)]) -> io::Result<()> {
    if rules.is_empty() {
        return Ok(());
    }

    say("\nThe rules whose cost grows with the cast, and the power that it grows by:")?;
    for (place, degree) in rules.iter().take(GROWING_SHOWN) {
        say(format_args!("         cast^{degree}  {place}"))?;
    }
    if rules.len() > GROWING_SHOWN {
        say(format_args!("and {} more", rules.len() - GROWING_SHOWN))?;
    }
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<f64, Error> {
    let start = Instant::now();
    black_box(work()?);
    Ok(start.elapsed().as_secs_f64() * 1e6)
}

fn middle(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn median<T>(mut work: impl FnMut() -> Result<T, Error>) -> Result<f64, Error> {
    let (start, mut samples) = (Instant::now(), Vec::new());
    while samples.is_empty() || (start.elapsed() < PATIENCE && samples.len() < 10_000) {
        samples.push(timed(&mut work)?);
    }
    Ok(middle(samples))
}

fn sum_all(society: &Society, cast: &[MemberId]) -> Result<i64, Error> {
    cast.iter()
        .map(|&decider| Ok(society.volitions_toward(decider, cast)?.iter().sum::<i64>()))
        .sum()
}

fn neighbours(cast: &[MemberId], of: usize) -> impl Iterator<Item = MemberId> {
    (1..=NEIGHBOURS.min(cast.len() - 1)).map(move |step| cast[(of + step) % cast.len()])
}

/// Returns a checksum of the rankings.
fn round(society: &Society, cast: &[MemberId], threads: usize) -> Result<i64, Error> {
    let share = |part: usize| {
        let mut sum = 0;
        for at in cast.len() * part / threads..cast.len() * (part + 1) / threads {
            for other in neighbours(cast, at) {
                sum += (1..)
                    .zip(society.offers(cast[at], other)?)
                    .map(|(rank, offer)| rank * offer.score())
                    .sum::<i64>();
            }
        }
        Ok::<i64, Error>(sum)
    };
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads)
            .map(|part| scope.spawn(move || share(part)))
            .collect();
        let own = share(0);
        helpers
            .into_iter()
            .map(|helper| helper.join().expect("scoring should not panic"))
            .chain([own])
            .sum()
    })
}

/// A story in which everyone in turn plays their best offer to a neighbour.
#[derive(Clone)]
struct Story<'a> {
    society: Society,
    cast: &'a [MemberId],
    turn: usize,
    table: VolitionTable,
}

impl Story<'_> {
    fn next_move(&mut self) -> Result<Option<Move>, Error> {
        self.turn += 1;
        let at = self.turn % self.cast.len();
        let others: Vec<MemberId> = neighbours(self.cast, at).chain([self.cast[at]]).collect();
        for skip in 0..others.len() {
            if let Some(best) = self
                .society
                .offers(
                    self.cast[at],
                    others[(self.turn / self.cast.len() + skip) % others.len()],
                )?
                .first()
            {
                return Ok(Some(best.to_move()));
            }
        }
        Ok(None)
    }

    /// The cost of each turn, and of one character's volitions straight after it.
    fn time_turns(&mut self, turns: usize) -> Result<Vec<[f64; 2]>, Error> {
        let mut times = Vec::new();
        for _ in 0..turns {
            let the_move = self.next_move()?;
            let play = |society: &mut Society| match &the_move {
                Some(the_move) => society.take_turn(the_move),
                None => society.idle_turn(),
            };
            let (mut twin, decider) = (
                self.society.clone(),
                self.cast[self.turn * 7 % self.cast.len()],
            );
            play(&mut twin)?;
            let one = timed(|| twin.volitions_toward(decider, self.cast))?;
            drop(twin);
            let whole = timed(|| {
                play(&mut self.society)?;
                if self.cast.len() <= TABLE_CAST {
                    self.table.update(&self.society).map(drop)
                } else {
                    Ok(())
                }
            })?;
            times.push([whole, one]);
            if self.cast.len() > TABLE_CAST {
                self.society.volitions_toward(decider, self.cast)?;
            }
        }
        Ok(times)
    }
}

fn costliest_rules(
    society: &Society,
    book: &Arc<Rulebook>,
    cast: &[MemberId],
) -> Result<Vec<(f64, Place, String)>, Error> {
    let pairs: Vec<(MemberId, MemberId)> = (0..cast.len().min(20))
        .flat_map(|at| {
            neighbours(cast, at)
                .chain([cast[at]])
                .map(move |other| (cast[at], other))
        })
        .collect();
    let mut costs = Vec::new();
    for (at, rule) in book
        .rules()
        .into_iter()
        .enumerate()
        .filter(|(_, rule)| rule.kind == RuleKind::Volition)
    {
        let runs: Vec<f64> = (0..3)
            .map(|_| timed(|| society.count_rule(at, &pairs)))
            .collect::<Result<_, _>>()?;
        costs.push((
            middle(runs) * 1000.0 / pairs.len().max(1) as f64,
            rule.place,
            rule.english,
        ));
    }
    costs.sort_by(|a, b| b.0.total_cmp(&a.0));
    costs.truncate(10);
    Ok(costs)
}
