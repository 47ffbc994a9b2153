//! Who wants which part in a conversation.

use super::{
    beats::can_open,
    initiative::Initiative,
    worth::{Stake, WORTH_PER_WEIGHT, goals},
};
use crate::{
    eval::{
        binding::Binding,
        motive::{mind, urge},
        view::View,
    },
    rulebook::{
        conversation::Conversation,
        logic::{Role, Roles},
        motive::Focus,
    },
    state::{
        cast::{NOBODY, Slot},
        draw::{Dice, Purpose},
    },
};

/// A part that a character could take, with the others cast around them.
struct Part<'a> {
    conversation: &'a Conversation,
    binding: Binding,
    score: i64,
    /// Whether it serves the goal that they drew.
    serves: bool,
}

/// The conversation that a character would start with some of `others`: they draw a need or a goal,
/// and then a part, among those that serve it if any does.
pub(super) fn choose_part(
    view: View,
    member: Slot,
    others: &[Slot],
    focus: Focus,
) -> Option<Initiative> {
    let state = view.state;
    if view.book.conversations.is_empty() {
        return None;
    }
    let salt = u64::from(state.cast[member].id.0);
    let needs = view
        .book
        .motives
        .needs
        .iter()
        .map(|need| urge(state, member, need));
    let pressing: Vec<i64> = needs
        .chain(goals(state, member).map(|goal| goal.weight.into()))
        .collect();
    let goal = Dice::new(state, Purpose::Goal).pick_weighted(salt, &focus.chances(&pressing));

    let mut parts = Vec::new();
    for conversation in &view.book.conversations {
        for part in 0..conversation.participants.len() as Role {
            let score = part_score(view, member, conversation, part);
            if score <= 0 {
                continue;
            }
            let own = Binding::EMPTY.with(part, member);
            let cast = view.meter.charge_to(conversation.when.span, || {
                negotiate(view, conversation, others, own)
            });
            if let Some(binding) = cast {
                let serves =
                    goal.is_some_and(|goal| part_worth(view, member, conversation, part)[goal] > 0);
                parts.push(Part {
                    conversation,
                    binding,
                    score,
                    serves,
                });
            }
        }
    }
    if parts.iter().any(|part| part.serves) {
        parts.retain(|part| part.serves);
    }

    let scores: Vec<i64> = parts.iter().map(|part| part.score).collect();
    let drawn =
        &parts[Dice::new(state, Purpose::Part).pick_weighted(salt, &focus.chances(&scores))?];
    let cast = drawn
        .binding
        .named(&drawn.conversation.participants, &state.cast);
    Some(Initiative::Conversation {
        name: drawn.conversation.name.clone(),
        participants: cast.into_iter().map(|(_, member)| member).collect(),
    })
}

/// How much a character wants a part: its worth over every beat, its own rules, and any tendency.
pub(crate) fn part_score(view: View, member: Slot, conversation: &Conversation, part: Role) -> i64 {
    let worth: i64 = part_worth(view, member, conversation, part).iter().sum();
    let rules = &conversation.casting[usize::from(part)];
    let drawn = view.seen_by(member).total(rules, &Binding::of([member]));
    let tendency =
        mind(view.state, member).and_then(|mind| mind.tendencies.get(&conversation.name));
    worth / WORTH_PER_WEIGHT + drawn + i64::from(tendency.copied().unwrap_or(0))
}

/// Hands the open parts to those who want them most, as far as the conditions allow.
fn negotiate(
    view: View,
    conversation: &Conversation,
    others: &[Slot],
    binding: Binding,
) -> Option<Binding> {
    let parts = 0..conversation.participants.len() as Role;
    let (open, filled): (Vec<Role>, Vec<Role>) =
        parts.partition(|&part| binding.get(part) == NOBODY);

    // The conditions are as whoever opens it knows them, so they wait until that part is filled.
    let opener = binding.get(conversation.beats[0].by);
    let given: Roles = filled.iter().map(|part| 1 << part).sum();
    if opener != NOBODY
        && !view
            .seen_by(opener)
            .any(&conversation.when.given(given), &binding)
    {
        return None;
    }
    if open.is_empty() {
        return can_open(view, conversation, &binding).then_some(binding);
    }

    let mut bids: Vec<(i64, Slot, Role)> = Vec::new();
    for &other in others
        .iter()
        .filter(|other| !binding.slots().contains(other))
    {
        bids.extend(
            open.iter()
                .map(|&part| (-part_score(view, other, conversation, part), other, part)),
        );
    }
    bids.sort_unstable();
    bids.into_iter()
        .take_while(|_| view.meter.spend(others.len() as u32))
        .find_map(|(_, other, part)| {
            negotiate(view, conversation, others, binding.with(part, other))
        })
}

/// What all the beats of a conversation are worth to a member in one part.
fn part_worth(view: View, member: Slot, conversation: &Conversation, part: Role) -> Vec<i64> {
    let beats = conversation.beats.iter().map(|beat| &beat.act);
    let acts = beats.chain(&conversation.completion);
    let stake = Stake::new(view, Binding::EMPTY.with(part, member), part);
    stake.worth(&Vec::from_iter(acts.map(|act| &act.effects[..])))
}
