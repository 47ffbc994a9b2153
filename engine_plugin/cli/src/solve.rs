//! `cif solve`.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use cif_authoring::{json, transcript::counted};
use cif_core::{Aim, Error, Planner, Playthrough, Rulebook, Story, StoryMove, Trace};
use clap::Args;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::{Outcome, World, files, say};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    world: World,
    /// Only the story with this id
    #[arg(long)]
    story: Option<String>,
    /// The seed of the story's draws
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many random playthroughs to try
    #[arg(long, default_value_t = 100)]
    runs: u64,
    /// The most lines to keep at each depth before giving up
    #[arg(long, default_value_t = 48)]
    width: usize,
    /// Write each line found to this folder, as a trace
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
}

/// What was found for one goal or ending.
struct Finding {
    kind: &'static str,
    id: String,
    trace: Option<Trace>,
    by_chance: u64,
}

pub(crate) fn run(options: &Options) -> Outcome {
    let book = options.world.load()?;
    let folder = cif_core::Sources::folder_of(&options.world.world).canonicalize()?;
    let existing = |dir: &PathBuf| {
        std::path::absolute(dir)
            .ok()?
            .ancestors()
            .find_map(|part| part.canonicalize().ok())
    };
    if options
        .save
        .as_ref()
        .and_then(existing)
        .is_some_and(|dir| dir.starts_with(&folder))
    {
        return Err(
            "traces saved inside the world would be read as content; choose a folder outside it"
                .into(),
        );
    }
    let stories = options.story.as_ref().map_or(Ok(book.stories()), |id| {
        book.story(id).map(std::slice::from_ref)
    })?;
    let (mut solved, mut report) = (true, Vec::new());
    let aims = |story: &Story| (story.goals.len() + story.endings.len()) as u64;
    let bar = ProgressBar::new(stories.iter().map(aims).sum());
    let all = stories
        .par_iter()
        .with_max_len(1)
        .map(|story| solve_story(options, &book, story, &bar));
    let all: Vec<_> = all.collect();
    bar.finish_and_clear();
    if let Some(dir) = &options.save {
        save(dir, stories, &all)?;
    }

    for (story, findings) in stories.iter().zip(all) {
        let findings = findings?;
        solved &= findings
            .iter()
            .all(|finding| finding.kind != "goal" || finding.trace.is_some());
        for Finding {
            kind,
            id,
            trace,
            by_chance,
        } in findings
        {
            let (moves, rate) = (
                trace.as_ref().map(|trace| &trace.moves),
                by_chance as f64 / options.runs.max(1) as f64,
            );
            if options.world.json {
                let moves =
                    moves.map(|moves| moves.iter().map(json::story_move).collect::<Value>());
                report.push(json!({"story": story.id, "kind": kind, "id": id, "solved": moves.is_some(), "moves": moves, "random_rate": rate}));
                continue;
            }
            let turns = moves.map(|moves| {
                counted(
                    moves
                        .iter()
                        .filter(|it| matches!(it, StoryMove::Play(_) | StoryMove::Begin { .. }))
                        .count(),
                    "turn",
                )
            });
            let chance = if options.runs > 0 {
                format!("; {:.0}% of random runs", 100.0 * rate)
            } else {
                String::new()
            };
            say(format_args!(
                "{}, {kind} {id}: {}{chance}",
                story.id,
                turns.as_deref().unwrap_or("UNSOLVED")
            ))?;
            moves
                .into_iter()
                .flatten()
                .try_for_each(|it| say(format_args!("    {}", in_words(it))))?;
        }
    }
    if options.world.json {
        say(json!({"solved": solved, "results": report}))?;
    } else if stories.is_empty() {
        say("This world has no stories.")?;
    }
    Ok(solved)
}

/// Writes the traces together, so that a failure leaves no mix of old and new.
fn save(dir: &Path, stories: &[Story], all: &[Result<Vec<Finding>, Error>]) -> io::Result<()> {
    let mut traces = Vec::new();
    for (story, findings) in stories.iter().zip(all) {
        // The report ends at the first story that fails, too.
        let Ok(findings) = findings else { break };
        for finding in findings {
            if let Some(trace) = &finding.trace {
                let name = format!("{}/{}-{}.ron", story.id, finding.kind, finding.id);
                traces.push((name, trace.to_ron()));
            }
        }
    }
    let traces = traces.iter();
    files::write_all(
        dir,
        traces.map(|(name, text)| (name.as_str(), text.as_str())),
    )
}

fn solve_story(
    options: &Options,
    book: &Arc<Rulebook>,
    story: &Story,
    bar: &ProgressBar,
) -> Result<Vec<Finding>, Error> {
    let blank = Trace::story(story.id.clone(), options.seed);
    let start = blank.start(book.clone())?;
    let goals = story
        .goals
        .iter()
        .map(|goal| ("goal", &goal.id, Aim::Goals(vec![goal.id.clone()])));
    let aims: Vec<_> = goals
        .chain(
            story
                .endings
                .iter()
                .map(|ending| ("ending", &ending.id, Aim::Ending(ending.id.clone()))),
        )
        .collect();
    let planners = aims
        .iter()
        .map(|(.., aim)| Planner::new(&start, aim.clone()));
    let planners = first_error(planners.collect())?;
    let by_chance = count_by_chance(&start, &planners, options.runs)?;

    let findings = aims.into_par_iter().enumerate().map(|(at, (kind, id, _))| {
        let moves = planners[at].widening_search(options.width)?;
        bar.inc(1);
        Ok(Finding {
            kind,
            id: id.to_string(),
            trace: moves.map(|moves| blank.with_moves(moves)),
            by_chance: by_chance[at],
        })
    });
    let mut findings = first_error(findings.with_max_len(1).collect())?;
    share_lines(&start, &planners, &mut findings)?;
    Ok(findings)
}

/// Gives each aim that no search reached any line that was found for another, and reaches it too.
fn share_lines(
    start: &Playthrough,
    planners: &[Planner],
    findings: &mut [Finding],
) -> Result<(), Error> {
    let found: Vec<Trace> = findings.iter().filter_map(|it| it.trace.clone()).collect();
    for trace in found {
        let mut state = start.clone();
        for story_move in &trace.moves {
            state.apply(story_move)?;
        }
        for (finding, planner) in findings.iter_mut().zip(planners) {
            if finding.trace.is_none() && planner.is_reached(&state)? {
                finding.trace = Some(trace.clone());
            }
        }
    }
    Ok(())
}

/// How many random playthroughs reach each planner's aim.
fn count_by_chance(
    start: &Playthrough,
    planners: &[Planner],
    runs: u64,
) -> Result<Vec<u64>, Error> {
    /// How many runs' results are held at once.
    const BATCH: u64 = 1024;
    let play = |run: u64| -> Result<Vec<bool>, Error> {
        let mut state = start.clone();
        state.play_at_random(run)?;
        planners.iter().map(|it| it.is_reached(&state)).collect()
    };

    let mut counts = vec![0; planners.len()];
    for first in (0..runs).step_by(BATCH as usize) {
        let batch = first..first.saturating_add(BATCH).min(runs);
        for reached in first_error(batch.into_par_iter().map(play).collect())? {
            for (count, is_reached) in counts.iter_mut().zip(reached) {
                *count += u64::from(is_reached);
            }
        }
    }
    Ok(counts)
}

/// Rayon would give whichever error a thread met first, and the output should not vary.
fn first_error<T>(results: Vec<Result<T, Error>>) -> Result<Vec<T>, Error> {
    results.into_iter().collect()
}

fn in_words(story_move: &StoryMove) -> String {
    let it = match story_move {
        StoryMove::Play(it) => it,
        StoryMove::Begin {
            conversation,
            participants,
            ..
        } => {
            let ids: Vec<&str> = participants.iter().map(|id| id.as_str()).collect();
            return format!("{} begin {conversation}", ids.join(" "));
        }
        StoryMove::Speak {
            member, beat: None, ..
        } => return format!("{member} answers"),
        StoryMove::Speak {
            member,
            beat: Some(beat),
            mode,
            ..
        } => {
            let mode = mode
                .as_ref()
                .map(|mode| format!(" ({mode})"))
                .unwrap_or_default();
            return format!("{member} chooses {beat}{mode}");
        }
        _ => return "end the day".to_owned(),
    };
    let roles: String = it
        .roles
        .iter()
        .map(|(role, who)| format!(" {role}={who}"))
        .collect();
    format!("{} {} {}{roles}", it.initiator, it.responder, it.exchange)
}
