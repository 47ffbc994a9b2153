//! What an editor asks of a world that is being typed. It speaks in paths within the world and byte
//! offsets, and knows nothing of any editor's protocol.

mod analysis;
mod complete;
mod hover;
mod reading;

pub use self::analysis::Analysis;
pub use self::complete::{Completion, CompletionKind, Completions, complete};
pub use self::hover::{Hover, hover};
