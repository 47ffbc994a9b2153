//! The commands about causes and storylines.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use cif_core::{
    Basis, Cause, Connection, Error, Happening, Inquiry, MemberId, Society, StorylineMatch,
    inspect::matching, syntax::Clause,
};

use super::{
    reply::{Reply, listing, whole},
    words::Words,
};
use crate::transcript::storyline_heading;

/// How many links away a tree goes, unless it is told.
const DEPTH: usize = 3;
/// Lines that are deeper than this are indented no further.
const INDENTS: usize = 16;

/// What `causes` or `consequences` is asked.
struct Asked {
    subject: String,
    viewer: Option<MemberId>,
    depth: usize,
}

/// Which way a tree goes.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Back,
    On,
}

pub(super) fn causes<'a>(society: &'a Society, words: &Words) -> Result<Reply<'a>, Error> {
    let asked = Asked::read(society, words)?;
    let roots = match asked.subject.as_str() {
        "" => {
            let is_played = |it: &&Arc<Happening>| {
                matches!(
                    it.cause,
                    Cause::Exchange { .. } | Cause::Beat { .. } | Cause::Report(_)
                )
            };
            Vec::from_iter(society.history().rfind(is_played).cloned())
        }
        fact if fact.contains('(') => origins(society, fact, asked.viewer)?,
        id => vec![happening(society, id, words)?],
    };
    if roots.is_empty() {
        let knower = asked
            .viewer
            .map(|viewer| format!(" that {} knows of", society.name(viewer)));
        return Ok(whole(&format!(
            "nothing in history{} made it so",
            knower.unwrap_or_default()
        )));
    }
    trees(society, &roots, &asked, Way::Back)
}

pub(super) fn consequences<'a>(society: &'a Society, words: &Words) -> Result<Reply<'a>, Error> {
    let asked = Asked::read(society, words)?;
    trees(
        society,
        &[happening(society, &asked.subject, words)?],
        &asked,
        Way::On,
    )
}

/// With a member, those that they know of.
pub(super) fn storylines(society: &Society, who: Option<MemberId>) -> Reply<'_> {
    let known = society
        .storylines()
        .filter(move |found| who.is_none_or(|who| society.knows_storyline(who, found)));
    listing(known.map(move |found| {
        let step = found.happenings.last().map_or(0, |latest| latest.step);
        format!("{step:5}  {}", storyline_heading(society, found))
    }))
}

pub(super) fn storyline<'a>(society: &'a Society, words: &Words) -> Result<Reply<'a>, Error> {
    let known = society
        .rulebook()
        .storylines()
        .iter()
        .map(|it| (it.id.as_str(), &it.id));
    let id = matching::pick(
        "storyline",
        words.all.first().ok_or_else(|| words.misuse())?,
        known,
    )?;
    let members = (1..words.all.len()).map(|at| words.member(society, at));
    let first: Vec<MemberId> = members.collect::<Result<_, _>>()?;
    if let Some(lack) = society.why_no_storyline(id, &first)? {
        return Ok(whole(&lack));
    }

    let is_meant = |found: &&Arc<StorylineMatch>| {
        let has = |member: &MemberId| found.roles.iter().any(|(_, other)| other == member);
        found.is_complete && found.storyline == *id && first.iter().all(has)
    };
    let tales = society
        .storylines()
        .filter(is_meant)
        .map(|found| society.retell_storyline(found));
    Ok(listing(tales.collect::<Result<Vec<_>, _>>()?.into_iter()))
}

impl Asked {
    fn read(society: &Society, words: &Words) -> Result<Self, Error> {
        let mut asked = Self {
            subject: String::new(),
            viewer: None,
            depth: DEPTH,
        };
        let mut rest = &words.all[..];
        loop {
            match *rest {
                [.., "as", who] => asked.viewer = Some(matching::member(society, who)?),
                [.., "within", "all"] => asked.depth = usize::MAX,
                [.., "within", depth] => asked.depth = depth.parse().map_err(|_| words.misuse())?,
                _ => break,
            }
            rest = &rest[..rest.len() - 2];
        }
        asked.subject = rest.join(" ");
        Ok(asked)
    }
}

fn happening(society: &Society, typed: &str, words: &Words) -> Result<Arc<Happening>, Error> {
    let id = typed
        .trim_start_matches('#')
        .parse()
        .map_err(|_| words.misuse())?;
    // An inquiry says best why there is no such happening.
    society.causes(&Inquiry::new(id).within(0))?;
    society.happening(id).cloned().ok_or_else(|| words.misuse())
}

fn origins(
    society: &Society,
    typed: &str,
    viewer: Option<MemberId>,
) -> Result<Vec<Arc<Happening>>, Error> {
    let clause = Clause::parse(typed).filter(|clause| clause.args.len() <= 2);
    let clause = clause
        .ok_or_else(|| Error::Invalid("expected one fact, such as `friends(@a, @b)`".to_owned()))?;
    let members = clause
        .args
        .iter()
        .map(|arg| matching::member(society, arg.trim_start_matches('@')));
    let members: Vec<MemberId> = members.collect::<Result<_, _>>()?;
    society.origins(
        &society.fact(&clause.key, members[0], members.get(1).copied())?,
        viewer,
    )
}

/// A line for each root, over the tree of those that lead to it or come of it.
fn trees<'a>(
    society: &'a Society,
    roots: &[Arc<Happening>],
    asked: &Asked,
    way: Way,
) -> Result<Reply<'a>, Error> {
    let mut tree = Tree {
        society,
        asked,
        way,
        lines: Vec::new(),
        shown: BTreeSet::new(),
        is_cut_short: false,
    };
    for root in roots {
        tree.add(root)?;
    }
    let Tree {
        mut lines,
        is_cut_short,
        ..
    } = tree;
    if !society.rulebook().keeps_causes() {
        lines.push("this world keeps no causes; add `causes: true` to its manifest".to_owned());
    } else if is_cut_short {
        lines.push("for more, add `within all`".to_owned());
    }
    Ok(listing(lines.into_iter()))
}

struct Tree<'a> {
    society: &'a Society,
    asked: &'a Asked,
    way: Way,
    lines: Vec<String>,
    /// Those whose branches have been listed.
    shown: BTreeSet<i64>,
    is_cut_short: bool,
}

impl Tree<'_> {
    fn add(&mut self, root: &Arc<Happening>) -> Result<(), Error> {
        let branches = self.branches(root.id)?;
        let mut waiting: Vec<(usize, Option<&Connection>)> = vec![(0, None)];
        while let Some((depth, connection)) = waiting.pop() {
            let happening = match (connection, self.way) {
                (None, _) => root,
                (Some(connection), Way::Back) => &connection.cause,
                (Some(connection), Way::On) => &connection.effect,
            };
            let mut line = self.line(depth, happening, connection);
            match branches.get(&happening.id) {
                None => {}
                Some(_) if depth == self.asked.depth => {
                    self.is_cut_short = true;
                    line += " …";
                }
                Some(further) if self.shown.insert(happening.id) => {
                    waiting.extend(further.iter().rev().map(|it| (depth + 1, Some(it))));
                }
                Some(_) => line += " (as above)",
            }
            self.lines.push(line);
        }
        Ok(())
    }

    /// The links that lead further from each happening. They go one beyond the depth, to tell if there are more.
    fn branches(&self, root: i64) -> Result<BTreeMap<i64, Vec<Connection>>, Error> {
        let mut inquiry = Inquiry::new(root).within(self.asked.depth.saturating_add(1));
        if let Some(viewer) = self.asked.viewer {
            inquiry = inquiry.as_known_by(viewer);
        }
        let connections = match self.way {
            // Somebody may remember what history does not hold.
            _ if self.society.happening(root).is_none() => Vec::new(),
            Way::Back => self.society.causes(&inquiry)?,
            Way::On => self.society.consequences(&inquiry)?,
        };
        let mut branches: BTreeMap<i64, Vec<Connection>> = BTreeMap::new();
        for connection in connections {
            let from = if self.way == Way::Back {
                &connection.effect
            } else {
                &connection.cause
            };
            branches.entry(from.id).or_default().push(connection);
        }
        Ok(branches)
    }

    fn line(&self, depth: usize, happening: &Happening, connection: Option<&Connection>) -> String {
        let mut line = format!("{:5}  {}", happening.step, "  ".repeat(depth.min(INDENTS)));
        if let Some(connection) = connection {
            line += if self.way == Way::Back {
                because(connection.basis)
            } else {
                "so "
            };
        }
        line += &format!("{}  #{}", self.society.retell(happening), happening.id);
        if let Some(connection) = connection {
            let reason = connection
                .reason
                .as_ref()
                .map(|reason| format!(": {reason}"));
            line += &format!(
                " [{}{}]",
                connection.basis.word(),
                reason.unwrap_or_default()
            );
        }
        let is_own = self
            .asked
            .viewer
            .is_none_or(|viewer| self.society.doers(happening).contains(&viewer));
        if let Some(ambition) = self.society.ambition_behind(happening).filter(|_| is_own) {
            line += &format!(" [ambition: {ambition}]");
        }
        line
    }
}

fn because(basis: Basis) -> &'static str {
    match basis {
        Basis::Answer => "after ",
        Basis::Retelling => "telling how ",
        _ => "because ",
    }
}
