//! Applies effects.

use crate::{
    eval::{Engine, binding::Binding},
    limits,
    name::Name,
    rulebook::{
        cause::Basis,
        effect::Effect,
        logic::{Args, Role, Sort},
        schema::TypeId,
    },
    state::{
        State,
        cast::{NOBODY, Pair, Slot},
        facts::FactKey,
        history::{CastChange, Happening},
        link::Link,
    },
    syntax::operators::Operation,
};

/// One list of effects, part of the way through.
struct Application<'a> {
    /// With the roles that `spawn` has filled so far.
    binding: Binding,
    draft: &'a mut Happening,
    was_heard: bool,
}

/// Applies effects in order, and adds what they did to a happening. One that names a member who has
/// left does nothing. Returns whether anyone took in something that they were told.
pub(crate) fn apply(
    engine: &mut Engine,
    effects: &[Effect],
    binding: &Binding,
    draft: &mut Happening,
) -> bool {
    let mut application = Application {
        binding: *binding,
        draft,
        was_heard: false,
    };
    for effect in effects {
        // An amount that explores too many bindings has no value either.
        let amounts = match effect.amounts() {
            [] => Some(Vec::new()),
            amounts => engine
                .look(|view| view.numbers(amounts, &application.binding))
                .ok()
                .flatten(),
        };
        match amounts {
            Some(amounts) => engine.write(|state| application.apply(state, effect, &amounts)),
            None => application.draft.skipped.extend(effect.source().cloned()),
        }
    }
    application.was_heard
}

impl Application<'_> {
    fn apply(&mut self, state: &mut State, effect: &Effect, amounts: &[i32]) {
        match *effect {
            Effect::Write {
                of,
                args,
                operation,
            } => self.write(state, of, args, operation),
            Effect::Compute {
                of,
                args,
                operation,
                ..
            } => {
                self.write(state, of, args, operation(amounts[0]));
            }
            Effect::Timed {
                of,
                args,
                unless_set,
                ..
            } => self.start_timer(state, of, args, amounts.first().copied(), unless_set),
            Effect::WriteAll {
                of,
                member,
                outward,
                value,
            } => {
                let member = self.binding.resolve(member, &state.cast);
                if member != NOBODY {
                    self.write_all(state, of, member, outward, value);
                }
            }
            Effect::Tell {
                teller,
                hearer,
                ref types,
                args,
                truthful,
            } => self.tell(state, [teller, hearer], types, args, truthful),
            Effect::Emit { ref emission, .. } => {
                let signal =
                    self.binding
                        .signal(&state.book.signals, emission, amounts, &state.cast);
                self.draft.signals.extend(signal);
            }
            // The backstory may hold an outcome that changes the cast, but the cast is as it is declared.
            Effect::Stage { .. } | Effect::Spawn { .. } if state.history.is_authoring() => {}
            Effect::Stage { member, on } => {
                self.stage(state, self.binding.resolve(member, &state.cast), on)
            }
            Effect::Spawn {
                template,
                ref role,
                ref source,
            } => {
                if self.spawn(state, template, role.as_ref()).is_none() {
                    self.draft.skipped.push(source.clone());
                }
            }
        }
    }

    /// The fact that some terms name, if its type can hold one about them.
    fn fact(&self, state: &State, of: TypeId, args: Args) -> Option<FactKey> {
        let pair = self.binding.resolve_pair(args, &state.cast);
        let fits = !pair.contains(&NOBODY) && state.cast.fits(&state.book.schema[of], pair);
        fits.then_some(FactKey { of, pair })
    }

    fn write(&mut self, state: &mut State, of: TypeId, args: Args, operation: Operation) {
        if let Some(fact) = self.fact(state, of, args) {
            state.write(fact, operation, None, &mut self.draft.changes);
        }
    }

    /// Raises a flag for so many steps, or else for its type's. For none or fewer, it stays as it is.
    fn start_timer(
        &mut self,
        state: &mut State,
        of: TypeId,
        args: Args,
        steps: Option<i32>,
        unless_set: bool,
    ) {
        let Some(fact) = self.fact(state, of, args) else {
            return;
        };
        let raised = 1 - state.book.schema[of].default;
        let is_left_alone = unless_set && state.value(of, fact.pair) == raised;
        if !is_left_alone && steps.is_none_or(|steps| steps > 0) {
            let lasts = steps.map(|steps| steps.min(limits::STEPS));
            state.write(fact, Operation::Set(raised), lasts, &mut self.draft.changes);
        }
    }

    /// Sets a flag between one member and everyone else; `outward` if the member comes first.
    fn write_all(
        &mut self,
        state: &mut State,
        of: TypeId,
        member: Slot,
        outward: bool,
        value: i32,
    ) {
        let book = state.book.clone();
        let kind = &book.schema[of];
        let others: Vec<Slot> = if value == kind.default {
            // Only a fact that has been set can be cleared.
            state.facts.others_of(member)
        } else if kind.about_items && outward {
            state.cast.of_sort(Sort::Item).collect()
        } else {
            state.cast.of_sort(Sort::Person).collect()
        };
        for other in others {
            let pair = if outward {
                [member, other]
            } else {
                [other, member]
            };
            if state.cast.fits(kind, pair) {
                state.write(
                    FactKey { of, pair },
                    Operation::Set(value),
                    None,
                    &mut self.draft.changes,
                );
            }
        }
        if outward && kind.duration.is_none() {
            state.write_alone(
                FactKey {
                    of,
                    pair: [member; 2],
                },
                Operation::Set(value),
                None,
            );
        }
    }

    fn tell(
        &mut self,
        state: &mut State,
        parties: Args,
        types: &[TypeId],
        about: Args,
        truthful: bool,
    ) {
        let parties = self.binding.resolve_pair(parties, &state.cast);
        let about = self.binding.resolve_pair(about, &state.cast);
        if parties.contains(&NOBODY) || about.contains(&NOBODY) {
            return;
        }
        if let Some(news) = state.tell(parties, types, about, truthful) {
            self.was_heard = true;
            if state.keeps_causes() {
                self.draft.told.push((state.cast[parties[1]].id, news));
                let source = truthful
                    .then(|| source_of(state, parties[0], news, types, about))
                    .flatten();
                self.draft
                    .links
                    .extend(source.map(|source| Link::new(source, Basis::Retelling)));
            }
        }
        if types.iter().any(|&of| state.book.schema[of].private) {
            self.draft
                .confidants
                .extend(parties.map(|party| state.cast[party].id));
        }
    }

    fn stage(&mut self, state: &mut State, slot: Slot, on: bool) {
        let Some(member) = state.cast.id(slot) else {
            return;
        };
        if !on {
            self.draft
                .interrupted
                .extend(state.conversations.end(member));
        }
        if state.place(slot, on) {
            let change = if on {
                CastChange::Entered
            } else {
                CastChange::Exited
            };
            self.draft.cast_changes.push(change(member));
        }
    }

    /// `None` past the limit of the step or of the cast.
    fn spawn(
        &mut self,
        state: &mut State,
        template: usize,
        role: Option<&(Role, Name)>,
    ) -> Option<()> {
        if state.spawned == limits::SPAWNS {
            return None;
        }
        let book = state.book.clone();
        let member = state.spawn(&book.templates[template]).ok()?;
        let slot = state.cast.slot(member)?;
        state.spawned += 1;
        state.place(slot, book.templates[template].on_stage);
        self.draft.cast_changes.push(CastChange::Joined(member));
        if let Some((role, name)) = role {
            self.binding.set(*role, slot);
            self.draft.roles.push((name.clone(), member));
        }
        Some(())
    }
}

/// The happening in which a teller came by some news, or else the last to write the fact that they own up to.
fn source_of(state: &State, teller: Slot, news: i64, types: &[TypeId], about: Pair) -> Option<i64> {
    let mut memories = state.memories.of(teller).iter();
    match memories.find(|memory| memory.happening.id == news) {
        Some(memory) => state.learnt_in(teller, memory),
        None => types
            .iter()
            .filter_map(|&of| Some(state.writes_to(of, about).next()?.0))
            .max(),
    }
}
