//! Stories: days, goals and endings, and moves that can be taken back.

mod days;
mod hints;
mod loading;
mod moves;
mod past;
mod search;

use std::collections::BTreeSet;

use bevy::prelude::*;
use cif_core::{Name, Playthrough, Progress, SavedStory, Society, Trace};

pub use self::{hints::Hint, past::PastMoves};
pub(crate) use self::{moves::MoveUnderWay, past::carried_over};
use crate::{
    CifSystems, GoalChanged, LiveSociety,
    publish::Publishing,
    schedule::Stage,
    society::{Outbox, RunningItem},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Stage(CifSystems::Publish),
        (watch_goals, hints::collect).chain().before(Publishing),
    );
}

/// Marks a society that is playing a story, or playing freely with a story's turns, posts and saves.
/// [`BeginStory`](crate::BeginStory) and [`LoadSave::story`](crate::LoadSave::story) insert it. Remove
/// it, with its [`PastMoves`], to go on without the story.
///
/// It holds the day and the turn. To ask about those, or about goals, see [`Social::story`](crate::Social::story).
#[derive(Component)]
#[require(PastMoves)]
pub struct LiveStory {
    /// How it began, with any moves that can no longer be taken back.
    origin: Trace,
    progress: Progress,
    /// The goals that were met at this revision of the society. None until they are first checked.
    met: Option<(u64, BTreeSet<Name>)>,
}

impl LiveStory {
    /// The story's id, or none in free play.
    pub fn id(&self) -> Option<&Name> {
        self.origin.story.as_ref()
    }

    /// A copy of the story as it stands.
    pub(crate) fn playthrough(&self, society: &Society) -> Playthrough {
        Playthrough::from_parts(society.clone(), self.progress.clone())
    }

    pub(crate) fn save(&self, moment: &Playthrough, past: &PastMoves) -> SavedStory {
        let later = past.iter().map(|past_move| &past_move.made);
        let moves = self.origin.moves.iter().chain(later).cloned().collect();
        let trace = self.origin.with_moves(moves);
        SavedStory::new(
            trace,
            moment.progress().clone(),
            moment.society().snapshot(),
        )
    }
}

impl RunningItem<'_, '_> {
    /// A copy of how things stand, with or without a story.
    pub(crate) fn playthrough(&self) -> Playthrough {
        match &self.story {
            Some(story) => story.playthrough(&self.live),
            None => Playthrough::free(Society::clone(&self.live)),
        }
    }

    /// Takes up the society and the progress of another playthrough of the same story.
    pub(crate) fn swap(&mut self, playthrough: &Playthrough) {
        self.live.swap(playthrough.society().clone());
        if let Some(story) = &mut self.story {
            story.progress = playthrough.progress().clone();
        }
    }
}

fn watch_goals(mut societies: Query<(Entity, &LiveSociety, &mut LiveStory, &mut Outbox)>) {
    for (society, live, mut story, mut outbox) in &mut societies {
        let checked_at = story.met.as_ref().map(|&(revision, _)| revision);
        if checked_at == Some(live.revision()) || live.is_paused() {
            continue;
        }

        let playthrough = story.playthrough(live);
        let goals = playthrough.story().map_or(&[][..], |story| &story.goals);
        let states = outbox
            .or_refuse(playthrough.goals_met())
            .unwrap_or_default();
        let mut now_met = BTreeSet::new();
        for (goal, met) in goals.iter().zip(states) {
            let goal = goal.id.clone();
            now_met.extend(met.then(|| goal.clone()));
            if story
                .met
                .as_ref()
                .is_some_and(|(_, old)| old.contains(&goal) != met)
            {
                outbox.push(GoalChanged { society, goal, met });
            }
        }
        story.bypass_change_detection().met = Some((live.revision(), now_met));
    }
}
