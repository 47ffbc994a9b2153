//! The way out to the machine's speakers.
//!
//! On Linux that is PulseAudio's protocol, which PipeWire speaks too, because ALSA can't be built without its
//! headers.

pub(crate) use self::platform::Device;

#[cfg(all(unix, not(target_os = "macos")))]
mod platform {
    use bevy::tasks::block_on;
    use pulseaudio::{
        AsPlaybackSource, Client, PlaybackStream,
        protocol::{
            ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec,
            stream::{BufferAttr, StreamFlags},
        },
    };
    use rodio::Source;

    use crate::sound::{CHANNELS, RATE};

    const BYTES_PER_SAMPLE: usize = size_of::<f32>();
    /// About 50 ms. The server's own choice is two seconds, which would part a voice from its words.
    const BUFFERED_FRAMES: usize = 2205;

    /// It plays until it is dropped.
    pub(crate) struct Device {
        _stream: PlaybackStream,
    }

    impl Device {
        pub(crate) fn open(mut sound: impl Source + Send + 'static) -> Option<Self> {
            let buffered = BUFFERED_FRAMES * usize::from(CHANNELS.get()) * BYTES_PER_SAMPLE;
            let wanted = PlaybackStreamParams {
                sample_spec: SampleSpec {
                    format: SampleFormat::Float32Le,
                    channels: CHANNELS.get() as u8,
                    sample_rate: RATE.get(),
                },
                channel_map: ChannelMap::stereo(),
                buffer_attr: BufferAttr {
                    target_length: buffered as u32,
                    ..BufferAttr::default()
                },
                flags: StreamFlags {
                    adjust_latency: true,
                    ..StreamFlags::default()
                },
                ..PlaybackStreamParams::default()
            };
            let fill = move |buffer: &mut [u8]| {
                let (samples, _) = buffer.as_chunks_mut::<BYTES_PER_SAMPLE>();
                samples.fill_with(|| sound.next().unwrap_or(0.0).to_le_bytes());
                size_of_val(samples)
            };

            let client = Client::from_env(c"Last Dance").ok()?;
            let stream = client.create_playback_stream(wanted, fill.as_playback_source());
            block_on(stream).ok().map(|stream| Self { _stream: stream })
        }
    }
}

#[cfg(any(not(unix), target_os = "macos"))]
mod platform {
    use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source, cpal::BufferSize};

    use crate::platform::IS_WEB;

    /// A page mixes between the game's frames, so it must have enough in hand to outlast a slow one.
    const PAGE_FRAMES: u32 = 4096;

    /// It plays until it is dropped.
    pub(crate) struct Device {
        _sink: MixerDeviceSink,
    }

    impl Device {
        pub(crate) fn open(sound: impl Source + Send + 'static) -> Option<Self> {
            let opened = if IS_WEB {
                DeviceSinkBuilder::from_default_device()
                    .ok()?
                    .with_buffer_size(BufferSize::Fixed(PAGE_FRAMES))
                    .open_stream()
            } else {
                DeviceSinkBuilder::open_default_sink()
            };
            let mut sink = opened.ok()?;
            sink.log_on_drop(false);
            sink.mixer().add(sound);
            Some(Self { _sink: sink })
        }
    }
}
