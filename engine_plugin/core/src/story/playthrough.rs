//! One player's way through a story.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{
    Cause, Day, Error, Line, MemberId, MemberKind, Move, Name, NamedMove, Offer, Scene, Society,
    Story, StoryEnding, Turn, eval::Binding, perform::act::Detail, society::Purpose,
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

const POSTS_PER_TURN: u64 = 2;
const FREE_OFFERS: usize = 5;

impl Society {
    pub(super) fn set_stage(&mut self, cast: &[Name]) -> Result<(), Error> {
        let characters = self
            .members()
            .filter(|(_, profile)| profile.kind == MemberKind::Character);
        let stage: Vec<(MemberId, bool)> = characters
            .map(|(member, profile)| (member, cast.contains(&profile.id)))
            .collect();
        stage
            .into_iter()
            .try_for_each(|(member, on_stage)| self.set_on_stage(member, on_stage))
    }
}

impl Playthrough {
    /// Starts the first day of a story.
    pub fn new(society: Society, story: &str) -> Result<Self, Error> {
        let story = Some(society.book.story(story)?.id.clone());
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
    pub fn resume(society: Society, mut progress: Progress) -> Result<Self, Error> {
        if let Some(story) = &progress.story {
            progress.day = progress.day.min(society.book.story(story)?.days.len() - 1);
        }
        let mut playthrough = Self { society, progress };
        if let Some(cast) = playthrough.day().map(|day| day.cast.clone()) {
            playthrough.society.set_stage(&cast)?;
        }
        Ok(playthrough)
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
        self.society.book.story(self.progress.story.as_ref()?).ok()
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
        Some(if self.is_over() {
            0
        } else {
            self.day()?.turns.saturating_sub(self.progress.turn)
        })
    }

    /// Whether the last day has ended.
    pub fn is_over(&self) -> bool {
        self.progress.over
    }

    /// The scene that opens the current day.
    pub fn opening(&self) -> Result<Scene, Error> {
        self.society.look(|view| {
            self.day()
                .map(|day| view.stage(&day.opening.script, &Binding::EMPTY).0)
                .unwrap_or_default()
        })
    }

    /// The day's first tip that has not been followed yet.
    pub fn tip(&self) -> Option<&str> {
        let tips = &self.day()?.tips;
        self.society
            .look(|view| {
                tips.iter()
                    .find(|tip| !view.any(&tip.when, &Binding::EMPTY))
            })
            .ok()?
            .map(|tip| tip.text.as_str())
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

    /// Which checks of the goal with this id hold. It is met when all do.
    pub fn checks(&self, goal: &str) -> Result<Vec<bool>, Error> {
        let goals = self.story().map_or(&[][..], |story| &story.goals);
        let goal = crate::rulebook::find("goal", goal, goals, |goal| &goal.id)?;
        self.society.look(|view| {
            goal.checks
                .iter()
                .map(|check| view.any(&check.when, &Binding::EMPTY))
                .collect()
        })
    }

    /// Which of the story's goals are met.
    pub fn goals_met(&self) -> Result<Vec<bool>, Error> {
        self.story()
            .iter()
            .flat_map(|story| &story.goals)
            .map(|goal| Ok(!self.checks(&goal.id)?.contains(&false)))
            .collect()
    }

    /// The ending that the story would have now, and its scene.
    pub fn ending(&self) -> Result<Option<(&StoryEnding, Scene)>, Error> {
        let met = self.goals_met()?;
        self.society.look(|view| {
            let mut earned = self
                .story()?
                .endings
                .iter()
                .filter(|ending| ending.goals.iter().all(|&goal| met[goal]));
            earned.find_map(|ending| {
                Some((
                    ending,
                    view.stage(
                        &ending.script,
                        view.all(&ending.when, &Binding::EMPTY).first()?,
                    )
                    .0,
                ))
            })
        })
    }

    /// Takes one of the day's turns. It is up to the game to keep the player to the [`offer_limit`](Self::offer_limit).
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

    pub(super) fn turn_in(&mut self, the_move: &Move, detail: Detail) -> Result<StoryTurn, Error> {
        let result = self.turn_unwarned(the_move, detail)?;
        if result.unasked.is_none() {
            self.warn()?;
        }
        Ok(result)
    }

    /// A turn without the warning that may follow it, which a search needs only for the lines that it keeps.
    pub(super) fn turn_unwarned(
        &mut self,
        the_move: &Move,
        detail: Detail,
    ) -> Result<StoryTurn, Error> {
        if self.turns_left() == Some(0) {
            return Err(Error::NotOnOffer {
                name: the_move.exchange.clone(),
                reason: "the day has no turns left".to_owned(),
            });
        }
        let mut posts = Vec::new();
        let turn = self.turn_with_posts(the_move, detail, &mut posts)?;
        self.progress.turn = self.progress.turn.saturating_add(1);
        let warned = self.warning().filter(|warned| {
            self.society
                .offer(warned)
                .is_ok_and(|offer| self.is_urgent(&offer))
        });
        self.progress.warning = None;
        let unasked = warned
            .map(|warned| self.turn_with_posts(&warned, detail, &mut posts))
            .transpose()?;
        Ok(StoryTurn {
            turn,
            unasked,
            posts,
        })
    }

    /// Lets whoever wants something most, if badly enough, warn that they will act.
    pub(super) fn warn(&mut self) -> Result<(), Error> {
        if self.story().is_some_and(|story| story.unasked_at.is_some())
            && self.turns_left() != Some(0)
        {
            let strongest = self
                .offers()?
                .into_iter()
                .rev()
                .max_by_key(Offer::score)
                .filter(|offer| self.is_urgent(offer));
            self.progress.warning = strongest.map(|offer| self.society.name_move(&offer.to_move()));
        }
        Ok(())
    }

    fn is_urgent(&self, offer: &Offer) -> bool {
        self.story()
            .and_then(|story| story.unasked_at)
            .is_some_and(|least| offer.score() >= least)
    }

    /// Every offer that a player could pick.
    pub fn offers(&self) -> Result<Vec<Offer<'_>>, Error> {
        let (cast, limit) = (
            self.society.on_stage().collect::<Vec<MemberId>>(),
            self.offer_limit(),
        );
        let mut all = Vec::new();
        for (&initiator, &responder) in cast
            .iter()
            .flat_map(|initiator| cast.iter().map(move |responder| (initiator, responder)))
        {
            all.extend(
                self.society
                    .offers(initiator, responder)?
                    .into_iter()
                    .take(limit),
            );
        }
        Ok(all)
    }

    /// Posts react to labels, so they are chosen before the step ends.
    fn turn_with_posts(
        &mut self,
        the_move: &Move,
        detail: Detail,
        posts: &mut Vec<Line>,
    ) -> Result<Turn, Error> {
        let (played, triggered) = (
            self.society.play_in(the_move, detail)?,
            self.society.run_triggers()?,
        );
        let (society, posted) = (&self.society, &mut self.progress.posted);
        society.look(|view| {
            let unseen = society
                .book
                .posts
                .iter()
                .filter(|post| detail == Detail::Full && !posted.contains(&post.name));
            let mut fitting: Vec<_> = unseen
                .map(|post| (post, view.all(&post.when, &Binding::EMPTY)))
                .filter(|(_, all)| !all.is_empty())
                .collect();
            for salt in 0..POSTS_PER_TURN.min(fitting.len() as u64) {
                let (post, bindings) =
                    fitting
                        .remove(society.draw(Purpose::Post, salt, fitting.len() as u64) as usize);
                posts.extend(
                    society
                        .pick(Purpose::Post, salt + POSTS_PER_TURN, &bindings)
                        .into_iter()
                        .flat_map(|binding| view.stage(&post.script, binding).0.lines),
                );
                posted.insert(post.name.clone());
            }
        })?;
        Ok(Turn {
            played,
            triggered,
            advanced: self.society.advance(),
        })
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
        (self.progress.day, self.progress.turn) = (self.progress.day + 1, 0);
        self.open_day()
    }

    /// Ends every day that is left.
    pub fn finish(&mut self) -> Result<(), Error> {
        while self.story().is_some() && !self.is_over() {
            self.end_day()?;
        }
        Ok(())
    }

    fn open_day(&mut self) -> Result<(), Error> {
        let (book, Some(story)) = (self.society.book.clone(), &self.progress.story) else {
            return Ok(());
        };
        let day = &book.story(story)?.days[self.progress.day];
        self.society.set_stage(&day.cast)?;
        let mut draft = self.society.draft(Cause::Authored, Vec::new());
        self.society
            .apply_effects(&day.opening.effects, &Binding::EMPTY, &mut draft.changes);
        if !draft.changes.is_empty() {
            draft
                .witnesses
                .extend(draft.changes.iter().map(|change| change.first));
            self.society.log(draft);
        }
        Ok(())
    }
}
