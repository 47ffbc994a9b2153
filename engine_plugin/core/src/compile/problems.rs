//! Collects mistakes, so that compiling can go on after one.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, BTreeSet},
};

use super::recorder::Recorder;
use crate::{
    diagnostic::{Parsed, Problem, Severity},
    limits,
    span::Span,
};

/// How many ids of the cast may be compared with misspelt ones in all.
const SPELLING_COMPARISONS: usize = 1 << 22;

/// What compiling has found so far, and the running totals that bound its work.
/// Every field and context shares it, hence the cells.
#[derive(Default)]
pub(super) struct Problems {
    found: RefCell<Vec<Problem>>,
    errors: Cell<usize>,
    asks_memory: Cell<bool>,
    /// Bytes that have been compiled once more, for another parent or rule.
    repeated_bytes: Cell<usize>,
    spelling_comparisons: Cell<usize>,
    pub recorder: Recorder,
}

impl Problems {
    pub(super) fn new(recorder: &Recorder) -> Self {
        Self {
            recorder: recorder.clone(),
            ..Self::default()
        }
    }

    pub(super) fn push(&self, problem: Problem) {
        if problem.severity == Severity::Error {
            self.errors.set(self.errors.get() + 1);
        }
        self.found.borrow_mut().push(problem);
    }

    /// Reports a problem, and returns `None` for the caller to pass on.
    pub(super) fn fail<T>(&self, problem: Problem) -> Option<T> {
        self.push(problem);
        None
    }

    /// [`fail`](Self::fail), for an error with no help.
    pub(super) fn error<T>(&self, span: Span, message: impl Into<String>) -> Option<T> {
        self.fail(Problem::error(span, message))
    }

    /// What was parsed, or `None` once its mistake is reported.
    pub(super) fn check<T>(&self, parsed: Parsed<T>) -> Option<T> {
        match parsed {
            Ok(value) => Some(value),
            Err(problem) => self.fail(problem),
        }
    }

    pub(super) fn errors(&self) -> usize {
        self.errors.get()
    }

    /// Notes that some rule reads or passes on memories.
    pub(super) fn note_memory(&self) {
        self.asks_memory.set(true);
    }

    pub(super) fn asks_memory(&self) -> bool {
        self.asks_memory.get()
    }

    /// Charges for compiling `bytes` once more, and says whether that is within
    /// the limit. Only the charge that crosses the limit is reported.
    pub(super) fn charge_repeat(&self, bytes: usize, span: Span) -> bool {
        let before = self.repeated_bytes.get();
        let after = before.saturating_add(bytes);
        self.repeated_bytes.set(after);

        if after <= limits::REPEATED_BYTES {
            return true;
        }
        if before <= limits::REPEATED_BYTES {
            let message = format!(
                "shared nodes and the conditions of microtheories come to more than {} MB, \
                 counting each use",
                limits::REPEATED_BYTES >> 20
            );
            self.push(Problem::error(span, message));
        }
        false
    }

    /// Charges for searching a cast of this size for the id that was meant, and
    /// says whether to search. Without a bound, a mistake in every member would
    /// take time that grows with the square of the cast.
    pub(super) fn charge_spelling(&self, cast: usize) -> bool {
        let total = self.spelling_comparisons.get().saturating_add(cast);
        self.spelling_comparisons.set(total);
        total <= SPELLING_COMPARISONS
    }

    /// All the errors, and the warnings that none can have caused. `items` has
    /// the span of each top-level item, and whether others rest on it.
    ///
    /// What has an error is left out of its item, which makes the rest look odd.
    pub(super) fn into_trusted(self, items: &[(Span, bool)]) -> Vec<Problem> {
        let starts: BTreeMap<_, _> = (0..)
            .zip(items)
            .map(|(at, (span, _))| ((span.file, span.start), at))
            .collect();
        let item_of = |problem: &Problem| {
            let Span { file, start, .. } = problem.span;
            let (_, &at) = starts.range((file, 0)..=(file, start)).next_back()?;
            Some::<usize>(at)
        };

        let mut found = self.into_vec();
        let is_error = |problem: &Problem| problem.severity == Severity::Error;
        let errors = found.iter().filter(|problem| is_error(problem));
        let faulty: BTreeSet<usize> = errors.filter_map(item_of).collect();
        let are_all_in_doubt = faulty.iter().any(|&at| items[at].1);
        found.retain(|problem| {
            let is_in_doubt = item_of(problem).is_some_and(|at| faulty.contains(&at));
            is_error(problem) || !(is_in_doubt || are_all_in_doubt)
        });
        found
    }

    pub(super) fn into_vec(self) -> Vec<Problem> {
        self.found.into_inner()
    }
}
