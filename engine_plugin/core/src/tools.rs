//! What authoring tools need, shared by the `cif` command and the workbench.

mod census;
mod console;
mod coverage;
mod firings;
pub mod matching;
pub(crate) mod scenario;
pub mod transcript;

pub use census::{Census, RuleInfo, RuleKind};
pub use console::Console;
pub use coverage::Coverage;
pub use firings::rules_behind;
