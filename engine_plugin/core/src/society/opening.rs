//! Brings a world to step 0: what has always been so, then the backstory.

use std::sync::Arc;

use super::{
    cast::{Cast, NOBODY},
    facts::Facts,
    history::History,
    memory::Memories,
};
use crate::{
    Cause, MemberId, Operation, Rulebook, Society, Step,
    eval::Binding,
    rulebook::{
        Backstory,
        logic::{Effect, Term},
    },
};

impl Society {
    /// A story at step 0 with this cast, under the plain evaluator.
    pub(super) fn open(book: Arc<Rulebook>, seed: u64, cast: Cast) -> Self {
        let mut history = History::default();
        // A negative id marks what is authored. Leave room for the hearsay that backstory may hold.
        history.next_id = -1
            - book
                .backstory
                .iter()
                .map(|past| 1 + past.act.effects.len() as i64)
                .sum::<i64>();
        let mut society = Self {
            seed,
            now: book.first_step(),
            moves: 0,
            cast: Arc::new(cast),
            facts: Facts::new(book.schema.types.len()),
            history,
            memories: Memories::default(),
            seen: Arc::default(),
            latched: Arc::default(),
            fired: Arc::default(),
            conversations: Arc::default(),
            aside: Arc::default(),
            index: None,
            book: book.clone(),
        };
        let members: Vec<MemberId> = society.members().map(|(id, _)| id).collect();
        members.iter().for_each(|&member| society.welcome(member));
        book.start
            .iter()
            .for_each(|effect| society.always(effect, &members));
        for past in &book.backstory {
            society.skip_to(past.step);
            society.relive(past);
        }
        society.skip_to(0);
        society.history.next_id = 0;
        society
    }

    fn always(&mut self, effect: &Effect, everyone: &[MemberId]) {
        let book = self.book.clone();
        let id = |term: Term| self.cast.id(Binding::EMPTY.resolve(term, &self.cast));
        match *effect {
            Effect::Write {
                of,
                args,
                operation,
            } => {
                let Some((first, second)) = id(args[0]).zip(id(args[1])) else {
                    return;
                };
                let value = match operation {
                    Operation::Set(value) => value,
                    Operation::Add(amount) => self.value(of, first, second) + amount,
                };
                self.preset(&book.schema[of], first, second, value);
            }
            Effect::WriteAll {
                of,
                member,
                outward,
                value,
            } => {
                let (kind, Some(member)) = (&book.schema[of], id(member)) else {
                    return;
                };
                for &other in everyone {
                    let (first, second) = if outward {
                        (member, other)
                    } else {
                        (other, member)
                    };
                    let standing = outward && other == member && kind.duration.is_none();
                    if standing || self.check_members(kind, first, Some(second)).is_ok() {
                        self.preset(kind, first, second, value);
                    }
                }
            }
            Effect::Tell { .. } => {}
        }
    }

    /// Moves the clock on, letting each timed flag run out at its own step, unlogged.
    pub(super) fn skip_to(&mut self, step: Step) {
        let book = self.book.clone();
        while let Some((due, key)) = self.facts.next_due(step) {
            self.now = due;
            let kind = &book.schema[key.of];
            self.record(kind, key, 1 - kind.default, kind.default, None);
        }
        self.now = step;
    }

    fn relive(&mut self, past: &Backstory) {
        let slot = |member: u16| self.cast.authored[usize::from(member)];
        let binding = Binding::of(past.roles.iter().map(|&(_, member)| slot(member)));
        if past.roles.iter().any(|&(_, member)| slot(member) == NOBODY) {
            return;
        }
        let roles = past
            .roles
            .iter()
            .filter_map(|(role, member)| Some((role.clone(), self.cast.id(slot(*member))?)));
        let mut draft = self.draft(past.cause.clone(), roles.collect());
        draft.witnesses.extend(
            past.witnesses
                .iter()
                .filter_map(|&member| self.cast.id(slot(member))),
        );
        draft.retold.clone_from(&past.act.retold);
        self.apply_effects(&past.act.effects, &binding, &mut draft.changes);
        if let Cause::Exchange { .. } = draft.cause {
            draft
                .witnesses
                .extend(draft.roles.iter().take(2).map(|&(_, member)| member));
            self.note_played(&draft);
        } else {
            // Whoever a secret deed was done to need not have noticed.
            let noticed = !self.is_secret(&draft);
            let parties = draft
                .changes
                .iter()
                .flat_map(|change| [Some(change.first), change.second.filter(|_| noticed)]);
            draft.witnesses.extend(parties.flatten());
        }
        self.log(draft);
    }
}
