//! Who can get at whom.

mod grid;
mod places;

use std::{cell::OnceCell, collections::BTreeMap};

use bevy::{ecs::system::SystemParam, prelude::*};
use cif_core::MemberId;

pub(crate) use self::places::{Movement, finish};
use self::{grid::Grid, places::Places};
use crate::LiveSociety;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Reach>().add_plugins(places::plugin);
}

/// Whom a character considers for its [`Volitions`](crate::Volitions) and when it is
/// [`Autonomous`](crate::Autonomous). Without it, everyone on stage.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component)]
#[non_exhaustive]
pub enum Reach {
    /// These entities.
    Only(#[entities] Vec<Entity>),
    /// Those whose reach is the same group: a room or a party.
    Group(u64),
    /// Those who are at most this far away. Both need a `Transform` or a `GlobalTransform`.
    Within(f32),
}

#[derive(SystemParam)]
pub(crate) struct Reaches<'w, 's> {
    reaches: Query<'w, 's, &'static Reach>,
    places: Places<'w, 's>,
}

/// Where everyone is, read once for all who ask.
pub(crate) struct Layout<'a> {
    /// In cast order. The grid and the groups hold positions in it.
    spots: Vec<Spot<'a>>,
    grid: OnceCell<Grid>,
    groups: OnceCell<BTreeMap<u64, Vec<usize>>>,
}

struct Spot<'a> {
    member: MemberId,
    reach: Option<&'a Reach>,
    place: Option<Vec3>,
}

impl Reaches<'_, '_> {
    pub(crate) fn layout(&self, society: &LiveSociety) -> Layout<'_> {
        let spot = |(member, entity)| Spot {
            member,
            reach: self.reaches.get(entity).ok(),
            place: self.places.of(entity),
        };
        let spots: Vec<Spot> = society.roster.range(..).map(spot).collect();
        Layout {
            spots,
            grid: OnceCell::new(),
            groups: OnceCell::new(),
        }
    }
}

impl Layout<'_> {
    /// The others on stage within a member's reach, in cast order.
    pub(crate) fn around(&self, society: &LiveSociety, member: MemberId) -> Vec<MemberId> {
        let at = self.spots.binary_search_by_key(&member, |spot| spot.member);
        let Some(at) = at.ok().filter(|_| society.is_on_stage(member)) else {
            return Vec::new();
        };
        let own = &self.spots[at];
        let mut others: Vec<MemberId> = match (own.reach, own.place) {
            (None, _) => self.spots.iter().map(|spot| spot.member).collect(),
            (Some(&Reach::Group(group)), _) => self.in_group(group),
            (Some(&Reach::Within(radius)), Some(here)) => self.within(radius, here),
            (Some(Reach::Within(_)), None) => {
                let name = society.name(member);
                warn_once!("{name} has `Reach::Within` but no `Transform`, and so reaches nobody");
                Vec::new()
            }
            (Some(Reach::Only(entities)), _) => entities
                .iter()
                .filter_map(|&entity| society.member_of(entity).ok())
                .collect(),
        };
        others.retain(|&other| other != member && society.is_on_stage(other));
        others.sort_unstable();
        others.dedup();
        others
    }

    fn in_group(&self, group: u64) -> Vec<MemberId> {
        let groups = self.groups.get_or_init(|| {
            let mut groups: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
            for (at, spot) in self.spots.iter().enumerate() {
                if let Some(&Reach::Group(group)) = spot.reach {
                    groups.entry(group).or_default().push(at);
                }
            }
            groups
        });
        let members = groups.get(&group).into_iter().flatten();
        members.map(|&at| self.spots[at].member).collect()
    }

    fn within(&self, radius: f32, here: Vec3) -> Vec<MemberId> {
        let grid = self.grid.get_or_init(|| {
            let spots = self.spots.iter().enumerate();
            let places = spots.filter_map(|(at, spot)| Some((at, spot.place?)));
            Grid::new(self.median_radius(), places)
        });
        let is_near = |there: Vec3| here.distance_squared(there) <= radius * radius;
        grid.near(here, radius)
            .into_iter()
            .map(|at| &self.spots[at])
            .filter(|spot| spot.place.is_some_and(is_near))
            .map(|spot| spot.member)
            .collect()
    }

    /// Someone must have a radius.
    fn median_radius(&self) -> f32 {
        let radius = |spot: &Spot| match spot.reach {
            Some(Reach::Within(radius)) => Some(radius.abs()),
            _ => None,
        };
        let mut radii: Vec<f32> = self.spots.iter().filter_map(radius).collect();
        let middle = radii.len() / 2;
        *radii.select_nth_unstable_by(middle, f32::total_cmp).1
    }
}
