//! The fields that one action gives to its node.

use cif_core::syntax::{Node, Value};

use super::{
    super::{
        literal,
        predicate::{Phrase, RoleNames, distinct},
        when::when,
    },
    Action, MESSAGES, PAIR, TITLES,
};

impl Action<'_> {
    /// Adds the conditions and influence rules. `filled` holds the roles that are sure to be
    /// filled above this node.
    pub(super) fn gate(
        &self,
        node: Node,
        rules_field: &str,
        filled: &[String],
        names: &RoleNames,
    ) -> Node {
        let is_open = |role: &&str| {
            !PAIR.contains(role) && !filled.iter().any(|it| it == role) && !self.fills(role)
        };
        let affected = self.effects.iter().flatten().flat_map(Phrase::roles);
        let open = distinct(affected.filter(is_open));

        let mut rules = Vec::new();
        for rule in &self.rules {
            // In Ensemble a rule counts once, however many could fill a role of its own.
            let mut roles = rule.conditions.iter().flat_map(Phrase::roles);
            let cap = roles.any(|role| is_open(&role)).then(|| Node::number(1));
            rules.push(
                Node::record("")
                    .with("when", Node::texts(when(&rule.conditions, &[], names)))
                    .with("weight", Node::number(rule.weight))
                    .with("cap", cap)
                    .with("why", rule.item.text_at("name").as_deref().map(literal)),
            );
        }

        node.with("when", Node::texts(when(&self.conditions, &open, names)))
            .with(rules_field, Node::list(rules))
    }

    pub(super) fn exchange_head(&self, name: &str, intent: Option<&str>) -> Node {
        if !self.is_outcome() {
            self.item
                .leave_out(&MESSAGES, "only an outcome has a scene");
        }
        self.item
            .leave_out(&["salience"], "an exchange is ranked by its score alone");

        Node::record("Exchange")
            .with("name", Node::text(name))
            .with("intent", intent.map(Node::text))
            .with("about", self.first_text(&TITLES).map(Node::text))
    }

    pub(super) fn branch_head(&self, name: &str) -> Node {
        self.item.leave_out(&TITLES, "a branch has only its name");
        self.item
            .leave_out(&MESSAGES, "only an outcome has a scene");
        self.item
            .leave_out(&["salience"], "as in Ensemble, only an outcome has one");

        Node::record("Branch").with("name", Node::text(name))
    }

    pub(super) fn outcome_head(&self, name: &str) -> Node {
        let kind = if self.rejects() { "Reject" } else { "Accept" };
        Node::record(kind).with("name", Node::text(name))
    }

    /// Adds the effects, and the message as a scene.
    pub(super) fn act(&self, node: Node, names: &RoleNames) -> Node {
        let mut keys = MESSAGES;
        if self.rejects() {
            keys.reverse();
        }
        let scene = self.first_text(&keys).map(|message| {
            let line = Value::Tuple("Narrate".to_owned(), vec![literal(&message)]);
            Node::list([Node::from(line)])
        });

        let effects = self.effects.iter().flatten();
        node.with("then", Node::texts(effects.map(|it| it.write(names))))
            .with("scene", scene)
    }

    /// The first of these fields that says anything.
    fn first_text(&self, keys: &[&str]) -> Option<String> {
        let at = keys
            .iter()
            .position(|key| self.item.text_at(key).is_some())?;
        let cause = format!("`{}` takes its place", keys[at]);
        self.item.leave_out(&keys[at + 1..], &cause);
        self.item.text_at(keys[at])
    }
}
