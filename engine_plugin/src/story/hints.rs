//! Hints, which the planner finds while the game goes on.

use bevy::prelude::*;
use cif_core::{Aim, Error, Name, Planner, StoryMove};

use super::{PastMoves, search::Search};
use crate::{
    FindHint, HintFound, LiveSociety, PlayExchange, Request, SocialError,
    society::{Outbox, RunningItem},
};

/// A wider search finds more, but keeps the player waiting.
const WIDTHS: [usize; 2] = [3, 12];

/// The next step on a way to a goal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Hint {
    /// Trigger this.
    Play(PlayExchange),
    /// Nothing more is needed today.
    EndDay,
    /// No move is needed.
    AlreadyMet,
    /// The search found no way among the offers that a player can pick. There may still be one.
    NoWay,
    /// Begin this conversation, or play this beat of it.
    Talk(StoryMove),
}

/// A search that is under way.
#[derive(Component)]
pub(super) struct HintSearch {
    goal: Name,
    /// The society's generation and its number of past moves. The answer is stale once either changes.
    from: (u64, usize),
    task: Search<Result<Option<Vec<StoryMove>>, Error>>,
}

impl RunningItem<'_, '_> {
    pub(crate) fn find_hint(
        &mut self,
        goal: &Name,
        commands: &mut Commands,
    ) -> Result<(), SocialError> {
        let now = self.playthrough();
        let Some(past) = self.past.as_ref().filter(|_| now.story().is_some()) else {
            return Err(SocialError::NoStory(self.entity));
        };
        let planner = Planner::new(&now, Aim::Goals(vec![goal.clone()]))?;

        commands.entity(self.entity).try_insert(HintSearch {
            goal: goal.clone(),
            from: (self.live.generation(), past.len()),
            task: Search::start(async move { planner.search_gradually(&WIDTHS).await }),
        });
        Ok(())
    }
}

pub(super) fn collect(
    mut commands: Commands,
    mut searches: Query<(
        Entity,
        &LiveSociety,
        &PastMoves,
        &mut HintSearch,
        &mut Outbox,
    )>,
) {
    for (society, live, past, mut search, mut outbox) in &mut searches {
        if search.from != (live.generation(), past.len()) {
            commands.entity(society).try_remove::<HintSearch>();
            continue;
        }
        let Some(line) = search.task.result() else {
            continue;
        };
        commands.entity(society).try_remove::<HintSearch>();

        let goal = search.goal.clone();
        match line.and_then(|line| first_step(live, line)) {
            Ok(hint) => outbox.push(HintFound {
                society,
                goal,
                hint,
            }),
            Err(error) => {
                let request = Request::FindHint(FindHint { society, goal });
                outbox.refuse(Some(request), error);
            }
        }
    }
}

fn first_step(live: &LiveSociety, line: Option<Vec<StoryMove>>) -> Result<Hint, Error> {
    Ok(match line.as_deref() {
        None => Hint::NoWay,
        Some([]) => Hint::AlreadyMet,
        Some([StoryMove::Play(named), ..]) => Hint::Play(live.request(&live.resolve_move(named)?)),
        Some([StoryMove::EndDay, ..]) => Hint::EndDay,
        Some([talk, ..]) => Hint::Talk(talk.clone()),
    })
}
