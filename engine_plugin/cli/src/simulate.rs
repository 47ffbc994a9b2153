//! `cif simulate`.

use std::{
    collections::BTreeSet,
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, Write},
    mem,
    sync::Arc,
};

use cif_core::{
    Cause, Error, Happening, MemberId, MemberKind, Rulebook, Society, Turn, Verdict, limits,
    tools::{Coverage, transcript},
};
use clap::Args;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use crate::{
    Outcome, World,
    json::{
        self,
        stream::{self, Failure},
    },
    output::allow_closed,
    say,
};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    world: World,
    /// Turns in each run
    #[arg(long, default_value_t = 20)]
    turns: u32,
    /// The seed of the first run; each further one takes the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Play this many runs, and report on them
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    runs: u64,
    /// Put only this many characters on stage, other ones in each run
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..=limits::CAST as u64))]
    cast: Option<u64>,
    /// Let everyone act for themselves in each turn, conversations and needs included
    #[arg(long)]
    autonomous: bool,
    /// Print a summary only: no story, lists or progress bar
    #[arg(long)]
    quiet: bool,
}

pub(crate) fn run(options: &Options) -> Outcome {
    let book = options.world.load()?;
    if options.runs == 1 && !options.quiet {
        tell_story(options, &book)
    } else {
        report(options, &book)
    }
}

fn start(options: &Options, book: &Arc<Rulebook>, run: u64) -> Result<Society, Error> {
    let seed = options.seed.wrapping_add(run);
    let mut society = Society::new(book.clone(), seed);
    if let Some(size) = options.cast {
        let characters = society
            .members()
            .filter(|(_, profile)| profile.kind == MemberKind::Character);
        // A seed must give the same cast in every release, which no library's shuffle promises.
        let shuffle = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut order: Vec<(u64, MemberId)> = (1..)
            .zip(characters)
            .map(|(at, (member, _))| (shuffle(shuffle(shuffle(seed) ^ at)), member))
            .collect();
        order.sort_unstable();
        (0..)
            .zip(order)
            .try_for_each(|(rank, (_, member))| society.set_on_stage(member, rank < size))?;
    }
    Ok(society)
}

/// Prints each turn as it is played, and stops if nobody is reading.
fn tell_story(options: &Options, book: &Arc<Rulebook>) -> Outcome {
    let mut society = start(options, book, 0)?;
    let mut out = io::stdout().lock();
    let told = if options.world.json {
        let turns = (0..options.turns).map(|_| -> Result<json::TurnShape, Error> {
            let turn = take_turn(options, &mut society)?;
            Ok(json::TurnShape(society.clone(), turn))
        });
        stream::list(&mut out, "turns", turns)
    } else {
        write_script(options, &mut society, &mut out)
    };
    match told {
        Ok(()) => {}
        Err(Failure::Output(error)) => allow_closed(Err(error))?,
        Err(Failure::Refused(error) | Failure::CutShort(error)) => return Err(error.into()),
    }
    Ok(true)
}

fn write_script(
    options: &Options,
    society: &mut Society,
    out: &mut impl Write,
) -> Result<(), Failure> {
    for number in 1..=options.turns {
        let turn = take_turn(options, society)?;
        let idle = match turn.played[..] {
            [] if options.autonomous => "Nobody does anything.\n",
            [] => "Nothing is on offer.\n",
            _ => "",
        };
        let script = headed_script(society, turn);
        writeln!(out, "{number}. {idle}{script}")?;
    }
    Ok(())
}

/// A turn as a script. Several conversations may share a turn, so each beat says whose it is.
fn headed_script(society: &Society, mut turn: Turn) -> String {
    let mut script = String::new();
    for played in mem::take(&mut turn.played) {
        script.extend(conversation_heading(society, &played.happening));
        script.push_str(&transcript::script(society, &played));
    }

    // Only the triggers are left in it.
    script.push_str(&transcript::turn_script(society, &turn));
    script
}

/// The line that stands over a beat or a completion.
fn conversation_heading(society: &Society, happening: &Happening) -> Option<String> {
    let what = match &happening.cause {
        Cause::Beat {
            conversation, beat, ..
        } => format!("{conversation} ({beat})"),
        Cause::Completion(conversation) => format!("{conversation} (completed)"),
        _ => return None,
    };

    let doers = society.doers(happening);
    let names: Vec<&str> = doers.iter().map(|&doer| society.name(doer)).collect();
    Some(format!("{what}: {}\n", names.join(", ")))
}

fn take_turn(options: &Options, society: &mut Society) -> Result<Turn, Error> {
    if options.autonomous {
        return society.autonomous_turn();
    }
    match society.draw_move()? {
        Some(the_move) => society.take_turn(&the_move),
        None => society.idle_turn(),
    }
}

/// Plays one story, and returns a hash of its outcomes and how many turns had nothing on offer.
fn sample(
    options: &Options,
    mut society: Society,
    coverage: &mut Coverage,
) -> Result<(u64, u32), Error> {
    let mut story = DefaultHasher::new();
    let mut idle = 0;
    for _ in 0..options.turns {
        let turn = if options.autonomous {
            covered_autonomous_turn(&mut society, coverage)?
        } else {
            covered_turn(&mut society, coverage)?
        };
        idle += u32::from(turn.played.is_empty());
        for happening in turn.happenings() {
            coverage.note(happening);
            match &happening.cause {
                Cause::Exchange {
                    exchange, outcome, ..
                } => (exchange, outcome, &happening.roles).hash(&mut story),
                Cause::Beat {
                    conversation, beat, ..
                } => (conversation, beat, &happening.roles).hash(&mut story),
                _ => {}
            }
        }
    }
    Ok((story.finish(), idle))
}

/// Plays a drawn move, and notes the rules that bore on it.
fn covered_turn(society: &mut Society, coverage: &mut Coverage) -> Result<Turn, Error> {
    let Some(the_move) = society.draw_move()? else {
        return society.idle_turn();
    };
    coverage.note_rules(society, the_move.initiator, the_move.responder)?;
    coverage.note_rules(society, the_move.responder, the_move.initiator)?;
    society.take_turn_quietly(&the_move)
}

/// Lets everyone act, and notes the rules that held between each pair when the turn began.
fn covered_autonomous_turn(society: &mut Society, coverage: &mut Coverage) -> Result<Turn, Error> {
    let before = society.clone();
    let turn = society.autonomous_turn()?;
    for played in &turn.played {
        if let [(_, one), (_, other), ..] = played.happening.roles[..]
            && matches!(played.happening.cause, Cause::Exchange { .. })
        {
            coverage.note_rules(&before, one, other)?;
            coverage.note_rules(&before, other, one)?;
        }
    }
    Ok(turn)
}

fn report(options: &Options, book: &Arc<Rulebook>) -> Outcome {
    let bar = if options.quiet {
        ProgressBar::hidden()
    } else {
        ProgressBar::new(options.runs)
    };
    let (mut coverage, mut stories, mut idle_turns) = (Coverage::default(), BTreeSet::new(), 0);
    for run in bar.wrap_iter(0..options.runs) {
        let (story, idle) = sample(options, start(options, book, run)?, &mut coverage)?;
        stories.insert(story);
        idle_turns += u64::from(idle);
    }
    bar.finish_and_clear();

    let tally = |name: &str| {
        (
            coverage.times(name, Verdict::Accept),
            [Verdict::Accept, Verdict::Neutral, Verdict::Reject]
                .map(|it| coverage.times(name, it))
                .iter()
                .sum::<usize>(),
        )
    };
    let exchanges: Vec<(&str, (usize, usize))> = book
        .exchanges()
        .iter()
        .map(|exchange| (exchange.name.as_str(), tally(&exchange.name)))
        .collect();
    let (accepted, played) = exchanges
        .iter()
        .fold((0, 0), |(accepted, played), (_, it)| {
            (accepted + it.0, played + it.1)
        });
    let (idle, rules, (unseen, outcomes)) = (
        coverage.idle_rules(book),
        book.rules().len(),
        coverage.unseen_outcomes(book),
    );
    if options.world.json {
        let each = exchanges
            .iter()
            .map(|(name, it)| json!({"name": name, "played": it.1, "accepted": it.0}));
        let idle = idle
            .iter()
            .map(|rule| json::placed(json!({"when": rule.english}), &rule.place));
        let unseen = unseen
            .iter()
            .map(|(exchange, outcome)| json!({"exchange": exchange, "outcome": outcome}));
        say(json!({
            "runs": options.runs, "distinct_runs": stories.len(), "played": played, "accepted": accepted,
            "idle_turns": idle_turns, "rules": rules, "outcomes": outcomes, "exchanges": each.collect::<Value>(),
            "rules_never_fired": idle.collect::<Value>(), "outcomes_never_seen": unseen.collect::<Value>(),
        }))?;
        return Ok(true);
    }
    let percent = |part: usize, whole: usize| {
        (100 * part)
            .checked_div(whole)
            .map_or("-".to_owned(), |share| format!("{share}%"))
    };
    if !options.quiet {
        idle.iter().try_for_each(|rule| {
            say(format_args!(
                "never fired  {}: {}",
                rule.place, rule.english
            ))
        })?;
        unseen.iter().try_for_each(|(exchange, outcome)| {
            say(format_args!("never seen   {exchange}: {outcome}"))
        })?;
        say(format_args!(
            "\n{:32}{:>8}{:>10}",
            "exchange", "played", "accepted"
        ))?;
        exchanges
            .iter()
            .try_for_each(|&(name, (accepted, played))| {
                say(format_args!(
                    "{name:32}{played:8}{:>10}",
                    percent(accepted, played)
                ))
            })?;
    }
    say(format_args!(
        "{} of {} runs differ; {played} exchanges, {} accepted; {idle_turns} turns with nothing on offer",
        stories.len(),
        options.runs,
        percent(accepted, played)
    ))?;
    say(format_args!(
        "{} of {rules} rules fired; {} of {outcomes} outcomes seen",
        percent(rules - idle.len(), rules),
        percent(outcomes - unseen.len(), outcomes)
    ))?;
    Ok(true)
}
