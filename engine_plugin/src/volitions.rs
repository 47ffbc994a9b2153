//! Keeps ranked offers on the characters that ask for them.

use bevy::{
    prelude::*,
    tasks::{ComputeTaskPool, ParallelSlice, TaskPool},
};
use cif_core::{Error, MemberId};

use crate::{
    Budget, Cast, CifSystems, InSociety, LiveSociety, PlayExchange, Reach, reach::Reaches,
};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Volitions>()
        .add_systems(PostUpdate, score.in_set(CifSystems::Volitions));
}

/// Characters scored between two looks at the clock, for each thread.
const BATCH: usize = 8;

/// A character's offers toward everyone in its [`Reach`], the most wanted first. Insert an empty
/// one, and it is filled in whenever the society or the reach changes.
#[derive(Component, Reflect, Clone, Debug, Default, Deref)]
#[reflect(Component, Default)]
pub struct Volitions {
    #[deref]
    #[reflect(ignore, clone)]
    offers: Vec<RankedOffer>,
    /// The society's revision that they were ranked at.
    revision: u64,
}

/// One entry of [`Volitions`]. For its reasons, see [`Social::offers`](crate::Social::offers).
#[derive(Clone, Debug, PartialEq, Deref)]
#[non_exhaustive]
pub struct RankedOffer {
    /// The request that plays it.
    #[deref]
    pub request: PlayExchange,
    /// How much it is wanted.
    pub score: i64,
}

impl Volitions {
    /// The offers toward one other, the most wanted first.
    pub fn toward(&self, responder: Entity) -> impl Iterator<Item = &RankedOffer> {
        self.offers
            .iter()
            .filter(move |offer| offer.responder == responder)
    }
}

/// Changes to who can reach whom.
#[derive(bevy::ecs::system::SystemParam)]
struct Movement<'w, 's> {
    changed: Query<'w, 's, &'static InSociety, Changed<Reach>>,
    removed: RemovedComponents<'w, 's, Reach>,
    walked: Query<'w, 's, &'static InSociety, Changed<GlobalTransform>>,
    ranged: Query<'w, 's, &'static Reach, With<Volitions>>,
    homes: Query<'w, 's, &'static InSociety>,
}

impl Movement<'_, '_> {
    fn societies(&mut self) -> std::collections::BTreeSet<Entity> {
        let by_radius = self
            .ranged
            .iter()
            .any(|reach| matches!(reach, Reach::Within(_)));
        let removed = self
            .removed
            .read()
            .filter_map(|entity| self.homes.get(entity).ok());
        self.changed
            .iter()
            .chain(removed)
            .chain(by_radius.then(|| self.walked.iter()).into_iter().flatten())
            .map(|home| home.0)
            .collect()
    }
}

fn score(
    mut societies: Query<(&mut LiveSociety, Ref<Cast>, Option<&Budget>)>,
    mut wishers: Query<(Entity, &InSociety, &mut Volitions)>,
    mut movement: Movement,
    reaches: Reaches,
    mut backlog: Local<bool>,
) {
    let moved = movement.societies();
    let touched = societies
        .iter_mut()
        .any(|(live, cast, _)| live.is_changed() || cast.is_changed())
        || !moved.is_empty();
    if !(touched
        || std::mem::take(&mut *backlog)
        || wishers
            .iter_mut()
            .any(|(.., volitions)| volitions.revision == 0))
    {
        return;
    }
    for (mut live, _, budget) in &mut societies {
        if moved.contains(&live.own) {
            live.revision += 1;
        }
        if live.phase.is_paused() {
            continue;
        }
        let own = wishers.iter().filter(|(_, home, volitions)| {
            home.0 == live.own && volitions.revision != live.revision
        });
        let mut stale: Vec<(u64, MemberId, Entity)> = own
            .filter_map(|(entity, _, volitions)| {
                Some((volitions.revision, live.member_of(entity).ok()?, entity))
            })
            .collect();
        if stale.is_empty() {
            continue;
        }
        // The stalest go first, so that under a budget everyone gets their turn.
        stale.sort_unstable();
        let pool = ComputeTaskPool::get_or_init(TaskPool::default);
        let deadline = live.phase.deadline.with_half_left(budget);
        let layout = reaches.layout(&live);
        let mut batches = stale.chunks(if budget.is_some() {
            BATCH * pool.thread_num().max(1)
        } else {
            stale.len()
        });
        for batch in &mut batches {
            let rank_all = |_, part: &[(u64, MemberId, Entity)]| {
                part.iter()
                    .map(|&(_, member, _)| rank(&live, member, layout.around(&live, member)))
                    .collect::<Vec<_>>()
            };
            let ranked = if batch.len() > BATCH {
                batch.par_chunk_map(pool, BATCH, rank_all)
            } else {
                vec![rank_all(0, batch)]
            };
            for (&(.., entity), offers) in batch.iter().zip(ranked.into_iter().flatten()) {
                let offers = offers
                    .map_or_else(|error| live.or_refuse(Err(error)), Some)
                    .unwrap_or_default();
                if let Ok((.., mut volitions)) = wishers.get_mut(entity) {
                    volitions.bypass_change_detection().revision = live.revision;
                    volitions
                        .map_unchanged(|volitions| &mut volitions.offers)
                        .set_if_neq(offers);
                }
            }
            if deadline.has_passed() {
                break;
            }
        }
        *backlog |= batches.next().is_some();
    }
}

fn rank(
    society: &LiveSociety,
    member: MemberId,
    reach: Vec<MemberId>,
) -> Result<Vec<RankedOffer>, Error> {
    let mut all = Vec::new();
    for other in reach.into_iter().chain([member]) {
        all.extend(
            society
                .offers(member, other)?
                .iter()
                .map(|offer| RankedOffer {
                    request: society.request(&offer.to_move()),
                    score: offer.score(),
                }),
        );
    }
    all.sort_by_key(|offer| -offer.score);
    Ok(all)
}
