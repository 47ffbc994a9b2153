//! Playing the beats of a conversation.

use super::act::{Detail, Origin, Performance, Played, stand_ins};
use crate::{
    decide::{
        beats::{Choice, choices, draw_choice, fill_beat, opening, resume},
        causes,
    },
    error::Error,
    eval::Engine,
    ids::MemberId,
    rulebook::{
        cause::{Basis, Cause},
        conversation::{Beat, Conversation},
        find,
        logic::Role,
    },
    state::{State, conversations::OpenConversation, link::Link},
    wording::reasons::Obstacle,
};

/// What one call of [`Society::speak`](crate::Society::speak) did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spoken {
    /// The beat, then the completion if it brought one.
    pub played: Vec<Played>,
    /// Whether the conversation is over.
    pub ended: bool,
}

/// Opens a conversation. No beat plays yet.
pub(crate) fn begin(
    engine: &mut Engine,
    name: &str,
    participants: &[MemberId],
) -> Result<(), Error> {
    let open = opening(engine, name, participants)?;
    engine.write(|state| state.conversations.push(open));
    Ok(())
}

/// Plays the next beat of the conversation that `member` is in: the one chosen, or else one drawn.
pub(crate) fn speak(
    engine: &mut Engine,
    member: MemberId,
    choice: Option<&Choice>,
) -> Result<Spoken, Error> {
    let state = engine.state();
    let Some(open) = state.conversations.of(member).cloned() else {
        return Err(Error::Invalid(format!(
            "{} is in no conversation",
            state.cast.name(member)
        )));
    };
    let choices = choices(engine, &open)?;
    let chosen = match choice {
        Some(choice) => {
            let found = choices
                .iter()
                .find(|known| known.beat == choice.beat && known.mode == choice.mode);
            Some(found.ok_or_else(|| Obstacle::NotNext.refuse(state, &choice.beat))?)
        }
        None => draw_choice(state, open.chooser, &choices),
    };

    let mut played = Vec::new();
    let going_on = match chosen {
        Some(chosen) => play_beat(engine, open, chosen, &mut played)?,
        None => None,
    };
    let ended = going_on.is_none();
    engine.write(|state| {
        state.conversations.end(member);
        if let Some(open) = going_on {
            state.conversations.push(open);
        }
    });
    Ok(Spoken { played, ended })
}

/// Plays one beat whatever its conditions say, with the first members who can stand in its roles.
pub(crate) fn rehearse(engine: &mut Engine, name: &str, beat: &str) -> Result<Played, Error> {
    let book = engine.state().book.clone();
    let conversation = book.conversation(name)?;
    let beat = find("beat", beat, &conversation.beats, |beat| &beat.name)?;

    let wanted = conversation.when.free.iter().chain(&beat.when.free);
    let binding = stand_ins(&engine.state().cast, &beat.roles, wanted.copied(), &[])?;
    let performance = Performance {
        cause: Cause::Beat {
            conversation: conversation.name.clone(),
            beat: beat.name.clone(),
            mode: None,
        },
        act: &beat.act,
        roles: &beat.roles,
        binding,
        present: &[],
        private: conversation.private,
        origin: Origin::default(),
    };
    performance.play(engine, Detail::Full)
}

/// Ends the conversations that have waited too long for their next beat.
pub(super) fn time_out(state: &mut State) -> Vec<OpenConversation> {
    state.conversations.end_where(|open| {
        let conversation = state.book.conversation(&open.name).ok();
        let timeout = conversation.and_then(|conversation| conversation.timeout);
        timeout.is_some_and(|steps| state.now - open.waiting_since > steps)
    })
}

/// Plays a beat and any completion, and returns the conversation if it can go on.
fn play_beat(
    engine: &mut Engine,
    mut open: OpenConversation,
    chosen: &Choice,
    played: &mut Vec<Played>,
) -> Result<Option<OpenConversation>, Error> {
    let book = engine.state().book.clone();
    let conversation = book.conversation(&open.name)?;
    let beat = find("beat", &chosen.beat, &conversation.beats, |beat| &beat.name)?;
    let (_, binding) = resume(engine.state(), &open)?;
    let chooser = engine.state().cast.require(open.chooser)?;
    let (filled, links) = engine.look(|view| {
        let view = view.seen_by(chooser);
        let filled = fill_beat(view, beat, &binding).unwrap_or(binding);
        let mut links = causes::of_act(view, &beat.when, &beat.rules, &filled);
        match open.last_beat {
            None => links.extend(causes::of_act(view, &conversation.when, &[], &binding)),
            Some(_) => links
                .extend(last_beat(view.state, &open).map(|last| Link::new(last, Basis::Answer))),
        }
        (filled, links)
    })?;

    let performance = Performance {
        cause: Cause::Beat {
            conversation: open.name.clone(),
            beat: beat.name.clone(),
            mode: chosen.mode.clone(),
        },
        act: beat.act_in(chosen.mode.as_ref()),
        roles: &beat.roles,
        binding: filled,
        present: &open.participants,
        private: conversation.private,
        origin: links.into(),
    };
    let this_beat = performance.play(engine, Detail::Full)?;
    let answer = Link::new(this_beat.happening.id, Basis::Answer);
    played.push(this_beat);

    open.chooser = open.participants[usize::from(next_chooser(conversation, beat))];
    open.last_beat = Some(beat.name.clone());
    open.waiting_since = engine.state().now;
    open.refused |= chosen.antithetical;
    let is_there = |&member| engine.state().cast.is_on_stage(member);
    let can_go_on = open.participants.iter().all(is_there) && !choices(engine, &open)?.is_empty();

    let is_complete = beat.next.is_empty() && !open.refused;
    if let Some(act) = conversation.completion.as_ref().filter(|_| is_complete) {
        let completion = Performance {
            cause: Cause::Completion(open.name.clone()),
            act,
            roles: &conversation.roles,
            binding,
            present: &open.participants,
            private: conversation.private,
            origin: vec![answer].into(),
        };
        played.push(completion.play(engine, Detail::Full)?);
    }
    Ok(can_go_on.then_some(open))
}

/// The happening of the last beat of a conversation, in a world that keeps causes.
fn last_beat(state: &State, open: &OpenConversation) -> Option<i64> {
    let newest_first = state.history.iter().rev();
    let mut since =
        newest_first.take_while(|it| state.keeps_causes() && it.step >= open.waiting_since);
    let last = since.find(|it| {
        matches!(&it.cause, Cause::Beat { conversation, .. } if *conversation == open.name)
            && it.roles.starts_with(&open.roles)
    });
    last.map(|happening| happening.id)
}

/// Who picks the beat after this one. By default, whoever performs the first that can follow.
fn next_chooser(conversation: &Conversation, beat: &Beat) -> Role {
    let performer = beat
        .next
        .first()
        .map(|link| conversation.beats[link.beat].by);
    beat.chooser.or(performer).unwrap_or(beat.by)
}
