//! What can start in a conversation, and what can come next.

use super::{
    locked::Locked,
    reason::{Ground, Reason, explain, grounds},
    why_not::{first_failure, unavailable},
    worth::Stake,
};
use crate::{
    error::Error,
    eval::{Engine, binding::Binding, motive::mind, view::View},
    ids::MemberId,
    name::Name,
    rulebook::{
        conversation::{Beat, Conversation, Link},
        find,
        locale::TextKind,
        logic::Role,
        rule::Weighted,
    },
    state::{
        State,
        cast::Slot,
        conversations::OpenConversation,
        draw::{Dice, Purpose},
    },
    wording::{
        narrator::Narrator,
        reasons::{Obstacle, Source},
    },
};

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

/// The salt of each draw that a conversation makes.
#[derive(Clone, Copy)]
enum Salt {
    Roles,
    BeatRoles,
    WantedChoice,
    UnwantedChoice,
}

/// The conversation that would open among `participants`, or why it can't.
pub(crate) fn opening(
    engine: &Engine,
    name: &str,
    participants: &[MemberId],
) -> Result<OpenConversation, Error> {
    let state = engine.state();
    let conversation = state.book.conversation(name)?;
    let name = &conversation.name;
    let slots = participants
        .iter()
        .map(|&member| state.cast.require(member));
    let slots: Vec<Slot> = slots.collect::<Result<_, _>>()?;

    let parts = conversation.participants.len();
    let are_distinct = (1..slots.len()).all(|at| !slots[..at].contains(&slots[at]));
    if !are_distinct || slots.len() != parts {
        return Err(Obstacle::TakesExactly(parts).refuse(state, name));
    }
    if let Some(obstacle) = participants
        .iter()
        .find_map(|&member| unavailable(state, member))
    {
        return Err(obstacle.refuse(state, name));
    }

    let binding = engine.look(|view| fill_roles(view, conversation, &Binding::of(slots)))??;
    let open = OpenConversation {
        name: name.clone(),
        participants: participants.to_vec(),
        roles: binding.named(&conversation.roles, &state.cast),
        last_beat: None,
        chooser: participants[usize::from(conversation.beats[0].by)],
        refused: false,
        waiting_since: state.now,
    };
    if choices(engine, &open)?.is_empty() {
        return Err(Obstacle::NoFirstBeat.refuse(state, name));
    }
    Ok(open)
}

/// Whether a conversation would open among those who have its parts.
pub(super) fn can_open(view: View, conversation: &Conversation, participants: &Binding) -> bool {
    let first = &conversation.beats[0];
    let opener = view.seen_by(participants.get(first.by));
    fill_roles(view, conversation, participants).is_ok_and(|roles| opener.any(&first.when, &roles))
}

/// What could play next, the most wanted first.
pub(crate) fn choices(engine: &Engine, open: &OpenConversation) -> Result<Vec<Choice>, Error> {
    let mut choices = Vec::new();
    each_link(engine, open, |turn, link| {
        turn.add_choices(link, &mut choices);
    })?;
    choices.sort_by_key(|choice| -choice.score);
    Ok(choices)
}

/// What could play next if its conditions held, in authored order.
pub(crate) fn locked(engine: &Engine, open: &OpenConversation) -> Result<Vec<Locked>, Error> {
    let mut locked = Vec::new();
    each_link(engine, open, |turn, link| locked.extend(turn.locked(link)))?;
    Ok(locked)
}

/// Visits each beat that can follow the last one, as whoever chooses sees things.
fn each_link(
    engine: &Engine,
    open: &OpenConversation,
    mut visit: impl FnMut(&Choosing, Link),
) -> Result<(), Error> {
    const OPENING: Link = Link {
        beat: 0,
        antithetical: false,
    };
    let (conversation, binding) = resume(engine.state(), open)?;
    let chooser = open
        .participants
        .iter()
        .position(|&member| member == open.chooser);
    let chooser = chooser.unwrap_or(0) as Role;
    let last = conversation
        .beats
        .iter()
        .find(|beat| Some(&beat.name) == open.last_beat.as_ref());
    let links = last.map_or(&[OPENING][..], |last| &last.next);

    engine.look(|view| {
        let turn = Choosing {
            view: view.seen_by(binding.get(chooser)),
            conversation,
            binding,
            chooser,
        };
        for &link in links {
            visit(&turn, link);
        }
    })
}

/// Draws among the choices that are wanted at all, or else among the least unwanted.
pub(crate) fn draw_choice<'c>(
    state: &State,
    chooser: MemberId,
    choices: &'c [Choice],
) -> Option<&'c Choice> {
    let mind = state
        .cast
        .slot(chooser)
        .and_then(|chooser| mind(state, chooser));
    let focus = mind.map(|mind| mind.focus).unwrap_or_default();
    let scores: Vec<i64> = choices.iter().map(|choice| choice.score).collect();
    let dice = Dice::new(state, Purpose::Beat);
    match dice.pick_weighted(Salt::WantedChoice as u64, &focus.chances(&scores)) {
        Some(at) => choices.get(at),
        None => {
            let least_unwanted = choices
                .chunk_by(|one, next| one.score == next.score)
                .next()?;
            dice.pick(Salt::UnwantedChoice as u64, least_unwanted)
        }
    }
}

/// How much `member` wants to take one beat with `target`: in one mode, or summed over all.
pub(crate) fn beat_score(
    engine: &Engine,
    conversation: &str,
    [member, target]: [MemberId; 2],
    beat: &str,
    mode: Option<&str>,
) -> Result<Option<i64>, Error> {
    let state = engine.state();
    let definition = state.book.conversation(conversation)?;
    find("beat", beat, &definition.beats, |beat| &beat.name)?;
    if let Some(mode) = mode {
        find("mode", mode, &definition.modes, |(name, _)| name)?;
    }

    let is_theirs = |open: &&OpenConversation| {
        open.name == definition.name && open.participants.contains(&target)
    };
    let open = match state.conversations.of(member).filter(is_theirs) {
        Some(running) => running.clone(),
        None => match opening(engine, conversation, &[member, target]) {
            Err(Error::NotOnOffer { .. }) => return Ok(None),
            opened => opened?,
        },
    };
    if open.chooser != member {
        return Ok(None);
    }
    let is_asked =
        |choice: &Choice| choice.beat == beat && (mode.is_none() || choice.mode.as_deref() == mode);
    let scores = choices(engine, &open)?
        .into_iter()
        .filter(is_asked)
        .map(|choice| choice.score);
    Ok(scores.reduce(|sum, score| sum + score))
}

/// The definition and binding of an open conversation, if it still fits the world.
pub(crate) fn resume<'a>(
    state: &'a State,
    open: &OpenConversation,
) -> Result<(&'a Conversation, Binding), Error> {
    let conversation = state.book.conversation(&open.name)?;
    let roles = open.roles.iter().map(|(role, _)| role);
    let members = open.roles.iter().map(|&(_, member)| member);
    let people = members.clone().take(conversation.participants.len());
    let has_beat = |name: &Name| conversation.beats.iter().any(|beat| beat.name == *name);
    let fits = roles.eq(&conversation.roles)
        && people.eq(open.participants.iter().copied())
        && open.last_beat.as_ref().is_none_or(has_beat);
    if !fits {
        return Err(Error::Invalid(format!(
            "the roles or beats of `{}` have changed",
            open.name
        )));
    }
    let slots: Vec<Slot> = members
        .map(|member| state.cast.require(member))
        .collect::<Result<_, _>>()?;
    Ok((conversation, Binding::of(slots)))
}

/// One way to fill the roles that a beat adds, as the chooser knows things, if there is any.
pub(crate) fn fill_beat(view: View, beat: &Beat, binding: &Binding) -> Option<Binding> {
    let all = view.all(&beat.when, binding);
    Dice::new(view.state, Purpose::Beat)
        .pick(Salt::BeatRoles as u64, &all)
        .copied()
}

/// Who is acting in a beat and who is the other, which are the roles of a mode's rules.
pub(crate) fn actors(beat: &Beat, binding: &Binding) -> Binding {
    let other = if beat.by == 0 { 1 } else { 0 };
    Binding::of([binding.get(beat.by), binding.get(other)])
}

/// One way to fill a conversation's props and places, as whoever opens it knows things.
fn fill_roles(
    view: View,
    conversation: &Conversation,
    participants: &Binding,
) -> Result<Binding, Error> {
    let view = view.seen_by(participants.get(conversation.beats[0].by));
    let when = conversation
        .when
        .given((1 << conversation.participants.len()) - 1);
    let all = view.all(&when, participants);
    if let Some(&binding) = Dice::new(view.state, Purpose::Beat).pick(Salt::Roles as u64, &all) {
        return Ok(binding);
    }
    let reason = first_failure(view, &when, &conversation.roles, participants);
    Err(Error::NotOnOffer {
        name: conversation.name.clone(),
        reason: reason.unwrap_or_else(|| Obstacle::NobodyFits.words(view.state)),
    })
}

/// One participant's turn to choose.
struct Choosing<'a> {
    view: View<'a>,
    conversation: &'a Conversation,
    binding: Binding,
    chooser: Role,
}

impl Choosing<'_> {
    /// Adds a beat in each mode, if its conditions hold.
    fn add_choices(&self, link: Link, choices: &mut Vec<Choice>) {
        let beat = &self.conversation.beats[link.beat];
        let Some(filled) = fill_beat(self.view, beat, &self.binding) else {
            return;
        };
        let cast = &self.view.state.cast;
        let title = Narrator::of(self.view.state).sentence(
            TextKind::Choice,
            &beat.title,
            &filled.named(&beat.roles, cast),
        );
        let mut add = |mode: Option<&Name>, mode_rules: &[Weighted]| {
            let grounds = self.grounds(beat, &filled, mode, mode_rules);
            choices.push(Choice {
                beat: beat.name.clone(),
                title: title.clone(),
                mode: mode.cloned(),
                antithetical: link.antithetical,
                score: grounds.iter().map(|ground| ground.weight).sum(),
                reasons: explain(self.view.state, grounds),
            });
        };
        if self.conversation.modes.is_empty() {
            add(None, &[]);
        }
        for (mode, rules) in &self.conversation.modes {
            add(Some(mode), rules);
        }
    }

    /// A beat and what stands in its way, if its conditions don't hold.
    fn locked(&self, link: Link) -> Option<Locked> {
        let beat = &self.conversation.beats[link.beat];
        if self.view.any(&beat.when, &self.binding) {
            return None;
        }
        let cast = &self.view.state.cast;
        let reason = first_failure(self.view, &beat.when, &beat.roles, &self.binding);
        Some(Locked {
            name: beat.name.clone(),
            title: Narrator::of(self.view.state).sentence(
                TextKind::Choice,
                &beat.title,
                &self.binding.named(&beat.roles, cast),
            ),
            reason: reason.unwrap_or_else(|| Obstacle::NobodyFits.words(self.view.state)),
        })
    }

    fn grounds<'r>(
        &self,
        beat: &'r Beat,
        filled: &Binding,
        mode: Option<&Name>,
        mode_rules: &'r [Weighted],
    ) -> Vec<Ground<'r>> {
        let mut all = grounds(self.view, &beat.rules, &self.binding);
        all.extend(grounds(self.view, mode_rules, &actors(beat, &self.binding)));

        let member = self.binding.get(self.chooser);
        let weight =
            Stake::new(self.view, *filled, self.chooser).weight(&beat.act_in(mode).effects);
        if weight != 0 {
            all.push(Ground {
                weight,
                source: Source::Effects {
                    member,
                    serves: weight > 0,
                },
            });
        }
        all
    }
}
