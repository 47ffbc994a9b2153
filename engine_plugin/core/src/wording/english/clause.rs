//! Denies a sentence, or puts it in the past, by finding its verb.
//!
//! It works on wordings, before their tags are filled. A sentence whose verb can't be found is
//! wrapped whole, as in "it is not true that …", which is stiff but never wrong.

use super::{is_among, is_preposition, verbs};

/// What is to be said of a sentence such as "{a} is sad".
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aspect {
    /// "is sad"
    Is,
    /// "is not sad"
    IsNot,
    /// "was sad"
    Was,
    /// "was not sad"
    WasNot,
    /// "was never sad"
    WasNever,
    /// "became sad"
    Began,
    /// "stopped being sad"
    Ended,
    /// "is no longer sad"
    IsNoLonger,
}

/// A wording, and what is known of it beyond its words.
#[derive(Clone)]
pub(in crate::wording) struct Sentence {
    pub wording: String,
    /// Whether its verb is in the past, if its shape doesn't tell.
    pub is_deed: bool,
    /// Whether its subject may be plural, so that its verb has no "s".
    pub may_be_plural: bool,
    /// Whether a word such as "something" may stand for its subject, whatever that was written for.
    pub has_stand_in: bool,
    /// Whether it is in another language, so that no verb is looked for.
    pub is_foreign: bool,
}

/// A sentence, cut round its verb.
struct Clause<'a> {
    subject: &'a str,
    /// A word such as "always" between the subject and the verb, with a space after it.
    adverb: &'a str,
    verb: Verb,
    is_plural: bool,
    is_negative: bool,
    /// All that follows the verb, from the space before it.
    rest: &'a str,
}

#[derive(PartialEq)]
enum Verb {
    Be,
    /// "was" or "were".
    Been,
    /// "has", before a participle.
    Perfect,
    Modal(String),
    /// Any other in the present, by its base form.
    Present(String),
    Past(String),
}

const MODALS: &str = "can could may might must should will would";
/// Adverbs that a denial can do without, and those that it must keep.
const IDLE_ADVERBS: &str = "already also just once only really secretly sometimes still truly";
const TELLING_ADVERBS: &str = "always often usually";
/// Words that change their meaning in a denial.
const TREACHEROUS: &str = "anybody anyone anything no nobody nothing";

impl Sentence {
    pub(in crate::wording) fn new(wording: impl Into<String>) -> Self {
        Self {
            wording: wording.into(),
            is_deed: false,
            may_be_plural: false,
            has_stand_in: false,
            is_foreign: false,
        }
    }

    /// The wording that says this of it.
    pub(in crate::wording) fn said(&self, aspect: Aspect) -> String {
        let wording = &self.wording;
        let clause = Clause::of(self).filter(|_| !self.is_foreign);
        let inflected = clause.and_then(|clause| clause.said(aspect));
        inflected.unwrap_or_else(|| match aspect {
            Aspect::Was if self.is_foreign => format!("it was true that {wording}"),
            Aspect::Is | Aspect::Was => wording.clone(),
            Aspect::IsNot => format!("it is not true that {wording}"),
            Aspect::WasNot => format!("it was not true that {wording}"),
            Aspect::WasNever => format!("it was never true that {wording}"),
            Aspect::Began => format!("it became true that {wording}"),
            Aspect::Ended => format!("it stopped being true that {wording}"),
            Aspect::IsNoLonger => format!("it is no longer true that {wording}"),
        })
    }

    /// "{a} is friends with {b}" for "{a} and {b} are friends", which reads better of "nobody".
    pub(in crate::wording) fn one_sided(mut self) -> Self {
        if let Some(bond) = self.wording.strip_prefix("{a} and {b} are ") {
            let link = match bond {
                _ if bond.ends_with("ing") && !bond.contains(' ') => "",
                _ if bond.ends_with("ed") => " to",
                _ => " with",
            };
            self.wording = format!("{{a}} is {bond}{link} {{b}}");
        } else if let Some(deed) = self.wording.strip_prefix("{a} and {b} have ")
            && !deed.contains(' ')
        {
            self.wording = format!("{{a}} has {deed} {{b}}");
        }
        self.has_stand_in = true;
        self
    }
}

impl<'a> Clause<'a> {
    fn of(sentence: &'a Sentence) -> Option<Self> {
        let (subject, predicate) = split_subject(&sentence.wording)?;
        let (first, after_first) = next_word(predicate);
        let is_adverb = is_among(first, IDLE_ADVERBS) || is_among(first, TELLING_ADVERBS);
        let (adverb, (word, rest)) = match is_adverb && !after_first.is_empty() {
            true => (&predicate[..=first.len()], next_word(&after_first[1..])),
            false => ("", (first, after_first)),
        };

        let (word, mut rest, is_negative) = without_not(singular_of_tag(word), rest);
        let mut is_plural = is_among(word, "are were have do");
        let (next, after_next) = next_word(rest.trim_start());
        let verb = match word {
            "never" => return None,
            _ if word.ends_with("ly") => return None,
            "is" | "are" => Verb::Be,
            "was" | "were" => Verb::Been,
            "has" | "have" if verbs::is_participle(next) => Verb::Perfect,
            "does" | "do" if is_negative => {
                rest = after_next;
                Verb::Present(next.to_owned())
            }
            _ if is_among(word, MODALS) => Verb::Modal(word.to_owned()),
            _ if is_negative => return None,
            _ if verbs::is_past(word) => Verb::Past(word.to_owned()),
            _ => match verbs::base(word) {
                Some(base) => Verb::Present(base),
                None if sentence.is_deed => Verb::Past(word.to_owned()),
                None if sentence.may_be_plural || subject.contains(" and ") => {
                    is_plural = true;
                    Verb::Present(word.to_owned())
                }
                None => return None,
            },
        };
        Some(Self {
            subject,
            adverb,
            verb,
            is_plural: is_plural && !(sentence.has_stand_in && sole_tag(subject).is_some()),
            is_negative,
            rest,
        })
    }

    /// None where there is no plain way to say it.
    fn said(&self, aspect: Aspect) -> Option<String> {
        let has = |words| self.rest.split(' ').any(|word| is_among(word, words));
        let has_second_verb = matches!(self.verb, Verb::Present(_)) && has("and but");
        let aspect = match aspect {
            Aspect::Is if !self.is_negative => aspect,
            _ if has_second_verb => return None,
            Aspect::Was if !self.is_negative => aspect,
            _ if has(TREACHEROUS) => return None,
            _ if !self.is_negative => aspect,
            Aspect::Is => Aspect::IsNot,
            Aspect::IsNot | Aspect::IsNoLonger => Aspect::Is,
            Aspect::Was => Aspect::WasNot,
            Aspect::WasNot => Aspect::Was,
            Aspect::WasNever | Aspect::Began | Aspect::Ended => return None,
        };
        let verb = match &self.verb {
            Verb::Be => self.be(aspect),
            Verb::Present(base) => self.present(base, aspect),
            Verb::Modal(modal) => modal_verb(modal, aspect)?,
            Verb::Been | Verb::Perfect | Verb::Past(_) => self.past(aspect)?,
        };
        let (adverb, rest) = match aspect {
            Aspect::Is | Aspect::Was => (self.adverb, self.rest),
            _ => (
                "",
                self.rest
                    .strip_prefix(" still")
                    .filter(|rest| rest.starts_with(' '))
                    .unwrap_or(self.rest),
            ),
        };
        Some(format!("{} {adverb}{verb}{rest}", self.subject))
    }

    fn be(&self, aspect: Aspect) -> String {
        let is = self.agreeing("is", "are");
        let was = self.agreeing("was", "were");
        let (next, after) = next_word(self.rest.trim_start());
        // Alone after one name, a word such as "charming" is an adjective.
        let is_doing = next.ends_with("ing") && (self.is_plural || !after.is_empty());
        match aspect {
            Aspect::Is => is,
            Aspect::IsNot => format!("{is} not"),
            Aspect::Was => was,
            Aspect::WasNot => format!("{was} not"),
            Aspect::WasNever => format!("{was} never"),
            Aspect::Began if is_doing => "started".to_owned(),
            Aspect::Began if is_preposition(next) => "came to be".to_owned(),
            Aspect::Began => "became".to_owned(),
            Aspect::Ended if is_doing => "stopped".to_owned(),
            Aspect::Ended => "stopped being".to_owned(),
            Aspect::IsNoLonger => format!("{is} no longer"),
        }
    }

    fn present(&self, base: &str, aspect: Aspect) -> String {
        let does = self.agreeing(&verbs::third_person(base), base);
        let owns = base == "have" && !self.rest.starts_with(" to ");
        let always = if is_among(self.adverb.trim_end(), TELLING_ADVERBS) {
            self.adverb
        } else {
            ""
        };
        match aspect {
            Aspect::Is => does,
            Aspect::IsNot => format!("{} not {always}{base}", self.agreeing("does", "do")),
            Aspect::Was => verbs::past(base),
            Aspect::WasNot => format!("did not {always}{base}"),
            Aspect::WasNever => format!("never {}", verbs::past(base)),
            Aspect::Began if owns => "got".to_owned(),
            Aspect::Began => format!("came to {base}"),
            Aspect::Ended if owns => "lost".to_owned(),
            Aspect::Ended => format!("stopped {}", verbs::gerund(base)),
            Aspect::IsNoLonger => format!("no longer {does}"),
        }
    }

    /// Of what is already in the past.
    fn past(&self, aspect: Aspect) -> Option<String> {
        let helper = match &self.verb {
            Verb::Perfect => self.agreeing("has", "have"),
            _ => self.agreeing("was", "were"),
        };
        Some(match (&self.verb, aspect) {
            (_, Aspect::Ended | Aspect::IsNoLonger) => return None,
            (Verb::Past(did), Aspect::Is | Aspect::Was | Aspect::Began) => did.clone(),
            (Verb::Past(did), _) => format!("never {did}"),
            (_, Aspect::Is | Aspect::Was | Aspect::Began) => helper,
            (_, Aspect::IsNot | Aspect::WasNot) => format!("{helper} not"),
            (_, Aspect::WasNever) => format!("{helper} never"),
        })
    }

    /// A verb that agrees with the subject. After one name it is a tag, since that name may become
    /// "I" or "two people".
    fn agreeing(&self, singular: &str, plural: &str) -> String {
        match sole_tag(self.subject) {
            _ if self.is_plural => plural.to_owned(),
            Some(role) => format!("{{{role}:{singular}/{plural}}}"),
            None => singular.to_owned(),
        }
    }
}

fn modal_verb(modal: &str, aspect: Aspect) -> Option<String> {
    let past = match modal {
        "can" => "could",
        "will" => "would",
        _ => modal,
    };
    Some(match aspect {
        Aspect::Is => modal.to_owned(),
        Aspect::IsNot if modal == "can" => "cannot".to_owned(),
        Aspect::IsNot => format!("{modal} not"),
        Aspect::Was => past.to_owned(),
        Aspect::WasNot => format!("{past} not"),
        Aspect::WasNever => format!("{past} never"),
        Aspect::IsNoLonger => format!("{modal} no longer"),
        Aspect::Began | Aspect::Ended => return None,
    })
}

/// The subject is one name or two, or else all that comes before a verb such as "is".
fn split_subject(wording: &str) -> Option<(&str, &str)> {
    let words: Vec<&str> = wording.split(' ').collect();
    let is_helper = |word: &&str| is_among(word, "is are was were has have");
    let length = match words[..] {
        [one, "and", other, ..] if sole_tag(one).and(sole_tag(other)).is_some() => 3,
        [one, ..] if sole_tag(one).is_some() => 1,
        _ => words.iter().position(is_helper).filter(|&at| at > 0)?,
    };
    let end = words[..length].join(" ").len();
    Some((&wording[..end], wording.get(end + 1..)?))
}

/// The role in text that is just one tag for a name.
fn sole_tag(text: &str) -> Option<&str> {
    let role = text.strip_prefix('{')?.strip_suffix('}')?;
    (!role.contains(['{', '}', ':', '\'', '’', ' '])).then_some(role)
}

/// The first word, and the rest from the space after it.
fn next_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(' ').unwrap_or(text.len()))
}

/// A wording with "likes" for each `{a:likes/like}`, which is easier on a translator.
pub(crate) fn without_verb_tags(wording: &str) -> String {
    let plain = |word| {
        if str::matches(word, '/').count() == 1 {
            singular_of_tag(word)
        } else {
            word
        }
    };
    Vec::from_iter(wording.split(' ').map(plain)).join(" ")
}

/// "likes" for `{a:likes/like}`.
fn singular_of_tag(word: &str) -> &str {
    let forms = word.strip_prefix('{').and_then(|tag| tag.split_once(':'));
    match forms.and_then(|(_, forms)| forms.split_once('/')) {
        Some((singular, plural)) if plural.ends_with('}') => singular,
        _ => word,
    }
}

/// A verb and what follows it, without any "not", and whether there was one.
fn without_not<'a>(word: &'a str, rest: &'a str) -> (&'a str, &'a str, bool) {
    let contracted = word.strip_suffix("n't").or(word.strip_suffix("n’t"));
    match (contracted, next_word(rest.trim_start())) {
        (Some("ca"), _) => ("can", rest, true),
        (Some("wo"), _) => ("will", rest, true),
        (Some(verb), _) => (verb, rest, true),
        _ if word == "cannot" => ("can", rest, true),
        (_, ("not", after)) => (word, after, true),
        _ => (word, rest, false),
    }
}
