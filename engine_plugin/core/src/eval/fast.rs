//! The fast evaluator.
//!
//! What a rule asks is a question about one member or one pair, and most rules share their
//! questions. So each distinct question has an answer that is kept, and a change updates only the
//! answers that it reaches.
//!
//! Once for each world, [`program`] builds the tables:
//!
//! | Module | Builds |
//! |---|---|
//! | [`questions`] | The list of distinct questions, and where the answer to each is kept |
//! | [`lower`] | A [`plan`] for each query: bits to check, and joins that follow sparse ties |
//! | [`reach`] | For each kind of change, the way from it to the answers that depend on it |
//! | [`sieve`] | All influence rules merged, so that a pair meets only those that it can satisfy |
//! | [`exchanges`] | The same for the rules of exchanges, and the search for the best third role |
//!
//! For each story, the [`index`] keeps the answers. Those that one timeline or one memory settles
//! are bits, updated on every write, and on the steps at which a window is known to move. Those
//! that take a join are in a [`memo`], worked out when first asked for and dropped when a change
//! reaches them. [`run`] evaluates plans against both. Nothing is kept for a pair with no tie.

mod bits;
pub(super) mod exchanges;
pub(crate) mod growth;
pub(super) mod index;
mod lower;
mod memo;
mod plan;
pub(crate) mod program;
mod questions;
mod reach;
pub(super) mod rescore;
pub(super) mod run;
mod sieve;
mod strangers;
pub(crate) mod watch;
