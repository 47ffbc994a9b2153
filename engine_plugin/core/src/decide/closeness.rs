//! Guesses how near a story is to meeting a condition, to steer the planner and ambitions.
//!
//! A condition that holds scores [`MET`]. One that doesn't scores the mean of its parts, for the
//! best way of filling its roles: a number by how far it has to go, and a flag by how ready the two
//! people are to bring it about. For an ambition, a flag also scores by how near its [`Means`] are.

mod means;

use std::{cell::RefCell, collections::BTreeMap, sync::OnceLock};

pub(super) use self::means::Means;
use super::encounter::{Encounter, Reached};
use crate::{
    eval::{binding::Binding, view::View},
    rulebook::{
        Book,
        exchange::NodeId,
        logic::{Asks, Atom, INITIATOR, Probe, Quantity, Query, RESPONDER, Roles},
        rule::Occasion,
        schema::{IntentId, TypeId},
        storyline::{Reach, StorylineProbe},
    },
    state::cast::{NOBODY, Pair, Slot},
    syntax::{
        operators::{Comparison, Window},
        verdict::Verdict,
    },
};

/// The closeness of a condition that holds.
pub(crate) const MET: i64 = 10_000;
/// The most that a single fact scores while it does not hold.
const NEAR: i64 = 7_000;
/// How many roles are tried over the stage, down any nest of conditions. Each multiplies the work.
const ROLES_TRIED: usize = 4;
/// How many of those on stage are tried in a role.
const MEMBERS_TRIED: usize = 32;

/// How many means deep a schemer looks: the means to a flag, and the means to those.
pub(super) const FORESIGHT: usize = 2;

/// What is known of a world before any search.
pub(crate) struct Guide {
    /// For each intent, how much the rules favour a higher value of each number between the pair.
    /// Rules go in steps, and this gives the search a slope to climb between them.
    pub(super) slopes: Vec<BTreeMap<TypeId, i64>>,
    /// For each type, the means to clear it and to set it, found when first needed.
    means: Vec<[OnceLock<Vec<Means>>; 2]>,
}

/// One guess, at some depth in a nest of conditions.
#[derive(Clone, Copy)]
struct Guess<'a> {
    guide: &'a Guide,
    view: View<'a>,
    memo: &'a RefCell<Memo>,
    /// How many roles the enclosing conditions are trying.
    roles_tried: usize,
    /// How many more means deep it may look.
    foresight: usize,
}

/// What a guess has worked out so far. It asks the same things many times.
#[derive(Default)]
struct Memo {
    /// The volitions of a pair, as a responder.
    willingness: BTreeMap<Pair, Vec<i64>>,
    /// By a fact, the value wanted and the foresight.
    means: BTreeMap<(TypeId, Pair, bool, usize), Option<i64>>,
}

impl Guide {
    pub(crate) fn new(book: &Book) -> Self {
        Self {
            slopes: book
                .rules_by_intent
                .iter()
                .map(|rules| slopes(book, rules))
                .collect(),
            means: book.types().iter().map(|_| Default::default()).collect(),
        }
    }

    /// The sum of the closeness of some conditions.
    pub(crate) fn closeness(&self, view: View, queries: &[Query]) -> i64 {
        let each = queries
            .iter()
            .map(|query| self.guess(view, query, &Binding::EMPTY, 0));
        each.sum()
    }

    /// The closeness of what the viewer wants, who may bring it about by their own moves.
    pub(crate) fn prospect(&self, view: View, wants: &Query, binding: &Binding) -> i64 {
        self.guess(view, wants, binding, FORESIGHT)
    }

    /// What could `set` a flag, or else clear it.
    pub(super) fn means(&self, book: &Book, of: TypeId, set: bool) -> &[Means] {
        match self.means.get(of.index()) {
            Some(both) => both[usize::from(set)].get_or_init(|| Means::all(book, of, set)),
            None => &[],
        }
    }

    fn guess(&self, view: View, query: &Query, binding: &Binding, foresight: usize) -> i64 {
        let guess = Guess {
            guide: self,
            view,
            memo: &RefCell::default(),
            roles_tried: 0,
            foresight,
        };
        guess.query(query, binding)
    }
}

impl Guess<'_> {
    fn query(self, query: &Query, binding: &Binding) -> i64 {
        if self.view.any(query, binding) {
            return MET;
        }
        let best = self
            .candidates(query, binding)
            .into_iter()
            .map(|(_, closeness)| closeness)
            .max();
        best.unwrap_or(0).min(MET - 1)
    }

    /// Each way to fill the first two free roles from the stage, with its closeness.
    fn candidates(self, query: &Query, binding: &Binding) -> Vec<(Binding, i64)> {
        let tried = query
            .free
            .len()
            .min(2)
            .min(ROLES_TRIED.saturating_sub(self.roles_tried));
        let (tried, untried) = query.free.split_at(tried);
        let mut bindings = vec![*binding];
        for &(role, _) in tried {
            let stage: Vec<Slot> = self
                .view
                .state
                .cast
                .on_stage()
                .take(MEMBERS_TRIED)
                .collect();
            for binding in std::mem::take(&mut bindings) {
                let free = stage.iter().filter(|slot| !binding.slots().contains(slot));
                bindings.extend(free.map(|&slot| binding.with(role, slot)));
            }
        }

        let unfilled: Roles = untried.iter().map(|(role, _)| 1 << role).sum();
        let within = Self {
            roles_tried: self.roles_tried + tried.len(),
            ..self
        };
        let mean = |binding: &Binding| {
            let atoms = query
                .atoms
                .iter()
                .filter(|atom| atom.roles() & unfilled == 0);
            atoms.map(|atom| within.atom(atom, binding)).sum::<i64>()
                / query.atoms.len().max(1) as i64
        };
        bindings
            .iter()
            .map(|binding| (*binding, mean(binding)))
            .collect()
    }

    fn atom(self, atom: &Atom, binding: &Binding) -> i64 {
        if self.view.holds(atom, binding) {
            return MET;
        }
        let closeness = match atom {
            Atom::Test { probe, holds } => self.test(probe, *holds, binding),
            Atom::Exists { query, holds: true } => self.query(query, binding),
            Atom::Exists {
                query,
                holds: false,
            } => self.absence(query, binding),
            Atom::Named {
                condition,
                args,
                holds,
            } => {
                let inner = binding.passed(args, &self.view.state.cast);
                let bodies = self.view.book.definitions[*condition].bodies.iter();
                let nearest = match holds {
                    true => bodies.map(|body| self.query(body, &inner)).max(),
                    false => bodies
                        .filter(|body| self.view.any(body, &inner))
                        .map(|body| self.absence(body, &inner))
                        .min(),
                };
                nearest.unwrap_or(0)
            }
            Atom::Storyline {
                probe, holds: true, ..
            } => self.storyline(probe, binding),
            Atom::Compare {
                left: Quantity::Count(query),
                comparison,
                right: None,
                constant,
            } => {
                let constant = i64::from(*constant);
                if comparison.holds(0, constant) && !comparison.holds(1, constant) {
                    self.absence(query, binding)
                } else if self.view.count(query, binding) <= constant {
                    let needed = constant + i64::from(*comparison == Comparison::Greater);
                    self.count(query, needed.max(1), binding)
                } else {
                    self.gap(atom, binding)
                }
            }
            Atom::Compare { .. } => self.gap(atom, binding),
            _ => 0,
        };
        closeness.clamp(0, MET - 1)
    }

    /// How many of the stages that are wanted some match has reached.
    fn storyline(self, probe: &StorylineProbe, binding: &Binding) -> i64 {
        let stages = &self.view.book.storylines[probe.reach.storyline].stages;
        let has_reached = |&stage: &usize| {
            let args = probe
                .args
                .iter()
                .take(stages[stage].filled())
                .copied()
                .collect();
            let earlier = StorylineProbe {
                reach: Reach {
                    stage,
                    window: Window::EVER,
                    ..probe.reach
                },
                args,
            };
            self.view
                .matches(&earlier, binding)
                .iter()
                .any(|found| !found.is_complete)
        };
        let reached = (0..probe.reach.stage)
            .rfind(has_reached)
            .map_or(0, |stage| stage + 1);
        NEAR * reached as i64 / (probe.reach.stage as i64 + 1)
    }

    /// How near the two sides of a comparison are to each other.
    fn gap(self, atom: &Atom, binding: &Binding) -> i64 {
        let Atom::Compare {
            left,
            right,
            constant,
            ..
        } = atom
        else {
            return 0;
        };
        let side = |quantity: &Quantity| self.view.quantity(quantity, binding).unwrap_or(0);
        let gap = (side(left) - right.as_ref().map_or(0, side) - i64::from(*constant)).abs();
        // The gap at which it is half as near.
        let half = if matches!(left, Quantity::Count(_) | Quantity::Times(..)) {
            2
        } else {
            40
        };
        NEAR * half / (half + gap)
    }

    /// How near a query is to having no match: the fewer it has, and the easier one is to undo.
    fn absence(self, query: &Query, binding: &Binding) -> i64 {
        let matches = self.view.all(query, binding);
        let mut easiest = None;
        for found in &matches {
            let undone = query.atoms.iter().map(|atom| match atom {
                Atom::Test { probe, holds } => self.test(probe, !holds, found),
                _ => self.gap(atom, found),
            });
            easiest = easiest.max(undone.max());
        }
        (NEAR + easiest.unwrap_or(0)) / (1 + matches.len() as i64)
    }

    /// How near a query is to having so many matches: those that it has, and the nearest others.
    fn count(self, query: &Query, needed: i64, binding: &Binding) -> i64 {
        let mut others = Vec::from_iter(
            self.candidates(query, binding)
                .into_iter()
                .map(|(_, closeness)| closeness),
        );
        others.retain(|&closeness| closeness < MET);
        others.sort_unstable();
        let have = self.view.count(query, binding).min(needed);
        let nearest: i64 = others.iter().rev().take((needed - have) as usize).sum();
        (have * MET + nearest) / needed * 9 / 10
    }

    /// How near a test is to giving the answer `holds`.
    fn test(self, probe: &Probe, holds: bool, binding: &Binding) -> i64 {
        let test = &probe.test;
        let schema = &self.view.book.schema;
        let kind = &schema[test.types[0]];
        let pair = binding.resolve_pair(probe.args, &self.view.state.cast);
        let is_hopeless = pair.contains(&NOBODY)
            || (test.binary && pair[0] == pair[1])
            || (!holds && test.window != Window::NOW);
        match test.asks {
            _ if is_hopeless => 0,
            Asks::Held(_, constant) if !kind.flag => {
                let value = self
                    .view
                    .quantity(&Quantity::Number(kind.index, probe.args), binding);
                let gap = (value.unwrap_or(0) - i64::from(constant)).abs();
                NEAR - NEAR * gap / i64::from(kind.max - kind.min).max(1)
            }
            Asks::Held(_, most) | Asks::Changed(_, most) => {
                let up = (most > 0) == holds;
                let readiness = schema
                    .intent(kind.index, up)
                    .map(|intent| self.readiness(intent, pair));
                match (readiness, self.by_means(kind.index, pair, up)) {
                    (Some(readiness), Some(means)) => (readiness + means) / 2,
                    (readiness, means) => readiness.or(means).unwrap_or(0),
                }
            }
        }
    }

    /// How near the means are to set a flag or to clear it, if there are any. The nearest counts most, but
    /// progress on any counts for something.
    fn by_means(self, of: TypeId, pair: Pair, set: bool) -> Option<i64> {
        let foresight = self.foresight.checked_sub(1)?;
        let key = (of, pair, set, foresight);
        if let Some(&known) = self.memo.borrow().means.get(&key) {
            return known;
        }
        let within = Self {
            foresight,
            roles_tried: ROLES_TRIED - 2,
            ..self
        };
        let mut all = Vec::new();
        for means in self.guide.means(self.view.book, of, set) {
            for given in means.castings(self.view, pair) {
                let candidates = within.candidates(&means.when, &given).into_iter();
                let best = candidates.min_by_key(|&(_, closeness)| -closeness);
                all.extend(best.map(|(binding, closeness)| match means.answer {
                    Some((exchange, verdict)) => {
                        (closeness + self.answer(exchange, verdict, binding)) / 2
                    }
                    None => closeness,
                }));
            }
        }
        let mean = || all.iter().sum::<i64>() / all.len() as i64;
        let nearest = all
            .iter()
            .max()
            .map(|nearest| (nearest + mean()) / 2 * NEAR / MET);
        self.memo.borrow_mut().means.insert(key, nearest);
        nearest
    }

    /// How near an exchange is to getting a verdict.
    fn answer(self, exchange: NodeId, verdict: Verdict, binding: Binding) -> i64 {
        let book = self.view.book;
        if binding.slots()[..book.node(exchange).roles.len()].contains(&NOBODY) {
            return 0;
        }
        let offer = Reached {
            node: exchange,
            score: 0,
            binding,
        };
        let response = Encounter::new(self.view, binding.pair()).response(&offer);
        let proposal = book.proposal(exchange);
        if proposal.verdict(response) == verdict {
            return MET;
        }
        // The shortfall at which it is half as near.
        let half = 10;
        NEAR * half / (half + (proposal.threshold - response).abs())
    }

    /// How ready two people are for an intent: mostly the less willing of them.
    fn readiness(self, intent: IntentId, [first, second]: Pair) -> i64 {
        let [one, other] = [[first, second], [second, first]].map(|pair| {
            self.willingness(intent, pair).clamp(-40, 15) * 60 + self.climb(intent, pair)
        });
        (NEAR / 2 + (3 * one.min(other) + one.max(other)) / 4).clamp(0, NEAR)
    }

    fn willingness(self, intent: IntentId, pair: Pair) -> i64 {
        let known = &mut self.memo.borrow_mut().willingness;
        let volitions = known.entry(pair).or_insert_with(|| {
            let mut all = vec![0; self.view.book.intents().len()];
            self.view.volitions(pair, Occasion::Responding, &mut all);
            all
        });
        volitions[intent.0]
    }

    /// How far up an intent's slopes the numbers between a pair are.
    fn climb(self, intent: IntentId, pair: Pair) -> i64 {
        let slopes = &self.guide.slopes[intent.0];
        let mut height = 0;
        for (&of, slope) in slopes {
            let kind = &self.view.book.schema[of];
            let above_least = i64::from(self.view.state.value(of, pair) - kind.min);
            let percent = 100 * above_least / i64::from(kind.max - kind.min).max(1);
            height += slope * (percent - 50);
        }
        height * 40 / slopes.values().map(|slope| slope.abs()).sum::<i64>().max(1)
    }
}

/// How much some weighted rules favour a higher value of each number between the pair.
fn slopes(book: &Book, rules: &[(usize, i32)]) -> BTreeMap<TypeId, i64> {
    let mut slopes = BTreeMap::new();
    for &(rule, weight) in rules {
        for atom in &book.rules[rule].influence.when.atoms {
            if let Atom::Test { probe, holds: true } = atom
                && let Asks::Held(comparison, _) = probe.test.asks
                && atom.roles() == 1 << INITIATOR | 1 << RESPONDER
            {
                *slopes.entry(probe.types()[0]).or_default() +=
                    i64::from(weight) * comparison.lean();
            }
        }
    }
    slopes.retain(|_, slope| *slope != 0);
    slopes
}
