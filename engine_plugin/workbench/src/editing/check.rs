//! Compiles the drafts on another thread, so that typing never waits for it.

use std::{collections::BTreeMap, sync::Arc};

use bevy_cif::cif::{
    Diagnostics, Rulebook, Sources,
    inspect::RuleInfo,
    syntax::{Node, parse},
};

use super::{
    job::Job,
    outline::{entries, parts, title},
};

type Check = Job<(Findings, Option<Compiled>)>;

#[derive(Default)]
pub(crate) struct Checker {
    /// What the latest check found.
    pub findings: Findings,
    /// The latest drafts that had no errors.
    pub sound: Option<Compiled>,
    /// The version of the drafts that was last sent to be checked.
    started: Option<u64>,
    job: Option<Check>,
}

#[derive(Default)]
pub(crate) struct Findings {
    pub sources: Sources,
    pub problems: Diagnostics,
    pub headings: Vec<Heading>,
}

/// An item, or a named part of one.
pub(crate) struct Heading {
    pub kind: String,
    pub title: String,
    pub path: String,
    pub offset: usize,
    pub nested: bool,
}

pub(crate) struct Compiled {
    pub book: Arc<Rulebook>,
    /// In the order of [`Rulebook::rules`].
    pub rules: Vec<RuleRow>,
}

pub(crate) struct RuleRow {
    pub info: RuleInfo,
    pub title: String,
    /// What it wants or does.
    pub result: String,
    /// Everything that a filter can match, in lower case.
    pub words: String,
}

impl Checker {
    /// Whether a check would be felt by someone who is typing.
    pub(super) const IS_FELT: bool = Check::HOLDS_UP_THE_FRAME;

    /// Whether the findings are of this version of the drafts.
    pub(super) fn is_current(&self, version: u64) -> bool {
        self.job.is_none() && self.started == Some(version)
    }

    /// Starts a check, unless one is under way or there is nothing new.
    pub(super) fn start(&mut self, version: u64, sources: impl FnOnce() -> Sources) {
        if self.job.is_none() && self.started != Some(version) {
            let sources = sources();
            (self.started, self.job) = (Some(version), Some(Check::start(move || check(sources))));
        }
    }

    /// Takes in a finished check, and says whether there was one.
    pub(super) fn collect(&mut self, wait: bool) -> bool {
        let Some((findings, sound)) = self
            .job
            .take_if(|job| wait || job.is_finished())
            .and_then(Check::finish)
        else {
            return false;
        };
        (self.findings, self.sound) = (findings, sound.or(self.sound.take()));
        true
    }

    pub(crate) fn rules(&self) -> &[RuleRow] {
        self.sound
            .as_ref()
            .map(|sound| sound.rules.as_slice())
            .unwrap_or_default()
    }
}

fn check(sources: Sources) -> (Findings, Option<Compiled>) {
    let files: Vec<(&str, Vec<Node>)> = sources
        .iter()
        .map(|(path, text)| (path, parse(path, text).unwrap_or_default()))
        .collect();
    // Each part by its place, with the title of the one round it.
    let mut nodes: BTreeMap<(&str, usize), (&Node, Option<&str>)> = BTreeMap::new();
    for (path, items) in &files {
        let mut waiting: Vec<(&Node, Option<&str>)> =
            items.iter().map(|item| (item, None)).collect();
        while let Some((node, parent)) = waiting.pop() {
            nodes.insert((*path, node.range().start), (node, parent));
            waiting.extend(parts(node).map(|part| (part, Some(title(node)))));
        }
    }
    let mut headings = Vec::new();
    for (&(path, offset), &(node, parent)) in nodes
        .iter()
        .filter(|(_, (node, _))| !node.name().is_empty())
    {
        let (kind, title) = (node.name().to_owned(), title(node).to_owned());
        headings.push(Heading {
            kind,
            title,
            path: path.to_owned(),
            offset,
            nested: parent.is_some(),
        });
    }
    let (problems, sound) = match Rulebook::compile(sources.clone()) {
        Ok(book) => {
            let mut rules = Vec::new();
            for info in book.rules() {
                let found = nodes
                    .get(&(info.place.path(), info.place.range().start))
                    .copied();
                rules.push(rule_row(info.clone(), found));
            }
            let problems: Diagnostics = book
                .warnings()
                .iter()
                .chain(book.lint().iter())
                .cloned()
                .collect();
            (
                problems,
                Some(Compiled {
                    book: Arc::new(book),
                    rules,
                }),
            )
        }
        Err(problems) => (problems, None),
    };
    (
        Findings {
            sources: sources.clone(),
            problems,
            headings,
        },
        sound,
    )
}

fn rule_row(info: RuleInfo, found: Option<(&Node, Option<&str>)>) -> RuleRow {
    let Some((node, parent)) = found else {
        return RuleRow {
            title: info.name.to_string(),
            result: String::new(),
            words: info.english.to_lowercase(),
            info,
        };
    };
    let results: Vec<String> = ["wants", "weight", "then"]
        .into_iter()
        .flat_map(|field| entries(node, field))
        .map(Node::to_string)
        .collect();
    let result = results
        .join(", ")
        .replace(['"', '{', '}'], "")
        .split_whitespace()
        .collect::<Vec<&str>>()
        .join(" ");
    let own = if title(node).is_empty() {
        info.name.as_str()
    } else {
        title(node)
    };
    let title = parent.map_or_else(|| own.to_owned(), |parent| format!("{parent}: {own}"));
    let words = format!("{title} {} {} {node}", info.english, info.place.path()).to_lowercase();
    RuleRow {
        info,
        title,
        result,
        words,
    }
}
