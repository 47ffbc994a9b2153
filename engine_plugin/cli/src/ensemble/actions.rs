//! Ensemble's action trees.

use std::collections::{BTreeSet, HashMap};

use cif_core::{
    Name,
    syntax::{Node, Value},
};

use super::{
    Output,
    json::Item,
    literal,
    predicate::{self, Phrase, RoleNames, distinct},
    schema::Schema,
};

/// RON nests two levels for each level of a tree, so deeper nodes go to the top level.
const INLINE_DEPTH: usize = 6;
const DEEPEST: usize = 28;

struct Action<'a> {
    item: Item<'a>,
    name: String,
    conditions: Vec<Phrase>,
    rules: Vec<(Vec<Phrase>, i32, Option<String>)>,
    /// Present on outcomes.
    effects: Option<Vec<Phrase>>,
    accept: Option<bool>,
    children: Vec<usize>,
    parents: usize,
}

struct Trees<'a, 'o> {
    actions: Vec<Action<'a>>,
    names: RoleNames,
    output: &'o mut Output,
    /// The name of each top-level node written so far, by action and whether it is an exchange.
    written: HashMap<(usize, bool), Option<String>>,
    taken: BTreeSet<String>,
    path: Vec<usize>,
    reached: BTreeSet<usize>,
}

pub(super) fn convert(roots: &[Item], schema: &Schema, output: &mut Output) {
    let actions = read(roots, schema);
    let mut names = RoleNames(
        [("initiator", "i"), ("responder", "r")]
            .map(|(role, name)| (role.to_owned(), name.to_owned()))
            .into(),
    );
    for role in actions
        .iter()
        .flat_map(|action| action.phrases())
        .flat_map(Phrase::roles)
    {
        names.add(role, "");
    }
    let mut trees = Trees {
        actions,
        names,
        output,
        written: HashMap::new(),
        taken: BTreeSet::new(),
        path: Vec::new(),
        reached: BTreeSet::new(),
    };
    let mut intents = BTreeSet::new();
    for at in 0..trees.actions.len() {
        let Some(item) = trees.actions[at].item.get("intent") else {
            continue;
        };
        match predicate::intent(schema, &item) {
            Ok((intent, _)) if intents.insert(intent.clone()) => _ = trees.root(at, &intent),
            Ok((intent, _)) => item
                .note(format!("an earlier action already has the intent `{intent}`; as in Ensemble, the first wins")),
            Err(cause) => item.note(format!("left out an intent: {cause}")),
        }
    }
    for (_, action) in trees
        .actions
        .iter()
        .enumerate()
        .filter(|(at, _)| !trees.reached.contains(at))
    {
        action
            .item
            .note(format!("left out `{}`: no intent leads to it", action.name));
    }
}

fn read<'a>(roots: &[Item<'a>], schema: &Schema) -> Vec<Action<'a>> {
    let (mut actions, mut by_name) = (Vec::<Action>::new(), HashMap::<Name, Option<usize>>::new());
    for item in roots.iter().flat_map(|root| root.list("actions")) {
        let Some(name) = item
            .text_at("name")
            .map(Name::from)
            .or_else(|| item.skip("an action", "it has no name"))
        else {
            continue;
        };
        if by_name.contains_key(&name) {
            item.note(format!(
                "left out an action: there is already one called `{name}`, and the first wins"
            ));
            continue;
        }
        let rules = item
            .list("influenceRules")
            .into_iter()
            .flat_map(|rule| rule.list("conditions"));
        let predicates = item
            .list("conditions")
            .into_iter()
            .chain(item.list("effects"))
            .chain(rules);
        let roles: BTreeSet<String> = predicates
            .flat_map(|it| [it.text_at("first"), it.text_at("second")])
            .flatten()
            .collect();
        let conditions = match roles.len() + 2 > cif_core::limits::ROLES {
            true => item.skip(&format!("`{name}`"), "it has too many roles"),
            false => predicate::conditions(schema, &item, &format!("`{name}`")),
        };
        by_name.insert(name.clone(), conditions.is_some().then_some(actions.len()));
        let rule = |rule: Item| {
            let weight =
                predicate::weight(&rule).map_or_else(|cause| rule.skip("a rule", cause), Some)?;
            Some((
                predicate::conditions(schema, &rule, "a rule")?,
                weight,
                rule.text_at("name"),
            ))
        };
        actions.extend(conditions.map(|conditions| {
            Action {
                name: name.to_string(),
                conditions,
                rules: item
                    .list("influenceRules")
                    .into_iter()
                    .filter_map(rule)
                    .collect(),
                effects: item
                    .get("effects")
                    .map(|_| predicate::effects(schema, &item.list("effects"))),
                accept: item.get("isAccept").and_then(|accept| accept.flag()),
                children: Vec::new(),
                parents: 0,
                item: item.clone(),
            }
        }));
    }
    actions.iter().for_each(Action::note_role_slips);
    for at in 0..actions.len() {
        for link in actions[at].item.list("leadsTo") {
            let name = Name::from(link.text().unwrap_or_default());
            match by_name.get(&name) {
                Some(&Some(child)) if !actions[at].children.contains(&child) => {
                    actions[at].children.push(child);
                    actions[child].parents += 1;
                }
                Some(_) => {}
                None => link.note(format!(
                    "left out a link: {}",
                    cif_core::Error::unknown("action", &name, by_name.keys().map(Name::as_str))
                )),
            }
        }
    }
    actions
}

impl Action<'_> {
    fn note_role_slips(&self) {
        for role in distinct(self.phrases().flat_map(Phrase::roles)) {
            if let Some(near) =
                Name::nearest(role, ["initiator", "responder"]).filter(|&near| near != role)
            {
                self.item.note(format!(
                    "took `{role}` as a third role, as Ensemble does; did you mean `{near}`?"
                ));
            }
        }
    }

    fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.conditions
            .iter()
            .chain(self.rules.iter().flat_map(|(conditions, ..)| conditions))
            .chain(self.effects.iter().flatten())
    }
}

impl Trees<'_, '_> {
    /// A root's children are the exchanges, unless it has only outcomes or nothing below it.
    fn root(&mut self, at: usize, intent: &str) -> Option<()> {
        let children = self.actions[at].children.clone();
        let node = if children
            .iter()
            .all(|&child| self.actions[child].effects.is_some())
        {
            let name = self.claim(at);
            self.exchange(at, &name, Some(intent))?
        } else {
            self.reached.insert(at);
            let name = self.claim(at);
            let exchanges: Vec<Node> = self.below(at, |trees, child| {
                trees.top_level(child, true, |trees, name| trees.exchange(child, name, None))
            })?;
            let node = Node::record("Branch")
                .with("name", Node::text(name))
                .with("intent", Node::text(intent));
            self.gate(node, at, "rules", &[])
                .with("leads_to", Node::list(exchanges))
        };
        self.output.push("exchanges", &self.actions[at].item, node);
        Some(())
    }

    /// A name for a top-level node: the action's own, unless that is in use.
    fn claim(&mut self, at: usize) -> String {
        let name = super::unique(self.actions[at].name.clone(), |name| {
            self.taken.contains(name)
        });
        self.taken.insert(name.clone());
        name
    }

    /// Writes a node once at the top level, and returns its name for parents to use.
    fn top_level(
        &mut self,
        at: usize,
        exchange: bool,
        build: impl FnOnce(&mut Self, &str) -> Option<Node>,
    ) -> Option<Node> {
        if !self.written.contains_key(&(at, exchange)) {
            let name = self.claim(at);
            let node = build(self, &name);
            self.written
                .insert((at, exchange), node.is_some().then_some(name));
            self.output.push("exchanges", &self.actions[at].item, node?);
        }
        self.written[&(at, exchange)].as_ref().map(Node::text)
    }

    fn exchange(&mut self, at: usize, name: &str, intent: Option<&str>) -> Option<Node> {
        self.reached.insert(at);
        let (action, bound) = (&self.actions[at], self.roles_after(at, &[]));
        let lone = if intent.is_some() {
            action.children.is_empty()
        } else {
            action.effects.is_some()
        };
        let outcomes = match (lone, action.accept) {
            (true, _) => vec![self.effects(self.outcome_named(at, &action.name), at)],
            (false, None) => self.children(at, &bound)?,
            (false, Some(accept)) => vec![
                Node::record("Branch")
                    .with("name", Node::text(name))
                    .with("verdict", verdict(accept))
                    .with("leads_to", Node::list(self.children(at, &bound)?)),
            ],
        };
        let node = Node::record("Exchange")
            .with("name", Node::text(name))
            .with("intent", intent.map(Node::text))
            .with(
                "about",
                self.actions[at].item.text_at("displayName").map(Node::text),
            );
        Some(
            self.gate(node, at, "initiator", &[])
                .with("outcomes", Node::list(outcomes)),
        )
    }

    fn children(&mut self, at: usize, bound: &[String]) -> Option<Vec<Node>> {
        self.below(at, |trees, child| {
            let action = &trees.actions[child];
            if (action.parents > 1 || trees.path.len() % INLINE_DEPTH == 0)
                && (action.effects.is_none()
                    || trees.written.contains_key(&(child, false))
                    || !trees.taken.contains(&action.name))
            {
                trees.top_level(child, false, |trees, name| trees.inner(child, name, &[]))
            } else {
                trees.inner(child, &action.name.clone(), bound)
            }
        })
    }

    /// Builds each child that doesn't lead back up. None if that leaves no children.
    fn below(
        &mut self,
        at: usize,
        mut build: impl FnMut(&mut Self, usize) -> Option<Node>,
    ) -> Option<Vec<Node>> {
        self.path.push(at);
        let mut nodes = Vec::new();
        for child in self.actions[at].children.clone() {
            if self.path.contains(&child) || self.path.len() > DEEPEST {
                self.actions[at].item.note(format!(
                    "left out the link to `{}`: it leads in a circle, or too deep",
                    self.actions[child].name
                ));
            } else {
                nodes.extend(build(self, child));
            }
        }
        self.path.pop();
        let Action { item, name, .. } = &self.actions[at];
        if nodes.is_empty() {
            item.skip(&format!("`{name}`"), "it leads to no outcome")
        } else {
            Some(nodes)
        }
    }

    fn inner(&mut self, at: usize, name: &str, bound: &[String]) -> Option<Node> {
        self.reached.insert(at);
        if self.actions[at].effects.is_some() {
            return Some(self.effects(
                self.gate(self.outcome_named(at, name), at, "rules", bound),
                at,
            ));
        }
        let children = self.children(at, &self.roles_after(at, bound))?;
        let node = Node::record("Branch")
            .with("name", Node::text(name))
            .with("verdict", self.actions[at].accept.map(verdict));
        Some(
            self.gate(node, at, "rules", bound)
                .with("leads_to", Node::list(children)),
        )
    }

    fn outcome_named(&self, at: usize, name: &str) -> Node {
        Node::record(if self.actions[at].accept == Some(false) {
            "Reject"
        } else {
            "Accept"
        })
        .with("name", Node::text(name))
    }

    fn roles_after(&self, at: usize, bound: &[String]) -> Vec<String> {
        self.actions[at]
            .phrases()
            .flat_map(Phrase::roles)
            .map(str::to_owned)
            .chain(bound.iter().cloned())
            .collect()
    }

    /// Adds an action's conditions and rules. In Ensemble, any role that it names belongs to the whole action.
    fn gate(&self, node: Node, at: usize, rules_field: &str, bound: &[String]) -> Node {
        let action = &self.actions[at];
        let known = |role: &str| {
            ["initiator", "responder"].contains(&role)
                || bound.iter().any(|it| it == role)
                || action
                    .conditions
                    .iter()
                    .flat_map(Phrase::roles)
                    .any(|it| it == role)
        };
        let unbound = distinct(
            action
                .phrases()
                .flat_map(Phrase::roles)
                .filter(|role| !known(role)),
        );
        let rules = action.rules.iter().map(|(conditions, weight, name)| {
            let rule = Node::record("").with(
                "when",
                Node::texts(predicate::when(conditions, &[], &self.names)),
            );
            rule.with("weight", Node::number(*weight))
                .with("why", name.as_deref().map(literal))
        });
        node.with(
            "when",
            Node::texts(predicate::when(&action.conditions, &unbound, &self.names)),
        )
        .with(rules_field, Node::list(rules))
    }

    fn effects(&self, node: Node, at: usize) -> Node {
        let action = &self.actions[at];
        let message = action
            .item
            .any(&["successMessage", "failMessage"])
            .and_then(|message| message.text());
        let scene = message.map(|message| {
            Node::list([Value::Tuple("Narrate".to_owned(), vec![literal(&message)]).into()])
        });
        node.with(
            "then",
            Node::texts(
                action
                    .effects
                    .iter()
                    .flatten()
                    .map(|effect| effect.write(&self.names)),
            ),
        )
        .with("scene", scene)
    }
}

fn verdict(accept: bool) -> Node {
    Node::word(if accept { "Accept" } else { "Reject" })
}
