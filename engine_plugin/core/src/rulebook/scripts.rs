//! Lists every act and script with where it plays, and gives each line its id.

use crate::{
    name::Name,
    rulebook::{
        Book,
        logic::{Argument, Atom, Query},
        rule::{Act, Variant},
        text::{Script, ScriptLine},
    },
};

/// Where something plays.
#[derive(Clone)]
pub(crate) struct Venue<'a> {
    /// The names that lead to it, such as an exchange's and its outcome's.
    pub path: Vec<&'a str>,
    /// The conditions under which it plays.
    pub when: Vec<&'a Query>,
    /// How many of its roles, from the first, take part.
    pub present: usize,
}

impl<'a> Venue<'a> {
    fn new(path: &[&'a str], when: impl IntoIterator<Item = &'a Query>) -> Self {
        Self {
            path: path.to_vec(),
            when: when.into_iter().collect(),
            present: 0,
        }
    }

    fn among(self, present: usize) -> Self {
        Self { present, ..self }
    }

    /// The positions in the cast of those whom its conditions say that someone is, or that they are not.
    pub(crate) fn cast_as(&self, who: Argument, is_same: bool) -> impl Iterator<Item = u16> {
        let atoms = self.when.iter().flat_map(|query| &query.atoms);
        let others = atoms.filter_map(move |atom| match *atom {
            Atom::Is {
                args: [first, second],
                same,
            } if same == is_same && first == who => Some(second),
            Atom::Is {
                args: [first, second],
                same,
            } if same == is_same && second == who => Some(first),
            _ => None,
        });
        is_same
            .then_some(who)
            .into_iter()
            .chain(others)
            .filter_map(|other| match other {
                Argument::Member(member) => Some(member),
                Argument::Role(_) => None,
            })
    }

    /// Its path, for people to read.
    pub(crate) fn title(&self) -> String {
        self.path.join(" > ")
    }
}

impl Book {
    /// The act of every outcome, beat, completion, trigger and reaction, with its roles.
    pub(crate) fn venues(&self) -> Vec<(Venue<'_>, &Act, &[Name])> {
        let mut all: Vec<(Venue, &Act, &[Name])> = Vec::new();
        for exchange in &self.exchanges {
            for (node, leaf) in self.leaves_of(exchange) {
                let above = node
                    .parent
                    .into_iter()
                    .flat_map(|parent| self.lineage(parent));
                let when = above.chain([node]).map(|node| &node.when);
                all.push((
                    Venue::new(&[&exchange.name, &node.name], when).among(2),
                    &leaf.act,
                    &node.roles,
                ));
            }
        }
        for conversation in &self.conversations {
            let present = conversation.participants.len();
            for beat in &conversation.beats {
                let venue = Venue::new(
                    &[&conversation.name, &beat.name],
                    [&conversation.when, &beat.when],
                )
                .among(present);
                all.push((venue.clone(), &beat.act, &beat.roles));
                for (mode, act) in &beat.in_mode {
                    let mut venue = venue.clone();
                    venue.path.push(mode);
                    all.push((venue, act, &beat.roles));
                }
            }
            if let Some(act) = &conversation.completion {
                all.push((
                    Venue::new(&[&conversation.name], [&conversation.when]).among(present),
                    act,
                    &conversation.roles,
                ));
            }
        }
        for trigger in &self.triggers {
            all.push((
                Venue::new(&[&trigger.name], [&trigger.when]),
                &trigger.act,
                &trigger.roles,
            ));
        }
        for reaction in &self.reactions {
            // Those who fill the happening's roles are taken to be there.
            all.push((
                Venue::new(&[&reaction.name], [&reaction.when]).among(reaction.given.len()),
                &reaction.act,
                &reaction.roles,
            ));
        }
        all
    }

    /// Every place where something is said: its script, and the scenes that may play in place of that.
    fn stagings(&self) -> Vec<(Venue<'_>, &Script, &[Variant])> {
        let acts = self.venues().into_iter();
        let mut all =
            Vec::from_iter(acts.map(|(venue, act, _)| (venue, &act.script, &act.variants[..])));
        for story in &self.stories {
            // Days have no ids, and their order and titles may change.
            for day in &story.days {
                all.push((Venue::new(&[&story.id], []), &day.opening.script, &[]));
            }
            for ending in &story.endings {
                all.push((
                    Venue::new(&[&story.id, &ending.id], [&ending.when]),
                    &ending.script,
                    &[],
                ));
            }
        }
        for post in &self.posts {
            all.push((Venue::new(&["post"], [&post.when]), &post.script, &[]));
        }
        all.retain(|(_, script, variants)| !script.lines.is_empty() || !variants.is_empty());
        all
    }

    /// Every script, once for each path to it.
    pub(crate) fn scripts(&self) -> Vec<(Venue<'_>, &Script)> {
        let mut all = Vec::new();
        for (venue, script, variants) in self.stagings() {
            for variant in variants {
                let mut venue = venue.clone();
                venue.when.push(&variant.when);
                all.push((venue, &variant.script));
            }
            all.push((venue, script));
        }
        all
    }

    /// Works out the [`line_paths`](Self::line_paths) of the world's `count` lines.
    pub(crate) fn find_line_paths(&self, count: usize) -> Vec<Name> {
        let mut paths = vec![Name::default(); count];
        for (venue, script, variants) in self.stagings() {
            let path =
                Name::from(Vec::from_iter(venue.path.iter().map(|name| slug(name))).join("."));
            let scripts = variants
                .iter()
                .map(|variant| &variant.script)
                .chain([script]);
            for line in scripts.flat_map(|script| &script.lines) {
                paths[line.number] = path.clone();
            }
        }
        paths
    }

    /// Where a line plays, and a hash of who says what.
    pub(crate) fn line_id(&self, script: &Script, line: &ScriptLine) -> Name {
        let speaker = line
            .speaker
            .map_or("", |speaker| script.name_of(speaker, self));
        format!(
            "line.{}.{:08x}",
            self.line_paths[line.number],
            short_hash(&[speaker, &line.source])
        )
        .into()
    }
}

/// A name as part of an id, which is safe as a file's name on any system.
pub(crate) fn slug(name: &str) -> String {
    const MOST_LETTERS: usize = 24;
    let words = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    Vec::from_iter(words)
        .join("_")
        .to_lowercase()
        .chars()
        .take(MOST_LETTERS)
        .collect()
}

/// FNV-1a. Catalogues and recordings go by its results, so they must never change.
pub(crate) fn short_hash(texts: &[&str]) -> u32 {
    let bytes = texts.iter().flat_map(|text| text.bytes().chain([0]));
    bytes.fold(0x811c_9dc5, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}
