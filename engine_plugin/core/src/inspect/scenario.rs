//! Runs the scenario tests that designers write.

use std::{fmt::Write, ops::Range, sync::Arc};

use crate::{
    decide::{moves::Move, why_not::first_failure},
    diagnostic::{Diagnostic, Severity},
    error::Error,
    eval::binding::Binding,
    ids::MemberId,
    name::Name,
    perform::{act::draft_authored, chronicle, report::Report},
    rulebook::{
        formerly::respell,
        profile::{MemberKind, Profile},
        signal::Emission,
        story::{NamedMove, Scenario, ScenarioReport, ScenarioStep},
        text::capitalised,
    },
    society::{Society, rulebook::Rulebook},
    span::Span,
    state::{cast::NOBODY, history::Happening, signal::Signal},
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
        let scenarios = self.book.scenarios.iter();
        scenarios.map(|it| run(fresh.clone(), it)).collect()
    }
}

/// Runs only the `Test` that has a step within these bytes of a file. Tests may share a name, so
/// this is how an editor tells them apart.
pub fn run_test_in(
    rulebook: &Arc<Rulebook>,
    path: &str,
    bytes: Range<usize>,
) -> Option<TestResult> {
    let is_here = |&(_, span): &(ScenarioStep, Span)| {
        let place = rulebook.sources().place(span);
        place.path() == path && bytes.contains(&place.range().start)
    };
    let mut scenarios = rulebook.book.scenarios.iter();
    let scenario = scenarios.find(|scenario| scenario.steps.iter().any(is_here))?;
    Some(run(Society::new(rulebook.clone(), 0), scenario))
}

fn run(fresh: Society, scenario: &Scenario) -> TestResult {
    TestResult {
        name: scenario.name.clone(),
        failure: first_surprise(fresh, scenario),
    }
}

fn first_surprise(society: Society, scenario: &Scenario) -> Option<Diagnostic> {
    let rulebook = society.rulebook().clone();
    let mut test = Test {
        society,
        stand_ins: Vec::new(),
        emitted: None,
    };
    let mut cast = Some(test.bring_on(&scenario.stand_ins));
    scenario.steps.iter().find_map(|(step, span)| {
        let surprise = cast.take().transpose().and_then(|_| test.run(step));
        Some(Diagnostic {
            severity: Severity::Error,
            message: surprise.unwrap_or_else(|error| Some(error.to_string()))?,
            help: None,
            place: rulebook.sources().place(*span),
            misnomer: None,
        })
    })
}

/// A test, part of the way through.
struct Test {
    society: Society,
    /// By the ids that the test calls them.
    stand_ins: Vec<(Name, MemberId)>,
    /// The signals of the last step that played anything, if any has.
    emitted: Option<Vec<Signal>>,
}

impl Test {
    /// Replaces the world's characters with blank ones, if there are to be any.
    fn bring_on(&mut self, ids: &[Name]) -> Result<(), Error> {
        if ids.is_empty() {
            return Ok(());
        }
        let characters = self
            .society
            .members()
            .filter(|(_, it)| it.kind == MemberKind::Character);
        for member in Vec::from_iter(characters.map(|(member, _)| member)) {
            self.society.leave(member)?;
        }
        for id in ids {
            // With the id of one of the world's members, they would be whom its rules mean by it.
            let is_taken = self.society.state().book.cast_index.contains_key(id);
            let own_id = if is_taken {
                format!("{id}_stand_in").into()
            } else {
                id.clone()
            };
            let member = self.society.join(Profile::new(own_id, capitalised(id)))?;
            self.stand_ins.push((id.clone(), member));
        }
        Ok(())
    }

    fn run(&mut self, step: &ScenarioStep) -> Surprise {
        let cast = &self.society.state().cast;
        let binding = Binding::of(
            self.stand_ins
                .iter()
                .map(|&(_, member)| cast.slot(member).unwrap_or(NOBODY)),
        );
        match step {
            ScenarioStep::Given(act) => {
                let engine = self.society.engine_mut();
                let draft = draft_authored(engine, act, &binding);
                let given = chronicle::log(engine, draft);
                Ok(skipped(&given))
            }
            ScenarioStep::Wait(steps) => {
                for _ in 0..*steps {
                    self.society.advance();
                }
                Ok(None)
            }
            ScenarioStep::Emitted(expected) => self.expect_signal(expected, &binding),
            ScenarioStep::Expect(query, roles) => {
                let failure = self
                    .society
                    .look(|view| first_failure(view, query, roles, &binding))?;
                Ok(failure.map(|found| format!("this does not hold: {found}")))
            }
            ScenarioStep::Verdict(named, expected) => {
                expect_verdict(&self.society, &self.resolve(named)?, *expected)
            }
            ScenarioStep::Offered(named, expected) => {
                expect_offer(&self.society, &self.resolve(named)?, *expected)
            }
            ScenarioStep::Plans(named) => expect_plan(&self.society, &self.resolve(named)?),
            ScenarioStep::Ranking([initiator, responder], expected) => expect_ranking(
                &self.society,
                [self.member(initiator)?, self.member(responder)?],
                expected,
            ),
            ScenarioStep::Begin(conversation, ids) => {
                let participants: Result<Vec<_>, _> =
                    ids.iter().map(|id| self.member(id)).collect();
                self.society
                    .begin(conversation, &participants?)
                    .map(|()| None)
            }
            ScenarioStep::Play(named) => {
                let turn = self.society.take_turn(&self.resolve(named)?)?;
                Ok(self.note(turn.happenings()))
            }
            ScenarioStep::Triggers => {
                let turn = self.society.aftermath()?;
                Ok(self.note(turn.happenings()))
            }
            ScenarioStep::Idle(turns) => {
                let mut all = Vec::new();
                for _ in 0..*turns {
                    let turn = self.society.idle_turn()?;
                    all.extend(turn.happenings().filter(|it| it.has_messages()).cloned());
                }
                Ok(self.note(&all))
            }
            ScenarioStep::Report(report) => {
                let played = self.society.report(&self.report(report)?)?;
                Ok(self.note([&played.happening]))
            }
            ScenarioStep::Speak { member, beat, mode } => {
                let member = self.member(member)?;
                let choice = beat
                    .as_ref()
                    .map(|beat| self.society.choice(member, beat, mode.as_ref()))
                    .transpose()?;
                let spoken = self.society.speak(member, choice.as_ref())?;
                Ok(self.note(spoken.played.iter().map(|played| &played.happening)))
            }
        }
    }

    /// Keeps the signals of a step, and is surprised by any effect that it skipped.
    fn note<'h>(
        &mut self,
        happenings: impl IntoIterator<Item = &'h Arc<Happening>>,
    ) -> Option<String> {
        let all = Vec::from_iter(happenings);
        self.emitted = Some(all.iter().flat_map(|it| &it.signals).cloned().collect());
        all.into_iter().find_map(|happening| skipped(happening))
    }

    fn member(&self, id: &Name) -> Result<MemberId, Error> {
        match self.stand_ins.iter().find(|(known, _)| known == id) {
            Some(&(_, member)) => Ok(member),
            None => self.society.member(id),
        }
    }

    /// The id in the society of whoever the test calls so.
    fn id(&self, id: &Name) -> Name {
        let profile = self
            .member(id)
            .ok()
            .and_then(|member| self.society.profile(member));
        profile.map_or(id, |profile| &profile.id).clone()
    }

    fn resolve(&self, named: &NamedMove) -> Result<Move, Error> {
        self.society.resolve_move(&NamedMove {
            initiator: self.id(&named.initiator),
            responder: self.id(&named.responder),
            roles: named
                .roles
                .iter()
                .map(|(role, id)| (role.clone(), self.id(id)))
                .collect(),
            ..named.clone()
        })
    }

    fn report(&self, written: &ScenarioReport) -> Result<Report, Error> {
        let respelt = |effect: &String| {
            self.stand_ins.iter().fold(effect.clone(), |text, (id, _)| {
                respell(&text, &format!("@{id}"), &format!("@{}", self.id(id)))
            })
        };
        let mut report = Report::new(written.name.clone(), written.effects.iter().map(respelt));
        for (role, id) in &written.by {
            report = report.by(role.clone(), self.member(id)?);
        }
        for (role, id) in &written.about {
            report = report.about(role.clone(), self.member(id)?);
        }
        for id in &written.seen_by {
            report = report.seen_by([self.member(id)?]);
        }
        Ok(if written.private {
            report.private()
        } else {
            report
        })
    }

    fn expect_signal(&self, expected: &Emission, binding: &Binding) -> Surprise {
        let Some(emitted) = &self.emitted else {
            return Ok(Some(
                "`Emitted` looks at the last step that made anything happen, and none comes before it".to_owned(),
            ));
        };
        let expected = self.society.look(|view| {
            let numbers = view.numbers(&expected.numbers, binding)?;
            binding.signal(&view.book.signals, expected, &numbers, &view.state.cast)
        })?;
        let all: Vec<String> = emitted
            .iter()
            .map(|signal| self.society.describe_signal(signal))
            .collect();
        Ok(match expected {
            Some(signal) if emitted.contains(&signal) => None,
            _ if all.is_empty() => Some("the last step emitted no signal".to_owned()),
            _ => Some(format!("the last step emitted only {}", all.join(", "))),
        })
    }
}

fn skipped(happening: &Happening) -> Option<String> {
    happening
        .skipped
        .first()
        .map(|effect| format!("this skipped `{effect}`"))
}

fn expect_verdict(society: &Society, the_move: &Move, expected: Verdict) -> Surprise {
    let response = society.offer(the_move)?.response()?;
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

fn expect_offer(society: &Society, the_move: &Move, expected: bool) -> Surprise {
    match society.offer(the_move) {
        Ok(_) if expected => Ok(None),
        Ok(offer) => Ok(Some(format!(
            "`{}` is on offer, at {}",
            the_move.exchange,
            offer.score()
        ))),
        Err(Error::NotOnOffer { .. }) if !expected => Ok(None),
        Err(error) => Err(error),
    }
}

fn expect_plan(society: &Society, expected: &Move) -> Surprise {
    let Some(plan) = society.plan(expected.initiator)? else {
        let name = society.name(expected.initiator);
        return Ok(Some(match society.ambitions(expected.initiator)?.first() {
            Some((id, _)) => {
                format!("{name} has the ambition `{id}`, and sees no way nearer to it")
            }
            None => format!("{name} has no ambition to reach"),
        }));
    };
    let first = &plan.moves[0].the_move;
    let is_as_expected = (first.responder, &first.exchange)
        == (expected.responder, &expected.exchange)
        && expected.roles.iter().all(|role| first.roles.contains(role));
    Ok((!is_as_expected).then(|| format!("the plan is another: {plan}")))
}

fn expect_ranking(
    society: &Society,
    [initiator, responder]: [MemberId; 2],
    expected: &[Name],
) -> Surprise {
    let offers = society.offers(initiator, responder)?;
    let names = offers.iter().map(|offer| &offer.exchange().name);
    let is_as_expected = names.filter(|name| expected.contains(name)).eq(expected);
    Ok((!is_as_expected).then(|| format!("the ranking is {offers:?}")))
}
