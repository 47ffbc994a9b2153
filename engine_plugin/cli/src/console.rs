//! `cif console`.

use std::io::{self, BufRead, IsTerminal};

use cif_core::{Society, tools::Console};
use clap::Args;
use rustyline::{
    Context, Editor, Helper, completion::Completer, error::ReadlineError, highlight::Highlighter,
    hint::Hinter, history::DefaultHistory, validate::Validator,
};

use crate::{Outcome, World, protocol, say};

#[derive(Args)]
pub(crate) struct Options {
    #[command(flatten)]
    world: World,
    /// The seed of the story's draws
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub(crate) fn run(options: &Options) -> Outcome {
    let mut society = Society::new(options.world.load()?, options.seed);
    let mut console = Console::default();
    if !options.world.json && io::stdin().is_terminal() {
        return interact(society, console);
    }
    let mut all_well = true;
    for line in io::stdin().lock().split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        match line.trim_start_matches('\u{feff}').trim() {
            "" => {}
            line if options.world.json => say(protocol::answer(&mut society, &mut console, line))?,
            "quit" | "exit" => break,
            line => all_well &= print(console.run(&mut society, line))?,
        }
    }
    Ok(all_well)
}

fn interact(society: Society, mut console: Console) -> Outcome {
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
            Ok(_) | Err(ReadlineError::Eof) => return Ok(true),
            Err(error) => return Err(error.into()),
        };
        editor.add_history_entry(&line)?;
        if let Some(Completion(society)) = editor.helper_mut() {
            print(console.run(society, &line))?;
        }
    }
}

fn print(result: Result<String, cif_core::Error>) -> io::Result<bool> {
    match &result {
        Ok(text) => say(text)?,
        Err(cif_core::Error::Text(diagnostics)) => eprintln!("{diagnostics}"),
        Err(error) => eprintln!("error: {error}"),
    }
    Ok(result.is_ok())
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
