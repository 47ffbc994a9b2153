//! The game as plain data. Nothing here knows about windows or drawing.

pub(crate) mod hint;
pub(crate) mod night;
pub(crate) mod save;
pub(crate) mod session;
pub(crate) mod settings;
pub(crate) mod show;
mod store;

use std::{collections::BTreeSet, sync::Arc, time::SystemTime};

use bevy_cif::cif::{MemberId, Name, Rulebook, Society, Trace};
pub use store::Store;

use self::{
    night::{Card, Night},
    save::SaveFile,
    session::Session,
    settings::{Records, Settings},
};

pub(crate) const AUTOSAVE: &str = "autosave";

/// Everything that the interface shows and changes.
#[derive(bevy::prelude::Resource)]
pub struct Game {
    pub(crate) book: Arc<Rulebook>,
    /// Alt-Prom's world and deck, once they have loaded.
    pub(crate) alt_prom: Option<(Arc<Rulebook>, Vec<Card>)>,
    pub(crate) screen: Screen,
    pub(crate) overlay: Option<Overlay>,
    pub(crate) settings: Settings,
    pub(crate) records: Records,
    pub(crate) store: Store,
    pub(crate) toasts: Vec<Toast>,
    /// The seed of every new story. Without one, stories use 0 and free play the clock.
    pub(crate) seed: Option<u64>,
    pub(crate) quit: bool,
}

pub(crate) enum Screen {
    Title,
    Stories,
    FreePlay { cast: BTreeSet<Name>, setting: Name },
    Play(Box<Session>),
    NightSetup,
    Night(Box<Night>),
}

/// A panel over the screen.
#[derive(Clone, PartialEq)]
pub(crate) enum Overlay {
    Menu,
    Settings,
    Saves {
        name: String,
    },
    Damaged {
        slot: String,
        cause: String,
    },
    Goals,
    Sheet(MemberId),
    /// The key of the number that it shows, or none for bonds.
    Map(Option<Name>),
    /// The id of the happening that is opened up.
    Timeline(Option<i64>),
    Feed,
    /// An exchange, and which of its castings is picked.
    Offer(Name, usize),
    MoreOffers,
}

pub(crate) struct Toast {
    pub text: String,
    pub seconds_left: f32,
}

impl Game {
    /// The title screen, with the settings and records that the store holds.
    pub fn new(book: Arc<Rulebook>, store: Store, seed: Option<u64>) -> Self {
        let (settings, records) = (
            store.read_or_default("settings"),
            store.read_or_default("records"),
        );
        let mut game = Self {
            book,
            alt_prom: None,
            screen: Screen::Title,
            overlay: None,
            settings: Settings::default(),
            records: Records::default(),
            store,
            toasts: Vec::new(),
            seed,
            quit: false,
        };
        game.settings = game.or_toast(settings).unwrap_or_default();
        game.records = game.or_toast(records).unwrap_or_default();
        game
    }

    /// Makes Alt-Prom playable, from its world and the text of its deck.
    pub fn set_alt_prom(&mut self, book: Arc<Rulebook>, deck: &str) -> Result<(), String> {
        let deck = night::read_deck(&book, deck)?;
        if let Screen::Night(night) = &mut self.screen {
            night
                .reload(book.clone(), deck.clone())
                .map_err(|error| error.to_string())?;
        }
        self.alt_prom = Some((book, deck));
        Ok(())
    }

    /// The society on screen, if one is.
    pub fn society(&self) -> Option<&Society> {
        match &self.screen {
            Screen::Play(session) => Some(session.society()),
            Screen::Night(night) => Some(&night.society),
            _ => None,
        }
    }

    pub(crate) fn session(&mut self) -> Option<&mut Session> {
        if let Screen::Play(session) = &mut self.screen {
            Some(session)
        } else {
            None
        }
    }

    pub(crate) fn toast(&mut self, text: impl Into<String>) {
        let text = text.into();
        self.toasts.retain(|toast| toast.text != text);
        self.toasts.push(Toast {
            seconds_left: 3.0 + text.len() as f32 / 20.0,
            text,
        });
    }

    pub(crate) fn or_toast<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.toast(error.to_string())).ok()
    }

    pub(crate) fn go_to(&mut self, screen: Screen) {
        (self.screen, self.overlay) = (screen, None);
    }

    /// Starts the story with this id, or says why not.
    pub fn start_story(&mut self, id: &str) -> Result<(), String> {
        self.start(Trace::story(id, self.seed.unwrap_or(0)), Name::default())
    }

    pub(crate) fn start_free_play(&mut self, cast: Vec<Name>, setting: Name) -> Result<(), String> {
        self.start(Trace::free(cast, self.fresh_seed()), setting)
    }

    fn start(&mut self, trace: Trace, setting: Name) -> Result<(), String> {
        let session =
            Session::new(self.book.clone(), trace, setting).map_err(|error| error.to_string())?;
        self.go_to(Screen::Play(Box::new(session)));
        Ok(())
    }

    pub(crate) fn fresh_seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            SystemTime::UNIX_EPOCH
                .elapsed()
                .map_or(0, |since| since.as_secs())
        })
    }

    /// Does something to the session, then autosaves and notes any ending that it has earned.
    pub(crate) fn act(
        &mut self,
        action: impl FnOnce(&mut Session, &Settings) -> Result<(), String>,
    ) {
        let Screen::Play(session) = &mut self.screen else {
            return;
        };
        let result = action(session, &self.settings);
        let finished = session.playthrough().is_over() && self.records.note(session.playthrough());
        self.overlay = None;
        if self.or_toast(result).is_some() {
            self.save(AUTOSAVE);
        }
        if finished {
            let written = self.store.write("records", &self.records);
            self.or_toast(written);
        }
    }

    /// Goes back to an earlier moment of the session.
    pub(crate) fn rewind(&mut self, moment: usize) {
        self.act(|session, _| {
            session.rewind(moment);
            Ok(())
        });
    }

    /// Whether it worked.
    pub(crate) fn save(&mut self, slot: &str) -> bool {
        let Some(file) = self.session().map(|session| SaveFile::of(session)) else {
            return false;
        };
        let written = self.store.save(slot, &file);
        self.or_toast(written).is_some()
    }

    pub(crate) fn load(&mut self, slot: &str, previous: bool) {
        match self
            .store
            .load(slot, previous)
            .and_then(|file| file.resume(self.book.clone()))
        {
            Ok((session, notes)) => {
                self.go_to(Screen::Play(Box::new(session)));
                notes.into_iter().for_each(|note| self.toast(note));
            }
            Err(cause) if previous => self.toast(cause),
            Err(cause) => {
                self.overlay = Some(Overlay::Damaged {
                    slot: slot.to_owned(),
                    cause,
                })
            }
        }
    }

    pub(crate) fn export(&mut self) {
        let Screen::Play(session) = &self.screen else {
            return;
        };
        let exported = self
            .store
            .export(session.title(), &session.transcript(), &session.trace());
        if let Some(path) = self.or_toast(exported) {
            self.toast(format!(
                "Exported the story and its trace to {}",
                path.display()
            ));
        }
    }
}
