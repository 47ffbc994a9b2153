//! Social physics for Bevy: characters decide what they want from each other by summing many small
//! rules, which designers write in RON and can edit while the game runs.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_cif::prelude::*;
//!
//! App::new()
//!     .add_plugins((MinimalPlugins, AssetPlugin::default(), CifPlugin))
//!     .add_systems(Startup, |mut commands: Commands, assets: Res<AssetServer>| {
//!         commands.spawn(SocialWorld::new(assets.load("worlds/village/world.ron")).with_seed(7));
//!     })
//!     .add_observer(talk)
//!     .add_observer(|played: On<ExchangePlayed>| println!("{}", played.scene))
//!     .run();
//!
//! fn talk(loaded: On<WorldLoaded>, social: Social, mut commands: Commands) -> Result {
//!     let [baker, smith] = ["baker", "smith"].map(|id| social.find(loaded.society, id));
//!     if let Some(best) = social.offers(baker?, smith?)?.first() {
//!         commands.trigger(best.play());
//!     }
//!     Ok(())
//! }
//! ```
//!
//! A society is an entity with a [`SocialWorld`]. Once its world has loaded it gains a
//! [`LiveSociety`], and each member of the cast gets an entity. Data then goes one way: your
//! [`Request`]s and writes to components go in, the stages of [`CifSystems`] carry them out, and
//! components and events come back.
//!
//! | To | Use |
//! |---|---|
//! | Read or write facts | [`Traits`], [`Statuses`], [`Relationships`], [`Networks`], [`Attributes`] |
//! | Let rules read your own data | [`MirrorApp`] |
//! | Rank what one could do to another | [`Social::offers`] on demand, or the [`Volitions`] component |
//! | Show what they can't do, and why | [`Social::locked_offers`], [`Social::locked_choices`] |
//! | Play it | Trigger [`PlayExchange`]; observe [`ExchangePlayed`], [`ReactionPlayed`] and [`TriggerFired`] |
//! | Hear what happens to one character | Observe [`Experienced`] and [`FactChanged`] on their entity |
//! | Let content start something in your game | Observe [`SignalEmitted`] |
//! | Add or remove someone | Spawn a [`Character`]; despawn it |
//! | Use your own entities, which come and go | [`Embodies`], [`Persistent`], [`SocialWorld::without_spawning`] |
//! | Tell the society what happened in your game | [`ReportHappening`] |
//! | Hold a conversation | [`BeginConversation`], [`Social::choices`], [`Speak`] |
//! | Let characters act by themselves | [`Autonomous`], [`Reach`], [`Pace`], [`Budget`] |
//! | Play for goals | [`BeginStory`], [`Social::story`], [`EndDay`], [`FindHint`] |
//! | Undo | [`PastMoves`], [`Undo`], [`Rewind`] |
//! | Save and load | [`cif::Society::snapshot`], [`Social::save_story`], [`LoadSave`] |
//! | Tell the story in another language | [`Locale`] |
//! | Choose its schedule, or run your systems within a turn | [`CifPlugin::in_schedule`], [`AfterStage`] |
//!
//! # If something seems wrong
//!
//! - **No characters appear.** The world is missing or has mistakes. They are logged, and sent as [`WorldBroken`].
//! - **Bevy finds no loader for the world.** An untyped load needs the manifest to be called
//!   `NAME.world.ron`. See [`SocialWorldAsset`].
//! - **Edits to RON do nothing.** Turn on Bevy's `file_watcher` feature.
//! - **A write to a component doesn't show in `offers`.** Writes wait for [`CifSystems::Gather`].
//! - **A write was undone.** Its name is unknown, or belongs in another component. See [`RequestRefused`].
//! - **A character forgets everything with their level.** Make them [`Persistent`].

mod asset;
mod budget;
mod cast;
mod events;
mod facts;
mod gather;
mod locale;
mod mirror;
mod publish;
mod reach;
mod requests;
mod schedule;
mod social;
mod society;
mod story;
mod turn;
mod volitions;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
/// The engine itself.
pub use cif_core as cif;

/// The same type as [`SocialWorldAsset`], under a name that Bevy's prelude also has.
pub use self::asset::SocialWorldAsset as WorldAsset;
use self::schedule::HostSchedule;
pub use self::{
    asset::{Rescan, SocialWorldAsset},
    budget::Budget,
    cast::{Cast, Character, Embodies, InSociety, Member, Persistent},
    events::*,
    facts::{Attributes, Networks, Relationships, Statuses, Traits},
    locale::Locale,
    mirror::MirrorApp,
    reach::Reach,
    requests::*,
    schedule::{AfterStage, CifSystems},
    social::{Social, SocialError, SocialOffer},
    society::{LiveSociety, SocialWorld},
    story::{Hint, LiveStory, PastMoves},
    turn::{Autonomous, Pace},
    volitions::{RankedOffer, Volitions},
};

/// Everything that a game usually needs.
pub mod prelude {
    pub use crate::{
        AdvanceStep, AfterStage, Attributes, Autonomous, BeginConversation, BeginStory, Budget,
        Character, CifPlugin, CifSystems, Embodies, EndDay, FindHint, InSociety, Interrupt,
        LiveSociety, LiveStory, LoadSave, Member, MirrorApp, Networks, Pace, PastMoves, Persistent,
        PlayExchange, Reach, Relationships, ReportHappening, Rewind, Social, SocialWorld,
        SocialWorldAsset, Speak, Statuses, Traits, Undo, Volitions,
        cif::{Report, Verdict},
        events::*,
    };
}

/// Runs every society, in [`PostUpdate`]. Add it after Bevy's `AssetPlugin`; it needs no window or
/// renderer.
pub struct CifPlugin;

impl CifPlugin {
    /// The plugin, with its [`CifSystems`] in another schedule.
    ///
    /// In [`FixedUpdate`], the same ticks give the same story at any frame rate.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_cif::prelude::*;
    /// App::new().add_plugins((MinimalPlugins, AssetPlugin::default(), CifPlugin.in_schedule(FixedUpdate)));
    /// ```
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> impl Plugin {
        let schedule = schedule.intern();
        move |app: &mut App| {
            app.insert_resource(HostSchedule(schedule))
                .add_plugins(Self);
        }
    }
}

impl Plugin for CifPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            schedule::plugin,
            asset::plugin,
            cast::plugin,
            facts::plugin,
            gather::plugin,
            locale::plugin,
            mirror::plugin,
            turn::plugin,
            story::plugin,
            reach::plugin,
            volitions::plugin,
            publish::plugin,
        ));
    }

    /// What depends on the game's other plugins waits until they are all there.
    fn finish(&self, app: &mut App) {
        asset::finish(app);
        gather::finish(app);
        reach::finish(app);
    }
}
