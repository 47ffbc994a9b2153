//! Joins an author's text and the words of tags, with the right capitals and spaces at the seams.

use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{GeneralCategory, QuotationMark, SentenceTerminal, TerminalPunctuation},
};

use crate::rulebook::text::capitalised;

/// Abbreviations whose full stop ends no sentence.
const ABBREVIATIONS: &str = "cf. e.g. i.e. vs. Dr. Mr. Mrs. Ms.";
/// Those whose full stop may. After one, an author's own words keep the case that they have.
const DOUBTFUL: &str = "a.m. p.m. etc. Jr. Sr. St.";

/// Text in the making.
pub(super) struct Prose {
    text: String,
    /// Whether a tag that opens the text is capitalised.
    opens_sentence: bool,
    /// What has been passed since the last words were added.
    seam: Seam,
}

#[derive(Clone, Copy, PartialEq)]
enum Seam {
    None,
    /// The start of a tag, which may be a choice among the author's words.
    Opening {
        is_authored: bool,
    },
    /// The end of a tag.
    Closing,
    /// A tag that gave nothing.
    Gap,
}

impl Prose {
    pub(super) fn new(opens_sentence: bool) -> Self {
        Self {
            text: String::new(),
            opens_sentence,
            seam: Seam::None,
        }
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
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
            Seam::None | Seam::Closing => Seam::Closing,
        };
    }

    pub(super) fn push(&mut self, mut words: &str) {
        if self.seam != Seam::None && self.wants_no_space() {
            words = words.trim_start_matches(' ');
        }
        if words.is_empty() {
            return;
        }
        match std::mem::replace(&mut self.seam, Seam::None) {
            Seam::Opening { is_authored: true } if ends_in(self.text.trim_end(), DOUBTFUL) => {}
            Seam::Opening { .. } if self.is_at_sentence_start(words) => {
                return self.text.push_str(&capitalised(words));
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
        let trails_off = before.ends_with("..") || ends_in(before, ABBREVIATIONS);
        let ends_sentence = CodePointSetData::new::<SentenceTerminal>().contains(last);
        between.contains('\n') || ends_sentence && !trails_off && (is_set_off || !last.is_ascii())
    }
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
