//! What tools need from inside the engine. A game needs none of it.
//!
//! | To | Use |
//! |---|---|
//! | Count what a world holds | [`Rulebook::census`](crate::Rulebook::census) |
//! | List its rules in words | [`Rulebook::rules`](crate::Rulebook::rules) |
//! | Find what a rule costs | [`Society::count_rule`](crate::Society::count_rule) |
//! | Find the rules that grow with the cast | [`Rulebook::growing_rules`](crate::Rulebook::growing_rules) |
//! | Find content that play never reaches | [`Coverage`] |
//! | Explain a happening | [`rules_behind`], [`untold_signals`] |
//! | Act on what a person typed | [`matching`], [`apply_effects`] |
//! | Hand a world to translators and actors | [`catalogue`], [`has_grammar`], [`recording_script`] |
//! | Try one piece of a world | [`run_test_in`], [`rehearse_beat`], [`rehearse_reaction`] |
//!
//! The `cif_authoring` crate builds a console, reports and a JSON protocol on these.

mod census;
mod coverage;
mod effects;
mod firings;
mod locales;
pub mod matching;
mod rehearsal;
pub(crate) mod scenario;

pub use self::{
    census::{Census, RuleInfo, RuleKind},
    coverage::Coverage,
    effects::apply_effects,
    firings::{rules_behind, untold_signals},
    locales::{catalogue, has_grammar, recording_script},
    rehearsal::{rehearse_beat, rehearse_reaction},
    scenario::run_test_in,
};
pub use crate::translate::recording::Take;
