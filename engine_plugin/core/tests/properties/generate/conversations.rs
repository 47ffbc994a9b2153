//! Conversations.

use super::{Scope, Writer};

impl Writer {
    /// A line of beats between two, each of which can be taken in two modes.
    pub(super) fn chat(&mut self) -> String {
        let pair = self.scope(&["i", "r"]);
        let when = self.gate(&pair, &["o"]);
        let scope = &when.scope;
        let modes = ["Warm", "Cool"]
            .map(|name| format!("(name: {name:?}, rules: {})", self.local_rules(&pair)));
        let opening = self.beat(scope);
        let warm_opening = self.act(scope);
        let closing = self.beat(scope);
        format!(
            "Conversation(name: \"Chat\", when: {:?}, modes: [{}], in_turn: [\
             (name: \"open\", {opening}, in_mode: {{\"Warm\": ({warm_opening})}}), \
             \"nod\", (name: \"close\", {closing})], {}),",
            when.conditions,
            modes.join(", "),
            self.ending(scope)
        )
    }

    /// A graph of beats among one to three parts, with casting rules.
    pub(super) fn meeting(&mut self) -> String {
        let count = self
            .dice
            .pick(&[1, 2, 2, 3])
            .min(self.shape.extra_roles + 1);
        let parts = &["host", "guest", "third"][..count];
        let roles: Vec<String> = parts
            .iter()
            .map(|part| {
                let rules = self.local_rules(&self.scope(&[part]));
                format!("(id: {part:?}, rules: {rules})")
            })
            .collect();

        // Casting tries everyone for the other parts.
        let loops = (self.shape.loops + 1).saturating_sub(count);
        let when = self.gate(&Scope::new(parts, loops), &["o"]);
        let links = [
            "name: \"greet\", next: [\"agree\", \"stall\"], antithetical: [\"snub\"]",
            "name: \"stall\", chooser: host, next: [\"stall\", \"agree\"]",
            "name: \"agree\"",
            "name: \"snub\"",
        ];
        let beats = links.map(|links| {
            let by = self.dice.pick(parts);
            format!("({links}, by: {by}, {})", self.beat(&when.scope))
        });
        format!(
            "Conversation(name: \"Meeting\", roles: [{}], when: {:?}, beats: [{}], {}),",
            roles.join(", "),
            when.conditions,
            beats.join(", "),
            self.ending(&when.scope)
        )
    }

    fn beat(&mut self, scope: &Scope) -> String {
        let rules = self.local_rules(scope);
        let when = self.gate(scope, &["s"]);
        let act = self.act(&when.scope);
        format!("when: {:?}, rules: {rules}, {act}", when.conditions)
    }

    fn ending(&mut self, scope: &Scope) -> String {
        let timeout = self.dice.pick(&["None", "1", "3"]);
        let private = self.dice.one_in(3);
        format!(
            "timeout: {timeout}, private: {private}, completion: ({})",
            self.act(scope)
        )
    }
}
