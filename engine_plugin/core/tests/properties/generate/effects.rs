//! Effects, edits and scenes.

use cif_core::{Edit, MemberId, Operation};

use super::{Density, Scope, Writer, schema::Type};

impl Writer {
    pub(crate) fn effects(&mut self, scope: &Scope) -> Vec<String> {
        (0..=self.dice.below(2))
            .map(|_| self.effect(scope))
            .collect()
    }

    pub(super) fn effect(&mut self, scope: &Scope) -> String {
        if self.is_lively(3) {
            return self.lively_effect(scope);
        }
        match self.dice.below(24) {
            0..10 => format!("{}{}", self.not(), self.fact(scope, Type::is_flag)),
            10..16 => {
                let number = self.fact(scope, Type::is_number);
                let operator = self.dice.pick(&["+=", "-=", "="]);
                format!("{number} {operator} {}", self.dice.pick(&[10, 20, 40, 70]))
            }
            16 => format!("not {}", self.fact(scope, Type::is_group)),
            17 => self.toward_everyone(scope),
            18 | 19 => self.telling("tell", scope, Type::is_flag_or_group),
            20 | 21 => self.telling("lie", scope, Type::is_flag),
            22 => self.item_effect(scope),
            _ => {
                let place = self.dice.pick(&["@club", "@park"]);
                let person = self.person(scope);
                let place = if person == place { "@p0" } else { place };
                format!("not at({person}, _) and at({person}, {place})")
            }
        }
    }

    fn toward_everyone(&mut self, scope: &Scope) -> String {
        let id = self.pick_type(Type::is_tie).id;
        let person = self.person(scope);
        let sets = self.shape.density == Density::Dense && self.dice.one_in(3);
        let not = if sets { "" } else { "not " };
        if self.dice.one_in(2) {
            format!("{not}{id}({person}, _)")
        } else {
            format!("{not}{id}(_, {person})")
        }
    }

    fn telling(&mut self, verb: &str, scope: &Scope, fits: fn(&Type) -> bool) -> String {
        let people = self.people(scope, 2).join(", ");
        format!("{verb}({people}, {})", self.fact(scope, fits))
    }

    fn item_effect(&mut self, scope: &Scope) -> String {
        let item = self.dice.pick(&["@rose", "@sock"]);
        let not = self.not();
        match self.dice.pick(&["likes", "hides", "fancy"]) {
            "fancy" => format!("{not}fancy({item})"),
            id => format!("{not}{id}({}, {item})", self.person(scope)),
        }
    }

    /// A direct edit of a fact about `first`, or between two different people.
    pub(crate) fn edit(&mut self, first: MemberId, second: MemberId) -> Edit {
        if self.involves_host(2) {
            return self.external_edit(first, second);
        }

        let of = self.pick_type(|it| !it.is_group() && (it.places == 1 || first != second));
        let operation = if of.is_flag() {
            Operation::Set(self.dice.pick(&[0, 1, 1]))
        } else {
            self.dice.pick(&[
                Operation::Add(-25),
                Operation::Add(1),
                Operation::Add(30),
                Operation::Set(40),
                Operation::Set(100),
            ])
        };
        Edit::new(of.id, first, (of.places == 2).then_some(second), operation)
    }

    /// The `then` and `scene` of an outcome or beat.
    pub(super) fn act(&mut self, scope: &Scope) -> String {
        let mut effects = self.effects(scope);
        if self.involves_host(3) {
            effects.push(self.emission(scope));
        }

        if self.is_lively(8) {
            effects.push(self.entrance(scope));
        }
        if self.is_lively(3) {
            return format!("then: {effects:?}, {}", self.scenes(scope));
        }
        let speaker = &scope.roles[0];
        let line = match self.dice.below(if self.is_simple() { 1 } else { 16 }) {
            1 | 2 => format!("{{if {}: Oh|else: Ah}}", self.fact(scope, Type::is_flag)),
            3 => format!("{{recall {} within 4}}", self.fact(scope, Type::is_tie)),
            4 => format!("{{some prop: likes({speaker}, prop)}}"),
            5 | 6 => "{some who: shady(who)}".to_owned(),
            _ => format!("{{Hi|Ho}} {{{}}}", self.dice.pick(&scope.roles)),
        };
        let narration = self
            .sometimes(8, &format!("Narrate({line:?}), "))
            .to_owned();
        format!("then: {effects:?}, scene: [{narration}Say({speaker}, {line:?})]")
    }
}
