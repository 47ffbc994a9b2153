//! Compiles questions about storylines: `revenge(a, b)`, or for one of its stages, `revenge.wrong(a, b)`.

use super::{
    context::{Context, NewRoles},
    emissions::counted,
    recorder::Scope,
};
use crate::{
    diagnostic::Problem,
    name::Name,
    rulebook::{
        logic::Argument,
        storyline::{Reach, Storyline, StorylineProbe},
    },
    symbols::{Access, SymbolKind},
    syntax::{condition as ast, operators::Window},
};

impl Context<'_> {
    /// The position of the storyline that something written like a fact asks about, if it does.
    pub(super) fn storyline_in(&self, probe: &ast::Probe) -> Option<usize> {
        let ast::TypeRef { category, id } = &probe.fact.of;
        let name = &category.as_ref().unwrap_or(id).name;
        let is_type =
            category.is_some() && !self.book.schema.named(Some(name), &id.name).is_empty();
        let position = self
            .book
            .storylines
            .iter()
            .position(|known| known.id == *name);
        position.filter(|_| !is_type && matches!(probe.asks, ast::Asks::Flag(_)))
    }

    /// Declares any new roles, and leaves wildcards for the caller to close.
    pub(super) fn storyline_probe(
        &mut self,
        position: usize,
        probe: &ast::Probe,
    ) -> Option<StorylineProbe> {
        let fact = &probe.fact;
        let terms: Vec<Option<Argument>> = fact
            .args
            .iter()
            .map(|arg| self.term(arg, NewRoles::Declare))
            .collect();
        let storyline = &self.book.storylines[position];
        let stage = self.stage_in(storyline, &fact.of)?;

        let filled = storyline.stages[stage].filled();
        if terms.len() > filled {
            let message = format!(
                "by then, `{}` has only {}",
                storyline.id,
                counted(filled, "role")
            );
            let names = Vec::from_iter(storyline.roles[..filled].iter().map(Name::as_str));
            let help = format!("in order: `{}`", names.join("`, `"));
            return self
                .problems
                .fail(Problem::error(fact.span, message).help(help));
        }
        let mut args = Vec::with_capacity(terms.len());
        for ((term, written), sort) in terms.into_iter().zip(&fact.args).zip(&storyline.sorts) {
            if args.contains(&term?) {
                return self
                    .problems
                    .error(fact.span, "nobody fills two roles of a storyline");
            }
            args.push(match sort {
                Some(sort) => self.require(term?, *sort, written.span())?,
                None => term?,
            });
        }

        let window = probe.window.unwrap_or(Window::EVER);
        self.check_horizon(window, false, fact.span)?;
        if self.book.settings.horizon.is_some() && window.oldest.is_none() && !self.at_run_time() {
            let message = "in a world with a horizon, this needs a window such as `within 10`";
            return self.problems.error(fact.span, message);
        }
        Some(StorylineProbe {
            reach: Reach {
                storyline: position,
                stage,
                window,
            },
            args,
        })
    }

    /// The position of the stage that is named, or else of the last. A storyline with mistakes has none.
    fn stage_in(&self, storyline: &Storyline, name: &ast::TypeRef) -> Option<usize> {
        let recorder = &self.problems.recorder;
        recorder.read(
            name.category.as_ref().unwrap_or(&name.id),
            SymbolKind::Storyline,
        );
        let last = storyline.stages.len().checked_sub(1)?;
        if name.category.is_none() {
            return Some(last);
        }
        let stage = &name.id;
        recorder.word(
            stage,
            SymbolKind::Stage,
            Scope::At(storyline.span),
            Access::Read,
        );
        let position = storyline.stages().position(|id| *id == stage.name);
        position.or_else(|| {
            let known = storyline.stages().map(Name::as_str);
            self.problems
                .fail(Problem::unknown(stage.span, "stage", &stage.name, known))
        })
    }
}
