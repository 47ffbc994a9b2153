//! A story's conversations. The player picks for whoever has the first part, and the rest plays by itself.

use bevy::prelude::*;
use bevy_cif::{
    cif::{Choice, Locked, MemberId, Name, PastMove, Society, StoryMove},
    prelude::*,
};
use bevy_egui::EguiPostUpdateSet;

use super::{School, Shows};
use crate::Screen;

pub(super) fn plugin(app: &mut App) {
    // Between the drawing and the plugin, so that no frame falls between one beat and the next.
    let go_on = go_on
        .after(EguiPostUpdateSet::EndPass)
        .before(CifSystems::Gather);
    app.init_resource::<Opening>()
        .add_systems(Update, find_opening.run_if(in_state(Screen::Play)))
        .add_systems(PostUpdate, go_on.run_if(in_state(Screen::Play)));
}

/// The conversation that the player could begin now, if any.
#[derive(Resource, Default)]
pub(crate) struct Opening(pub Option<BeginConversation>);

/// What could come next in the conversation that is open.
pub(crate) struct Fork {
    pub conversation: Name,
    pub participants: Vec<MemberId>,
    pub chooser: MemberId,
    pub choices: Vec<Choice>,
    pub locked: Vec<Locked>,
    is_the_opening: bool,
}

impl Fork {
    pub(crate) fn of(society: &Society) -> Option<Self> {
        let open = society.conversations().iter().next()?;
        Some(Self {
            conversation: open.name.clone(),
            participants: open.participants.clone(),
            chooser: open.chooser,
            is_the_opening: open.last_beat.is_none(),
            choices: society.choices(open).ok()?,
            locked: society.locked_choices(open).ok()?,
        })
    }

    pub(crate) fn is_a_reply(&self) -> bool {
        !self.is_the_opening && self.participants.first() != Some(&self.chooser)
    }

    fn is_the_players(&self) -> bool {
        self.participants.first() == Some(&self.chooser)
            && !self.choices.is_empty()
            && self.choices.len() + self.locked.len() > 1
    }
}

/// The words on the card of a beat that could come next.
pub(crate) fn choice_title(society: &Society, beat: &Name) -> String {
    let choices = Fork::of(society).map(|it| it.choices).unwrap_or_default();
    let choice = choices.into_iter().find(|it| it.beat == *beat);
    choice.map_or_else(|| beat.to_string(), |it| it.title)
}

/// A conversation doesn't count, or the best score would be to skip the climax.
pub(crate) fn turns_in(moves: &[PastMove]) -> usize {
    moves
        .iter()
        .filter(|it| matches!(it.made, StoryMove::Play(_)))
        .count()
}

/// Whether the player made a move, rather than watched it.
pub(crate) fn is_decision(made: &StoryMove) -> bool {
    !matches!(made, StoryMove::Speak { beat: None, .. })
}

fn find_opening(
    school: School,
    mut opening: ResMut<Opening>,
    mut seen: Local<Option<(Entity, u64)>>,
) -> Result {
    let session = school.session()?;
    let situation = Some((session.entity, session.society.revision()));
    if std::mem::replace(&mut *seen, situation) == situation {
        return Ok(());
    }
    opening.0 = match session.now.openings().unwrap_or_default().first() {
        Some(StoryMove::Begin {
            conversation,
            participants,
            ..
        }) => {
            let people = participants
                .iter()
                .map(|id| school.social.find(session.entity, id));
            Some(BeginConversation::new(
                conversation.clone(),
                people.collect::<Result<Vec<_>, _>>()?,
            ))
        }
        _ => None,
    };
    Ok(())
}

/// Once all that was said has been read, plays the next beat, or else shows what has come of them.
fn go_on(mut commands: Commands, school: School, mut shows: ResMut<Shows>) -> Result {
    if shows.current().is_some() {
        return Ok(());
    }
    let session = school.session()?;
    let fork =
        Fork::of(session.society).filter(|it| !session.now.is_over() && !it.is_the_players());
    match fork.and_then(|fork| session.society.entity(fork.chooser)) {
        Some(speaker) => commands.trigger(Speak::drawn(speaker)),
        None => shows.sum_up_beats(),
    }
    Ok(())
}
