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
//! [`LiveSociety`], and each member of the cast gets an entity. Between turns, their components are
//! the truth: read them with queries, and write them too.
//!
//! | To | Use |
//! |---|---|
//! | Read or write facts | [`Traits`], [`Statuses`], [`Relationships`], [`Networks`], [`Attributes`] |
//! | Rank what one could do to another | [`Social::offers`] on demand, or the [`Volitions`] component |
//! | Play it | Trigger [`PlayExchange`]; observe [`ExchangePlayed`] and [`TriggerFired`] |
//! | Add or remove someone | Spawn a [`Character`]; despawn it |
//! | Tell the society what happened in your game | [`ReportHappening`] |
//! | Hold a conversation | [`BeginConversation`], [`Social::choices`], [`Speak`] |
//! | Let characters act by themselves | [`Autonomous`], [`Reach`], [`Pace`], [`Budget`] |
//! | Undo, save or load | [`LiveSociety::replace`], [`cif::Society::snapshot`], [`SocialWorld::with_snapshot`] |
//! | Run your systems within a turn | [`CifSystems`] |
//!
//! # If something seems wrong
//!
//! - **No characters appear.** The world has mistakes. They are logged, and sent as [`WorldBroken`].
//! - **Edits to RON do nothing.** Turn on Bevy's `file_watcher` feature.
//! - **A write to a component doesn't show in `offers`.** Writes are gathered in [`PostUpdate`].
//! - **A write was undone.** Its name is unknown, or belongs in another component. See [`RequestRefused`].

mod asset;
mod budget;
mod cast;
mod events;
mod facts;
mod gather;
mod publish;
mod reach;
mod social;
mod society;
mod turn;
mod volitions;

use bevy::prelude::*;
/// The engine itself.
pub use cif_core as cif;

pub use self::{
    asset::{Rescan, WorldAsset},
    budget::Budget,
    cast::{Cast, Character, InSociety, Member},
    events::*,
    facts::{Attributes, Networks, Relationships, Statuses, Traits},
    reach::Reach,
    social::{Social, SocialError, SocialOffer},
    society::{LiveSociety, SocialWorld},
    turn::{Autonomous, Pace},
    volitions::{RankedOffer, Volitions},
};

/// Everything that a game usually needs.
pub mod prelude {
    pub use crate::{
        Attributes, Autonomous, Budget, Character, CifPlugin, CifSystems, InSociety, LiveSociety,
        Member, Networks, Pace, Reach, Relationships, Social, SocialWorld, Statuses, Traits,
        Volitions,
        cif::{Report, Verdict},
        events::*,
    };
}

/// Runs every society. Add it after Bevy's `AssetPlugin`; it needs no window or renderer.
pub struct CifPlugin;

/// The stages of a turn, in order. They run in [`PostUpdate`], and do no work on an idle frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CifSystems {
    /// Starts or reloads worlds, then takes in joins, leaves and writes to components.
    Gather,
    /// Carries out requests, and lets autonomous characters act.
    Play,
    /// Runs the triggers, if anything played.
    Triggers,
    /// Moves on a step, if the society's [`Pace`] says so.
    Advance,
    /// Brings [`Volitions`] up to date.
    Volitions,
    /// Writes the components that changed, then triggers the events that say what happened.
    Publish,
}

impl Plugin for CifPlugin {
    fn build(&self, app: &mut App) {
        use CifSystems::{Advance, Gather, Play, Publish, Triggers, Volitions};
        app.configure_sets(
            PostUpdate,
            (Gather, Play, Triggers, Advance, Volitions, Publish)
                .chain()
                .after(TransformSystems::Propagate),
        )
        .add_plugins((
            asset::plugin,
            cast::plugin,
            facts::plugin,
            gather::plugin,
            turn::plugin,
            volitions::plugin,
            publish::plugin,
        ));
    }
}
