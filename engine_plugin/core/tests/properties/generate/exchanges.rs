//! Exchanges and their trees. Every world has `E0`, `E1` and `Work`.

use super::{
    Scope, Variety, Writer,
    rules::{INTENTS, When},
};

impl Writer {
    pub(super) fn exchanges(&mut self) -> Vec<String> {
        let pair = self.scope(&["i", "r"]);
        let count = if self.shape.variety == Variety::Few {
            2
        } else {
            4
        };
        let mut items = vec![self.solo_exchange()];
        for (number, intent) in INTENTS[..count].iter().enumerate() {
            let name = format!("E{number}");
            let when = if number == 0 {
                self.third_roles(&pair)
            } else {
                self.gate(&pair, &["o", "q"])
            };
            let intent = if !self.is_simple() && self.dice.one_in(6) {
                format!("intent: {:?}, ", [intent, "start lovers"])
            } else {
                format!("intent: {intent:?}, ")
            };
            items.push(self.exchange(&name, &intent, &when) + ",");
        }
        if !self.is_simple() && self.includes() {
            items.extend(self.branches(&pair));
        }
        items
    }

    /// The conditions of an exchange about `o`, and perhaps `q`.
    fn third_roles(&mut self, pair: &Scope) -> When {
        let room = self.shape.extra_roles > 1 && !self.is_simple();
        let roles = &["o", "q"][..1 + usize::from(room && self.dice.one_in(5))];
        if self.is_simple() || self.dice.one_in(2) {
            return self.when_binding(pair, roles);
        }
        When {
            conditions: roles.iter().map(|role| format!("anyone({role})")).collect(),
            scope: roles
                .iter()
                .fold(pair.clone(), |scope, role| scope.with(role)),
        }
    }

    fn solo_exchange(&mut self) -> String {
        let head = "Exchange(name: \"Work\", intent: \"raise wealth\"";
        if self.is_simple() {
            return format!("{head}, then: [\"wealth(i) += 10\"]),");
        }
        let when = self.gate(&self.scope(&["i"]), &["o"]);
        let rules = self.local_rules(&when.scope);
        let act = self.act(&when.scope);
        format!(
            "{head}, when: {:?}, initiator: {rules}, {act}),",
            when.conditions
        )
    }

    /// `intent` is that field with its comma, or nothing below a branch.
    fn exchange(&mut self, name: &str, intent: &str, when: &When) -> String {
        let scope = &self.for_rules(&when.scope);
        let private = self.sometimes(4, "private: true, ");
        let threshold = self.dice.pick(&[0, 0, -3, 2]);
        let initiator = self.local_rules(scope);
        let responder = self.local_rules(scope);
        let body = if name != "Shared" && self.dice.one_in(8) {
            self.act(scope)
        } else {
            format!("neutral: 2, outcomes: [{}]", self.outcomes(name, scope))
        };
        format!(
            "Exchange(name: {name:?}, {intent}{private}when: {:?}, threshold: {threshold}, \
             initiator: {initiator}, responder: {responder}, {body})",
            when.conditions
        )
    }

    /// In a simple world, nothing below an exchange adds a role.
    fn for_rules(&self, scope: &Scope) -> Scope {
        Scope {
            loops: if self.is_simple() { 0 } else { scope.loops },
            ..scope.clone()
        }
    }

    fn outcomes(&mut self, exchange: &str, scope: &Scope) -> String {
        let mut outcomes = Vec::new();
        for verdict in ["Accept", "Neutral", "Reject"] {
            let gated = self.dice.one_in(3);
            outcomes.push(self.outcome(verdict, verdict, scope, gated));
        }
        for verdict in ["Accept", "Reject"] {
            if self.includes() {
                outcomes.push(self.outcome(verdict, &format!("{verdict} again"), scope, true));
            }
        }

        if !self.is_simple() && self.dice.one_in(3) && self.includes() {
            let when = self.gate(scope, &["k"]);
            let rules = self.local_rules(&when.scope);
            let verdict = self.dice.pick(&["Accept", "Reject"]);
            let limit = self.dice.pick(&[verdict, "None"]);
            let below = self.outcome(verdict, "below", &when.scope, false);
            outcomes.push(format!(
                "Branch(name: \"Below\", verdict: {limit}, when: {:?}, rules: {rules}, \
                 leads_to: [{below}])",
                when.conditions
            ));
        }
        if exchange.starts_with("Shared") {
            outcomes.push("\"Shrug\"".to_owned());
        }
        outcomes.join(", ")
    }

    fn outcome(&mut self, verdict: &str, name: &str, scope: &Scope, gated: bool) -> String {
        let when = if gated {
            self.gate(scope, &["s"])
        } else {
            When::always(scope)
        };
        let rules = if self.dice.one_in(2) {
            self.local_rules(&when.scope)
        } else {
            "[]".to_owned()
        };
        let more = match self.dice.below(10) {
            0 if gated && !self.is_simple() => "because: \"t\", ",
            1 => "follow_ups: [(exchange: \"E1\", by: r, threshold: 2)], ",
            2 => "salience: 2, ",
            _ => "",
        };
        format!(
            "{verdict}(name: {name:?}, when: {:?}, {more}rules: {rules}, {})",
            when.conditions,
            self.act(&when.scope)
        )
    }

    /// Two trees, which share an exchange, whose exchanges share an outcome.
    fn branches(&mut self, pair: &Scope) -> Vec<String> {
        // A shared node must leave room for the roles of any path to it.
        let below = Scope::new(&["i", "r"], pair.loops - 1);
        let shrug = self.outcome(
            "Reject",
            "Shrug",
            &Scope {
                loops: 0,
                ..below.clone()
            },
            false,
        );
        let when = self.gate(&below, &["q"]);
        let shared = self.exchange("Shared", "", &when);
        let mut items = vec![shrug + ",", shared + ","];

        for number in 0..2 {
            let intent = self.dice.pick(&INTENTS);
            let top = self.gate(pair, &["o"]);
            let rules = self.local_rules(&top.scope);
            let mut children = "\"Shared\"".to_owned();
            if number == 0 {
                let inner = self.gate(&top.scope, &[]);
                let inner_rules = self.local_rules(&inner.scope);
                let when = self.gate(&inner.scope, &["q"]);
                let exchange = self.exchange("Shared outcome", "", &when);
                children += &format!(
                    ", Branch(name: \"Inner\", when: {:?}, rules: {inner_rules}, \
                     leads_to: [{exchange}])",
                    inner.conditions
                );
            }
            items.push(format!(
                "Branch(name: \"B{number}\", intent: {intent:?}, when: {:?}, rules: {rules}, \
                 leads_to: [{children}]),",
                top.conditions
            ));
        }
        items
    }
}
