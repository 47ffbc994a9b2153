//! Says why someone wants something, and why something can't be done.

use super::{
    conditions::{Actual, English},
    writer::narrate,
};
use crate::{
    error::Error,
    eval::binding::Binding,
    ids::MemberId,
    name::Name,
    rulebook::{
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
        let cast = &*state.cast;
        match *self {
            Self::Rule(rule, binding) => match &rule.why {
                Some(why) => narrate(cast, why, &binding.named(&rule.roles, cast)),
                None => English::new(&state.book, cast, &rule.roles, &binding).rule(rule),
            },
            Self::Need(need, member) => {
                let need = state.book.schema[need.level].title.to_lowercase();
                format!("{} needs {need}", cast[member].profile.name)
            }
            Self::Goal(goal, [decider, other]) => {
                let roles = [("i".into(), cast[decider].id), ("r".into(), cast[other].id)];
                narrate(cast, &goal.why, &roles)
            }
            Self::Effects { member, serves } => {
                let verb = if serves { "serves" } else { "goes against" };
                format!("It {verb} what {} needs", cast[member].profile.name)
            }
        }
    }
}

impl Obstacle<'_> {
    /// A clause, to follow a colon.
    pub(crate) fn words(&self, state: &State) -> String {
        let cast = &*state.cast;
        match *self {
            Self::OffStage(member) => format!("{} is off stage", cast.name(member)),
            Self::Talking(member) => format!("{} is in a conversation", cast.name(member)),
            Self::TakesTwo => "it takes two".to_owned(),
            Self::DoneAlone => "it is done alone".to_owned(),
            Self::TakesExactly(people) => format!("it takes {people} different people"),
            Self::TwoRoles(member) => format!("{} can't fill two roles", cast.name(member)),
            Self::Unmet {
                query,
                roles,
                binding,
                actual,
            } => English::new(&state.book, cast, roles, &binding).failure(query, actual),
            Self::NobodyFits => "nobody fits its roles".to_owned(),
            Self::NoOutcome(verdict) => {
                let unfit = format!("it would be {verdict}, and no outcome for that fits");
                match state.book.settings.lowest_score {
                    Some(lowest) => format!("{unfit} with a score of {lowest} or more"),
                    None => unfit,
                }
            }
            Self::NoSuchOutcome(verdict) => format!("no {verdict} outcome fits"),
            Self::NoFirstBeat => "its first beat can't play".to_owned(),
            Self::NotNext => "it does not come next".to_owned(),
            Self::NoTurnsLeft => "the day has no turns left".to_owned(),
            Self::NotInStory => "the story does not list it in `conversations`".to_owned(),
            Self::NotControlled(member) => {
                format!("the player does not control {}", cast.name(member))
            }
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
    format!(
        "as far as {} knows, {clause}",
        state.cast[believer].profile.name
    )
}

/// That nobody fits, with a clause on why one does not.
pub(crate) fn for_instance(clause: &str) -> String {
    format!("nobody fits; for instance, {clause}")
}
