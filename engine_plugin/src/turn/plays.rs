//! Plays exchanges and beats, and tells the game of them.

use cif_core::{Choice, Error, MemberId, Move, OpenConversation};

use crate::{BeatPlayed, ConversationEnded, ExchangePlayed, LiveSociety};

impl LiveSociety {
    pub(super) fn play_exchange(&mut self, the_move: &Move) -> Result<(), Error> {
        for played in self.society_mut().play(the_move)? {
            let [initiator, responder] =
                [0, 1].map(|role| self.entity_or_placeholder(played.happening.roles[role].1));
            self.emit(ExchangePlayed {
                society: self.own,
                initiator,
                responder,
                played,
            });
        }
        self.phase.triggers_due = true;
        Ok(())
    }

    pub(super) fn play_beat(
        &mut self,
        member: MemberId,
        choice: Option<&Choice>,
    ) -> Result<(), Error> {
        let open = self.conversation_of(member).cloned();
        let spoken = self.society_mut().speak(member, choice)?;
        spoken.played.into_iter().for_each(|played| {
            self.emit(BeatPlayed {
                society: self.own,
                played,
            })
        });
        open.filter(|_| spoken.ended)
            .iter()
            .for_each(|open| self.announce_end(open));
        self.phase.triggers_due = true;
        Ok(())
    }

    pub(crate) fn interrupt_conversation(&mut self, member: MemberId) {
        self.society_mut()
            .interrupt(member)
            .iter()
            .for_each(|open| self.announce_end(open));
    }

    pub(super) fn announce_end(&mut self, open: &OpenConversation) {
        let participants = open
            .participants
            .iter()
            .filter_map(|&member| self.entity(member))
            .collect();
        self.emit(ConversationEnded {
            society: self.own,
            name: open.name.clone(),
            participants,
        });
    }
}
