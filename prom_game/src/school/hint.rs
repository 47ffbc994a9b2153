//! Graded hints: who should start, then whom they should talk to, then what about. All are of one move.

use bevy::prelude::*;
use bevy_cif::{
    Hint,
    cif::{Goal, Name, StoryMove},
    prelude::*,
};

use super::{School, Session, choice_title};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownHint>()
        .add_systems(Update, drop_if_stale)
        .add_observer(super::reset::<RequestRefused, ShownHint>)
        .add_observer(|found: On<HintFound>, mut shown: ResMut<ShownHint>| {
            if let Some(asked) = shown.0.as_mut().filter(|it| it.goal == found.goal) {
                asked.answer = Some(found.hint.clone());
            }
        });
}

/// The hint that the player has asked for since anything changed, if any.
#[derive(Resource, Default)]
pub(crate) struct ShownHint(Option<Asked>);

struct Asked {
    goal: Name,
    /// The society's, when it was asked for.
    revision: u64,
    grade: Grade,
    /// None while the plugin is searching.
    answer: Option<Hint>,
}

/// How much is given away.
#[derive(PartialEq)]
enum Grade {
    Nudge,
    Who,
    What,
}

impl ShownHint {
    pub(crate) fn ask(&mut self, goal: &Goal, session: &Session, commands: &mut Commands) {
        self.0 = Some(Asked {
            goal: goal.id.clone(),
            revision: session.society.revision(),
            grade: Grade::Nudge,
            answer: None,
        });
        commands.trigger(FindHint::new(session.entity, goal.id.clone()));
    }

    pub(crate) fn has_more(&self) -> bool {
        let may_be_a_move = |it: &Asked| matches!(it.answer, None | Some(Hint::Play(_)));
        self.0
            .as_ref()
            .is_some_and(|it| it.grade != Grade::What && may_be_a_move(it))
    }

    pub(crate) fn tell_more(&mut self) {
        if let Some(asked) = &mut self.0 {
            asked.grade = match asked.grade {
                Grade::Nudge => Grade::Who,
                Grade::Who | Grade::What => Grade::What,
            };
        }
    }

    pub(crate) fn text(&self, society: &LiveSociety) -> Option<String> {
        let asked = self.0.as_ref()?;
        let name = |entity| {
            society
                .member_of(entity)
                .map_or("someone", |it| society.name(it))
        };
        Some(match (&asked.grade, &asked.answer) {
            (_, None) => "Thinking it over…".to_owned(),
            (Grade::Nudge, Some(Hint::Play(next))) => {
                format!("Think about what {} could do.", name(next.initiator))
            }
            (Grade::Who, Some(Hint::Play(next))) => {
                let [one, other] = [next.initiator, next.responder].map(name);
                format!("{one} should have a word with {other}.")
            }
            (_, Some(Hint::Play(next))) => {
                let [one, other] = [next.initiator, next.responder].map(name);
                let about = next
                    .roles
                    .iter()
                    .map(|&(_, it)| [", about ", name(it)].concat());
                let about: String = about.collect();
                format!("Have {one} try “{}” on {other}{about}.", next.exchange)
            }
            (_, Some(Hint::Talk(next))) => what_to_say(society, next),
            (_, Some(Hint::EndDay)) => "The way that comes to mind starts on a later day, so today is free for your other goals.".to_owned(),
            (_, Some(Hint::AlreadyMet)) => "You have this one. Just don't spoil it.".to_owned(),
            (_, Some(_)) => {
                "No straight way comes to mind. There may be a long way round: see “Word in the hallway” under Goals."
                    .to_owned()
            }
        })
    }
}

fn what_to_say(society: &LiveSociety, next: &StoryMove) -> String {
    let StoryMove::Speak {
        beat: Some(beat), ..
    } = next
    else {
        return "Take the floor.".to_owned();
    };
    let title = choice_title(society, beat);
    format!("“{title}” keeps this goal within reach, however it goes down.")
}

fn drop_if_stale(school: School, mut shown: ResMut<ShownHint>) {
    shown
        .0
        .take_if(|it| it.revision != school.society().revision());
}
