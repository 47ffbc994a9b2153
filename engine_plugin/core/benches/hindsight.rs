//! What causes, storylines and ambitions cost in the school. Cases take it in turns, so that a busy machine
//! slows them alike.

use std::{error::Error, hint::black_box, path::Path, sync::Arc, time::Instant};

use cif_core::{MemberId, Move, Rulebook, Society, Sources, VolitionTable};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const SEEDS: u64 = 5;
const TIMED_TURNS: usize = 100;

/// A flag that takes several moves, a sum over the stage, and the end of someone else's friendship.
/// Each is a `when` and a `wants`.
const AMBITIONS: [[&str; 2]; 3] = [
    ["on_stage(i)", "dating(i, _)"],
    ["on_stage(i)", "sum(x: buddy(x, i) if on_stage(x)) >= 800"],
    [
        "friends(a, b) and on_stage(a) and on_stage(b)",
        "not friends(a, b)",
    ],
];

fn main() -> Outcome {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/worlds/prom");
    let school = Sources::read(folder)?;
    compare_with_bare(&school)?;
    compare_with_late(&school)?;
    AMBITIONS
        .into_iter()
        .try_for_each(|ambition| time_plans(&school, ambition))
}

/// Plays the same moves in the school and in one with no causes or storylines.
fn compare_with_bare(school: &Sources) -> Outcome {
    let kept = school
        .iter()
        .filter(|(path, _)| !path.contains("storylines"));
    let bare = kept.fold(Sources::default(), |sources, (path, text)| {
        sources.with(path, text.replace("causes: true", "causes: false"))
    });
    let books = [compile(bare)?, compile(school.clone())?];

    let (mut without, mut with) = (Timings::default(), Timings::default());
    for seed in 0..SEEDS {
        let [mut bare, mut full] = books.clone().map(|book| Story::new(book, seed));
        for _ in 0..TIMED_TURNS {
            let the_move = full.next_move()?;
            bare.take_turn(&the_move, &mut without)?;
            full.take_turn(&the_move, &mut with)?;
        }
    }
    with.compare("With causes and storylines, against without", &without);
    Ok(())
}

fn compare_with_late(school: &Sources) -> Outcome {
    let mut early = Story::new(compile(school.clone())?, 0);
    early.play(50, &mut Timings::default())?;
    let mut late = early.clone();
    late.play(9_900, &mut Timings::default())?;

    let (mut at_first, mut at_last) = (Timings::default(), Timings::default());
    for _ in 0..SEEDS {
        let [mut early, mut late] = [early.clone(), late.clone()];
        for _ in 0..TIMED_TURNS / 10 {
            early.play(10, &mut at_first)?;
            late.play(10, &mut at_last)?;
        }
    }
    at_last.compare("Near step 10,000, against step 100", &at_first);
    Ok(())
}

/// Gives everyone an ambition of the default size, with nine on stage.
fn time_plans(school: &Sources, [when, wants]: [&str; 2]) -> Outcome {
    let ambition = format!(
        r#"[Ambition(id: "bench", when: ["{when}"], wants: ["{wants}"], why: "{{i}} wants it")]"#
    );
    let mut story = Story::new(compile(school.clone().with("bench.ron", &ambition))?, 0);
    for member in Vec::from_iter(story.society.on_stage().skip(9)) {
        story.society.set_on_stage(member, false)?;
    }

    let (mut turns, mut plans) = (Timings::default(), Vec::new());
    for _ in 0..TIMED_TURNS / 10 {
        story.play(10, &mut turns)?;
        for member in story.society.on_stage() {
            if !story.society.ambitions(member)?.is_empty() {
                let start = Instant::now();
                black_box(story.society.plan(member)?);
                plans.push(micros(start));
            }
        }
    }
    let (plan, turn) = (median(&plans), median(&turns.whole));
    let worst = plans.iter().copied().fold(0.0, f64::max);
    println!(
        "A plan for `{wants}`: {plan:.0} µs, or {:.0} turns; at worst {:.0} turns",
        plan / turn,
        worst / turn
    );
    Ok(())
}

/// A story in which each in turn plays their best offer.
#[derive(Clone)]
struct Story {
    society: Society,
    table: VolitionTable,
}

/// In microseconds, for each turn.
#[derive(Default)]
struct Timings {
    /// With all volitions current again.
    whole: Vec<f64>,
    alone: Vec<f64>,
}

impl Story {
    fn new(book: Arc<Rulebook>, seed: u64) -> Self {
        Self {
            society: Society::new(book, seed),
            table: VolitionTable::default(),
        }
    }

    fn next_move(&self) -> Outcome<Move> {
        let cast: Vec<MemberId> = self.society.on_stage().collect();
        let turn = usize::try_from(self.society.step())? + usize::try_from(self.society.seed())?;
        for skip in 0..cast.len() {
            let responder = cast[(turn + 1 + turn / cast.len() + skip) % cast.len()];
            if let Some(best) = self
                .society
                .offers(cast[turn % cast.len()], responder)?
                .first()
            {
                return Ok(best.to_move());
            }
        }
        Err("nothing is on offer".into())
    }

    fn play(&mut self, turns: usize, timings: &mut Timings) -> Outcome {
        (0..turns).try_for_each(|_| self.take_turn(&self.next_move()?, timings))
    }

    fn take_turn(&mut self, the_move: &Move, timings: &mut Timings) -> Outcome {
        let start = Instant::now();
        black_box(self.society.take_turn(the_move)?);
        timings.alone.push(micros(start));
        self.table.update(&self.society)?;
        timings.whole.push(micros(start));
        Ok(())
    }
}

impl Timings {
    fn compare(&self, what: &str, base: &Self) {
        println!("{what}");
        for (part, own, base) in [
            ("a turn", &self.whole, &base.whole),
            ("`take_turn` alone", &self.alone, &base.alone),
        ] {
            let (own, base) = (median(own), median(base));
            println!(
                "  {part}: {own:.0} and {base:.0} µs, {:.2} times",
                own / base
            );
        }
    }
}

fn compile(sources: Sources) -> Outcome<Arc<Rulebook>> {
    Ok(Arc::new(Rulebook::compile(sources)?))
}

fn micros(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e6
}

fn median(samples: &[f64]) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(sorted.len() / 2).copied().unwrap_or(f64::NAN)
}
