//! The text of a preview.

use cif_core::{MemberId, Name, Played, Society};

use crate::transcript::{cast_changes, cued_line};

pub(super) const STAND_INS: &str =
    "No cast was found that comes to this at the start, so these stand in.";

/// Who plays whom, what is said and what it changes. `society` is as the scene left it.
pub(super) fn script(society: &Society, cast: &[(Name, MemberId)], played: &Played) -> String {
    let parts: Vec<String> = cast
        .iter()
        .map(|(role, member)| format!("{} as {role}", society.name(*member)))
        .collect();

    let mut lines = vec![format!("With {}:", parts.join(", "))];
    lines.extend(
        played
            .scene
            .lines
            .iter()
            .map(|line| cued_line(society, line)),
    );
    for change in &played.happening.changes {
        lines.push(format!("* {}", society.describe(change)));
    }
    for change in cast_changes(society, &played.happening) {
        lines.push(format!("* {change}"));
    }
    for signal in &played.happening.signals {
        lines.push(format!("-> {}", society.describe_signal(signal)));
    }
    for effect in &played.happening.skipped {
        lines.push(format!("skipped: {effect}"));
    }
    lines.join("\n")
}
