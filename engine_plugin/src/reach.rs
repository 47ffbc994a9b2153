//! Who can get at whom.

use bevy::{ecs::system::SystemParam, prelude::*};
use cif_core::MemberId;

use crate::LiveSociety;

/// Whom a character considers for its [`Volitions`](crate::Volitions) and when it is
/// [`Autonomous`](crate::Autonomous). Without it, everyone on stage.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component)]
#[non_exhaustive]
pub enum Reach {
    /// These entities.
    Only(Vec<Entity>),
    /// Those whose reach is the same group: a room or a party.
    Group(u64),
    /// Those whose `GlobalTransform` is at most this far away.
    Within(f32),
}

#[derive(SystemParam)]
pub(crate) struct Reaches<'w, 's>(
    Query<'w, 's, (Option<&'static Reach>, Option<&'static GlobalTransform>)>,
);

/// Where everyone on stage is, read once for all who ask.
pub(crate) struct Layout<'a>(Vec<(MemberId, Option<&'a Reach>, Option<Vec3>)>);

impl Reaches<'_, '_> {
    pub(crate) fn layout(&self, society: &LiveSociety) -> Layout<'_> {
        let place = |member: MemberId| {
            let (reach, transform) = self.0.get(society.entity(member)?).ok()?;
            Some((member, reach, transform.map(GlobalTransform::translation)))
        };
        Layout(society.on_stage().filter_map(place).collect())
    }
}

impl Layout<'_> {
    /// The others within a member's reach, in cast order.
    pub(crate) fn around(&self, society: &LiveSociety, member: MemberId) -> Vec<MemberId> {
        let Ok(at) = self.0.binary_search_by_key(&member, |&(member, ..)| member) else {
            return Vec::new();
        };
        let (_, own, here) = self.0[at];
        let others = self.0.iter().filter(|(other, ..)| *other != member);
        match own {
            None => others.map(|&(other, ..)| other).collect(),
            Some(Reach::Group(_)) => others
                .filter(|(_, reach, _)| *reach == own)
                .map(|&(other, ..)| other)
                .collect(),
            Some(Reach::Within(radius)) => {
                let near = |there: Option<Vec3>| {
                    here.zip(there).is_some_and(|(here, there)| {
                        here.distance_squared(there) <= radius * radius
                    })
                };
                others
                    .filter(|&&(.., there)| near(there))
                    .map(|&(other, ..)| other)
                    .collect()
            }
            Some(Reach::Only(entities)) => {
                let listed = entities
                    .iter()
                    .filter_map(|&entity| society.member_of(entity).ok())
                    .filter(|&other| other != member);
                listed
                    .collect::<std::collections::BTreeSet<MemberId>>()
                    .into_iter()
                    .collect()
            }
        }
    }
}
