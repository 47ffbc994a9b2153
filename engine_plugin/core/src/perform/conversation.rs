//! Conversations in progress: whose turn it is, what they can do, and doing it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::act::{Detail, Performance};
use crate::{
    Cause, Conversation, Error, MemberId, Name, Played, Reason, Society, Step,
    decide::reason::{Ground, Source},
    eval::{Binding, View},
    rulebook::{
        conversation::{Beat, Link},
        logic::Role,
        motive::Focus,
    },
    society::Purpose,
};

/// A conversation that has begun and not ended. It waits until [`Society::speak`] moves it on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OpenConversation {
    /// Which conversation it is.
    pub name: Name,
    /// Who takes part.
    pub participants: Vec<MemberId>,
    /// Who or what fills each role, props and places included.
    pub roles: Vec<(Name, MemberId)>,
    /// The beat that played last.
    pub last_beat: Option<Name>,
    /// Who picks the next beat.
    pub chooser: MemberId,
    /// Whether someone has taken an antithetical branch, so that it will not complete.
    pub refused: bool,
    pub(crate) waiting_since: Step,
}

/// A beat that could play next, in one mode.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The beat's name.
    pub beat: Name,
    /// Its words in a menu.
    pub title: String,
    /// The mode, in a conversation that has modes.
    pub mode: Option<Name>,
    /// Whether it refuses the game.
    pub antithetical: bool,
    /// How much the chooser wants it: the sum of the reasons.
    pub score: i64,
    /// Strongest first.
    pub reasons: Vec<Reason>,
}

/// What one call of [`Society::speak`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spoken {
    /// The beat, then the completion if it brought one.
    pub played: Vec<Played>,
    /// Whether the conversation is over.
    pub ended: bool,
}

impl Society {
    /// Every conversation in progress.
    pub fn conversations(&self) -> &[OpenConversation] {
        &self.conversations
    }

    /// The one conversation that a character is in.
    pub fn conversation_of(&self, member: MemberId) -> Option<&OpenConversation> {
        self.conversations
            .iter()
            .find(|open| open.participants.contains(&member))
    }

    /// Whether a character is on stage and in no conversation.
    #[inline]
    pub fn is_free(&self, member: MemberId) -> bool {
        self.is_on_stage(member) && self.conversation_of(member).is_none()
    }

    /// Opens a conversation among `participants`, in the order of its roles. No beat plays yet.
    pub fn begin(&mut self, conversation: &str, participants: &[MemberId]) -> Result<(), Error> {
        let open = self.draft_conversation(conversation, participants)?;
        Arc::make_mut(&mut self.conversations).push(open);
        Ok(())
    }

    /// The conversation that [`begin`](Self::begin) would open, or why it can't start.
    fn draft_conversation(
        &self,
        conversation: &str,
        participants: &[MemberId],
    ) -> Result<OpenConversation, Error> {
        let conversation = self.book.conversation(conversation)?;
        let refuse = |reason: String| Error::NotOnOffer {
            name: conversation.name.clone(),
            reason,
        };
        let slots: Vec<u16> = participants
            .iter()
            .map(|&member| self.slot(member))
            .collect::<Result<_, _>>()?;
        let distinct = (1..slots.len()).all(|at| !slots[..at].contains(&slots[at]));
        if !distinct || slots.len() != conversation.participants.len() {
            return Err(refuse(format!(
                "it takes {} different people",
                conversation.participants.len()
            )));
        } else if let Some(reason) = participants
            .iter()
            .find_map(|&member| self.unavailable(member))
        {
            return Err(refuse(reason));
        }
        let (when, given) = (
            conversation.when.given((1 << slots.len()) - 1),
            Binding::of(slots),
        );
        let found = self.look(|view| {
            let view = view.seen_by(given.get(conversation.beats[0].by));
            let failure = || {
                view.first_failure(&when, &conversation.roles, &given)
                    .unwrap_or_else(|| "nobody fits its roles".to_owned())
            };
            self.pick(Purpose::Beat, 0, &view.all(&when, &given))
                .copied()
                .ok_or_else(failure)
        })?;
        let roles = found
            .map_err(refuse)?
            .named(&conversation.roles, &self.cast);
        let chooser = participants[usize::from(conversation.beats[0].by)];
        let (name, participants) = (conversation.name.clone(), participants.to_vec());
        let open = OpenConversation {
            name,
            participants,
            roles,
            last_beat: None,
            chooser,
            refused: false,
            waiting_since: self.now,
        };
        if self.choices(&open)?.is_empty() {
            Err(refuse("its first beat can't play".to_owned()))
        } else {
            Ok(open)
        }
    }

    /// What could play next, the most wanted first.
    pub fn choices(&self, open: &OpenConversation) -> Result<Vec<Choice>, Error> {
        let (conversation, binding) = self.resume(open)?;
        let chooser = open
            .participants
            .iter()
            .position(|&member| member == open.chooser)
            .unwrap_or(0) as Role;
        let mut choices: Vec<Choice> = self.look(|view| {
            let view = view.seen_by(binding.get(chooser));
            next_links(conversation, open)
                .into_iter()
                .flat_map(|link| view.choices_of(conversation, link, chooser, &binding))
                .collect()
        })?;
        choices.sort_by_key(|choice| -choice.score);
        Ok(choices)
    }

    /// How much `member` wants to take one beat of a conversation with `target`: in one mode, or
    /// summed over all. `None` if it can't start, or that beat is not theirs to take next.
    pub fn beat_score(
        &self,
        conversation: &str,
        member: MemberId,
        target: MemberId,
        beat: &str,
        mode: Option<&str>,
    ) -> Result<Option<i64>, Error> {
        let definition = self.book.conversation(conversation)?;
        crate::rulebook::find("beat", beat, &definition.beats, |beat| &beat.name)?;
        mode.map(|mode| crate::rulebook::find("mode", mode, &definition.modes, |(name, _)| name))
            .transpose()?;
        let running = self
            .conversation_of(member)
            .filter(|open| open.name == definition.name && open.participants.contains(&target));
        let open = match running.cloned().map_or_else(
            || self.draft_conversation(conversation, &[member, target]),
            Ok,
        ) {
            Ok(open) if open.chooser == member => open,
            Ok(_) | Err(Error::NotOnOffer { .. }) => return Ok(None),
            Err(other) => return Err(other),
        };
        let choices = self
            .choices(&open)?
            .into_iter()
            .filter(|choice| choice.beat == beat);
        Ok(choices
            .filter(|choice| mode.is_none() || choice.mode.as_deref() == mode)
            .map(|choice| choice.score)
            .reduce(|a, b| a + b))
    }

    /// Plays the next beat of the conversation that `member` is in: the one chosen, or else one
    /// that whoever's turn it is draws for themselves.
    pub fn speak(&mut self, member: MemberId, choice: Option<&Choice>) -> Result<Spoken, Error> {
        let book = self.book.clone();
        let mut open = self.conversation_of(member).cloned().ok_or_else(|| {
            Error::Invalid(format!("{} is in no conversation", self.name(member)))
        })?;
        let choices = self.choices(&open)?;
        let chosen = match choice {
            Some(choice) => choices
                .iter()
                .find(|known| (&known.beat, &known.mode) == (&choice.beat, &choice.mode)),
            None => self.draw_choice(open.chooser, &choices),
        };
        let Some(chosen) = chosen else {
            return match choice {
                Some(choice) => Err(Error::NotOnOffer {
                    name: choice.beat.clone(),
                    reason: "it does not come next".to_owned(),
                }),
                None => Ok(Spoken {
                    played: Vec::new(),
                    ended: self.interrupt(member).is_some(),
                }),
            };
        };
        let (conversation, (_, binding)) = (book.conversation(&open.name)?, self.resume(&open)?);
        let beat =
            crate::rulebook::find("beat", &chosen.beat, &conversation.beats, |beat| &beat.name)?;
        let filled = self.look(|view| {
            view.seen_by(self.cast.slot(open.chooser).unwrap_or(0))
                .all(&beat.when, &binding)
        })?;
        let mut performance = Performance {
            cause: Cause::Beat {
                conversation: open.name.clone(),
                beat: beat.name.clone(),
                mode: chosen.mode.clone(),
            },
            act: beat.act_in(chosen.mode.as_ref()),
            roles: &beat.roles,
            binding: self
                .pick(Purpose::Beat, 1, &filled)
                .copied()
                .unwrap_or(binding),
            present: open.participants.clone(),
            private: conversation.private,
        };
        let mut played = vec![self.perform(performance, Detail::Full)?];

        let chooser = beat
            .chooser
            .or(beat
                .next
                .first()
                .map(|link| conversation.beats[link.beat].by))
            .unwrap_or(beat.by);
        open.chooser = open.participants[usize::from(chooser)];
        (open.last_beat, open.waiting_since) = (Some(beat.name.clone()), self.now);
        open.refused |= chosen.antithetical;
        let ended = self.choices(&open)?.is_empty();
        if let Some(act) = conversation
            .completion
            .as_ref()
            .filter(|_| beat.next.is_empty() && !open.refused)
        {
            let (cause, present) = (
                Cause::Completion(open.name.clone()),
                open.participants.clone(),
            );
            performance = Performance {
                cause,
                act,
                roles: &conversation.roles,
                binding,
                present,
                private: conversation.private,
            };
            played.push(self.perform(performance, Detail::Full)?);
        }
        self.interrupt(member);
        Arc::make_mut(&mut self.conversations).extend((!ended).then_some(open));
        Ok(Spoken { played, ended })
    }

    /// Ends the conversation that `member` is in, without its completion.
    pub fn interrupt(&mut self, member: MemberId) -> Option<OpenConversation> {
        let at = self
            .conversations
            .iter()
            .position(|open| open.participants.contains(&member))?;
        Some(Arc::make_mut(&mut self.conversations).remove(at))
    }

    pub(crate) fn time_out_conversations(&mut self) -> Vec<OpenConversation> {
        let (book, now) = (&self.book, self.now);
        let stale = |open: &OpenConversation| {
            book.conversation(&open.name).is_ok_and(|it| {
                it.timeout
                    .is_some_and(|steps| now - open.waiting_since > steps)
            })
        };
        if !self.conversations.iter().any(stale) {
            return Vec::new();
        }
        Arc::make_mut(&mut self.conversations)
            .extract_if(.., |open| stale(open))
            .collect()
    }

    /// Draws among the choices that are wanted at all, or else among the least unwanted.
    fn draw_choice<'c>(&self, chooser: MemberId, choices: &'c [Choice]) -> Option<&'c Choice> {
        let focus = self
            .mind(chooser)
            .map_or(Focus::default(), |mind| mind.focus);
        let scores: Vec<i64> = choices.iter().map(|choice| choice.score).collect();
        match self.pick_weighted(Purpose::Beat, 2, &focus.chances(&scores)) {
            Some(at) => choices.get(at),
            None => self.pick(
                Purpose::Beat,
                3,
                choices.chunk_by(|a, b| a.score == b.score).next()?,
            ),
        }
    }

    /// The definition and binding of an open conversation, if it still fits the world.
    pub(crate) fn resume(
        &self,
        open: &OpenConversation,
    ) -> Result<(&Conversation, Binding), Error> {
        let conversation = self.book.conversation(&open.name)?;
        let same_roles = conversation
            .roles
            .iter()
            .eq(open.roles.iter().map(|(role, _)| role));
        let same_people = open
            .roles
            .iter()
            .take(conversation.participants.len())
            .map(|(_, member)| member)
            .eq(&open.participants);
        if !same_roles
            || !same_people
            || open
                .last_beat
                .as_ref()
                .is_some_and(|last| conversation.beats.iter().all(|beat| beat.name != *last))
        {
            return Err(Error::Invalid(format!(
                "the roles or beats of `{}` have changed",
                open.name
            )));
        }
        let slots: Vec<u16> = open
            .roles
            .iter()
            .map(|&(_, member)| self.slot(member))
            .collect::<Result<_, _>>()?;
        Ok((conversation, Binding::of(slots)))
    }
}

fn next_links(conversation: &Conversation, open: &OpenConversation) -> Vec<Link> {
    match conversation
        .beats
        .iter()
        .find(|beat| Some(&beat.name) == open.last_beat.as_ref())
    {
        Some(last) => last.next.clone(),
        None => vec![Link {
            beat: 0,
            antithetical: false,
        }],
    }
}

impl Beat {
    fn act_in(&self, mode: Option<&Name>) -> &crate::rulebook::rule::Act {
        self.in_mode
            .iter()
            .find(|(name, _)| Some(name) == mode)
            .map_or(&self.act, |(_, act)| act)
    }
}

impl<'a> View<'a> {
    fn choices_of(
        &self,
        conversation: &'a Conversation,
        link: Link,
        chooser: Role,
        binding: &Binding,
    ) -> Vec<Choice> {
        let beat = &conversation.beats[link.beat];
        let Some(filled) = self
            .society
            .pick(Purpose::Beat, 1, &self.all(&beat.when, binding))
            .copied()
        else {
            return Vec::new();
        };
        let member = self.society.cast.members[usize::from(binding.get(chooser))].id;
        let actors = Binding::of([binding.get(beat.by), binding.get(Role::from(beat.by == 0))]);
        let choice = |mode: Option<&'a (Name, Vec<crate::rulebook::rule::Weighted>)>| {
            let name = mode.map(|(name, _)| name.clone());
            let mut grounds = self.grounds(&beat.rules, binding);
            grounds.extend(
                mode.into_iter()
                    .flat_map(|(_, rules)| self.grounds(rules, &actors)),
            );
            let weight = self
                .worth(member, chooser, &beat.act_in(name.as_ref()).effects)
                .iter()
                .sum::<i64>()
                / 100;
            let serves = format!(
                "It {} what {} needs",
                if weight > 0 { "serves" } else { "goes against" },
                self.society.name(member)
            );
            grounds.extend((weight != 0).then_some(Ground {
                weight,
                source: Source::Text(serves),
            }));
            Choice {
                beat: beat.name.clone(),
                title: self
                    .society
                    .word(&beat.title, &filled.named(&beat.roles, &self.society.cast)),
                mode: name,
                antithetical: link.antithetical,
                score: grounds.iter().map(|ground| ground.weight).sum(),
                reasons: self.explain(grounds),
            }
        };
        if conversation.modes.is_empty() {
            vec![choice(None)]
        } else {
            conversation.modes.iter().map(Some).map(choice).collect()
        }
    }
}
