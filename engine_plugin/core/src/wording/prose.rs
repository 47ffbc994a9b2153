//! Joins an author's text and the words of tags, with the right capitals and spaces at the seams.

use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{GeneralCategory, QuotationMark, SentenceTerminal, TerminalPunctuation},
};

use super::{
    english::{ABBREVIATIONS, DOUBTFUL_ABBREVIATIONS},
    joins,
};
use crate::rulebook::{grammar::Language, text::capitalised_in};

/// Room for most texts.
const USUAL_BYTES: usize = 96;

/// Text in the making.
pub(super) struct Prose<'a> {
    text: String,
    language: &'a Language,
    /// Whether a tag that opens the text is capitalised.
    opens_sentence: bool,
    /// What has been passed since the last words were added.
    seam: Seam,
    /// Whether the last words, or the next, are a name that nothing joins.
    is_unjoined: bool,
    wants_capital: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Seam {
    None,
    /// The start of a tag, which may be a choice among the author's words.
    Opening {
        is_authored: bool,
    },
    /// The start of a tag that gives words as they are.
    Verbatim,
    /// The end of a tag.
    Closing,
    /// A tag that gave nothing.
    Gap,
}

impl<'a> Prose<'a> {
    pub(super) fn new(language: &'a Language, opens_sentence: bool) -> Self {
        Self {
            text: String::with_capacity(USUAL_BYTES),
            language,
            is_unjoined: false,
            wants_capital: false,
            opens_sentence,
            seam: Seam::None,
        }
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    /// A last tag that gave nothing leaves no space.
    pub(super) fn into_string(mut self) -> String {
        if self.seam == Seam::Gap {
            self.text.truncate(self.text.trim_end_matches(' ').len());
        }
        self.text
    }

    /// Gives the next words a capital, whatever comes before them.
    pub(super) fn ask_for_capital(&mut self) {
        self.wants_capital = true;
    }

    /// Adds words that are already as they should be, such as a title or a clause.
    pub(super) fn push_verbatim(&mut self, words: &str) {
        self.seam = Seam::Verbatim;
        self.push(words);
        self.close_tag();
    }

    /// Adds a name beside which no word is elided or contracted.
    pub(super) fn push_unjoined(&mut self, words: &str) {
        self.is_unjoined = true;
        self.push_tag(words);
        self.is_unjoined = true;
    }

    /// Adds the words for a tag.
    pub(super) fn push_tag(&mut self, words: &str) {
        self.seam = Seam::Opening { is_authored: false };
        self.push(words);
        self.close_tag();
    }

    /// Until [`close_tag`](Self::close_tag), what is added is what a tag gives.
    pub(super) fn open_tag(&mut self) {
        self.seam = Seam::Opening { is_authored: true };
    }

    pub(super) fn close_tag(&mut self) {
        self.seam = match self.seam {
            Seam::Opening { .. } | Seam::Gap => Seam::Gap,
            Seam::None | Seam::Verbatim | Seam::Closing => Seam::Closing,
        };
    }

    pub(super) fn push(&mut self, mut words: &str) {
        let is_after_nothing = self.seam == Seam::Gap && self.text.is_empty();
        if is_after_nothing
            || !matches!(self.seam, Seam::None | Seam::Verbatim) && self.wants_no_space()
        {
            words = words.trim_start_matches(' ');
        }
        if words.is_empty() {
            return;
        }
        let seam = std::mem::replace(&mut self.seam, Seam::None);
        if !words.trim().is_empty() && std::mem::take(&mut self.wants_capital) {
            return self
                .text
                .push_str(&capitalised_in(words, &self.language.id));
        }
        if let Some(rest) = self.join(seam, words) {
            return self.text.push_str(rest);
        }
        match seam {
            Seam::Opening { is_authored: true }
                if ends_in(self.text.trim_end(), DOUBTFUL_ABBREVIATIONS) => {}
            Seam::Opening { .. } if self.is_at_sentence_start(words) => {
                return self
                    .text
                    .push_str(&capitalised_in(words, &self.language.id));
            }
            Seam::Gap if clings_to_last_word(words) => {
                self.text
                    .truncate(self.text.trim_end_matches([' ', ',']).len());
            }
            // "Bob Jr." ends a sentence with its own full stop.
            Seam::Closing if self.text.ends_with('.') && !words.starts_with("..") => {
                words = words.strip_prefix('.').unwrap_or(words);
            }
            _ => {}
        }
        self.text.push_str(words);
    }

    /// Contracts or elides across a seam, if the language does so there, and returns what is left to add.
    fn join<'w>(&mut self, seam: Seam, words: &'w str) -> Option<&'w str> {
        let rules = &self.language.joins;
        let has_rules = !rules.contractions.is_empty() || !rules.elisions.is_empty();
        if !has_rules || words.trim().is_empty() || std::mem::take(&mut self.is_unjoined) {
            return None;
        }
        match seam {
            Seam::None => None,
            Seam::Opening { is_authored: false } | Seam::Verbatim => {
                joins::contract(rules, &mut self.text, words)
                    .or_else(|| joins::elide(rules, &mut self.text, words))
            }
            _ => joins::elide(rules, &mut self.text, words),
        }
    }

    /// Whether a space here would be a second one, or would follow a line break or a bracket.
    fn wants_no_space(&self) -> bool {
        let is_bracket = |mark| category(mark) == GeneralCategory::OpenPunctuation;
        let before_quote = self.text.strip_suffix(['"', '\'']);
        self.text.ends_with([' ', '\n', '“', '‘', '¿', '¡'])
            || self.text.ends_with(is_bracket)
            || before_quote.is_some_and(|before| before.is_empty() || before.ends_with(' '))
    }

    /// Whether only spaces and marks lie between some next words and the start of the text, of a
    /// line, or the end of a sentence.
    fn is_at_sentence_start(&self, words: &str) -> bool {
        let before = self.text.trim_end_matches(is_between_sentences);
        let between = &self.text[before.len()..];
        let Some(last) = before.chars().next_back() else {
            return self.opens_sentence;
        };
        // Scripts without spaces have full stops of their own.
        let is_set_off = between.contains(char::is_whitespace) || words.starts_with(' ');
        let mut own = self.language.joins.abbreviations.iter();
        let trails_off = before.ends_with("..")
            || ends_in(before, ABBREVIATIONS)
            || own.any(|it| ends_in(before, it));
        let ends_sentence = CodePointSetData::new::<SentenceTerminal>().contains(last);
        between.contains('\n') || ends_sentence && !trails_off && (is_set_off || !last.is_ascii())
    }
}

/// Whether a text ends as a sentence does, in any script.
pub(super) fn is_ended(text: &str) -> bool {
    text.ends_with(|mark| CodePointSetData::new::<SentenceTerminal>().contains(mark))
}

/// Spaces, quotation marks, brackets, dashes, and the marks that open a question or stress a word.
fn is_between_sentences(mark: char) -> bool {
    use GeneralCategory::{ClosePunctuation, DashPunctuation, OpenPunctuation};
    mark.is_whitespace()
        || matches!(
            category(mark),
            OpenPunctuation | ClosePunctuation | DashPunctuation
        )
        || CodePointSetData::new::<QuotationMark>().contains(mark)
        || "¿¡*_".contains(mark)
}

/// Whether some words open with punctuation that takes no space before it.
fn clings_to_last_word(words: &str) -> bool {
    let clings = |mark| {
        CodePointSetData::new::<TerminalPunctuation>().contains(mark)
            || category(mark) == GeneralCategory::ClosePunctuation
            || mark == '”'
    };
    let after_quote = words.strip_prefix(['"', '\'', '’']);
    let closes_quote = after_quote.is_some_and(|after| !after.starts_with(char::is_alphanumeric));
    closes_quote || words.starts_with(clings) && !words.starts_with("..")
}

fn ends_in(text: &str, words: &str) -> bool {
    let last = text.rsplit([' ', '(']).next();
    words.split(' ').any(|word| Some(word) == last)
}

fn category(mark: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(mark)
}
