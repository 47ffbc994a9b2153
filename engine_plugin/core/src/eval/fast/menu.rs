//! Ranks simple exchanges without walking their trees.
//!
//! An exchange is simple if every condition on its path, in its rules and in its outcomes is one
//! bit, and it adds at most one role. Each list of rules then flattens to a run of bit tests
//! with no branches. Any other tree is walked as the plain evaluator walks it.

use super::{
    Index, ones,
    plan::{Join, Literal},
};
use crate::{
    Rulebook, Verdict,
    eval::Binding,
    rulebook::{
        exchange::{NodeId, NodeKind, Proposal},
        logic::{Query, Role},
        rule::Weighted,
        schema::IntentId,
    },
    society::cast::{NOBODY, Slot},
};

const THIRD: Role = 2;

#[derive(Debug, Default)]
pub(crate) struct Menu {
    pub dishes: Vec<Dish>,
    /// The roots whose exchanges are not among the dishes.
    pub walked: Vec<NodeId>,
}

/// One simple exchange.
#[derive(Debug)]
pub(crate) struct Dish {
    pub node: NodeId,
    pub intent: IntentId,
    when: Sum,
    /// The rules that don't name the third role, and those that do.
    rules: [Sum; 2],
    third: Option<Join>,
    responder: Sum,
    outcomes: Vec<Outcome>,
}

#[derive(Debug)]
struct Outcome {
    verdict: Option<Verdict>,
    when: Sum,
    rules: Sum,
}

/// Weighted conjunctions, laid end to end. Conditions are one conjunction of weight 1.
#[derive(Debug, Default)]
struct Sum {
    constant: i64,
    bits: Vec<Bit>,
}

#[derive(Clone, Copy, Debug)]
struct Bit {
    source: u8,
    shift: u8,
    /// Whether the bit must be clear.
    invert: bool,
    /// Whether it ends its conjunction, and so has that conjunction's weight.
    last: bool,
    word: u32,
    weight: i32,
}

/// Where bits come from: the three members' own, then the profiles of the three pairs.
type Sources<'a> = [&'a [u64]; 8];

impl Sum {
    fn add(&mut self, literals: &[Literal], weight: i32) {
        self.constant += if literals.is_empty() { weight.into() } else { 0 };
        for (at, literal) in literals.iter().enumerate() {
            let literal = literal.read_from(literal.first.min(literal.second));
            let source = if literal.is_tie() { 2 + literal.first + literal.second } else { literal.first };
            let (word, shift, last) = (literal.bit / 64, (literal.bit % 64) as u8, at + 1 == literals.len());
            self.bits.push(Bit {
                source,
                shift,
                invert: !literal.differs,
                last,
                word,
                weight: if last { weight } else { 0 },
            });
        }
    }

    fn of_conditions(literals: &[Literal]) -> Self {
        let mut sum = Self::default();
        sum.add(literals, 1);
        sum
    }

    fn of_rules<'a>(rules: impl IntoIterator<Item = &'a Weighted>) -> Option<Self> {
        let mut sum = Self::default();
        for Weighted { influence, weight } in rules {
            sum.add(ground(&influence.when).filter(|_| influence.per.is_none())?, *weight);
        }
        Some(sum)
    }

    #[inline]
    fn value(&self, sources: &Sources) -> i64 {
        let (mut sum, mut holding) = (self.constant, true);
        for bit in &self.bits {
            holding &= (sources[usize::from(bit.source) % 8][bit.word as usize] >> bit.shift & 1 != 0) != bit.invert;
            sum += i64::from(bit.weight) * i64::from(holding);
            holding |= bit.last;
        }
        sum
    }
}

fn ground(query: &Query) -> Option<&[Literal]> {
    query.plan.is_ground().then_some(&query.plan.ground[..])
}

impl Menu {
    pub(crate) fn new(book: &Rulebook) -> Self {
        let mut menu = Self::default();
        for &root in &book.roots {
            match dishes_below(book, root).filter(|_| !book.intents()[book.node(root).intent.0].solo) {
                Some(dishes) => menu.dishes.extend(dishes),
                None => menu.walked.push(root),
            }
        }
        menu
    }
}

fn dishes_below(book: &Rulebook, id: NodeId) -> Option<Vec<Dish>> {
    let node = book.node(id);
    let NodeKind::Exchange(proposal) = &node.kind else {
        ground(&node.when)?;
        let all: Vec<Vec<Dish>> =
            node.children.iter().map(|&child| dishes_below(book, child)).collect::<Option<_>>()?;
        return Some(all.into_iter().flatten().collect());
    };
    let plan = &node.when.plan;
    let third = match &plan.joins[..] {
        _ if !plan.filters.is_empty() || book.exchanges[proposal.exchange].nodes.len() > 1 => return None,
        [] => None,
        [join] if join.filters.is_empty() => Some(join.clone()),
        _ => return None,
    };
    let lineage = book.lineage(id);
    let rules = |with_third: bool| {
        let names_third =
            |rule: &&Weighted| rule.influence.when.atoms.iter().any(|atom| atom.roles() & 1 << THIRD != 0);
        Sum::of_rules(lineage.iter().flat_map(|node| &node.rules).filter(|rule| names_third(rule) == with_third))
    };
    let outcome = |&child: &NodeId| match &book.node(child).kind {
        NodeKind::Outcome(ending) if ending.because.is_none() => {
            let node = book.node(child);
            Some(Outcome {
                verdict: node.verdict,
                when: Sum::of_conditions(ground(&node.when)?),
                rules: Sum::of_rules(&node.rules)?,
            })
        }
        _ => None,
    };
    // An exchange that is sure of an outcome at any score is never asked about its answer.
    let (responder, outcomes) = match proposal.assured_from {
        i64::MIN => (Sum::default(), Vec::new()),
        _ => (Sum::of_rules(&proposal.responder)?, node.children.iter().map(outcome).collect::<Option<_>>()?),
    };
    let when = Sum::of_conditions(
        &lineage.iter().flat_map(|node| node.when.plan.ground.iter().copied()).collect::<Vec<Literal>>(),
    );
    Some(vec![Dish {
        node: id,
        intent: node.intent,
        when,
        rules: [rules(false)?, rules(true)?],
        third,
        responder,
        outcomes,
    }])
}

/// One pair's bits, looked up once for all dishes.
pub(crate) struct Table<'a> {
    index: &'a Index,
    pair: Binding,
    sources: Sources<'a>,
    lowest: i64,
}

impl<'a> Table<'a> {
    pub(crate) fn new(index: &'a Index, book: &Rulebook, pair: [Slot; 2]) -> Self {
        let [first, second] = pair.map(|slot| &index.shards[usize::from(slot)][..]);
        let sources = [first, second, &[], index.layout.profile(first, pair[1]), &[], &[], &[], &[]];
        Self { index, pair: Binding::of(pair), sources, lowest: book.settings.lowest_score.unwrap_or(i64::MIN) }
    }

    /// The best score at which a dish has an outcome, and who fills any third role for it.
    #[inline]
    pub(crate) fn best(
        &mut self,
        dish: &Dish,
        proposal: &Proposal,
        volition: i64,
        willingness: impl Fn() -> i64,
    ) -> Option<(i64, Slot)> {
        let live = dish.third.as_ref().map_or(1, |join| self.index.live_words(join, &self.pair));
        if live == 0 || dish.when.value(&self.sources) == 0 {
            return None;
        }
        let score = volition + dish.rules[0].value(&self.sources);
        let Some(join) = &dish.third else {
            return self.has_outcome(dish, proposal, score, &willingness).then_some((score, NOBODY));
        };
        let mut best = None;
        for word in ones(live) {
            for third in ones(self.index.candidates(join, &self.pair, 0b11, word)).map(|bit| (word * 64 + bit) as Slot)
            {
                self.sources[2] = &self.index.shards[usize::from(third)];
                self.sources[4] = self.index.layout.profile(self.sources[0], third);
                self.sources[5] = self.index.layout.profile(self.sources[1], third);
                let score = score + dish.rules[1].value(&self.sources);
                if best.is_none_or(|(best, _)| score > best) && self.has_outcome(dish, proposal, score, &willingness) {
                    best = Some((score, third));
                }
            }
        }
        best
    }

    #[inline]
    fn has_outcome(&self, dish: &Dish, proposal: &Proposal, score: i64, willingness: &impl Fn() -> i64) -> bool {
        proposal.has_outcome_at(score).unwrap_or_else(|| {
            let verdict = Some(proposal.verdict(willingness() + dish.responder.value(&self.sources)));
            let fits = |outcome: &Outcome| {
                (outcome.when.value(&self.sources) != 0) & (score + outcome.rules.value(&self.sources) >= self.lowest)
            };
            dish.outcomes.iter().any(|outcome| outcome.verdict == verdict && fits(outcome))
        })
    }
}
