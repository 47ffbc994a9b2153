//! Things that the host game says have happened.

use super::{
    act::{Detail, Performance, Played},
    effects,
};
use crate::{
    compile::runtime,
    decide::question::Given,
    error::Error,
    eval::Engine,
    ids::MemberId,
    name::Name,
    rulebook::{
        cause::{Basis, Cause},
        effect::Effect,
        rule::Act,
    },
    state::{history::Happening, link::Link},
};

/// Something that happened in the host game, to be logged and witnessed like an exchange.
///
/// ```
/// # use cif_core::*;
/// # fn steal(society: &mut Society, thief: MemberId, baker: MemberId) -> Result<(), Error> {
/// let theft = Report::new("theft", ["stole(thief, victim)"])
///     .by("thief", thief)
///     .about("victim", baker)
///     .retold("{thief} took a pie from {victim}");
/// society.report(&theft)?;
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Report<M = MemberId> {
    name: Name,
    effects: Vec<String>,
    roles: Vec<(Name, M)>,
    present: Vec<M>,
    retold: Option<Name>,
    private: bool,
    answers: Vec<i64>,
}

impl<M: Copy> Report<M> {
    /// A happening of this name, with effects in the language of rules.
    pub fn new(
        name: impl Into<Name>,
        effects: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let effects = effects.into_iter().map(Into::into).collect();
        Self {
            name: name.into(),
            effects,
            roles: Vec::new(),
            present: Vec::new(),
            retold: None,
            private: false,
            answers: Vec::new(),
        }
    }

    /// Fills a role with someone who takes part, and so knows of it. The first is where it happens.
    #[must_use]
    pub fn by(self, role: impl Into<Name>, member: M) -> Self {
        self.about(role, member).seen_by([member])
    }

    /// Fills a role with someone or something that need not be there.
    #[must_use]
    pub fn about(mut self, role: impl Into<Name>, member: M) -> Self {
        self.roles.push((role.into(), member));
        self
    }

    /// Adds witnesses.
    #[must_use]
    pub fn seen_by(mut self, witnesses: impl IntoIterator<Item = M>) -> Self {
        self.present.extend(witnesses);
        self
    }

    /// Keeps it from onlookers: only those named here know of it.
    #[must_use]
    pub fn private(self) -> Self {
        Self {
            private: true,
            ..self
        }
    }

    /// How scenes retell it.
    #[must_use]
    pub fn retold(self, text: impl Into<Name>) -> Self {
        Self {
            retold: Some(text.into()),
            ..self
        }
    }

    /// Names an earlier happening that it came from, in a world that keeps causes.
    #[must_use]
    pub fn because(mut self, happening: i64) -> Self {
        self.answers.push(happening);
        self
    }

    /// Whoever was first named with [`by`](Self::by).
    #[doc(hidden)]
    pub fn doer(&self) -> Option<M>
    where
        M: PartialEq,
    {
        let mut present = self.present.iter().copied();
        present.find(|member| self.roles.iter().any(|(_, other)| other == member))
    }

    /// The same report with its members named another way, as a plugin maps entities to members.
    #[doc(hidden)]
    pub fn try_map<N, E>(&self, convert: impl Fn(M) -> Result<N, E>) -> Result<Report<N>, E> {
        Ok(Report {
            name: self.name.clone(),
            effects: self.effects.clone(),
            roles: self
                .roles
                .iter()
                .map(|(role, member)| Ok((role.clone(), convert(*member)?)))
                .collect::<Result<_, E>>()?,
            present: self
                .present
                .iter()
                .map(|&member| convert(member))
                .collect::<Result<_, E>>()?,
            retold: self.retold.clone(),
            private: self.private,
            answers: self.answers.clone(),
        })
    }
}

/// Applies a report's effects and logs it. If it has mistakes, nothing changes.
pub(crate) fn report(engine: &mut Engine, report: &Report) -> Result<Played, Error> {
    let state = engine.state();
    for &member in &report.present {
        state.cast.require(member)?;
    }
    let retold = report.retold.as_deref();
    let lines: Vec<&str> = report
        .effects
        .iter()
        .map(String::as_str)
        .chain(retold)
        .collect();
    let given = Given::new(state, &report.roles, &lines)?;
    let compiled = runtime::effects(&state.book, &report.effects, retold, &given.roles)?;

    let causes = report
        .answers
        .iter()
        .filter(|&&cause| state.history.get(cause).is_some());
    let performance = Performance {
        cause: Cause::Report(report.name.clone()),
        act: &Act {
            effects: compiled.value,
            retold: report.retold.clone(),
            ..Act::default()
        },
        roles: &compiled.roles,
        binding: given.binding,
        present: &report.present,
        private: report.private,
        origin: Vec::from_iter(causes.map(|&cause| Link::new(cause, Basis::Answer))).into(),
    };
    performance.play(engine, Detail::Bare)
}

/// Applies effects without logging them, if all that they do is write external types. Returns the
/// happening that was left out of history, or `None` if they do more and so were not applied.
pub(crate) fn write_external(engine: &mut Engine, text: &str) -> Result<Option<Happening>, Error> {
    let state = engine.state();
    let lines = [text];
    let given = Given::new(state, &[], &lines)?;
    let compiled = runtime::effects(&state.book, &[text.to_owned()], None, &given.roles)?;

    let is_external = |effect: &Effect| match *effect {
        Effect::Write { of, .. } | Effect::WriteAll { of, .. } | Effect::Compute { of, .. } => {
            state.book.schema[of].external
        }
        _ => false,
    };
    if !compiled.value.iter().all(is_external) {
        return Ok(None);
    }

    let binding = given.binding;
    let mut draft = Happening::draft(state.now, Cause::Edit, Vec::new());
    effects::apply(engine, &compiled.value, &binding, &mut draft);
    Ok(Some(draft))
}
