//! Compiles comparisons.

use super::{context::Context, quantities::shifted};
use crate::{
    diagnostic::Problem,
    rulebook::logic::{Atom, Quantity},
    span::Span,
    syntax::condition::{self as ast, Comparing, During},
};

impl Context<'_> {
    /// One fact and a constant make a probe, which can look back. Anything else is about the present.
    pub(super) fn comparison(&mut self, written: &Comparing, span: Span) -> Option<Atom> {
        let Comparing {
            left,
            comparison,
            right,
            window,
            during,
            ..
        } = written;
        if let ast::Quantity::Number(fact) = left
            && self.is_fact(fact)
            && self.is_constant(right)
        {
            let Quantity::Constant(constant) = self.quantity(right, span)? else {
                unreachable!("constants are worked out as they are compiled")
            };
            let probe = ast::Probe {
                fact: fact.clone(),
                asks: ast::Asks::Number(*comparison, constant),
                window: *window,
            };
            return self.probe_atom(&probe, *during, span);
        }

        let left = self.quantity(left, span);
        let right = self.quantity(right, span)?;
        let left = left?;
        if window.is_some() || *during != During::Sometime {
            let message = "only one fact and a constant can be compared over a window";
            let help = "this is about the present; to look back, let a trigger set a label";
            return self.problems.fail(Problem::error(span, message).help(help));
        }
        if let (Quantity::Constant(left), Quantity::Constant(right)) = (&left, &right)
            && !written.names_anything()
        {
            let holds = comparison.holds((*left).into(), (*right).into());
            let message = format!("this {} holds", if holds { "always" } else { "never" });
            self.problems.push(Problem::warning(span, message));
        }
        let (right, constant) = match shifted(right) {
            (Quantity::Constant(constant), _) => (None, constant),
            (right, constant) => (Some(right), constant),
        };
        Some(Atom::Compare {
            left,
            comparison: *comparison,
            right,
            constant,
        })
    }

    /// Whether an expression has one value, whoever is asked and whenever.
    fn is_constant(&self, quantity: &ast::Quantity) -> bool {
        match quantity {
            ast::Quantity::Constant(_) => true,
            ast::Quantity::Name(word) => self.named_quantity(&word.name).is_some_and(|at| {
                matches!(self.book.definitions[at].value, Some(Quantity::Constant(_)))
            }),
            ast::Quantity::Arithmetic { first, rest, .. } => {
                self.is_constant(first) && rest.iter().all(|(_, operand)| self.is_constant(operand))
            }
            _ => false,
        }
    }
}

impl Comparing {
    /// A named constant may be a switch, which is meant to make a condition always hold, or never.
    fn names_anything(&self) -> bool {
        !matches!(
            (&self.left, &self.right),
            (ast::Quantity::Constant(_), ast::Quantity::Constant(_))
        )
    }
}
