//! What an editor asks of a world that is being typed. It speaks in paths within the world and byte
//! offsets, and knows nothing of any editor's protocol.

mod analysis;
mod colours;
mod complete;
mod fixes;
mod hover;
mod outline;
mod parts;
mod reading;
mod runnables;
mod tokens;

pub use self::{
    analysis::Analysis,
    colours::{Colour, Coloured, colours},
    complete::{Completion, CompletionKind, Completions, complete},
    fixes::{Fix, fixes},
    hover::{Hover, hover},
    outline::{Heading, outline},
    runnables::{Runnable, run, runnables},
};
