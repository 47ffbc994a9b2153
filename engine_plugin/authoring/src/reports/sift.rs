//! The storylines that runs of a world have completed.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::Arc,
};

use cif_core::{Error, Milestone, Name, Rulebook, Society, Step, StorylineMatch, Turn};
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Value, json};

use crate::{
    json::hindsight,
    transcript::{counted, lines},
};

/// The storylines that some runs of one world have completed, the rarest first. It prints as prose, and
/// serialises as `{found: [{storyline, roles, happenings, text}], counts, runs}`.
#[derive(Clone, Debug)]
pub struct SiftReport {
    book: Arc<Rulebook>,
    /// How many matches of each storyline are told.
    most: usize,
    by_storyline: BTreeMap<Name, Found>,
    runs: usize,
    /// The matches of this run that have been noted.
    noted: BTreeSet<u64>,
}

#[derive(Clone, Debug, Default)]
struct Found {
    count: usize,
    tales: Vec<Tale>,
}

/// One match, as it was told when it ended. A horizon may take its causes afterwards.
#[derive(Clone, Debug)]
struct Tale {
    seed: u64,
    steps: [Step; 2],
    text: String,
    json: Value,
}

impl SiftReport {
    /// A report of no runs yet. It counts every match, and tells the first so many of each storyline.
    pub fn new(rulebook: Arc<Rulebook>, most: usize) -> Self {
        let ids = rulebook
            .storylines()
            .iter()
            .map(|it| (it.id.clone(), Found::default()));
        Self {
            by_storyline: ids.collect(),
            book: rulebook,
            most,
            runs: 0,
            noted: BTreeSet::new(),
        }
    }

    /// Leaves out every storyline but those with these ids.
    pub fn keep_only(&mut self, ids: &[impl AsRef<str>]) -> Result<(), Error> {
        let kept = ids
            .iter()
            .map(|id| Ok(&self.book.storyline(id.as_ref())?.id));
        let kept: Vec<&Name> = kept.collect::<Result<_, Error>>()?;
        self.by_storyline.retain(|id, _| kept.contains(&id));
        Ok(())
    }

    /// Starts on a run, with whatever its backstory holds.
    pub fn begin_run(&mut self, society: &Society) -> Result<(), Error> {
        self.runs += 1;
        self.noted.clear();
        self.note_all(society)
    }

    /// Notes what a turn of the run has completed.
    pub fn note_turn(&mut self, society: &Society, turn: &Turn) -> Result<(), Error> {
        let mut completed = turn
            .developments()
            .filter(|it| it.milestone == Milestone::Completed);
        completed.try_for_each(|it| self.note(society, &it.of))
    }

    /// Notes any complete match of the run that no turn has reported, as after the opening of a last day.
    pub fn note_all(&mut self, society: &Society) -> Result<(), Error> {
        let mut complete = society.storylines().filter(|found| found.is_complete);
        complete.try_for_each(|found| self.note(society, found))
    }

    /// How often each storyline was found, and a total. It ends without a line break.
    pub fn summary(&self) -> String {
        let ranked = self.ranked();
        let rows = lines(&ranked, |(id, found)| format!("{:6}  {id}", found.count));
        let kinds = ranked.iter().filter(|(_, found)| found.count > 0).count();
        let total: usize = ranked.iter().map(|(_, found)| found.count).sum();
        format!(
            "{rows}{kinds} of {} turned up in {}, {}",
            counted(ranked.len(), "storyline"),
            counted(self.runs, "run"),
            counted(total, "time") + " in all"
        )
    }

    fn note(&mut self, society: &Society, found: &StorylineMatch) -> Result<(), Error> {
        let Some(known) = self
            .by_storyline
            .get_mut(&found.storyline)
            .filter(|_| self.noted.insert(found.id))
        else {
            return Ok(());
        };
        known.count += 1;
        if known.tales.len() < self.most {
            let mut json = hindsight::storyline(society, found)?;
            json["seed"] = society.seed().into();
            known.tales.push(Tale {
                seed: society.seed(),
                steps: [0, found.happenings.len() - 1].map(|at| found.happenings[at].step),
                text: society.retell_storyline(found)?,
                json,
            });
        }
        Ok(())
    }

    /// The rarest first.
    fn ranked(&self) -> Vec<(&Name, &Found)> {
        let mut all = Vec::from_iter(&self.by_storyline);
        all.sort_by_key(|(_, found)| found.count);
        all
    }

    fn title<'a>(&'a self, id: &'a Name) -> &'a str {
        self.book
            .storyline(id)
            .map_or(id, |storyline| self.book.translate(&storyline.title))
    }
}

impl fmt::Display for SiftReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (id, found) in self.ranked() {
            for Tale {
                seed,
                steps: [first, last],
                text,
                ..
            } in &found.tales
            {
                let steps = if first == last {
                    format!("step {last}")
                } else {
                    format!("steps {first} to {last}")
                };
                writeln!(f, "{} (seed {seed}, {steps})\n{text}\n", self.title(id))?;
            }
        }
        f.write_str(&self.summary())
    }
}

impl Serialize for SiftReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ranked = self.ranked();
        let tales = ranked.iter().flat_map(|(_, found)| &found.tales);
        let counts: Value = ranked
            .iter()
            .map(|(id, found)| (id.as_str(), json!(found.count)))
            .collect();
        let mut object = serializer.serialize_map(Some(3))?;
        object.serialize_entry("found", &Vec::from_iter(tales.map(|tale| &tale.json)))?;
        object.serialize_entry("counts", &counts)?;
        object.serialize_entry("runs", &self.runs)?;
        object.end()
    }
}
