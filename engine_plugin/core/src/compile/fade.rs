//! Compiles `fade`, as a `per` that counts a weight of one as many times as is left of the whole.

use super::{quantities::combined, record::Record};
use crate::{
    diagnostic::Problem,
    ids::Step,
    limits,
    rulebook::{
        logic::{Atom, Quantity, Scale},
        rule::Influence,
    },
    syntax::operators::{Fold, Operator, Window},
};

/// How a rule's weight falls.
pub(super) struct Fade {
    /// Of the newest thing that its windowed condition found.
    age: Quantity,
    /// The ages at which the weight is whole, and at which it is gone.
    whole: Step,
    gone: Step,
}

impl Fade {
    /// `None` if the rule doesn't fade, or can't.
    pub(super) fn of(record: Record, influence: &Influence) -> Option<Self> {
        let field = record
            .get("fade")
            .filter(|fade| fade.flag() == Some(true))?;
        let mut windowed = influence.when.atoms.iter().filter_map(Self::along);
        let message = match (windowed.next(), windowed.next()) {
            (Some(fade), None) => return Some(fade),
            (None, _) => "`fade` needs a condition that finds something in a window with an end",
            _ => "`fade` can't tell which of this rule's windows to go by",
        };
        let help = "give the rule one condition such as `snubbed(r, i) within 20`";
        field
            .problems
            .fail(Problem::error(field.span(), message).help(help))
    }

    fn along(atom: &Atom) -> Option<Self> {
        match atom {
            Atom::Test { probe, holds: true } => {
                let Window { newest, oldest } = probe.test.window;
                let oldest = oldest.filter(|&oldest| oldest > newest)?;
                Some(Self {
                    age: Quantity::Age(probe.clone()),
                    whole: newest,
                    gone: oldest + 1,
                })
            }
            Atom::Exists { query, holds: true } => {
                let fade = Self::along(query.atoms.first()?)?;
                Some(Self {
                    age: Quantity::Folded(Fold::Lowest, query.clone(), Box::new(fade.age)),
                    ..fade
                })
            }
            _ => None,
        }
    }

    /// The rule that gives what is left of a weight of this `size`, rounded up, if it weighs one.
    pub(super) fn applied(&self, record: Record, influence: &Influence, size: i32) -> Influence {
        let length = self.gone - self.whole;
        if i64::from(size + 1) * i64::from(length) > i64::from(limits::AMOUNT) {
            record.field.report(format!(
                "a fading weight times its window may be at most {}",
                limits::AMOUNT
            ));
        }
        let mut steps = vec![
            (Operator::Subtract, self.age.clone()),
            (Operator::Multiply, Quantity::Constant(size)),
            (Operator::Add, Quantity::Constant(length - 1)),
            (Operator::Divide, Quantity::Constant(length)),
        ];
        if let Some(Scale {
            quantity,
            shift,
            divisor,
        }) = influence.per.clone()
        {
            let scaling = vec![
                (Operator::Add, Quantity::Constant(shift)),
                (Operator::Divide, Quantity::Constant(divisor)),
            ];
            steps.push((Operator::Multiply, combined(quantity, scaling)));
        }
        let quantity = combined(Quantity::Constant(self.gone), steps);
        Influence {
            per: Some(Scale {
                quantity,
                shift: 0,
                divisor: 1,
            }),
            cap: influence
                .cap
                .map(|cap| cap.saturating_mul(size).min(limits::WEIGHT)),
            ..influence.clone()
        }
    }
}
