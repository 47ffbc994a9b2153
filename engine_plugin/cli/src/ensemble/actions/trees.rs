//! Writes linked actions as trees of exchanges, branches and outcomes.

use std::collections::{BTreeSet, HashMap};

use cif_core::syntax::Node;

use super::{
    super::{
        Output,
        predicate::{Phrase, RoleNames},
        unique,
    },
    Action, PAIR, TITLES, salience,
};

/// RON nests two levels for each level of a tree, so deeper nodes go to the top level.
const INLINE_DEPTH: usize = 6;
const DEEPEST: usize = 28;

pub(super) struct Trees<'a, 'o> {
    actions: &'a [Action<'a>],
    names: RoleNames,
    output: &'o mut Output,
    /// The name of each top-level node written so far, by action and whether it is an exchange.
    written: HashMap<(usize, bool), Option<String>>,
    taken: BTreeSet<String>,
    path: Vec<usize>,
    reached: BTreeSet<usize>,
}

impl<'a, 'o> Trees<'a, 'o> {
    pub(super) fn new(actions: &'a [Action<'a>], output: &'o mut Output) -> Self {
        let mut names = RoleNames::default();
        for (role, name) in PAIR.into_iter().zip(["i", "r"]) {
            names.0.insert(role.to_owned(), name.to_owned());
        }
        for action in actions {
            for role in action.phrases().flat_map(Phrase::roles) {
                names.add(role, "");
            }
        }

        Self {
            actions,
            names,
            output,
            written: HashMap::new(),
            taken: BTreeSet::new(),
            path: Vec::new(),
            reached: BTreeSet::new(),
        }
    }

    pub(super) fn has_reached(&self, at: usize) -> bool {
        self.reached.contains(&at)
    }

    /// Writes the tree below a root. Its children are the exchanges, unless all are outcomes.
    pub(super) fn root(&mut self, at: usize, intent: &str) -> Option<()> {
        let actions = self.actions;
        let action = &actions[at];
        self.reached.insert(at);

        if !action.children.is_empty() {
            let cause = "Ensemble ignores it on an action with an intent";
            action.item.leave_out(&["isAccept"], cause);
        } else if action.effects.as_ref().is_none_or(Vec::is_empty) {
            return action.skip_as_dead_end();
        } else {
            action.item.note(format!(
                "made `{}` an exchange with one outcome, though Ensemble never plays an action \
                 that has an intent and no `leadsTo`",
                action.name
            ));
        }

        let name = self.claim(at);
        let node = if action.children.iter().all(|&it| actions[it].is_outcome()) {
            self.exchange(at, &name, Some(intent))?
        } else {
            let exchanges = self.below(at, |trees, child| {
                trees.top_level(child, true, |trees, name| trees.exchange(child, name, None))
            })?;
            let node = action.branch_head(&name).with("intent", Node::text(intent));
            action
                .gate(node, "rules", &[], &self.names)
                .with("leads_to", Node::list(exchanges))
        };
        self.output.push("exchanges", &action.item, node);
        Some(())
    }

    /// A name for a top-level node: the action's own, unless that is in use.
    fn claim(&mut self, at: usize) -> String {
        let name = unique(self.actions[at].name.clone(), |name| {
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
            let action = &self.actions[at];
            if name != action.name {
                let note = format!(
                    "`{}` has two places in the trees, and is `{name}` in one",
                    action.name
                );
                action.item.note(note);
            }
            let node = build(self, &name);
            self.written
                .insert((at, exchange), node.is_some().then_some(name));
            self.output.push("exchanges", &self.actions[at].item, node?);
        }
        self.written[&(at, exchange)].as_ref().map(Node::text)
    }

    /// Only a root has an `intent`.
    fn exchange(&mut self, at: usize, name: &str, intent: Option<&str>) -> Option<Node> {
        let actions = self.actions;
        let action = &actions[at];
        self.reached.insert(at);

        let outcomes = if action.is_outcome() {
            vec![action.act(action.outcome_head(&action.name), &self.names)]
        } else {
            let children = self.children(at, &[])?;
            match action.accept {
                Some(accept) if intent.is_none() => vec![
                    Node::record("Branch")
                        .with("name", Node::text(name))
                        .with("verdict", verdict(accept))
                        .with("leads_to", Node::list(children)),
                ],
                _ => children,
            }
        };

        let node = action.exchange_head(name, intent);
        let node = action.gate(node, "initiator", &[], &self.names);
        Some(node.with("outcomes", Node::list(outcomes)))
    }

    /// The nodes below an exchange or one of its branches. `above` holds the roles that are sure
    /// to be filled before that action's own.
    fn children(&mut self, at: usize, above: &[String]) -> Option<Vec<Node>> {
        let actions = self.actions;
        let own = actions[at].conditions.iter().flat_map(Phrase::roles);
        let mut filled = above.to_vec();
        filled.extend(own.map(str::to_owned));

        let head_starts = salience::head_starts(actions, at);
        self.below(at, |trees, child| {
            let action = &actions[child];
            let node = if trees.belongs_at_top_level(child) {
                trees.top_level(child, false, |trees, name| trees.inner(child, name, &[]))?
            } else {
                trees.inner(child, &action.name, &filled)?
            };
            Some(match head_starts.get(&child) {
                Some(&weight) => with_head_start(action, node, weight),
                None => node,
            })
        })
    }

    /// Shared and deep nodes do. An outcome that would have to change its name is written in each
    /// place instead, unless one exchange would then have two of that name.
    fn belongs_at_top_level(&self, at: usize) -> bool {
        let action = &self.actions[at];
        let is_shared_or_deep =
            action.parents.len() > 1 || self.path.len().is_multiple_of(INLINE_DEPTH);
        let keeps_its_name =
            self.written.contains_key(&(at, false)) || !self.taken.contains(&action.name);
        is_shared_or_deep && (!action.is_outcome() || keeps_its_name || self.is_reached_twice(at))
    }

    /// Whether two of an action's parents are, or are below, the same action that is not a root.
    fn is_reached_twice(&self, at: usize) -> bool {
        let is_root = |at: usize| self.actions[at].item.get("intent").is_some();
        let mut above_earlier = BTreeSet::new();
        for &parent in &self.actions[at].parents {
            let mut above = BTreeSet::new();
            let mut pending = vec![parent];
            while let Some(next) = pending.pop() {
                let action = &self.actions[next];
                if !(is_root(next) && action.parents.is_empty()) && above.insert(next) {
                    pending.extend(&action.parents);
                }
            }
            if !above.is_disjoint(&above_earlier) {
                return true;
            }
            above_earlier.extend(above);
        }
        false
    }

    /// Builds each child that doesn't lead back up. None if that leaves no children.
    fn below(
        &mut self,
        at: usize,
        mut build: impl FnMut(&mut Self, usize) -> Option<Node>,
    ) -> Option<Vec<Node>> {
        let actions = self.actions;
        let action = &actions[at];

        self.path.push(at);
        let mut nodes = Vec::new();
        for &child in &action.children {
            if self.path.contains(&child) || self.path.len() > DEEPEST {
                action.item.note(format!(
                    "left out the link to `{}`: it leads in a circle, or too deep",
                    actions[child].name
                ));
            } else {
                nodes.extend(build(self, child));
            }
        }
        self.path.pop();

        if nodes.is_empty() {
            action.skip_as_dead_end()
        } else {
            Some(nodes)
        }
    }

    /// A branch or an outcome below an exchange.
    fn inner(&mut self, at: usize, name: &str, filled: &[String]) -> Option<Node> {
        let actions = self.actions;
        let action = &actions[at];
        self.reached.insert(at);

        if action.is_outcome() {
            action
                .item
                .leave_out(&TITLES, "an outcome has only its name");
            let node = action
                .gate(action.outcome_head(name), "rules", filled, &self.names)
                .with("salience", action.salience.map(Node::number));
            return Some(action.act(node, &self.names));
        }

        let children = self.children(at, filled)?;
        let node = action
            .branch_head(name)
            .with("verdict", action.accept.map(verdict));
        let node = action.gate(node, "rules", filled, &self.names);
        Some(node.with("leads_to", Node::list(children)))
    }
}

/// The weight goes on a branch of its own, because a shared outcome has other rivals elsewhere.
fn with_head_start(outcome: &Action, node: Node, weight: i32) -> Node {
    outcome.item.note(format!(
        "added {weight} to the score of `{}`, so that `salience` weighs against influence rules; \
         unlike in Ensemble, that also counts toward the lowest score and against other branches",
        outcome.name
    ));

    let rule = Node::record("")
        .with("weight", Node::number(weight))
        .with("why", Node::text("It is more salient"));
    Node::record("Branch")
        .with("name", Node::text(&outcome.name))
        .with("rules", Node::list([rule]))
        .with("leads_to", Node::list([node]))
}

fn verdict(accept: bool) -> Node {
    Node::word(if accept { "Accept" } else { "Reject" })
}
