//! Writes a society back to its entities, touching only what changed.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use cif_core::{Edit, Fact, Mark, MemberId, Rulebook};

use crate::{
    Character, CifSystems, LiveSociety,
    facts::{Entry, FactComponent, FactComponents, Published, Vocabulary},
    gather::reconcile_cast,
    schedule::Stage,
    society::Outbox,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Stage(CifSystems::Publish),
        (reconcile_cast, publish).chain().in_set(Publishing),
    );
}

/// The part of [`CifSystems::Publish`] that writes components and sends events.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Publishing;

/// What a society's components show.
#[derive(Component, Default)]
pub(crate) struct Publication {
    /// None if they need writing afresh.
    shown: Option<Shown>,
    /// Facts that the game wrote, which the society may have clamped or overruled.
    recheck: Vec<Edit>,
    vocabulary: Option<Arc<Vocabulary>>,
}

struct Shown {
    revision: u64,
    mark: Mark,
    pairing: u64,
    /// The roster's attendance, if a member was hidden from queries and so fell behind.
    incomplete_at: Option<u64>,
}

impl Publication {
    pub(crate) fn write_afresh(&mut self) {
        self.shown = None;
    }

    pub(crate) fn recheck(&mut self, edits: Vec<Edit>) {
        self.recheck.extend(edits);
    }

    /// The vocabulary of the society's current rulebook.
    pub(crate) fn vocabulary(&mut self, book: &Arc<Rulebook>) -> &Arc<Vocabulary> {
        self.vocabulary.take_if(|it| !Arc::ptr_eq(&it.book, book));
        self.vocabulary
            .get_or_insert_with(|| Arc::new(Vocabulary::new(book.clone())))
    }

    /// Brings the components up to date.
    fn update(&mut self, live: &LiveSociety, members: &mut Members) {
        let attendance = live.roster.attendance();
        let shown = self.shown.take().filter(|shown| {
            shown.pairing == live.roster.pairing()
                && shown.incomplete_at.is_none_or(|it| it == attendance)
        });
        let recheck = std::mem::take(&mut self.recheck);

        let mut writer = Writer {
            live,
            members,
            has_missed: false,
        };
        match shown.as_ref().and_then(|shown| shown.mark.changes(live)) {
            Some(changed) => {
                writer.has_missed = shown.as_ref().is_some_and(|it| it.incomplete_at.is_some());
                let current = |edit: &Edit| live.fact(&edit.key, edit.first, edit.second).ok();
                for fact in changed
                    .into_iter()
                    .chain(recheck.iter().filter_map(current))
                {
                    writer.write_fact(&fact);
                }
            }
            None => writer.write_all_facts(self.vocabulary(live.rulebook())),
        }
        if shown.is_none_or(|shown| !shown.mark.has_same_cast(live)) {
            writer.write_characters();
        }

        self.shown = Some(Shown {
            revision: live.revision(),
            mark: Mark::of(live),
            pairing: live.roster.pairing(),
            incomplete_at: writer.has_missed.then_some(attendance),
        });
    }
}

type Members<'w, 's> = Query<
    'w,
    's,
    (
        FactComponents,
        &'static mut Published,
        Option<&'static mut Character>,
    ),
    Allow<Disabled>,
>;

fn publish(
    mut commands: Commands,
    mut societies: Query<(&LiveSociety, &mut Publication, &mut Outbox)>,
    mut members: Members,
) {
    for (live, mut publication, mut outbox) in &mut societies {
        if publication.shown.as_ref().map(|it| it.revision) != Some(live.revision()) {
            publication.update(live, &mut members);
        }
        if !outbox.is_empty() {
            outbox.send(&mut commands);
        }
    }
}

struct Writer<'a, 'w, 's> {
    live: &'a LiveSociety,
    members: &'a mut Members<'w, 's>,
    /// Whether an entity was hidden from the query, by a disabling component of the game's own.
    has_missed: bool,
}

impl Writer<'_, '_, '_> {
    /// A fact as a component holds it. None if it is toward somebody who has no entity.
    fn entry(&self, fact: &Fact) -> Option<Entry> {
        let other = match fact.second {
            Some(second) => Some(self.live.entity(second)?),
            None => None,
        };
        Some(Entry {
            name: fact.kind.key.to_string(),
            other,
            value: fact.value,
        })
    }

    fn write_fact(&mut self, fact: &Fact) {
        let (Some(entity), Some(entry)) = (self.live.entity(fact.first), self.entry(fact)) else {
            return;
        };
        let Ok((mut components, mut published, _)) = self.members.get_mut(entity) else {
            self.has_missed = true;
            return;
        };

        let Entry { name, other, value } = entry;
        let value = (value != fact.kind.default).then_some(value);
        let component = FactComponent::of(fact.kind);
        published.facts(component).store(&name, other, value);
        if let Some(mut facts) = components.get(component)
            && facts.stored(&name, other) != value
        {
            facts.store(&name, other, value);
        }
    }

    fn write_all_facts(&mut self, vocabulary: &Arc<Vocabulary>) {
        let mut all: BTreeMap<(MemberId, FactComponent), Vec<Entry>> = BTreeMap::new();
        for fact in self.live.facts() {
            let place = (fact.first, FactComponent::of(fact.kind));
            all.entry(place).or_default().extend(self.entry(&fact));
        }

        for (member, entity) in self.live.roster.range(..) {
            let Ok((mut components, mut published, _)) = self.members.get_mut(entity) else {
                self.has_missed = true;
                continue;
            };
            for component in FactComponent::ALL {
                let mut entries = all.remove(&(member, component)).unwrap_or_default();
                entries.sort_unstable();
                if let Some(mut facts) = components.get(component) {
                    facts.bypass_change_detection().vocabulary = Some(vocabulary.clone());
                    if facts.entries != entries {
                        facts.entries.clone_from(&entries);
                    }
                }
                published.facts(component).entries = entries;
            }
        }
    }

    fn write_characters(&mut self) {
        for (member, profile) in self.live.members() {
            let found = self.live.entity(member).map(|it| self.members.get_mut(it));
            let Some(Ok((_, mut published, Some(mut character)))) = found else {
                continue;
            };
            let on_stage = self.live.belongs_on_stage(member);
            let is_current = |it: &Character| it.is(profile, on_stage);
            if !(is_current(&character) && published.character.as_ref().is_some_and(is_current))
                && let Some(current) = Character::of(profile, on_stage)
            {
                character.set_if_neq(current.clone());
                published.character = Some(current);
            }
        }
    }
}
