//! Tests and scenes that can be run from where they are written.

mod beat;
mod outcome;
mod script;

use std::{ops::Range, sync::Arc};

use cif_core::{
    Name, Rulebook, Society, Verdict,
    inspect::{rehearse_reaction, run_test_in},
    syntax::{Node, sound_items},
};

use super::{
    Analysis,
    parts::{Part, text_of},
};

/// Something that [`run`] can run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Runnable {
    /// All its bytes.
    pub range: Range<usize>,
    /// What running it does: `Run test` or `Preview scene`.
    pub title: String,
}

/// The tests of one file, and its outcomes, beats and reactions that have a scene, in order.
pub fn runnables(analysis: &Analysis, path: &str) -> Vec<Runnable> {
    let runnable = |target: Target| {
        let title = match target.kind {
            Kind::Test => "Run test",
            Kind::Outcome { .. } | Kind::Beat { .. } | Kind::Reaction => "Preview scene",
        };
        Runnable {
            range: target.range,
            title: title.to_owned(),
        }
    };
    targets(analysis, path).into_iter().map(runnable).collect()
}

/// Runs whichever runnable starts at, or most closely encloses, this offset. The error is a test's
/// failure, or why nothing could run.
pub fn run(analysis: &Analysis, path: &str, offset: usize) -> Result<String, String> {
    let target = targets(analysis, path)
        .into_iter()
        .rfind(|target| target.range.contains(&offset))
        .ok_or("there is no test or scene here")?;
    let rulebook = analysis.rulebook().ok_or("fix the world's errors first")?;

    let fresh = || Society::new(Arc::clone(rulebook), 0);
    match &target.kind {
        Kind::Test => run_test(rulebook, path, &target),
        Kind::Outcome { exchange, verdict } => {
            outcome::preview(&fresh(), exchange.as_deref(), &target.name, *verdict)
        }
        Kind::Beat { conversation } => beat::preview(&fresh(), conversation, &target.name),
        Kind::Reaction => preview_reaction(fresh(), &target.name),
    }
}

struct Target {
    range: Range<usize>,
    name: Name,
    kind: Kind,
}

enum Kind {
    Test,
    Outcome {
        /// A shared outcome stands outside any exchange.
        exchange: Option<Name>,
        verdict: Verdict,
    },
    Beat {
        conversation: Name,
    },
    Reaction,
}

fn targets(analysis: &Analysis, path: &str) -> Vec<Target> {
    let items = sound_items(analysis.text(path).unwrap_or(""));
    let mut all = Vec::new();
    for item in items.iter().filter_map(Part::item) {
        collect(item, None, &mut all);
    }
    all
}

/// `owner` is the name of the exchange or conversation that the part is in.
fn collect(part: Part, owner: Option<&Name>, all: &mut Vec<Target>) {
    let name = name_of(part.node);
    let owner = match part.node.name() {
        "Exchange" | "Conversation" => name.as_ref(),
        _ => owner,
    };

    if let Some(name) = &name
        && let Some(kind) = kind_of(part, owner)
    {
        all.push(Target {
            range: part.node.range(),
            name: name.clone(),
            kind,
        });
    }
    for child in part.children() {
        collect(child, owner, all);
    }
}

fn name_of(node: &Node) -> Option<Name> {
    Some(text_of(node.field("name")?)?.as_str().into())
}

fn kind_of(part: Part, owner: Option<&Name>) -> Option<Kind> {
    let outcome = |verdict| Kind::Outcome {
        exchange: owner.cloned(),
        verdict,
    };

    match part.shape()?.title {
        "Test" => Some(Kind::Test),
        _ if part
            .node
            .field("scene")
            .or(part.node.field("scenes"))
            .is_none() =>
        {
            None
        }
        "Exchange" | "Accept" => Some(outcome(Verdict::Accept)),
        "Neutral" => Some(outcome(Verdict::Neutral)),
        "Reject" => Some(outcome(Verdict::Reject)),
        "Reaction" => Some(Kind::Reaction),
        "Beat" | "Beat in turn" => Some(Kind::Beat {
            conversation: owner?.clone(),
        }),
        _ => None,
    }
}

fn preview_reaction(mut society: Society, name: &str) -> Result<String, String> {
    let played = rehearse_reaction(&mut society, name).map_err(|it| it.to_string())?;
    Ok(script::script(&society, &played.happening.roles, &played))
}

fn run_test(rulebook: &Arc<Rulebook>, path: &str, test: &Target) -> Result<String, String> {
    let result = run_test_in(rulebook, path, test.range.clone());
    let failure = result.and_then(|result| result.failure);

    let name = &test.name;
    match failure {
        Some(failure) => Err(format!(
            "`{name}` failed at {}: {}",
            failure.place, failure.message
        )),
        None => Ok(format!("`{name}` passed")),
    }
}
