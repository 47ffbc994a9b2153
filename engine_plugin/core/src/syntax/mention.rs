//! The ways in which a tag can mention a member.

use crate::{name::Name, span::Span};

/// How a member is mentioned.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    /// `{i}`.
    Name,
    /// `{gift:a}`: the name, after "a" or "an" if it takes one.
    Indefinite,
    /// `{i:subject}`: the name, or "I" where [`Form::Name`] would give "me".
    Subject,
    /// `{i's}`, with the apostrophe that was typed.
    Possessive(char),
    /// `{i:them}`, or `{i:Them}` for a capital.
    Pronoun { pronoun: Pronoun, capital: bool },
    /// `{i:is/are}`: the singular, then the plural.
    Verb([Name; 2]),
    /// `{i:boyfriend/girlfriend/partner}`: for he, she and they.
    Noun([Name; 3]),
    /// `{i:dative}`: one of the forms of a `Language`.
    Declared(Name, Span),
    /// `{i:omit}`: nothing, where a translation has no use for a name that its source has.
    Omitted,
}

/// A form of pronoun, named for its counterpart among they, them and their.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pronoun {
    They,
    Them,
    Their,
    Theirs,
    Themself,
    TheyAre,
    TheyHave,
}

impl Pronoun {
    /// Each form, with the word that asks for it.
    pub(crate) const ALL: [(&str, Self); 7] = [
        ("they", Self::They),
        ("them", Self::Them),
        ("their", Self::Their),
        ("theirs", Self::Theirs),
        ("themself", Self::Themself),
        ("they're", Self::TheyAre),
        ("they've", Self::TheyHave),
    ];
}
