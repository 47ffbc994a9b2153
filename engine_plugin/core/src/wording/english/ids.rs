//! Guesses a sentence from an id, for a type whose author gave it no `says`.

use super::{
    is_among, is_preposition,
    verbs::{base, is_past, is_vowel},
};
use crate::rulebook::schema::Direction;

/// Nouns that no ending gives away.
const NOUNS: &str = "adult ally aunt bard boss bully captain cheat chef child clown cook couple \
    cousin coward criminal crush cynic diva drunkard enemy fan flirt fool friend geek genius ghost \
    gossip goth grudge guard guest hero host hothead husband idiot introvert extrovert jock judge \
    king klutz knight liar lord mage merchant monk nerd orphan parent pet priest prince princess \
    queen rebel rival rogue scholar servant sibling slob snob son spouse spy star student suspect \
    thief uncle vampire victim villain ward wife witch witness wizard";
const NOUN_ENDINGS: [&str; 4] = ["er", "or", "ist", "ian"];

/// Adjectives that no ending gives away, or that end as nouns and verbs do.
const ADJECTIVES: &str = "bad bitter chipper clever cold cruel eager fair good harsh inferior \
    junior kind major mean minor nice polite poor proper rude senior sinister slender sober somber \
    super superior sweet tender unfair unkind warm wicked";
const ADJECTIVE_ENDINGS: [&str; 8] = ["al", "ful", "ic", "ile", "ish", "ive", "less", "ous"];

/// Things that one has with no "a".
const MASS_NOUNS: &str = "access food gold hope influence luck magic money power proof time work";

/// States that are shaped like deeds.
const FEELINGS: &str = "annoyed ashamed attracted devoted disappointed engaged indebted infatuated \
    interested married obsessed related scared";

/// Words that need a preposition before the other person, by that preposition.
const LINKS: [(&str, &str); 6] = [
    ("at", "angry laughed mad shouted smiled winked"),
    ("from", "borrowed stole"),
    ("in", "confided disappointed interested"),
    (
        "of",
        "afraid ashamed fond jealous proud scared suspicious wary",
    ),
    (
        "to",
        "apologised apologized attracted confessed devoted engaged indebted lied listened married \
         proposed related spoke talked waved",
    ),
    (
        "with",
        "agreed annoyed argued chatted danced disagreed flirted infatuated joked obsessed \
         quarrelled traded",
    ),
];

/// The wording of a flag. A `deed` is one that is over as soon as it is done.
pub(in crate::wording) fn flag(id: &str, direction: Direction, is_deed: bool) -> String {
    let words = Words::of(id);
    match direction {
        Direction::Undirected => format!("{{a}} {}", words.about_one(is_deed)),
        Direction::Directed if is_deed => format!("{{a}} {}", words.done_to_another()),
        Direction::Directed => format!("{{a}} {}", words.toward_another()),
        Direction::Reciprocal => format!("{{a}} and {{b}} {}", words.about_both(is_deed)),
    }
}

/// The wording of a number.
pub(in crate::wording) fn number(id: &str, direction: Direction) -> String {
    let words = Words::of(id);
    let all = &words.all;
    match direction {
        Direction::Undirected => format!("{{a's}} {all}"),
        Direction::Directed if is_preposition(words.last()) => format!("{{a's}} {all} {{b}}"),
        Direction::Directed => format!("{{a's}} {all} toward {{b}}"),
        Direction::Reciprocal => format!("the {all} between {{a}} and {{b}}"),
    }
}

/// An id with spaces in it.
struct Words {
    all: String,
}

impl Words {
    fn of(id: &str) -> Self {
        let words: Vec<&str> = id.split('_').filter(|word| !word.is_empty()).collect();
        Self {
            all: words.join(" "),
        }
    }

    fn first(&self) -> &str {
        self.all.split(' ').next().unwrap_or_default()
    }

    fn last(&self) -> &str {
        self.all.rsplit(' ').next().unwrap_or_default()
    }

    /// Whether it opens with a verb in the present, as `fears_herons` does.
    fn is_predicate(&self) -> bool {
        let is_verb = base(self.first()).is_some_and(|base| !is_noun(&base) || base == "suspect");
        is_verb || is_among(self.first(), "is was can cannot will")
    }

    fn is_past(&self) -> bool {
        is_past(self.first()) && !is_adjective(self.first())
    }

    fn link(&self) -> Option<&'static str> {
        let found = LINKS.iter().find(|(_, words)| is_among(&self.all, words));
        found.map(|&(link, _)| link)
    }

    /// It as it follows "is": with "a" if it names a kind of person.
    fn complement(&self) -> String {
        let is_phrase = self.all.split(' ').any(is_preposition) || self.first().ends_with("ing");
        if is_noun(self.last()) && !is_phrase {
            with_article(&self.all)
        } else {
            self.all.clone()
        }
    }

    fn about_one(&self, is_deed: bool) -> String {
        let all = &self.all;
        if let Some(thing) = all.strip_prefix("has ")
            && !(thing.contains(' ') || thing.ends_with('s') || is_past(thing))
            && !is_among(thing, MASS_NOUNS)
        {
            return format!("has {}", with_article(thing));
        }
        if self.is_predicate() || is_deed && self.is_past() {
            return all.clone();
        }
        let is = if is_deed { "was" } else { "is" };
        format!("{is} {}", self.complement())
    }

    fn done_to_another(&self) -> String {
        let all = &self.all;
        if let Some(link) = self.link() {
            let was = if self.is_past() { "" } else { "was " };
            format!("{was}{all} {link} {{b}}")
        } else if self.is_past() || self.is_predicate() {
            format!("{all} {{b}}")
        } else if is_preposition(self.last()) {
            format!("was {all} {{b}}")
        } else if is_adjective(all) {
            format!("was {all} to {{b}}")
        } else {
            format!("did something to {{b}} that counts as “{all}”")
        }
    }

    fn toward_another(&self) -> String {
        let all = &self.all;
        if let Some(link) = self.link() {
            let is = if is_among(all, FEELINGS) || !self.is_past() {
                "is "
            } else {
                ""
            };
            format!("{is}{all} {link} {{b}}")
        } else if self.is_predicate() {
            format!("{all} {{b}}")
        } else if is_preposition(self.last()) {
            match self.last() {
                _ if !is_noun(self.first()) => format!("is {all} {{b}}"),
                "on" | "against" => format!("has {} {{b}}", with_article(all)),
                _ => format!("is {} {{b}}", with_article(all)),
            }
        } else if base(self.last()).is_some_and(|one| is_noun(&one)) {
            format!("is {all} with {{b}}")
        } else if self.is_past() {
            format!("has {all} {{b}}")
        } else if is_noun(self.last()) {
            format!("is {{b's}} {all}")
        } else if self.first().ends_with("ing") {
            format!("is {all} {{b}}")
        } else if is_adjective(all) {
            format!("is {all} toward {{b}}")
        } else {
            format!("feels “{all}” toward {{b}}")
        }
    }

    fn about_both(&self, is_deed: bool) -> String {
        match is_deed {
            true if self.is_past() => self.all.clone(),
            true => format!("were {}", self.complement()),
            false if self.is_past() && !self.first().ends_with("ed") => {
                format!("have {}", self.all)
            }
            false => format!("are {}", self.complement()),
        }
    }
}

fn is_noun(word: &str) -> bool {
    let has_ending = NOUN_ENDINGS.iter().any(|ending| word.ends_with(ending));
    let is_verb = is_among(word, "answer bother favor honor remember suffer wonder");
    is_among(word, NOUNS) || has_ending && word.len() > 4 && !is_among(word, ADJECTIVES) && !is_verb
}

fn is_adjective(word: &str) -> bool {
    let has_ending = ADJECTIVE_ENDINGS
        .iter()
        .any(|ending| word.ends_with(ending));
    is_among(word, ADJECTIVES) || (has_ending || word.ends_with('y')) && !is_among(word, NOUNS)
}

fn with_article(noun: &str) -> String {
    let article = if noun.starts_with(is_vowel) {
        "an"
    } else {
        "a"
    };
    format!("{article} {noun}")
}
