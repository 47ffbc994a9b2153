//! Where a story stands, and the parts of a turn that move it on.
//!
//! A [`Playthrough`](crate::Playthrough) takes these parts in one call. The plugin takes them one
//! at a time, on a society that it keeps apart from the progress.

use std::{cmp::Reverse, collections::BTreeSet};

use serde::{Deserialize, Serialize};

use super::posts;
use crate::{
    decide::{ambitions::pursuit, beats::Choice, moves::Move},
    error::Error,
    eval::binding::Binding,
    ids::MemberId,
    name::Name,
    perform::{
        act::draft_authored,
        chronicle,
        scheming::{Plan, plan},
    },
    rulebook::{
        formerly::today,
        logic::INITIATOR,
        profile::MemberKind,
        story::{Day, NamedMove, Story},
    },
    society::{Society, offer::Offer},
    wording::{reasons::Obstacle, scene::Line},
};

/// How many of a pair's best offers a player can pick from in free play.
const FREE_OFFERS: usize = 5;

/// Where a [`Playthrough`](crate::Playthrough) stands, apart from its society. Save it beside the
/// society's snapshot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    story: Option<Name>,
    pub(super) day: usize,
    turn: u32,
    pub(super) over: bool,
    warning: Option<NamedMove>,
    posted: BTreeSet<Name>,
}

/// Reading.
impl Progress {
    pub(super) fn story<'a>(&self, society: &'a Society) -> Option<&'a Story> {
        let id = self.story.as_ref()?;
        let mut stories = society.rulebook().stories().iter();
        stories.find(|story| story.id == *id)
    }

    pub(super) fn day<'a>(&self, society: &'a Society) -> Option<&'a Day> {
        self.story(society)?.days.get(self.day)
    }

    pub(super) fn turns_left(&self, society: &Society) -> Option<u32> {
        if self.over {
            return Some(0);
        }
        Some(self.day(society)?.turns.saturating_sub(self.turn))
    }

    /// What someone has warned that they will do after the next turn.
    #[doc(hidden)]
    pub fn warning(&self, society: &Society) -> Option<Move> {
        society.resolve_move(self.warning.as_ref()?).ok()
    }

    pub(super) fn offer_limit(&self, society: &Society) -> usize {
        self.story(society).map_or(FREE_OFFERS, |it| it.offers)
    }

    pub(super) fn controls(&self, society: &Society, member: MemberId) -> bool {
        self.story(society)
            .is_none_or(|story| story.controls.is_empty())
            || self.names_as_controlled(society, member)
    }

    fn names_as_controlled(&self, society: &Society, member: MemberId) -> bool {
        let named = self.story(society).zip(society.profile(member));
        named.is_some_and(|(story, profile)| story.controls.contains(&profile.id))
    }

    /// A member's plan, of moves that they want badly enough to make unasked.
    pub(super) fn plan(&self, society: &Society, member: MemberId) -> Result<Option<Plan>, Error> {
        match self.story(society).and_then(|story| story.unasked_at) {
            Some(least) => plan(society.engine(), member, least),
            None => society.plan(member),
        }
    }

    /// The best offers of each pair whose initiator is `wanted`, of those that score at least so much.
    pub(super) fn offers<'a>(
        &self,
        society: &'a Society,
        least: i64,
        wanted: impl Fn(MemberId) -> bool,
    ) -> Result<Vec<Offer<'a>>, Error> {
        let cast: Vec<MemberId> = society.on_stage().collect();
        let limit = self.offer_limit(society);
        let mut all = Vec::new();
        for &initiator in cast.iter().filter(|&&member| wanted(member)) {
            for &responder in &cast {
                let offers = society.offers_from([initiator, responder], least)?;
                all.extend(offers.into_iter().take(limit));
            }
        }
        Ok(all)
    }
}

/// Days.
impl Progress {
    /// Opens the first day of a story.
    pub(super) fn begin(society: &mut Society, story: &str) -> Result<Self, Error> {
        let progress = Self {
            story: Some(society.rulebook().story(story)?.id.clone()),
            ..Self::default()
        };
        progress.open_day(society)?;
        Ok(progress)
    }

    /// Fits it to a world that may have been edited, and puts the day's cast on stage.
    pub(super) fn resume(&mut self, society: &mut Society) -> Result<(), Error> {
        self.follow_renames(society);

        let Some(story) = &self.story else {
            return Ok(());
        };
        let rulebook = society.rulebook().clone();
        let days = &rulebook.story(story)?.days;
        self.day = self.day.min(days.len() - 1);
        set_stage(society, &days[self.day].cast)
    }

    fn follow_renames(&mut self, society: &Society) {
        let names = &society.state().book.formerly;
        if names.is_empty() {
            return;
        }

        let warning = self.warning.as_ref();
        self.warning = warning.map(|named| society.move_today(named).into_owned());

        let posted = self.posted.iter();
        self.posted = posted.map(|post| today(&names.derived, post)).collect();
    }

    /// Goes on to the next day, or ends the story after its last.
    #[doc(hidden)]
    pub fn end_day(&mut self, society: &mut Society) -> Result<(), Error> {
        let Some(days) = self.story(society).map(|story| story.days.len()) else {
            return Ok(());
        };
        self.warning = None;
        self.over |= self.day + 1 >= days;
        if self.over {
            return Ok(());
        }
        self.day += 1;
        self.turn = 0;
        self.open_day(society)
    }

    fn open_day(&self, society: &mut Society) -> Result<(), Error> {
        let rulebook = society.rulebook().clone();
        let Some(story) = &self.story else {
            return Ok(());
        };
        let day = &rulebook.story(story)?.days[self.day];
        set_stage(society, &day.cast)?;
        let engine = society.engine_mut();
        let draft = draft_authored(engine, &day.opening, &Binding::EMPTY);
        if draft.has_changes() || draft.has_messages() {
            let concerned = draft.changes.iter().map(|change| change.first).collect();
            let happening = engine.write(|state| state.log_noticed(draft, concerned));
            chronicle::follow(engine, &happening);
        }
        Ok(())
    }
}

/// The parts of a turn, in order.
impl Progress {
    /// Refuses a move if the day has no turns left, or it is not the player's to make.
    #[doc(hidden)]
    pub fn allow_turn(&self, society: &Society, the_move: &Move) -> Result<(), Error> {
        self.allow(society, &the_move.exchange, &[the_move.initiator])
    }

    /// The player must control one of the `movers`.
    fn allow(&self, society: &Society, name: &Name, movers: &[MemberId]) -> Result<(), Error> {
        let obstacle = match (self.turns_left(society), movers.first()) {
            (Some(0), _) => Obstacle::NoTurnsLeft,
            (_, Some(&first)) if !movers.iter().any(|&mover| self.controls(society, mover)) => {
                Obstacle::NotControlled(first)
            }
            _ => return Ok(()),
        };
        Err(obstacle.refuse(society.state(), name))
    }

    /// Posts react to labels, so they are drawn after the triggers and before the step ends.
    #[doc(hidden)]
    pub fn draw_posts(&mut self, society: &Society) -> Result<Vec<Line>, Error> {
        society.look(|view| posts::draw(view, &mut self.posted))
    }

    /// Uses up a turn, and returns the move of whoever had warned and still wants it badly enough.
    #[doc(hidden)]
    pub fn count_turn(&mut self, society: &Society) -> Option<Move> {
        self.turn = self.turn.saturating_add(1);
        let warned = self.warning(society);
        self.warning = None;

        let least = self.story(society)?.unasked_at?;
        warned.filter(|it| urgency(society, it).is_some_and(|urgency| urgency >= least))
    }

    /// Lets whoever wants something most, if badly enough, warn that they will act. A move for an ambition
    /// comes before any other.
    #[doc(hidden)]
    pub fn warn(&mut self, society: &Society) -> Result<(), Error> {
        let least = self.story(society).and_then(|story| story.unasked_at);
        if let Some(least) = least.filter(|_| self.turns_left(society) != Some(0)) {
            let is_own_master = |member| {
                !self.names_as_controlled(society, member)
                    && society.profile(member).is_some_and(|it| !it.player)
            };
            let mut schemes = Vec::new();
            for member in society.on_stage().filter(|&member| is_own_master(member)) {
                schemes.extend(
                    self.plan(society, member)?
                        .map(|mut plan| plan.moves.swap_remove(0).the_move),
                );
            }
            if let Some(scheme) = schemes
                .iter()
                .min_by_key(|it| Reverse(urgency(society, it)))
            {
                self.warning = Some(society.name_move(scheme));
                return Ok(());
            }
            let urgent = self.offers(society, least, is_own_master)?;
            let strongest = urgent.iter().min_by_key(|offer| -offer.score());
            self.warning = strongest.map(|offer| society.name_move(&offer.to_move()));
        }
        Ok(())
    }
}

/// Conversations.
#[doc(hidden)]
impl Progress {
    /// Whether the story lists a conversation.
    pub fn holds_conversation(&self, society: &Society, name: &Name) -> bool {
        self.story(society)
            .is_some_and(|story| story.conversations.contains(name))
    }

    /// Opens a conversation, and uses up a turn.
    pub fn begin_conversation(
        &mut self,
        society: &mut Society,
        name: &str,
        participants: &[MemberId],
    ) -> Result<(), Error> {
        let name = society.rulebook().conversation(name)?.name.clone();
        if self.story.is_some() && !self.holds_conversation(society, &name) {
            return Err(Obstacle::NotInStory.refuse(society.state(), &name));
        }
        self.allow(society, &name, participants)?;
        society.begin(&name, participants)?;
        self.turn = self.turn.saturating_add(1);
        Ok(())
    }

    /// Refuses a beat after the story's end, and a choice that is not the player's to make.
    pub fn allow_beat(
        &self,
        society: &Society,
        member: MemberId,
        choice: Option<&Choice>,
    ) -> Result<(), Error> {
        let refusal = match society.conversation_of(member) {
            Some(open) if self.over => Obstacle::NoTurnsLeft.refuse(society.state(), &open.name),
            Some(open)
                if let Some(choice) = choice
                    && !self.controls(society, open.chooser) =>
            {
                Obstacle::NotControlled(open.chooser).refuse(society.state(), &choice.beat)
            }
            _ => return Ok(()),
        };
        Err(refusal)
    }
}

/// How badly a move is wanted, if it is on offer. One for an ambition counts only while that is still to reach.
fn urgency(society: &Society, the_move: &Move) -> Option<i64> {
    let offer = society.offer(the_move).ok()?;
    let Some(id) = &the_move.ambition else {
        return Some(offer.score());
    };
    let ambition = society.state().book.ambition(id)?;
    let schemer = offer.reached.binding.get(INITIATOR);
    society
        .look(|view| pursuit(view, ambition, schemer))
        .ok()??;
    Some(offer.score() + i64::from(ambition.weight))
}

/// Puts the characters with these ids on stage, and all others off it. Whoever an effect has
/// placed stays where they are, so that the dead stay dead.
pub(super) fn set_stage(society: &mut Society, cast: &[Name]) -> Result<(), Error> {
    let cast: BTreeSet<&Name> = cast.iter().collect();
    let members = society.state().cast.present().map(|(_, member)| member);
    let movable =
        members.filter(|member| member.profile.kind == MemberKind::Character && !member.is_placed);
    let stage: Vec<(MemberId, bool)> = movable
        .map(|member| (member.id, cast.contains(&member.profile.id)))
        .collect();
    for (member, on_stage) in stage {
        society.set_on_stage(member, on_stage)?;
    }
    Ok(())
}
