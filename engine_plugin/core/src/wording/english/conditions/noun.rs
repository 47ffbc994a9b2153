//! The words that stand for a role, which need not be any one member.

use crate::{
    rulebook::Book,
    syntax::{
        condition::Arg,
        mention::{Form, Pronoun},
        template::{Piece, parse_template},
    },
    wording::english::possessive,
};

#[derive(Clone)]
pub(super) struct Noun {
    pub subject: String,
    pub object: String,
    pub possessive: String,
    pub is_plural: bool,
    pub is_name: bool,
    /// A member's own words for "their" and "themself".
    pub own: Option<[String; 2]>,
    /// A member's name after its article.
    pub indefinite: Option<String>,
}

impl Noun {
    /// A verb after a name is singular, even if the name `may_be_plural` for its possessive.
    pub(super) fn name(name: &str, may_be_plural: bool) -> Self {
        Self {
            possessive: possessive(name, may_be_plural, '\''),
            is_name: true,
            ..Self::unnamed(name, false)
        }
    }

    /// Such as "nobody" or "two people".
    pub(super) fn unnamed(words: &str, is_plural: bool) -> Self {
        Self {
            subject: words.to_owned(),
            object: words.to_owned(),
            possessive: possessive(words, is_plural, '\''),
            is_plural,
            is_name: false,
            own: None,
            indefinite: None,
        }
    }

    pub(super) fn pronoun([subject, object, possessive]: [&str; 3], is_plural: bool) -> Self {
        Self {
            object: object.to_owned(),
            possessive: possessive.to_owned(),
            ..Self::unnamed(subject, is_plural)
        }
    }

    fn mention(&self, form: &Form, opens: bool) -> String {
        let verb = |singular, plural| if self.is_plural { plural } else { singular };
        match form {
            Form::Name if opens => self.subject.clone(),
            Form::Name | Form::Declared(..) => self.object.clone(),
            Form::Omitted => String::new(),
            Form::Subject => self.subject.clone(),
            Form::Indefinite => self
                .indefinite
                .clone()
                .unwrap_or_else(|| self.object.clone()),
            Form::Possessive(_) => self.possessive.clone(),
            Form::Pronoun { pronoun, .. } => match pronoun {
                Pronoun::They => self.subject.clone(),
                Pronoun::Them => self.object.clone(),
                Pronoun::Their if let Some([their, _]) = &self.own => their.clone(),
                Pronoun::Their | Pronoun::Theirs => self.possessive.clone(),
                Pronoun::Themself if let Some([_, themself]) = &self.own => themself.clone(),
                Pronoun::Themself => "themself".to_owned(),
                Pronoun::TheyAre => format!("{} {}", self.subject, verb("is", "are")),
                Pronoun::TheyHave => format!("{} {}", self.subject, verb("has", "have")),
            },
            Form::Verb([singular, plural]) => verb(singular.as_str(), plural.as_str()).to_owned(),
            Form::Noun([.., word]) => word.to_string(),
        }
    }
}

/// Fills a wording with the nouns for its roles.
pub(super) fn fill(book: &Book, wording: &str, nouns: &[(&str, Noun)]) -> String {
    let mut text = String::new();
    let mut pieces = parse_template(&wording.into(), book.language.dialect).unwrap_or_default();
    pieces.reverse();
    while let Some(piece) = pieces.pop() {
        let (noun, form) = match piece {
            // A noun has no features, so it gets the words for everyone else.
            Piece::Agreement(_, mut arms, _) => {
                pieces.extend(arms.pop().into_iter().flat_map(|arm| arm.then).rev());
                continue;
            }
            Piece::Text(words) => {
                text.push_str(&words);
                continue;
            }
            Piece::Mention(Arg::Role(role), form) => {
                let known = nouns.iter().find(|(known, _)| role.name == *known);
                (known.map(|(_, noun)| noun.clone()), form)
            }
            Piece::Mention(Arg::Member(id), form) => {
                let known = book.cast_index.get(&id.name);
                (
                    known.map(|&at| super::named(&book.cast[usize::from(at)])),
                    form,
                )
            }
            _ => continue,
        };
        if let Some(noun) = noun {
            text += &noun.mention(&form, text.is_empty());
        }
    }
    text
}
