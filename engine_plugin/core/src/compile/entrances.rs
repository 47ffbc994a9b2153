//! Compiles the effects that change the cast.

use super::{
    context::{Context, NewRoles},
    effects::Origin,
};
use crate::{
    diagnostic::Problem,
    name::Name,
    rulebook::{
        effect::Effect,
        logic::{Role, Sort},
        schema::wrong_places,
    },
    span::Span,
    symbols::SymbolKind,
    syntax::{condition as ast, lexer::Word},
};

impl Context<'_> {
    /// `on_stage(x)`, or its denial.
    pub(super) fn stage(&mut self, fact: &ast::Fact, on: bool, origin: Origin) -> Option<Effect> {
        let name = &fact.of.id.name;
        if name != "on_stage" {
            return self
                .problems
                .error(fact.span, format!("`{name}` can be asked, but not set"));
        }
        let [who] = &fact.args[..] else {
            return self.problems.error(fact.span, wrong_places(name, 1));
        };
        let member = self.person(who, NewRoles::Refuse)?;
        self.require_character(member, who.span())?;
        self.check_cast_may_change(
            origin,
            fact.span,
            "write `on_stage: false` in the `Character`",
        )?;
        Some(Effect::Stage { member, on })
    }

    pub(super) fn spawn(
        &mut self,
        template: &Word,
        role: Option<&Word>,
        source: Name,
        origin: Origin,
    ) -> Option<Effect> {
        let role = role.map(|word| self.newcomer(word));
        self.problems.recorder.read(template, SymbolKind::Template);
        let known = self.book.templates.iter().map(|it| it.id.as_str());
        let Some(position) = known.clone().position(|id| template.name == id) else {
            return self.problems.fail(Problem::unknown(
                template.span,
                "template",
                &template.name,
                known,
            ));
        };
        self.check_cast_may_change(origin, template.span, "declare a `Character`")?;
        let role = match role {
            Some(role) => Some(role?),
            None => None,
        };
        Some(Effect::Spawn {
            template: position,
            role,
            source,
        })
    }

    /// The role that a `spawn` fills.
    fn newcomer(&mut self, word: &Word) -> Option<(Role, Name)> {
        if self.find(&word.name).is_some() {
            let problem =
                Problem::error(word.span, format!("`{}` is already a role here", word.name));
            return self
                .problems
                .fail(problem.help("a new character needs a new role"));
        }
        let role = self.declare(word)?;
        self.info(role).sort = Some(Sort::Person);
        Some((role, word.name.clone()))
    }

    fn check_cast_may_change(&self, origin: Origin, span: Span, help: &str) -> Option<()> {
        if origin.may_change_the_cast() {
            return Some(());
        }
        let problem = Problem::error(span, "the cast can't change before the story starts");
        self.problems.fail(problem.help(help))
    }
}
