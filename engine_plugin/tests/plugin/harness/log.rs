//! What the plugin has told the game: a line for most events, and whole events on request.

use bevy::prelude::*;
use bevy_cif::{cif::Cause, prelude::*};

use super::Game;

#[derive(Resource, Default)]
struct Log(Vec<String>);

#[derive(Resource)]
struct Heard<E: Event>(Vec<E>);

impl Game {
    /// Runs frames until a line of the log starts like this. Returns that line and empties the log.
    #[track_caller]
    pub(crate) fn until_logged(&mut self, start: &str) -> String {
        self.until(|game| {
            game.app
                .world()
                .resource::<Log>()
                .0
                .iter()
                .any(|line| line.starts_with(start))
        });
        self.take_log()
            .into_iter()
            .find(|line| line.starts_with(start))
            .unwrap()
    }

    pub(crate) fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Log>().0)
    }

    /// Empties the log, which must hold one refusal and nothing else.
    #[track_caller]
    pub(crate) fn assert_refused(&mut self, words: &str) {
        let log = self.take_log();
        assert!(
            matches!(&log[..], [line] if line.starts_with("refused") && line.contains(words)),
            "{log:#?}"
        );
    }

    /// Keeps each event of one type from now on.
    pub(crate) fn listen<E: Event + Clone>(&mut self) {
        self.app.insert_resource(Heard::<E>(Vec::new()));
        self.app
            .add_observer(|event: On<E>, mut heard: ResMut<Heard<E>>| {
                heard.0.push(event.event().clone());
            });
    }

    /// Takes the events that [`listen`](Self::listen) has kept.
    pub(crate) fn heard<E: Event>(&mut self) -> Vec<E> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Heard<E>>().0)
    }

    /// Takes the one event that it must have kept.
    #[track_caller]
    pub(crate) fn heard_once<E: Event>(&mut self) -> E {
        let mut heard = self.heard::<E>();
        assert_eq!(heard.len(), 1, "the log holds {:#?}", self.take_log());
        heard.remove(0)
    }
}

pub(super) fn keep(app: &mut App) {
    app.init_resource::<Log>();
    log(app, |it: &WorldLoaded| {
        if it.reloaded {
            format!("reloaded {}", it.notes.join("; "))
        } else {
            "loaded".into()
        }
    });
    log(app, |it: &WorldBroken| {
        let places: Vec<String> = it
            .diagnostics
            .iter()
            .map(|mistake| mistake.place.to_string())
            .collect();
        format!("broken {}", places.join(" "))
    });
    log(app, |it: &ExchangePlayed| describe(&it.happening.cause));
    log(app, |it: &BeatPlayed| describe(&it.happening.cause));
    log(app, |it: &ReactionPlayed| format!("reacted {}", it.scene));
    log(app, |it: &TriggerFired| describe(&it.happening.cause));
    log(app, |it: &ConversationEnded| format!("ended {}", it.name));
    log(app, |it: &StepAdvanced| format!("step {}", it.step));
    log(app, |it: &RequestRefused| format!("refused {}", it.error));
    log(app, |it: &SignalEmitted| format!("signal {}", it.name));
    keep_stories(app);
}

fn keep_stories(app: &mut App) {
    log(app, |_: &StoryBegan| "story began".to_owned());
    log(app, |it: &DayBegan| format!("day {}", it.title));
    log(app, |it: &StoryEnded| format!("ending {}", it.ending));
    log(app, |it: &GoalChanged| {
        let change = if it.met { "met" } else { "lost" };
        format!("{change} {}", it.goal)
    });
    log(app, |it: &MoveMade| format!("move {}", it.position));
    log(app, |it: &Rewound| format!("rewound {}", it.moves));
    log(app, |_: &SaveLoaded| "save loaded".to_owned());
    log(app, |it: &HintFound| format!("hint {}", it.goal));
}

fn log<E: Event>(app: &mut App, line: impl Fn(&E) -> String + Send + Sync + 'static) {
    app.add_observer(move |event: On<E>, mut log: ResMut<Log>| log.0.push(line(event.event())));
}

fn describe(cause: &Cause) -> String {
    match cause {
        Cause::Exchange { exchange, .. } => format!("played {exchange}"),
        Cause::Beat { beat, .. } => format!("beat {beat}"),
        Cause::Completion(name) => format!("completed {name}"),
        Cause::Trigger(name) => format!("fired {name}"),
        other => format!("{other:?}"),
    }
}
