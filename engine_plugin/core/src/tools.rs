//! What authoring tools need, shared by the `cif` command and anything like it.

mod census;
mod console;
mod scenario;

pub use census::{Census, Coverage, RuleInfo, RuleKind};
pub use console::Console;
pub use scenario::TestResult;
