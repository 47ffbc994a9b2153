//! One night: its society, its clock, and the lines that are being spoken.
//!
//! Everyone is [`Autonomous`]. The game only says when a step passes, which is when the last line has
//! been read, and keeps them to one game at a time, so that it can be followed.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_cif::{
    cif::{Cause, Initiative, MemberId},
    prelude::*,
};

use bevy_egui::EguiPostUpdateSet;

use super::{Contest, Deck, Hand, Recap};
use crate::{
    Options, Screen,
    assets::Worlds,
    storage::Settings,
    ui::{Dialogue, is_uncovered},
};

const NIGHT_SECONDS: f32 = 180.0;
/// How long a step takes in which nobody wants to play.
const LULL_SECONDS: f32 = 1.0;
const NEWS_SECONDS: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    // Between the drawing and the plugin, so that no frame falls between one beat and the next.
    let pacing = (let_time_pass, take_step)
        .chain()
        .after(EguiPostUpdateSet::EndPass)
        .before(CifSystems::Gather)
        .run_if(is_uncovered.and_then(has_contest));
    app.add_observer(begin)
        .add_observer(note_new_trait)
        .add_systems(Update, set_loose)
        .add_systems(PostUpdate, pacing);
}

/// Starts a night, with the player backing the clique at this position or none.
#[derive(Event)]
pub(crate) struct BeginNight(pub Option<usize>);

/// Marks Alt-Prom's society.
#[derive(Component)]
pub(crate) struct Night {
    /// The clique that the player backs, or none in the sandbox.
    pub side: Option<usize>,
    pub seconds_left: f32,
    /// The beats that have played and are still to be read. The first is on screen.
    dialogues: VecDeque<Dialogue>,
    pub news: Option<News>,
    /// Until the next step, after one in which nobody wanted to play.
    lull: f32,
}

/// The latest card played or trait gained.
pub(crate) struct News {
    pub about: MemberId,
    pub text: String,
    seconds_left: f32,
}

impl Night {
    pub(crate) fn dialogue(&self) -> Option<&Dialogue> {
        self.dialogues.front()
    }

    /// A game that is under way when the time runs out is played to its end.
    pub(crate) fn is_over(&self, society: &LiveSociety) -> bool {
        self.seconds_left <= 0.0 && self.dialogues.is_empty() && society.conversations().is_empty()
    }

    pub(crate) fn announce(&mut self, about: MemberId, text: String) {
        self.news = Some(News {
            about,
            text,
            seconds_left: NEWS_SECONDS,
        });
    }
}

fn begin(
    begin: On<BeginNight>,
    mut commands: Commands,
    worlds: Res<Worlds>,
    deck: Res<Deck>,
    options: Res<Options>,
) {
    let Some(world) = worlds.alt_prom.clone() else {
        return;
    };
    let seed = options.fresh_seed();
    let night = Night {
        side: begin.0,
        seconds_left: NIGHT_SECONDS,
        dialogues: VecDeque::new(),
        news: None,
        lull: 0.0,
    };
    let mut society = commands.spawn((
        SocialWorld::new(world).with_seed(seed),
        Pace::Manual,
        night,
        Hand::dealt(&deck, seed),
        Recap::default(),
        DespawnOnExit(Screen::Night),
    ));
    society.observe(queue_lines);
    commands.set_state(Screen::Night);
}

fn set_loose(
    mut commands: Commands,
    night: Single<Entity, With<Night>>,
    newcomers: Query<(Entity, &InSociety), (Added<Member>, With<Character>)>,
) {
    for (entity, _) in newcomers.iter().filter(|(_, home)| home.0 == *night) {
        commands
            .entity(entity)
            .insert((Autonomous, Reach::Only(Vec::new())));
    }
}

fn queue_lines(beat: On<BeatPlayed>, night: Single<(&mut Night, &LiveSociety)>) {
    let (mut night, society) = night.into_inner();
    let (Cause::Beat { conversation, .. } | Cause::Completion(conversation)) =
        &beat.happening.cause
    else {
        return;
    };
    let members = beat.happening.roles.iter().map(|&(_, member)| member);
    let people = members
        .filter(|&it| society.is_on_stage(it))
        .take(3)
        .collect();
    let dialogue = Dialogue::new(conversation.as_str(), &beat.scene, people);
    night.dialogues.extend(dialogue);
}

fn note_new_trait(changed: On<FactChanged>, mut nights: Query<(&mut Night, &LiveSociety)>) {
    let is_gained = changed.second.is_none() && (changed.from, changed.to) == (0, 1);
    if let Ok((mut night, society)) = nights.get_mut(changed.society)
        && is_gained
        && matches!(changed.happening.cause, Cause::Trigger(_))
    {
        night.announce(changed.first, society.describe(&changed.change));
    }
}

/// A line stays up for as long as it takes to type and to read.
fn let_time_pass(time: Res<Time>, settings: Res<Settings>, mut night: Single<&mut Night>) {
    const READ_PER_SECOND: f32 = 45.0;
    let seconds = time.delta_secs();
    night.seconds_left = (night.seconds_left - seconds).max(0.0);
    night.lull -= seconds;
    night.news.take_if(|news| {
        news.seconds_left -= seconds;
        news.seconds_left <= 0.0
    });

    night.dialogues.pop_front_if(|dialogue| {
        dialogue.seconds += seconds;
        let letters = dialogue.line().text.len() as f32;
        let typing = letters / settings.text_speed.letters_per_second();
        dialogue.seconds >= 1.0 + typing + letters / READ_PER_SECOND && !dialogue.next_line()
    });
}

/// Asks for the next step. If no game is on, one person has the others in reach, and so may start one.
fn take_step(
    mut commands: Commands,
    night: Single<(Entity, &mut Night, &LiveSociety)>,
    mut reaches: Query<&mut Reach>,
) {
    let (entity, mut night, society) = night.into_inner();
    if night.dialogue().is_some() || night.lull > 0.0 || night.is_over(society) {
        return;
    }

    let is_between_games = society.conversations().is_empty();
    let starter = is_between_games.then(|| next_starter(society)).flatten();
    if is_between_games && starter.is_none() {
        night.lull = LULL_SECONDS;
    }

    let cast: Vec<Entity> = society
        .on_stage()
        .filter_map(|it| society.entity(it))
        .collect();
    for &person in &cast {
        if let Ok(mut reach) = reaches.get_mut(person) {
            let others = if starter == Some(person) {
                cast.clone()
            } else {
                Vec::new()
            };
            reach.set_if_neq(Reach::Only(others));
        }
    }
    commands.trigger(AdvanceStep(entity));
}

/// The first who would start a game if they could. The asking begins elsewhere in each step.
fn next_starter(society: &LiveSociety) -> Option<Entity> {
    let mut cast: Vec<MemberId> = society.on_stage().collect();
    let first = (society.step() as usize * 3).checked_rem(cast.len())?;
    cast.rotate_left(first);
    let is_keen = |&&member: &&MemberId| {
        let initiative = society.initiative(member, &cast);
        matches!(initiative, Ok(Some(Initiative::Conversation { .. })))
    };
    society.entity(*cast.iter().find(is_keen)?)
}

/// An edit can take away a clique or the judge, and then the night waits for them.
fn has_contest(nights: Query<&LiveSociety, With<Night>>) -> bool {
    nights.iter().any(|society| Contest::of(society).is_ok())
}
