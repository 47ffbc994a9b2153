//! Who wants which part in a conversation, and what its effects are worth to them.

use super::initiative::Initiative;
use crate::{
    eval::{
        binding::Binding,
        motive::{mind, pursues, urge},
        view::View,
    },
    rulebook::{
        conversation::Conversation,
        effect::Effect,
        logic::{Argument, Role, Roles},
        motive::{AuthoredGoal, Focus},
        schema::{Intent, TypeId},
    },
    state::{
        State,
        cast::{NOBODY, Slot},
        draw::{Dice, Purpose},
    },
    syntax::operators::Operation,
};

/// Worth is an urge, which runs to 100, times an amount. This much of it is a weight of 1.
const WORTH_PER_WEIGHT: i64 = 100;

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
                let serves = goal
                    .is_some_and(|goal| part_worth(state, member, conversation, part)[goal] > 0);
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
    let worth: i64 = part_worth(view.state, member, conversation, part)
        .iter()
        .sum();
    let rules = &conversation.casting[usize::from(part)];
    let drawn = view.seen_by(member).total(rules, &Binding::of([member]));
    let tendency =
        mind(view.state, member).and_then(|mind| mind.tendencies.get(&conversation.name));
    worth / WORTH_PER_WEIGHT + drawn + i64::from(tendency.copied().unwrap_or(0))
}

/// The weight that some effects have for a member who fills `role`.
pub(super) fn weight_of(state: &State, member: Slot, role: Role, effects: &[Effect]) -> i64 {
    worth(state, member, role, effects.iter())
        .iter()
        .sum::<i64>()
        / WORTH_PER_WEIGHT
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
        return Some(binding);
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

fn part_worth(state: &State, member: Slot, conversation: &Conversation, part: Role) -> Vec<i64> {
    let acts = conversation
        .beats
        .iter()
        .map(|beat| &beat.act)
        .chain(&conversation.completion);
    worth(state, member, part, acts.flat_map(|act| &act.effects))
}

/// What some effects are worth to a member who fills `role`: for each need and then each authored
/// goal, how far they serve it times how pressing it is.
fn worth<'e>(
    state: &State,
    member: Slot,
    role: Role,
    effects: impl Iterator<Item = &'e Effect> + Clone,
) -> Vec<i64> {
    let mut worth = Vec::new();
    for need in &state.book.motives.needs {
        let relief: i64 = effects
            .clone()
            .map(|effect| relief(effect, role, need.level))
            .sum();
        worth.push(relief * urge(state, member, need));
    }
    for goal in goals(state, member) {
        let intent = &state.book.intents()[goal.intent.0];
        let is_open = effects.clone().any(|effect| serves(effect, role, intent))
            && state
                .cast
                .on_stage()
                .any(|other| pursues(state, goal, [member, other]));
        worth.push(if is_open {
            WORTH_PER_WEIGHT * i64::from(goal.weight)
        } else {
            0
        });
    }
    worth
}

/// How far an effect would bring down one number of whoever fills `role`.
fn relief(effect: &Effect, role: Role, level: TypeId) -> i64 {
    match *effect {
        Effect::Write {
            of,
            args,
            operation: Operation::Add(amount),
        } if of == level && args[0] == Argument::Role(role) => -i64::from(amount),
        _ => 0,
    }
}

/// Whether an effect on whoever fills `role` goes the way of an intent.
fn serves(effect: &Effect, role: Role, intent: &Intent) -> bool {
    match *effect {
        Effect::Write {
            of,
            args,
            operation,
        } if of == intent.of && args.contains(&Argument::Role(role)) => {
            matches!(operation, Operation::Set(1..) | Operation::Add(1..)) == intent.up
        }
        _ => false,
    }
}

fn goals(state: &State, member: Slot) -> impl Iterator<Item = &AuthoredGoal> {
    mind(state, member).into_iter().flat_map(|mind| &mind.goals)
}
