//! `cif console`.

use std::io::{self, BufWriter, IsTerminal, Write};

use cif_authoring::{
    console::{Console, read_line},
    protocol::Server,
};
use cif_core::{Error, Society};
use clap::Args;
use rustyline::{
    Context, Editor, Helper, completion::Completer, error::ReadlineError, highlight::Highlighter,
    hint::Hinter, history::DefaultHistory, validate::Validator,
};

use crate::{Outcome, Reading, complain, output::allow_closed, say};

/// A script stops after so many lines in a row whose errors could not be printed. It may never
/// print anything else, and so never learn that its output is closed too.
const MOST_UNHEARD: u32 = 100;

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    reading: Reading,
    /// The seed of the story's draws
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub(crate) fn run(options: &Options) -> Outcome {
    let mut society = Society::new(options.reading.load()?, options.seed);
    if options.reading.world.json {
        let mut input = io::stdin().lock();
        let mut out = BufWriter::new(io::stdout().lock());
        allow_closed(Server::default().serve(&mut society, &mut input, &mut out))?;
        Ok(true)
    } else if io::stdin().is_terminal() {
        interact(society)
    } else {
        let mut all_well = true;
        allow_closed(run_script(&mut society, &mut all_well))?;
        Ok(all_well)
    }
}

fn run_script(society: &mut Society, all_well: &mut bool) -> io::Result<()> {
    let mut console = Console::default();
    let mut input = io::stdin().lock();
    let mut unheard = 0;
    while let Some(line) = read_line(&mut input)? {
        let reply = match line.as_deref() {
            Ok("") => continue,
            Ok("quit" | "exit") => break,
            Ok(line) => console.reply(society, line),
            Err(error) => Err(error.clone()),
        };
        match reply {
            Ok(pieces) => {
                print(pieces)?;
                unheard = 0;
            }
            Err(error) => {
                *all_well = false;
                let told = writeln!(io::stderr(), "{}", describe(&error));
                unheard = if told.is_ok() { 0 } else { unheard + 1 };
            }
        }
        if unheard == MOST_UNHEARD {
            break;
        }
    }
    Ok(())
}

fn interact(society: Society) -> Outcome {
    let mut console = Console::default();
    say(format_args!(
        "{}: `help` lists the commands, Tab completes, and `quit` leaves.",
        society.rulebook().name()
    ))?;
    let mut editor: Editor<Completion, DefaultHistory> = Editor::new()?;
    editor.set_helper(Some(Completion(society)));
    loop {
        let step = editor
            .helper()
            .map_or(0, |Completion(society)| society.step());
        let line = match editor.readline(&format!("{step}> ")) {
            Ok(line) if !matches!(line.trim(), "quit" | "exit") => line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                complain("error: the line is not UTF-8");
                continue;
            }
            Ok(_) | Err(ReadlineError::Eof) => return Ok(true),
            Err(error) => return Err(error.into()),
        };
        editor.add_history_entry(&line)?;
        let Some(Completion(society)) = editor.helper_mut() else {
            continue;
        };
        match console.reply(society, &line).map(print) {
            Ok(Ok(())) => {}
            Ok(Err(error)) => {
                allow_closed(Err(error))?;
                return Ok(true);
            }
            Err(error) => complain(describe(&error)),
        }
    }
}

fn print(pieces: impl Iterator<Item = String>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for piece in pieces {
        out.write_all(piece.as_bytes())?;
    }
    writeln!(out)?;
    out.flush()
}

fn describe(error: &Error) -> String {
    match error {
        Error::Text(diagnostics) => diagnostics.to_string(),
        _ => format!("error: {error}"),
    }
}

struct Completion(Society);

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(Console::complete(&self.0, &line[..at]))
    }
}

impl Hinter for Completion {
    type Hint = String;
}

impl Highlighter for Completion {}
impl Validator for Completion {}
impl Helper for Completion {}
