//! Writes names, pronouns and the words that agree with them.

use crate::{
    Happening, MemberId, Name, Pronouns, Society,
    rulebook::text::{Form, Pronoun, capitalised},
    syntax::{
        condition::Arg,
        template::{Piece, parse_template},
    },
};

/// Builds one text, keeping track of how each member was last mentioned.
#[derive(Default)]
pub(crate) struct Writer {
    pub text: String,
    /// Whether a tag that opens the text is capitalised.
    opens_sentence: bool,
    mentioned: Vec<(MemberId, Number)>,
}

/// What a verb agrees with.
#[derive(Clone, Copy, PartialEq)]
enum Number {
    Singular,
    Plural,
    Myself,
}

/// Who is speaking and to whom. They become "I" and "you".
pub(crate) type Side = [Option<MemberId>; 2];

impl Writer {
    pub(crate) fn sentence() -> Self {
        Self {
            opens_sentence: true,
            ..Self::default()
        }
    }

    /// Adds the words for a tag, capitalised if they open a sentence.
    pub(crate) fn push_tag(&mut self, words: &str) {
        let before = self.text.trim_end_matches(['"', '“', '(']);
        let opens = match before
            .strip_suffix(' ')
            .map(|before| before.trim_end_matches(['"', '”']))
        {
            Some(before) => before.ends_with(['.', '!', '?']) && !before.ends_with(".."),
            None => before.is_empty() && self.opens_sentence,
        };
        self.text.push_str(&if opens {
            capitalised(words)
        } else {
            words.to_owned()
        });
    }

    pub(crate) fn mention(
        &mut self,
        society: &Society,
        member: Option<MemberId>,
        form: &Form,
        side: Side,
    ) {
        let pronouns = member
            .and_then(|member| society.profile(member))
            .map_or(&Pronouns::They, |profile| &profile.pronouns);
        let (words, number) = match side.map(|party| party.is_some() && party == member) {
            [true, _] => (["I", "me", "my", "mine", "myself"], Number::Myself),
            [_, true] => (["you", "you", "your", "yours", "yourself"], Number::Plural),
            _ => (
                pronouns.words(),
                if pronouns.plural() {
                    Number::Plural
                } else {
                    Number::Singular
                },
            ),
        };
        let (party, name) = (
            member.is_some() && side.contains(&member),
            member.map_or("someone", |member| society.name(member)),
        );
        let (text, now) = match form {
            Form::Name if party && !self.text.is_empty() => (words[1].to_owned(), number),
            Form::Name | Form::Subject if party => (words[0].to_owned(), number),
            Form::Name | Form::Subject => (name.to_owned(), Number::Singular),
            Form::Possessive => {
                return self.push_tag(&if party {
                    words[2].to_owned()
                } else {
                    format!("{name}'s")
                });
            }
            Form::Pronoun { pronoun, capital } => {
                let text = match pronoun {
                    Pronoun::TheyAre => {
                        format!("{}{}", words[0], ["'s", "'re", "'m"][number as usize])
                    }
                    Pronoun::TheyHave => {
                        format!("{}{}", words[0], ["'s", "'ve", "'ve"][number as usize])
                    }
                    plain => words[*plain as usize].to_owned(),
                };
                (if *capital { capitalised(&text) } else { text }, number)
            }
            Form::Verb(forms) => {
                let last = self
                    .mentioned
                    .iter()
                    .rev()
                    .find(|(who, _)| Some(*who) == member);
                return self.push_tag(agreeing(forms, last.map_or(number, |&(_, number)| number)));
            }
            Form::Noun(forms) => return self.push_tag(&forms[pronouns.nouns() as usize]),
        };
        self.mentioned.extend(member.map(|member| (member, now)));
        self.push_tag(&text);
    }

    /// Adds text. If the name that opened it became "I" or "you", the commonest verbs follow suit.
    fn push_after_subject(&mut self, text: &str) {
        const VERBS: [[&str; 2]; 7] = [
            ["was", "were"],
            ["wasn't", "weren't"],
            ["is", "are"],
            ["isn't", "aren't"],
            ["has", "have"],
            ["hasn't", "haven't"],
            ["doesn't", "don't"],
        ];
        let verb = text
            .strip_prefix(' ')
            .and_then(|rest| rest.split(' ').next());
        match (
            &self.mentioned[..],
            VERBS
                .into_iter()
                .find(|[singular, _]| Some(*singular) == verb),
        ) {
            (&[(_, number)], Some(forms)) if matches!(self.text.as_str(), "I" | "you" | "You") => {
                self.text += &text.replacen(forms[0], agreeing(&forms.map(Name::from), number), 1);
            }
            _ => self.text.push_str(text),
        }
    }

    /// Adds a `why`, `says` or `retold` text.
    pub(crate) fn push_wording(
        &mut self,
        society: &Society,
        wording: &str,
        roles: &[(Name, MemberId)],
        side: Side,
    ) {
        for piece in parse_template(&wording.into()).unwrap_or_default() {
            match piece {
                Piece::Text(text) => self.push_after_subject(&text),
                Piece::Mention(Arg::Role(role), form) => {
                    self.mention(
                        society,
                        roles
                            .iter()
                            .find(|(name, _)| *name == role.name)
                            .map(|&(_, member)| member),
                        &form,
                        side,
                    );
                }
                Piece::Mention(Arg::Member(id), form) => {
                    self.mention(society, society.once_called(&id.name), &form, side)
                }
                _ => {}
            }
        }
    }
}

fn agreeing([singular, plural]: &[Name; 2], number: Number) -> &str {
    match (number, singular.as_str(), plural.as_str()) {
        (Number::Singular, ..) | (Number::Myself, "was" | "wasn't", _) => singular,
        (Number::Myself, "is", _) => "am",
        (Number::Myself, "isn't", _) => "am not",
        (Number::Myself, _, "'re") => "'m",
        _ => plural,
    }
}

/// Fills a wording with plain names, for when the roles are not members.
pub(crate) fn fill_names(wording: &str, names: &[(&str, String)]) -> String {
    let word = |piece: Piece| match piece {
        Piece::Text(text) => text,
        Piece::Mention(Arg::Role(role) | Arg::Member(role), form) => {
            let name = names
                .iter()
                .find(|(known, _)| role.name == *known)
                .map_or(role.name.as_str(), |(_, name)| name);
            match form {
                Form::Possessive
                | Form::Pronoun {
                    pronoun: Pronoun::Their | Pronoun::Theirs,
                    ..
                } => {
                    format!("{name}'s")
                }
                Form::Verb([word, _]) | Form::Noun([.., word]) => word.to_string(),
                _ => name.to_owned(),
            }
        }
        _ => String::new(),
    };
    parse_template(&wording.into())
        .unwrap_or_default()
        .into_iter()
        .map(word)
        .collect()
}

impl Society {
    /// A wording as a narrator would say it.
    pub(crate) fn word(&self, wording: &str, roles: &[(Name, MemberId)]) -> String {
        let mut writer = Writer::sentence();
        writer.push_wording(self, wording, roles, [None; 2]);
        writer.text
    }

    /// The member who has this id, or last had it.
    fn once_called(&self, id: &str) -> Option<MemberId> {
        let departed = || {
            self.cast
                .departed
                .iter()
                .rev()
                .find(|(_, (profile, _))| profile.id == id)
                .map(|(&member, _)| member)
        };
        self.cast.by_id.get(id).copied().or_else(departed)
    }

    /// A happening as a sentence without its full stop: its `retold` text, or else its cause and changes.
    pub fn retell(&self, happening: &Happening) -> String {
        use crate::Cause;
        let party = |at: usize| {
            happening
                .roles
                .get(at)
                .map_or("someone", |&(_, member)| self.name(member))
        };
        match (&happening.retold, &happening.cause) {
            (Some(retold), _) => capitalised(&self.word(retold, &happening.roles)),
            (
                None,
                Cause::Exchange {
                    exchange, verdict, ..
                },
            ) if party(0) == party(1) => {
                format!("{} tried “{exchange}” ({verdict})", party(0))
            }
            (
                None,
                Cause::Exchange {
                    exchange, verdict, ..
                },
            ) => {
                format!(
                    "{} tried “{exchange}” on {} ({verdict})",
                    party(0),
                    party(1)
                )
            }
            (
                None,
                Cause::Beat {
                    conversation, beat, ..
                },
            ) => format!("{conversation}: {beat}"),
            (None, _) => happening
                .changes
                .iter()
                .map(|change| self.describe(change))
                .collect::<Vec<String>>()
                .join("; "),
        }
    }
}
