//! Runs triggers.

use std::sync::Arc;

use crate::{
    Cause, Error, Happening, MemberId, Name, Society, eval::Binding, limits,
    rulebook::rule::Trigger, society::cast::Slot,
};

/// What one run of the triggers has done so far.
#[derive(Default)]
struct Run {
    logged: Vec<Arc<Happening>>,
    fired: usize,
}

impl Society {
    /// Runs the triggers, and returns each firing that changed something.
    pub fn run_triggers(&mut self) -> Result<Vec<Arc<Happening>>, Error> {
        let book = self.book.clone();
        let mut run = Run::default();
        self.release_edges();
        loop {
            let before = run.fired;
            for trigger in &book.triggers {
                self.run_trigger(trigger, &mut run)?;
            }
            if !book.settings.cascade || run.fired == before {
                break;
            }
        }
        self.release_edges();
        Ok(run.logged)
    }

    fn run_trigger(&mut self, trigger: &Trigger, run: &mut Run) -> Result<(), Error> {
        let matches = self.look(|view| view.all(&trigger.when, &Binding::EMPTY))?;
        let Some(one_by_one) = &trigger.one_by_one else {
            matches
                .iter()
                .for_each(|binding| _ = self.fire(trigger, binding, run));
            return Ok(());
        };
        // A firing can enable or block later bindings, so once one changes anything, look again.
        let Some(changed) = matches
            .iter()
            .position(|binding| self.fire(trigger, binding, run))
        else {
            return Ok(());
        };
        let mut cursor = matches[changed];
        let leads: Vec<Slot> = self
            .cast
            .of_sort(trigger.when.free[0].1)
            .filter(|&slot| slot >= cursor.0[0])
            .collect();
        let mut listed = 0;
        for lead in leads {
            loop {
                let matches = self.look(|view| view.all(one_by_one, &Binding::of([lead])))?;
                listed += matches.len();
                if listed > limits::BINDINGS as usize {
                    return Err(Error::TooManyBindings(
                        self.book.sources.place(trigger.when.span),
                    ));
                }
                let mut later = matches.into_iter().filter(|&binding| binding > cursor);
                match later.find(|binding| self.fire(trigger, binding, run)) {
                    Some(binding) => cursor = binding,
                    None => break,
                }
            }
        }
        Ok(())
    }

    /// Fires one binding, unless it has had its turn. Returns whether anything may have changed.
    fn fire(&mut self, trigger: &Trigger, binding: &Binding, run: &mut Run) -> bool {
        let cascade = self.book.settings.cascade;
        if trigger.edge || cascade {
            let firing = self.firing(trigger, binding);
            if self.latched.contains(&firing) || self.fired.contains(&firing) {
                return false;
            }
            if cascade {
                Arc::make_mut(&mut self.fired).insert(firing.clone());
            }
            if trigger.edge {
                Arc::make_mut(&mut self.latched).insert(firing);
            }
        }
        run.fired += 1;
        let (mut changes, memories) = (Vec::new(), self.memories.0.clone());
        self.apply_effects(&trigger.act.effects, binding, &mut changes);
        if changes.is_empty() && Arc::ptr_eq(&memories, &self.memories.0) {
            return false;
        }
        let mut draft = self.draft(
            Cause::Trigger(trigger.name.clone()),
            binding.named(&trigger.roles, &self.cast),
        );
        draft.changes = changes;
        draft.retold.clone_from(&trigger.act.retold);
        if self.is_secret(&draft) {
            draft
                .witnesses
                .extend(draft.roles.iter().map(|&(_, member)| member));
        }
        run.logged.push(self.log(draft));
        true
    }

    fn firing(&self, trigger: &Trigger, binding: &Binding) -> (Name, Vec<MemberId>) {
        (
            trigger.name.clone(),
            binding.0[..trigger.roles.len()]
                .iter()
                .filter_map(|&slot| self.cast.id(slot))
                .collect(),
        )
    }

    /// Counts what is already true as having fired, for the edge triggers that `wanted` picks.
    pub(crate) fn latch_edges(&mut self, wanted: impl Fn(&Name) -> bool) {
        let book = self.book.clone();
        for trigger in book
            .triggers
            .iter()
            .filter(|trigger| trigger.edge && wanted(&trigger.name))
        {
            // A trigger that is over its budget reports that when it runs.
            let matches = self
                .look(|view| view.all(&trigger.when, &Binding::EMPTY))
                .unwrap_or_default();
            let firings: Vec<(Name, Vec<MemberId>)> = matches
                .iter()
                .map(|binding| self.firing(trigger, binding))
                .collect();
            Arc::make_mut(&mut self.latched).extend(firings);
        }
    }

    /// Lets each edge trigger fire again for the bindings that have stopped holding.
    pub(crate) fn release_edges(&mut self) {
        let lapsed = |(name, members): &&(Name, Vec<MemberId>)| {
            let trigger = self
                .book
                .triggers
                .iter()
                .find(|trigger| trigger.name == *name && trigger.roles.len() == members.len());
            let slots: Option<Vec<Slot>> = members
                .iter()
                .map(|&member| self.cast.slot(member))
                .collect();
            trigger.zip(slots).is_none_or(|(trigger, slots)| {
                let binding = Binding::of(slots);
                !self
                    .look(|view| {
                        trigger
                            .when
                            .atoms
                            .iter()
                            .all(|atom| view.holds(atom, &binding))
                    })
                    .unwrap_or(true)
            })
        };
        let lapsed: Vec<(Name, Vec<MemberId>)> =
            self.latched.iter().filter(lapsed).cloned().collect();
        for firing in lapsed {
            Arc::make_mut(&mut self.latched).remove(&firing);
        }
    }
}
