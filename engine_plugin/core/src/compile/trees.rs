//! Compiles exchange trees.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    Compiler,
    context::{Conditions, Context},
    field::{Field, Record, Unique},
    rules::WEIGHTS,
};
use crate::{
    Direction, Exchange, FactType, Name, Verdict, limits,
    rulebook::{
        exchange::{FollowUp, Leaf, Node, NodeId, NodeKind, Proposal},
        logic::{INITIATOR, RESPONDER, Term},
        rule::Weighted,
        schema::IntentId,
    },
    syntax::{Problem, Span},
};

pub(super) const VERDICTS: [(&str, Verdict); 3] = [
    ("Accept", Verdict::Accept),
    ("Neutral", Verdict::Neutral),
    ("Reject", Verdict::Reject),
];
const NODES: [&str; 5] = ["Exchange", "Branch", "Accept", "Neutral", "Reject"];
const ACT: &str = "then scene topics retold follow_ups";

/// Expands every path from the roots.
struct Expansion<'a, 'c> {
    context: Context<'c>,
    shared: BTreeMap<Name, Field<'a>>,
    reached: BTreeSet<Name>,
    /// Shared nodes with mistakes, which would only be reported again on every other path.
    faulty: BTreeSet<Name>,
    /// The nodes above the one being compiled.
    path: Vec<Span>,
    outcomes: Unique,
    nodes: Vec<Node>,
}

/// What a node takes from those above it.
#[derive(Clone, Copy)]
struct Above {
    parent: Option<NodeId>,
    intent: IntentId,
    /// The exchange's neutral band, once the path has passed the exchange.
    neutral: Option<i64>,
    verdict: Option<Verdict>,
    conditions: usize,
}

impl<'a> Compiler<'a> {
    /// Names every exchange, so that any condition can ask whether it was played.
    pub(super) fn declare_exchanges(&mut self) {
        let (mut names, mut waiting) = (Unique::default(), self.items(&["Exchange", "Branch"]));
        waiting.reverse();
        while let Some(field) = waiting.pop() {
            if field.name() == "Branch" {
                waiting.extend(
                    field
                        .peek("leads_to")
                        .map(Field::list)
                        .unwrap_or_default()
                        .into_iter()
                        .rev(),
                );
            } else if let Some(at) = field.peek("name").filter(|_| field.name() == "Exchange")
                && let Some(name) = at
                    .string()
                    .filter(|name| names.add("an exchange", name, at))
            {
                for verdict in Verdict::ALL {
                    let kind = FactType::new(
                        Name::default(),
                        name.clone(),
                        Direction::Directed,
                        field.span(),
                    );
                    self.book.schema.add(FactType {
                        played: Some(verdict),
                        ..kind
                    });
                }
                self.book.exchanges.push(Exchange {
                    name,
                    about: field
                        .peek("about")
                        .and_then(Field::string)
                        .unwrap_or_default(),
                    icon: field.peek("icon").and_then(Field::string),
                    private: field.peek("private").and_then(Field::flag).unwrap_or(false),
                    nodes: Vec::new(),
                    span: field.span(),
                });
            }
        }
    }

    pub(super) fn trees(&mut self) {
        let (items, preconditions, mut names) = (
            self.items(&NODES),
            std::mem::take(&mut self.preconditions),
            Unique::default(),
        );
        let name_of = |item: Field| {
            item.peek("name").and_then(|field| {
                field
                    .string()
                    .filter(|name| item.name() == "Exchange" || names.add("a node", name, field))
            })
        };
        let shared = items
            .iter()
            .copied()
            .map(name_of)
            .zip(&items)
            .filter_map(|(name, &item)| Some((name?, item)))
            .collect();
        let mut expansion = Expansion {
            context: self.context(&["i", "r"]),
            shared,
            reached: BTreeSet::new(),
            faulty: BTreeSet::new(),
            path: Vec::new(),
            outcomes: Unique::default(),
            nodes: Vec::new(),
        };
        let mut roots = Vec::new();
        for &item in &items {
            let intents = item
                .peek("intent")
                .map(Field::one_or_more)
                .unwrap_or_default()
                .into_iter()
                .enumerate();
            for (_, intent) in intents.take_while(|&(at, _)| at == 0 || item.repeat().is_some()) {
                // A tree under a misspelt intent still has its own mistakes reported.
                let intent = expansion
                    .context
                    .intent_field(intent)
                    .unwrap_or(IntentId(0));
                let above = Above {
                    parent: None,
                    intent,
                    neutral: None,
                    verdict: None,
                    conditions: 0,
                };
                roots.extend(expansion.node(
                    item,
                    above,
                    preconditions.get(&intent).cloned().into_iter().collect(),
                ));
            }
        }
        let Expansion { reached, nodes, .. } = expansion;
        for item in items.iter().filter(|item| item.peek("intent").is_none()) {
            if item
                .peek("name")
                .and_then(Field::string)
                .is_none_or(|name| !reached.contains(&name))
            {
                self.problems.push(
                    Problem::error(item.span(), "nothing leads here, so this can never play")
                        .help("give it an `intent`, or name it among another node's children"),
                );
            }
        }
        (self.book.nodes, self.book.roots) = (nodes, roots);
        for id in (0..self.book.nodes.len()).map(NodeId) {
            let bounds = self.book.outcome_bounds(id);
            if let NodeKind::Exchange(proposal) = &mut self.book.nodes[id.0].kind {
                (proposal.assured_from, proposal.possible_from) = bounds;
                self.book.exchanges[proposal.exchange].nodes.push(id);
            }
        }
    }
}

impl<'a> Expansion<'a, '_> {
    fn child(&mut self, field: Field<'a>, above: Above) -> Option<NodeId> {
        if !field.is_text() {
            field.peek("intent").and_then(|intent| {
                intent
                    .error::<()>("only a top-level node has an intent; this one takes its parent's")
            });
            return self.node(field, above, Vec::new());
        }
        let name = field.string()?;
        let Some(&node) = self.shared.get(&name) else {
            return field.unknown("node", &name, self.shared.keys().map(Name::as_str));
        };
        let first_use = self.reached.insert(name.clone());
        if self.path.contains(&node.span()) {
            return field.error(format!("`{name}` leads back to itself"));
        }
        if !first_use {
            node.repeat().filter(|_| !self.faulty.contains(&name))?;
        }
        let errors = self.context.problems.errors();
        let id = self.node(node, above, Vec::new());
        self.faulty
            .extend((self.context.problems.errors() > errors).then_some(name));
        id
    }

    fn node(
        &mut self,
        field: Field<'a>,
        above: Above,
        preconditions: Conditions,
    ) -> Option<NodeId> {
        let fields = match (field.name(), above.neutral) {
            ("Branch", None) => "name intent when rules leads_to".to_owned(),
            ("Branch", Some(_)) => "name when rules verdict leads_to".to_owned(),
            ("Exchange", None) => {
                format!(
                    "name intent when about icon private initiator responder threshold neutral outcomes {ACT}"
                )
            }
            ("Exchange", Some(_)) => {
                return field.error(
                    "an exchange can't stand below another; use a `Branch` or `follow_ups`",
                );
            }
            ("Accept" | "Neutral" | "Reject", Some(_)) => {
                format!("name when rules because salience {ACT}")
            }
            ("Accept" | "Neutral" | "Reject", None) => {
                return field.error("an outcome belongs below an `Exchange`");
            }
            (other, _) => return field.unknown("kind of node", other, NODES),
        };
        if self.path.len() == limits::NESTING {
            return field.error(format!("a tree may be at most {} deep", limits::NESTING));
        } else if self.nodes.len() >= limits::NODES {
            return self.context.problems.fail(Problem::error(
                self.path.first().copied().unwrap_or(field.span()),
                format!(
                    "the trees have more than {} nodes, counting each path",
                    limits::NODES
                ),
            ));
        }
        let (record, outer) = (field.record(&fields), self.context.roles.len());
        let name = record
            .need("name")
            .and_then(Field::string)
            .unwrap_or_default();
        let mut conditions = preconditions;
        conditions.extend(self.context.conditions(&record.texts("when")));
        self.path.push(field.span());
        let id = match field.name() {
            "Branch" | "Exchange" => self.inner(record, name, outer, conditions, above),
            _ => Some(self.outcome(record, name, outer, conditions, above)),
        };
        self.path.pop();
        self.context.leave(outer);
        id
    }

    fn inner(
        &mut self,
        record: Record<'a>,
        name: Name,
        outer: usize,
        conditions: Conditions,
        above: Above,
    ) -> Option<NodeId> {
        let is_exchange = record.field.name() == "Exchange";
        let rules = self
            .context
            .weighted(record, if is_exchange { "initiator" } else { "rules" });
        let verdict = self.narrow(record.field, above, record.choice("verdict", &VERDICTS));
        let mut below = Above {
            verdict,
            conditions: above.conditions + conditions.len(),
            ..above
        };
        let mut kind = NodeKind::Branch;
        if is_exchange {
            let neutral = record
                .int("neutral", 0..=limits::WEIGHT)
                .unwrap_or(0)
                .into();
            let responder = self.context.weighted(record, "responder");
            let threshold = record.int("threshold", WEIGHTS).unwrap_or(0).into();
            let exchange = self
                .context
                .book
                .exchanges
                .iter()
                .position(|exchange| exchange.name == name)?;
            kind = NodeKind::Exchange(Proposal {
                exchange,
                responder,
                threshold,
                neutral,
                assured_from: 0,
                possible_from: 0,
            });
            (below.neutral, below.conditions, self.outcomes) =
                (Some(neutral), 0, Unique::default());
        }
        let id = self.push(
            record,
            name.clone(),
            (outer, conditions),
            rules,
            Above { verdict, ..above },
            kind,
        );
        below.parent = Some(id);
        let acts_itself = is_exchange && ACT.split(' ').any(|field| record.get(field).is_some());
        self.nodes[id.0].children = match (acts_itself, record.get("outcomes")) {
            (true, Some(outcomes)) => {
                return outcomes
                    .error("an exchange with outcomes leaves effects and scenes to them");
            }
            (true, None) => {
                vec![self.outcome(record, name, self.context.roles.len(), Vec::new(), below)]
            }
            (false, _) => {
                let children = record.need(if is_exchange { "outcomes" } else { "leads_to" })?;
                children
                    .list()
                    .into_iter()
                    .filter_map(|child| self.child(child, below))
                    .collect()
            }
        };
        Some(id)
    }

    fn outcome(
        &mut self,
        record: Record,
        name: Name,
        outer: usize,
        mut conditions: Conditions,
        above: Above,
    ) -> NodeId {
        let verdict = VERDICTS
            .into_iter()
            .find(|&(word, _)| word == record.field.name())
            .map_or(Verdict::Accept, |(_, verdict)| verdict);
        let verdict = self.narrow(record.field, above, Some(verdict));
        self.outcomes.add(
            "an outcome of this exchange",
            &name,
            record.get("name").unwrap_or(record.field),
        );
        let rules = self.context.weighted(record, "rules");
        let (act, implied) = self.context.act(record, true);
        conditions.extend(implied);
        let because = record.string("because");
        let specific = above.conditions + conditions.len() + usize::from(because.is_some());
        let salience = record.int("salience", WEIGHTS).unwrap_or(specific as i32);
        let follow_ups = record
            .list("follow_ups")
            .into_iter()
            .filter_map(|field| self.follow_up(field))
            .collect();
        let kind = NodeKind::Outcome(Leaf {
            act: Arc::new(act),
            because,
            salience,
            follow_ups,
        });
        self.push(
            record,
            name,
            (outer, conditions),
            rules,
            Above { verdict, ..above },
            kind,
        )
    }

    fn follow_up(&mut self, field: Field) -> Option<FollowUp> {
        let record = field.record("exchange by to threshold");
        let exchange = record.need("exchange")?;
        let by = record
            .get("by")
            .map_or(Some(Term::Role(INITIATOR)), |by| self.context.party(by))?;
        let other = Term::Role(if by == Term::Role(INITIATOR) {
            RESPONDER
        } else {
            INITIATOR
        });
        Some(FollowUp {
            exchange: self
                .context
                .exchange(&exchange.string()?, exchange.span())?,
            by,
            to: record
                .get("to")
                .map_or(Some(other), |to| self.context.party(to))?,
            threshold: record.int("threshold", WEIGHTS).unwrap_or(0).into(),
        })
    }

    /// The one verdict that can reach a node, warning if none can.
    fn narrow(&self, field: Field, above: Above, own: Option<Verdict>) -> Option<Verdict> {
        if own
            .zip(above.verdict)
            .is_some_and(|(own, above)| own != above)
        {
            field.warn("this can never play, because a branch above it is for another verdict");
        } else if own == Some(Verdict::Neutral) && above.neutral == Some(0) {
            field.warn("this can never play unless the exchange sets `neutral`");
        }
        own.or(above.verdict)
    }

    fn push(
        &mut self,
        record: Record,
        name: Name,
        (outer, conditions): (usize, Conditions),
        rules: Vec<Weighted>,
        above: Above,
        kind: NodeKind,
    ) -> NodeId {
        self.nodes.push(Node {
            name,
            parent: above.parent,
            intent: above.intent,
            when: self.context.query(outer, conditions, record.span()),
            roles: self.context.role_names(),
            rules,
            verdict: above.verdict,
            children: Vec::new(),
            kind,
            span: record.span(),
        });
        NodeId(self.nodes.len() - 1)
    }
}
