//! English names and pronouns, and the verbs that agree with them.

use super::{indefinite, possessive};
use crate::{
    ids::MemberId,
    rulebook::{
        profile::{MemberKind, Pronouns},
        text::capitalised,
    },
    syntax::mention::{Form, Pronoun},
    wording::narrator::{Parties, Referent},
};

/// How each member was mentioned in one text, in order.
#[derive(Default)]
pub(in crate::wording) struct Mentions(Vec<(MemberId, Agreement)>);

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

impl Mentions {
    /// Someone's name or pronoun, or a word that agrees with them. A name that `opens` the text is its subject.
    pub(in crate::wording) fn word(
        &mut self,
        who: &Referent,
        form: &Form,
        parties: Parties,
        opens: bool,
    ) -> String {
        let (member, own, name) = (who.member, who.profile, &*who.name);
        let pronouns = own.map_or(&Pronouns::They, |profile| &profile.pronouns);
        let person = Person::new(member, name, pronouns, parties);
        let [they, them, their, ..] = person.pronouns;
        let after_name = if who.is_plural() {
            Agreement::Plural
        } else {
            Agreement::Singular
        };

        let (word, agreement) = match form {
            Form::Name | Form::Subject | Form::Indefinite if person.is_party => {
                let is_object = *form != Form::Subject && !opens;
                (
                    if is_object { them } else { they }.to_owned(),
                    person.agreement,
                )
            }
            Form::Name | Form::Subject | Form::Declared(..) => (person.name.to_owned(), after_name),
            Form::Indefinite => (
                own.map_or_else(|| name.to_owned(), |own| indefinite(own, name)),
                after_name,
            ),
            Form::Pronoun { pronoun, capital } => {
                let word = person.pronoun(*pronoun);
                (
                    if *capital { capitalised(&word) } else { word },
                    person.agreement,
                )
            }
            Form::Possessive(_) if person.is_party => return their.to_owned(),
            Form::Possessive(apostrophe) => {
                let is_thing = own.is_some_and(|profile| profile.kind != MemberKind::Character);
                return possessive(name, is_thing, *apostrophe);
            }
            Form::Verb([singular, plural]) => {
                let last = self.0.iter().rev().find(|(who, _)| Some(*who) == member);
                let agreement = last.map_or(person.agreement, |&(_, agreement)| agreement);
                return agreement.verb(singular, plural).to_owned();
            }
            Form::Noun(nouns) => return nouns[pronouns.nouns() as usize].to_string(),
            Form::Omitted => return String::new(),
        };
        self.0.extend(member.map(|member| (member, agreement)));
        word
    }

    /// If the name that opened a text became "I" or "you", the commonest verbs follow suit. This is the text
    /// that comes next, if that changes it.
    pub(in crate::wording) fn conjugated(&self, before: &str, text: &str) -> Option<String> {
        let [(_, agreement)] = self.0[..] else {
            return None;
        };
        if !matches!(before, "I" | "you" | "You") {
            return None;
        }
        let verb = text.strip_prefix(' ')?.split(' ').next()?;
        let [singular, plural] = COMMON_VERBS.into_iter().find(|forms| forms[0] == verb)?;
        Some(text.replacen(singular, agreement.verb(singular, plural), 1))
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
