//! What a happening's retelling leaves out: the rules that had a say in it, and its signals.

use std::collections::BTreeSet;

use crate::{
    decide::{
        beats::actors,
        encounter::{Encounter, Reached},
        reason::{Ground, grounds, volition_grounds},
    },
    eval::{binding::Binding, view::View},
    name::Name,
    rulebook::{cause::Cause, exchange::NodeKind, rule::Occasion},
    society::Society,
    state::{cast::Slot, history::Happening, signal::Signal},
    wording::retell::is_told_by_its_signals,
};

/// The names of the trigger or reaction that fired, or of the rules that counted for an exchange or a
/// beat, as things stood `before`.
pub fn rules_behind(happening: &Happening, before: Option<&Society>) -> BTreeSet<Name> {
    if let Cause::Trigger(name) | Cause::Reaction(name) = &happening.cause {
        return BTreeSet::from([name.clone()]);
    }
    let names = |view: View| {
        let grounds = grounds_behind(view, happening).unwrap_or_default();
        grounds
            .iter()
            .filter_map(Ground::rule)
            .map(|rule| rule.name.clone())
            .collect()
    };
    before
        .and_then(|society| society.look(names).ok())
        .unwrap_or_default()
}

/// The signals of a happening that [`Society::retell`] does not mention.
pub fn untold_signals(happening: &Happening) -> &[Signal] {
    if is_told_by_its_signals(happening) {
        &[]
    } else {
        &happening.signals
    }
}

/// None if the happening no longer fits the world or the cast.
fn grounds_behind<'a>(view: View<'a>, happening: &Happening) -> Option<Vec<Ground<'a>>> {
    let slots = happening
        .roles
        .iter()
        .map(|&(_, member)| view.state.cast.slot(member));
    let binding = Binding::of(slots.collect::<Option<Vec<Slot>>>()?);
    let roles: Vec<Name> = happening
        .roles
        .iter()
        .map(|(role, _)| role.clone())
        .collect();
    match &happening.cause {
        Cause::Exchange {
            exchange, outcome, ..
        } => behind_outcome(view, exchange, outcome, &roles, binding),
        Cause::Beat {
            conversation,
            beat,
            mode,
        } => behind_beat(view, conversation, beat, mode.as_ref(), &roles, binding),
        _ => None,
    }
}

fn behind_outcome<'a>(
    truth: View<'a>,
    exchange: &Name,
    outcome: &Name,
    roles: &[Name],
    binding: Binding,
) -> Option<Vec<Ground<'a>>> {
    let book = truth.book;
    let mut leaves = book.leaves_of(book.exchange(exchange).ok()?);
    let (leaf, _) = leaves.find(|(node, _)| node.name == *outcome && node.roles == roles)?;
    let pair = binding.pair();

    let mut all = volition_grounds(truth, pair, leaf.intent, Occasion::Initiating);
    all.extend(grounds(truth, &leaf.rules, &binding));
    for id in book.ancestry(leaf.parent?) {
        let node = book.node(id);
        let view = if book.is_below_exchange(id) {
            truth
        } else {
            truth.seen_by(pair[0])
        };
        all.extend(grounds(view, &node.rules, &binding));
        if let NodeKind::Exchange(_) = node.kind {
            let offer = Reached {
                node: id,
                score: 0,
                binding,
            };
            all.extend(Encounter::new(truth, pair).response_grounds(&offer));
        }
    }
    Some(all)
}

fn behind_beat<'a>(
    truth: View<'a>,
    conversation: &Name,
    beat: &Name,
    mode: Option<&Name>,
    roles: &[Name],
    binding: Binding,
) -> Option<Vec<Ground<'a>>> {
    let conversation = truth.book.conversation(conversation).ok()?;
    let position = conversation
        .beats
        .iter()
        .position(|known| known.name == *beat && known.roles == roles)?;
    let beat = &conversation.beats[position];
    let view = truth.seen_by(binding.get(beat.by));

    let mut all = grounds(view, &beat.rules, &binding);
    for (_, rules) in conversation
        .modes
        .iter()
        .filter(|(name, _)| Some(name) == mode)
    {
        all.extend(grounds(view, rules, &actors(beat, &binding)));
    }
    // What drew each to their part counts toward the first beat.
    if position == 0 {
        for (rules, &member) in conversation.casting.iter().zip(binding.slots()) {
            all.extend(grounds(
                truth.seen_by(member),
                rules,
                &Binding::of([member]),
            ));
        }
    }
    Some(all)
}
