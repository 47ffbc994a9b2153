//! Runs the scenario tests that designers write.

use std::sync::Arc;

use crate::{
    Cause, Diagnostic, Error, Name, Offer, Rulebook, Severity, Society, eval::Binding,
    rulebook::story::ScenarioStep,
};

/// How one `Test` of a world went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestResult {
    /// The test's name.
    pub name: Name,
    /// The first step that failed, and how.
    pub failure: Option<Diagnostic>,
}

impl Rulebook {
    /// Runs each `Test` on a fresh story with seed 0.
    pub fn run_tests(self: &Arc<Self>) -> Vec<TestResult> {
        let fresh = Society::new(self.clone(), 0);
        let results = self.scenarios.iter().map(|scenario| {
            let mut society = fresh.clone();
            let failure = scenario.steps.iter().find_map(|(step, span)| {
                let message = society
                    .run_step(step)
                    .unwrap_or_else(|error| Some(error.to_string()))?;
                Some(Diagnostic {
                    severity: Severity::Error,
                    message,
                    help: None,
                    place: self.sources.place(*span),
                })
            });
            TestResult {
                name: scenario.name.clone(),
                failure,
            }
        });
        results.collect()
    }
}

impl Society {
    /// What went otherwise than expected, if anything.
    fn run_step(&mut self, step: &ScenarioStep) -> Result<Option<String>, Error> {
        Ok(match step {
            ScenarioStep::Given(act) => {
                let mut draft = self.draft(Cause::Authored, Vec::new());
                self.apply_effects(&act.effects, &Binding::EMPTY, &mut draft.changes);
                self.log(draft);
                None
            }
            ScenarioStep::Wait(steps) => {
                for _ in 0..*steps {
                    self.advance();
                }
                None
            }
            ScenarioStep::Play(named) => {
                self.take_turn(&self.resolve_move(named)?).map(|_| None)?
            }
            ScenarioStep::Expect(query) => self
                .look(|view| view.first_failure(query, &[], &Binding::EMPTY))?
                .map(|needs| format!("this does not hold: {needs}")),
            ScenarioStep::Verdict(named, expected) => {
                let response = self.offer(&self.resolve_move(named)?)?.response()?;
                let reasons: Vec<String> = response
                    .reasons
                    .iter()
                    .map(|reason| format!("\n{:+} {}", reason.weight, reason.text))
                    .collect();
                (response.verdict != *expected).then(|| {
                    format!(
                        "it is {}, at {} against {}{}",
                        response.verdict,
                        response.score,
                        response.threshold,
                        reasons.concat()
                    )
                })
            }
            ScenarioStep::Offered(named, expected) => {
                match self.offer(&self.resolve_move(named)?) {
                    Ok(offer) => (!expected)
                        .then(|| format!("`{}` is on offer, at {}", named.exchange, offer.score())),
                    Err(Error::NotOnOffer { .. }) if !expected => None,
                    Err(error) => return Err(error),
                }
            }
            ScenarioStep::Ranking([initiator, responder], expected) => {
                let offers = self.offers(self.member(initiator)?, self.member(responder)?)?;
                let ranked = offers
                    .iter()
                    .map(|offer: &Offer| &offer.exchange().name)
                    .filter(|name| expected.contains(name));
                (!ranked.eq(expected)).then(|| format!("the ranking is {offers:?}"))
            }
        })
    }
}
