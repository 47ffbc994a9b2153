//! One player's way through a story.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::posts;
use crate::{
    decide::moves::Move,
    error::Error,
    eval::binding::Binding,
    ids::MemberId,
    name::Name,
    perform::{
        act::{Detail, draft_authored},
        exchange,
        turn::Turn,
    },
    rulebook::{
        find,
        profile::MemberKind,
        story::{Day, Goal, NamedMove, Story, StoryEnding},
    },
    society::{Society, offer::Offer},
    state::draw::{Dice, Purpose},
    wording::{
        reasons::Obstacle,
        scene::{Line, Scene, stage},
    },
};

/// A [`Society`] played by the rules of a [`Story`], or freely. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Playthrough {
    society: Society,
    progress: Progress,
}

/// Where a [`Playthrough`] stands, apart from its society. Save it beside the society's snapshot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    story: Option<Name>,
    day: usize,
    turn: u32,
    over: bool,
    warning: Option<NamedMove>,
    posted: BTreeSet<Name>,
}

/// One thing that a player does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StoryMove {
    /// Takes a turn.
    Play(NamedMove),
    /// Goes on to the next day, or to the ending.
    EndDay,
}

/// All that one move of the player's brought about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoryTurn {
    /// The player's own turn.
    pub turn: Turn,
    /// The turn of someone who had warned that they would act.
    pub unasked: Option<Turn>,
    /// Reactions for a feed.
    pub posts: Vec<Line>,
}

/// How many of a pair's best offers a player can pick from in free play.
const FREE_OFFERS: usize = 5;

/// Starting, and where it stands.
impl Playthrough {
    /// Starts the first day of a story.
    pub fn new(society: Society, story: &str) -> Result<Self, Error> {
        let story = Some(society.rulebook().story(story)?.id.clone());
        let mut playthrough = Self {
            society,
            progress: Progress {
                story,
                ..Progress::default()
            },
        };
        playthrough.open_day()?;
        Ok(playthrough)
    }

    /// Plays with whoever is on stage, with no goals and no limit.
    pub fn free(society: Society) -> Self {
        Self {
            society,
            progress: Progress::default(),
        }
    }

    /// Puts a saved or reloaded society and its progress together again.
    pub fn resume(mut society: Society, mut progress: Progress) -> Result<Self, Error> {
        if let Some(story) = &progress.story {
            let rulebook = society.rulebook().clone();
            let days = &rulebook.story(story)?.days;
            progress.day = progress.day.min(days.len() - 1);
            set_stage(&mut society, &days[progress.day].cast)?;
        }
        Ok(Self { society, progress })
    }

    /// The society as it stands.
    pub fn society(&self) -> &Society {
        &self.society
    }

    /// The society, for edits that are no part of the story.
    pub fn society_mut(&mut self) -> &mut Society {
        &mut self.society
    }

    /// Where it stands.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The story, unless this is free play.
    pub fn story(&self) -> Option<&Story> {
        let id = self.progress.story.as_ref()?;
        self.society
            .rulebook()
            .stories()
            .iter()
            .find(|story| story.id == *id)
    }

    /// The current day, unless this is free play.
    pub fn day(&self) -> Option<&Day> {
        self.story()?.days.get(self.progress.day)
    }

    /// The position of the current day, from 0.
    pub fn day_index(&self) -> usize {
        self.progress.day
    }

    /// How many turns the day has left, if it has a limit.
    pub fn turns_left(&self) -> Option<u32> {
        if self.is_over() {
            return Some(0);
        }
        Some(self.day()?.turns.saturating_sub(self.progress.turn))
    }

    /// Whether the last day has ended.
    pub fn is_over(&self) -> bool {
        self.progress.over
    }

    /// The scene that opens the current day.
    pub fn opening(&self) -> Result<Scene, Error> {
        match self.day() {
            Some(day) => self
                .society
                .look(|view| stage(view, &day.opening.script, &Binding::EMPTY).scene),
            None => Ok(Scene::default()),
        }
    }

    /// The day's first tip that has not been followed yet.
    pub fn tip(&self) -> Option<&str> {
        let mut tips = self.day()?.tips.iter();
        let tip = self
            .society
            .look(|view| tips.find(|tip| !view.any(&tip.when, &Binding::EMPTY)));
        Some(tip.ok()??.text.as_str())
    }

    /// What someone has warned that they will do after the next turn.
    pub fn warning(&self) -> Option<Move> {
        self.society
            .resolve_move(self.progress.warning.as_ref()?)
            .ok()
    }

    /// How many of a pair's best offers a player can pick from.
    pub fn offer_limit(&self) -> usize {
        self.story().map_or(FREE_OFFERS, |story| story.offers)
    }

    /// Every offer that a player could pick.
    pub fn offers(&self) -> Result<Vec<Offer<'_>>, Error> {
        self.offers_from(i64::MIN)
    }

    /// Those that score at least so much.
    fn offers_from(&self, least: i64) -> Result<Vec<Offer<'_>>, Error> {
        let cast: Vec<MemberId> = self.society.on_stage().collect();
        let limit = self.offer_limit();
        let mut all = Vec::new();
        for &initiator in &cast {
            for &responder in &cast {
                let offers = self.society.offers_from([initiator, responder], least)?;
                all.extend(offers.into_iter().take(limit));
            }
        }
        Ok(all)
    }

    /// Which checks of the goal with this id hold. It is met when all do.
    pub fn checks(&self, goal: &str) -> Result<Vec<bool>, Error> {
        let checks = find("goal", goal, self.goals(), |goal| &goal.id)?
            .checks
            .iter();
        self.society.look(|view| {
            checks
                .map(|check| view.any(&check.when, &Binding::EMPTY))
                .collect()
        })
    }

    /// Which of the story's goals are met.
    pub fn goals_met(&self) -> Result<Vec<bool>, Error> {
        let is_met = |goal: &Goal| Ok(!self.checks(&goal.id)?.contains(&false));
        self.goals().iter().map(is_met).collect()
    }

    /// The ending that the story would have now, and its scene.
    pub fn ending(&self) -> Result<Option<(&StoryEnding, Scene)>, Error> {
        let met = self.goals_met()?;
        let endings = self.story().into_iter().flat_map(|story| &story.endings);
        let mut earned = endings.filter(|ending| ending.goals.iter().all(|&goal| met[goal]));
        self.society.look(|view| {
            earned.find_map(|ending| {
                let bindings = view.all(&ending.when, &Binding::EMPTY);
                Some((ending, stage(view, &ending.script, bindings.first()?).scene))
            })
        })
    }

    fn goals(&self) -> &[Goal] {
        self.story().map_or(&[], |story| &story.goals)
    }
}

/// Playing.
impl Playthrough {
    /// Takes one of the day's turns. It is up to the game to keep the player to the
    /// [`offer_limit`](Self::offer_limit).
    pub fn take_turn(&mut self, the_move: &Move) -> Result<StoryTurn, Error> {
        self.turn_in(the_move, Detail::Full)
    }

    /// Does what a player did. Ending a day brings no turn.
    pub fn apply(&mut self, story_move: &StoryMove) -> Result<Option<StoryTurn>, Error> {
        match story_move {
            StoryMove::Play(named) => self.take_turn(&self.society.resolve_move(named)?).map(Some),
            StoryMove::EndDay => self.end_day().map(|()| None),
        }
    }

    /// Goes on to the next day, or ends the story after its last. Free play has no days.
    pub fn end_day(&mut self) -> Result<(), Error> {
        let Some(days) = self.story().map(|story| story.days.len()) else {
            return Ok(());
        };
        self.progress.warning = None;
        self.progress.over |= self.progress.day + 1 >= days;
        if self.progress.over {
            return Ok(());
        }
        self.progress.day += 1;
        self.progress.turn = 0;
        self.open_day()
    }

    /// Ends every day that is left.
    pub fn finish(&mut self) -> Result<(), Error> {
        while self.story().is_some() && !self.is_over() {
            self.end_day()?;
        }
        Ok(())
    }

    /// Plays to the end of the story, picking evenly among all that a player could. Each `run` goes
    /// its own way.
    #[doc(hidden)]
    pub fn play_at_random(&mut self, run: u64) -> Result<(), Error> {
        while self.story().is_some() && !self.is_over() {
            let offers = if self.turns_left() == Some(0) {
                Vec::new()
            } else {
                self.offers()?
            };
            let drawn = Dice::new(self.society.state(), Purpose::Move).pick(run, &offers);
            match drawn.map(Offer::to_move) {
                Some(the_move) => drop(self.turn_in(&the_move, Detail::Bare)?),
                None => self.end_day()?,
            }
        }
        Ok(())
    }

    /// A turn without the warning that may follow it, which a search needs only for the lines that
    /// it keeps.
    pub(super) fn turn_unwarned(
        &mut self,
        the_move: &Move,
        detail: Detail,
    ) -> Result<StoryTurn, Error> {
        if self.turns_left() == Some(0) {
            return Err(Obstacle::NoTurnsLeft.refuse(self.society.state(), &the_move.exchange));
        }
        let mut posts = Vec::new();
        let turn = self.turn_with_posts(the_move, detail, &mut posts)?;
        self.progress.turn = self.progress.turn.saturating_add(1);

        let is_still_urgent = |warned: &Move| {
            self.society
                .offer(warned)
                .is_ok_and(|offer| self.is_urgent(&offer))
        };
        let warned = self.warning().filter(is_still_urgent);
        self.progress.warning = None;
        let unasked = match warned {
            Some(warned) => Some(self.turn_with_posts(&warned, detail, &mut posts)?),
            None => None,
        };
        Ok(StoryTurn {
            turn,
            unasked,
            posts,
        })
    }

    /// Lets whoever wants something most, if badly enough, warn that they will act.
    pub(super) fn warn(&mut self) -> Result<(), Error> {
        let least = self.story().and_then(|story| story.unasked_at);
        if let Some(least) = least.filter(|_| self.turns_left() != Some(0)) {
            let urgent = self.offers_from(least)?;
            let strongest = urgent.iter().min_by_key(|offer| -offer.score());
            self.progress.warning = strongest.map(|offer| self.society.name_move(&offer.to_move()));
        }
        Ok(())
    }

    fn turn_in(&mut self, the_move: &Move, detail: Detail) -> Result<StoryTurn, Error> {
        let result = self.turn_unwarned(the_move, detail)?;
        if result.unasked.is_none() {
            self.warn()?;
        }
        Ok(result)
    }

    /// Posts react to labels, so they are chosen before the step ends.
    fn turn_with_posts(
        &mut self,
        the_move: &Move,
        detail: Detail,
        posts: &mut Vec<Line>,
    ) -> Result<Turn, Error> {
        let played = exchange::play(self.society.engine_mut(), the_move, detail)?;
        let triggered = self.society.run_triggers()?;
        if detail == Detail::Full {
            posts.extend(
                self.society
                    .look(|view| posts::draw(view, &mut self.progress.posted))?,
            );
        }
        Ok(Turn {
            played,
            triggered,
            advanced: self.society.advance(),
        })
    }

    fn is_urgent(&self, offer: &Offer) -> bool {
        let least = self.story().and_then(|story| story.unasked_at);
        least.is_some_and(|least| offer.score() >= least)
    }

    fn open_day(&mut self) -> Result<(), Error> {
        let Some(story) = &self.progress.story else {
            return Ok(());
        };
        let rulebook = self.society.rulebook().clone();
        let day = &rulebook.story(story)?.days[self.progress.day];
        set_stage(&mut self.society, &day.cast)?;
        self.society.engine_mut().write(|state| {
            let draft = draft_authored(state, &day.opening);
            if !draft.changes.is_empty() {
                let concerned = draft.changes.iter().map(|change| change.first).collect();
                state.log_noticed(draft, concerned);
            }
        });
        Ok(())
    }
}

/// Puts the characters with these ids on stage, and all others off it.
pub(super) fn set_stage(society: &mut Society, cast: &[Name]) -> Result<(), Error> {
    let cast: BTreeSet<&Name> = cast.iter().collect();
    let characters = society
        .members()
        .filter(|(_, profile)| profile.kind == MemberKind::Character);
    let stage: Vec<(MemberId, bool)> = characters
        .map(|(member, profile)| (member, cast.contains(&profile.id)))
        .collect();
    for (member, on_stage) in stage {
        society.set_on_stage(member, on_stage)?;
    }
    Ok(())
}
