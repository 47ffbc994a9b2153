//! The key that changes the language, and the few words that are the game's and not the world's.

use bevy::prelude::*;
use bevy_cif::{Locale, cif::Rulebook, prelude::*};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, next_language);
}

fn next_language(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    society: Single<(Entity, &LiveSociety)>,
) {
    if keys.just_pressed(KeyCode::KeyL) {
        let (entity, society) = *society;
        let book = society.rulebook();
        let mut later = book
            .locales()
            .iter()
            .skip_while(|it| it.id != book.locale());
        let next = later.nth(1).unwrap_or(&book.locales()[0]);
        commands
            .entity(entity)
            .insert(Locale::new(next.id.as_str()));
    }
}

/// A real game would keep these wherever it keeps its other words.
pub(crate) struct Words {
    pub help: &'static str,
    pub break_off: &'static str,
    /// For each place: the button, and what is said once it is pressed.
    pub thefts: [[&'static str; 2]; 3],
    pub call_newcomer: &'static str,
    pub who_knows: &'static str,
    pub seen: &'static str,
    pub source: &'static str,
    pub around: &'static str,
    pub colon: &'static str,
}

impl Words {
    pub(crate) fn of(book: &Rulebook) -> &'static Self {
        match book.locale() {
            "fr" => &FRENCH,
            "de" => &GERMAN,
            _ => &ENGLISH,
        }
    }
}

static ENGLISH: Words = Words {
    help: "Walk with the arrow keys or a click. Go up to someone to talk. L changes the language.",
    break_off: "Break off",
    thefts: [
        ["Steal a pie", "You pocket a pie."],
        ["Steal a horseshoe", "You pocket a horseshoe."],
        ["Steal the poor box", "You pocket the poor box."],
    ],
    call_newcomer: "Call a newcomer",
    who_knows: "Who knows what (their names turn gold)",
    seen: "saw it",
    source: "source",
    around: "Around the village",
    colon: ":",
};

static FRENCH: Words = Words {
    help: "Marche avec les flèches ou d’un clic. Approche quelqu’un pour lui parler. L change de langue.",
    break_off: "Couper court",
    thefts: [
        ["Voler une tourte", "Tu empoches une tourte."],
        ["Voler un fer à cheval", "Tu empoches un fer à cheval."],
        [
            "Voler le tronc des pauvres",
            "Tu empoches le tronc des pauvres.",
        ],
    ],
    call_newcomer: "Faire venir quelqu’un",
    who_knows: "Qui sait quoi (leur nom devient doré)",
    seen: "de ses yeux",
    source: "source",
    around: "Dans le village",
    colon: "\u{a0}:",
};

static GERMAN: Words = Words {
    help: "Lauf mit den Pfeiltasten oder per Klick. Geh zum Reden zu jemandem hin. L wechselt die Sprache.",
    break_off: "Abbrechen",
    thefts: [
        ["Eine Pastete stehlen", "Du steckst eine Pastete ein."],
        ["Ein Hufeisen stehlen", "Du steckst ein Hufeisen ein."],
        ["Den Opferstock stehlen", "Du steckst den Opferstock ein."],
    ],
    call_newcomer: "Einen Neuankömmling rufen",
    who_knows: "Wer was weiß (ihre Namen werden golden)",
    seen: "selbst gesehen",
    source: "Quelle",
    around: "Im Dorf",
    colon: ":",
};
