//! Guesses how near a story is to meeting a condition, to steer the planner.
//!
//! A condition that holds scores [`MET`]. One that doesn't scores the mean of its parts, for the
//! best way of filling its roles: a number by how far it has to go, and a flag by how ready the two
//! people are to bring it about.

use std::{cell::RefCell, collections::BTreeMap};

use crate::{
    eval::{binding::Binding, view::View},
    rulebook::{
        Book,
        logic::{Asks, Atom, INITIATOR, Probe, Quantity, Query, RESPONDER, Roles},
        rule::Occasion,
        schema::{IntentId, TypeId},
    },
    state::cast::{NOBODY, Pair, Slot},
    syntax::operators::{Comparison, Window},
};

/// The closeness of a condition that holds.
pub(super) const MET: i64 = 10_000;
/// The most that a single fact scores while it does not hold.
const NEAR: i64 = 7_000;
/// How many roles are tried over the stage, down any nest of conditions. Each multiplies the work.
const ROLES_TRIED: usize = 4;
/// How many of those on stage are tried in a role.
const MEMBERS_TRIED: usize = 32;

/// What is known of a world before any search.
pub(super) struct Guide {
    /// For each intent, how much the rules favour a higher value of each number between the pair.
    /// Rules go in steps, and this gives the search a slope to climb between them.
    slopes: Vec<BTreeMap<TypeId, i64>>,
}

/// One guess, at some depth in a nest of conditions.
#[derive(Clone, Copy)]
struct Guess<'a> {
    guide: &'a Guide,
    view: View<'a>,
    /// The volitions worked out so far, as a responder. A guess asks about each pair many times.
    willingness: &'a RefCell<BTreeMap<Pair, Vec<i64>>>,
    /// How many roles the enclosing conditions are trying.
    roles_tried: usize,
}

impl Guide {
    pub(super) fn new(book: &Book) -> Self {
        Self {
            slopes: book
                .rules_by_intent
                .iter()
                .map(|rules| slopes(book, rules))
                .collect(),
        }
    }

    /// The sum of the closeness of some conditions.
    pub(super) fn closeness(&self, view: View, queries: &[Query]) -> i64 {
        let guess = Guess {
            guide: self,
            view,
            willingness: &RefCell::default(),
            roles_tried: 0,
        };
        let each = queries
            .iter()
            .map(|query| guess.query(query, &Binding::EMPTY));
        each.sum()
    }
}

impl Guess<'_> {
    fn query(self, query: &Query, binding: &Binding) -> i64 {
        if self.view.any(query, binding) {
            return MET;
        }
        let best = self.candidates(query, binding).into_iter().max();
        best.unwrap_or(0).min(MET - 1)
    }

    /// The closeness of each way to fill the first two free roles from the stage.
    fn candidates(self, query: &Query, binding: &Binding) -> Vec<i64> {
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
        bindings.iter().map(mean).collect()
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
            Atom::Compare {
                left: Quantity::Count(query),
                comparison,
                right: None,
                constant,
            } if lean(*comparison) >= 0 => {
                let needed = i64::from(*constant) + i64::from(*comparison == Comparison::Greater);
                self.count(query, needed.max(1), binding)
            }
            Atom::Compare {
                left,
                right,
                constant,
                ..
            } => {
                let side = |quantity: &Quantity| self.view.quantity(quantity, binding).unwrap_or(0);
                let gap =
                    (side(left) - right.as_ref().map_or(0, side) - i64::from(*constant)).abs();
                // The gap at which it is half as near.
                let half = if matches!(left, Quantity::Count(_) | Quantity::Times(..)) {
                    2
                } else {
                    40
                };
                NEAR * half / (half + gap)
            }
            _ => 0,
        };
        closeness.clamp(0, MET - 1)
    }

    /// How near a query is to having no match: the fewer it has, and the easier one is to undo.
    fn absence(self, query: &Query, binding: &Binding) -> i64 {
        let matches = self.view.all(query, binding);
        let mut easiest = None;
        for found in &matches {
            let undone = query.atoms.iter().map(|atom| match atom {
                Atom::Test { probe, holds } => self.test(probe, !holds, found),
                _ => 0,
            });
            easiest = easiest.max(undone.max());
        }
        (NEAR + easiest.unwrap_or(0)) / (1 + matches.len() as i64)
    }

    /// How near a query is to having so many matches: those that it has, and the nearest others.
    fn count(self, query: &Query, needed: i64, binding: &Binding) -> i64 {
        let mut others = self.candidates(query, binding);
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
                let intent = schema.intent(kind.index, (most > 0) == holds);
                intent.map_or(0, |intent| self.readiness(intent, pair))
            }
        }
    }

    /// How ready two people are for an intent: mostly the less willing of them.
    fn readiness(self, intent: IntentId, [first, second]: Pair) -> i64 {
        let [one, other] = [[first, second], [second, first]].map(|pair| {
            self.willingness(intent, pair).clamp(-40, 15) * 60 + self.climb(intent, pair)
        });
        (NEAR / 2 + (3 * one.min(other) + one.max(other)) / 4).clamp(0, NEAR)
    }

    fn willingness(self, intent: IntentId, pair: Pair) -> i64 {
        let mut known = self.willingness.borrow_mut();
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
                    i64::from(weight) * lean(comparison);
            }
        }
    }
    slopes.retain(|_, slope| *slope != 0);
    slopes
}

/// Whether a comparison wants a higher value, a lower one or neither.
fn lean(comparison: Comparison) -> i64 {
    match comparison {
        Comparison::Less | Comparison::AtMost => -1,
        Comparison::Equal | Comparison::Unequal => 0,
        Comparison::AtLeast | Comparison::Greater => 1,
    }
}
