//! Alt-Prom: a second society, in which two cliques play games among themselves and the player's
//! cards change their needs.

#[cfg(test)]
mod balance;
mod cards;
mod contest;
mod night;
mod recap;

use bevy::prelude::*;
use bevy_cif::{cif::Sources, prelude::*};

pub(crate) use self::{
    cards::{DEAL_SECONDS, Deck, HAND, Hand},
    contest::Contest,
    night::{BeginNight, Night},
    recap::Recap,
};
use crate::{
    assets::{TextFile, Worlds},
    notices::{Mistakes, Toasts},
};

pub(super) fn plugin(app: &mut App) {
    let is_edited = resource_changed::<Assets<SocialWorldAsset>>
        .or_eager(resource_changed::<Assets<TextFile>>)
        .or_eager(resource_added::<Worlds>);
    app.add_plugins((cards::plugin, night::plugin, recap::plugin))
        .add_systems(Update, check_files.run_if(is_edited));
}

/// Checks the world and the deck against each other whenever either is edited, so that a mistake
/// shows then and not in mid-game.
fn check_files(
    mut commands: Commands,
    handles: If<Res<Worlds>>,
    worlds: Res<Assets<SocialWorldAsset>>,
    texts: Res<Assets<TextFile>>,
    mut mistakes: ResMut<Mistakes>,
    mut toasts: ResMut<Toasts>,
    mut checked: Local<Option<(Sources, Result<String, String>)>>,
) {
    let world = handles.alt_prom.as_ref().and_then(|it| worlds.get(it));
    let (Some(world), Some(TextFile(text))) = (world, texts.get(&handles.cards)) else {
        return;
    };
    let files = (world.sources().clone(), text.clone());
    let previous = checked.replace(files);
    if previous == *checked {
        return;
    }

    let deck = match (world.rulebook(), text) {
        (Ok(book), Ok(text)) => Deck::read(book, text),
        (Err(diagnostics), _) => Err(diagnostics.to_string()),
        (_, Err(cause)) => Err(format!("cards.ron: {cause}")),
    };
    mistakes.alt_prom = deck.as_ref().err().cloned();
    if let Ok(deck) = deck {
        commands.insert_resource(deck);
        if previous.is_some() {
            toasts.show("Reloaded Alt-Prom");
        }
    }
}
