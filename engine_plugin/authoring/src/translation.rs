//! What translators and actors are given: catalogues, and a recording script.

use cif_core::{
    Error, LocaleInfo, Rulebook,
    inspect::{self, Take},
};

use crate::csv::text_cell;

/// A grammar, and the engine's own sentences, for a world to begin with. Both are model-written.
struct Starter {
    id: &'static str,
    grammar: &'static str,
    catalogue: &'static str,
}

static STARTERS: [Starter; 2] = [
    Starter {
        id: "de",
        grammar: include_str!("../languages/de.ron"),
        catalogue: include_str!("../languages/de.po"),
    },
    Starter {
        id: "fr",
        grammar: include_str!("../languages/fr.ron"),
        catalogue: include_str!("../languages/fr.po"),
    },
];

const HEADINGS: &str = "character,id,scene,emotion,text,varies,place";

/// The path and text of each file that brings a world's translation into a language up to date. The catalogue is
/// the first. For French and German, a world with no such `Language` gets one too.
pub fn files(book: &Rulebook, locale: &str) -> Result<Vec<(String, String)>, Error> {
    let language = locale.split(['-', '_']).next().unwrap_or_default();
    let starter = STARTERS
        .iter()
        .find(|starter| starter.id.eq_ignore_ascii_case(language));
    let Some(starter) = starter else {
        return Ok(vec![inspect::catalogue(book, locale, "")?]);
    };

    let path = format!("locales/{}.ron", starter.id);
    let is_taken = book.sources().iter().any(|(other, _)| other == path);
    let is_declared = inspect::has_grammar(book, locale);
    if is_taken || is_declared {
        // The starter's sentences need its forms, which another grammar may lack.
        let fitting = inspect::catalogue(book, locale, starter.catalogue)?;
        let warnings = |book: &Rulebook| book.warnings().len();
        let tried = Rulebook::compile(book.sources().clone().with(&fitting.0, &fitting.1));
        let fits = tried.is_ok_and(|tried| warnings(&tried) <= warnings(book));
        return Ok(vec![if fits {
            fitting
        } else {
            inspect::catalogue(book, locale, "")?
        }]);
    }
    Ok(vec![
        inspect::catalogue(book, locale, starter.catalogue)?,
        (path, starter.grammar.to_owned()),
    ])
}

/// How much is translated: "fr: 310 of 412 texts translated, 3 stale".
pub fn coverage(locale: &LocaleInfo) -> String {
    let stale = if locale.stale > 0 {
        format!(", {} stale", locale.stale)
    } else {
        String::new()
    };
    format!(
        "{}: {} of {} texts translated{stale}",
        locale.id, locale.translated, locale.texts
    )
}

/// The rows of a table of all that each character may have to say, headings first. The
/// narrator's `character` is empty. No cell is a formula.
pub fn script_csv(takes: impl Iterator<Item = Take>) -> impl Iterator<Item = String> {
    let row = |take: Take| {
        let place = take
            .place
            .map(|place| format!("{}:{}", place.path(), place.line()));
        let cells = [
            take.voice.as_deref().unwrap_or_default(),
            &take.id,
            &take.scene,
            take.emotion.as_deref().unwrap_or_default(),
            &take.text,
            if take.varies { "yes" } else { "no" },
            place.as_deref().unwrap_or_default(),
        ];
        cells.map(text_cell).join(",")
    };
    [HEADINGS.to_owned()].into_iter().chain(takes.map(row))
}
