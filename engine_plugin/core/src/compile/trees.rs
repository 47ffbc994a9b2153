//! Compiles exchange trees.
//!
//! A top-level node with an intent is a root. Branches lead from it to an
//! exchange, and from there to outcomes. A node can use the roles of those above
//! it, so one that several parents name is compiled once for each path to it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    Compiler,
    bounds::outcome_bounds,
    context::Context,
    field::{Field, Unique},
    queries::Conditions,
    record::{Known, Record},
    rules::{PAIR, WEIGHTS},
    scenes::{Addressing, partner},
};
use crate::{
    diagnostic::Problem,
    language::{
        self,
        exchanges::{BRANCH, EXCHANGE, FOLLOW_UP, NODE},
    },
    limits,
    name::Name,
    rulebook::{
        exchange::{FollowUp, Leaf, Node, NodeId, NodeKind, Proposal},
        logic::{Argument, Atom, INITIATOR},
        rule::Weighted,
        schema::IntentId,
    },
    span::Span,
    symbols::{Access, SymbolKind},
    syntax::verdict::Verdict,
};

pub(super) const VERDICTS: [(&str, Verdict); 3] = [
    ("Accept", Verdict::Accept),
    ("Neutral", Verdict::Neutral),
    ("Reject", Verdict::Reject),
];
const ACT_FIELDS: &str = "then scene scenes topics retold follow_ups";
const OUTCOME_NAMES: &str = "an outcome of this exchange";

impl Compiler<'_> {
    /// Every exchange between two demands the `reach`, if there is one.
    pub(super) fn trees(&mut self, reach: Option<(Atom, Span)>) {
        let items = self.items(&NODE.words());
        let mut expansion = Expansion {
            context: self.context(&PAIR),
            shared: by_name(&items),
            reached: BTreeSet::new(),
            faulty: BTreeSet::new(),
            path: Vec::new(),
            outcomes: Unique::new(OUTCOME_NAMES),
            nodes: Vec::new(),
        };

        let mut roots = Vec::new();
        for &item in &items {
            roots.extend(expansion.roots(item, reach.as_ref(), &self.preconditions));
        }
        for &item in &items {
            expansion.check_reached(item);
        }

        let nodes = expansion.nodes;
        self.book.nodes = nodes;
        self.book.roots = roots;
        self.finish_exchanges();
    }

    /// Lists each exchange's nodes, and gives them what depends on the nodes below.
    fn finish_exchanges(&mut self) {
        for id in (0..self.book.nodes.len()).map(NodeId) {
            let Some(bounds) = outcome_bounds(&self.book, id) else {
                continue;
            };
            if let NodeKind::Exchange(proposal) = &mut self.book.nodes[id.0].kind {
                proposal.assured_from = bounds.assured_from;
                proposal.possible_from = bounds.possible_from;
                self.book.exchanges[proposal.exchange].nodes.push(id);
            }
        }
    }
}

/// The top-level nodes, which others can name as children.
fn by_name<'a>(items: &[Field<'a>]) -> BTreeMap<Name, Field<'a>> {
    let mut names = Unique::new("a node");
    let mut shared = BTreeMap::new();
    for &item in items {
        let Some(field) = item.peek("name") else {
            continue;
        };
        // The names of exchanges were checked when they were declared.
        let name = if item.name() == "Exchange" {
            field.string()
        } else {
            names.string(field)
        };
        if let Some(name) = name {
            shared.insert(name, item);
        }
    }
    shared
}

/// A depth-first walk of every path from the roots.
struct Expansion<'a, 'c> {
    context: Context<'c>,
    /// The nodes that can be named as children.
    shared: BTreeMap<Name, Field<'a>>,
    /// Shared nodes that have been named.
    reached: BTreeSet<Name>,
    /// Shared nodes with mistakes, which would only be reported again on every
    /// other path.
    faulty: BTreeSet<Name>,
    /// The nodes above the one being compiled.
    path: Vec<Span>,
    /// The names of the current exchange's outcomes.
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
    /// The one verdict that can come this way.
    verdict: Option<Verdict>,
    /// How many conditions lie between the exchange and here.
    conditions: usize,
}

/// The part of a node that is read alike for every kind.
struct Head<'a> {
    record: Record<'a>,
    name: Name,
    /// How many roles there were before its own.
    outer: usize,
    conditions: Conditions,
}

impl<'a> Expansion<'a, '_> {
    /// Compiles a top-level node once for each of its intents.
    fn roots(
        &mut self,
        item: Field<'a>,
        reach: Option<&(Atom, Span)>,
        preconditions: &BTreeMap<IntentId, (Atom, Span)>,
    ) -> Vec<NodeId> {
        let intents = item
            .peek("intent")
            .map(Field::one_or_more)
            .unwrap_or_default();

        let mut roots = Vec::new();
        for (at, field) in intents.into_iter().enumerate() {
            if at > 0 && !item.charge_repeat() {
                break;
            }

            // A tree under a misspelt intent still has its own mistakes reported.
            let intent = self.context.intent_field(field).unwrap_or(IntentId(0));
            let above = Above {
                parent: None,
                intent,
                neutral: None,
                verdict: None,
                conditions: 0,
            };
            let is_solo = self
                .context
                .book
                .intents()
                .get(intent.0)
                .is_none_or(|it| it.solo);
            let demanded = [reach.filter(|_| !is_solo), preconditions.get(&intent)];
            let conditions = demanded.into_iter().flatten().cloned().collect();
            if let Some(root) = self.node(item, above, conditions) {
                roots.push(root);
            }
        }
        roots
    }

    /// Reports a top-level node that is neither a root nor anyone's child.
    fn check_reached(&self, item: Field) {
        if item.peek("intent").is_some() {
            return;
        }

        let name = item.peek("name").and_then(Field::string);
        if name.is_none_or(|name| !self.reached.contains(&name)) {
            let problem = Problem::error(item.span(), "nothing leads here, so this can never play");
            let help = "give it an `intent`, or name it among another node's children";
            self.context.problems.push(problem.help(help));
        }
    }

    /// A node that is written in place, or the name of a shared one.
    fn child(&mut self, field: Field<'a>, above: Above) -> Option<NodeId> {
        if field.is_text() {
            return self.shared_child(field, above);
        }

        if let Some(intent) = field.peek("intent") {
            intent.report("only a top-level node has an intent; this one takes its parent's");
        }
        self.node(field, above, Vec::new())
    }

    fn shared_child(&mut self, field: Field<'a>, above: Above) -> Option<NodeId> {
        let name = field.string()?;
        let Some(&node) = self.shared.get(&name) else {
            return field.unknown("node", &name, self.shared.keys().map(Name::as_str));
        };

        field.note_node(node, Access::Read);

        let is_repeat = !self.reached.insert(name.clone());
        if self.path.contains(&node.span()) {
            return field.error(format!("`{name}` leads back to itself"));
        }
        if is_repeat && (!node.charge_repeat() || self.faulty.contains(&name)) {
            return None;
        }

        let errors_before = self.context.problems.errors();
        let id = self.node(node, above, Vec::new());
        if self.context.problems.errors() > errors_before {
            self.faulty.insert(name);
        }
        id
    }

    /// Compiles a node and all below it. Its own conditions follow those given.
    fn node(
        &mut self,
        field: Field<'a>,
        above: Above,
        mut conditions: Conditions,
    ) -> Option<NodeId> {
        let fields = known_fields(field, above)?;
        self.check_size(field)?;

        let record = field.record(fields);
        let name = record
            .need("name")
            .and_then(Field::string)
            .unwrap_or_default();
        let outer = self.context.roles.len();
        conditions.extend(self.context.conditions(&record.texts("when")));
        let head = Head {
            record,
            name,
            outer,
            conditions,
        };

        if let Some(name) = record.get("name") {
            name.note_node(field, Access::Definition);
        }

        self.path.push(field.span());
        let id = match field.name() {
            "Branch" => self.branch(head, above),
            "Exchange" => self.exchange(head, above),
            _ => Some(self.outcome(head, above)),
        };
        self.path.pop();

        self.context.leave(outer);
        id
    }

    /// Checks that there is room for one more node.
    fn check_size(&self, field: Field) -> Option<()> {
        if self.path.len() == limits::NESTING {
            return field.error(format!("a tree may be at most {} deep", limits::NESTING));
        }
        if self.nodes.len() >= limits::NODES {
            let root = self.path.first().copied().unwrap_or(field.span());
            let message = format!(
                "the trees have more than {} nodes, counting each path",
                limits::NODES
            );
            return self.context.problems.error(root, message);
        }
        Some(())
    }

    fn branch(&mut self, head: Head<'a>, above: Above) -> Option<NodeId> {
        let record = head.record;
        let rules = self.context.weighted(record, "rules");
        let above = narrow(above, record.choice("verdict", &VERDICTS), record.field);

        let conditions = above.conditions + head.conditions.len();
        let id = self.push(head, above, rules, NodeKind::Branch);

        let below = Above {
            parent: Some(id),
            conditions,
            ..above
        };
        self.nodes[id.0].children = self.children(record.need("leads_to")?, below);
        Some(id)
    }

    fn exchange(&mut self, head: Head<'a>, above: Above) -> Option<NodeId> {
        let record = head.record;
        let name = head.name.clone();
        let rules = self.context.weighted(record, "initiator");
        let above = narrow(above, record.choice("verdict", &VERDICTS), record.field);
        let proposal = self.proposal(record, &name)?;

        let neutral = proposal.neutral;
        let id = self.push(head, above, rules, NodeKind::Exchange(proposal));

        let below = Above {
            parent: Some(id),
            neutral: Some(neutral),
            conditions: 0,
            ..above
        };
        self.outcomes = Unique::new(OUTCOME_NAMES);
        self.nodes[id.0].children = self.outcomes_of(record, name, below)?;
        Some(id)
    }

    /// `None` if the exchange's name has a mistake, so that it was never declared.
    fn proposal(&mut self, record: Record, name: &Name) -> Option<Proposal> {
        let neutral = record.int("neutral", 0..=limits::WEIGHT).unwrap_or(0);
        let responder = self.context.weighted(record, "responder");
        let threshold = record.int("threshold", WEIGHTS).unwrap_or(0);

        let exchanges = &self.context.book.exchanges;
        let exchange = exchanges
            .iter()
            .position(|exchange| exchange.name == *name)?;
        Some(Proposal {
            exchange,
            responder,
            threshold: threshold.into(),
            neutral: neutral.into(),
            assured_from: 0,
            possible_from: 0,
        })
    }

    /// The children of an exchange. One that has effects or a scene of its own is
    /// its own only outcome.
    fn outcomes_of(&mut self, record: Record<'a>, name: Name, below: Above) -> Option<Vec<NodeId>> {
        let acts_itself = ACT_FIELDS
            .split(' ')
            .any(|field| record.get(field).is_some());
        if !acts_itself {
            return Some(self.children(record.need("outcomes")?, below));
        }
        if let Some(outcomes) = record.get("outcomes") {
            return outcomes.error("an exchange with outcomes leaves effects and scenes to them");
        }

        let head = Head {
            record,
            name,
            outer: self.context.roles.len(),
            conditions: Vec::new(),
        };
        Some(vec![self.outcome(head, below)])
    }

    fn children(&mut self, list: Field<'a>, below: Above) -> Vec<NodeId> {
        let children = list.list().into_iter();
        children
            .filter_map(|child| self.child(child, below))
            .collect()
    }

    fn outcome(&mut self, mut head: Head, above: Above) -> NodeId {
        let record = head.record;
        let verdict = match record.field.name() {
            "Neutral" => Verdict::Neutral,
            "Reject" => Verdict::Reject,
            _ => Verdict::Accept,
        };
        let above = narrow(above, Some(verdict), record.field);
        self.outcomes
            .add(&head.name, record.get("name").unwrap_or(record.field));

        let rules = self.context.weighted(record, "rules");
        let (act, implied) = self.context.act(record, Addressing::Paired);
        head.conditions.extend(implied);

        if let Some(tag) = record.get("because") {
            tag.note_read(SymbolKind::Tag);
        }

        // By default, the outcome that asks for most is the most salient.
        let because = record.string("because");
        let demands = above.conditions + head.conditions.len() + usize::from(because.is_some());
        let salience = record.int("salience", WEIGHTS).unwrap_or(demands as i32);

        let follow_ups = record
            .list("follow_ups")
            .into_iter()
            .filter_map(|field| self.follow_up(field))
            .collect();
        let leaf = Leaf {
            act: Arc::new(act),
            because,
            salience,
            follow_ups,
        };
        self.push(head, above, rules, NodeKind::Outcome(leaf))
    }

    fn follow_up(&mut self, field: Field) -> Option<FollowUp> {
        let record = field.record(&FOLLOW_UP);
        let exchange = record.need("exchange")?;

        let by = match record.get("by") {
            Some(by) => self.context.party(by)?,
            None => Argument::Role(INITIATOR),
        };
        let exchange = self.context.exchange_field(exchange)?;
        let to = match record.get("to") {
            Some(to) => self.context.party(to)?,
            None => partner(by),
        };

        Some(FollowUp {
            exchange,
            by,
            to,
            threshold: record.int("threshold", WEIGHTS).unwrap_or(0).into(),
        })
    }

    /// Adds a node, as yet without children.
    fn push(&mut self, head: Head, above: Above, rules: Vec<Weighted>, kind: NodeKind) -> NodeId {
        let id = NodeId(self.nodes.len());
        let span = head.record.span();
        self.context.note_node_roles(span);
        self.nodes.push(Node {
            name: head.name,
            parent: above.parent,
            intent: above.intent,
            when: self.context.query(head.outer, head.conditions, span),
            roles: self.context.role_names(),
            rules,
            verdict: above.verdict,
            children: Vec::new(),
            kind,
            span,
        });
        id
    }
}

/// The fields that a node may have where it stands. `None` if it can't stand there.
fn known_fields(field: Field, above: Above) -> Option<Known> {
    let is_below_exchange = above.neutral.is_some();
    match field.name() {
        "Branch" if is_below_exchange => Some(Known::from(&BRANCH).without(&["intent"])),
        "Branch" => Some(Known::from(&BRANCH).without(&["verdict"])),
        "Exchange" if is_below_exchange => {
            field.error("an exchange can't stand below another; use a `Branch` or `follow_ups`")
        }
        "Exchange" => Some(Known::from(&EXCHANGE)),
        "Accept" | "Neutral" | "Reject" if is_below_exchange => {
            language::item(field.name()).map(Known::from)
        }
        "Accept" | "Neutral" | "Reject" => field.error("an outcome belongs below an `Exchange`"),
        other => field.unknown("kind of node", other, NODE.words()),
    }
}

/// Limits a path to a node's own verdict, warning if that can never come this way.
fn narrow(above: Above, own: Option<Verdict>, node: Field) -> Above {
    let Some(own) = own else {
        return above;
    };

    if above.verdict.is_some_and(|verdict| verdict != own) {
        node.warn("this can never play, because a branch above it is for another verdict");
    } else if own == Verdict::Neutral && above.neutral == Some(0) {
        node.warn("this can never play unless the exchange sets `neutral`");
    }
    Above {
        verdict: Some(own),
        ..above
    }
}
