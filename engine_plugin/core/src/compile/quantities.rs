//! Compiles the numbers that conditions compare and that `per` scales by.

use super::{
    context::{Context, NewRoles},
    field::Field,
    names::Shape,
    probes::Usage,
    queries::Conditions,
};
use crate::{
    rulebook::{
        logic::{Args, Quantity, Scale},
        schema::TypeId,
    },
    span::Span,
    syntax::{
        condition as ast,
        lexer::{Tokens, Word},
    },
};

impl Context<'_> {
    /// No local role of a quantity outlives it, even after a mistake.
    pub(super) fn quantity(&mut self, quantity: &ast::Quantity, span: Span) -> Option<Quantity> {
        let outer = self.locals.len();
        let compiled = self.quantity_with_locals(quantity, span);
        self.locals.truncate(outer);
        compiled
    }

    fn quantity_with_locals(&mut self, quantity: &ast::Quantity, span: Span) -> Option<Quantity> {
        let outer = self.locals.len();
        match quantity {
            ast::Quantity::Number(fact) => {
                let (of, args) = self.number(fact)?;
                Some(Quantity::Number(of, args))
            }
            ast::Quantity::Count { roles, when } => {
                let conditions = self.counted(roles, when)?;
                self.check_counted(outer)?;

                let query = self.close_locals(outer, conditions, None, span);
                Some(Quantity::Count(query))
            }
            ast::Quantity::Average {
                roles,
                number,
                when,
            } => {
                let conditions = self.counted(roles, when)?;
                let (of, args) = self.number(number)?;
                self.check_counted(outer)?;

                let query = self.close_locals(outer, conditions, Some(args), span);
                Some(Quantity::Average(query, of, args))
            }
            ast::Quantity::Times(probe) => {
                let probe = self.probe(probe, Usage::Counting)?;
                let query = self.close_locals(outer, Vec::new(), Some(probe.args), span);
                Some(Quantity::Times(query, probe))
            }
        }
    }

    /// A fact that is read for its value.
    fn number(&mut self, fact: &ast::Fact) -> Option<(TypeId, Args)> {
        let outer = self.locals.len();
        let (kinds, args) = self.fact(fact, NewRoles::Declare)?;
        self.check_shape(&kinds, Shape::Number, fact)?;

        if self.locals.len() > outer {
            let message = "`_` has no one value; name a role, or use `average`";
            return self.problems.error(fact.span, message);
        }
        Some((kinds[0].index, args))
    }

    /// Opens local roles and compiles the conditions on them.
    pub(super) fn counted(
        &mut self,
        roles: &[Word],
        when: &[ast::Condition],
    ) -> Option<Conditions> {
        for role in roles {
            self.add_local(role.name.clone(), role.span)?;
            self.note_bound(role);
        }
        Some(self.conjunction(when))
    }

    /// Checks that each local role opened since there were `outer` has been named.
    pub(super) fn check_counted(&self, outer: usize) -> Option<()> {
        if let Some(role) = self.locals[outer..].iter().find(|role| role.uses == 0) {
            let message = format!("nothing here says anything about `{}`", role.name);
            return self.problems.error(role.span, message);
        }
        Some(())
    }

    /// A `per` field. It may use the rule's roles, but adds none.
    pub(super) fn scale(&mut self, field: Field) -> Option<Scale> {
        let parsed = Tokens::parse_all(field.text()?, Tokens::scale);
        let scale = self.problems.check(parsed)?;

        let outer = self.roles.len();
        let quantity = self.quantity(&scale.quantity, field.span());
        let added = self.roles.split_off(outer);
        if let Some(role) = added.first() {
            let message = format!("nothing binds the role `{}`", role.name);
            return self.problems.error(role.span, message);
        }

        Some(Scale {
            quantity: quantity?,
            shift: scale.shift,
            divisor: scale.divisor,
        })
    }
}
