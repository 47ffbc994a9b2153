//! Reads the manifest.

use super::{
    Compiler,
    field::{Field, Unique},
    record::Record,
    rules::PAIR,
    strays::SET_ASIDE,
};
use crate::{
    diagnostic::Problem,
    language::manifest::WORLD,
    limits,
    name::Name,
    rulebook::{Book, Witnesses, logic::Atom, schema::Direction},
    sources::MANIFEST,
    span::Span,
};

const DEFAULT_MEMORY: usize = 10;
const DEFAULT_LATELY: i32 = 20;

impl<'a> Compiler<'a> {
    /// Reads the settings that depend on nothing else. `None` if there is no
    /// manifest that this engine can read.
    pub(super) fn manifest(&mut self) -> Option<Record<'a>> {
        let manifest = self.find_manifest()?;

        // A newer format may have other fields, so this comes before they are
        // checked.
        if let Some(format) = manifest.peek("format")
            && let Some(version) = format.int(1..=i32::MAX)
            && version > Book::FORMAT
        {
            return format.error(format!(
                "this world needs a newer engine; this one reads format {}",
                Book::FORMAT
            ));
        }

        let record = manifest.record(&WORLD);
        record.need("format");

        let settings = &mut self.book.settings;
        settings.name = record.string("name").unwrap_or_default();
        settings.emotions = emotions(record);
        settings.horizon = record.int("horizon", 1..=limits::STEPS);
        settings.cascade = record.flag("cascade").unwrap_or(false);
        settings.prefers_specific = record
            .choice("prefer", &[("Fresh", false), ("Specific", true)])
            .unwrap_or(false);
        settings.rotates = record
            .choice("turn_order", &[("Cast", false), ("Rotating", true)])
            .unwrap_or(false);
        settings.lowest_score = record
            .int("lowest_score", -limits::NUMBER..=limits::NUMBER)
            .map(i64::from);
        settings.lately = record
            .int("lately", 0..=limits::STEPS)
            .unwrap_or(DEFAULT_LATELY);
        settings.memory = record.int("memory", 1..=1000).unwrap_or(0) as usize;
        Some(record)
    }

    /// The first `World(…)` in the manifest, or failing that anywhere. It should
    /// be the only one.
    fn find_manifest(&self) -> Option<Field<'a>> {
        let candidates = self.book.sources.manifest_candidates();
        if candidates.len() > 1 {
            return self.problems.fail(self.rival_manifests(&candidates));
        }
        let file = candidates.first().map(|&at| at as u32);
        let path = self.book.sources.manifest_path();

        let manifests = self.items(&["World"]);
        let real = manifests
            .iter()
            .position(|manifest| Some(manifest.span().file) == file);
        for (at, manifest) in manifests.iter().enumerate() {
            if Some(at) == real {
                continue;
            }

            let message = format!("there is one `World(…)`, and it belongs in {path}");
            let mut problem = Problem::error(manifest.span(), message);
            if real.is_some() && Some(manifest.span().file) != file {
                problem = problem.help(format!("if this file is a copy, {SET_ASIDE}"));
            }
            self.problems.push(problem);
        }

        if manifests.is_empty() {
            let span = Span::start_of(file.unwrap_or(u32::MAX));
            let message = format!("a world needs `World(format: {})` in {path}", Book::FORMAT);
            return self.problems.error(span, message);
        }
        Some(manifests[real.unwrap_or(0)])
    }

    /// The error for several files called `NAME.world.ron`, at these positions.
    fn rival_manifests(&self, candidates: &[usize]) -> Problem {
        let files = &self.book.sources.files;
        let paths: Vec<&str> = candidates
            .iter()
            .map(|&at| files[at].path.as_str())
            .collect();
        let span = Span::start_of(candidates[0] as u32);

        let message = format!(
            "a world has one manifest, but this folder has {}",
            paths.join(" and ")
        );
        let help = format!("call the real one {MANIFEST}; if another is a copy, {SET_ASIDE}");
        Problem::error(span, message).help(help)
    }

    /// Reads the setting that can name a type, and so waits for the schema.
    pub(super) fn witnesses(&mut self, manifest: Record) {
        if let Some(field) = manifest.get("witnesses")
            && let Some(witnesses) = self.read_witnesses(field)
        {
            self.book.settings.witnesses = witnesses;
        }
    }

    fn read_witnesses(&self, field: Field) -> Option<Witnesses> {
        match field.name() {
            "Involved" => Some(Witnesses::Involved),
            "OnStage" => Some(Witnesses::OnStage),
            "Sharing" => {
                let flag = field.wrapped("Sharing(\"at\")")?;
                let kind = self.context(&[]).type_field(flag, Some(2))?;
                if !kind.flag || kind.direction != Direction::Directed {
                    return field.error("this needs a directed flag, from a character to a place");
                }
                Some(Witnesses::Sharing(kind.index))
            }
            other => field.unknown("value", other, ["Involved", "OnStage", "Sharing"]),
        }
    }

    /// What every exchange between two asks first, if anything. Its own roles stay inside it.
    pub(super) fn reach(&self, manifest: Record) -> Option<(Atom, Span)> {
        let span = manifest.get("reach")?.span();
        let mut context = self.context(&PAIR);
        let query = Box::new(context.when(manifest, "reach"));
        context.leave(PAIR.len());
        Some((Atom::Exists { query, holds: true }, span))
    }

    /// Keeps causes if the manifest says to, or says nothing and a storyline needs them.
    pub(super) fn default_causes(&mut self, manifest: Record) {
        let mut stages = self
            .book
            .storylines
            .iter()
            .flat_map(|storyline| &storyline.stages);
        let needing = stages.find(|stage| stage.because.is_some());
        let causes = manifest.flag("causes");
        if let Some(stage) = needing.filter(|_| causes == Some(false)) {
            let message = "`because` needs causes, and the manifest has `causes: false`";
            self.problems.push(Problem::error(stage.span, message));
        }
        self.book.settings.causes = causes.unwrap_or(needing.is_some());
    }

    /// Gives characters a memory if the world needs one and didn't say how large.
    pub(super) fn default_memory(&mut self) {
        let has_secrets = self.book.types().iter().any(|kind| kind.private);
        let needs_memory = has_secrets || self.problems.asks_memory();
        if needs_memory && self.book.settings.memory == 0 {
            self.book.settings.memory = DEFAULT_MEMORY;
        }
    }
}

fn emotions(manifest: Record) -> Vec<Name> {
    let mut names = Unique::new("an emotion");
    let mut emotions = Vec::new();
    for field in manifest.list("emotions") {
        let Some(word) = field.text_or_word() else {
            continue;
        };
        let emotion = Name::from(word.as_str());
        if names.add(&emotion, field) {
            emotions.push(emotion);
        }
    }
    emotions
}
