//! Puts a test on one fact into words, with its window.

use super::English;
use crate::{
    rulebook::logic::{Asks, Probe},
    syntax::operators::{Comparison, Window},
    wording::english::{
        clause::Aspect,
        facts::{FlagWords, number},
    },
};

impl English<'_> {
    /// Says that a test holds at some step of its window, or else at none.
    pub(super) fn probe(&self, probe: &Probe, holds: bool) -> String {
        let window = probe.test.window;
        let is_event = self.is_event(probe);
        let when = match window {
            Window::NOW if is_event => " this step".to_owned(),
            Window::NOW => String::new(),
            Window::EVER if is_event || !holds => String::new(),
            Window::EVER if self.speaks_of_nobody(probe) => " at any point".to_owned(),
            Window::EVER => " at some point".to_owned(),
            _ => during(window),
        };
        let is_present = window == Window::NOW && !is_event;
        self.without_window(probe, is_present, holds) + &when
    }

    /// One step of an ordered condition, or something that is counted.
    pub(super) fn in_turn(&self, probe: &Probe) -> String {
        self.happened(probe, "")
    }

    /// That something happened, with some words on `how_often` before its window.
    pub(super) fn happened(&self, probe: &Probe, how_often: &str) -> String {
        let when = match probe.test.window {
            Window::NOW => " this step".to_owned(),
            Window::EVER => String::new(),
            window => during(window),
        };
        self.without_window(probe, false, true) + how_often + &when
    }

    fn without_window(&self, probe: &Probe, is_present: bool, holds: bool) -> String {
        let kind = &self.book.schema[probe.types()[0]];
        if kind.flag {
            return self.flag(probe, is_present, holds);
        }
        let number = self.fill(&number(kind), probe.args);
        match probe.test.asks {
            Asks::Held(comparison, constant) => {
                let (is, comparison) = match (is_present, holds) {
                    (true, true) => ("is", comparison),
                    (true, false) => ("is", comparison.negated()),
                    (false, true) => ("was", comparison),
                    (false, false) => ("was never", comparison),
                };
                format!("{number} {is} {}{constant}", compared(comparison))
            }
            Asks::Changed(least, most) => {
                let (moved, by) = match (least > 0, holds) {
                    (true, true) => ("rose", least),
                    (true, false) => ("never rose", least),
                    (false, true) => ("fell", -most),
                    (false, false) => ("never fell", -most),
                };
                match by {
                    1 => format!("{number} {moved}"),
                    _ => format!("{number} {moved} by {by} or more"),
                }
            }
        }
    }

    fn flag(&self, probe: &Probe, is_present: bool, holds: bool) -> String {
        let mut words = self.flag_words(probe);
        if probe.args.iter().any(|&term| !self.noun(term).is_name) {
            words = words.one_sided();
        }
        let aspect = match probe.test.asks {
            Asks::Held(comparison, constant) => {
                match (comparison.holds(1, constant.into()), holds) {
                    (is_set, _) if is_present && is_set == holds => Aspect::Is,
                    _ if is_present => Aspect::IsNot,
                    (true, true) => Aspect::Was,
                    (true, false) => Aspect::WasNever,
                    (false, true) => Aspect::WasNot,
                    (false, false)
                        if probe.test.window.oldest == Some(probe.test.window.newest) =>
                    {
                        Aspect::Was
                    }
                    (false, false) => {
                        return self.fill(&words.said(Aspect::Was), probe.args) + " all along";
                    }
                }
            }
            Asks::Changed(_, 1..) if words.is_deed() && holds => Aspect::Was,
            Asks::Changed(_, 1..) if words.is_deed() => Aspect::WasNever,
            Asks::Changed(_, most) => {
                let aspect = if most > 0 {
                    Aspect::Began
                } else {
                    Aspect::Ended
                };
                return self.fill(&words.change(aspect, holds), probe.args);
            }
        };
        self.fill(&words.said(aspect), probe.args)
    }

    fn flag_words(&self, probe: &Probe) -> FlagWords {
        FlagWords::of(&self.book.schema, probe.types(), !probe.test.binary)
    }

    /// Whether it asks about something that happens, rather than how things are.
    fn is_event(&self, probe: &Probe) -> bool {
        let mut kinds = probe.types().iter().map(|&of| &self.book.schema[of]);
        matches!(probe.test.asks, Asks::Changed(..)) || kinds.all(|kind| kind.is_label())
    }

    fn speaks_of_nobody(&self, probe: &Probe) -> bool {
        let mut nouns = probe.args.iter().map(|&term| self.noun(term));
        nouns.any(|noun| !noun.is_name && noun.subject.starts_with("no"))
    }
}

/// The words that go between "is" and a number.
pub(super) fn compared(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "below ",
        Comparison::AtMost => "at most ",
        Comparison::Equal => "",
        Comparison::Unequal => "not ",
        Comparison::AtLeast => "at least ",
        Comparison::Greater => "above ",
    }
}

/// A window that is neither this step nor all of history, after a space.
pub(super) fn during(Window { newest, oldest }: Window) -> String {
    match (newest, oldest) {
        (0, Some(1)) => " this step or the last".to_owned(),
        (0, Some(oldest)) => format!(" in the last {oldest} steps"),
        (1, None) => " before this step".to_owned(),
        (_, None) => format!(" {newest} or more steps ago"),
        (1, Some(1)) => " one step ago".to_owned(),
        (_, Some(oldest)) if oldest == newest => format!(" {newest} steps ago"),
        (_, Some(oldest)) => format!(" between {newest} and {oldest} steps ago"),
    }
}
