//! The text of a preview.

use cif_core::{MemberId, Name, Played, Society};

/// Who plays whom, what is said and what it changes. `society` is as the scene left it.
pub(super) fn script(society: &Society, cast: &[(Name, MemberId)], played: &Played) -> String {
    let parts: Vec<String> = cast
        .iter()
        .map(|(role, member)| format!("{} as {role}", society.name(*member)))
        .collect();

    let mut lines = vec![format!("With {}:", parts.join(", "))];
    lines.extend(played.scene.lines.iter().map(ToString::to_string));
    for change in &played.happening.changes {
        lines.push(format!("* {}", society.describe(change)));
    }
    for signal in &played.happening.signals {
        lines.push(format!("-> {}", society.describe_signal(signal)));
    }
    lines.join("\n")
}
