//! Finds the triggers and exchanges that could set or clear a flag.

use crate::{
    decide::why_not::conditions_down_to,
    eval::{binding::Binding, view::View},
    rulebook::{
        Book,
        effect::Effect,
        exchange::NodeId,
        logic::{Argument, INITIATOR, Query, RESPONDER, Sort, roles_of},
        schema::{Direction, TypeId},
    },
    state::cast::{NOBODY, Pair},
    syntax::verdict::Verdict,
};

/// A trigger, or an exchange with one verdict, that writes a flag.
pub(in crate::decide) struct Means {
    /// Whom it writes the flag about, with `None` for anyone.
    args: [Option<Argument>; 2],
    is_mutual: bool,
    /// Its conditions, given those and any initiator.
    pub when: Query,
    /// For an exchange, its node and the verdict that it needs.
    pub answer: Option<(NodeId, Verdict)>,
}

impl Means {
    /// Everything that could `set` a flag, or else clear it.
    pub(super) fn all(book: &Book, of: TypeId, set: bool) -> Vec<Self> {
        let is_mutual = book.schema[of].direction == Direction::Reciprocal;
        // A role that only an outcome or a `spawn` fills can't be planned for.
        let written = |effect: &Effect, roles: usize| {
            let push = effect
                .pushes(book, of)
                .find(|push| push.lean == if set { 1 } else { -1 })?;
            (roles_of(push.about.iter().flatten()) >> roles == 0).then_some(push.about)
        };

        let mut all: Vec<Self> = Vec::new();
        for trigger in &book.triggers {
            for args in trigger
                .act
                .effects
                .iter()
                .filter_map(|it| written(it, trigger.roles.len()))
            {
                all.push(Self {
                    args,
                    is_mutual,
                    when: trigger.when.given(roles_of(args.iter().flatten())),
                    answer: None,
                });
            }
        }
        for exchange in &book.exchanges {
            for &id in &exchange.nodes {
                let node = book.node(id);
                for (outcome, leaf) in book.leaves_below(id) {
                    let answer = Some((id, outcome.verdict.unwrap_or(Verdict::Accept)));
                    for args in leaf
                        .act
                        .effects
                        .iter()
                        .filter_map(|it| written(it, node.roles.len()))
                    {
                        if all
                            .iter()
                            .any(|known| (known.args, known.answer) == (args, answer))
                        {
                            continue;
                        }
                        let mut when = conditions_down_to(book, id, exchange);
                        if !book.intents()[node.intent.0].solo {
                            when.free.insert(0, (RESPONDER, Sort::Person));
                            when.apart = 1 << INITIATOR;
                        }
                        all.push(Self {
                            args,
                            is_mutual,
                            when: when.given(roles_of(args.iter().flatten())),
                            answer,
                        });
                    }
                }
            }
        }
        all
    }

    /// The ways to fill its given roles so that it writes about a pair, either of whom may be left open.
    /// The viewer must start any exchange.
    pub(in crate::decide) fn castings(
        &self,
        view: View,
        [first, second]: Pair,
    ) -> impl Iterator<Item = Binding> {
        let mut own = Binding::EMPTY;

        if let Some(((exchange, _), viewer)) = self.answer.zip(view.viewer) {
            let is_solo = view.book.intents()[view.book.node(exchange).intent.0].solo;
            own = Binding::of([viewer, if is_solo { viewer } else { NOBODY }]);
        }
        let cast = move |pair: Pair| {
            let mut named = self
                .args
                .into_iter()
                .zip(pair)
                .filter_map(|(term, slot)| Some((term?, slot)));
            named.try_fold(own, |binding, (term, slot)| {
                match (term, binding.resolve(term, &view.state.cast)) {
                    (_, known) if known == slot || slot == NOBODY => Some(binding),
                    (Argument::Role(role), NOBODY) if !binding.slots().contains(&slot) => {
                        Some(binding.with(role, slot))
                    }
                    _ => None,
                }
            })
        };
        let ways = [[first, second], [second, first]].into_iter();
        ways.take(1 + usize::from(self.is_mutual)).filter_map(cast)
    }
}
