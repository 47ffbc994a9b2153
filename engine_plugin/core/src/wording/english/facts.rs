//! The wording of a fact, in whatever way it is to be spoken of.

use super::{
    clause::{Aspect, Sentence},
    ids, messages,
};
use crate::{
    rulebook::schema::{FactType, Schema, TypeId},
    syntax::verdict::Verdict,
};

/// How to speak of a flag, a group of flags, an exchange's having been played, or a named condition.
#[derive(Clone)]
pub(in crate::wording) struct FlagWords {
    says: Sentence,
    says_not: Option<Sentence>,
}

impl FlagWords {
    pub(in crate::wording) fn new(says: Sentence) -> Self {
        Self {
            says,
            says_not: None,
        }
    }

    pub(in crate::wording) fn of_type(kind: &FactType) -> Self {
        let sentence = |wording: String| Sentence {
            is_deed: kind.is_label(),
            may_be_plural: kind.about_items && kind.places() == 1,
            ..Sentence::new(wording)
        };
        let says = match &kind.says {
            Some(says) => says.to_string(),
            None => ids::flag(&kind.id, kind.direction, kind.is_label()),
        };
        Self {
            says: sentence(says),
            says_not: kind.says_not.as_ref().map(|it| sentence(it.to_string())),
        }
    }

    /// For the types of a test, which `is_alone` if it names one member. A group goes by its own id.
    pub(in crate::wording) fn of(schema: &Schema, types: &[TypeId], is_alone: bool) -> Self {
        let first = &schema[types[0]];
        if first.played.is_some() {
            let verdict = first.played.filter(|_| types.len() == 1);
            return Self::new(played(&first.id, verdict, is_alone));
        }
        let mut groups = schema.groups.iter();
        match groups.find(|(_, members)| types.len() > 1 && members[..] == *types) {
            Some((id, _)) => {
                let is_deed = types.iter().all(|&of| schema[of].is_label());
                Self::new(Sentence {
                    is_deed,
                    ..Sentence::new(ids::flag(id, first.direction, is_deed))
                })
            }
            None => Self::of_type(first),
        }
    }

    /// Whether it tells of something done, rather than of how things are.
    pub(in crate::wording) fn is_deed(&self) -> bool {
        self.says.is_deed
    }

    /// The same words, with only the first member for their subject.
    pub(in crate::wording) fn one_sided(self) -> Self {
        Self {
            says: self.says.one_sided(),
            ..self
        }
    }

    /// The same words, taken to be in another language.
    pub(in crate::wording) fn foreign(mut self) -> Self {
        for sentence in [&mut self.says].into_iter().chain(&mut self.says_not) {
            sentence.is_foreign = true;
        }
        self
    }

    /// A wording about `{a}` and `{b}`.
    pub(in crate::wording) fn said(&self, aspect: Aspect) -> String {
        match (&self.says_not, aspect) {
            (Some(not), Aspect::IsNot | Aspect::IsNoLonger) => not.said(Aspect::Is),
            (Some(not), Aspect::WasNot) => not.said(Aspect::Was),
            _ => self.says.said(aspect),
        }
    }

    /// That it began or ended, or that it never did.
    pub(in crate::wording) fn change(&self, aspect: Aspect, happened: bool) -> String {
        let change = Sentence {
            is_deed: true,
            ..Sentence::new(self.says.said(aspect))
        };
        match change.wording.strip_prefix("it ") {
            _ if happened => change.wording,
            Some(rest) => format!("it never {rest}"),
            None => change.said(Aspect::WasNever),
        }
    }
}

/// A number as a noun phrase about `{a}` and `{b}`.
pub(crate) fn number(kind: &FactType) -> String {
    match &kind.says {
        Some(says) => says.to_string(),
        None => ids::number(&kind.id, kind.direction),
    }
}

/// That an exchange was played, to one verdict or any.
fn played(exchange: &str, verdict: Option<Verdict>, is_alone: bool) -> Sentence {
    let name = exchange.replace('{', "{{").replace('}', "}}");
    Sentence {
        is_deed: true,
        ..Sentence::new(
            messages::played(verdict, is_alone)
                .english
                .replace("{exchange}", &name),
        )
    }
}
