//! External types and signals. A world that is not hosted spends no draw on them.

use cif_core::{Edit, MemberId, Operation};

use super::{Scope, Writer, schema::Type};

pub(super) const HOST_ITEMS: &str = r#"Flags(name: "stance", external: true, types: ["armed"]),
Flags(name: "sense", direction: Directed, external: true, types: ["sees"]),
Flags(name: "range", direction: Reciprocal, external: true, default: true, types: ["near"]),
Numbers(name: "body", external: true, default: 40, types: ["vigour"]),
Numbers(name: "menace", direction: Directed, external: true, default: 40, types: ["threat"]),
Group(id: "alert", types: ["armed", "sad"]),
Group(id: "shifty", types: ["armed", "spy"]),
Start(["armed(@p0)", "sees(@p1, _)", "vigour(@p1) = 70"]),
Signal(name: "dawn"),
Signal(name: "fight", roles: ["attacker", "defender"], numbers: ["ferocity"]),"#;

// Each id, with its number of places.
const FLAGS: [(&str, usize); 3] = [("armed", 1), ("sees", 2), ("near", 2)];
const NUMBERS: [(&str, usize); 2] = [("vigour", 1), ("threat", 2)];
const GROUPS: [(&str, usize); 2] = [("alert", 1), ("shifty", 1)];

impl Writer {
    /// In a hosted world, true once in `odds` times.
    pub(crate) fn involves_host(&mut self, odds: usize) -> bool {
        self.shape.hosted && self.dice.one_in(odds)
    }

    pub(super) fn external_condition(&mut self, scope: &Scope) -> String {
        let not = self.not();
        let operator = self.dice.pick(&["<", ">", ">=", "!="]);
        match self.dice.below(8) {
            0 | 1 => format!("{} {operator} 40", self.one_of(&NUMBERS, scope)),
            2 => {
                let number = self.one_of(&NUMBERS, scope);
                format!("{number} {operator} {}", self.fact(scope, Type::is_number))
            }
            3 => format!("{not}{}", self.one_of(&GROUPS, scope)),
            4 => {
                let knower = self.person(scope);
                let known = self.dice.pick(&[&FLAGS[..], &GROUPS[..]]);
                format!("{not}knows({knower}, {})", self.one_of(known, scope))
            }
            5 if scope.loops > 0 => format!("{not}{}", self.apply_wild("sees", 2, scope)),
            _ => format!("{not}{}", self.one_of(&FLAGS, scope)),
        }
    }

    /// An effect that only a report may have.
    pub(crate) fn external_effect(&mut self, scope: &Scope) -> String {
        let not = self.not();
        match self.dice.below(5) {
            0 => format!("{not}sees({}, _)", self.person(scope)),
            1 => format!("{} += 15", self.one_of(&NUMBERS, scope)),
            2 => format!("not {}", self.one_of(&GROUPS, scope)),
            _ => format!("{not}{}", self.one_of(&FLAGS, scope)),
        }
    }

    pub(super) fn external_edit(&mut self, first: MemberId, second: MemberId) -> Edit {
        let (types, values) = if self.dice.one_in(2) {
            (&FLAGS[..], &[0, 1][..])
        } else {
            (&NUMBERS[..], &[10, 40, 90][..])
        };
        let operation = Operation::Set(self.dice.pick(values));

        // The first of each list is about one member.
        let fitting = if first == second { &types[..1] } else { types };
        let (id, places) = self.dice.pick(fitting);
        Edit::new(id, first, (places == 2).then_some(second), operation)
    }

    pub(crate) fn emission(&mut self, scope: &Scope) -> String {
        if self.dice.one_in(4) {
            return "emit dawn".to_owned();
        }

        let people = self.people(scope, 2).join(", ");
        format!("emit fight({people}, {})", self.dice.pick(&[-2, 0, 3]))
    }

    /// A fact of one of these types.
    fn one_of(&mut self, types: &[(&str, usize)], scope: &Scope) -> String {
        let (id, places) = self.dice.pick(types);
        self.apply(id, places, scope)
    }
}
