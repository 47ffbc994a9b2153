//! Writes names, pronouns and the words that agree with them.

use super::{
    english::{indefinite, possessive},
    prose::Prose,
};
use crate::{
    ids::MemberId,
    name::Name,
    rulebook::{
        profile::{MemberKind, Pronouns},
        text::capitalised,
    },
    state::cast::Cast,
    syntax::{
        condition::Arg,
        mention::{Form, Pronoun},
        template::{Piece, parse_template},
    },
};

/// A `why`, `says` or `retold` text as a narrator would say it.
pub(crate) fn narrate(cast: &Cast, wording: &str, roles: &[(Name, MemberId)]) -> String {
    let mut writer = Writer::sentence(cast);
    writer.push_wording(wording, roles, Parties::default());
    writer.text.as_str().to_owned()
}

/// The same, for part of a sentence.
pub(super) fn clause(cast: &Cast, wording: &str, roles: &[(Name, MemberId)]) -> String {
    let mut writer = Writer::fragment(cast);
    writer.push_wording(wording, roles, Parties::default());
    writer.text.as_str().to_owned()
}

/// Builds one text, keeping track of how each member was last mentioned.
pub(super) struct Writer<'a> {
    pub text: Prose,
    cast: &'a Cast,
    mentioned: Vec<(MemberId, Agreement)>,
}

/// Those who become "I" and "you".
#[derive(Clone, Copy, Default)]
pub(super) struct Parties {
    pub speaker: Option<MemberId>,
    pub addressee: Option<MemberId>,
}

/// What a verb agrees with.
#[derive(Clone, Copy, PartialEq)]
enum Agreement {
    Singular,
    Plural,
    Myself,
}

/// How one member is spoken of.
struct Person<'a> {
    name: &'a str,
    /// Their words for they, them, their, theirs and themself.
    pronouns: [&'a str; 5],
    agreement: Agreement,
    /// Whether they are the speaker or the addressee, and so are never named.
    is_party: bool,
}

/// Verbs that follow a name which has become "I" or "you".
const COMMON_VERBS: [[&str; 2]; 8] = [
    ["was", "were"],
    ["wasn't", "weren't"],
    ["is", "are"],
    ["isn't", "aren't"],
    ["has", "have"],
    ["hasn't", "haven't"],
    ["does", "do"],
    ["doesn't", "don't"],
];

impl<'a> Writer<'a> {
    pub(super) fn sentence(cast: &'a Cast) -> Self {
        Self {
            text: Prose::new(true),
            ..Self::fragment(cast)
        }
    }

    /// For words that will stand inside another's sentence.
    pub(super) fn fragment(cast: &'a Cast) -> Self {
        Self {
            text: Prose::new(false),
            cast,
            mentioned: Vec::new(),
        }
    }

    fn push_tag(&mut self, words: &str) {
        self.text.push_tag(words);
    }

    /// Adds a member's name or pronoun, or a word that agrees with them.
    pub(super) fn mention(&mut self, member: Option<MemberId>, form: &Form, parties: Parties) {
        let own = member.and_then(|member| self.cast.profile(member));
        let pronouns = own.map_or(&Pronouns::They, |profile| &profile.pronouns);
        let name = own.map_or("someone", |profile| &profile.name);
        let person = Person::new(member, name, pronouns, parties);
        let [they, them, their, ..] = person.pronouns;

        let after_name = if own.is_some_and(|profile| profile.plural) {
            Agreement::Plural
        } else {
            Agreement::Singular
        };
        let agreement = match form {
            Form::Name | Form::Subject | Form::Indefinite if person.is_party => {
                let is_object = *form != Form::Subject && !self.text.as_str().is_empty();
                self.push_tag(if is_object { them } else { they });
                person.agreement
            }
            Form::Name | Form::Subject => {
                self.push_tag(person.name);
                after_name
            }
            Form::Indefinite => {
                self.push_tag(&own.map_or_else(|| name.to_owned(), indefinite));
                after_name
            }
            Form::Pronoun { pronoun, capital } => {
                let word = person.pronoun(*pronoun);
                self.push_tag(&if *capital { capitalised(&word) } else { word });
                person.agreement
            }
            Form::Possessive(_) if person.is_party => return self.push_tag(their),
            Form::Possessive(apostrophe) => {
                let is_thing = own.is_some_and(|profile| profile.kind != MemberKind::Character);
                return self.push_tag(&possessive(name, is_thing, *apostrophe));
            }
            Form::Verb([singular, plural]) => {
                let last = self
                    .mentioned
                    .iter()
                    .rev()
                    .find(|(who, _)| Some(*who) == member);
                let agreement = last.map_or(person.agreement, |&(_, agreement)| agreement);
                return self.push_tag(agreement.verb(singular, plural));
            }
            Form::Noun(nouns) => return self.push_tag(&nouns[pronouns.nouns() as usize]),
        };
        if let Some(member) = member {
            self.mentioned.push((member, agreement));
        }
    }

    /// Adds a `why`, `says` or `retold` text.
    pub(super) fn push_wording(
        &mut self,
        wording: &str,
        roles: &[(Name, MemberId)],
        parties: Parties,
    ) {
        for piece in parse_template(&wording.into()).unwrap_or_default() {
            match piece {
                Piece::Text(text) => self.push_after_subject(&text),
                Piece::Mention(Arg::Role(role), form) => {
                    let filled = roles.iter().find(|(name, _)| *name == role.name);
                    self.mention(filled.map(|&(_, member)| member), &form, parties);
                }
                Piece::Mention(Arg::Member(id), form) => {
                    self.mention(self.cast.once_called(&id.name), &form, parties);
                }
                _ => {}
            }
        }
    }

    /// Adds text. If the name that opened it became "I" or "you", the commonest verbs follow suit.
    fn push_after_subject(&mut self, text: &str) {
        if let [(_, agreement)] = self.mentioned[..]
            && matches!(self.text.as_str(), "I" | "you" | "You")
            && let Some(verb) = text
                .strip_prefix(' ')
                .and_then(|rest| rest.split(' ').next())
            && let Some([singular, plural]) =
                COMMON_VERBS.into_iter().find(|forms| forms[0] == verb)
        {
            let verb = agreement.verb(singular, plural);
            self.text.push(&text.replacen(singular, verb, 1));
        } else {
            self.text.push(text);
        }
    }
}

impl<'a> Person<'a> {
    fn new(member: Option<MemberId>, name: &'a str, own: &'a Pronouns, parties: Parties) -> Self {
        let is_speaker = member.is_some() && member == parties.speaker;
        let is_addressee = member.is_some() && member == parties.addressee;
        let (pronouns, agreement) = if is_speaker {
            (["I", "me", "my", "mine", "myself"], Agreement::Myself)
        } else if is_addressee {
            (
                ["you", "you", "your", "yours", "yourself"],
                Agreement::Plural,
            )
        } else if own.plural() {
            (own.words(), Agreement::Plural)
        } else {
            (own.words(), Agreement::Singular)
        };
        Self {
            name,
            pronouns,
            agreement,
            is_party: is_speaker || is_addressee,
        }
    }

    fn pronoun(&self, pronoun: Pronoun) -> String {
        let [they, them, their, theirs, themself] = self.pronouns;
        match pronoun {
            Pronoun::They => they.to_owned(),
            Pronoun::Them => them.to_owned(),
            Pronoun::Their => their.to_owned(),
            Pronoun::Theirs => theirs.to_owned(),
            Pronoun::Themself => themself.to_owned(),
            Pronoun::TheyAre => format!("{they}{}", self.agreement.verb("'s", "'re")),
            Pronoun::TheyHave => format!("{they}{}", self.agreement.verb("'s", "'ve")),
        }
    }
}

impl Agreement {
    fn verb<'v>(self, singular: &'v str, plural: &'v str) -> &'v str {
        match (self, singular, plural) {
            (Self::Singular, ..) | (Self::Myself, "was" | "wasn't", _) => singular,
            (Self::Myself, "is", _) => "am",
            (Self::Myself, "isn't", _) => "am not",
            (Self::Myself, _, "'re") => "'m",
            _ => plural,
        }
    }
}
