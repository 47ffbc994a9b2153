//! The panel: what the player can say and do, who knows what, and what is said round about.

use bevy::prelude::*;
use bevy_cif::{
    cif::{Change, Line, MemberId},
    prelude::*,
};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use crate::{PLACES, Place, Player, language::Words};

pub(crate) const PANEL_WIDTH: f32 = 380.0;
const TALKING_DISTANCE: f32 = 90.0;
const NEWCOMERS: [&str; 3] = ["Pip", "Sorrel", "Quill"];

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Transcript>()
        .add_systems(EguiPrimaryContextPass, panel)
        .add_observer(note_exchange)
        .add_observer(note_beat);
}

/// Each line stays in the language that it was said in.
#[derive(Resource, Default)]
struct Transcript {
    /// The player's latest conversation.
    own: Vec<String>,
    overheard: Vec<String>,
}

/// The thefts by others that someone believes in, each with whoever told them.
pub(crate) fn rumours(
    society: &LiveSociety,
    member: MemberId,
) -> impl Iterator<Item = (&Change, Option<MemberId>)> {
    let memories = society.memories(member).iter();
    let known = memories.flat_map(|memory| {
        memory
            .happening
            .changes
            .iter()
            .map(|change| (change, memory.source))
    });
    known.filter(move |(change, _)| change.key == "stole" && change.first != member)
}

fn script(society: &LiveSociety, lines: &[Line]) -> Vec<String> {
    let colon = Words::of(society.rulebook()).colon;
    let written = |line: &Line| match line.speaker {
        Some(_) => format!("{}{colon} {}", line.speaker_name, line.text),
        None => line.text.clone(),
    };
    lines.iter().map(written).collect()
}

fn note_exchange(
    played: On<ExchangePlayed>,
    social: Social,
    mut said: ResMut<Transcript>,
) -> Result {
    let lines = script(social.society(played.society)?, &played.scene.lines);
    said.overheard.push(lines.join("\n"));
    Ok(())
}

fn note_beat(beat: On<BeatPlayed>, social: Social, mut said: ResMut<Transcript>) -> Result {
    let society = social.society(beat.society)?;
    let list = if beat.happening.involves(society.member("player")?) {
        &mut said.own
    } else {
        &mut said.overheard
    };
    list.extend(script(society, &beat.scene.lines));
    Ok(())
}

fn panel(
    mut contexts: EguiContexts,
    mut commands: Commands,
    mut said: ResMut<Transcript>,
    social: Social,
    player: Single<(Entity, &Transform), With<Player>>,
    villagers: Query<(Entity, &Transform), With<Autonomous>>,
    places: Query<&Place>,
) -> Result {
    let (player, here) = (player.0, player.1.translation.truncate());
    let ((society, me), choices) = (social.member(player)?, social.choices(player)?);
    let book = society.rulebook();
    let words = Words::of(book);

    let distance = |transform: &Transform| transform.translation.truncate().distance(here);
    let near = villagers.iter().filter_map(|(entity, at)| {
        let member = society
            .member_of(entity)
            .ok()
            .filter(|&it| society.is_free(it))?;
        (distance(at) < TALKING_DISTANCE).then_some((entity, member, distance(at)))
    });
    let nearest = near.min_by(|a, b| a.2.total_cmp(&b.2));
    let loot = places
        .iter()
        .find(|place| place.0.contains(here))
        .and_then(|place| {
            let (.., owner) = PLACES[place.1];
            Some((
                words.thefts[place.1],
                society.entity(society.member(owner).ok()?)?,
            ))
        });

    let context = contexts.ctx_mut()?;
    let screen = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let mut root = egui::Ui::new(context.clone(), "screen".into(), screen);
    let side = egui::Panel::right("village")
        .resizable(false)
        .exact_size(PANEL_WIDTH);
    side.show(&mut root, |ui| {
        ui.heading(book.translate(book.name()));
        ui.label(words.help);
        for line in &said.own[said.own.len().saturating_sub(4)..] {
            ui.label(line);
        }
        if society.conversation_of(me).is_some() {
            for choice in choices {
                if ui.button(&choice.title).clicked() {
                    commands.trigger(Speak::chosen(player, choice));
                }
            }
            if ui.button(words.break_off).clicked() {
                commands.trigger(Interrupt(player));
            }
        } else if let Some((villager, member, _)) = nearest {
            for name in ["Chat", "Haggle"] {
                if ui
                    .button(format!(
                        "{} ({})",
                        book.title_of(name),
                        society.name(member)
                    ))
                    .clicked()
                {
                    said.own.clear();
                    commands.trigger(BeginConversation::new(name, [player, villager]));
                }
            }
        }

        ui.separator();
        if let Some(([steal, stolen], owner)) = loot
            && ui.button(steal).clicked()
        {
            let theft = Report::new("theft", ["stole(thief, victim)"])
                .by("thief", player)
                .about("victim", owner);
            commands.trigger(ReportHappening(theft));
            said.own = vec![stolen.to_owned()];
        }
        if let Some(name) = NEWCOMERS
            .into_iter()
            .find(|name| society.member(name).is_err())
            && ui.button(words.call_newcomer).clicked()
        {
            commands.spawn(Character::new(name, name).with_personality("wanderer"));
        }

        ui.separator();
        ui.strong(words.who_knows);
        egui::ScrollArea::vertical()
            .id_salt("rumours")
            .max_height(200.0)
            .show(ui, |ui| who_knows(ui, society, words));

        ui.separator();
        ui.strong(words.around);
        let stale = said.overheard.len().saturating_sub(40);
        said.overheard.drain(..stale);
        let talk = egui::ScrollArea::vertical()
            .id_salt("talk")
            .stick_to_bottom(true);
        talk.show(ui, |ui| ui.label(said.overheard.join("\n\n")));
    });
    Ok(())
}

/// Memories hold what happened and not sentences, so old rumours are told in the current language.
fn who_knows(ui: &mut egui::Ui, society: &LiveSociety, words: &Words) {
    let Words {
        seen,
        source,
        colon,
        ..
    } = *words;
    for member in society.on_stage() {
        for (theft, teller) in rumours(society, member) {
            let how = teller.map_or(seen.to_owned(), |teller| {
                format!("{source}{colon} {}", society.name(teller))
            });
            ui.label(format!(
                "{}{colon} {} ({how})",
                society.name(member),
                society.describe(theft)
            ));
        }
    }
}
