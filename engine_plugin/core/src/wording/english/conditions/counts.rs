//! Puts into words how many fit, and comparisons.

use super::{English, noun::Noun, probes::compared, worth_saying};
use crate::{
    rulebook::logic::{Atom, Quantity, Query, Role, Sort},
    syntax::operators::Comparison,
    wording::english::listed,
};

/// How many fill a role.
#[derive(Clone, Copy, PartialEq)]
enum HowMany {
    None,
    Any,
    Compared(Comparison, i32),
}

impl HowMany {
    fn of(comparison: Comparison, constant: i32) -> Self {
        use Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        match (comparison, constant) {
            (Equal | AtMost, 0) | (Less, 1) => Self::None,
            (Unequal | Greater, 0) | (AtLeast, 1) => Self::Any,
            _ => Self::Compared(comparison, constant),
        }
    }

    fn noun(self, sort: Sort) -> Noun {
        let [none, any, one, several] = match sort {
            Sort::Person => ["nobody", "someone", "person", "people"],
            Sort::Item => ["nothing", "something", "thing", "things"],
        };
        match self {
            Self::None => Noun::unnamed(none, false),
            Self::Any => Noun::unnamed(any, false),
            Self::Compared(comparison, 1) => {
                Noun::unnamed(&format!("{} 1 {one}", counted(comparison)), false)
            }
            Self::Compared(comparison, count) => {
                Noun::unnamed(&format!("{} {count} {several}", counted(comparison)), true)
            }
        }
    }
}

impl English<'_> {
    /// Says that somebody can fill a query's roles, or that nobody can.
    pub(super) fn exists(&self, query: &Query, holds: bool) -> String {
        let atoms = worth_saying(&query.atoms);
        let how_many = if holds { HowMany::Any } else { HowMany::None };
        match (&query.free[..], &atoms[..]) {
            ([], [only]) => self.atom(only, holds),
            ([], _) if holds => self.all(&atoms),
            ([], _) => format!("it is not true that {}", self.all(&atoms)),
            (&[role], _) => self.quantified(role, how_many, &atoms),
            (&[(first, sort), ref others @ ..], _) => {
                let english = self.among_others(others, holds);
                match atoms[..] {
                    [only] => english.said_of((first, sort), how_many, "", only),
                    _ => english.calling(first, how_many.noun(sort)).all(&atoms),
                }
            }
        }
    }

    /// Says that nobody can fill one role.
    pub(super) fn nobody(&self, role: (Role, Sort), atoms: &[&Atom]) -> String {
        self.quantified(role, HowMany::None, atoms)
    }

    pub(super) fn comparison(
        &self,
        left: &Quantity,
        comparison: Comparison,
        right: Option<&Quantity>,
        constant: i32,
    ) -> String {
        match (left, right) {
            (Quantity::Count(query), None) if let [role] = query.free[..] => {
                let how_many = HowMany::of(comparison, constant);
                self.quantified(role, how_many, &worth_saying(&query.atoms))
            }
            (Quantity::Times(wildcards, probe), None)
                if HowMany::of(comparison, constant) == HowMany::None =>
            {
                let atom = Atom::Test {
                    probe: probe.clone(),
                    holds: true,
                };
                let atoms = vec![(atom, wildcards.span)];
                self.exists(
                    &Query::new(atoms, wildcards.free.clone(), 0, wildcards.span),
                    false,
                )
            }
            (Quantity::Times(wildcards, probe), None) => {
                let english = self.among_anyone(&wildcards.free);
                let how_often = match constant {
                    1 => "once".to_owned(),
                    2 => "twice".to_owned(),
                    _ => format!("{constant} times"),
                };
                let comparison = counted(comparison).replace("fewer", "less");
                english.happened(probe, &format!(" {comparison} {how_often}"))
            }
            (_, None) => format!(
                "{} is {}{constant}",
                self.quantity(left),
                compared(comparison)
            ),
            (_, Some(right)) => {
                let is = match comparison {
                    Comparison::Equal => "the same as ",
                    Comparison::Unequal => "not the same as ",
                    _ => compared(comparison),
                };
                let (left, right) = (self.quantity(left), self.quantity(right));
                format!("{left} is {is}{right}{}", shifted(constant))
            }
        }
    }

    /// Says how many fit some conditions. Where it can, it says all but one of them in a relative
    /// clause: "Ann is friends with two people who are shy".
    fn quantified(&self, (role, sort): (Role, Sort), how_many: HowMany, atoms: &[&Atom]) -> String {
        let noun = how_many.noun(sort);
        let relative = |atom| self.relative((role, sort), noun.is_plural, atom);
        let main = atoms.iter().position(|atom| relative(atom).is_none());
        let main = main.unwrap_or(0);
        let others = (0..atoms.len()).filter(|&at| at != main);
        let clauses: Option<Vec<String>> = others.map(|at| relative(atoms[at])).collect();

        match (atoms.get(main), clauses) {
            (None, _) => format!("there {} {}", is_or_are(&noun), noun.subject),
            (Some(main), Some(clauses)) if clauses.is_empty() => {
                self.said_of((role, sort), how_many, "", main)
            }
            (Some(main), Some(clauses)) => {
                let which = format!(" {} {}", who(sort), listed(clauses));
                self.said_of((role, sort), how_many, &which, main)
            }
            (Some(_), None) => {
                let fit = if noun.is_plural { "fit" } else { "fits" };
                let conditions = self.calling(role, they()).all(atoms);
                format!("{} {fit} this: {conditions}", noun.subject)
            }
        }
    }

    /// Says a condition of so many members, with a clause that says `which`. "Nobody" can only open
    /// a sentence: further on it would deny the wrong verb, so the whole is denied of "anyone".
    fn said_of(
        &self,
        (role, sort): (Role, Sort),
        how_many: HowMany,
        which: &str,
        atom: &Atom,
    ) -> String {
        let noun = how_many.noun(sort);
        let calling = |words: &str| {
            self.calling(
                role,
                Noun::unnamed(&format!("{words}{which}"), noun.is_plural),
            )
        };
        let said = calling(&noun.subject).atom(atom, true);
        if how_many != HowMany::None || said.starts_with(&noun.subject) {
            return said;
        }
        let is_number = match atom {
            Atom::Test { probe, .. } => !self.book.schema[probe.types()[0]].flag,
            _ => matches!(atom, Atom::Compare { .. }),
        };
        let words = match (sort, is_number) {
            (Sort::Person, false) => "anyone",
            (Sort::Person, true) => "everyone",
            (Sort::Item, false) => "anything",
            (Sort::Item, true) => "everything",
        };
        calling(words).atom(atom, false)
    }

    /// "people who are shy", or "people that Ann is friends with".
    pub(super) fn those_who_fit(&self, (role, sort): (Role, Sort), atoms: &[&Atom]) -> String {
        let clause = |&atom: &&Atom| match self.relative((role, sort), true, atom) {
            Some(clause) => format!("{} {clause}", who(sort)),
            None => {
                let clause = self.calling(role, they()).atom(atom, true);
                match clause.split_once(" them") {
                    Some((before, after)) => format!("that {before}{after}"),
                    None => format!("where {clause}"),
                }
            }
        };
        let clauses = listed(atoms.iter().map(clause));
        format!("{} {clauses}", plural(sort)).trim_end().to_owned()
    }

    /// What follows "who" in a condition whose subject is a role, if it is.
    fn relative(&self, (role, sort): (Role, Sort), is_plural: bool, atom: &Atom) -> Option<String> {
        let who = who(sort);
        let english = self.calling(role, Noun::pronoun([who, "them", "their"], is_plural));
        let clause = english.atom(atom, true);
        Some(clause.strip_prefix(who)?.strip_prefix(' ')?.to_owned())
    }

    /// Calls some roles "someone", and then "someone else".
    pub(super) fn among_anyone(&self, roles: &[(Role, Sort)]) -> Self {
        match roles.split_first() {
            Some((&(first, sort), others)) => self
                .calling(first, HowMany::Any.noun(sort))
                .among_others(others, true),
            None => self.clone(),
        }
    }

    fn among_others(&self, roles: &[(Role, Sort)], is_positive: bool) -> Self {
        let mut english = self.clone();
        for &(role, sort) in roles {
            let words = match (sort, is_positive) {
                (Sort::Person, true) => "someone else",
                (Sort::Person, false) => "anyone",
                (Sort::Item, true) => "something",
                (Sort::Item, false) => "anything",
            };
            english = english.calling(role, Noun::unnamed(words, false));
        }
        english
    }
}

/// The words before a count.
pub(super) fn counted(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "fewer than",
        Comparison::AtMost => "at most",
        Comparison::Equal => "exactly",
        Comparison::Unequal => "other than",
        Comparison::AtLeast => "at least",
        Comparison::Greater => "more than",
    }
}

/// What is added to a quantity, after a space.
pub(super) fn shifted(constant: i32) -> String {
    match constant {
        0 => String::new(),
        1.. => format!(" plus {constant}"),
        _ => format!(" minus {}", -constant),
    }
}

fn they() -> Noun {
    Noun::pronoun(["they", "them", "their"], true)
}

fn who(sort: Sort) -> &'static str {
    match sort {
        Sort::Person => "who",
        Sort::Item => "that",
    }
}

pub(super) fn plural(sort: Sort) -> &'static str {
    match sort {
        Sort::Person => "people",
        Sort::Item => "things",
    }
}

fn is_or_are(noun: &Noun) -> &'static str {
    if noun.is_plural { "are" } else { "is" }
}
