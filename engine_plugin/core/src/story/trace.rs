//! A playthrough as the moves that make it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    playthrough::{Playthrough, StoryMove},
    progress::set_stage,
};
use crate::{
    error::Error,
    format::Format,
    name::Name,
    society::{Society, rulebook::Rulebook},
    syntax,
};

/// A playthrough as the moves that make it. With the same world, it replays exactly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trace {
    #[serde(default)]
    format: Format<1>,
    /// The story's id, or none for free play.
    pub story: Option<Name>,
    /// In free play, the ids of those on stage.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cast: Vec<Name>,
    /// The society's seed.
    pub seed: u64,
    /// In order.
    pub moves: Vec<StoryMove>,
}

impl Trace {
    /// A story, with no moves yet.
    pub fn story(id: impl Into<Name>, seed: u64) -> Self {
        Self {
            story: Some(id.into()),
            ..Self::free(Vec::new(), seed)
        }
    }

    /// Free play among those with these ids, with no moves yet.
    pub fn free(cast: Vec<Name>, seed: u64) -> Self {
        Self {
            format: Format,
            story: None,
            cast,
            seed,
            moves: Vec::new(),
        }
    }

    /// The same start, with these moves in place of its own.
    #[must_use]
    pub fn with_moves(&self, moves: Vec<StoryMove>) -> Self {
        Self {
            format: Format,
            story: self.story.clone(),
            cast: self.cast.clone(),
            seed: self.seed,
            moves,
        }
    }

    /// The playthrough before the first move.
    pub fn start(&self, rulebook: Arc<Rulebook>) -> Result<Playthrough, Error> {
        let mut society = Society::new(rulebook, self.seed);
        let cast: Vec<Name> = self.cast.iter().map(|id| society.id_today(id)).collect();
        for id in &cast {
            society.member(id)?;
        }
        if let Some(story) = &self.story {
            return Playthrough::new(society, story);
        }
        set_stage(&mut society, &cast)?;
        Ok(Playthrough::free(society))
    }

    /// The text of a trace file, with a move on each line.
    pub fn to_ron(&self) -> String {
        let text = ron::ser::to_string_pretty(
            self,
            ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n"),
        );
        text.expect("a trace should be plain data") + "\n"
    }

    /// Reads a trace file, with all the latitude that a world's files have. `path` is for the error.
    pub fn from_ron(path: &str, text: &str) -> Result<Self, Error> {
        let options = ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        options.from_str(text).or_else(|as_written| {
            let [tidied] = &syntax::parse(path, text)?[..] else {
                return Err(Error::Invalid(format!(
                    "{path} should hold one trace: (seed: 0, moves: […])"
                )));
            };
            options.from_str(&tidied.to_string()).map_err(|error| {
                match error.code == as_written.code {
                    true => Error::Invalid(format!("{path}:{as_written}")),
                    false => Error::Invalid(format!("{path}: {}", error.code)),
                }
            })
        })
    }
}
