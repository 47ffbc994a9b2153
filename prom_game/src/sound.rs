//! Music, voices and effects. With no sound device, or no folder of sounds, the game plays in silence.

mod clips;
mod device;
mod effects;
mod music;
mod voices;

use std::num::NonZero;

use bevy::prelude::*;
use rodio::{
    ChannelCount, SampleRate, Source,
    mixer::{Mixer, mixer},
    source::{LimitSettings, Zero},
};

use self::{clips::Clips, device::Device};

const CHANNELS: ChannelCount = NonZero::new(2).unwrap();
const RATE: SampleRate = NonZero::new(44_100).unwrap();

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(Update, Sounding.run_if(resource_exists::<Speakers>))
        .add_plugins((
            clips::plugin,
            effects::plugin,
            music::plugin,
            voices::plugin,
        ));
}

/// The systems that make sound. They run only while something is listening.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Sounding;

/// Whatever is added to it is heard.
#[derive(Resource)]
struct Speakers(Mixer);

/// Turns the sound on, and returns all that the game will play as one endless stereo stream.
pub fn listen(app: &mut App) -> impl Source + Send + use<> {
    let (input, output) = mixer(CHANNELS, RATE);
    // A mixer ends when it has nothing to play.
    input.add(Zero::new(CHANNELS, RATE));
    app.insert_resource(Speakers(input));
    output.limit(LimitSettings::default())
}

/// Plays through the machine's own device, if it has one.
pub(crate) fn switch_on(app: &mut App) {
    match Device::open(listen(app)) {
        Some(device) => _ = app.insert_non_send(device),
        None => _ = app.world_mut().remove_resource::<Speakers>(),
    }
}
