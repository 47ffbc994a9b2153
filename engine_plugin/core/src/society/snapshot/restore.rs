//! Carries a snapshot over to a rulebook, which may have changed since.

use std::{collections::BTreeMap, sync::Arc};

use super::{Aside, Remembered, Restored, SavedFact, SavedMember, SavedType, Snapshot};
use crate::{
    Error, FactType, Happening, MemberId, MemberKind, Memory, OpenConversation, Rulebook, Society,
    Step, limits,
    society::{
        cast::{Cast, Member, Presence},
        facts::{FactKey, Facts},
        history::History,
        track::{Entry, Track},
    },
};

/// Whose word counts for what only the world's start and backstory have set.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    AsSaved,
    AsAuthored,
}

pub(super) fn carry_over(
    book: Arc<Rulebook>,
    saved: &Snapshot,
    start: Start,
) -> Result<Restored, Error> {
    let (mut aside, mut notes) = (Aside::default(), Vec::new());
    let cast = carry_cast(&book, saved, start, &mut aside, &mut notes)?;
    let mut society = Society::open(book.clone(), saved.seed, cast);
    society.history.next_id = saved.next_happening;
    society.carry_facts(saved, start, &mut aside, &mut notes);
    society.skip_to(saved.step);
    society.carry_history(saved, start);
    (society.moves, society.aside) = (saved.moves, Arc::new(aside));
    society.seen = Arc::new(saved.seen.iter().cloned().collect());
    (society.latched, society.fired) = (
        Arc::new(saved.latched.clone()),
        Arc::new(saved.fired.clone()),
    );
    let (open, lost): (Vec<_>, Vec<_>) = saved
        .conversations
        .iter()
        .cloned()
        .partition(|open| society.resume(open).is_ok());
    notes.extend(lost.iter().map(|open: &OpenConversation| {
        format!(
            "the conversation `{}` no longer fits the world, and has ended",
            open.name
        )
    }));
    society.conversations = Arc::new(open);
    society = society.with_evaluator(crate::Evaluator::Fast);
    society.latch_edges(|name| !saved.edge_triggers.contains(name));
    Ok(Restored { society, notes })
}

fn carry_cast(
    book: &Rulebook,
    saved: &Snapshot,
    start: Start,
    aside: &mut Aside,
    notes: &mut Vec<String>,
) -> Result<Cast, Error> {
    let departed = saved
        .departed
        .iter()
        .map(|(member, profile, step)| (*member, (Arc::new(profile.clone()), *step)))
        .collect();
    let mut cast = Cast {
        departed,
        next: saved.next_member,
        ..Cast::default()
    };
    for member in &saved.members {
        let id = &member.profile.id;
        let authored = book
            .cast_index
            .get(id)
            .map(|&at| &book.cast[usize::from(at)])
            .filter(|_| member.authored);
        let removed = member.authored && authored.is_none();
        let replaced = || {
            saved
                .members
                .iter()
                .any(|other| !other.aside && other.profile.id == *id)
        };
        if (removed && (start == Start::AsAuthored || member.aside)) || (member.aside && replaced())
        {
            notes.push(format!(
                "`{id}` is no longer in the world, and is set aside"
            ));
            cast.departed.insert(
                member.member,
                (Arc::new(member.profile.clone()), saved.step),
            );
            aside.members.push(SavedMember {
                aside: true,
                ..member.clone()
            });
            continue;
        }
        notes.extend(
            removed.then(|| format!("`{id}` is no longer in the world, but stays in this story")),
        );
        let profile = authored
            .cloned()
            .unwrap_or_else(|| Arc::new(member.profile.clone()));
        let presence = if member.on_stage && profile.kind == MemberKind::Character {
            Presence::OnStage
        } else {
            Presence::OffStage
        };
        cast.by_id.insert(id.clone(), member.member);
        cast.members.push(Member {
            id: member.member,
            profile,
            presence,
        });
    }
    for profile in &book.cast {
        if !cast.by_id.contains_key(&profile.id)
            && saved
                .departed
                .iter()
                .all(|(_, gone, _)| gone.id != profile.id)
        {
            cast.push(profile.clone(), !book.off_stage.contains(&profile.id));
        }
    }
    cast.pack(book);
    if cast.members.len() > limits::CAST {
        Err(Error::Invalid(format!(
            "a cast may have at most {} members",
            limits::CAST
        )))
    } else {
        Ok(cast)
    }
}

impl SavedType {
    /// The type that it is now: the one of its name and shape, in the same category if there is a choice.
    fn counterpart<'a>(&self, book: &'a Rulebook) -> Option<&'a FactType> {
        let alike = |kind: &&FactType| {
            (&kind.id, kind.direction, kind.flag, kind.played)
                == (&self.id, self.direction, self.flag, self.played)
        };
        book.schema
            .types
            .iter()
            .filter(alike)
            .min_by_key(|kind| kind.category != self.category)
    }
}

impl SavedFact {
    /// Its timeline, within what the type now allows.
    fn track(&self, kind: &FactType, now: Step) -> Track {
        let fit = |value: i32| value.clamp(kind.min, kind.max);
        let mut past = self.past.clone();
        past.iter_mut()
            .flat_map(|past| &mut past.entries)
            .for_each(|Entry(_, from, to)| (*from, *to) = (fit(*from), fit(*to)));
        let initial = (self.since.unwrap_or(Step::MIN), fit(self.initial));
        let mut track = Track::new(initial, past);
        let duration = kind
            .duration
            .filter(|_| track.value_at(kind, now) != kind.default);
        track.expires =
            duration.map(|duration| self.expires.unwrap_or(now + duration).max(now + 1));
        track.authored = self.authored;
        track
    }
}

impl Society {
    fn carry_facts(
        &mut self,
        saved: &Snapshot,
        start: Start,
        aside: &mut Aside,
        notes: &mut Vec<String>,
    ) {
        let book = self.book.clone();
        let counterparts: Vec<Option<&FactType>> = saved
            .types
            .iter()
            .map(|kind| kind.counterpart(&book))
            .collect();
        let authored = std::mem::replace(&mut self.facts, Facts::new(book.schema.types.len()));
        for kind in &book.schema.types {
            let known = start == Start::AsSaved
                && (kind.played.is_some()
                    || counterparts
                        .iter()
                        .flatten()
                        .any(|other| other.index == kind.index));
            for (key, track) in authored
                .tracks(kind.index)
                .filter(|(key, _)| !known || key.pair.0.max(key.pair.1).0 >= saved.next_member)
            {
                self.facts.update(kind, key, |new| *new = track.clone());
            }
        }
        for (saved_type, kind) in saved.types.iter().zip(counterparts) {
            let mut homeless = Vec::new();
            for fact in saved_type
                .facts
                .iter()
                .filter(|fact| start == Start::AsSaved || !fact.authored)
            {
                let (first, second) = fact.of;
                let kept = |member: MemberId| {
                    self.contains(member)
                        || aside.members.iter().any(|saved| saved.member == member)
                };
                let fits = |kind: &&FactType| match first == second {
                    true => {
                        self.contains(first)
                            && (kind.places() == 2 || self.check_members(kind, first, None).is_ok())
                    }
                    false => {
                        kind.places() == 2 && self.check_members(kind, first, Some(second)).is_ok()
                    }
                };
                match kind.filter(fits) {
                    Some(kind) => {
                        self.facts
                            .update(kind, FactKey::new(kind, first, second), |track| {
                                *track = fact.track(kind, saved.step)
                            })
                    }
                    None if kept(first) && kept(second) => homeless.push(fact.clone()),
                    None => {}
                }
            }
            if !homeless.is_empty() {
                let what = if saved_type.played.is_some() {
                    "exchange"
                } else {
                    "type"
                };
                let note = format!(
                    "the world no longer has the {what} `{}`, so its facts are set aside",
                    saved_type.id
                );
                notes.extend((kind.is_none() && !notes.contains(&note)).then_some(note));
                aside.types.push(SavedType {
                    facts: homeless,
                    category: saved_type.category.clone(),
                    id: saved_type.id.clone(),
                    ..*saved_type
                });
            }
        }
    }

    fn carry_history(&mut self, saved: &Snapshot, start: Start) {
        let logged: BTreeMap<i64, Arc<Happening>> = saved
            .history
            .iter()
            .map(|happening| (happening.id, Arc::new(happening.clone())))
            .collect();
        if start == Start::AsSaved {
            self.history = History::default();
            self.history.next_id = saved.next_happening;
        }
        logged
            .values()
            .filter(|happening| start == Start::AsSaved || happening.id >= 0)
            .for_each(|happening| self.history.push(happening.clone()));
        if let Some(horizon) = self.book.settings.horizon {
            self.history.forget_before(self.now - horizon);
        }
        let rewritten = start == Start::AsAuthored
            && !self
                .history
                .backstory
                .iter()
                .eq(logged.range(..0).map(|(_, happening)| happening));
        for (member, all) in saved
            .memories
            .iter()
            .filter(|(member, _)| self.cast.slot(*member).is_some())
        {
            let recall = |(remembered, source): &(Remembered, Option<MemberId>)| {
                let happening = match remembered {
                    Remembered::Logged(id) => logged.get(id)?.clone(),
                    Remembered::Whole(happening) => Arc::new(happening.clone()),
                };
                Some(Memory {
                    happening,
                    source: *source,
                })
            };
            let mut memories: Vec<Memory> = all.iter().filter_map(recall).collect();
            // What someone saw of the backstory follows an edit to it. What they were told does not.
            if rewritten {
                memories.retain(|memory| memory.happening.id >= 0 || memory.source.is_some());
                memories.splice(..0, self.memories(*member).iter().cloned());
            }
            memories.drain(..memories.len().saturating_sub(self.book.settings.memory));
            Arc::make_mut(&mut self.memories.0).insert(*member, Arc::new(memories));
        }
    }
}
