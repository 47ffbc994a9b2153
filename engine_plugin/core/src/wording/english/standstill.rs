//! Tells a designer why a storyline has not come about.

use super::{conditions::English, listed};
use crate::{
    eval::binding::Binding,
    ids::Step,
    rulebook::storyline::{Stage, Storyline},
    state::{
        State,
        history::Happening,
        storylines::{Setback, StorylineMatch},
    },
    wording::{narrator::Narrator, retell},
};

/// How far a storyline has got, short of its end.
pub(crate) struct Standstill<'a> {
    pub storyline: &'a Storyline,
    /// The match that got furthest, if any began.
    pub found: Option<&'a StorylineMatch>,
    /// Why that one broke off, if it did.
    pub setback: Option<Setback>,
    pub last_chance: Option<Step>,
    /// What came nearest to being its next stage, and who would have filled the roles.
    pub miss: Option<(&'a Happening, Binding, Miss)>,
}

/// Why a happening of the right kind was not a stage.
#[derive(Clone, Copy)]
pub(crate) enum Miss {
    /// It is of a first stage, and may well have begun a match that is gone.
    LedNowhere,
    Late,
    Uncaused,
    Unmet,
}

impl Standstill<'_> {
    /// A few sentences.
    pub(crate) fn words(&self, state: &State) -> String {
        let reached = self.found.map_or(0, |found| found.happenings.len());
        let next = &self.storyline.stages[reached];
        let awaited = match &next.on[..] {
            [first, _, _, ..] => {
                format!("`{}` or one of {} others", first.source, next.on.len() - 1)
            }
            few => Vec::from_iter(few.iter().map(|pattern| format!("`{}`", pattern.source)))
                .join(" or "),
        };
        let mut text = match self.found {
            None => format!(
                "It has no match. Its first stage, `{}`, needs {awaited}.",
                next.id
            ),
            Some(found) => {
                let roles = found
                    .roles
                    .iter()
                    .map(|(role, member)| format!("{} as `{role}`", state.cast.name(*member)));
                format!(
                    "It got as far as `{}`, with {}: {}. Its next stage, `{}`, needs {awaited}{}.",
                    self.storyline.stages[reached - 1].id,
                    listed(roles),
                    dated(state, found.latest()),
                    next.id,
                    self.last_chance
                        .map(|step| format!(" by step {step}"))
                        .unwrap_or_default(),
                )
            }
        };
        if let Some(setback) = self.setback {
            text += &format!(" It broke off, since {}.", setback_words(state, setback));
        }
        match self.miss {
            Some((happening, binding, miss)) => format!(
                "{text} The nearest thing: {}, but {}.",
                dated(state, happening),
                self.miss_words(state, next, &binding, miss)
            ),
            None => format!(
                "{text} Nothing of that kind has happened{}.",
                if reached > 0 { " among them since" } else { "" }
            ),
        }
    }

    fn miss_words(&self, state: &State, stage: &Stage, binding: &Binding, miss: Miss) -> String {
        let when = || {
            English::new(&state.book, &state.cast, &self.storyline.roles, binding)
                .query(&stage.when)
        };
        match (miss, stage.because) {
            (Miss::Late, _) => "that came too late".to_owned(),
            (Miss::Uncaused, Some(cause)) => {
                format!("that did not come of `{}`", self.storyline.stages[cause].id)
            }
            (Miss::LedNowhere, _) => "no match of it is left".to_owned(),
            _ if self.setback.is_some() && stage.when.atoms.is_empty() => {
                "that came after it broke off".to_owned()
            }
            _ => format!("its `when` did not hold: “{}”", when()),
        }
    }
}

fn setback_words(state: &State, setback: Setback) -> String {
    match setback {
        Setback::Interrupted(id) => match state.history.get(id) {
            Some(happening) => dated(state, happening),
            None => "something fitted its `unless`".to_owned(),
        },
        Setback::Lapsed => "its time ran out".to_owned(),
        Setback::Departed => "one of them left the story".to_owned(),
        Setback::Superseded => "its last stage went to another match".to_owned(),
        Setback::Crowded => "too many others began".to_owned(),
    }
}

fn dated(state: &State, happening: &Happening) -> String {
    format!(
        "{} (step {})",
        retell::in_passing(Narrator::of(state).in_source(), happening),
        happening.step
    )
}
