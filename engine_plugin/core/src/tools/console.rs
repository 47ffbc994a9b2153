//! A text console on a society.

mod changes;
mod questions;
mod reply;
mod words;

use self::{
    changes::{CHANGES, act},
    questions::ask,
    reply::{Reply, whole},
    words::Words,
};
use crate::{error::Error, name::Name, society::Society};

/// Each command's name, arguments and purpose.
const COMMANDS: [(&str, &str, &str); 22] = [
    ("cast", "", "list the members"),
    ("facts", "[WHO]", "list what differs from its default"),
    ("set", "EFFECT", "change a fact: set friends(@a, @b)"),
    (
        "query",
        "CONDITIONS",
        "list every binding: query friends(x, y) and shy(y)",
    ),
    ("volitions", "A B", "what A wants from B"),
    ("offers", "A B", "A's exchanges toward B, ranked"),
    ("why", "A B EXCHANGE|INTENT", "the reasons on both sides"),
    ("whynot", "A B EXCHANGE", "why it is not on offer"),
    (
        "play",
        "A B EXCHANGE [ROLE=WHO]",
        "take a turn: play, run triggers, step",
    ),
    ("auto", "", "let the characters take a turn"),
    ("triggers", "", "run the triggers"),
    ("step", "[N]", "let steps pass"),
    ("undo", "", "take back the last change"),
    ("history", "[WHO]", "list what has happened"),
    ("knows", "WHO", "list someone's memories"),
    ("needs", "WHO", "list how pressing someone's needs are"),
    ("begin", "CONVERSATION with A B…", "open a conversation"),
    (
        "choices",
        "WHO",
        "what could come next in WHO's conversation",
    ),
    (
        "speak",
        "WHO [N]",
        "play the Nth choice, or let them choose",
    ),
    ("interrupt", "WHO", "end WHO's conversation"),
    ("stage", "WHO on|off", "move someone on or off stage"),
    ("help", "", "list the commands"),
];

/// Runs typed commands on a society, and remembers how to undo them. Names match whatever their
/// case, accents and punctuation.
#[derive(Clone, Debug, Default)]
pub struct Console {
    undo: Vec<Society>,
}

impl Console {
    /// Runs one line, and returns what to print.
    pub fn run(&mut self, society: &mut Society, line: &str) -> Result<String, Error> {
        Ok(self.reply(society, line)?.collect())
    }

    /// Like [`run`](Self::run), but gives the text in pieces, so that a list of millions of lines
    /// is never held whole.
    #[doc(hidden)]
    pub fn reply<'a>(&mut self, society: &'a mut Society, line: &str) -> Result<Reply<'a>, Error> {
        let (command, rest) = line
            .trim()
            .split_once(char::is_whitespace)
            .unwrap_or((line.trim(), ""));
        let (command, rest) = (command.to_lowercase(), rest.trim());
        if command == "undo" {
            self.undo(society)?;
            return Ok(whole(&format!("back at step {}", society.step())));
        }
        let Some(&(_, arguments, _)) = COMMANDS.iter().find(|(name, ..)| *name == command) else {
            return if command.is_empty() || command.starts_with('#') {
                Ok(Box::new(std::iter::empty()))
            } else {
                Err(Error::unknown(
                    "command",
                    &command,
                    COMMANDS.map(|(name, ..)| name),
                ))
            };
        };
        let words = Words {
            all: rest.split_whitespace().collect(),
            rest,
            usage: format!("{command} {arguments}"),
        };
        if CHANGES.contains(&command.as_str()) {
            let text = self.change(society, |society| act(society, &command, &words))?;
            Ok(whole(&text))
        } else {
            ask(society, &command, &words)
        }
    }

    /// Makes a change that [`undo`](Self::undo) can take back. If it fails, nothing changes.
    pub fn change<T>(
        &mut self,
        society: &mut Society,
        change: impl FnOnce(&mut Society) -> Result<T, Error>,
    ) -> Result<T, Error> {
        const KEPT: usize = 1000;
        let mut after = society.clone();
        let result = change(&mut after)?;
        self.undo.push(std::mem::replace(society, after));
        self.undo.drain(..self.undo.len().saturating_sub(KEPT));
        Ok(result)
    }

    /// Takes back the last change, keeping the society's current rulebook.
    pub fn undo(&mut self, society: &mut Society) -> Result<(), Error> {
        let earlier = self
            .undo
            .pop()
            .ok_or_else(|| Error::Invalid("there is nothing to undo".to_owned()))?;
        let same_world = std::sync::Arc::ptr_eq(earlier.rulebook(), society.rulebook());
        *society = if same_world {
            earlier
        } else {
            earlier.reloaded(society.rulebook().clone())?.society
        };
        Ok(())
    }

    /// Where the word being typed at the end of `line` starts, and the words that it could become.
    pub fn complete(society: &Society, line: &str) -> (usize, Vec<String>) {
        let start = line.trim_end_matches(crate::name::is_word_char).len();
        let (before, typed, book) = (
            line[..start].split_whitespace().collect::<Vec<&str>>(),
            Name::fold(&line[start..]),
            society.rulebook(),
        );
        let members = || {
            society
                .members()
                .map(|(_, profile)| profile.id.to_string())
                .collect()
        };
        let options: Vec<String> = match before[..] {
            [] => COMMANDS
                .iter()
                .map(|(name, ..)| (*name).to_owned())
                .collect(),
            ["set" | "query", ..] if !line[..start].ends_with('@') => book
                .types()
                .iter()
                .map(|kind| kind.key.to_string())
                .collect(),
            ["why" | "whynot" | "play", _, _] => book
                .exchanges()
                .iter()
                .map(|exchange| exchange.name.to_string())
                .collect(),
            ["begin"] => book
                .conversations()
                .iter()
                .map(|conversation| conversation.name.to_string())
                .collect(),
            _ => members(),
        };
        (
            start,
            options
                .into_iter()
                .filter(|option| Name::fold(option).starts_with(&typed))
                .collect(),
        )
    }
}
