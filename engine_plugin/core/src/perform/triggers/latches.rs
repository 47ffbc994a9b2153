//! Keeps a binding from firing twice: an edge trigger's for as long as it holds, and any trigger's
//! within one step of a world that cascades.

use crate::{
    eval::{
        Engine,
        binding::Binding,
        fast::watch::{Leads, Watch},
    },
    ids::MemberId,
    name::Name,
    rulebook::rule::Trigger,
    state::{State, cast::Slot},
};

/// What became of a binding whose turn it was.
pub(super) struct Chance {
    pub fires: bool,
    /// Whether it won't fire again until it has stopped holding.
    pub is_latched: bool,
}

/// Notes that a binding fires, unless it has had its turn.
pub(super) fn take_turn(state: &mut State, trigger: &Trigger, binding: &Binding) -> Chance {
    let cascades = state.book.settings.cascade;
    if !trigger.edge && !cascades {
        return Chance {
            fires: true,
            is_latched: false,
        };
    }
    let members = members(state, trigger, binding);
    let was_latched = state.latched.contains(&trigger.name, &members);
    if was_latched || state.fired.contains(&trigger.name, &members) {
        return Chance {
            fires: false,
            is_latched: was_latched && trigger.edge,
        };
    }
    if cascades {
        state.fired.insert(&trigger.name, members.clone());
    }
    if trigger.edge {
        state.latched.insert(&trigger.name, members);
    }
    Chance {
        fires: true,
        is_latched: trigger.edge,
    }
}

/// Notes that a binding emits, and says whether that is its first time this step. A game may run
/// the triggers many times in a step, and should not be told the same thing each time.
pub(super) fn note_signal(state: &mut State, trigger: &Trigger, binding: &Binding) -> bool {
    // `take_turn` has already kept these from repeating.
    if trigger.edge || state.book.settings.cascade {
        return true;
    }

    let members = members(state, trigger, binding);
    let is_first = !state.fired.contains(&trigger.name, &members);
    if is_first {
        state.fired.insert(&trigger.name, members);
    }
    is_first
}

/// Counts what is already true as having fired, for the edge triggers that `wanted` picks.
pub(crate) fn latch(engine: &mut Engine, wanted: impl Fn(&Name) -> bool) {
    let book = engine.state().book.clone();
    for trigger in book
        .triggers
        .iter()
        .filter(|trigger| trigger.edge && wanted(&trigger.name))
    {
        // A trigger that has too many bindings reports that when it runs.
        let matches = engine.look(|view| view.all(&trigger.when, &Binding::EMPTY));
        engine.write(|state| {
            for binding in matches.unwrap_or_default() {
                state
                    .latched
                    .insert(&trigger.name, members(state, trigger, &binding));
            }
        });
    }
}

/// Lets each edge trigger fire again for the bindings that have stopped holding.
pub(in crate::perform) fn release(engine: &mut Engine) {
    let names: Vec<Name> = engine.state().latched.triggers().cloned().collect();
    for name in names {
        for members in lapsed(engine, &name) {
            engine.write(|state| state.latched.remove(&name, &members));
        }
    }
}

/// The latched bindings under a name that no longer hold. After a reload, the name may be that of
/// no trigger, or of one that is no longer an edge.
fn lapsed(engine: &mut Engine, name: &Name) -> Vec<Vec<MemberId>> {
    let triggers = &engine.state().book.triggers;
    let position = triggers.iter().position(|trigger| trigger.name == *name);
    let leads = match position.filter(|&at| triggers[at].edge) {
        Some(at) => engine.take_leads(Watch::Latches(at)),
        None => Leads::Anyone,
    };

    let state = engine.state();
    let trigger = position.map(|at| &state.book.triggers[at]);
    let has_lapsed =
        |members: &&Vec<MemberId>| !trigger.is_some_and(|trigger| holds(engine, trigger, members));
    match leads {
        Leads::Anyone => state.latched.of(name).filter(has_lapsed).cloned().collect(),
        Leads::These(leads) => {
            let led = leads
                .iter()
                .flat_map(|&lead| state.latched.led_by(name, state.cast[lead].id));
            led.filter(has_lapsed).cloned().collect()
        }
    }
}

/// One that has too many bindings to tell stays latched.
fn holds(engine: &Engine, trigger: &Trigger, members: &[MemberId]) -> bool {
    let slots: Option<Vec<Slot>> = members
        .iter()
        .map(|&member| engine.state().cast.slot(member))
        .collect();
    let Some(binding) = slots
        .filter(|slots| slots.len() == trigger.roles.len())
        .map(Binding::of)
    else {
        return false;
    };
    let holds = engine.look(|view| {
        trigger
            .when
            .atoms
            .iter()
            .all(|atom| view.holds(atom, &binding))
    });
    holds.unwrap_or(true)
}

fn members(state: &State, trigger: &Trigger, binding: &Binding) -> Vec<MemberId> {
    let slots = &binding.slots()[..trigger.roles.len()];
    slots
        .iter()
        .filter_map(|&slot| state.cast.id(slot))
        .collect()
}
