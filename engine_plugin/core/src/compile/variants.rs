//! Compiles `scenes`: several scenes for one set of effects.

use super::{
    content_name,
    context::Context,
    field::{Field, Unique},
    record::Record,
    scenes::Addressing,
};
use crate::{diagnostic::Problem, language::dialogue::VARIANT, rulebook::rule::Variant};

impl Context<'_> {
    pub(super) fn variants(&mut self, record: Record, addressing: Addressing) -> Vec<Variant> {
        let Some(list) = record.get("scenes") else {
            return Vec::new();
        };
        if let Some(scene) = record.get("scene") {
            scene.report("this has `scenes` too; make this one of them, as `(lines: […])`");
        }
        let mut names = Unique::new("a scene");
        let fields = record.at_least_one("scenes").into_iter();
        let variants: Vec<Variant> = fields
            .filter_map(|field| self.variant(field, addressing, &mut names))
            .collect();

        let always_fits = |variant: &Variant| variant.when.atoms.is_empty();
        if !variants.is_empty() && !variants.iter().any(always_fits) {
            let message = "each of these scenes asks for something, so there may be none to play";
            let help = "add one with `fallback: true`, no `when`, and no `recall` or `some` outside an `if`";
            self.problems
                .push(Problem::warning(list.span(), message).help(help));
        }
        variants
    }

    fn variant(
        &mut self,
        field: Field,
        addressing: Addressing,
        names: &mut Unique,
    ) -> Option<Variant> {
        let record = field.record(&VARIANT);
        let outer = self.roles.len();
        let asked = self.conditions(&record.texts("when"));
        let draft = self.script(record, &record.need_list("lines"), addressing);
        let speaker = draft.script.lines.iter().find_map(|line| line.speaker);
        let known = asked
            .into_iter()
            .map(|(atom, span)| (self.as_known_to(speaker, atom, span), span));
        let conditions = known.chain(draft.implied).collect();
        let when = self.query(outer, conditions, record.span());
        let roles = self.role_names();
        self.leave(outer);

        let id = match record.get("name") {
            Some(name) => names.string(name)?,
            None => content_name(&self.book.sources, record.get("lines")?.node.span),
        };
        Some(Variant {
            id,
            is_fallback: record.flag("fallback").unwrap_or(false),
            when,
            roles,
            script: draft.script,
        })
    }
}
