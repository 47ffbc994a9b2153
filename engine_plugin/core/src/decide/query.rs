//! Conditions that a game writes at run time.

use crate::{Error, Intent, MemberId, Name, Society, compile::runtime, eval::Binding};

/// Conditions to ask of a society, in the language of rules. Join several with `and`.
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
}

impl Society {
    /// Whether there is any way to fill the question's open roles.
    pub fn holds(&self, question: &Question) -> Result<bool, Error> {
        self.ask(question, |view, query, _, binding| view.any(query, binding))
    }

    /// Every way to fill the question's roles, in cast order. The given roles come first.
    pub fn bindings(&self, question: &Question) -> Result<Vec<Vec<(Name, MemberId)>>, Error> {
        self.ask(question, |view, query, roles, binding| {
            view.all(query, binding)
                .iter()
                .map(|found| found.named(roles, &self.cast))
                .collect()
        })
    }

    /// What the first condition that fails needs, in words; or `None` if the question holds.
    pub fn why_false(&self, question: &Question) -> Result<Option<String>, Error> {
        self.ask(question, |view, query, roles, binding| {
            view.first_failure(query, roles, binding)
        })
    }

    fn ask<T>(
        &self,
        question: &Question,
        ask: impl FnOnce(crate::eval::View, &crate::rulebook::logic::Query, &[Name], &Binding) -> T,
    ) -> Result<T, Error> {
        let compiled = runtime::conditions(self, &question.text, &question.roles)?;
        let viewer = question
            .viewer
            .map(|viewer| self.slot(viewer))
            .transpose()?;
        let intent = question
            .intent
            .as_ref()
            .map(|intent| self.intent_id(intent))
            .transpose()?;
        let answer = self.look(|mut view| {
            (view.viewer, view.intent) = (viewer, intent);
            ask(view, &compiled.value, &compiled.roles, &compiled.binding)
        });
        answer.map_err(|_| Error::TooManyBindings(compiled.place))
    }
}
