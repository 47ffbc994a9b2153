//! Finds conditions on this step's happenings, where the step has always passed.
//!
//! A turn ends its step, so the next is decided with no label set, nothing played
//! and nothing changed. Only a follow-up is decided sooner.

use std::collections::BTreeSet;

use crate::{
    diagnostic::Problem,
    rulebook::{
        Book,
        exchange::{NodeId, NodeKind},
        logic::{Asks, Atom, Probe, Quantity, Query},
        rule::Influence,
        schema::TypeId,
        story::ScenarioStep,
        text::{Part, Script},
    },
    span::Span,
    syntax::operators::Window,
};

pub(super) fn check(book: &Book, found: &mut Vec<Problem>) {
    let finder = Finder::new(book);
    let asked = asked_after_the_step(book);
    let rules = asked.rules.iter();
    let queries = asked
        .queries
        .into_iter()
        .chain(rules.map(|rule| &rule.when));
    let atoms = queries.flat_map(|query| query.atoms.iter().zip(&query.spans));
    let in_atoms = atoms.filter_map(|(atom, &span)| Some((finder.in_atom(atom, span)?, span)));
    let in_scales = asked
        .rules
        .iter()
        .filter_map(|rule| Some((finder.in_quantity(&rule.per.as_ref()?.quantity)?, rule.span)));

    for (what, span) in in_atoms.chain(in_scales) {
        let message = format!(
            "with no window, {what} is looked for in this step alone, \
             and the last turn ended its step"
        );
        let help = "give it a window, such as `within 5` or `ever`; \
                    `within 0` says that this step is meant";
        found.push(Problem::warning(span, message).help(help));
    }
}

struct Asked<'a> {
    queries: Vec<&'a Query>,
    rules: Vec<&'a Influence>,
}

/// The conditions that are never asked between an exchange and the end of its step.
fn asked_after_the_step(book: &Book) -> Asked<'_> {
    let leaves = book.exchanges.iter().flat_map(|it| book.leaves_of(it));
    let follow_ups = leaves.flat_map(|(_, leaf)| &leaf.follow_ups);
    let following: BTreeSet<usize> = follow_ups.map(|it| it.exchange).collect();

    let mut sooner_nodes = BTreeSet::new();
    let mut sooner_intents = BTreeSet::new();
    for &id in following.iter().flat_map(|&at| &book.exchanges[at].nodes) {
        sooner_intents.insert(book.node(id).intent);
        sooner_nodes.extend(book.ancestry(id));
    }

    let mut queries = Vec::new();
    let mut rules = Vec::new();
    for rule in &book.rules {
        if !rule
            .wants
            .iter()
            .any(|(intent, _)| sooner_intents.contains(intent))
        {
            rules.push(&rule.influence);
        }
    }
    for (at, node) in book.nodes.iter().enumerate() {
        let mut above = book.ancestry(NodeId(at));
        let is_below_follow_up = above.any(|id| match &book.node(id).kind {
            NodeKind::Exchange(proposal) => following.contains(&proposal.exchange),
            _ => false,
        });
        if is_below_follow_up || sooner_nodes.contains(&NodeId(at)) {
            continue;
        }
        queries.push(&node.when);
        rules.extend(node.rules.iter().map(|rule| &rule.influence));
        match &node.kind {
            NodeKind::Exchange(proposal) => {
                rules.extend(proposal.responder.iter().map(|rule| &rule.influence))
            }
            // A scene is worded before its own effects.
            NodeKind::Outcome(leaf) => {
                queries.extend(leaf.act.variants.iter().map(|variant| &variant.when));
                for part in leaf.act.scripts().flat_map(Script::parts) {
                    if let Part::If(branches) = part {
                        queries.extend(branches.iter().map(|(when, _)| when));
                    }
                }
            }
            NodeKind::Branch => {}
        }
    }

    let waiting = book.reactions.iter().filter(|reaction| reaction.after > 0);
    queries.extend(waiting.map(|reaction| &reaction.when));
    for story in &book.stories {
        let goals = story.goals.iter().flat_map(|goal| &goal.checks);
        let tips = story.days.iter().flat_map(|day| &day.tips);
        queries.extend(goals.chain(tips).map(|check| &check.when));
        queries.extend(story.endings.iter().map(|ending| &ending.when));
    }
    for scenario in &book.scenarios {
        let mut has_passed = false;
        for (step, _) in &scenario.steps {
            match step {
                ScenarioStep::Play(_) | ScenarioStep::Wait(_) | ScenarioStep::Idle(_) => {
                    has_passed = true
                }
                ScenarioStep::Given(_)
                | ScenarioStep::Report(_)
                | ScenarioStep::Speak { .. }
                | ScenarioStep::Triggers => has_passed = false,
                ScenarioStep::Expect(query, _) if has_passed => queries.push(query),
                _ => {}
            }
        }
    }
    Asked { queries, rules }
}

/// Says what a condition asks of this step alone.
struct Finder<'a> {
    book: &'a Book,
    /// The types that something writes at the start of a step.
    written_early: BTreeSet<TypeId>,
    /// The answer for each named condition. Each comes after those that it uses.
    named: Vec<Option<String>>,
}

impl<'a> Finder<'a> {
    fn new(book: &'a Book) -> Self {
        let days = book.stories.iter().flat_map(|story| &story.days);
        let latest_past = book.backstory.iter().filter(|past| past.step == 0);
        let acts = days
            .map(|day| &day.opening)
            .chain(latest_past.map(|past| &*past.act));
        let effects = acts.flat_map(|act| &act.effects);

        let mut finder = Self {
            book,
            written_early: effects.flat_map(|it| it.types()).copied().collect(),
            named: Vec::new(),
        };
        for condition in &book.definitions {
            let found = condition.bodies.iter().find_map(|it| finder.in_query(it));
            let in_value = || finder.in_quantity(condition.value.as_ref()?);
            let found = found.or_else(in_value);
            finder.named.push(found);
        }
        finder
    }

    fn in_query(&self, query: &Query) -> Option<String> {
        let mut atoms = query.atoms.iter().zip(&query.spans);
        atoms.find_map(|(atom, &span)| self.in_atom(atom, span))
    }

    fn in_atom(&self, atom: &Atom, span: Span) -> Option<String> {
        match atom {
            Atom::Test { probe, .. } => self.in_probe(probe, span),
            Atom::Exists { query, .. } | Atom::Believed { query, .. } => self.in_query(query),
            Atom::Named { condition, .. } => self.named[*condition].clone(),
            Atom::Compare { left, right, .. } => {
                let mut sides = [left].into_iter().chain(right);
                sides.find_map(|quantity| self.in_quantity(quantity))
            }
            // The others have no such default, or no window at all.
            _ => None,
        }
    }

    fn in_quantity(&self, quantity: &Quantity) -> Option<String> {
        quantity.parts().into_iter().find_map(|part| match part {
            Quantity::Count(query) | Quantity::Folded(_, query, _) => self.in_query(query),
            Quantity::Named(definition, _) => self.named[*definition].clone(),
            _ => None,
        })
    }

    fn in_probe(&self, probe: &Probe, span: Span) -> Option<String> {
        if probe.test.window != Window::NOW
            || probe
                .types()
                .iter()
                .any(|of| self.written_early.contains(of))
        {
            return None;
        }
        let kinds = || probe.types().iter().map(|&of| &self.book.schema[of]);
        let first = &self.book.schema[probe.types()[0]];
        let what = match probe.test.asks {
            _ if first.played.is_some() => format!("`{}` being played", first.id),
            Asks::Held(..) if kinds().all(|kind| kind.is_label()) => "a label".to_owned(),
            Asks::Held(..) => return None,
            // A timed flag runs out as a step begins.
            Asks::Changed(least, _)
                if kinds()
                    .any(|kind| kind.duration.is_some() && (least > 0) == (kind.default == 1)) =>
            {
                return None;
            }
            Asks::Changed(..) => "a change".to_owned(),
        };
        let place = self.book.sources.place(span);
        let mut words = place.text().split(|c: char| !c.is_alphanumeric());
        let has_window = words.any(|word| word == "within" || word == "ago");
        (!has_window).then_some(what)
    }
}
