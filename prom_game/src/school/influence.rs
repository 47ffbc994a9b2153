//! Influence points, and what the player spends them on.

use bevy::prelude::*;
use bevy_cif::{
    SocialError,
    cif::{StoryKind, StoryMove},
    prelude::*,
};

use super::{School, Session};
use crate::{
    notices::Toasts,
    storage::{Difficulty, Settings},
};

const STARTING_POINTS: u32 = 2;
const POINTS_PER_TURN: u32 = 2;
/// A turn earns nothing beyond this, so there is no point in hoarding.
pub(crate) const MOST_EARNED: u32 = 12;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Influence>()
        .add_observer(super::reset::<StoryBegan, Influence>)
        .add_observer(pick)
        .add_observer(peek)
        .add_observer(reverse)
        .add_observer(take_back)
        .add_observer(settle_up)
        .add_observer(|_: On<Rewound>, mut influence: ResMut<Influence>| influence.peeked.clear())
        .add_observer(|_: On<RequestRefused>, mut influence: ResMut<Influence>| {
            influence.after_next_move = None;
        });
}

/// Plays an offer, and pays for it if it is not among the pair's best.
#[derive(Event)]
pub(crate) struct Pick(pub PlayExchange);

/// Pays to see how an offer would be taken.
#[derive(Event)]
pub(crate) struct Peek(pub PlayExchange);

/// Pays to play the last turn again with another verdict.
#[derive(Event)]
pub(crate) struct Reverse {
    pub verdict: Verdict,
    pub price: u32,
}

/// Pays to go back to how things stood after so many moves.
#[derive(Event)]
pub(crate) struct TakeBack(pub usize);

#[derive(Resource)]
pub(crate) struct Influence {
    /// The points after each number of moves. A rewind leaves the later ones, since the workbench can
    /// take it back.
    points: Vec<u32>,
    /// What the move that has been asked for will leave, once it is paid for.
    after_next_move: Option<u32>,
    /// The offers whose answers have been paid for this turn.
    peeked: Vec<PlayExchange>,
}

impl Default for Influence {
    fn default() -> Self {
        Self::saved(&[], 0)
    }
}

impl Influence {
    /// From a save's points, which end with the present, for a story that has so many past moves.
    pub(super) fn saved(saved: &[u32], moves: usize) -> Self {
        let mut points = vec![STARTING_POINTS; moves + 1];
        for (own, &saved) in points.iter_mut().rev().zip(saved.iter().rev()) {
            *own = saved;
        }
        Self {
            points,
            after_next_move: None,
            peeked: Vec::new(),
        }
    }

    pub(super) fn to_save(&self, session: &Session) -> Vec<u32> {
        (0..=session.past.len()).map(|it| self.after(it)).collect()
    }

    /// The points after so many moves.
    pub(crate) fn after(&self, moves: usize) -> u32 {
        self.points.get(moves).copied().unwrap_or(STARTING_POINTS)
    }

    pub(crate) fn now(&self, session: &Session) -> u32 {
        self.after(session.past.len())
    }

    pub(crate) fn has_peeked(&self, offer: &PlayExchange) -> bool {
        self.peeked.contains(offer)
    }

    /// The points that would be left after paying a price.
    fn left_after(&self, price: u32, session: &Session) -> Result<u32, String> {
        let points = self.now(session);
        let left = points.checked_sub(price);
        left.ok_or_else(|| format!("That costs {price} influence, and you have {points}"))
    }
}

/// What it costs to play an offer.
pub(crate) fn price_of(
    offer: &PlayExchange,
    school: &School,
    session: &Session,
    difficulty: Difficulty,
) -> u32 {
    let ranked = school.ranked([offer.initiator, offer.responder]);
    let mut free = ranked.iter().take(session.now.offer_limit());
    if free.any(|it| it.exchange == offer.exchange) {
        0
    } else {
        difficulty.lower_rank_price()
    }
}

/// What it costs to go back to a position, out of the points that the player had there. It is free to start
/// over, to take back the bell, and to go anywhere in a tutorial or in free play.
pub(crate) fn price_to_take_back(
    position: usize,
    session: &Session,
    difficulty: Difficulty,
) -> u32 {
    let is_a_test = session
        .now
        .story()
        .is_some_and(|story| story.kind != StoryKind::Tutorial);
    let has_a_turn = session
        .past
        .iter()
        .skip(position)
        .any(|it| it.result.is_some());
    if is_a_test && has_a_turn && position > 0 {
        difficulty.undo_price()
    } else {
        0
    }
}

fn take_back(
    back: On<TakeBack>,
    mut commands: Commands,
    school: School,
    settings: Res<Settings>,
    mut influence: ResMut<Influence>,
    mut toasts: ResMut<Toasts>,
) -> Result {
    let TakeBack(position) = *back;
    let session = school.session()?;
    let (price, points) = (
        price_to_take_back(position, &session, settings.difficulty),
        influence.after(position),
    );
    let Some(left) = points.checked_sub(price) else {
        toasts.show(format!(
            "Going back costs {price} influence, and you had {points} then. Starting over is free."
        ));
        return Ok(());
    };
    if let Some(points) = influence.points.get_mut(position) {
        *points = left;
    }
    commands.trigger(Rewind::new(session.entity, position));
    Ok(())
}

fn pick(
    pick: On<Pick>,
    mut commands: Commands,
    school: School,
    settings: Res<Settings>,
    mut influence: ResMut<Influence>,
    mut toasts: ResMut<Toasts>,
) -> Result {
    let session = school.session()?;
    let price = price_of(&pick.0, &school, &session, settings.difficulty);
    if let Some(left) = toasts.or_show(influence.left_after(price, &session)) {
        influence.after_next_move = Some(
            left.saturating_add(POINTS_PER_TURN)
                .min(MOST_EARNED)
                .max(left),
        );
        commands.trigger(pick.0.clone());
    }
    Ok(())
}

fn peek(
    peek: On<Peek>,
    school: School,
    settings: Res<Settings>,
    mut influence: ResMut<Influence>,
    mut toasts: ResMut<Toasts>,
) -> Result {
    let session = school.session()?;
    let left = influence.left_after(settings.difficulty.peek_price(), &session);
    if let Some(left) = toasts.or_show(left)
        && let Some(points) = influence.points.get_mut(session.past.len())
    {
        *points = left;
        influence.peeked.push(peek.0.clone());
    }
    Ok(())
}

fn reverse(
    reverse: On<Reverse>,
    mut commands: Commands,
    school: School,
    mut influence: ResMut<Influence>,
    mut toasts: ResMut<Toasts>,
) -> Result {
    let session = school.session()?;
    let Some(left) = toasts.or_show(influence.left_after(reverse.price, &session)) else {
        return Ok(());
    };
    if let Some(again) = toasts.or_show(last_move_with(reverse.verdict, &school, &session)) {
        influence.after_next_move = Some(left);
        commands.trigger(Undo(session.entity));
        commands.trigger(again);
    }
    Ok(())
}

/// The last move with another verdict. It is tried first, under today's rules, because the turn
/// must not be undone for a move that would be refused.
fn last_move_with(
    verdict: Verdict,
    school: &School,
    session: &Session,
) -> Result<PlayExchange, SocialError> {
    let Some(StoryMove::Play(named)) = session.past.last().map(|last| &last.made) else {
        return Err(SocialError::NoSuchMove(session.past.len()));
    };
    let book = session.society.rulebook().clone();
    let mut trial = session.before().society().reloaded(book)?.society;
    trial.play(&trial.resolve_move(named)?.with_verdict(verdict))?;

    let entity = |id: &str| school.social.find(session.entity, id);
    let initiator = entity(&named.initiator)?;
    let responder = entity(&named.responder)?;
    let mut again = PlayExchange::new(initiator, responder, named.exchange.clone());
    again.verdict = Some(verdict);
    for (role, id) in &named.roles {
        again.roles.push((role.clone(), entity(id)?));
    }
    Ok(again)
}

fn settle_up(made: On<MoveMade>, mut influence: ResMut<Influence>) {
    let before = influence.after(made.position);
    let after = influence.after_next_move.take().unwrap_or(before);
    influence.points.resize(made.position + 1, before);
    influence.points.push(after);
    influence.peeked.clear();
}
