//! Many runs of the world: how soon something comes about, and how a number spreads.

use std::time::Duration;

use bevy::platform::time::Instant;

use bevy_cif::cif::Error;
use bevy_egui::egui::{Button, DragValue, TextEdit, Ui};
use cif_authoring::{
    balance::{Balance, Plan, Sample, Spread},
    reports::TurnKind,
    transcript::counted,
};

use super::{memo::Memo, plot, theme, widgets::scroll};
use crate::editing::session::Session;

/// No further step is begun in a frame that has already played for this long.
const FRAME_BUDGET: Duration = Duration::from_millis(8);
/// With these, summing up the runs also fits in a frame.
const MOST_RUNS: u64 = 1000;
const MOST_STEPS: u32 = 1000;
const PLOT_GAPS: u32 = 100;

pub(super) struct BalancePanel {
    track: String,
    until: String,
    runs: u64,
    steps: u32,
    is_autonomous: bool,
    balance: Option<Balance>,
    is_playing: bool,
    error: Option<String>,
    /// By the number of runs that have finished.
    findings: Memo<u64, Findings>,
}

/// What the finished runs come to.
struct Findings {
    band: Vec<(u32, Spread)>,
    last_values: Sample,
    steps_until: Sample,
}

impl Default for BalancePanel {
    fn default() -> Self {
        Self {
            track: String::new(),
            until: String::new(),
            runs: 50,
            steps: 100,
            is_autonomous: true,
            balance: None,
            is_playing: false,
            error: None,
            findings: Memo::default(),
        }
    }
}

impl BalancePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session) {
        self.form(ui, session);
        if self.is_playing {
            self.play();
            ui.ctx().request_repaint();
        }
        ui.separator();

        scroll(ui, "balance", |ui| {
            if let Some(error) = &self.error {
                ui.colored_label(theme::BAD, error.as_str());
            }
            if let Some(balance) = &self.balance {
                let findings = self
                    .findings
                    .get(balance.runs_done(), || Findings::of(balance));
                findings.show(ui, balance);
            } else if self.error.is_none() {
                ui.weak("Type a number to track or conditions to wait for, and click Run.");
            }
        });
    }

    fn form(&mut self, ui: &mut Ui, session: &Session) {
        field(
            ui,
            "Track",
            &mut self.track,
            "An expression, such as count(x: shy(x))",
        );
        field(
            ui,
            "Until",
            &mut self.until,
            "Conditions, such as friends(x, y)",
        );

        ui.horizontal(|ui| {
            ui.add(
                DragValue::new(&mut self.runs)
                    .range(1..=MOST_RUNS)
                    .suffix(" runs"),
            );
            ui.add(
                DragValue::new(&mut self.steps)
                    .range(1..=MOST_STEPS)
                    .suffix(" steps"),
            );
            ui.checkbox(&mut self.is_autonomous, "Everyone acts in each step");

            let has_question = typed(&self.track).is_some() || typed(&self.until).is_some();
            if ui.add_enabled(has_question, Button::new("Run")).clicked() {
                self.start(session);
            }
            if ui
                .add_enabled(self.is_playing, Button::new("Stop"))
                .clicked()
            {
                self.is_playing = false;
            }
        });
    }

    fn start(&mut self, session: &Session) {
        let rulebook = session.preview().rulebook().clone();
        let mut plan = Plan::new(self.runs, self.steps);
        plan.until = typed(&self.until);
        plan.tracks.extend(typed(&self.track));
        plan.kind = if self.is_autonomous {
            TurnKind::Autonomous
        } else {
            TurnKind::usual(&rulebook)
        };

        let started = Balance::new(rulebook, plan);
        self.error = started.as_ref().err().map(Error::to_string);
        self.is_playing = started.is_ok();
        self.balance = started.ok();
        self.findings = Memo::default();
    }

    /// Does one frame's share of the work.
    fn play(&mut self) {
        let Some(balance) = &mut self.balance else {
            return;
        };

        let began = Instant::now();
        while self.is_playing && began.elapsed() < FRAME_BUDGET {
            self.error = balance.play_step().err().map(|error| error.to_string());
            self.is_playing = self.error.is_none() && !balance.is_done();
        }
    }
}

impl Findings {
    fn of(balance: &Balance) -> Self {
        let spread_at = |step: u32| Some((step, balance.values_at(0, step).spread()?));
        let steps = balance.sampled_steps(PLOT_GAPS).into_iter();
        Self {
            band: steps.filter_map(spread_at).collect(),
            last_values: balance.values_at(0, balance.plan().steps),
            steps_until: balance.steps_until(),
        }
    }

    fn show(&self, ui: &mut Ui, balance: &Balance) {
        let plan = balance.plan();
        ui.weak(format!(
            "{} of {} runs played",
            balance.runs_done(),
            plan.runs
        ));

        if let Some(expression) = plan.tracks.first() {
            ui.heading(expression.as_str());
            plot::band(ui, &self.band);

            ui.label(match self.last_values.missing() {
                0 => format!("At step {}", plan.steps),
                missing => format!(
                    "At step {}, leaving out {} with no value",
                    plan.steps,
                    counted(missing, "run")
                ),
            });
            distribution(ui, "last values", &self.last_values);
        }

        if let Some(conditions) = &plan.until {
            ui.heading(format!("Steps until {conditions}"));

            let arrived = counted(self.steps_until.found(), "run");
            let never = self.steps_until.missing();
            ui.label(format!("{arrived} got there, {never} never did"));
            distribution(ui, "steps until", &self.steps_until);
        }
    }
}

fn field(ui: &mut Ui, name: &str, text: &mut String, hint: &'static str) {
    ui.horizontal(|ui| {
        let label = ui.label(name);
        let edit = TextEdit::singleline(text)
            .hint_text(hint)
            .desired_width(480.0);
        ui.add(edit).labelled_by(label.id);
    });
}

fn typed(text: &str) -> Option<String> {
    let text = text.trim();
    (!text.is_empty()).then(|| text.to_owned())
}

fn distribution(ui: &mut Ui, id: &str, sample: &Sample) {
    if let Some(spread) = sample.spread() {
        ui.label(spread.to_string());
        plot::histogram(ui, id, &sample.histogram());
    }
}
