//! Puts quantities into words in any language. Arithmetic is written in symbols.

use super::Conditions;
use crate::{
    rulebook::logic::{Quantity, Query},
    syntax::operators::{Comparison, Fold, Operator},
    wording::english::{conditions::worth_saying, messages},
};

impl Conditions<'_> {
    /// Compares an amount with another plus a constant, or with the constant alone.
    pub(super) fn compared(
        &self,
        left: &str,
        comparison: Comparison,
        right: Option<&Quantity>,
        constant: i32,
    ) -> String {
        let right = match (right, constant) {
            (None, _) => constant.to_string(),
            (Some(right), 0) => self.quantity(right),
            (Some(right), 1..) => format!("{} + {constant}", self.quantity(right)),
            (Some(right), _) => format!("{} - {}", self.quantity(right), constant.unsigned_abs()),
        };
        let message = match comparison {
            Comparison::Less => &messages::BELOW,
            Comparison::AtMost => &messages::AT_MOST,
            Comparison::Equal => &messages::EQUAL,
            Comparison::Unequal => &messages::UNEQUAL,
            Comparison::AtLeast => &messages::AT_LEAST,
            Comparison::Greater => &messages::ABOVE,
        };
        self.narrator.say(
            message,
            &[("left", left.into()), ("right", (&right).into())],
        )
    }

    pub(super) fn quantity(&self, quantity: &Quantity) -> String {
        let narrator = self.narrator;
        match quantity {
            Quantity::Constant(value) => value.to_string(),
            Quantity::Step => narrator.say(&messages::THE_STEP, &[]),
            Quantity::Number(of, args) => {
                narrator.number(&narrator.book.schema[*of], args.map(|arg| self.who(arg)))
            }
            Quantity::Count(query) => {
                let (lettered, letters) = self.lettered(&query.free);
                let clause = lettered.all(&worth_saying(&query.atoms));
                narrator.say(
                    &messages::COUNT,
                    &[("letters", (&letters).into()), ("clause", (&clause).into())],
                )
            }
            Quantity::Folded(fold, query, each) => self.folded(*fold, query, each),
            Quantity::Times(wildcards, probe) => narrator.wrap(
                &messages::TIMES,
                &self.among_anyone(&wildcards.free).probe(probe, true),
            ),
            Quantity::Age(probe) => narrator.wrap(&messages::AGE, &self.probe(probe, true)),
            Quantity::Arithmetic(first, rest) => rest
                .iter()
                .fold(self.operand(first), |left, (operator, right)| {
                    worked(&left, *operator, &self.operand(right))
                }),
            Quantity::Abs(inner) => format!("|{}|", self.quantity(inner)),
            Quantity::Named(definition, args) => self.named(*definition, args),
        }
    }

    fn folded(&self, fold: Fold, query: &Query, each: &Quantity) -> String {
        let (lettered, _) = self.lettered(&query.free);
        let message = match fold {
            Fold::Sum => &messages::SUM,
            Fold::Average => &messages::AVERAGE,
            Fold::Highest => &messages::HIGHEST,
            Fold::Lowest => &messages::LOWEST,
        };
        let whole = self
            .narrator
            .say(message, &[("number", (&lettered.operand(each)).into())]);
        if query.atoms.is_empty() {
            return whole;
        }
        let clause = lettered.all(&worth_saying(&query.atoms));
        self.narrator.say(
            &messages::COUNTING,
            &[("number", (&whole).into()), ("clause", (&clause).into())],
        )
    }

    fn operand(&self, quantity: &Quantity) -> String {
        match quantity {
            Quantity::Arithmetic(..) => format!("({})", self.quantity(quantity)),
            _ => self.quantity(quantity),
        }
    }
}

fn worked(left: &str, operator: Operator, right: &str) -> String {
    match operator {
        Operator::Add => format!("{left} + {right}"),
        Operator::Subtract => format!("{left} - {right}"),
        Operator::Multiply => format!("{left} × {right}"),
        Operator::Divide => format!("{left} ÷ {right}"),
        Operator::Remainder => format!("{left} mod {right}"),
        Operator::Min => format!("min({left}, {right})"),
        Operator::Max => format!("max({left}, {right})"),
    }
}
