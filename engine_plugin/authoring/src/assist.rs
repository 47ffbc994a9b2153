//! What an editor asks of a world that is being typed. It speaks in paths within the world and byte
//! offsets, and knows nothing of any editor's protocol.

mod analysis;

pub use self::analysis::Analysis;
