//! The story that is being played, as the screens read it.

use std::collections::BTreeSet;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_cif::{
    RankedOffer,
    cif::{MemberId, Name, PastMove, Playthrough},
    prelude::*,
};

use super::{FreeSetting, HarlowFalls, is_decision, quiz::QuizWorld};

/// How many cards fit in the tray.
pub(crate) const CARDS: usize = 5;

/// Reads the school. A system that has it waits until the school is running.
#[derive(SystemParam)]
pub(crate) struct School<'w, 's> {
    pub social: Social<'w, 's>,
    society: Single<
        'w,
        's,
        (Entity, &'static LiveSociety, Option<&'static PastMoves>),
        With<HarlowFalls>,
    >,
    volitions: Query<'w, 's, &'static Volitions>,
    free_setting: Res<'w, FreeSetting>,
    pub(super) quiz: Option<Res<'w, QuizWorld>>,
}

impl School<'_, '_> {
    pub(crate) fn society(&self) -> &LiveSociety {
        let (_, society, _) = *self.society;
        society
    }

    /// It is an error unless a story is in play, as one is on the play screen.
    pub(crate) fn session(&self) -> Result<Session<'_>> {
        let (entity, society, past) = *self.society;
        Ok(Session {
            entity,
            society,
            now: self.social.story(entity)?,
            past: past.map_or(&[], |past| past),
            free_setting: &self.free_setting.0,
        })
    }

    /// What one person could try on another, the most wanted first.
    pub(crate) fn ranked(&self, [initiator, responder]: [Entity; 2]) -> Vec<&RankedOffer> {
        let volitions = self.volitions.get(initiator).into_iter();
        volitions.flat_map(|it| it.toward(responder)).collect()
    }
}

/// A story, or free play, as it stands in this frame.
pub(crate) struct Session<'a> {
    /// The school's, for requests.
    pub entity: Entity,
    pub society: &'a LiveSociety,
    pub now: Playthrough,
    pub past: &'a [PastMove],
    free_setting: &'a Name,
}

impl Session<'_> {
    pub(crate) fn title(&self) -> &str {
        self.now.story().map_or("Free play", |story| &story.title)
    }

    pub(crate) fn setting(&self) -> &Name {
        self.now.day().map_or(self.free_setting, |day| &day.setting)
    }

    /// How many of a pair's best offers get a card.
    pub(crate) fn cards(&self) -> usize {
        self.now.offer_limit().min(CARDS)
    }

    /// Those on stage, in the order in which the day lists them.
    pub(crate) fn cast(&self) -> Vec<MemberId> {
        let ids = self.now.day().into_iter().flat_map(|day| &day.cast);
        let listed = ids.filter_map(|id| self.society.member(id).ok());
        let mut seen = BTreeSet::new();
        listed
            .chain(self.society.on_stage())
            .filter(|&member| self.society.is_on_stage(member) && seen.insert(member))
            .collect()
    }

    /// How things stood after so many moves.
    pub(crate) fn after(&self, moves: usize) -> &Playthrough {
        self.past.get(moves).map_or(&self.now, |next| &next.before)
    }

    /// The position of the last move that the player made, which is what an undo takes back.
    pub(crate) fn last_decision(&self) -> usize {
        self.past
            .iter()
            .rposition(|it| is_decision(&it.made))
            .unwrap_or(0)
    }

    /// Whether a conversation has begun and not ended.
    pub(crate) fn is_talking(&self) -> bool {
        !self.now.is_over() && !self.society.conversations().is_empty()
    }

    /// How things stood before the last move, if there has been one.
    pub(crate) fn before(&self) -> &Playthrough {
        self.after(self.past.len().saturating_sub(1))
    }
}
