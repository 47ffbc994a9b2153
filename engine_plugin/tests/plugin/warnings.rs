//! A read that can only find nothing says why in the log.

use std::{
    fmt::Debug,
    sync::mpsc::{self, Sender},
};

use bevy::log::{
    tracing::{self, Dispatch, Level, Subscriber, field::Field},
    tracing_subscriber::{
        Layer, Registry,
        layer::{Context, SubscriberExt},
    },
};
use bevy_cif::prelude::*;

use crate::harness::{Game, SCHEMA};

struct Warnings(Sender<String>);

impl<S: Subscriber> Layer<S> for Warnings {
    fn on_event(&self, event: &tracing::Event<'_>, _: Context<'_, S>) {
        if *event.metadata().level() == Level::WARN {
            event.record(&mut |_: &Field, value: &dyn Debug| {
                self.0.send(format!("{value:?}")).unwrap();
            });
        }
    }
}

/// The warnings that this thread logs meanwhile.
fn warnings_of(read: impl FnOnce()) -> Vec<String> {
    // With only one subscriber about, another test's thread could switch a warning off for all.
    let _second = Dispatch::new(Registry::default());

    let (sender, receiver) = mpsc::channel();
    let subscriber = Registry::default().with(Warnings(sender));
    tracing::subscriber::with_default(subscriber, read);
    receiver.try_iter().collect()
}

#[test]
fn a_trait_that_gains_a_duration_is_warned_of_once_with_its_new_component() {
    let mut game = Game::start();
    let [ada, bo] = game.cast(["ada", "bo"]);
    game.edit::<Traits>(ada).set("bold", true);
    game.frame();
    let timed = SCHEMA.replace(r#"name: "trait","#, r#"name: "trait", duration: 9,"#);
    game.hot_reload("porch/schema.ron", &timed);

    let warnings = warnings_of(|| {
        for entity in [ada, bo, ada] {
            assert!(!game.get::<Traits>(entity).has("bold"));
        }
    });
    assert!(
        matches!(&warnings[..], [line] if line.contains("`bold` belongs in `Statuses`")),
        "{warnings:#?}"
    );
    assert!(game.get::<Statuses>(ada).has("bold", None));
}

#[test]
fn a_misspelt_flag_is_warned_of_with_the_nearest_name() {
    let game = Game::start();
    let [ada] = game.cast(["ada"]);
    let warnings = warnings_of(|| assert!(!game.get::<Traits>(ada).has("bolt")));
    assert!(
        matches!(&warnings[..], [line] if line.contains("did you mean `bold`?")),
        "{warnings:#?}"
    );
}

#[test]
fn a_flag_that_is_merely_unset_is_not_warned_of() {
    let game = Game::start();
    let [ada] = game.cast(["ada"]);
    let warnings = warnings_of(|| {
        assert!(!game.get::<Traits>(ada).has("bold"));
        assert!(!game.get::<Statuses>(ada).has("cheerful", None));
    });
    assert!(warnings.is_empty(), "{warnings:#?}");
}
