//! Puts conditions into words, from each type's own wording.

use super::writer::fill_names;
use crate::{
    eval::binding::Binding,
    name::Name,
    rulebook::{
        Book,
        logic::{Args, Argument, Asks, Atom, Probe, Quantity, Query, Role},
        rule::Influence,
        text::capitalised,
    },
    state::cast::Cast,
    syntax::{
        operators::{Comparison, Window},
        verdict::Verdict,
    },
};

/// Words for the conditions of one world.
pub(crate) struct English<'a> {
    pub book: &'a Book,
    /// Gives the words for a role.
    pub names: &'a dyn Fn(Role) -> String,
}

/// The name of whoever fills a role, or a stand-in while nobody does.
pub(crate) fn role_name(cast: &Cast, roles: &[Name], binding: &Binding, role: Role) -> String {
    match (cast.id(binding.get(role)), roles.get(usize::from(role))) {
        (Some(member), _) => cast.name(member).to_owned(),
        (None, Some(role)) => format!("someone ({role})"),
        (None, None) => "someone".to_owned(),
    }
}

impl English<'_> {
    /// A query as a sentence without its full stop.
    pub(crate) fn query(&self, query: &Query) -> String {
        capitalised(&self.all(&query.atoms))
    }

    /// A rule with no conditions is told by what it scales with.
    pub(super) fn rule(&self, rule: &Influence) -> String {
        match &rule.per {
            Some(per) if rule.when.atoms.is_empty() => capitalised(&self.quantity(&per.quantity)),
            _ => self.query(&rule.when),
        }
    }

    pub(super) fn atom(&self, atom: &Atom) -> String {
        match atom {
            Atom::Test { probe, holds } => match probe.test.asks {
                Asks::Held(comparison, constant) if !holds && probe.test.window == Window::NOW => {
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
            Atom::Is {
                args: [one, other],
                same,
            } => {
                let is = if *same { "is" } else { "is not" };
                format!("{} {is} {}", self.term(*one), self.term(*other))
            }
            Atom::Named {
                condition,
                args,
                holds,
            } => unless(*holds, self.named(*condition, args)),
            Atom::Ordered(groups) => {
                let together =
                    |group: &Vec<Probe>| join(group.iter().map(|probe| self.probe(probe)), " and ");
                join(groups.iter().map(together), ", then ")
            }
            Atom::Knows {
                knower,
                source,
                probe,
                holds,
            } => {
                let knower = self.term(*knower);
                let knows = if *holds { "knows" } else { "does not know" };
                let fact = self.probe(probe);
                match source {
                    Some(source) => {
                        format!("{knower} {knows} from {} that {fact}", self.term(*source))
                    }
                    None => format!("{knower} {knows} that {fact}"),
                }
            }
            Atom::Intends { intent, holds } => {
                let intent = &self.book.intents()[intent.0];
                unless(*holds, format!("the intent is to {intent}"))
            }
        }
    }

    fn all(&self, atoms: &[Atom]) -> String {
        if atoms.is_empty() {
            return "always".to_owned();
        }
        join(atoms.iter().map(|atom| self.atom(atom)), " and ")
    }

    fn named(&self, condition: usize, args: &[Argument]) -> String {
        let condition = &self.book.conditions[condition];
        let roles = condition.roles.iter().map(|(role, _)| role.as_str());
        let names = args.iter().map(|&term| self.term(term));
        match &condition.says {
            Some(says) => fill_names(says, &roles.zip(names).collect::<Vec<_>>()),
            None => format!(
                "“{}” holds of {}",
                condition.id.replace('_', " "),
                join(names, " and ")
            ),
        }
    }

    fn probe(&self, probe: &Probe) -> String {
        let text = match probe.test.asks {
            Asks::Held(comparison, constant) => self.held(probe, comparison, constant),
            Asks::Changed(least, most) => self.changed(probe, least, most),
        };
        match probe.test.window {
            Window::NOW => text,
            Window::EVER => format!("{text} at some time"),
            Window {
                newest: 0,
                oldest: Some(oldest),
            } => format!("{text} within the last {oldest} steps"),
            Window {
                newest,
                oldest: None,
            } => format!("{text} {newest} or more steps ago"),
            Window {
                newest,
                oldest: Some(oldest),
            } => format!("{text} {newest} to {oldest} steps ago"),
        }
    }

    fn held(&self, probe: &Probe, comparison: Comparison, constant: i32) -> String {
        let first = &self.book.schema[probe.types()[0]];
        let kinds = probe.types().iter().map(|&of| &self.book.schema[of]);
        if !first.flag {
            let number = self.fact(&first.says, probe.args);
            format!("{number} is {} {constant}", compared(comparison))
        } else if comparison.holds(1, constant.into()) {
            join(kinds.map(|kind| self.fact(&kind.says, probe.args)), " or ")
        } else {
            join(
                kinds.map(|kind| self.fact(&kind.says_not, probe.args)),
                " and ",
            )
        }
    }

    fn changed(&self, probe: &Probe, least: i32, most: i32) -> String {
        let kind = &self.book.schema[probe.types()[0]];
        if let Some(verdict) = kind.played {
            let [initiator, responder] = probe.args.map(|term| self.term(term));
            let tried = format!("{initiator} tried “{}” on {responder}", kind.id);
            let is_any_verdict = probe.types().len() == Verdict::ALL.len();
            return if is_any_verdict {
                tried
            } else {
                format!("{tried} and it was {verdict}")
            };
        }
        if kind.flag {
            let now = self.held(probe, Comparison::Equal, most.max(0));
            return if kind.is_label() {
                now
            } else {
                format!("it came about that {now}")
            };
        }
        let number = self.fact(&kind.says, probe.args);
        let (verb, by) = if least > 0 {
            ("rose", least)
        } else {
            ("fell", -most)
        };
        if by > 1 {
            format!("{number} {verb} by {by} or more")
        } else {
            format!("{number} {verb}")
        }
    }

    fn quantity(&self, quantity: &Quantity) -> String {
        match quantity {
            Quantity::Number(of, args) => self.fact(&self.book.schema[*of].says, *args),
            Quantity::Count(query) => {
                format!("the number of cases where {}", self.all(&query.atoms))
            }
            Quantity::Average(query, of, args) => {
                let number = self.fact(&self.book.schema[*of].says, *args);
                match &query.atoms[..] {
                    [] => format!("the average of {number}"),
                    atoms => format!("the average of {number} where {}", self.all(atoms)),
                }
            }
            Quantity::Times(_, probe) => format!("the number of times that {}", self.probe(probe)),
        }
    }

    fn fact(&self, says: &str, [first, second]: Args) -> String {
        fill_names(says, &[("a", self.term(first)), ("b", self.term(second))])
    }

    fn term(&self, term: Argument) -> String {
        match term {
            Argument::Role(role) => (self.names)(role),
            Argument::Member(member) => self.book.cast[usize::from(member)].name.to_string(),
        }
    }
}

fn unless(holds: bool, text: String) -> String {
    if holds {
        text
    } else {
        format!("it is not so that {text}")
    }
}

fn compared(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "below",
        Comparison::AtMost => "at most",
        Comparison::Equal => "exactly",
        Comparison::Unequal => "not",
        Comparison::AtLeast => "at least",
        Comparison::Greater => "above",
    }
}

fn join(parts: impl Iterator<Item = String>, between: &str) -> String {
    parts.collect::<Vec<String>>().join(between)
}
