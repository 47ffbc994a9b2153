//! Who wants what from whom, down to the rule behind each reason.

use bevy_cif::cif::{
    Error, FactType, Intent, MemberId, Move, Name, Reason, Response, Society, Verdict,
};
use bevy_egui::egui::{Button, Panel, RichText, ScrollArea, TextWrapMode, Ui};

use super::{
    charts,
    memo::Memo,
    plot::{Series, plot},
    theme,
    widgets::{cell, inset, pick, pick_member, scroll},
};
use crate::editing::{
    action::Action,
    impact::{Standing, standings},
    session::Session,
    story::{pairs, spotlight},
    templates,
};

type Pair = [MemberId; 2];

#[derive(Default)]
pub(super) struct VolitionsPanel {
    intent: usize,
    plotted: usize,
    pair: [Option<MemberId>; 2],
    /// The offer whose reasons are shown, in place of the intent's.
    exchange: Option<Name>,
    heat: Memo<(u64, usize), Vec<i64>>,
    series: Memo<(u64, Pair, usize), Vec<Series>>,
    menu: Memo<(u64, Pair), Result<Menu, Error>>,
    why: Memo<(u64, Pair, usize, Option<Name>), Result<Why, Error>>,
}

struct Menu {
    offers: Vec<Standing>,
    /// The other exchanges, and what stands in the way of each.
    withheld: Vec<(Name, String)>,
}

struct Why {
    title: String,
    intent: String,
    reasons: Vec<Reason>,
    response: Option<Response>,
}

impl VolitionsPanel {
    /// `file` is where a new rule goes.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        file: &str,
        actions: &mut Vec<Action>,
    ) {
        let (society, revision) = (session.society(), session.revision());
        let (cast, intents): (Vec<MemberId>, _) =
            (society.on_stage().collect(), society.rulebook().intents());
        if cast.is_empty() || intents.is_empty() {
            ui.weak("Volitions need someone on stage, and a category with intent: true. See Problems for any errors.");
            return;
        }
        if !session.unsaved().is_empty() {
            ui.colored_label(theme::WARNING, "These scores and verdicts are from before your unsaved edits. Save, or see Rankings in the editor.");
        }
        self.intent = self.intent.min(intents.len() - 1);
        let pair = [0, 1].map(|at| {
            self.pair[at]
                .filter(|who| cast.contains(who))
                .unwrap_or(cast[at % cast.len()])
        });
        self.pair = pair.map(Some);
        Panel::left("workbench heat")
            .exact_size(460.0)
            .resizable(false)
            .show(ui, |ui| {
                scroll(ui, "charts", |ui| {
                    self.heat_map(ui, society, revision);
                    self.plot(ui, society, revision, pair);
                });
            });
        Panel::left("workbench offers")
            .exact_size(330.0)
            .resizable(false)
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    pick_member(ui, "initiator", society, &cast, &mut self.pair[0]);
                    ui.label("could try on");
                    pick_member(ui, "responder", society, &cast, &mut self.pair[1]);
                });
                scroll(ui, "offers", |ui| self.offers(ui, society, revision, pair));
            });
        let key = (revision, pair, self.intent, self.exchange.clone());
        match self.why.get(key, || {
            why(society, pair, &intents[self.intent], self.exchange.as_ref())
        }) {
            Ok(why) => inset(ui, |ui| explain(ui, session, pair, why, file, actions)),
            Err(error) => _ = ui.colored_label(theme::BAD, error.to_string()),
        }
    }

    fn heat_map(&mut self, ui: &mut Ui, society: &Society, revision: u64) {
        let (intents, cast) = (society.rulebook().intents(), spotlight(society));
        ui.horizontal(|ui| {
            ui.heading("How much each row wants to");
            let options = intents
                .iter()
                .enumerate()
                .map(|(at, intent)| (intent.to_string(), at));
            if let Some(at) = pick(ui, "intent", &intents[self.intent].to_string(), options) {
                (self.intent, self.exchange) = (at, None);
            }
        });
        let at = self.intent;
        let volition =
            |(decider, toward)| society.volitions(decider, toward).map_or(0, |all| all[at]);
        let values = self.heat.get((revision, at), || {
            pairs(society).into_iter().map(volition).collect()
        });
        if let Some(pair) = charts::heat_map(ui, society, &cast, values, self.pair) {
            (self.pair, self.exchange) = (pair.map(Some), None);
        }
    }

    fn plot(&mut self, ui: &mut Ui, society: &Society, revision: u64, pair: Pair) {
        let kinds: Vec<&FactType> = society
            .rulebook()
            .types()
            .iter()
            .filter(|it| !it.flag && !it.about_items)
            .collect();
        let Some(&kind) = kinds.get(self.plotted).or(kinds.first()) else {
            return;
        };
        let series = self.series.get((revision, pair, self.plotted), || {
            [pair, [pair[1], pair[0]]]
                .into_iter()
                .filter_map(|pair| over_time(society, kind, pair))
                .collect()
        });
        ui.horizontal(|ui| {
            ui.heading("Over time");
            let options = kinds
                .iter()
                .enumerate()
                .map(|(at, kind)| (kind.key.to_string(), at));
            self.plotted = pick(ui, "plotted", &kind.key, options).unwrap_or(self.plotted);
        });
        plot(ui, kind, series);
    }

    fn offers(&mut self, ui: &mut Ui, society: &Society, revision: u64, pair: Pair) {
        let menu = match self.menu.get((revision, pair), || menu(society, pair)) {
            Ok(menu) => &*menu,
            Err(error) => {
                ui.colored_label(theme::BAD, error.to_string());
                return;
            }
        };
        for offer in &menu.offers {
            ui.horizontal(|ui| {
                cell(ui, 30.0, |ui| {
                    _ = ui.colored_label(theme::signed(offer.score), format!("{:+}", offer.score))
                });
                cell(ui, 56.0, |ui| _ = ui.label(verdict(offer.verdict)));
                let chosen = self.exchange.as_ref() == Some(&offer.exchange);
                if ui
                    .add(Button::selectable(chosen, offer.exchange.as_str()).truncate())
                    .clicked()
                {
                    self.exchange = (!chosen).then(|| offer.exchange.clone());
                }
            });
        }
        if !menu.withheld.is_empty() {
            ui.separator();
            ui.heading("Not on offer");
        }
        for (exchange, reason) in &menu.withheld {
            ui.weak(format!("{exchange}: {reason}"));
        }
    }
}

fn verdict(verdict: Verdict) -> RichText {
    RichText::new(verdict.to_string()).color(match verdict {
        Verdict::Accept => theme::GOOD,
        Verdict::Neutral => theme::WARNING,
        Verdict::Reject => theme::BAD,
    })
}

fn explain(
    ui: &mut Ui,
    session: &Session,
    pair: Pair,
    why: &Why,
    file: &str,
    actions: &mut Vec<Action>,
) {
    let society = session.society();
    ui.heading(&why.title);
    // However many reasons the initiator has, the answer stays in sight.
    let height = ui.available_height() * if why.response.is_some() { 0.45 } else { 1.0 };
    let area = ScrollArea::vertical()
        .id_salt("wanting")
        .max_height(height)
        .auto_shrink([false, true]);
    area.show(ui, |ui| reasons(ui, session, &why.reasons, actions));
    let Some(response) = &why.response else {
        return;
    };
    ui.separator();
    let name = society.name(pair[1]);
    ui.horizontal_wrapped(|ui| {
        ui.heading(format!(
            "{name} answers {:+}, and needs {}:",
            response.score, response.threshold
        ));
        ui.label(verdict(response.verdict));
    });
    let short = response.threshold - response.score;
    if short > 0 && ui.button("Write a rule that changes the answer").clicked() {
        let item = templates::rule_between(society, [pair[1], pair[0]], &why.intent, short);
        actions.push(Action::Create {
            path: file.to_owned(),
            item,
        });
    }
    scroll(ui, "answering", |ui| {
        reasons(ui, session, &response.reasons, actions)
    });
}

fn reasons(ui: &mut Ui, session: &Session, all: &[Reason], actions: &mut Vec<Action>) {
    if all.is_empty() {
        ui.weak("No rule has anything to say.");
    }
    for reason in all {
        ui.horizontal_top(|ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
            ui.label(
                RichText::new(format!("{:+4}", reason.weight))
                    .monospace()
                    .color(theme::signed(reason.weight)),
            );
            let Some(place) = &reason.place else {
                ui.label(&reason.text);
                return;
            };
            if ui
                .link(&reason.text)
                .on_hover_text(place.to_string())
                .clicked()
            {
                actions.push(session.go_to(session.society().rulebook().sources(), place));
            }
        });
    }
}

fn menu(society: &Society, [initiator, responder]: Pair) -> Result<Menu, Error> {
    let (offers, mut withheld) = (standings(society, initiator, responder)?, Vec::new());
    for exchange in society.rulebook().exchanges() {
        if offers.iter().all(|offer| offer.exchange != exchange.name) {
            let reason = society.why_not(initiator, responder, &exchange.name)?;
            withheld.extend(reason.map(|reason| (exchange.name.clone(), reason)));
        }
    }
    Ok(Menu { offers, withheld })
}

fn why(
    society: &Society,
    [initiator, responder]: Pair,
    intent: &Intent,
    exchange: Option<&Name>,
) -> Result<Why, Error> {
    let offer = exchange.and_then(|name| {
        society
            .offer(&Move::new(initiator, responder, name.clone()))
            .ok()
    });
    let (wish, intent, reasons, response) = match offer {
        Some(offer) => (
            format!("try {}", offer.exchange().name),
            offer.intent(),
            offer.reasons()?,
            Some(offer.response()?),
        ),
        None => (
            intent.to_string(),
            intent,
            society.volition_reasons(initiator, responder, intent)?,
            None,
        ),
    };
    let score: i64 = reasons.iter().map(|reason| reason.weight).sum();
    let title = format!("{} wants to {wish}: {score:+}", society.name(initiator));
    Ok(Why {
        title,
        intent: intent.to_string(),
        reasons,
        response,
    })
}

fn over_time(society: &Society, kind: &FactType, [first, second]: Pair) -> Option<Series> {
    const STEPS: i32 = 300;
    let second = (kind.places() == 2).then_some(second);
    let (fact, now) = (society.fact(&kind.key, first, second).ok()?, society.step());
    let start = society
        .history()
        .next()
        .map_or(0, |oldest| oldest.step)
        .min(0)
        .max(now - STEPS);
    let toward = second
        .map(|second| format!(" to {}", society.name(second)))
        .unwrap_or_default();
    Some(Series {
        name: format!("{}{toward}", society.name(first)),
        points: (start..=now)
            .filter_map(|step| Some((step, society.value_at(&fact, step).ok()?)))
            .collect(),
    })
}
