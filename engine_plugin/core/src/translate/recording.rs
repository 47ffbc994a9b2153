//! Lists what each character may have to say.

use rustc_hash::FxHashSet;

use super::texts::shared_id;
use crate::{
    name::Name,
    rulebook::{
        Book,
        locale::{Locale, TextKind},
        profile::{MemberKind, Profile},
        scripts::Venue,
        text::{Part, Script, ScriptLine},
    },
    span::Place,
};

/// One thing for one voice to record.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Take {
    /// The id of a member, or of a template. `None` for the narrator.
    pub voice: Option<Name>,
    /// The [`id`](crate::Line::id) of a line, or that of one wording of a phrase.
    pub id: Name,
    /// What the line plays in, or the phrase's tag.
    pub scene: String,
    /// How it is said.
    pub emotion: Option<Name>,
    /// Its words, with their tags if they vary.
    pub text: String,
    /// Whether its words depend on who is there, what has happened or a draw.
    pub varies: bool,
    /// Where a line was written.
    pub place: Option<Place>,
}

/// Voice by voice, the narrator first. A line of a role goes to every character whom its conditions don't rule
/// out by `is`.
pub(crate) fn takes<'a>(
    book: &'a Book,
    locale: Option<&'a Locale>,
) -> impl Iterator<Item = Take> + 'a {
    let studio = Studio {
        book,
        locale,
        lines: book
            .scripts()
            .into_iter()
            .flat_map(|(venue, script)| {
                script
                    .lines
                    .iter()
                    .map(move |line| (venue.clone(), script, line))
            })
            .collect(),
    };
    let members = (0..).zip(book.cast()).map(|(position, profile)| Voice {
        profile: profile.clone(),
        position: Some(position),
    });
    let templates = book.templates.iter().map(|it| Voice {
        profile: Profile::new(it.id.clone(), ""),
        position: None,
    });
    let voices = [None].into_iter().chain(members.chain(templates).map(Some));
    voices.flat_map(move |voice| studio.takes(voice.as_ref()))
}

struct Studio<'a> {
    book: &'a Book,
    locale: Option<&'a Locale>,
    lines: Vec<(Venue<'a>, &'a Script, &'a ScriptLine)>,
}

struct Voice {
    profile: Profile,
    /// In the cast, unless it stands for all that a template makes.
    position: Option<u16>,
}

impl Voice {
    fn may_say(&self, venue: &Venue, line: &ScriptLine) -> bool {
        let Some(speaker) = line.speaker else {
            return false;
        };
        match venue.cast_as(speaker, true).next() {
            Some(only) => self.position == Some(only),
            None => {
                self.profile.kind == MemberKind::Character
                    && venue
                        .cast_as(speaker, false)
                        .all(|it| self.position != Some(it))
            }
        }
    }
}

impl Studio<'_> {
    /// A voice's lines, and then its words for the phrases in them.
    fn takes(&self, voice: Option<&Voice>) -> Vec<Take> {
        let is_own = |(venue, _, line): &&(Venue, &Script, &ScriptLine)| {
            voice.map_or(line.speaker.is_none(), |it| it.may_say(venue, line))
        };
        let mut takes = Vec::new();
        let mut phrases = Vec::new();
        for (venue, script, line) in self.lines.iter().filter(is_own) {
            let parts = self
                .locale
                .and_then(|it| it.lines.get(&line.number))
                .unwrap_or(&line.parts);
            for part in Part::flattened(parts) {
                if let Part::Phrase(phrase) = part
                    && !phrases.contains(&phrase)
                {
                    phrases.push(phrase);
                }
            }
            takes.push(self.line(venue, script, line, parts));
        }
        for phrase in phrases {
            let own = voice.and_then(|voice| voice.profile.phrases.get(phrase));
            let ways = own.or(self.book.phrases.get(phrase)).into_iter().flatten();
            takes.extend(ways.map(|words| self.phrase(phrase, words)));
        }

        let mut seen = FxHashSet::default();
        takes.retain(|take| !take.text.is_empty() && seen.insert(take.id.clone()));
        let voice = voice.map(|voice| voice.profile.id.clone());
        takes
            .into_iter()
            .map(|take| Take {
                voice: voice.clone(),
                ..take
            })
            .collect()
    }

    fn line(&self, venue: &Venue, script: &Script, line: &ScriptLine, parts: &[Part]) -> Take {
        let id = self.book.line_id(script, line);
        let fixed = parts.iter().map(|part| match part {
            Part::Text(words) => Some(words.as_str()),
            Part::Cue(_) => Some(""),
            Part::If(branches) if branches.is_empty() => Some(""),
            _ => None,
        });
        let fixed: Option<String> = fixed.collect();
        Take {
            voice: None,
            scene: venue.title(),
            emotion: line.emotion.clone(),
            varies: fixed.is_none(),
            text: fixed
                .as_deref()
                .unwrap_or(self.written(&id, &line.source))
                .trim()
                .to_owned(),
            place: Some(self.book.sources.place(line.span)),
            id,
        }
    }

    fn phrase(&self, phrase: &Name, words: &Name) -> Take {
        let id = shared_id(TextKind::Phrase, words);
        let text = self.written(&id, words).to_owned();
        Take {
            voice: None,
            id,
            scene: format!("{{{phrase}}}"),
            emotion: None,
            varies: text.contains('{'),
            text,
            place: None,
        }
    }

    fn written<'t>(&'t self, id: &Name, source: &'t Name) -> &'t str {
        self.locale
            .and_then(|locale| locale.spoken.get(id))
            .unwrap_or(source)
    }
}
