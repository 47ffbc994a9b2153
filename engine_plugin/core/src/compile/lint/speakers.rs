//! Finds lines whose speaker may be off stage.

use std::collections::BTreeSet;

use crate::{
    diagnostic::Problem,
    name::Name,
    rulebook::{
        Book,
        logic::{Argument, Atom, Query, Standing},
        profile::MemberKind,
        rule::Act,
        text::Script,
    },
};

/// What is known of who is there for a scene.
struct Stage<'a> {
    book: &'a Book,
    roles: &'a [Name],
    /// How many of the roles, from the first, take part.
    present: usize,
    /// The conditions under which it plays.
    when: Vec<&'a Query>,
    /// Whether the character with an id may be away.
    is_away: &'a dyn Fn(&Name) -> bool,
}

pub(super) fn check(book: &Book, found: &mut Vec<Problem>) {
    let days = || book.stories.iter().flat_map(|story| &story.days);
    let is_ever_away =
        |id: &Name| book.off_stage.contains(id) || days().any(|day| !day.cast.contains(id));
    let stage = |roles, present, when| Stage {
        book,
        roles,
        present,
        when,
        is_away: &is_ever_away,
    };

    for (venue, act, roles) in book.venues() {
        stage(roles, venue.present, venue.when).check_act(act, found);
    }

    for story in &book.stories {
        for day in &story.days {
            let is_away = &|id: &Name| !day.cast.contains(id);
            Stage {
                is_away,
                ..stage(&[], 0, Vec::new())
            }
            .check(&day.opening.script, found);
        }
        // An ending may call back anyone from the story, in a role or by name.
        let is_away = &|id: &Name| !story.days.iter().any(|day| day.cast.contains(id));
        for ending in &story.endings {
            Stage {
                is_away,
                ..stage(&[], usize::MAX, Vec::new())
            }
            .check(&ending.script, found);
        }
    }
}

impl Stage<'_> {
    fn check_act(&self, act: &Act, found: &mut Vec<Problem>) {
        self.check(&act.script, found);
        for variant in &act.variants {
            let when = self.when.iter().copied().chain([&variant.when]).collect();
            Stage {
                roles: &variant.roles,
                when,
                ..*self
            }
            .check(&variant.script, found);
        }
    }

    /// Warns at the first line of each speaker who may be absent.
    fn check(&self, script: &Script, found: &mut Vec<Problem>) {
        let mut seen = BTreeSet::new();
        for line in &script.lines {
            let Some(speaker) = line.speaker.filter(|&speaker| seen.insert(speaker)) else {
                continue;
            };
            if self
                .aliases(speaker)
                .any(|alias| self.is_there(alias) || self.is_asked_for(alias))
            {
                continue;
            }
            let (name, help) = match speaker {
                Argument::Role(role) => {
                    let name = &self.roles[usize::from(role)];
                    (
                        name.to_string(),
                        format!(
                            "ask for `on_stage({name})`; or, if that is meant, call the role `_{name}`"
                        ),
                    )
                }
                Argument::Member(member) => {
                    let id = &self.book.cast[usize::from(member)].id;
                    let help = "put them on stage, or let the narrator quote them";
                    (format!("@{id}"), help.to_owned())
                }
            };
            let message = format!("`{name}` has a line here, but may be off stage");
            found.push(Problem::warning(line.span, message).help(help));
        }
    }

    /// A term, and those that the conditions say it is.
    fn aliases(&self, term: Argument) -> impl Iterator<Item = Argument> {
        let atoms = self.when.iter().flat_map(|query| &query.atoms);
        let same = atoms.filter_map(move |atom| match atom {
            Atom::Is { args, same: true } if args.contains(&term) => Some(*args),
            _ => None,
        });
        same.flatten().chain([term])
    }

    fn is_asked_for(&self, term: Argument) -> bool {
        let mut atoms = self.when.iter().flat_map(|query| &query.atoms);
        atoms.any(|atom| matches!(*atom, Atom::Stands { who, standing: Standing::OnStage, holds: true } if who == term))
    }

    /// A thing is never on stage, so one that speaks is meant to, as is a role
    /// that starts with `_`.
    fn is_there(&self, term: Argument) -> bool {
        match term {
            Argument::Role(role) => {
                usize::from(role) < self.present || self.roles[usize::from(role)].starts_with('_')
            }
            Argument::Member(member) => {
                let profile = &self.book.cast[usize::from(member)];
                profile.kind != MemberKind::Character || !(self.is_away)(&profile.id)
            }
        }
    }
}
