//! Expressions, named quantities and fading rules, for lively worlds.

use super::{Scope, Writer, schema::Type};

/// The named quantities, with their numbers of roles. Each may use those before it.
pub(super) const QUANTITIES: [(&str, usize); 4] =
    [("tide", 0), ("worth", 1), ("regard", 2), ("balance", 2)];

impl Writer {
    /// Arithmetic that nests at most so `deep`.
    pub(super) fn expression(&mut self, scope: &Scope, deep: usize) -> String {
        if deep == 0 || self.dice.one_in(3) {
            return self.term(scope);
        }
        let left = self.expression(scope, deep - 1);
        match self.dice.below(9) {
            0 => format!("abs({left} - 45)"),
            1 => format!("min({left}, {})", self.term(scope)),
            2 => format!("max({left}, {})", self.term(scope)),
            // The divisor is often zero, and then there is no value.
            3 => format!("{left} / (step % 3)"),
            4 => format!("({left}) % 7 * 10"),
            5 => format!("({left}) * {}", self.term(scope)),
            _ => format!(
                "{left} {} {}",
                self.dice.pick(&["+", "-"]),
                self.term(scope)
            ),
        }
    }

    fn term(&mut self, scope: &Scope) -> String {
        let scope = &scope.enclose();
        match self.dice.below(12) {
            0 => self.dice.pick(&["step", "5", "-20"]).to_owned(),
            1 => self.times(scope),
            2 => self.slow_number(scope),
            3 if scope.loops > 0 => self.count(scope),
            4..7 if scope.loops > 0 => self.fold(scope),
            7..9 if scope.loops > 0 && self.reckonable > 0 => {
                match self.dice.pick(&QUANTITIES[..self.reckonable]) {
                    (name, 0) => name.to_owned(),
                    (name, places) => self.apply(name, places, scope),
                }
            }
            _ => self.fact(scope, Type::is_number),
        }
    }

    pub(super) fn slow_number(&mut self, scope: &Scope) -> String {
        let (id, places) = self.dice.pick(&[("age", 1), ("patience", 2)]);
        self.apply(id, places, scope)
    }

    fn fold(&mut self, scope: &Scope) -> String {
        let role = format!("n{}", scope.loops);
        let inside = self.inside(scope).with(&role);
        let fold = self.dice.pick(&["sum", "highest", "lowest", "average"]);
        let each = self.naming(&role, |it| it.expression(&inside, 1));
        match self.dice.below(3) {
            0 => format!("{fold}({role}: {each})"),
            _ => format!("{fold}({role}: {each} if {})", self.condition(&inside)),
        }
    }

    /// A use is budgeted as one loop.
    pub(super) fn named_quantities(&mut self) -> Vec<String> {
        let mut items = Vec::new();
        for (name, places) in QUANTITIES {
            let roles = &["x", "y"][..places];
            let is = self.expression(&Scope::new(roles, 1), 1);
            items.push(format!(
                "Quantity(id: {name:?}, roles: {roles:?}, is: {is:?}),"
            ));
            self.reckonable += 1;
        }
        items
    }

    /// The fields of a rule whose weight fades.
    pub(super) fn fading(&mut self, scope: &Scope) -> String {
        let found = if self.dice.one_in(4) {
            self.threshold(scope)
        } else {
            self.event(scope)
        };
        let window = self.dice.pick(&["within 3", "within 4", "2..4 ago"]);
        let cap = self.sometimes(4, ", cap: 1");
        format!("when: [\"{found} {window}\"], fade: true{cap}")
    }
}
