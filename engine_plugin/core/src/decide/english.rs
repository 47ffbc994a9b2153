//! Puts conditions into words, from each type's own wording.

use crate::{
    Change, Name, Rulebook, Society, Verdict,
    eval::{Binding, View},
    perform::wording::fill_names,
    rulebook::{
        logic::{Args, Asks, Atom, Comparison, Probe, Quantity, Query, Role, Term, Window},
        text::capitalised,
    },
};

/// Gives the words for a role.
pub(crate) type Names<'a> = dyn Fn(Role) -> String + 'a;

struct English<'a> {
    book: &'a Rulebook,
    names: &'a Names<'a>,
}

impl Rulebook {
    pub(crate) fn in_english(&self, query: &Query, names: &Names) -> String {
        capitalised(&English { book: self, names }.all(&query.atoms))
    }

    /// A rule with no conditions is told by what it scales with.
    pub(crate) fn rule_in_english(
        &self,
        rule: &crate::rulebook::rule::Influence,
        names: &Names,
    ) -> String {
        match rule.per.as_ref().filter(|_| rule.when.atoms.is_empty()) {
            Some(per) => capitalised(&English { book: self, names }.quantity(&per.quantity)),
            None => self.in_english(&rule.when, names),
        }
    }

    pub(crate) fn atom_in_english(&self, atom: &Atom, names: &Names) -> String {
        English { book: self, names }.atom(atom)
    }
}

impl View<'_> {
    /// The name of whoever fills a role, or a stand-in while nobody does.
    pub(crate) fn role_name(&self, roles: &[Name], binding: &Binding, role: Role) -> String {
        match (
            self.society.cast.id(binding.get(role)),
            roles.get(usize::from(role)),
        ) {
            (Some(member), _) => self.society.name(member).to_owned(),
            (None, Some(role)) => format!("someone ({role})"),
            (None, None) => "someone".to_owned(),
        }
    }
}

impl Society {
    /// A change in words: "Maya is angry at Theo", or "Maya's warmth toward Theo rose by 10".
    pub fn describe(&self, change: &Change) -> String {
        let Ok(kind) = self
            .book
            .fact_type(&change.key, 1 + usize::from(change.second.is_some()))
        else {
            return format!("{} changed for {}", change.key, self.name(change.first));
        };
        let roles = [
            ("a".into(), change.first),
            ("b".into(), change.second.unwrap_or(change.first)),
        ];
        match (kind.flag, i64::from(change.to) - i64::from(change.from)) {
            (true, _) => self.word(
                if change.to == 1 {
                    &kind.says
                } else {
                    &kind.says_not
                },
                &roles,
            ),
            (false, by) => {
                format!(
                    "{} {} by {}",
                    self.word(&kind.says, &roles),
                    if by < 0 { "fell" } else { "rose" },
                    by.abs()
                )
            }
        }
    }
}

impl English<'_> {
    fn all(&self, atoms: &[Atom]) -> String {
        if atoms.is_empty() {
            "always".to_owned()
        } else {
            join(atoms.iter().map(|atom| self.atom(atom)), " and ")
        }
    }

    fn atom(&self, atom: &Atom) -> String {
        let unless = |holds: bool, text: String| {
            if holds {
                text
            } else {
                format!("it is not so that {text}")
            }
        };
        match atom {
            Atom::Test { probe, holds } => match (probe.test.key.asks, probe.test.key.window) {
                (Asks::Held(comparison, constant), Window::NOW) if !holds => {
                    self.held(probe, comparison.negated(), constant)
                }
                _ => unless(*holds, self.probe(probe)),
            },
            Atom::Compare {
                left,
                comparison,
                right,
                constant,
            } => {
                let right = match (right, *constant) {
                    (None, constant) => constant.to_string(),
                    (Some(right), 0) => self.quantity(right),
                    (Some(right), constant) => format!("{} {constant:+}", self.quantity(right)),
                };
                format!(
                    "{} is {} {right}",
                    self.quantity(left),
                    compared(*comparison)
                )
            }
            Atom::Exists { query, holds } => unless(*holds, self.all(&query.atoms)),
            Atom::Is { args: [a, b], same } => {
                format!(
                    "{} is {}{}",
                    self.term(*a),
                    if *same { "" } else { "not " },
                    self.term(*b)
                )
            }
            Atom::Named {
                condition,
                args,
                holds,
            } => {
                let condition = &self.book.conditions[*condition];
                let roles = condition
                    .roles
                    .iter()
                    .zip(args)
                    .map(|((role, _), &term)| (role.as_str(), self.term(term)));
                let text = match &condition.says {
                    Some(says) => fill_names(says, &roles.collect::<Vec<(&str, String)>>()),
                    None => format!(
                        "“{}” holds of {}",
                        condition.id.replace('_', " "),
                        join(roles.map(|(_, name)| name), " and ")
                    ),
                };
                unless(*holds, text)
            }
            Atom::Ordered(groups) => join(
                groups
                    .iter()
                    .map(|group| join(group.iter().map(|probe| self.probe(probe)), " and ")),
                ", then ",
            ),
            Atom::Knows {
                knower,
                source,
                probe,
                holds,
            } => {
                let source = source
                    .map(|source| format!(" from {}", self.term(source)))
                    .unwrap_or_default();
                format!(
                    "{} {}{source} that {}",
                    self.term(*knower),
                    if *holds { "knows" } else { "does not know" },
                    self.probe(probe)
                )
            }
            Atom::Intends { intent, holds } => unless(
                *holds,
                format!("the intent is to {}", self.book.intents()[intent.0]),
            ),
        }
    }

    fn probe(&self, probe: &Probe) -> String {
        let key = &probe.test.key;
        let kind = &self.book.schema[key.types[0]];
        let text = match key.asks {
            Asks::Held(comparison, constant) => self.held(probe, comparison, constant),
            Asks::Changed(..) if kind.played.is_some() => {
                let verdict = kind.played.filter(|_| key.types.len() < Verdict::ALL.len());
                let verdict = verdict
                    .map(|verdict| format!(" and it was {verdict}"))
                    .unwrap_or_default();
                format!(
                    "{} tried “{}” on {}{verdict}",
                    self.term(probe.args[0]),
                    kind.id,
                    self.term(probe.args[1])
                )
            }
            Asks::Changed(_, most) if kind.is_label() => {
                self.held(probe, Comparison::Equal, most.max(0))
            }
            Asks::Changed(_, most) if kind.flag => {
                format!(
                    "it came about that {}",
                    self.held(probe, Comparison::Equal, most.max(0))
                )
            }
            Asks::Changed(least, most) => {
                let (verb, by) = if least > 0 {
                    ("rose", least)
                } else {
                    ("fell", -most)
                };
                format!(
                    "{} {verb}{}",
                    self.fact(&kind.says, probe.args),
                    if by > 1 {
                        format!(" by {by} or more")
                    } else {
                        String::new()
                    }
                )
            }
        };
        text + &match key.window {
            Window::NOW => String::new(),
            Window::EVER => " at some time".to_owned(),
            Window {
                newest: 0,
                oldest: Some(oldest),
            } => format!(" within the last {oldest} steps"),
            Window {
                newest,
                oldest: None,
            } => format!(" {newest} or more steps ago"),
            Window {
                newest,
                oldest: Some(oldest),
            } => format!(" {newest} to {oldest} steps ago"),
        }
    }

    fn held(&self, probe: &Probe, comparison: Comparison, constant: i32) -> String {
        let kinds = probe.types().iter().map(|&of| &self.book.schema[of]);
        match &self.book.schema[probe.types()[0]] {
            kind if !kind.flag => {
                format!(
                    "{} is {} {constant}",
                    self.fact(&kind.says, probe.args),
                    compared(comparison)
                )
            }
            _ if comparison.holds(1, constant.into()) => {
                join(kinds.map(|kind| self.fact(&kind.says, probe.args)), " or ")
            }
            _ => join(
                kinds.map(|kind| self.fact(&kind.says_not, probe.args)),
                " and ",
            ),
        }
    }

    fn quantity(&self, quantity: &Quantity) -> String {
        match quantity {
            Quantity::Number(of, args) => self.fact(&self.book.schema[*of].says, *args),
            Quantity::Count(query) => {
                format!("the number of cases where {}", self.all(&query.atoms))
            }
            Quantity::Average(query, of, args) => {
                let among = if query.atoms.is_empty() {
                    String::new()
                } else {
                    format!(" where {}", self.all(&query.atoms))
                };
                format!(
                    "the average of {}{among}",
                    self.fact(&self.book.schema[*of].says, *args)
                )
            }
            Quantity::Times(_, probe) => format!("the number of times that {}", self.probe(probe)),
        }
    }

    fn fact(&self, says: &str, [a, b]: Args) -> String {
        fill_names(says, &[("a", self.term(a)), ("b", self.term(b))])
    }

    fn term(&self, term: Term) -> String {
        match term {
            Term::Role(role) => (self.names)(role),
            Term::Member(member) => self.book.cast[usize::from(member)].name.to_string(),
        }
    }
}

fn compared(comparison: Comparison) -> &'static str {
    ["below", "at most", "exactly", "not", "at least", "above"][comparison as usize]
}

fn join(parts: impl Iterator<Item = String>, between: &str) -> String {
    parts.collect::<Vec<String>>().join(between)
}
