//! Which rules had a say in a happening.

use std::collections::BTreeSet;

use crate::{
    Cause, Happening, Name, Society,
    decide::{
        reason::{Ground, Source},
        tree::{Encounter, Reached},
    },
    eval::{Binding, View},
    rulebook::{exchange::NodeKind, logic::Role, rule::Side},
};

/// The names of the trigger that fired, or of the rules that counted for an exchange or a beat, as
/// things stood `before`.
pub fn rules_behind(happening: &Happening, before: Option<&Society>) -> BTreeSet<Name> {
    if let Cause::Trigger(name) = &happening.cause {
        return BTreeSet::from([name.clone()]);
    }
    let name = |ground: Ground| {
        if let Source::Rule(rule, _) = ground.source {
            Some(rule.name.clone())
        } else {
            None
        }
    };
    let names = |view: View| {
        view.grounds_behind(happening)
            .into_iter()
            .flatten()
            .filter_map(name)
            .collect()
    };
    before
        .and_then(|society| society.look(names).ok())
        .unwrap_or_default()
}

impl<'a> View<'a> {
    fn grounds_behind(&self, happening: &Happening) -> Option<Vec<Ground<'a>>> {
        let slots = happening
            .roles
            .iter()
            .map(|&(_, member)| self.society.cast.slot(member));
        let (book, binding) = (self.book, Binding::of(slots.collect::<Option<Vec<u16>>>()?));
        let has_its_roles = |roles: &[Name]| {
            roles
                .iter()
                .eq(happening.roles.iter().map(|(role, _)| role))
        };
        match &happening.cause {
            Cause::Exchange {
                exchange, outcome, ..
            } => {
                let mut leaves = book.leaves_of(book.exchange(exchange).ok()?);
                let (leaf, _) =
                    leaves.find(|(node, _)| node.name == *outcome && has_its_roles(&node.roles))?;
                let pair = [binding.get(0), binding.get(1)];
                let mut grounds = self.volition_grounds(pair, leaf.intent, Side::Initiating);
                let mut view = self.seen_by(pair[0]);
                for node in book.lineage(leaf.parent?).into_iter().chain([leaf]) {
                    grounds.extend(view.grounds(&node.rules, &binding));
                    if let NodeKind::Exchange(proposal) = &node.kind {
                        let offer = Reached {
                            node: leaf.parent?,
                            score: 0,
                            binding,
                        };
                        grounds
                            .extend(Encounter::new(*self, pair).response_grounds(&offer, proposal));
                        view = *self;
                    }
                }
                Some(grounds)
            }
            Cause::Beat {
                conversation,
                beat,
                mode,
            } => {
                let conversation = book.conversation(conversation).ok()?;
                let played = conversation
                    .beats
                    .iter()
                    .position(|it| it.name == *beat && has_its_roles(&it.roles))?;
                let (by, rules) = (
                    conversation.beats[played].by,
                    &conversation.beats[played].rules,
                );
                let (view, other) = (
                    self.seen_by(binding.get(by)),
                    binding.get(Role::from(by == 0)),
                );
                let mut grounds = view.grounds(rules, &binding);
                for (_, rules) in conversation
                    .modes
                    .iter()
                    .filter(|(name, _)| Some(name) == mode.as_ref())
                {
                    grounds.extend(view.grounds(rules, &Binding::of([binding.get(by), other])));
                }
                for (rules, slot) in conversation
                    .casting
                    .iter()
                    .zip(binding.0)
                    .filter(|_| played == 0)
                {
                    grounds.extend(self.seen_by(slot).grounds(rules, &Binding::of([slot])));
                }
                Some(grounds)
            }
            _ => None,
        }
    }
}
