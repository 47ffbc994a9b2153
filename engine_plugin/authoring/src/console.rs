//! A text console on a society. Its `help` command lists the others.
//!
//! ```
//! # let world = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/wave.ron"));
//! # let sources = cif_core::Sources::default().with("world.ron", world);
//! # let rulebook = std::sync::Arc::new(cif_core::Rulebook::compile(sources)?);
//! # let mut society = cif_core::Society::new(rulebook, 0);
//! use cif_authoring::console::Console;
//!
//! let mut console = Console::default();
//! console.run(&mut society, "play ada bo wave")?;
//! assert_eq!(console.run(&mut society, "query friends(@ada, x)")?, "true x=bo");
//! assert_eq!(console.run(&mut society, "undo")?, "back at step 0");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod changes;
mod hindsight;
mod questions;
mod reply;
mod report;
mod words;

use std::{
    io::{self, BufRead},
    iter, mem, ptr,
};

use cif_core::{Error, LocaleInfo, Name, Rulebook, Society, syntax::is_word_char};

pub use self::reply::Reply;
use self::{
    changes::{CHANGES, act},
    questions::ask,
    reply::whole,
    words::Words,
};
use crate::lines::{self, BadLine, LONGEST_REQUEST};

/// How many changes can be taken back.
const UNDO_DEPTH: usize = 1000;

/// Each command's name, arguments and purpose.
const COMMANDS: [(&str, &str, &str); 31] = [
    ("cast", "", "list the members"),
    ("facts", "[WHO]", "list what differs from its default"),
    ("set", "EFFECT", "change a fact: set friends(@a, @b)"),
    (
        "query",
        "CONDITIONS",
        "list every binding: query friends(x, y) and shy(y)",
    ),
    (
        "value",
        "EXPRESSION",
        "work out a number: value average(x: warmth(x, @a))",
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
    (
        "report",
        "NAME: EFFECTS[; …]",
        "log a happening: report theft: stole(x, y); by x=A; about y=B; seen by C; private",
    ),
    ("triggers", "", "run the triggers and reactions"),
    ("step", "[N]", "let steps pass"),
    ("undo", "", "take back the last change"),
    ("history", "[WHO]", "list what has happened"),
    (
        "causes",
        "[#ID|FACT] [as WHO] [within N|all]",
        "how things came to a happening, a fact or the last exchange",
    ),
    (
        "consequences",
        "#ID [as WHO] [within N|all]",
        "what came of a happening",
    ),
    (
        "storylines",
        "[WHO]",
        "list the storylines that are complete or under way",
    ),
    (
        "storyline",
        "ID [WHO…]",
        "tell a storyline, or say why it has not come about",
    ),
    ("plan", "WHO", "what someone is up to"),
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
    ("spawn", "TEMPLATE", "add a character made from a template"),
    (
        "locale",
        "[ID]",
        "list the languages, or tell the story in one",
    ),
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
    pub fn reply<'a>(&mut self, society: &'a mut Society, line: &str) -> Result<Reply<'a>, Error> {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            return Ok(Box::new(iter::empty()));
        }

        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let command = command.to_lowercase();
        let rest = rest.trim();
        if command == "undo" {
            self.undo(society)?;
            return Ok(whole(&format!("back at step {}", society.step())));
        }

        if command == "locale" {
            if !rest.is_empty() {
                society.set_locale(rest)?;
            }
            return Ok(whole(&locales(society.rulebook())));
        }

        let Some(&(_, arguments, _)) = COMMANDS.iter().find(|(name, ..)| *name == command) else {
            let known = COMMANDS.map(|(name, ..)| name);
            return Err(Error::unknown("command", &command, known));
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
        let mut after = society.clone();
        let result = change(&mut after)?;

        self.undo.push(mem::replace(society, after));
        self.undo
            .drain(..self.undo.len().saturating_sub(UNDO_DEPTH));
        Ok(result)
    }

    /// Takes back the last change, keeping the society's current rulebook and language.
    pub fn undo(&mut self, society: &mut Society) -> Result<(), Error> {
        let earlier = self
            .undo
            .pop()
            .ok_or_else(|| Error::Invalid("there is nothing to undo".to_owned()))?;

        let book = society.rulebook().clone();
        *society = if ptr::eq(earlier.rulebook().sources(), book.sources()) {
            earlier
        } else {
            earlier.reloaded(book.clone())?.society
        };
        society.set_locale(book.locale())?;
        Ok(())
    }

    /// Where the word being typed at the end of `line` starts, and the words that it could become.
    pub fn complete(society: &Society, line: &str) -> (usize, Vec<String>) {
        let before = line.trim_end_matches(is_word_char);
        let typed = Name::fold(&line[before.len()..]);

        let mut options = words_after(society, before);
        options.retain(|option| Name::fold(option).starts_with(&typed));
        (before.len(), options)
    }
}

/// The next line of a script of commands, trimmed, or `None` at its end.
///
/// A line that is over 16 MiB or is not UTF-8 gives the inner error, and reading can go on.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, Error>>> {
    let line = lines::read(input, LONGEST_REQUEST)?;
    Ok(line.map(|line| match line {
        Ok(line) => Ok(lines::trim(&line).to_owned()),
        // Nothing reads a comment, so it may be in any encoding.
        Err(BadLine::NotUtf8(start)) if lines::trim(&start).starts_with('#') => Ok("#".to_owned()),
        Err(bad) => Err(Error::Invalid(bad.to_string())),
    }))
}

/// The current locale, and then the others.
fn locales(book: &Rulebook) -> String {
    let row = |it: &LocaleInfo| format!("\n{:8}{}", it.id, it.name);
    format!(
        "told in {}{}",
        book.locale(),
        String::from_iter(book.locales().iter().map(row))
    )
}

/// Every word that could follow the start of a line.
fn words_after(society: &Society, before: &str) -> Vec<String> {
    let book = society.rulebook();
    let types = || -> Vec<String> { book.types().iter().map(|it| it.key.to_string()).collect() };
    let members =
        || -> Vec<String> { society.members().map(|(_, it)| it.id.to_string()).collect() };

    let words: Vec<&str> = before.split_whitespace().collect();
    match words[..] {
        [] => COMMANDS.map(|(name, ..)| name.to_owned()).to_vec(),
        ["set" | "query" | "value", ..] | ["causes"] if !before.ends_with('@') => types(),
        ["report", ..] if !before.ends_with('@') => match before.rsplit_once(';') {
            Some((_, clause)) if clause.trim().is_empty() => {
                report::CLAUSES.map(str::to_owned).to_vec()
            }
            Some(_) => members(),
            None if before.contains(':') => types(),
            None => Vec::new(),
        },
        ["storyline"] => book
            .storylines()
            .iter()
            .map(|it| it.id.to_string())
            .collect(),
        ["locale"] => book.locales().iter().map(|it| it.id.to_string()).collect(),
        ["spawn"] => book.templates().map(Name::to_string).collect(),
        ["why" | "whynot" | "play", _, _] => {
            let exchanges = book.exchanges().iter();
            exchanges.map(|it| it.name.to_string()).collect()
        }
        ["begin"] => {
            let conversations = book.conversations().iter();
            conversations.map(|it| it.name.to_string()).collect()
        }
        _ => members(),
    }
}
