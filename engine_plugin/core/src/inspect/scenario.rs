//! Runs the scenario tests that designers write.

use std::{fmt::Write, sync::Arc};

use crate::{
    decide::why_not::first_failure,
    diagnostic::{Diagnostic, Severity},
    error::Error,
    eval::binding::Binding,
    name::Name,
    perform::{act::draft_authored, effects},
    rulebook::{
        signal::Emission,
        story::{NamedMove, Scenario, ScenarioStep},
    },
    society::{Society, rulebook::Rulebook},
    state::signal::Signal,
    syntax::verdict::Verdict,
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

/// What went otherwise than expected, if anything.
type Surprise = Result<Option<String>, Error>;

impl Rulebook {
    /// Runs each `Test` on a fresh story with seed 0.
    pub fn run_tests(self: &Arc<Self>) -> Vec<TestResult> {
        let fresh = Society::new(self.clone(), 0);
        let run = |scenario: &Scenario| TestResult {
            name: scenario.name.clone(),
            failure: first_surprise(fresh.clone(), scenario),
        };
        self.book.scenarios.iter().map(run).collect()
    }
}

fn first_surprise(mut society: Society, scenario: &Scenario) -> Option<Diagnostic> {
    let mut emitted = None;
    scenario.steps.iter().find_map(|(step, span)| {
        let message = run_step(&mut society, step, &mut emitted)
            .unwrap_or_else(|error| Some(error.to_string()))?;
        let place = society.rulebook().sources().place(*span);
        Some(Diagnostic {
            severity: Severity::Error,
            message,
            help: None,
            place,
            misnomer: None,
        })
    })
}

/// `emitted` holds the signals of the last turn that was played, if any was.
fn run_step(
    society: &mut Society,
    step: &ScenarioStep,
    emitted: &mut Option<Vec<Signal>>,
) -> Surprise {
    match step {
        ScenarioStep::Given(act) => society.engine_mut().write(|state| {
            let draft = draft_authored(state, act);
            state.log(draft);
        }),
        ScenarioStep::Wait(steps) => {
            for _ in 0..*steps {
                society.advance();
            }
        }
        ScenarioStep::Play(named) => {
            let turn = society.take_turn(&society.resolve_move(named)?)?;
            let signals = turn.happenings().flat_map(|happening| &happening.signals);
            *emitted = Some(signals.cloned().collect());
        }
        ScenarioStep::Emitted(expected) => {
            return Ok(expect_signal(society, expected, emitted.as_deref()));
        }
        ScenarioStep::Expect(query, roles) => {
            let failure =
                society.look(|view| first_failure(view, query, roles, &Binding::EMPTY))?;
            return Ok(failure.map(|found| format!("this does not hold: {found}")));
        }
        ScenarioStep::Verdict(named, expected) => return expect_verdict(society, named, *expected),
        ScenarioStep::Offered(named, expected) => return expect_offer(society, named, *expected),
        ScenarioStep::Ranking(pair, expected) => return expect_ranking(society, pair, expected),
    }
    Ok(None)
}

fn expect_signal(
    society: &Society,
    expected: &Emission,
    emitted: Option<&[Signal]>,
) -> Option<String> {
    let Some(emitted) = emitted else {
        return Some("`Emitted` looks at the last `Play`, and none comes before it".to_owned());
    };

    let expected = effects::signal(society.state(), expected, &Binding::EMPTY);
    if expected.is_some_and(|signal| emitted.contains(&signal)) {
        return None;
    }
    if emitted.is_empty() {
        return Some("the last `Play` emitted no signal".to_owned());
    }

    let all: Vec<String> = emitted
        .iter()
        .map(|signal| society.describe_signal(signal))
        .collect();
    Some(format!("the last `Play` emitted only {}", all.join(", ")))
}

fn expect_verdict(society: &Society, named: &NamedMove, expected: Verdict) -> Surprise {
    let response = society.offer(&society.resolve_move(named)?)?.response()?;
    if response.verdict == expected {
        return Ok(None);
    }
    let mut text = format!(
        "it is {}, at {} against {}",
        response.verdict, response.score, response.threshold
    );
    for reason in &response.reasons {
        write!(text, "\n{:+} {}", reason.weight, reason.text)
            .expect("a string should take any text");
    }
    Ok(Some(text))
}

fn expect_offer(society: &Society, named: &NamedMove, expected: bool) -> Surprise {
    match society.offer(&society.resolve_move(named)?) {
        Ok(_) if expected => Ok(None),
        Ok(offer) => Ok(Some(format!(
            "`{}` is on offer, at {}",
            named.exchange,
            offer.score()
        ))),
        Err(Error::NotOnOffer { .. }) if !expected => Ok(None),
        Err(error) => Err(error),
    }
}

fn expect_ranking(
    society: &Society,
    [initiator, responder]: &[Name; 2],
    expected: &[Name],
) -> Surprise {
    let offers = society.offers(society.member(initiator)?, society.member(responder)?)?;
    let names = offers.iter().map(|offer| &offer.exchange().name);
    let is_as_expected = names.filter(|name| expected.contains(name)).eq(expected);
    Ok((!is_as_expected).then(|| format!("the ranking is {offers:?}")))
}
