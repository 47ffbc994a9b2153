//! How much of a world its characters use when they are left to themselves.

use std::{
    collections::BTreeSet,
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use cif_core::{
    Cause, Error, Happening, Name, Rulebook, Society, Turn, Verdict, inspect::Coverage,
};
use serde_json::{Value, json};

use super::runs::TurnKind;
use crate::{json, transcript::lines};

/// What many runs of one world have played, and what they never reached.
#[derive(Clone, Debug)]
pub struct SimulationReport {
    book: Arc<Rulebook>,
    coverage: Coverage,
    reactions_fired: BTreeSet<Name>,
    runs: u64,
    /// A hash of each distinct run.
    stories: BTreeSet<u64>,
    idle_turns: u64,
}

/// How often one exchange was played.
struct Tally<'a> {
    name: &'a str,
    played: usize,
    accepted: usize,
}

impl SimulationReport {
    /// A report of no runs yet.
    pub fn new(rulebook: Arc<Rulebook>) -> Self {
        Self {
            book: rulebook,
            coverage: Coverage::default(),
            reactions_fired: BTreeSet::new(),
            runs: 0,
            stories: BTreeSet::new(),
            idle_turns: 0,
        }
    }

    /// Plays a society of this report's world for some turns, and counts that as one run.
    pub fn add_run(
        &mut self,
        mut society: Society,
        turns: u32,
        kind: TurnKind,
    ) -> Result<(), Error> {
        let mut story = DefaultHasher::new();
        for _ in 0..turns {
            let turn = match kind {
                TurnKind::Drawn => covered_turn(&mut society, &mut self.coverage)?,
                TurnKind::Autonomous => covered_autonomous_turn(&mut society, &mut self.coverage)?,
            };

            self.idle_turns += u64::from(turn.played.is_empty());
            for happening in turn.happenings() {
                self.coverage.note(happening);
                hash_outcome(happening, &mut story);
                if let Cause::Reaction(name) = &happening.cause {
                    self.reactions_fired.insert(name.clone());
                }
            }
        }

        self.runs += 1;
        self.stories.insert(story.finish());
        Ok(())
    }

    /// A line for each rule and reaction that never fired and each outcome never seen, and then a
    /// table of the exchanges. It ends with a line break.
    pub fn details(&self) -> String {
        let idle = lines(self.coverage.idle_rules(&self.book), |rule| {
            format!("never fired  {}: {}", rule.place, rule.english)
        });
        let reactions = lines(self.idle_reactions(), |name| {
            format!("never fired  reaction: {name}")
        });

        let (unseen, _) = self.coverage.unseen_outcomes(&self.book);
        let unseen = lines(unseen, |(exchange, outcome)| {
            format!("never seen   {exchange}: {outcome}")
        });

        let heading = format!("{:32}{:>8}{:>10}", "exchange", "played", "accepted");
        let rows = lines(self.tallies(), |it| {
            let rate = percent(it.accepted, it.played);
            format!("{:32}{:8}{rate:>10}", it.name, it.played)
        });
        format!("{idle}{reactions}{unseen}\n{heading}\n{rows}")
    }

    /// The totals, in two lines. It ends without a line break.
    pub fn summary(&self) -> String {
        let total = self.total();
        let play = format!(
            "{} of {} runs differ; {} exchanges, {} accepted; {} turns with nothing on offer",
            self.stories.len(),
            self.runs,
            total.played,
            percent(total.accepted, total.played),
            self.idle_turns
        );

        let rules = self.book.rules().len();
        let idle = self.coverage.idle_rules(&self.book);
        let (unseen, outcomes) = self.coverage.unseen_outcomes(&self.book);
        let fired = percent(rules - idle.len(), rules);
        let seen = percent(outcomes - unseen.len(), outcomes);
        let reactions = match self.book.reactions().count() {
            0 => String::new(),
            all => {
                let share = percent(self.reactions_fired.len(), all);
                format!("; {share} of {all} reactions fired")
            }
        };
        format!(
            "{play}\n{fired} of {rules} rules fired; {seen} of {outcomes} outcomes seen{reactions}"
        )
    }

    /// The details and the totals, as `cif simulate --json` writes them.
    pub fn to_json(&self) -> Value {
        let exchanges: Value = self
            .tallies()
            .map(|it| json!({"name": it.name, "played": it.played, "accepted": it.accepted}))
            .collect();

        let idle = self.coverage.idle_rules(&self.book);
        let idle: Value = idle
            .iter()
            .map(|rule| json::placed(json!({"when": rule.english}), &rule.place))
            .collect();

        let (unseen, outcomes) = self.coverage.unseen_outcomes(&self.book);
        let unseen: Value = unseen
            .iter()
            .map(|(exchange, outcome)| json!({"exchange": exchange, "outcome": outcome}))
            .collect();

        let total = self.total();
        json!({
            "runs": self.runs,
            "distinct_runs": self.stories.len(),
            "played": total.played,
            "accepted": total.accepted,
            "idle_turns": self.idle_turns,
            "rules": self.book.rules().len(),
            "outcomes": outcomes,
            "exchanges": exchanges,
            "rules_never_fired": idle,
            "outcomes_never_seen": unseen,
            "reactions": self.book.reactions().count(),
            "reactions_never_fired": self.idle_reactions(),
        })
    }

    fn idle_reactions(&self) -> Vec<&Name> {
        let all = self.book.reactions();
        all.filter(|&name| !self.reactions_fired.contains(name))
            .collect()
    }

    fn tallies(&self) -> impl Iterator<Item = Tally<'_>> {
        self.book.exchanges().iter().map(move |exchange| {
            let name = exchange.name.as_str();
            let times = |verdict: Verdict| self.coverage.times(name, verdict);
            let accepted = times(Verdict::Accept);
            let played = accepted + times(Verdict::Neutral) + times(Verdict::Reject);
            Tally {
                name,
                played,
                accepted,
            }
        })
    }

    fn total(&self) -> Tally<'static> {
        Tally {
            name: "all",
            played: self.tallies().map(|it| it.played).sum(),
            accepted: self.tallies().map(|it| it.accepted).sum(),
        }
    }
}

/// Plays a drawn move, and notes the rules that bore on it.
fn covered_turn(society: &mut Society, coverage: &mut Coverage) -> Result<Turn, Error> {
    let Some(the_move) = society.draw_move()? else {
        return society.idle_turn();
    };
    coverage.note_rules(society, the_move.initiator, the_move.responder)?;
    coverage.note_rules(society, the_move.responder, the_move.initiator)?;
    society.take_turn_quietly(&the_move)
}

/// Lets everyone act, and notes the rules that held between each pair when the turn began.
fn covered_autonomous_turn(society: &mut Society, coverage: &mut Coverage) -> Result<Turn, Error> {
    let before = society.clone();
    let turn = TurnKind::Autonomous.take_turn(society)?;
    for played in &turn.played {
        if let [(_, one), (_, other), ..] = played.happening.roles[..]
            && matches!(played.happening.cause, Cause::Exchange { .. })
        {
            coverage.note_rules(&before, one, other)?;
            coverage.note_rules(&before, other, one)?;
        }
    }
    Ok(turn)
}

/// Two runs are the same if the same people played the same outcomes and beats.
fn hash_outcome(happening: &Happening, story: &mut DefaultHasher) {
    match &happening.cause {
        Cause::Exchange {
            exchange, outcome, ..
        } => (exchange, outcome, &happening.roles).hash(story),
        Cause::Beat {
            conversation, beat, ..
        } => (conversation, beat, &happening.roles).hash(story),
        _ => {}
    }
}

fn percent(part: usize, whole: usize) -> String {
    match (100 * part).checked_div(whole) {
        Some(share) => format!("{share}%"),
        None => "-".to_owned(),
    }
}
