//! Guesses how near a society is to meeting a condition, to steer the planner.

use std::{cell::Cell, collections::BTreeMap};

use crate::{
    Rulebook,
    eval::{Binding, View},
    rulebook::{
        logic::{Asks, Atom, Comparison, Probe, Quantity, Query, Term, Window},
        rule::Side,
        schema::{IntentId, TypeId},
    },
    society::cast::{NOBODY, Slot},
};

/// The closeness of a condition that holds. One that doesn't scores at most `NEAR`.
pub(super) const MET: i64 = 10_000;
const NEAR: i64 = 7_000;
/// How many roles are tried over the stage, down any nest of conditions. Each multiplies the work.
const ROLES_TRIED: u32 = 4;

pub(super) struct Guide {
    /// For each intent, how much the rules favour a higher value of each number between the pair.
    /// Rules go in steps, and this gives the search a slope to climb between them.
    slopes: Vec<BTreeMap<TypeId, i64>>,
    /// How many roles the enclosing conditions are trying.
    depth: Cell<u32>,
}

impl Guide {
    pub(super) fn new(book: &Rulebook) -> Self {
        let slopes_of = |rules: &Vec<(usize, i32)>| {
            let mut slopes = BTreeMap::new();
            for &(rule, weight) in rules {
                for atom in &book.rules[rule].influence.when.atoms {
                    if let Atom::Test { probe, holds: true } = atom
                        && let Asks::Held(comparison, _) = probe.test.key.asks
                        && atom.roles() == 0b11
                    {
                        *slopes.entry(probe.types()[0]).or_default() +=
                            i64::from(weight) * lean(comparison);
                    }
                }
            }
            slopes.retain(|_, slope| *slope != 0);
            slopes
        };
        Self {
            slopes: book.rules_by_intent.iter().map(slopes_of).collect(),
            depth: Cell::new(0),
        }
    }

    pub(super) fn query(&self, view: View, query: &Query, binding: &Binding) -> i64 {
        if view.any(query, binding) {
            MET
        } else {
            self.candidates(view, query, binding)
                .into_iter()
                .max()
                .unwrap_or(0)
                .min(MET - 1)
        }
    }

    /// The closeness of each way to fill the first two free roles from the stage.
    fn candidates(&self, view: View, query: &Query, binding: &Binding) -> Vec<i64> {
        let society = view.society;
        let stage: Vec<Slot> = society
            .on_stage()
            .filter_map(|member| society.cast.slot(member))
            .take(32)
            .collect();
        let (mut bindings, depth) = (vec![*binding], self.depth.get());
        let filled = query
            .free
            .len()
            .min(2)
            .min(ROLES_TRIED.saturating_sub(depth) as usize);
        for &(role, _) in &query.free[..filled] {
            let fill = |binding: Binding| {
                stage
                    .iter()
                    .filter(move |slot| !binding.0.contains(slot))
                    .map(move |&slot| {
                        let mut filled = binding;
                        filled.set(role, slot);
                        filled
                    })
            };
            bindings = bindings.into_iter().flat_map(fill).collect();
        }
        let unfilled = query
            .free
            .iter()
            .skip(filled)
            .fold(0, |all, (role, _)| all | 1 << role);
        let mean = |binding: &Binding| {
            let atoms = query
                .atoms
                .iter()
                .filter(|atom| atom.roles() & unfilled == 0);
            atoms
                .map(|atom| self.atom(view, atom, binding))
                .sum::<i64>()
                / query.atoms.len().max(1) as i64
        };
        self.depth.set(depth + filled as u32);
        let all = bindings.iter().map(mean).collect();
        self.depth.set(depth);
        all
    }

    fn atom(&self, view: View, atom: &Atom, binding: &Binding) -> i64 {
        if view.holds(atom, binding) {
            return MET;
        }
        let near = match atom {
            Atom::Test { probe, holds } => self.test(view, probe, *holds, binding),
            Atom::Exists { query, holds: true } => self.query(view, query, binding),
            Atom::Exists {
                query,
                holds: false,
            } => {
                let undone = |found: &Binding| {
                    query
                        .atoms
                        .iter()
                        .map(|atom| {
                            if let Atom::Test { probe, holds } = atom {
                                self.test(view, probe, !holds, found)
                            } else {
                                0
                            }
                        })
                        .max()
                };
                let all = view.all(query, binding);
                (NEAR + all.iter().filter_map(undone).max().unwrap_or(0)) / (1 + all.len() as i64)
            }
            Atom::Compare {
                left: Quantity::Count(query),
                comparison,
                right: None,
                constant,
            } if lean(*comparison) >= 0 => {
                let needed =
                    (i64::from(*constant) + i64::from(*comparison == Comparison::Greater)).max(1);
                let mut all = self.candidates(view, query, binding);
                all.retain(|&closeness| closeness < MET);
                all.sort_unstable();
                let have = view.count(query, binding).min(needed);
                (have * MET + all.iter().rev().take((needed - have) as usize).sum::<i64>()) / needed
                    * 9
                    / 10
            }
            Atom::Compare {
                left,
                right,
                constant,
                ..
            } => {
                let side = |quantity: &Quantity| view.quantity(quantity, binding).unwrap_or(0);
                let gap =
                    (side(left) - right.as_ref().map_or(0, side) - i64::from(*constant)).abs();
                let scale = if matches!(left, Quantity::Number(..) | Quantity::Average(..)) {
                    40
                } else {
                    2
                };
                NEAR * scale / (scale + gap)
            }
            _ => 0,
        };
        near.clamp(0, MET - 1)
    }

    fn test(&self, view: View, probe: &Probe, holds: bool, binding: &Binding) -> i64 {
        let (key, kind) = (&probe.test.key, &view.book.schema[probe.types()[0]]);
        let pair = probe
            .args
            .map(|term: Term| binding.resolve(term, &view.society.cast));
        match key.asks {
            _ if pair.contains(&NOBODY)
                || (key.binary && pair[0] == pair[1])
                || (!holds && key.window != Window::NOW) =>
            {
                0
            }
            Asks::Held(_, constant) if !kind.flag => {
                let value = view
                    .quantity(&Quantity::Number(kind.index, probe.args), binding)
                    .unwrap_or(0);
                NEAR - NEAR * (value - i64::from(constant)).abs()
                    / i64::from(kind.max - kind.min).max(1)
            }
            Asks::Held(_, most) | Asks::Changed(_, most) => view
                .book
                .schema
                .intent(kind.index, (most > 0) == holds)
                .map_or(0, |intent| self.readiness(view, intent, pair)),
        }
    }

    /// How ready two people are for an intent: mostly the less willing of them.
    fn readiness(&self, view: View, intent: IntentId, [a, b]: [Slot; 2]) -> i64 {
        let mut scores = vec![0; view.book.intents().len()];
        let [one, other] = [(a, b), (b, a)].map(|(decider, other)| {
            view.volitions(decider, other, Side::Responding, &mut scores);
            let [first, second] =
                [decider, other].map(|slot| view.society.cast.members[usize::from(slot)].id);
            let slopes = &self.slopes[intent.0];
            let level = |of: TypeId| {
                100 * i64::from(view.society.value(of, first, second) - view.book.schema[of].min)
                    / i64::from(view.book.schema[of].max - view.book.schema[of].min).max(1)
                    - 50
            };
            let climb = slopes
                .iter()
                .map(|(&of, slope)| slope * level(of))
                .sum::<i64>()
                * 40
                / slopes.values().map(|slope| slope.abs()).sum::<i64>().max(1);
            scores[intent.0].clamp(-40, 15) * 60 + climb
        });
        (NEAR / 2 + (3 * one.min(other) + one.max(other)) / 4).clamp(0, NEAR)
    }
}

/// Whether a comparison wants a higher value, a lower one or neither.
fn lean(comparison: Comparison) -> i64 {
    [-1, -1, 0, 0, 1, 1][comparison as usize]
}

impl Query {
    /// The members of the rulebook's cast that it names.
    pub(super) fn members(&self) -> Vec<u16> {
        let named = |terms: &[Term]| {
            terms
                .iter()
                .filter_map(|term| {
                    if let Term::Member(member) = term {
                        Some(*member)
                    } else {
                        None
                    }
                })
                .collect::<Vec<u16>>()
        };
        let of_quantity = |quantity: &Quantity| match quantity {
            Quantity::Number(_, args) => named(args),
            Quantity::Count(query) => query.members(),
            Quantity::Average(query, _, args) | Quantity::Times(query, Probe { args, .. }) => {
                [query.members(), named(args)].concat()
            }
        };
        let of_atom = |atom: &Atom| match atom {
            Atom::Test {
                probe: Probe { args, .. },
                ..
            }
            | Atom::Is { args, .. } => named(args),
            Atom::Compare { left, right, .. } => {
                right.iter().chain([left]).flat_map(of_quantity).collect()
            }
            Atom::Exists { query, .. } => query.members(),
            Atom::Named { args, .. } => named(args),
            Atom::Ordered(groups) => groups
                .iter()
                .flatten()
                .flat_map(|probe| named(&probe.args))
                .collect(),
            Atom::Knows { knower, probe, .. } => named(&[*knower, probe.args[0], probe.args[1]]),
            Atom::Intends { .. } => Vec::new(),
        };
        self.atoms.iter().flat_map(of_atom).collect()
    }
}
