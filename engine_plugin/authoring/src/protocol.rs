//! The protocol of `cif console --json`: one request a line in, one answer a line out. The command
//! reference, `docs/commands.md`, lists the requests.
//!
//! ```
//! # let world = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/wave.ron"));
//! # let sources = cif_core::Sources::default().with("world.ron", world);
//! # let rulebook = std::sync::Arc::new(cif_core::Rulebook::compile(sources)?);
//! # let mut society = cif_core::Society::new(rulebook, 0);
//! use cif_authoring::protocol::Server;
//!
//! let mut server = Server::default();
//! assert_eq!(server.answer(&mut society, r#"{"op":"next"}"#), r#"{"step":1}"#);
//!
//! let mut input = r#"{"op":"undo"}"#.as_bytes();
//! let mut output = Vec::new();
//! server.serve(&mut society, &mut input, &mut output)?;
//! assert_eq!(output, b"{}\n");
//! assert_eq!(society.step(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod change;
mod conversations;
mod hindsight;
mod questions;
mod request;

use std::io::{self, BufRead, Write};

use cif_core::{Error, Society, inspect::matching};

use self::{
    change::change,
    request::{Request, parse},
};
use crate::{
    console::Console,
    json::{
        self,
        stream::{self, Failure},
    },
    lines,
};

/// The most bytes in a line. Only `load` may come near it, as it holds a whole story.
const LONGEST_LINE: usize = 512 << 20;

/// Answers requests about a society, and remembers how to undo them.
///
/// A bad request changes nothing, and its answer is `{"error": "…"}`.
#[derive(Clone, Debug, Default)]
pub struct Server {
    console: Console,
}

impl Server {
    /// The answer to one request: a JSON object, with no line break.
    pub fn answer(&mut self, society: &mut Society, line: &str) -> String {
        let mut out = Vec::new();
        self.write_answer(society, parse(lines::trim(line)), &mut out)
            .expect("a vector should take any write");

        let mut answer = String::from_utf8(out).expect("JSON should be UTF-8");
        answer.truncate(answer.trim_end().len());
        answer
    }

    /// Answers requests until the input ends, or either stream fails. Blank lines are skipped.
    ///
    /// A long answer is written as it is worked out, and the output is flushed after each.
    pub fn serve(
        &mut self,
        society: &mut Society,
        input: &mut impl BufRead,
        out: &mut impl Write,
    ) -> io::Result<()> {
        while let Some(line) = lines::read(input, LONGEST_LINE)? {
            let request = match line {
                Ok(line) if lines::trim(&line).is_empty() => continue,
                Ok(line) => parse(lines::trim(&line)),
                Err(bad) => Err(bad.to_string()),
            };

            self.write_answer(society, request, out)?;
            out.flush()?;
        }
        Ok(())
    }

    /// Writes one line, whether or not the request could be read or carried out.
    fn write_answer(
        &mut self,
        society: &mut Society,
        request: Result<Request, String>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let answered = match request {
            Ok(request) => respond(society, &mut self.console, request, out),
            Err(cause) => Err(Error::Invalid(format!("bad request: {cause}")).into()),
        };

        match answered {
            Ok(()) | Err(Failure::CutShort(_)) => Ok(()),
            Err(Failure::Refused(error)) => stream::error(out, &error),
            Err(Failure::Output(error)) => Err(error),
        }
    }
}

fn respond(
    society: &mut Society,
    console: &mut Console,
    request: Request,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let member = |typed: &str| matching::member(society, typed);
    match request {
        Request::Facts => questions::facts(society, out)?,
        Request::Cast => writeln!(out, "{}", questions::cast(society))?,
        Request::Volitions => questions::volitions(society, out)?,
        Request::Actions {
            of,
            intent_type,
            initiator,
            responder,
        } => {
            let intent = request::intent(society, &of, intent_type)?;
            let answer = questions::actions(society, intent, &initiator, responder.as_deref())?;
            writeln!(out, "{answer}")?;
        }
        Request::Offers {
            initiator,
            responder,
        } => questions::offers(society, member(&initiator)?, member(&responder)?, out)?,
        Request::Query { conditions, roles } => {
            questions::query(society, conditions, &roles, out)?;
        }
        Request::Value { expression, roles } => {
            let question = questions::question(society, expression, &roles)?;
            stream::keyed(out, "value", &society.quantity(&question)?)?;
        }
        Request::Choices { member: who } => {
            stream::line(out, &conversations::choices(society, member(&who)?)?)?;
        }
        Request::History { member: who } => {
            let who = who.map(|who| member(&who)).transpose()?;
            questions::history(society, who, out)?;
        }
        Request::Causes(asked) => hindsight::connections(society, &asked, Society::causes, out)?,
        Request::Consequences(asked) => {
            hindsight::connections(society, &asked, Society::consequences, out)?
        }
        Request::Origins {
            of,
            first,
            second,
            viewer,
        } => {
            let second = second.map(|second| member(&second)).transpose()?;
            let fact = society.fact(
                &request::fact_type(society, &of)?.key,
                member(&first)?,
                second,
            )?;
            hindsight::origins(society, &fact, viewer.as_deref(), out)?;
        }
        Request::Storylines { viewer } => hindsight::storylines(society, viewer.as_deref(), out)?,
        Request::WhyNoStoryline { storyline, members } => {
            let first: Vec<_> = members
                .iter()
                .map(|who| member(who))
                .collect::<Result<_, _>>()?;
            stream::keyed(out, "why", &society.why_no_storyline(&storyline, &first)?)?;
        }
        Request::Plan { member: who } => {
            let plan = society.plan(member(&who)?)?;
            stream::keyed(
                out,
                "plan",
                &plan.map(|plan| json::hindsight::plan(society, &plan)),
            )?;
        }
        Request::Locale { locale } => {
            writeln!(out, "{}", questions::locale(society, locale.as_deref())?)?
        }
        Request::Save => stream::keyed(out, "save", &society.snapshot())?,
        Request::Undo => {
            console.undo(society)?;
            writeln!(out, "{{}}")?;
        }
        Request::Command { line } => stream::text(out, "text", console.reply(society, &line)?)?,
        Request::Triggers => {
            let turn = console.change(society, Society::aftermath)?;
            stream::line(out, &json::Aftermath::new(society, &turn))?;
        }
        request => {
            let answer = console.change(society, |society| change(society, request))?;
            writeln!(out, "{answer}")?;
        }
    }
    Ok(())
}
