//! The story step by step: what happened, why, and how things then stood.

use std::collections::BTreeSet;

use bevy_cif::cif::{Cause, MemberId, Name, Society, Step};
use bevy_egui::egui::{Button, Slider, TextEdit, Ui};
use cif_authoring::transcript::cast_changes;

use super::{
    memo::Memo,
    theme,
    widgets::{matches_filter, rows, scroll},
};
use crate::editing::{action::Action, session::Session};

#[derive(Default)]
pub(super) struct HistoryPanel {
    /// `None` follows the latest step at which anything happened.
    step: Option<Step>,
    filter: String,
    facts: Memo<(u64, Step, String), Vec<(bool, String)>>,
}

impl HistoryPanel {
    /// Returns the id of a happening whose causes were asked for.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        actions: &mut Vec<Action>,
    ) -> Option<i64> {
        let society = session.society();
        let now = society.step();
        let first = society
            .history()
            .next()
            .map_or(0, |oldest| oldest.step)
            .min(0)
            .min(now);
        let latest = society
            .history()
            .rev()
            .find(|it| it.cause != Cause::Expiry)
            .map_or(now, |it| it.step.max(0));
        let mut step = self.step.unwrap_or(latest).clamp(first, now);
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = 600.0;
            ui.add(Slider::new(&mut step, first..=now).text("step"));
            for (label, by) in [("Earlier", -1), ("Later", 1)] {
                if ui.button(label).clicked() {
                    step = (step + by).clamp(first, now);
                }
            }
            let rewind = ui.add_enabled(
                step < now && session.story.seen_at(step).is_some(),
                Button::new("Rewind"),
            );
            let rewind =
                rewind.on_disabled_hover_text("Choose an earlier step at which the game paused");
            if rewind
                .on_hover_text("Go back to just before this step's turn")
                .clicked()
            {
                actions.push(Action::Rewind(step));
            }
        });
        self.step = (step != latest).then_some(step);
        ui.separator();
        let mut asked = None;
        ui.columns_const(|[left, right]| {
            left.heading(if step < 0 {
                "What happened, in the backstory"
            } else {
                "What happened"
            });
            scroll(left, "happenings", |ui| {
                asked = happenings(ui, session, step, actions);
            });
            right.horizontal(|ui| {
                ui.heading("How things then stood");
                ui.add(TextEdit::singleline(&mut self.filter).hint_text("Filter"));
            });
            let key = (session.revision(), step, self.filter.clone());
            let facts = &*self
                .facts
                .get(key, || facts_at(society, step, &self.filter));
            rows(right, "facts", facts.len(), |ui, at| {
                let (changed, text) = &facts[at];
                ui.colored_label(if *changed { theme::GOOD } else { theme::TEXT }, text);
            });
        });
        asked
    }
}

fn happenings(
    ui: &mut Ui,
    session: &Session,
    step: Step,
    actions: &mut Vec<Action>,
) -> Option<i64> {
    let society = session.society();
    let mut all = society
        .history()
        .filter(|happening| happening.step == step)
        .peekable();
    if all.peek().is_none() {
        ui.weak("Nothing at this step.");
    }
    let mut asked = None;
    for happening in all {
        ui.horizontal_wrapped(|ui| {
            ui.label(society.retell(happening));
            if society.rulebook().keeps_causes() && ui.link("Why?").clicked() {
                asked = Some(happening.id);
            }
        });
        let label = match &happening.cause {
            Cause::Exchange {
                exchange,
                outcome,
                verdict,
                ..
            } => format!("{exchange}: {outcome} ({verdict})"),
            Cause::Trigger(name) => format!("Trigger: {name}"),
            Cause::Reaction(name) => format!("Reaction: {name}"),
            Cause::Beat {
                conversation, beat, ..
            } => format!("{conversation}: {beat}"),
            Cause::Completion(name) | Cause::Report(name) => name.to_string(),
            other => format!("{other:?}"),
        };
        if !matches!(
            happening.cause,
            Cause::Exchange { .. } | Cause::Trigger(_) | Cause::Reaction(_) | Cause::Beat { .. }
        ) {
            ui.weak(label);
        } else if ui.link(label).clicked() {
            actions.extend(go_to_cause(session, &happening.cause));
        }
        for change in &happening.changes {
            ui.colored_label(theme::GOOD, format!("    {}", society.describe(change)));
        }
        for change in cast_changes(society, happening) {
            ui.colored_label(theme::GOOD, format!("    {change}"));
        }
        for signal in &happening.signals {
            let text = society.describe_signal(signal);
            ui.colored_label(theme::ACCENT, format!("    -> {text}"));
        }
        for skipped in &happening.skipped {
            ui.colored_label(theme::WARNING, format!("    skipped: {skipped}"));
        }
        ui.separator();
    }
    asked
}

/// Opens the outcome, conversation, reaction or trigger behind a happening.
pub(super) fn go_to_cause(session: &Session, cause: &Cause) -> Option<Action> {
    let headings = &session.checker.findings.headings;
    let find = |kind: &str, name: &Name| {
        headings
            .iter()
            .position(|it| it.kind == kind && it.title == name.as_str())
    };
    let heading = match cause {
        Cause::Exchange {
            exchange, outcome, ..
        } => {
            let at = find("Exchange", exchange)?;
            let mut inside = headings[at + 1..]
                .iter()
                .take_while(|it| it.nested && it.kind != "Exchange");
            inside
                .find(|it| it.title == outcome.as_str())
                .unwrap_or(&headings[at])
        }
        Cause::Beat { conversation, .. } => &headings[find("Conversation", conversation)?],
        Cause::Reaction(name) => &headings[find("Reaction", name)?],
        Cause::Trigger(name) => {
            let rule = session
                .checker
                .rules()
                .iter()
                .rfind(|rule| rule.info.name == *name)?;
            return Some(session.go_to(session.book().sources(), &rule.info.place));
        }
        _ => return None,
    };
    Some(session.go_to_heading(heading))
}

/// The facts that differed from their defaults at a step, after those that changed in it.
fn facts_at(society: &Society, step: Step, filter: &str) -> Vec<(bool, String)> {
    let written = |steps: (Step, Step)| -> BTreeSet<(Name, MemberId, Option<MemberId>)> {
        let all = society
            .history()
            .filter(|happening| (steps.0..=steps.1).contains(&happening.step));
        all.flat_map(|happening| &happening.changes)
            .map(|it| (it.key.clone(), it.first, it.second))
            .collect()
    };
    let (changed, mut known) = (written((step, step)), written((Step::MIN, Step::MAX)));
    known.extend(
        society
            .facts()
            .into_iter()
            .map(|fact| (fact.kind.key.clone(), fact.first, fact.second)),
    );
    let mut lines = Vec::new();
    for key in &known {
        let Ok(fact) = society.fact(&key.0, key.1, key.2) else {
            continue;
        };
        let (value, changed) = (
            society.value_at(&fact, step).unwrap_or(fact.value),
            changed.contains(key),
        );
        let names: Vec<&str> = [Some(key.1), key.2]
            .into_iter()
            .flatten()
            .map(|who| society.name(who))
            .collect();
        let text = format!("{}({})", key.0, names.join(", "));
        let text = match (fact.kind.flag, value) {
            (true, 0) => format!("not {text}"),
            (true, _) => text,
            (false, _) => format!("{text} = {value}"),
        };
        if (changed || value != fact.kind.default) && matches_filter(&text.to_lowercase(), filter) {
            lines.push((changed, text));
        }
    }
    lines.sort_by_key(|(changed, _)| !changed);
    lines
}
