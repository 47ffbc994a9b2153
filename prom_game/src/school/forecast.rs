//! What an offer would do if it were taken, and if it were not. It keeps quiet about which it will be.

use std::cmp::{Ordering, Reverse};

use bevy_cif::cif::{Change, Direction, Goal, Move, Name, Playthrough, Society, Verdict};

use crate::ui::Tag;

pub(crate) struct Forecast {
    /// The changes that a yes would bring, in a few words each, the weightiest first.
    pub if_yes: Vec<String>,
    pub if_no: Vec<String>,
    /// The title of each goal that a yes would touch, and whether it would bring it nearer.
    pub goals: Vec<(Name, bool)>,
}

impl Forecast {
    pub(crate) fn of(now: &Playthrough, the_move: &Move) -> Self {
        let [(taken, if_yes), (_, if_no)] = [Verdict::Accept, Verdict::Reject].map(|verdict| {
            let mut trial = now.clone();
            let played = trial
                .society_mut()
                .play(&the_move.clone().with_verdict(verdict));
            let changes = played
                .iter()
                .flat_map(|all| all.first())
                .flat_map(|it| &it.happening.changes);
            (trial, in_words(now.society(), the_move, changes))
        });

        let goals = now.story().into_iter().flat_map(|story| &story.goals);
        let touched = goals.filter_map(|goal| match progress(goal, now, &taken) {
            Ordering::Equal => None,
            way => Some((goal.title.clone(), way.is_gt())),
        });
        Self {
            if_yes,
            if_no,
            goals: touched.collect(),
        }
    }
}

/// Whether a goal is nearer `after`. A check that is won or lost counts for more than any number.
fn progress(goal: &Goal, before: &Playthrough, after: &Playthrough) -> Ordering {
    let [before, after] = [before, after].map(|it| {
        (
            it.checks(&goal.id).unwrap_or_default(),
            it.gauges(&goal.id).unwrap_or_default(),
        )
    });
    let held = |checks: &[bool]| checks.iter().filter(|&&holds| holds).count();
    let gauges = before.1.iter().zip(&after.1);
    let closed: i64 = gauges
        .filter_map(|(was, is)| Some((*was)?.shortfall().max(0) - (*is)?.shortfall().max(0)))
        .sum();
    held(&after.0).cmp(&held(&before.0)).then(closed.cmp(&0))
}

/// Bonds come first, then numbers by size, and then moods and feelings.
fn in_words<'a>(
    society: &Society,
    the_move: &Move,
    changes: impl Iterator<Item = &'a Change>,
) -> Vec<String> {
    let mut tagged = Vec::from_iter(changes.filter_map(|it| Some((it, Tag::of(society, it)?))));
    tagged.sort_by_key(|(_, tag)| (!is_bond(tag), tag.kind.flag, Reverse(tag.by.abs())));

    let mut all: Vec<String> = tagged
        .iter()
        .map(|(change, tag)| brief(society, the_move, change, tag))
        .collect();
    all.dedup();
    all
}

fn is_bond(tag: &Tag) -> bool {
    tag.kind.flag && tag.kind.direction == Direction::Reciprocal
}

/// It names whom a feeling is about only if that is not the other of the pair.
fn brief(society: &Society, the_move: &Move, change: &Change, tag: &Tag) -> String {
    let pair = [the_move.initiator, the_move.responder];
    let is_between_them =
        pair.contains(&change.first) && change.second.is_none_or(|it| pair.contains(&it));
    let (owner, title) = (society.name(change.first), tag.kind.title.to_lowercase());
    let other = change
        .second
        .filter(|_| !is_between_them)
        .map(|it| society.name(it));

    if !tag.kind.flag {
        let about = other.map(|other| format!(" ({other})")).unwrap_or_default();
        return format!("{owner}'s {title}{about} {:+}", tag.by).replace('-', "−");
    }
    let state = if tag.by > 0 {
        title
    } else {
        format!("no longer {title}")
    };
    match other {
        None if is_bond(tag) => format!("They are {state}"),
        None => format!("{owner} is {state}"),
        Some(other) if is_bond(tag) && tag.by > 0 => {
            format!("{}: {owner}, {other}", tag.kind.title)
        }
        Some(other) if is_bond(tag) => format!(
            "No longer {}: {owner}, {other}",
            tag.kind.title.to_lowercase()
        ),
        Some(_) => society.describe(change),
    }
}
