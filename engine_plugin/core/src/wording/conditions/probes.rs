//! Puts a test on one fact into words in any language, with its window.

use super::Conditions;
use crate::{
    rulebook::logic::{Asks, Probe},
    syntax::operators::Window,
    wording::{
        english::{clause::Aspect, messages},
        facts::Flag,
    },
};

impl Conditions<'_> {
    /// Says that a test holds at some step of its window, or else at none.
    pub(super) fn probe(&self, probe: &Probe, holds: bool) -> String {
        let narrator = self.narrator;
        let window = probe.test.window;
        let members = probe.args.map(|arg| self.who(arg));
        let kind = &narrator.book.schema[probe.types()[0]];
        let flag = Flag {
            types: probe.types(),
            is_alone: !probe.test.binary,
        };
        let is_event = matches!(probe.test.asks, Asks::Changed(..))
            || kind.flag && flag.is_deed(narrator.book);
        let is_present = window == Window::NOW && !is_event;

        let clause = match (probe.test.asks, kind.flag) {
            (Asks::Held(comparison, constant), true) => {
                let is_set = comparison.holds(1, constant.into());
                if is_present || is_event && is_set {
                    let said = narrator.flag(
                        flag,
                        if is_set == holds {
                            Aspect::Is
                        } else {
                            Aspect::IsNot
                        },
                        members,
                    );
                    return self.during(said, window, is_event);
                }
                narrator.flag(
                    flag,
                    if is_set { Aspect::Was } else { Aspect::WasNot },
                    members,
                )
            }
            (Asks::Changed(_, 1..), true) => narrator.flag(flag, Aspect::Began, members),
            (Asks::Changed(..), true) => narrator.flag(flag, Aspect::Ended, members),
            (Asks::Held(comparison, constant), false) if is_present && !holds => {
                return self.compared(
                    &narrator.number(kind, members),
                    comparison.negated(),
                    None,
                    constant,
                );
            }
            (Asks::Held(comparison, constant), false) => {
                self.compared(&narrator.number(kind, members), comparison, None, constant)
            }
            (Asks::Changed(least, most), false) => {
                let (message, by) = match (least, -most) {
                    (1, _) => (&messages::ROSE, 1),
                    (2.., _) => (&messages::ROSE_BY_AT_LEAST, least),
                    (_, 1) => (&messages::FELL, 1),
                    (_, by) => (&messages::FELL_BY_AT_LEAST, by),
                };
                narrator.say(
                    message,
                    &[
                        ("number", (&narrator.number(kind, members)).into()),
                        ("n", i64::from(by).into()),
                    ],
                )
            }
        };
        let clause = self.during(clause, window, is_event);
        if holds {
            clause
        } else {
            narrator.wrap(&messages::NOT_TRUE, &clause)
        }
    }

    /// A clause with its window. An event needs none for all of history, and a state none for the present.
    pub(super) fn during(&self, clause: String, window: Window, is_event: bool) -> String {
        let (message, first, last) = match (window.newest, window.oldest) {
            (0, Some(0)) if is_event => (&messages::THIS_STEP, 0, 0),
            (0, None) if !is_event => (&messages::AT_SOME_POINT, 0, 0),
            (0, Some(0) | None) => return clause,
            (0, Some(oldest)) => (&messages::WITHIN, oldest, 0),
            (newest, None) => (&messages::AT_LEAST_AGO, newest, 0),
            (newest, Some(oldest)) => (&messages::BETWEEN_AGO, newest, oldest),
        };
        let [first, last] = [first, last].map(|steps| i64::from(steps).into());
        self.narrator.say(
            message,
            &[("clause", (&clause).into()), ("n", first), ("m", last)],
        )
    }
}
