//! The `report` command: `report theft: stole(x, y); by x=ada; about y=bo; seen by cy; private`.

use cif_core::{Error, MemberId, Report, Society, inspect::matching};

use super::words::Words;
use crate::transcript::changes;

/// What may follow a semicolon.
pub(super) const CLAUSES: [&str; 4] = ["by", "about", "seen by", "private"];

pub(super) fn report(society: &mut Society, words: &Words) -> Result<String, Error> {
    let (head, clauses) = words.rest.split_once(';').unwrap_or((words.rest, ""));
    let (name, effects) = head.split_once(':').unwrap_or((head, ""));
    let name = name.trim();
    // Without its colon, a whole line of effects or roles would pass for a name.
    if name.is_empty() || name.contains(['(', '=']) {
        return Err(misuse());
    }

    let effects = Some(effects.trim()).filter(|text| !text.is_empty());
    let mut report: Report = Report::new(name, effects);
    for clause in clauses.split(';') {
        report = with_clause(society, report, clause)?;
    }

    let played = society.report(&report)?;
    let changes = changes(society, &played.happening);
    Ok(format!("Report: {name}\n{changes}"))
}

fn with_clause(society: &Society, mut report: Report, clause: &str) -> Result<Report, Error> {
    let clause = clause.replace(',', " ");
    let words: Vec<&str> = clause.split_whitespace().collect();
    match words.as_slice() {
        [] => {}
        ["private"] => report = report.private(),
        ["by", roles @ ..] if !roles.is_empty() => {
            for word in roles {
                let (role, member) = filled_role(society, word)?;
                report = report.by(role, member);
            }
        }
        ["about", roles @ ..] if !roles.is_empty() => {
            for word in roles {
                let (role, member) = filled_role(society, word)?;
                report = report.about(role, member);
            }
        }
        ["seen", "by", witnesses @ ..] if !witnesses.is_empty() => {
            for witness in witnesses {
                report = report.seen_by([matching::member(society, witness)?]);
            }
        }
        _ => return Err(misuse()),
    }
    Ok(report)
}

/// Reads `ROLE=WHO`.
fn filled_role<'a>(society: &Society, word: &'a str) -> Result<(&'a str, MemberId), Error> {
    let (role, who) = word.split_once('=').ok_or_else(misuse)?;
    Ok((role, matching::member(society, who)?))
}

fn misuse() -> Error {
    let usage =
        "report NAME[: EFFECTS][; by ROLE=WHO…][; about ROLE=WHO…][; seen by WHO…][; private]";
    Error::Invalid(format!("usage: {usage}"))
}
