//! Finds lines whose speaker may be off stage.

use std::collections::BTreeSet;

use crate::{
    diagnostic::Problem,
    name::Name,
    rulebook::{Book, logic::Argument, profile::MemberKind, text::Script},
};

pub(super) fn check(book: &Book, found: &mut Vec<Problem>) {
    let days = || book.stories.iter().flat_map(|story| &story.days);
    let is_ever_away =
        |id: &Name| book.off_stage.contains(id) || days().any(|day| !day.cast.contains(id));
    let mut check_scene = |script, roles: &[Name], present: usize| {
        found.extend(absent_speakers(book, script, roles, present, is_ever_away));
    };

    for (node, leaf) in book.exchanges.iter().flat_map(|it| book.leaves_of(it)) {
        check_scene(&leaf.act.script, &node.roles, 2);
    }
    for conversation in &book.conversations {
        let present = conversation.participants.len();
        for beat in &conversation.beats {
            for act in beat.in_mode.iter().map(|(_, act)| act).chain([&beat.act]) {
                check_scene(&act.script, &beat.roles, present);
            }
        }
        if let Some(act) = &conversation.completion {
            check_scene(&act.script, &conversation.roles, present);
        }
    }
    for day in days() {
        let is_away = |id: &Name| !day.cast.contains(id);
        found.extend(absent_speakers(book, &day.opening.script, &[], 0, is_away));
    }
}

/// A warning at the first line of each speaker who is neither in the first
/// `present` roles nor a member who is sure to be there. A thing is never on
/// stage, so one that speaks is meant to, as is a role that starts with `_`.
fn absent_speakers(
    book: &Book,
    script: &Script,
    roles: &[Name],
    present: usize,
    is_away: impl Fn(&Name) -> bool,
) -> Vec<Problem> {
    let mut seen = BTreeSet::new();
    let mut found = Vec::new();
    for line in &script.lines {
        let (name, help) = match line.speaker.filter(|&speaker| seen.insert(speaker)) {
            Some(Argument::Role(role)) if usize::from(role) >= present => {
                let name = &roles[usize::from(role)];
                if name.starts_with('_') {
                    continue;
                }
                (
                    name.to_string(),
                    format!("if that is meant, call the role `_{name}`"),
                )
            }
            Some(Argument::Member(member)) => {
                let profile = &book.cast[usize::from(member)];
                if profile.kind != MemberKind::Character || !is_away(&profile.id) {
                    continue;
                }
                let help = "put them on stage, or let the narrator quote them";
                (format!("@{}", profile.id), help.to_owned())
            }
            _ => continue,
        };
        let message = format!("`{name}` has a line here, but may be off stage");
        found.push(Problem::warning(line.span, message).help(help));
    }
    found
}
