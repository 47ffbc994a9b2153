//! Whoever is talking blips, each in a voice of their own.

use bevy::prelude::*;
use bevy_cif::Member;
use rodio::Source;

use super::{Clips, Sounding, Speakers};
use crate::{
    stage::Stage,
    storage::Settings,
    ui::{self, Portraits},
};

const SECONDS_PER_BLIP: f32 = 0.085;
/// The speeds of blips in turn, so that speech rises and falls.
const LILT: [f32; 7] = [1.0, 1.09, 0.96, 1.04, 1.14, 0.92, 1.02];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, blip.run_if(ui::is_uncovered).in_set(Sounding));
}

fn blip(
    time: Res<Time>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    portraits: Res<Portraits>,
    members: Query<&Member>,
    speakers: Res<Speakers>,
    clips: Clips,
    mut last: Local<usize>,
) {
    let beat = (time.elapsed_secs() / SECONDS_PER_BLIP) as usize;
    if std::mem::replace(&mut *last, beat) != beat
        && let Some(speaker) = stage.actors.iter().find(|actor| actor.talking)
        && let Ok(member) = members.get(speaker.entity)
        && let Some((look, _)) = portraits.look(member.id())
        && let Some(voice) = clips.once(&format!("voices/{look}"))
    {
        let blip = voice.speed(LILT[beat % LILT.len()]);
        speakers.0.add(blip.amplify(settings.voices.gain()));
    }
}
