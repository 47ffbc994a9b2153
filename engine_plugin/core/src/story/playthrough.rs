//! One player's way through a story.

use serde::{Deserialize, Serialize};

use super::{
    conversations::LONGEST,
    gauge::{self, Gauge},
    progress::Progress,
};
use crate::{
    decide::moves::Move,
    error::Error,
    eval::binding::Binding,
    ids::MemberId,
    name::Name,
    perform::{
        act::{Detail, Played},
        aftermath, exchange,
        scheming::Plan,
        turn::Turn,
    },
    rulebook::{
        find,
        story::{Day, Goal, NamedMove, Story, StoryEnding},
    },
    society::{Society, offer::Offer},
    state::draw::{Dice, Purpose},
    wording::scene::{Line, Scene, stage},
};

/// A [`Society`] played by the rules of a [`Story`], or freely. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Playthrough {
    pub(super) society: Society,
    pub(super) progress: Progress,
}

/// One thing that a player does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StoryMove {
    /// Takes a turn.
    Play(NamedMove),
    /// Goes on to the next day, or to the ending.
    EndDay,
    /// Opens a conversation, for one of the day's turns.
    #[non_exhaustive]
    Begin {
        /// Its name.
        conversation: Name,
        /// The ids of those who take each part.
        participants: Vec<Name>,
    },
    /// Plays the next beat of a conversation. A step passes, but none of the day's turns.
    #[non_exhaustive]
    Speak {
        /// The id of whoever picks it.
        member: Name,
        /// The beat, unless they draw one for themselves.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        beat: Option<Name>,
        /// Its mode, in a conversation that has modes.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        mode: Option<Name>,
    },
}

/// All that one move of the player's brought about.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StoryTurn {
    /// The player's own turn.
    pub turn: Turn,
    /// The turn of someone who had warned that they would act.
    pub unasked: Option<Turn>,
    /// Reactions for a feed.
    pub posts: Vec<Line>,
}

/// Starting, and where it stands.
impl Playthrough {
    /// Starts the first day of a story.
    pub fn new(mut society: Society, story: &str) -> Result<Self, Error> {
        let progress = Progress::begin(&mut society, story)?;
        Ok(Self { society, progress })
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
        progress.resume(&mut society)?;
        Ok(Self { society, progress })
    }

    /// Puts together a society and a progress that belong together, and changes neither.
    #[doc(hidden)]
    pub fn from_parts(society: Society, progress: Progress) -> Self {
        Self { society, progress }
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
        self.progress.story(&self.society)
    }

    /// The current day, unless this is free play.
    pub fn day(&self) -> Option<&Day> {
        self.progress.day(&self.society)
    }

    /// The position of the current day, from 0.
    pub fn day_index(&self) -> usize {
        self.progress.day
    }

    /// How many turns the day has left, if it has a limit.
    pub fn turns_left(&self) -> Option<u32> {
        self.progress.turns_left(&self.society)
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
        Some(self.society.rulebook().translate(&tip.ok()??.text))
    }

    /// What someone has warned that they will do after the next turn.
    pub fn warning(&self) -> Option<Move> {
        self.progress.warning(&self.society)
    }

    /// What a character is up to. In a story with `unasked_at`, it is a plan of moves that they would make unasked.
    pub fn plan(&self, member: MemberId) -> Result<Option<Plan>, Error> {
        self.progress.plan(&self.society, member)
    }

    /// How many of a pair's best offers a player can pick from.
    pub fn offer_limit(&self) -> usize {
        self.progress.offer_limit(&self.society)
    }

    /// Whether the player picks this member's moves. Unless the story says whom they control, they pick
    /// everyone's.
    pub fn controls(&self, member: MemberId) -> bool {
        self.progress.controls(&self.society, member)
    }

    /// Every offer that a player could pick.
    pub fn offers(&self) -> Result<Vec<Offer<'_>>, Error> {
        self.progress
            .offers(&self.society, i64::MIN, |member| self.controls(member))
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

    /// Where the number stands in each check of the goal with this id: its last `<`, `<=`, `>=` or `>`, for
    /// whoever meets its other conditions and is nearest. `None` if it has no such number, or nobody does.
    pub fn gauges(&self, goal: &str) -> Result<Vec<Option<Gauge>>, Error> {
        let checks = find("goal", goal, self.goals(), |goal| &goal.id)?
            .checks
            .iter();
        self.society
            .look(|view| checks.map(|check| gauge::of(view, &check.when)).collect())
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

    /// Does what a player did. Ending a day and opening a conversation bring no turn.
    pub fn apply(&mut self, story_move: &StoryMove) -> Result<Option<StoryTurn>, Error> {
        match story_move {
            StoryMove::Play(named) => self.take_turn(&self.society.resolve_move(named)?).map(Some),
            StoryMove::EndDay => self.end_day().map(|()| None),
            StoryMove::Begin {
                conversation,
                participants,
            } => {
                let members = participants
                    .iter()
                    .map(|id| self.society.member(&self.society.id_today(id)));
                self.begin(conversation, &members.collect::<Result<Vec<_>, _>>()?)
                    .map(|()| None)
            }
            StoryMove::Speak { member, beat, mode } => {
                let member = self.society.member(&self.society.id_today(member))?;
                let choice = beat
                    .as_ref()
                    .map(|beat| self.society.choice(member, beat, mode.as_ref()))
                    .transpose()?;
                self.speak(member, choice.as_ref()).map(Some)
            }
        }
    }

    /// Goes on to the next day, or ends the story after its last. Free play has no days.
    pub fn end_day(&mut self) -> Result<(), Error> {
        self.progress.end_day(&mut self.society)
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
    pub fn play_at_random(&mut self, run: u64) -> Result<(), Error> {
        let mut beats = 0;
        while self.story().is_some() && !self.is_over() {
            let dice = Dice::new(self.society.state(), Purpose::Move);
            if beats < LONGEST
                && let Some(beat) = dice.pick(run, &self.beats()?)
            {
                self.apply(beat)?;
                beats += 1;
                continue;
            }
            beats = 0;
            let (offers, openings) = match self.turns_left() {
                Some(0) => Default::default(),
                _ => (self.offers()?, self.openings()?),
            };
            let drawn = dice.below(run, (offers.len() + openings.len()) as u64) as usize;
            if let Some(the_move) = offers.get(drawn).map(Offer::to_move) {
                self.turn_in(&the_move, Detail::Bare)?;
            } else if let Some(opening) = openings.get(drawn - offers.len()) {
                self.apply(opening)?;
            } else {
                self.end_day()?;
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
        self.progress.allow_turn(&self.society, the_move)?;
        let mut posts = Vec::new();
        let turn = self.turn_with_posts(the_move, detail, &mut posts)?;
        let unasked = match self.progress.count_turn(&self.society) {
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
        self.progress.warn(&self.society)
    }

    fn turn_in(&mut self, the_move: &Move, detail: Detail) -> Result<StoryTurn, Error> {
        let result = self.turn_unwarned(the_move, detail)?;
        if result.unasked.is_none() {
            self.warn()?;
        }
        Ok(result)
    }

    fn turn_with_posts(
        &mut self,
        the_move: &Move,
        detail: Detail,
        posts: &mut Vec<Line>,
    ) -> Result<Turn, Error> {
        let played = exchange::play(self.society.engine_mut(), the_move, detail)?;
        self.end_turn(played, detail, posts)
    }

    pub(super) fn end_turn(
        &mut self,
        played: Vec<Played>,
        detail: Detail,
        posts: &mut Vec<Line>,
    ) -> Result<Turn, Error> {
        let aftermath = aftermath::run(self.society.engine_mut(), detail)?;
        if detail == Detail::Full {
            posts.extend(self.progress.draw_posts(&self.society)?);
        }
        Ok(Turn {
            played,
            advanced: self.society.advance(),
            ..aftermath
        })
    }
}
