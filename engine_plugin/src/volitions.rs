//! Keeps ranked offers on the characters that ask for them.

use bevy::{
    ecs::entity_disabling::Disabled,
    prelude::*,
    tasks::{ComputeTaskPool, ParallelSlice, TaskPool},
};
use cif_core::{Error, MemberId};

use crate::{
    Budget, CifSystems, LiveSociety, PlayExchange, Reach,
    budget::Deadline,
    cast::Joined,
    reach::{Layout, Movement, Reaches},
    schedule::{Stage, is_first_pass},
    society::Outbox,
    turn::TurnState,
};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Volitions>()
        .add_observer(note_removal)
        .add_systems(Stage(CifSystems::Play), begin_frame.run_if(is_first_pass))
        .add_systems(Stage(CifSystems::Volitions), (note_changes, score).chain());
}

/// Characters scored between two looks at the clock, for each thread.
const BATCH: usize = 8;

/// A character's offers toward everyone in its [`Reach`], the most wanted first. Insert an empty
/// one, and it is filled in whenever the society changes, or who is in reach.
#[derive(Component, Reflect, Clone, Debug, Default, Deref)]
#[reflect(Component, Default)]
pub struct Volitions {
    #[deref]
    #[reflect(ignore, clone)]
    offers: Vec<RankedOffer>,
    /// The society's revision that they were ranked at.
    revision: u64,
    /// Who was in reach then. None if they have never been ranked.
    #[reflect(ignore, clone)]
    neighbours: Option<Vec<MemberId>>,
    /// The [`Ranking::layout`] at which that was last checked.
    #[reflect(ignore, clone)]
    layout: u64,
}

/// One entry of [`Volitions`]. For its reasons, see [`Social::offer`](crate::Social::offer).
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

    /// How up to date they are.
    fn version(&self) -> Option<(u64, u64)> {
        self.neighbours
            .as_ref()
            .map(|_| (self.revision, self.layout))
    }
}

/// How far a society's [`Volitions`] are up to date.
#[derive(Component, Default)]
pub(crate) struct Ranking {
    /// Grows when anyone moves, or changes their reach.
    layout: u64,
    /// The society's revision and the layout at which all of them were last current.
    finished_at: Option<(u64, u64)>,
    /// When this frame's scoring should stop, once it has begun.
    deadline: Option<Deadline>,
}

fn begin_frame(mut societies: Query<&mut Ranking>) {
    for mut ranking in &mut societies {
        ranking.deadline = None;
    }
}

fn note_removal(
    removed: On<Remove, (Reach, ChildOf)>,
    members: Query<&Joined>,
    mut societies: Query<&mut Ranking>,
) {
    if let Ok(joined) = members.get(removed.entity)
        && let Ok(mut ranking) = societies.get_mut(joined.society)
    {
        ranking.layout += 1;
    }
}

fn note_changes(
    mut societies: Query<&mut Ranking>,
    inserted: Query<&Joined, (Changed<Volitions>, Allow<Disabled>)>,
    ranged: Query<&Reach, With<Volitions>>,
    movement: Movement,
) {
    for joined in &inserted {
        if let Ok(mut ranking) = societies.get_mut(joined.society) {
            ranking.finished_at = None;
        }
    }

    let places_matter = ranged.iter().any(|it| matches!(it, Reach::Within(_)));
    for society in movement.societies(places_matter) {
        if let Ok(mut ranking) = societies.get_mut(society) {
            ranking.layout += 1;
        }
    }
}

type Wishers<'w, 's> =
    Query<'w, 's, (Entity, &'static Joined, &'static mut Volitions), Allow<Disabled>>;

fn score(
    mut societies: Query<(
        Entity,
        &LiveSociety,
        &TurnState,
        Option<&Budget>,
        &mut Ranking,
        &mut Outbox,
    )>,
    mut wishers: Wishers,
    reaches: Reaches,
) {
    for (society, live, turn, budget, mut ranking, mut outbox) in &mut societies {
        let now = (live.revision(), ranking.layout);
        let is_out_of_time = ranking.deadline.is_some_and(Deadline::has_passed);
        if ranking.finished_at == Some(now) || live.is_paused() || is_out_of_time {
            continue;
        }

        let stale = stalest_first(society, live, now, &wishers);
        if stale.is_empty() {
            ranking.finished_at = Some(now);
            continue;
        }
        let deadline = *ranking
            .deadline
            .get_or_insert_with(|| turn.deadline.with_half_left(budget));
        let layout = reaches.layout(live);
        let pool = ComputeTaskPool::get_or_init(TaskPool::default);
        let size = budget.map_or(stale.len(), |_| BATCH * pool.thread_num().max(1));

        let mut batches = stale.chunks(size);
        for batch in &mut batches {
            let due = find_due(batch, live, &layout, now, &mut wishers);
            for (wisher, offers) in due.iter().zip(rank_all(pool, live, &due)) {
                let offers = outbox.or_refuse(offers).unwrap_or_default();
                if let Ok((.., volitions)) = wishers.get_mut(wisher.entity) {
                    volitions
                        .map_unchanged(|it| &mut it.offers)
                        .set_if_neq(offers);
                }
            }
            if deadline.has_passed() {
                break;
            }
        }
        ranking.finished_at = batches.next().is_none().then_some(now);
    }
}

/// Those whose offers may be out of date. Under a budget, this order gives everyone their turn.
fn stalest_first(
    society: Entity,
    live: &LiveSociety,
    now: (u64, u64),
    wishers: &Wishers,
) -> Vec<(MemberId, Entity)> {
    let mut stale = Vec::new();
    for (entity, joined, volitions) in wishers {
        if joined.society == society
            && volitions.version() != Some(now)
            && let Ok(member) = live.member_of(entity)
        {
            stale.push((volitions.version(), member, entity));
        }
    }
    stale.sort_unstable();
    let stale = stale.into_iter();
    stale.map(|(_, member, entity)| (member, entity)).collect()
}

/// A character whose offers must be ranked again.
struct Due {
    entity: Entity,
    member: MemberId,
    neighbours: Vec<MemberId>,
}

/// Marks a batch as current, and returns those for whom the society or their neighbours have changed.
fn find_due(
    batch: &[(MemberId, Entity)],
    live: &LiveSociety,
    layout: &Layout,
    (revision, layout_version): (u64, u64),
    wishers: &mut Wishers,
) -> Vec<Due> {
    let mut due = Vec::new();
    for &(member, entity) in batch {
        let Ok((.., mut volitions)) = wishers.get_mut(entity) else {
            continue;
        };
        let volitions = volitions.bypass_change_detection();
        let neighbours = layout.around(live, member);
        volitions.layout = layout_version;
        if volitions.revision != revision || volitions.neighbours.as_ref() != Some(&neighbours) {
            volitions.revision = revision;
            volitions.neighbours = Some(neighbours.clone());
            due.push(Due {
                entity,
                member,
                neighbours,
            });
        }
    }
    due
}

fn rank_all(
    pool: &TaskPool,
    live: &LiveSociety,
    due: &[Due],
) -> impl Iterator<Item = Result<Vec<RankedOffer>, Error>> {
    let rank_part = |_, part: &[Due]| Vec::from_iter(part.iter().map(|it| rank(live, it)));
    let parts = if due.len() > BATCH {
        due.par_chunk_map(pool, BATCH, rank_part)
    } else {
        vec![rank_part(0, due)]
    };
    parts.into_iter().flatten()
}

fn rank(live: &LiveSociety, wisher: &Due) -> Result<Vec<RankedOffer>, Error> {
    let mut all = Vec::new();
    for &other in wisher.neighbours.iter().chain([&wisher.member]) {
        for offer in live.offers(wisher.member, other)? {
            all.push(RankedOffer {
                request: live.request(&offer.to_move()),
                score: offer.score(),
            });
        }
    }
    all.sort_by_key(|offer| -offer.score);
    Ok(all)
}
