//! Conditions that a game writes at run time.

use crate::{
    compile::runtime::{self, Compiled},
    error::Error,
    eval::{Engine, binding::Binding, view::View},
    ids::MemberId,
    limits,
    name::Name,
    rulebook::{
        Book,
        logic::{Query, Sort},
        schema::Intent,
    },
    state::State,
};

/// Conditions to ask of a society, in the language of rules. Join several with `and`. For
/// [`Society::quantity`](crate::Society::quantity), it holds an expression instead.
///
/// ```
/// # use cif_core::*;
/// # fn ask(society: &Society, maya: MemberId) -> Result<(), Error> {
/// let rivals = Question::new("friends(x, y) and angry_at(y, x)").with("x", maya);
/// for (_, friend) in society.bindings(&rivals)?.into_iter().flatten().filter(|(role, _)| role == "y") {
///     println!("{} is cross with Maya", society.name(friend));
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Question {
    text: String,
    roles: Vec<(Name, MemberId)>,
    viewer: Option<MemberId>,
    intent: Option<Intent>,
}

impl Question {
    /// Asks about the truth, with every role left open.
    pub fn new(conditions: impl Into<String>) -> Self {
        Self {
            text: conditions.into(),
            roles: Vec::new(),
            viewer: None,
            intent: None,
        }
    }

    /// Fills one role.
    #[must_use]
    pub fn with(mut self, role: impl Into<Name>, member: MemberId) -> Self {
        self.roles.push((role.into(), member));
        self
    }

    /// Asks about private facts as one character knows them.
    #[must_use]
    pub fn as_known_by(mut self, viewer: MemberId) -> Self {
        self.viewer = Some(viewer);
        self
    }

    /// Gives `intends(start dating)` an exchange's intent to ask about.
    #[must_use]
    pub fn intending(mut self, intent: &Intent) -> Self {
        self.intent = Some(intent.clone());
        self
    }

    /// Compiles it as conditions, and passes them to `ask` with the roles that it was given.
    pub(crate) fn ask<T>(
        &self,
        engine: &Engine,
        ask: impl FnOnce(View, &Compiled<Query>, &Binding) -> T,
    ) -> Result<T, Error> {
        self.ask_as(engine, runtime::conditions, ask)
    }

    /// Works it out as an expression.
    pub(crate) fn value(&self, engine: &Engine) -> Result<Option<i64>, Error> {
        self.ask_as(engine, runtime::quantity, |view, asked, given| {
            view.quantity(&asked.value, given)
        })
    }

    fn ask_as<C, T>(
        &self,
        engine: &Engine,
        compile: impl FnOnce(&Book, &str, &[(Name, Option<Sort>)]) -> Result<Compiled<C>, Error>,
        ask: impl FnOnce(View, &Compiled<C>, &Binding) -> T,
    ) -> Result<T, Error> {
        let state = engine.state();
        let given = Given::new(state, &self.roles, &[&self.text])?;
        let compiled = compile(&state.book, &self.text, &given.roles)?;
        let viewer = self
            .viewer
            .map(|viewer| state.cast.require(viewer))
            .transpose()?;
        let intent = self
            .intent
            .as_ref()
            .map(|intent| state.book.intent_id(intent))
            .transpose()?;

        let answer = engine.look(|view| {
            let view = view.seen_by_or_true(viewer).intending(intent);
            ask(view, &compiled, &given.binding)
        });
        answer.map_err(|_| Error::TooManyBindings(compiled.place))
    }
}

/// The roles that are filled before some text is compiled at run time.
pub(crate) struct Given {
    pub roles: Vec<(Name, Option<Sort>)>,
    pub binding: Binding,
}

impl Given {
    /// Members who joined later are unknown to the rulebook, so an `@id` in `lines` reaches them as
    /// one more role.
    pub(crate) fn new(
        state: &State,
        named: &[(Name, MemberId)],
        lines: &[&str],
    ) -> Result<Self, Error> {
        let mut members = named.to_vec();
        for id in runtime::unknown_members(&state.book, lines) {
            if let Some(member) = state.cast.called(&Name::from(id)) {
                let newcomer = (format!("@{id}").into(), member);
                if !members.contains(&newcomer) {
                    members.push(newcomer);
                }
            }
        }
        if members.len() > limits::ROLES {
            return Err(Error::Invalid(format!(
                "there may be at most {} roles",
                limits::ROLES
            )));
        }

        let mut roles = Vec::new();
        let mut slots = Vec::new();
        for (role, member) in members {
            let slot = state.cast.require(member)?;
            roles.push((role, state.cast[slot].sort()));
            slots.push(slot);
        }
        Ok(Self {
            roles,
            binding: Binding::of(slots),
        })
    }
}
