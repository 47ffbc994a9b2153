//! Weighs every candidate for an exchange's third role at once.
//!
//! Each rule that names the role becomes a join, which picks from a whole block of candidates those
//! for whom it counts. Where only the best is needed and no tie leads to the role, the candidates
//! are those whom the pair know, and the first of each kind of stranger.

use smallvec::SmallVec;

use super::PairTables;
use crate::{
    eval::{
        fast::{
            bits::{Block, ones, where_is},
            lower::{Conjunction, Lowerer, Scope},
            plan::{Amount, Join, Plan, Who},
            questions::Column,
            run::{Frame, Runner, joins::Blocks},
            strangers::Strangers,
        },
        tree::{Needed, VisitCasting, Visited},
    },
    rulebook::{
        exchange::NodeId,
        logic::{INITIATOR, RESPONDER, Role},
        rule::{Influence, Weighted},
    },
    state::cast::Slot,
};

const THIRD: Role = 2;

/// The most columns by which strangers are sorted into kinds.
const MOST_COLUMNS: usize = 6;

pub(super) struct Third {
    pub rules: Vec<ThirdRule>,
    /// All that can tell candidates apart, in whether the exchange is on offer and at what score.
    pub strangers: Option<Strangers>,
}

pub(super) struct ThirdRule {
    weight: i64,
    /// The most that it can add for any candidate.
    most: i64,
    /// The lane that is 1 where its conditions on the pair hold, if the sieve has them.
    pub gate: Option<usize>,
    /// Its other conditions, with the third role as their one join.
    pub when: Plan,
    /// How many times it counts for a candidate, if not just once.
    times: Option<Amount>,
}

/// Planning.
impl Third {
    /// Takes the rules that name the third role, if an exchange's conditions add only that role.
    pub(super) fn take(
        lower: &mut Lowerer,
        id: NodeId,
        when: &Plan,
        rules: &mut Vec<&Weighted>,
    ) -> Option<Self> {
        let node = lower.book.node(id);
        let (&[third @ (THIRD, _)], [join]) = (&node.when.free[..], &when.joins[..]) else {
            return None;
        };
        let mut third_rules = Vec::new();
        let mut amounts = Vec::new();
        rules.retain(|&Weighted { influence, weight }| {
            let (plan, each) = lower.influence(influence, Scope::seen_by(Who::Role(INITIATOR)));
            if !plan.mentions(each.as_ref()).has(THIRD) {
                return true;
            }
            amounts.push(Amount::times_counted(
                plan.clone(),
                each.clone(),
                influence.cap,
            ));
            let Plan {
                literals,
                checks,
                joins,
            } = plan;
            let when = lower.order(Conjunction { literals, checks }, &[third], Vec::new(), None);
            let times = (!joins.is_empty() || each.is_some()).then(|| {
                Amount::times_counted(
                    Plan {
                        joins,
                        ..Plan::default()
                    },
                    each,
                    influence.cap,
                )
            });
            let weight = i64::from(*weight);
            third_rules.push(ThirdRule {
                weight,
                most: most_added(influence, weight, times.is_some()),
                gate: None,
                when,
                times,
            });
            false
        });

        let is_known = lower.book.proposal(id).is_always_assured()
            || add_deciding_outcome(lower, id, &mut amounts);
        let strangers = Strangers::find(&lower.questions, THIRD, |finder| {
            is_known
                && join.checks.iter().all(|check| finder.check(check))
                && amounts.iter().all(|amount| finder.amount(amount))
        });
        let strangers = strangers
            .filter(|found| join.anchor().is_none() && found.columns.len() <= MOST_COLUMNS);
        Some(Self {
            rules: third_rules,
            strangers,
        })
    }
}

/// The most that a rule can add for one candidate, if it counts once or else any number of times.
fn most_added(rule: &Influence, weight: i64, is_counted: bool) -> i64 {
    let most_times = if is_counted { rule.capped(i64::MAX) } else { 1 };
    let may_be_negative = rule.per.is_some();
    most_times
        * if may_be_negative {
            weight.abs()
        } else {
            weight.max(0)
        }
}

/// Adds all that decides whether an exchange has an outcome: the responder's rules, and the nodes
/// below. False if those name roles of their own outside the conditions that fill them.
fn add_deciding_outcome(lower: &mut Lowerer, exchange: NodeId, amounts: &mut Vec<Amount>) -> bool {
    let book = lower.book;
    let responding = Scope::seen_by(Who::Role(RESPONDER));
    for rule in &book.proposal(exchange).responder {
        amounts.push(lower.times_counted(&rule.influence, responding));
    }

    let mut below = book.node(exchange).children.clone();
    while let Some(id) = below.pop() {
        let node = book.node(id);
        let is_last_word = node.rules.is_empty() && node.children.is_empty();
        if !node.when.free.is_empty() && !is_last_word {
            return false;
        }
        amounts.push(Amount::Count(Box::new(
            lower.query(&node.when, Scope::TRUTH),
        )));
        for rule in &node.rules {
            amounts.push(lower.times_counted(&rule.influence, Scope::TRUTH));
        }
        below.extend(&node.children);
    }
    true
}

/// Running.
impl Third {
    /// Visits the castings of an exchange, whose other rules add up to `base`.
    pub(super) fn castings(
        &self,
        pair: &PairTables,
        join: &Join,
        frame: &mut Frame,
        base: i64,
        needed: Needed,
        visit: &mut VisitCasting,
    ) {
        let mut scored = self.score(pair, join, frame, needed.after(base));
        while !scored.is_empty() {
            let next = match needed {
                Needed::All => scored.len() - 1,
                Needed::BestFrom(_) => best(&scored),
            };
            let (candidate, score) = scored.remove(next);
            match visit(&frame.binding.with(THIRD, candidate), base + score) {
                Visited::Enough => return,
                Visited::Taken if needed != Needed::All => return,
                Visited::Taken | Visited::Passed => {}
            }
        }
    }

    /// The candidates in cast order, each with what the rules that name them add.
    fn score(
        &self,
        pair: &PairTables,
        join: &Join,
        frame: &mut Frame,
        needed: Needed,
    ) -> SmallVec<[(Slot, i64); 32]> {
        let runner = &pair.runner;
        let mut scored = SmallVec::new();
        let rules: SmallVec<[&ThirdRule; 16]> = self
            .rules
            .iter()
            .filter(|rule| pair.is_open(rule.gate) && runner.admits(&rule.when, frame))
            .collect();
        let most = rules.iter().map(|rule| rule.most).sum();
        if !needed.admits(most) {
            return scored;
        }

        for block in self.candidates(runner, join, frame, needed) {
            let block = runner.passing(&join.checks, THIRD, frame, block);
            let mut scores = [0; 64];
            for rule in &rules {
                let join = &rule.when.joins[0];
                let narrowed = runner.narrow(join, frame, block);
                let counted = runner.passing(&join.checks, THIRD, frame, narrowed);
                for candidate in counted.slots() {
                    frame.binding.set(THIRD, candidate);
                    let times = rule
                        .times
                        .as_ref()
                        .map_or(Some(1), |times| runner.amount(times, frame));
                    scores[usize::from(candidate) % 64] += rule.weight * times.unwrap_or(0);
                }
            }
            let with_score = |candidate: Slot| (candidate, scores[usize::from(candidate) % 64]);
            let all = block.slots().map(with_score);
            scored.extend(all.filter(|&(_, score)| needed.admits(score)));
        }
        scored
    }

    fn candidates(
        &self,
        runner: &Runner,
        join: &Join,
        frame: &mut Frame,
        needed: Needed,
    ) -> Blocks {
        let mut all = Blocks::new();
        let Some(strangers) = self.strangers.as_ref().filter(|_| needed != Needed::All) else {
            runner.each_block(join, frame, |_, block| {
                all.push(block);
                true
            });
            return all;
        };

        let known = runner.acquaintances(strangers, frame);
        all.extend(known.iter().map(|&block| runner.narrow(join, frame, block)));
        // A bit for each kind of stranger that has not been found yet.
        let mut missing = u64::MAX >> (64 - (1 << strangers.columns.len()));
        for block in runner.strangers(join, *frame, &known) {
            let firsts = first_of_each_kind(runner, &strangers.columns, block, &mut missing);
            match all.binary_search_by_key(&block.at, |known| known.at) {
                Ok(at) => all[at].members |= firsts,
                Err(at) if firsts != 0 => all.insert(at, block.with(firsts)),
                Err(_) => {}
            }
            if missing == 0 {
                break;
            }
        }
        all
    }
}

/// The first member of a block for each missing kind. A kind has a bit for each column that is set.
fn first_of_each_kind(runner: &Runner, columns: &[Column], block: Block, missing: &mut u64) -> u64 {
    let words = runner.index.columns(block.at);
    let mut firsts = 0;
    for kind in ones(*missing) {
        let mut members = block.members;
        for (bit, column) in columns.iter().enumerate() {
            members &= where_is(words[column.index()], kind & 1 << bit != 0);
        }
        if members != 0 {
            firsts |= 1 << members.trailing_zeros();
            *missing &= !(1 << kind);
        }
    }
    firsts
}

/// The position of the first of the highest scores.
fn best(scored: &[(Slot, i64)]) -> usize {
    let highest = scored.iter().map(|&(_, score)| score).max();
    scored
        .iter()
        .position(|&(_, score)| Some(score) == highest)
        .unwrap_or(0)
}
