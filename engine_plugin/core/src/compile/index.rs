//! Makes the index of a world's names from the compiler's notes.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    broken, compile_files, explain,
    files::File,
    recorder::{Key, Note, Recorder, Scope},
};
use crate::{
    diagnostic::Diagnostics,
    sources::Sources,
    span::{Place, Span},
    symbols::{Access, Notation, Occurrence, Symbol, SymbolId, SymbolKind, Symbols},
};

/// The ways to write a single quote inside a string.
const QUOTES: [&str; 4] = ["\\'", "'", "\\x27", "\\u{27}"];

impl Symbols {
    /// Checks a world and indexes its names, as far as its mistakes allow.
    ///
    /// The diagnostics are the errors and warnings of `Rulebook::compile`. But where that stops at
    /// syntax errors, this goes on with the items that parse, and adds those of their errors that a
    /// broken item can't have caused. Nothing is indexed without a manifest.
    pub fn index(sources: &Sources) -> (Self, Diagnostics) {
        let files = File::parse_all(sources);
        let all: Vec<&File> = files.iter().collect();
        let recorder = Recorder::recording();

        let diagnostics = match compile_files(sources, &all, &recorder) {
            Ok(book) => book.warnings,
            Err(refusal) => {
                let mut problems = explain(sources, &files, refusal);
                problems.extend(broken::check_the_rest(sources, &files, &recorder));
                sources.report(problems)
            }
        };

        let mut notes = recorder.into_notes();
        settle_scopes(&mut notes.names, &files);
        drop_unknown(&mut notes.names);
        (assemble(sources, notes.names, &notes.repeats), diagnostics)
    }
}

/// Ties each role that the language gives to the item in which it stands.
fn settle_scopes(notes: &mut [Note], files: &[File]) {
    let items: BTreeMap<(u32, u32), Span> = files
        .iter()
        .flat_map(|file| &file.items)
        .map(|item| ((item.span.file, item.span.start), item.span))
        .collect();

    for note in notes {
        if note.key.scope == Scope::Item
            && let Some((_, &item)) = items
                .range(..=(note.span.file, note.span.start))
                .next_back()
        {
            note.key.scope = Scope::At(item);
        }
    }
}

/// Drops the uses of what was never defined. A role is noted only once it has been found.
fn drop_unknown(notes: &mut Vec<Note>) {
    let defined: FxHashSet<Key> = notes
        .iter()
        .filter(|note| note.access == Access::Definition)
        .map(|note| note.key.clone())
        .collect();
    notes.retain(|note| note.key.kind == SymbolKind::Role || defined.contains(&note.key));
}

/// Makes one occurrence of each place, with the strongest access that was seen there.
///
/// A node with several parents is compiled once for each, so one word in it may name a role of each
/// parent. Those roles must keep one name, so they become one symbol. So do the roles of
/// topics that `repeats` pairs, which must go on being written alike.
fn assemble(sources: &Sources, mut notes: Vec<Note>, repeats: &[(Span, Span)]) -> Symbols {
    notes.sort_by_cached_key(|note| (note.span.file, note.span.start, note.access));
    let places: Vec<&[Note]> = notes.chunk_by(|a, b| a.span == b.span).collect();

    let mut aliases = Aliases::default();
    for seen in &places {
        let first = &seen[0].key;
        for other in seen[1..].iter().filter(|note| note.key.kind == first.kind) {
            aliases.join(first, &other.key);
        }
    }

    for &(first, again) in repeats {
        for (one, other) in within(&places, first).iter().zip(within(&places, again)) {
            let one = &one[0].key;
            let other = &other[0].key;
            if one.kind == SymbolKind::Role && other.kind == one.kind && other.name == one.name {
                aliases.join(one, other);
            }
        }
    }

    let mut ids: FxHashMap<&Key, SymbolId> = FxHashMap::default();
    let mut symbols = Symbols::default();
    for seen in &places {
        let note = &seen[0];
        let next = SymbolId(ids.len());
        let id = *ids.entry(aliases.root(&note.key)).or_insert(next);
        symbols.push(occurrence(sources, note, id));
    }
    symbols
}

/// Those of the sorted places that start inside a span.
fn within<'a, 'n>(places: &'a [&'n [Note]], span: Span) -> &'a [&'n [Note]] {
    let before = |offset: u32| {
        places.partition_point(|seen| (seen[0].span.file, seen[0].span.start) < (span.file, offset))
    };
    &places[before(span.start)..before(span.end)]
}

/// Sets of keys that mean one symbol. Each key leads to another of its set, apart from the root.
#[derive(Default)]
struct Aliases<'a>(FxHashMap<&'a Key, &'a Key>);

impl<'a> Aliases<'a> {
    fn root(&self, mut key: &'a Key) -> &'a Key {
        while let Some(&next) = self.0.get(key) {
            key = next;
        }
        key
    }

    fn join(&mut self, one: &'a Key, other: &'a Key) {
        let one = self.root(one);
        let other = self.root(other);
        if one != other {
            self.0.insert(other, one);
        }
    }
}

fn occurrence(sources: &Sources, note: &Note, id: SymbolId) -> Occurrence {
    let mut place = sources.place(note.span);
    let mut notation = note.notation;
    if notation == Notation::Word
        && let Some(inside) = inside_quotes(&place)
    {
        place = inside;
        notation = Notation::Quoted;
    }
    if place.text().ends_with(note.suffix) {
        place.range.end -= note.suffix.len();
    }

    let category = match &note.key.scope {
        Scope::Category(name) => Some(name.clone()),
        _ => None,
    };
    let symbol = Symbol {
        id,
        kind: note.key.kind,
        name: note.key.name.clone(),
        category,
    };
    Occurrence {
        symbol,
        place,
        access: note.access,
        notation,
    }
}

/// What stands between single quotes, if the place has them.
fn inside_quotes(place: &Place) -> Option<Place> {
    let text = place.text();
    let rest = QUOTES.iter().find_map(|&quote| text.strip_prefix(quote))?;
    let name = QUOTES.iter().find_map(|&quote| rest.strip_suffix(quote))?;

    let start = place.range.end - rest.len();
    Some(Place {
        file: place.file.clone(),
        range: start..start + name.len(),
    })
}
