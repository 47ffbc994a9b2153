//! The protocol of `cif console --json`: one request a line in, one answer a line out.

mod change;
mod questions;
mod request;

use std::io::{self, BufRead, Write};

use cif_core::{
    Error, Society,
    tools::{Console, matching},
};

use self::{
    change::change,
    request::{Request, parse},
};
use crate::{
    json::{
        self,
        stream::{self, Failure},
    },
    lines,
};

/// The most bytes in a line. Only `load` may come near it, as it holds a whole story.
const LONGEST_LINE: usize = 512 << 20;

/// Answers requests until the input ends or the output fails.
pub(crate) fn serve(
    society: &mut Society,
    input: &mut impl BufRead,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut console = Console::default();
    while let Some(line) = lines::read(input, LONGEST_LINE)? {
        let request = match line {
            Ok(line) if lines::trim(&line).is_empty() => continue,
            Ok(line) => parse(lines::trim(&line)),
            Err(bad) => Err(bad.to_string()),
        };
        let answered = match request {
            Ok(request) => respond(society, &mut console, request, out),
            Err(cause) => Err(Error::Invalid(format!("bad request: {cause}")).into()),
        };
        match answered {
            Ok(()) | Err(Failure::CutShort(_)) => {}
            Err(Failure::Refused(error)) => stream::error(out, &error)?,
            Err(Failure::Output(error)) => return Err(error),
        }
        out.flush()?;
    }
    Ok(())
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
        Request::History { member: who } => {
            let who = who.map(|who| member(&who)).transpose()?;
            questions::history(society, who, out)?;
        }
        Request::Save => stream::keyed(out, "save", &society.snapshot())?,
        Request::Undo => {
            console.undo(society)?;
            writeln!(out, "{{}}")?;
        }
        Request::Command { line } => stream::text(out, "text", console.reply(society, &line)?)?,
        Request::Triggers => {
            let triggered = console.change(society, Society::run_triggers)?;
            stream::keyed(out, "triggered", &json::Happenings(society, &triggered))?;
        }
        request => {
            let answer = console.change(society, |society| change(society, request))?;
            writeln!(out, "{answer}")?;
        }
    }
    Ok(())
}
