//! A change to a fact, in a few words.

use bevy_cif::cif::{Change, FactType, Society};

use super::theme;

const STAGING: &str = "occasion";
/// A flag that goes with one of these faces is good to be rid of.
const UNWELCOME: [&str; 7] = [
    "Sad",
    "Angry",
    "Annoyed",
    "Nervous",
    "Embarrassed",
    "Shocked",
    "Suspicious",
];

pub(crate) struct Tag<'a> {
    pub kind: &'a FactType,
    pub icon: &'static str,
    /// They leave out whose fact it is.
    pub words: String,
    /// How much it went up by.
    pub by: i32,
    /// Whether its owner is the better for it.
    pub is_welcome: bool,
}

impl<'a> Tag<'a> {
    /// None for a label, which the scene has shown, and for what only directs the stage.
    pub(crate) fn of(society: &'a Society, change: &Change) -> Option<Self> {
        let places = 1 + usize::from(change.second.is_some());
        let kind = society.rulebook().fact_type(&change.key, places).ok()?;
        let by = change.to - change.from;
        if kind.is_label() || kind.category == STAGING || by == 0 {
            return None;
        }

        let toward = match change.second.map(|second| society.name(second)) {
            Some(item) if kind.about_items => format!(" {item}"),
            Some(person) => format!(" ({person})"),
            None => String::new(),
        };
        let words = match (kind.flag, by > 0) {
            (true, true) => format!("{}{toward}", kind.title),
            (true, false) => format!("No longer {}{toward}", kind.title.to_lowercase()),
            (false, true) => format!("{} +{by}{toward}", kind.title),
            (false, false) => format!("{} −{}{toward}", kind.title, -by),
        };
        let is_a_burden = kind
            .emotion
            .as_deref()
            .is_some_and(|it| UNWELCOME.contains(&it));
        Some(Self {
            kind,
            icon: theme::icon(kind.icon.as_deref()),
            words,
            by,
            is_welcome: (by > 0) != is_a_burden,
        })
    }
}
