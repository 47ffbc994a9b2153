//! Says why someone wants something, and why something can't be done.

use super::{
    conditions::Conditions,
    english::{
        conditions::{Actual, English},
        messages,
    },
    narrator::Narrator,
};
use crate::{
    error::Error,
    eval::binding::Binding,
    ids::MemberId,
    name::Name,
    rulebook::{
        locale::TextKind,
        logic::Query,
        motive::{AuthoredGoal, Need},
        rule::Influence,
    },
    state::{
        State,
        cast::{Pair, Slot},
    },
    syntax::verdict::Verdict,
};

/// Where one part of a score comes from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Rule(&'a Influence, Binding),
    Need(&'a Need, Slot),
    /// The first member's goal toward the second.
    Goal(&'a AuthoredGoal, Pair),
    /// What a beat's effects do for a member's needs and goals.
    Effects {
        member: Slot,
        serves: bool,
    },
}

/// What stands in the way of an exchange, a conversation or a beat.
pub(crate) enum Obstacle<'a> {
    OffStage(MemberId),
    Talking(MemberId),
    TakesTwo,
    DoneAlone,
    /// A conversation takes this many different people.
    TakesExactly(usize),
    TwoRoles(MemberId),
    /// The last condition of a query fails, for those who fill its roles so far.
    Unmet {
        query: &'a Query,
        roles: &'a [Name],
        binding: Binding,
        actual: Actual,
    },
    NobodyFits,
    /// No outcome fits the verdict that the responder would give.
    NoOutcome(Verdict),
    /// No outcome fits the verdict that a move asks for.
    NoSuchOutcome(Verdict),
    NoFirstBeat,
    NotNext,
    NoTurnsLeft,
    /// The story does not let the player move this member.
    NotControlled(MemberId),
    NotInStory,
}

impl Source<'_> {
    /// A sentence without its full stop.
    pub(crate) fn words(&self, state: &State) -> String {
        let narrator = Narrator::of(state);
        let cast = &*state.cast;
        match *self {
            Self::Rule(rule, binding) => match &rule.why {
                Some(why) => {
                    narrator.sentence(TextKind::Why, why, &binding.named(&rule.roles, cast))
                }
                None if narrator.derives_english() => {
                    English::new(&state.book, cast, &rule.roles, &binding).rule(rule)
                }
                None => Conditions::new(narrator, &binding).rule(rule),
            },
            Self::Need(need, member) => {
                let title = &state.book.schema[need.level].title;
                let need = narrator.plain(TextKind::Text, title);
                let need = if narrator.derives_english() {
                    need.to_lowercase()
                } else {
                    need.to_owned()
                };
                narrator.opening().say(
                    &messages::NEEDS,
                    &[("a", cast[member].id.into()), ("need", (&need).into())],
                )
            }
            Self::Goal(goal, [decider, other]) => {
                let roles = [("i".into(), cast[decider].id), ("r".into(), cast[other].id)];
                narrator.sentence(TextKind::Why, &goal.why, &roles)
            }
            Self::Effects { member, serves } => {
                let message = if serves {
                    &messages::SERVES_NEEDS
                } else {
                    &messages::THWARTS_NEEDS
                };
                narrator.say(message, &[("a", cast[member].id.into())])
            }
        }
    }
}

impl Obstacle<'_> {
    /// A clause, to follow a colon.
    pub(crate) fn words(&self, state: &State) -> String {
        let narrator = Narrator::of(state);
        let say = |message| narrator.say(message, &[]);
        let about = |message, member: MemberId| narrator.say(message, &[("a", member.into())]);
        let lowest = state.book.settings.lowest_score;
        let answered = |message, verdict| {
            let verdict = say(messages::verdict(verdict));
            narrator.say(
                message,
                &[
                    ("verdict", (&verdict).into()),
                    ("n", lowest.unwrap_or(0).into()),
                ],
            )
        };

        match *self {
            Self::OffStage(member) => about(&messages::OFF_STAGE, member),
            Self::Talking(member) => about(&messages::TALKING, member),
            Self::TakesTwo => say(&messages::TAKES_TWO),
            Self::DoneAlone => say(&messages::DONE_ALONE),
            Self::TakesExactly(people) => {
                narrator.say(&messages::TAKES_EXACTLY, &[("n", (people as i64).into())])
            }
            Self::TwoRoles(member) => about(&messages::TWO_ROLES, member),
            Self::Unmet {
                query,
                roles,
                binding,
                actual,
            } if narrator.derives_english() => {
                English::new(&state.book, &state.cast, roles, &binding).failure(query, actual)
            }
            Self::Unmet {
                query,
                binding,
                actual,
                ..
            } => Conditions::new(narrator, &binding).failure(query, actual),
            Self::NobodyFits => say(&messages::NOBODY_FITS),
            Self::NoOutcome(verdict) if lowest.is_some() => {
                answered(&messages::NO_OUTCOME_SCORING, verdict)
            }
            Self::NoOutcome(verdict) => answered(&messages::NO_OUTCOME, verdict),
            Self::NoSuchOutcome(verdict) => answered(&messages::NO_SUCH_OUTCOME, verdict),
            Self::NoFirstBeat => say(&messages::NO_FIRST_BEAT),
            Self::NotNext => say(&messages::NOT_NEXT),
            Self::NoTurnsLeft => say(&messages::NO_TURNS_LEFT),
            Self::NotInStory => say(&messages::NOT_IN_STORY),
            Self::NotControlled(member) => about(&messages::NOT_CONTROLLED, member),
        }
    }

    /// The refusal of whatever has this name.
    pub(crate) fn refuse(&self, state: &State, name: &Name) -> Error {
        Error::NotOnOffer {
            name: name.clone(),
            reason: self.words(state),
        }
    }
}

/// A clause that is only what someone believes.
pub(crate) fn as_far_as_known(state: &State, believer: Slot, clause: &str) -> String {
    let values = [
        ("a", state.cast[believer].id.into()),
        ("clause", clause.into()),
    ];
    Narrator::of(state).say(&messages::AS_FAR_AS_KNOWN, &values)
}

/// That nobody fits, with a clause on why one does not.
pub(crate) fn for_instance(state: &State, clause: &str) -> String {
    Narrator::of(state).wrap(&messages::FOR_INSTANCE, clause)
}
