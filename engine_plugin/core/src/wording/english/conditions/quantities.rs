//! Puts quantities into words, as noun phrases.

use super::{
    English,
    counts::plural,
    noun::{self, Noun},
    worth_saying,
};
use crate::{
    rulebook::{
        logic::{Argument, Atom, Quantity, Query},
        schema::Direction,
    },
    syntax::operators::{Fold, Operator},
    wording::english::{facts::number, ids, listed},
};

impl English<'_> {
    pub(super) fn quantity(&self, quantity: &Quantity) -> String {
        match quantity {
            Quantity::Constant(value) => value.to_string(),
            Quantity::Step => "the step".to_owned(),
            Quantity::Number(of, args) => self.fill(&number(&self.book.schema[*of]), *args),
            Quantity::Count(query) => self.count(query),
            Quantity::Folded(fold, query, each) => self.folded(*fold, query, each),
            Quantity::Times(wildcards, probe) => {
                let english = self.among_anyone(&wildcards.free);
                format!("the number of times that {}", english.in_turn(probe))
            }
            Quantity::Age(probe) => format!("the steps since {}", self.in_turn(probe)),
            Quantity::Arithmetic(first, rest) => self.arithmetic(first, rest),
            Quantity::Abs(inner) => format!("the size of {}", self.operand(inner)),
            Quantity::Named(definition, args) => self.named_quantity(*definition, args),
        }
    }

    fn count(&self, query: &Query) -> String {
        let atoms = worth_saying(&query.atoms);
        match query.free[..] {
            [role] => format!("the number of {}", self.those_who_fit(role, &atoms)),
            _ => format!(
                "the number of cases where {}",
                self.among_anyone(&query.free).all(&atoms)
            ),
        }
    }

    fn folded(&self, fold: Fold, query: &Query, each: &Quantity) -> String {
        let mut english = self.clone();
        for &(role, sort) in &query.free {
            english = english.calling(role, Noun::unnamed(plural(sort), true));
        }
        let whole = format!("the {} of {}", fold.word(), english.operand(each));

        // Nobody has a number toward themself.
        let mut atoms = worth_saying(&query.atoms);
        atoms.retain(|atom| !matches!(atom, Atom::Is { args, same: false } if args == each.args()));
        match (&query.free[..], &atoms[..]) {
            (_, []) => whole,
            (&[role], _) => format!("{whole} (counting {})", self.those_who_fit(role, &atoms)),
            (_, atoms) => format!("{whole} (where {})", english.all(atoms)),
        }
    }

    fn arithmetic(&self, first: &Quantity, rest: &[(Operator, Quantity)]) -> String {
        rest.iter()
            .fold(self.operand(first), |left, (operator, right)| {
                let right = self.operand(right);
                match operator {
                    Operator::Add => format!("{left} plus {right}"),
                    Operator::Subtract => format!("{left} minus {right}"),
                    Operator::Multiply => format!("{left} times {right}"),
                    Operator::Divide => format!("{left} divided by {right}"),
                    Operator::Remainder => format!("the remainder of {left} over {right}"),
                    Operator::Min => format!("the lesser of {left} and {right}"),
                    Operator::Max => format!("the greater of {left} and {right}"),
                }
            })
    }

    fn operand(&self, quantity: &Quantity) -> String {
        match quantity {
            Quantity::Arithmetic(..) => format!("({})", self.quantity(quantity)),
            _ => self.quantity(quantity),
        }
    }

    fn named_quantity(&self, definition: usize, args: &[Argument]) -> String {
        let named = &self.book.definitions[definition];
        let nouns = args.iter().map(|&term| self.noun(term));
        if let Some(says) = &named.says {
            let roles = named.roles.iter().map(|(role, _)| role.as_str());
            return noun::fill(self.book, says, &Vec::from_iter(roles.zip(nouns)));
        }
        let words = named.id.replace('_', " ");
        match *args {
            [] => format!("the {words}"),
            [only] => self.fill(&ids::number(&named.id, Direction::Undirected), [only; 2]),
            [first, second] => self.fill(
                &ids::number(&named.id, Direction::Directed),
                [first, second],
            ),
            _ => format!("the {words} of {}", listed(nouns.map(|noun| noun.object))),
        }
    }
}
