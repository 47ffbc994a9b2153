//! The menu of a world's languages.

use bevy_cif::cif::{LocaleInfo, Rulebook};
use bevy_egui::egui::Ui;

use super::widgets::pick;
use crate::editing::session::Session;

const PSEUDO: &str = "Pseudo-language";

/// Returns the id of the locale that was picked.
pub(super) fn menu(ui: &mut Ui, session: &Session) -> Option<String> {
    let book = session.society().rulebook();
    let current = book.locales().iter().find(|it| it.id == book.locale());
    let own = book.locales().iter().map(|it| (label(it), it.id.as_str()));
    let options = own.chain([(PSEUDO.to_owned(), Rulebook::PSEUDO_LOCALE)]);

    let picked = pick(
        ui,
        "language",
        current.map_or(PSEUDO, |it| &it.name),
        options,
    );
    picked.map(str::to_owned)
}

fn label(locale: &LocaleInfo) -> String {
    match locale.texts - locale.translated {
        0 => locale.name.to_string(),
        missing => format!("{} ({missing} untranslated)", locale.name),
    }
}
