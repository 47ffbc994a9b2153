//! Lets rules read the game's own components and resources.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, PoisonError},
};

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};
use cif_core::{Edit, Error, Name, Operation};

use crate::{
    CifSystems, LiveSociety, cast::Joined, gather::Gathering, schedule::Stage, society::Running,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Stage(CifSystems::Gather),
        (
            notice_swaps.after(Gathering).before(Reading),
            write.after(Reading),
        ),
    );
}

/// Keeps an `external` type of the world in step with the game's own data.
///
/// Rules read an external type as any other, but only the game writes it, and it has no history. The
/// game's value wins after an undo or a load too. A flag takes a `bool`, and a number is clamped to
/// its range.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_cif::prelude::*;
/// #[derive(Component)]
/// struct Health(i32);
///
/// #[derive(Resource)]
/// struct Gold(u16);
///
/// # App::new()
/// .mirror_component("health", |health: &Health| health.0)
/// .mirror_resource("gold", "player", |gold: &Gold| gold.0);
/// ```
///
/// A name that is not an external type about one member is reported once, as a
/// [`RequestRefused`](crate::RequestRefused).
pub trait MirrorApp {
    /// Mirrors a component of each member who has it. Removing it returns the fact to its default.
    fn mirror_component<C: Component, V: Into<i32>>(
        &mut self,
        name: impl Into<Name>,
        read: impl Fn(&C) -> V + Send + Sync + 'static,
    ) -> &mut Self;

    /// Mirrors a resource, as a fact about the member with this id. For something that is nobody's,
    /// such as the weather, declare a `Thing` to hold it.
    fn mirror_resource<R: Resource, V: Into<i32>>(
        &mut self,
        name: impl Into<Name>,
        member: impl Into<Name>,
        read: impl Fn(&R) -> V + Send + Sync + 'static,
    ) -> &mut Self;
}

/// The systems that read the game's data.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Reading;

/// The game's values on their way into a society.
#[derive(Component, Default)]
pub(crate) struct Mirrored {
    /// By the type's name and the member's id. None is the default.
    pending: BTreeMap<(Name, Name), Option<i32>>,
    /// Those whose component or resource has been removed, which an undo must not bring back.
    cleared: BTreeSet<(Name, Name)>,
    /// The society's generation when every value was last read.
    generation: u64,
    /// Set for one pass when the society has been swapped, and may hold other values.
    wants_everything: bool,
    /// The types that could not be written to this generation, and have been reported.
    refused: BTreeSet<Name>,
}

/// The members who have a component.
#[derive(SystemParam)]
struct Holders<'w, 's, C: Component> {
    all: Query<'w, 's, Entity, Holding<C>>,
    changed: Query<'w, 's, Entity, (Holding<C>, Or<(Changed<C>, Added<Joined>)>)>,
    members: Query<'w, 's, (&'static Joined, Option<&'static C>), Allow<Disabled>>,
}

type Holding<C> = (With<C>, With<Joined>, Allow<Disabled>);

impl MirrorApp for App {
    fn mirror_component<C: Component, V: Into<i32>>(
        &mut self,
        name: impl Into<Name>,
        read: impl Fn(&C) -> V + Send + Sync + 'static,
    ) -> &mut Self {
        let name = name.into();
        // One component can feed several types, so each has its own list.
        let stripped = Arc::new(Mutex::new(Vec::new()));
        let noted = stripped.clone();
        let note_removal = move |removed: On<Remove, C>, members: Query<(), Holding<C>>| {
            if members.contains(removed.entity) {
                let mut noted = noted.lock().unwrap_or_else(PoisonError::into_inner);
                noted.push(removed.entity);
            }
        };

        let system = move |holders: Holders<C>, mut societies: Query<&mut Mirrored>| {
            let mut due =
                std::mem::take(&mut *stripped.lock().unwrap_or_else(PoisonError::into_inner));
            if societies.iter().any(|it| it.wants_everything) {
                due.extend(&holders.all);
            } else {
                due.extend(&holders.changed);
            }

            for (joined, component) in holders.members.iter_many(due) {
                if let Ok(mut mirrored) = societies.get_mut(joined.society) {
                    let value = component.map(|it| read(it).into());
                    mirrored
                        .pending
                        .insert((name.clone(), joined.id.clone()), value);
                }
            }
        };
        self.add_observer(note_removal)
            .add_systems(Stage(CifSystems::Gather), system.in_set(Reading))
    }

    fn mirror_resource<R: Resource, V: Into<i32>>(
        &mut self,
        name: impl Into<Name>,
        member: impl Into<Name>,
        read: impl Fn(&R) -> V + Send + Sync + 'static,
    ) -> &mut Self {
        let fact = (name.into(), member.into());
        let system = move |resource: Option<Res<R>>,
                           mut societies: Query<(Ref<LiveSociety>, &mut Mirrored)>,
                           mut existed: Local<bool>| {
            let exists = resource.is_some();
            let was_removed = std::mem::replace(&mut *existed, exists) && !exists;
            let is_changed = was_removed || resource.as_ref().is_some_and(Res::is_changed);
            let is_only_one = societies.count() == 1;

            for (live, mut mirrored) in &mut societies {
                // A society that has changed may have gained the member, or lost the value.
                let is_due = is_changed || (exists && live.is_changed());
                // Among several, one that has never heard of the type is not the one that is meant.
                let is_meant = || is_only_one || live.rulebook().fact_type(&fact.0, 1).is_ok();
                if is_due && is_meant() {
                    let value = resource.as_deref().map(|it| read(it).into());
                    mirrored.pending.insert(fact.clone(), value);
                }
            }
        };
        self.add_systems(Stage(CifSystems::Gather), system.in_set(Reading))
    }
}

fn notice_swaps(mut societies: Query<(&LiveSociety, &mut Mirrored)>) {
    for (live, mut mirrored) in &mut societies {
        mirrored.wants_everything = mirrored.generation != live.generation();
        if mirrored.wants_everything {
            mirrored.generation = live.generation();
            mirrored.refused.clear();
            for fact in std::mem::take(&mut mirrored.cleared) {
                mirrored.pending.entry(fact).or_insert(None);
            }
        }
    }
}

/// Writes the values that differ. Under a budget they wait for paused work, which a write would
/// have to finish at once.
fn write(mut societies: Query<(Running, &mut Mirrored)>) {
    for (mut society, mut mirrored) in &mut societies {
        if mirrored.pending.is_empty() || society.live.is_paused() {
            continue;
        }
        let mut edits = Vec::new();
        for (fact, value) in std::mem::take(&mut mirrored.pending) {
            if value.is_some() {
                mirrored.cleared.remove(&fact);
            } else if society.live.has_member(&fact.1) {
                mirrored.cleared.insert(fact.clone());
            } else {
                continue;
            }

            let (name, id) = fact;
            match edit_for(&society.live, &name, &id, value) {
                Ok(edit) => edits.extend(edit),
                Err(error) if mirrored.refused.insert(name.clone()) => {
                    let message = format!("can't mirror into `{name}`: {error}");
                    society.outbox.refuse(None, Error::Invalid(message));
                }
                Err(_) => {}
            }
        }
        if !edits.is_empty() {
            society.edit(&edits);
        }
    }
}

/// The edit that gives a fact a value, unless it has that already.
fn edit_for(
    live: &LiveSociety,
    name: &str,
    id: &str,
    value: Option<i32>,
) -> Result<Option<Edit>, Error> {
    let member = live.member(id)?;
    let fact = live.fact(name, member, None)?;
    let kind = fact.kind;
    if !kind.external {
        let message = "it is not an external type; give it `external: true`";
        return Err(Error::Invalid(message.to_owned()));
    }
    let value = value.unwrap_or(kind.default).clamp(kind.min, kind.max);
    let edit = || Edit::new(kind.key.clone(), member, None, Operation::Set(value));
    Ok((value != fact.value).then(edit))
}
