//! Runs triggers.
//!
//! Each trigger fires for its bindings in cast order. The evaluator says which members, as its
//! first role, a change may have given a new binding, and only those *leads* are looked at. A lead
//! that still has a binding to fire stays one, since a trigger that is not an edge fires every time.

pub(crate) mod latches;

use std::{collections::BTreeSet, sync::Arc};

use super::{chronicle, effects};
use crate::{
    decide::causes,
    error::Error,
    eval::{
        Engine,
        binding::Binding,
        fast::watch::{Leads, Watch},
    },
    limits,
    rulebook::{cause::Cause, rule::Trigger},
    state::{cast::Slot, history::Happening},
};

/// One run of all the triggers, which can be done a little at a time.
#[derive(Clone, Default)]
pub(crate) struct TriggerRun {
    /// The position of the trigger to look at next.
    next: usize,
    current: Option<Pass>,
    /// Whether anything has fired since the first trigger was last looked at.
    has_fired: bool,
    logged: Vec<Arc<Happening>>,
}

/// One trigger's pass over its bindings.
#[derive(Clone)]
struct Pass {
    trigger: usize,
    /// Bindings that have been found and have yet to fire, the last first.
    found: Vec<Binding>,
    /// Leads whose bindings have yet to be found.
    leads: BTreeSet<Slot>,
    /// For a trigger that feeds itself, the last binding whose firing changed anything.
    cursor: Option<Binding>,
    /// How many of the evaluator's new leads have been taken up. None once all members have been.
    followed: Option<usize>,
    /// How many bindings have been listed since the first change.
    listed: usize,
    /// How many slots the cast had when it last looked.
    slots: Slot,
}

impl TriggerRun {
    pub(crate) fn start(engine: &mut Engine) -> Self {
        latches::release(engine);
        Self::default()
    }

    /// Does the next small piece of the run. False once none is left.
    pub(crate) fn work(&mut self, engine: &mut Engine) -> Result<bool, Error> {
        if let Some(mut pass) = self.current.take() {
            let trigger = pass.trigger;
            if self
                .continue_pass(engine, &mut pass)
                .inspect_err(|_| start_over(engine, trigger))?
            {
                self.current = Some(pass);
            }
            return Ok(true);
        }

        let book = &engine.state().book;
        let is_due = |&trigger: &usize| !engine.leads(Watch::Firings(trigger)).is_empty();
        match (self.next..book.triggers.len()).find(is_due) {
            Some(trigger) => {
                self.next = trigger + 1;
                self.current =
                    Some(Pass::new(engine, trigger).inspect_err(|_| start_over(engine, trigger))?);
            }
            None if book.settings.cascade && self.has_fired => {
                self.next = 0;
                self.has_fired = false;
            }
            None => return Ok(false),
        }
        Ok(true)
    }

    pub(crate) fn finish(self, engine: &mut Engine) -> Vec<Arc<Happening>> {
        latches::release(engine);
        self.logged
    }

    /// Fires one binding, or lists those of one lead. False if the pass is over.
    fn continue_pass(&mut self, engine: &mut Engine, pass: &mut Pass) -> Result<bool, Error> {
        if let Some(binding) = pass.found.pop() {
            let has_changed = self.fire(engine, pass.trigger, &binding);
            if has_changed && engine.state().book.triggers[pass.trigger].feeds_itself {
                pass.look_again_after(engine, binding);
            }
            return Ok(true);
        }
        match pass.leads.pop_first() {
            Some(lead) => pass.list(engine, lead).map(|()| true),
            None => Ok(false),
        }
    }

    /// Fires one binding, unless it has had its turn. Returns whether it did anything.
    fn fire(&mut self, engine: &mut Engine, position: usize, binding: &Binding) -> bool {
        let book = engine.state().book.clone();
        let trigger = &book.triggers[position];
        let turn = engine.write(|state| latches::take_turn(state, trigger, binding));
        if !turn.is_latched {
            let lead = (!trigger.roles.is_empty()).then(|| binding.get(0));
            engine.keep_lead(Watch::Firings(position), lead);
        }
        if !turn.fires {
            return false;
        }

        self.has_fired = true;
        let logged = apply(engine, trigger, binding);
        let has_changed = logged.is_some();
        self.logged.extend(logged);
        has_changed
    }
}

impl Pass {
    /// Finds the trigger's bindings as things stand.
    fn new(engine: &mut Engine, trigger: usize) -> Result<Self, Error> {
        let leads = engine.take_leads(Watch::Firings(trigger));
        let when = &engine.state().book.triggers[trigger].when;
        let mut found = engine.look(|view| match leads {
            Leads::Anyone => view.all(when, &Binding::EMPTY),
            Leads::These(mut leads) => {
                leads.sort_unstable();
                leads.dedup();
                let matches = leads
                    .into_iter()
                    .flat_map(|lead| view.matches_led_by(trigger, lead));
                view.meter.charge_to(when.span, || matches.collect())
            }
        })?;
        found.reverse();
        Ok(Self {
            trigger,
            found,
            leads: BTreeSet::new(),
            cursor: None,
            followed: Some(0),
            listed: 0,
            slots: engine.state().cast.slots() as Slot,
        })
    }

    /// A firing that changed something may have enabled or blocked any binding that comes later.
    fn look_again_after(&mut self, engine: &Engine, fired: Binding) {
        let lead = fired.get(0);
        self.cursor = Some(fired);
        self.leads.insert(lead);
        self.leads
            .extend(self.found.drain(..).map(|binding| binding.get(0)));

        let slots = engine.state().cast.slots() as Slot;
        self.leads
            .extend(std::mem::replace(&mut self.slots, slots)..slots);
        match (self.followed, engine.leads(Watch::Firings(self.trigger))) {
            (None, _) => {}
            (Some(followed), Leads::These(leads)) => {
                self.leads
                    .extend(leads[followed..].iter().filter(|&&other| other > lead));
                self.followed = Some(leads.len());
            }
            (Some(_), Leads::Anyone) => {
                self.leads.extend(lead..slots);
                self.followed = None;
            }
        }
    }

    /// Finds a lead's bindings that come after the cursor.
    fn list(&mut self, engine: &Engine, lead: Slot) -> Result<(), Error> {
        self.found = engine.look(|view| view.matches_led_by(self.trigger, lead))?;
        self.listed += self.found.len();
        if self.listed > limits::BINDINGS as usize {
            let book = &engine.state().book;
            return Err(Error::TooManyBindings(
                book.sources.place(book.triggers[self.trigger].when.span),
            ));
        }
        self.found.retain(|&binding| Some(binding) > self.cursor);
        self.found.reverse();
        Ok(())
    }
}

/// Applies a trigger's effects, and logs them if they did anything. Those in its roles see a secret.
fn apply(engine: &mut Engine, trigger: &Trigger, binding: &Binding) -> Option<Arc<Happening>> {
    let cause = Cause::Trigger(trigger.name.clone());
    let mut draft = Happening::draft(engine.state().now, cause, Vec::new());
    if engine.state().keeps_causes() {
        draft.links = engine
            .look(|view| causes::of_act(view, &trigger.when, &[], binding))
            .unwrap_or_default();
    }
    let was_heard = effects::apply(engine, &trigger.act.effects, binding, &mut draft);
    let draft = engine.write(|state| {
        let is_first_message =
            draft.has_messages() && latches::note_signal(state, trigger, binding);
        if !draft.has_changes() && !was_heard && !is_first_message {
            return None;
        }

        draft
            .roles
            .splice(..0, binding.named(&trigger.roles, &state.cast));
        draft.retold.clone_from(&trigger.act.retold);
        if draft.is_secret(&state.book.schema) {
            draft.witnesses = draft.roles.iter().map(|&(_, member)| member).collect();
        }
        Some(draft)
    })?;
    Some(chronicle::log(engine, draft))
}

/// A pass that fails has used up its leads without firing them all.
fn start_over(engine: &mut Engine, trigger: usize) {
    engine.keep_lead(Watch::Firings(trigger), None);
}
