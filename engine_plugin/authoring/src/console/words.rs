//! Reads a command's arguments.

use cif_core::{Error, MemberId, Move, Society, inspect::matching, limits};

/// What was typed after a command's name.
pub(super) struct Words<'a> {
    pub all: Vec<&'a str>,
    pub rest: &'a str,
    pub usage: String,
}

impl Words<'_> {
    pub(super) fn misuse(&self) -> Error {
        Error::Invalid(format!("usage: {}", self.usage))
    }

    /// All that was typed, which must be something.
    pub(super) fn text(&self) -> Result<&str, Error> {
        if self.rest.is_empty() {
            Err(self.misuse())
        } else {
            Ok(self.rest)
        }
    }

    pub(super) fn member(&self, society: &Society, at: usize) -> Result<MemberId, Error> {
        matching::member(society, self.all.get(at).ok_or_else(|| self.misuse())?)
    }

    pub(super) fn maybe_member(&self, society: &Society) -> Result<Option<MemberId>, Error> {
        self.all
            .first()
            .map(|_| self.member(society, 0))
            .transpose()
    }

    pub(super) fn number(&self, at: usize) -> Result<Option<usize>, Error> {
        let number = |word: &&str| {
            word.parse()
                .ok()
                .filter(|number| (1..=limits::STEPS as usize).contains(number))
                .ok_or_else(|| self.misuse())
        };
        self.all.get(at).map(number).transpose()
    }

    /// The words after the pair, apart from `role=who`.
    pub(super) fn title(&self) -> Result<String, Error> {
        let words: Vec<&str> = self
            .all
            .iter()
            .skip(2)
            .copied()
            .filter(|word| !word.contains('='))
            .collect();
        if words.is_empty() {
            Err(self.misuse())
        } else {
            Ok(words.join(" "))
        }
    }

    pub(super) fn the_move(&self, society: &Society) -> Result<Move, Error> {
        let initiator = self.member(society, 0)?;
        let responder = self.member(society, 1)?;
        let exchange = matching::exchange(society, &self.title()?)?;

        let mut the_move = Move::new(initiator, responder, exchange);
        for (role, who) in self.all.iter().filter_map(|word| word.split_once('=')) {
            the_move = the_move.with(role, matching::member(society, who)?);
        }
        Ok(the_move)
    }
}
