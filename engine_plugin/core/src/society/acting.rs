//! Making things happen.

use std::sync::Arc;

use super::Society;
use crate::{
    decide::{beats::Choice, moves::Move},
    error::Error,
    ids::MemberId,
    name::Name,
    perform::{
        act::{Detail, Played},
        aftermath,
        conversation::{self, Spoken},
        edit::{self, Edit},
        exchange,
        report::{self, Report},
        step::{self, Advanced},
        turn::{Turn, end_turn},
    },
    rulebook::{schema::FactType, story::NamedMove},
    state::{conversations::OpenConversation, history::Happening},
};

/// Turns, and the parts of one.
impl Society {
    /// Plays a move, runs the reactions and triggers, and advances one step.
    pub fn take_turn(&mut self, the_move: &Move) -> Result<Turn, Error> {
        let played = self.play(the_move)?;
        end_turn(self.engine_mut(), played, Detail::Full)
    }

    /// [`take_turn`](Self::take_turn) for searches and simulations: the same story, but the
    /// result may lack scenes and reasons.
    pub fn take_turn_quietly(&mut self, the_move: &Move) -> Result<Turn, Error> {
        let played = exchange::play(self.engine_mut(), the_move, Detail::Bare)?;
        end_turn(self.engine_mut(), played, Detail::Bare)
    }

    /// A turn in which nobody plays: the triggers run and a step passes.
    pub fn idle_turn(&mut self) -> Result<Turn, Error> {
        end_turn(self.engine_mut(), Vec::new(), Detail::Full)
    }

    /// Plays an exchange and any that follow from it at once. It runs no triggers and takes no
    /// step; [`take_turn`](Self::take_turn) does all three. If it is refused, nothing changes.
    pub fn play(&mut self, the_move: &Move) -> Result<Vec<Played>, Error> {
        exchange::play(self.engine_mut(), the_move, Detail::Full)
    }

    /// Runs the reactions and triggers, and returns the happening of each firing that did something.
    /// For the scenes of the reactions, use [`aftermath`](Self::aftermath).
    pub fn run_triggers(&mut self) -> Result<Vec<Arc<Happening>>, Error> {
        let turn = aftermath::run(self.engine_mut(), Detail::Bare)?;
        Ok(turn.happenings().cloned().collect())
    }

    /// Fires the reactions to what has happened, then the triggers, then the reactions to those. It
    /// takes no step, so the turn has nothing `played` or `advanced`.
    pub fn aftermath(&mut self) -> Result<Turn, Error> {
        aftermath::run(self.engine_mut(), Detail::Full)
    }

    /// Moves on one step: labels vanish, timed flags run out and numbers drift.
    pub fn advance(&mut self) -> Advanced {
        step::advance(self.engine_mut())
    }

    /// Plays one outcome whatever its conditions and the responder say, for cutscenes and tools.
    ///
    /// `roles` must fill `i` and every role that the outcome's effects use; `r` defaults to `i`.
    /// Name the exchange too where several have an outcome of that name.
    pub fn force_outcome(
        &mut self,
        exchange: Option<&str>,
        outcome: &str,
        roles: &[(Name, MemberId)],
    ) -> Result<Played, Error> {
        exchange::force_outcome(self.engine_mut(), exchange, outcome, roles)
    }

    /// A move with its members given by id, to be stored or sent.
    pub fn name_move(&self, the_move: &Move) -> NamedMove {
        the_move.named(&self.state().cast)
    }

    /// The move that a [`NamedMove`] means in this society.
    pub fn resolve_move(&self, named: &NamedMove) -> Result<Move, Error> {
        Move::resolve(&self.move_today(named), &self.state().cast)
    }
}

/// What the game itself brings about.
impl Society {
    /// Applies a report's effects and logs it. It runs no triggers. If it has mistakes, nothing
    /// changes.
    ///
    /// It is logged even if it writes only [`external`](FactType::external) types, so make
    /// frequent writes with [`edit`](Self::edit).
    pub fn report(&mut self, report: &Report) -> Result<Played, Error> {
        report::report(self.engine_mut(), report)
    }

    /// Makes the edits in order and logs them as one happening, if anything changed. If any is
    /// invalid, none is made.
    ///
    /// Edits to [`external`](FactType::external) types are made but never logged, so they alone
    /// give `None`.
    pub fn edit(&mut self, edits: &[Edit]) -> Result<Option<Arc<Happening>>, Error> {
        edit::edit(self.engine_mut(), edits)
    }

    /// The type that an edit would write, or why [`edit`](Self::edit) would refuse it.
    #[doc(hidden)]
    pub fn check_edit(&self, edit: &Edit) -> Result<&FactType, Error> {
        edit.check(self.state()).map(|(kind, _)| kind)
    }
}

/// Conversations.
impl Society {
    /// Opens a conversation among `participants`, in the order of its roles. No beat plays yet.
    pub fn begin(&mut self, conversation: &str, participants: &[MemberId]) -> Result<(), Error> {
        conversation::begin(self.engine_mut(), conversation, participants)
    }

    /// Plays the next beat of the conversation that `member` is in: the one chosen, or else one
    /// that whoever's turn it is draws for themselves.
    pub fn speak(&mut self, member: MemberId, choice: Option<&Choice>) -> Result<Spoken, Error> {
        conversation::speak(self.engine_mut(), member, choice)
    }

    /// Ends the conversation that `member` is in, without its completion.
    pub fn interrupt(&mut self, member: MemberId) -> Option<OpenConversation> {
        self.engine_mut()
            .write(|state| state.conversations.end(member))
    }
}

/// Which of several scenes plays. None of this changes the story.
impl Society {
    /// The [`id`](crate::Scene::id) of each scene that has been seen, the one seen longest ago first.
    pub fn seen_scenes(&self) -> Vec<Name> {
        self.state().scenes.in_order()
    }

    /// Counts scenes as seen, in this order, so that others play before them. A game can pass the
    /// [`seen_scenes`](Self::seen_scenes) of its player's other stories.
    pub fn avoid_scenes(&mut self, ids: impl IntoIterator<Item = impl Into<Name>>) {
        self.engine_mut().write(|state| {
            for id in ids {
                state.scenes.note(id.into());
            }
        });
    }
}
