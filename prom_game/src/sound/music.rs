//! The tune for each screen and setting. One fades into the next.

use bevy::prelude::*;
use rodio::Player;

use super::{Clips, Sounding, Speakers};
use crate::{Screen, stage::Stage, storage::Settings};

const FADE_SECONDS: f32 = 1.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, play.in_set(Sounding));
}

struct Playing {
    tune: &'static str,
    player: Player,
    /// How far it has faded in, from 0 to 1.
    level: f32,
}

fn tune(screen: Screen, stage: &Stage) -> &'static str {
    match (screen, stage.setting()) {
        (Screen::Night, _) | (Screen::Play, "prom") => "prom",
        (Screen::Play, "hallway" | "cafeteria") => "day",
        (Screen::Play, _) => "evening",
        _ => "title",
    }
}

fn play(
    time: Res<Time>,
    screen: Res<State<Screen>>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    speakers: Res<Speakers>,
    clips: Clips,
    mut playing: Local<Vec<Playing>>,
) {
    let tune = tune(**screen, &stage);
    if playing.iter().all(|it| it.tune != tune)
        && let Some(music) = clips.looped(&format!("music/{tune}"))
    {
        let player = Player::connect_new(&speakers.0);
        player.set_volume(0.0);
        player.append(music);
        playing.push(Playing {
            tune,
            player,
            level: 0.0,
        });
    }

    let step = time.delta_secs() / FADE_SECONDS;
    for it in playing.iter_mut() {
        it.level = (it.level + if it.tune == tune { step } else { -step }).clamp(0.0, 1.0);
        it.player.set_volume(it.level * settings.music.gain());
    }
    playing.retain(|it| it.tune == tune || it.level > 0.0);
}
