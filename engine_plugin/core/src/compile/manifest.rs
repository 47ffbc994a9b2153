//! Reads `world.ron`.

use super::{
    Compiler,
    field::{Record, Unique},
};
use crate::{
    Direction, MANIFEST, Name, Rulebook, limits,
    rulebook::Witnesses,
    syntax::{Problem, Span},
};

pub(super) const DEFAULT_MEMORY: usize = 10;
const DEFAULT_LATELY: i32 = 20;

impl<'a> Compiler<'a> {
    pub(super) fn manifest(&mut self) -> Option<Record<'a>> {
        let (file, manifests) = (self.manifest_file(), self.items(&["World"]));
        for extra in manifests
            .iter()
            .enumerate()
            .filter(|(at, item)| *at > 0 || Some(item.span().file) != file)
        {
            extra.1.error::<()>(format!(
                "there is one `World(…)`, and it belongs in {MANIFEST}"
            ));
        }
        let Some(manifest) = manifests.first() else {
            let span = Span {
                file: file.unwrap_or(u32::MAX),
                ..Span::default()
            };
            return self.problems.fail(Problem::error(
                span,
                format!(
                    "a world needs `World(format: {})` in {MANIFEST}",
                    Rulebook::FORMAT
                ),
            ));
        };
        if let Some(format) = manifest
            .peek("format")
            .filter(|format| format.int(1..=i32::MAX) > Some(Rulebook::FORMAT))
        {
            return format.error(format!(
                "this world needs a newer engine; this one reads format {}",
                Rulebook::FORMAT
            ));
        }
        let record = manifest
            .record("format name emotions horizon cascade lowest_score lately memory witnesses");
        record.need("format");
        let settings = &mut self.book.settings;
        settings.name = record.string("name").unwrap_or_default();
        settings.horizon = record.int("horizon", 1..=limits::STEPS);
        settings.cascade = record.flag("cascade").unwrap_or(false);
        settings.lowest_score = record
            .int("lowest_score", -limits::NUMBER..=limits::NUMBER)
            .map(i64::from);
        settings.lately = record
            .int("lately", 0..=limits::STEPS)
            .unwrap_or(DEFAULT_LATELY);
        settings.memory = record.int("memory", 1..=1000).unwrap_or(0) as usize;
        let mut names = Unique::default();
        for field in record.list("emotions") {
            let emotion = field.text_or_word().map(|word| Name::from(word.as_str()));
            settings
                .emotions
                .extend(emotion.filter(|emotion| names.add("an emotion", emotion, field)));
        }
        Some(record)
    }

    /// The part of the manifest that names a type.
    pub(super) fn knowledge_settings(&mut self, manifest: Record) -> Option<()> {
        let field = manifest.get("witnesses")?;
        self.book.settings.witnesses = match field.name() {
            "Involved" => Witnesses::Involved,
            "OnStage" => Witnesses::OnStage,
            "Sharing" => {
                let kind = self
                    .light_context(&[])
                    .type_field(field.tuple(1..=1, "Sharing(\"at\")")?[0], Some(2))?;
                if !kind.flag || kind.direction != Direction::Directed {
                    return field.error("this needs a directed flag, from a character to a place");
                }
                Witnesses::Sharing(kind.index)
            }
            other => return field.unknown("value", other, ["Involved", "OnStage", "Sharing"]),
        };
        Some(())
    }
}
