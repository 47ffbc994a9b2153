//! Compiles expressions, and works out at once whatever in them is constant.

use super::{
    context::{Context, NewRoles},
    field::Field,
    names::Shape,
    probes::Usage,
    queries::Conditions,
};
use crate::{
    diagnostic::Problem,
    limits,
    name::Name,
    rulebook::logic::{Quantity, Scale},
    span::Span,
    symbols::SymbolKind,
    syntax::{
        Value,
        condition::{self as ast, Arg, Fact},
        lexer::{Tokens, Word},
        operators::{Fold, Operator},
    },
};

const FUNCTIONS: [&str; 3] = ["min", "max", "abs"];

impl Context<'_> {
    /// A whole expression. No local role of it outlives it, even after a mistake.
    pub(super) fn quantity(&mut self, quantity: &ast::Quantity, span: Span) -> Option<Quantity> {
        let outer = self.locals.len();
        let compiled = self.operand(quantity, span);
        self.locals.truncate(outer);
        let compiled = compiled?;
        if self.terms(&compiled) > limits::TERMS {
            let message = format!(
                "this has more than {} terms, counting those of the quantities that it uses",
                limits::TERMS
            );
            return self.problems.error(span, message);
        }
        Some(compiled)
    }

    /// A [`quantity`](Self::quantity) that may use the roles in scope, but adds none.
    pub(super) fn amount(&mut self, quantity: &ast::Quantity, span: Span) -> Option<Quantity> {
        self.closed(|context| context.quantity(quantity, span))
    }

    /// An [`amount`](Self::amount) that is a field's whole value.
    pub(super) fn amount_field(&mut self, field: Field) -> Option<Quantity> {
        if let Value::Number(_) = field.node.value {
            return field
                .int(-limits::NUMBER..=limits::NUMBER)
                .map(Quantity::Constant);
        }
        let parsed = Tokens::parse_all(field.text()?, Tokens::expression);
        let written = self.problems.check(parsed)?;
        self.check_precedence(&written);
        self.amount(&written, field.span())
    }

    /// How many terms working it out takes.
    pub(super) fn terms(&self, quantity: &Quantity) -> usize {
        let terms_of = |part: &Quantity| match part {
            Quantity::Named(definition, _) => self.book.definitions[*definition].terms,
            _ => 1,
        };
        quantity.parts().into_iter().map(terms_of).sum()
    }

    fn operand(&mut self, quantity: &ast::Quantity, span: Span) -> Option<Quantity> {
        let outer = self.locals.len();
        match quantity {
            ast::Quantity::Constant(value) => Some(Quantity::Constant(*value)),
            ast::Quantity::Name(word) => self.bare_name(word),
            ast::Quantity::Number(fact) => self.like_a_fact(fact),
            ast::Quantity::Function { name, args } => {
                let args: Vec<_> = args.iter().map(|arg| self.operand(arg, span)).collect();
                self.function(name, args.into_iter().collect::<Option<_>>()?)
            }
            ast::Quantity::Arithmetic { first, rest, span } => self.arithmetic(first, rest, *span),
            ast::Quantity::Count { roles, when } => {
                let conditions = self.counted(roles, when)?;
                self.check_counted(outer)?;
                Some(Quantity::Count(
                    self.close_locals(outer, conditions, None, span),
                ))
            }
            ast::Quantity::Folded {
                fold,
                roles,
                each,
                when,
            } => {
                if let Some(role) = roles
                    .iter()
                    .find(|role| *fold != Fold::Average && self.find(&role.name).is_some())
                {
                    let message = format!(
                        "this `{}` is a new role, which hides the one outside",
                        role.name
                    );
                    self.problems
                        .push(Problem::warning(role.span, message).help("give it another name"));
                }
                let conditions = self.counted(roles, when)?;
                let each = self.operand(each, span)?;
                self.check_counted(outer)?;
                let query = self.close_locals(outer, conditions, Some(self.reading(&each)), span);
                Some(Quantity::Folded(*fold, query, Box::new(each)))
            }
            ast::Quantity::Times(probe) => {
                let probe = self.probe(probe, Usage::Counting)?;
                let reading = self.reading(&Quantity::Number(probe.types()[0], probe.args));
                let query = self.close_locals(outer, Vec::new(), Some(reading), span);
                Some(Quantity::Times(query, probe))
            }
        }
    }

    fn arithmetic(
        &mut self,
        first: &ast::Quantity,
        rest: &[(Operator, ast::Quantity)],
        span: Span,
    ) -> Option<Quantity> {
        self.check_fraction(first, rest, span);
        let first = self.operand(first, span);
        let rest: Vec<_> = rest
            .iter()
            .map(|(operator, operand)| Some((*operator, self.operand(operand, span)?)))
            .collect();
        let rest: Vec<_> = rest.into_iter().collect::<Option<_>>()?;
        let divides_by_zero = |step: &(Operator, Quantity)| {
            matches!(
                step,
                (
                    Operator::Divide | Operator::Remainder,
                    Quantity::Constant(0)
                )
            )
        };
        if rest.iter().any(divides_by_zero) {
            return self.problems.error(span, "this divides by zero");
        }
        Some(combined(first?, rest))
    }

    /// `step`, or a named quantity that has no roles.
    fn bare_name(&mut self, word: &Word) -> Option<Quantity> {
        let name = &word.name;
        if let Some(definition) = self.named_quantity(name) {
            return self.use_quantity(definition, word, &[], word.span);
        }
        if name == "step" {
            return Some(Quantity::Step);
        }
        let problem = if self.is_declared(name) {
            Problem::error(
                word.span,
                format!("`{name}` needs to be told whom it is about"),
            )
            .help(format!("name them in brackets, as in `{name}(i)`"))
        } else if self.find(name).is_some() {
            Problem::error(word.span, format!("`{name}` is a role, not a number"))
        } else {
            let quantities = self.book.definitions.iter().filter(|it| it.value.is_some());
            let known = quantities.map(|it| it.id.as_str()).chain(["step"]);
            Problem::unknown(word.span, "quantity", name, known)
        };
        self.problems.fail(problem)
    }

    /// A number, a named quantity, or a function of bare names.
    fn like_a_fact(&mut self, fact: &Fact) -> Option<Quantity> {
        let word = &fact.of.id;
        if self.is_fact(fact) {
            return self.single(fact, |context| {
                let (kinds, args) = context.fact(fact, NewRoles::Declare)?;
                context.check_shape(&kinds, Shape::Number, fact)?;
                Some(Quantity::Number(kinds[0].index, args))
            });
        }
        if let Some(definition) = self.named_quantity(&word.name) {
            return self.single(fact, |context| {
                context.use_quantity(definition, word, &fact.args, fact.span)
            });
        }
        let args = fact.args.iter().map(|arg| match arg {
            Arg::Role(name) => self.bare_name(name),
            _ => self
                .problems
                .error(arg.span(), format!("`{}` takes numbers", word.name)),
        });
        let args = args.collect::<Option<_>>()?;
        self.function(word, args)
    }

    /// Whether what is written like a fact is no named quantity or function.
    pub(super) fn is_fact(&self, fact: &Fact) -> bool {
        let name = &fact.of.id.name;
        let is_function = FUNCTIONS.contains(&name.as_str()) && !self.is_declared(name);
        fact.of.category.is_some() || !(is_function || self.named_quantity(name).is_some())
    }

    /// Refuses wildcards in something that must have one value.
    fn single(
        &mut self,
        fact: &Fact,
        build: impl FnOnce(&mut Self) -> Option<Quantity>,
    ) -> Option<Quantity> {
        let outer = self.locals.len();
        let built = build(self)?;
        if self.locals.len() > outer {
            let message = "`_` has no one value; name a role, or use `average`";
            return self.problems.error(fact.span, message);
        }
        Some(built)
    }

    /// The position in the book of the quantity with this id.
    pub(super) fn named_quantity(&self, id: &Name) -> Option<usize> {
        let mut definitions = self.book.definitions.iter();
        definitions.position(|known| known.id == *id && known.value.is_some())
    }

    fn use_quantity(
        &mut self,
        definition: usize,
        word: &Word,
        args: &[Arg],
        span: Span,
    ) -> Option<Quantity> {
        self.problems.recorder.read(word, SymbolKind::Quantity);
        let args = self.arguments(definition, args, span)?;
        match self.book.definitions[definition].value {
            Some(Quantity::Constant(value)) => Some(Quantity::Constant(value)),
            _ => Some(Quantity::Named(definition, args)),
        }
    }

    fn function(&self, name: &Word, mut args: Vec<Quantity>) -> Option<Quantity> {
        let first = args.remove(0);
        let operator = match (name.name.as_str(), args.len()) {
            ("abs", 0) => {
                return Some(match first {
                    Quantity::Constant(value) => Quantity::Constant(value.abs()),
                    other => Quantity::Abs(Box::new(other)),
                });
            }
            ("min", 1..) => Operator::Min,
            ("max", 1..) => Operator::Max,
            ("abs", _) => return self.problems.error(name.span, "`abs` takes one number"),
            ("chance", _) => {
                return self
                    .problems
                    .error(name.span, "`chance` is a condition, not a number");
            }
            (word, _) => {
                let problem =
                    Problem::error(name.span, format!("`{word}` takes two numbers or more"));
                let help =
                    "over those who fit, write `highest(x: coins(x))` or `lowest(x: coins(x))`";
                return self.problems.fail(problem.help(help));
            }
        };
        Some(combined(
            first,
            args.into_iter().map(|arg| (operator, arg)).collect(),
        ))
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
}

/// Arithmetic, with any constants that it opens with worked out.
pub(super) fn combined(mut first: Quantity, rest: Vec<(Operator, Quantity)>) -> Quantity {
    let mut left_over = Vec::new();
    for (operator, operand) in rest {
        if let (Quantity::Constant(left), Quantity::Constant(right)) = (&mut first, &operand)
            && left_over.is_empty()
            && let Some(value) = operator.apply((*left).into(), (*right).into())
        {
            *left = value as i32;
        } else {
            left_over.push((operator, operand));
        }
    }
    if left_over.is_empty() {
        first
    } else {
        Quantity::Arithmetic(Box::new(first), left_over)
    }
}

/// A quantity, as one that is plain and a constant that is added to it, if it has that form.
///
/// Evaluators have quick ways with plain quantities, which are too small to saturate.
pub(super) fn shifted(quantity: Quantity) -> (Quantity, i32) {
    if let Quantity::Arithmetic(first, rest) = &quantity
        && let [(operator, Quantity::Constant(constant))] = rest[..]
        && is_plain(first)
        && constant.abs() <= limits::NUMBER
    {
        match operator {
            Operator::Add => return ((**first).clone(), constant),
            Operator::Subtract => return ((**first).clone(), -constant),
            _ => {}
        }
    }
    (quantity, 0)
}

fn is_plain(quantity: &Quantity) -> bool {
    match quantity {
        Quantity::Number(..) | Quantity::Count(_) | Quantity::Times(..) => true,
        Quantity::Folded(Fold::Average, _, each) => matches!(**each, Quantity::Number(..)),
        _ => false,
    }
}

/// A rule's `per`, with any last division and any shift before that taken out.
pub(super) fn scale(quantity: Quantity) -> Scale {
    let (dividend, divisor) = match &quantity {
        Quantity::Arithmetic(first, rest) => match rest[..] {
            [(Operator::Divide, Quantity::Constant(divisor @ 1..))] => ((**first).clone(), divisor),
            _ => (quantity, 1),
        },
        _ => (quantity, 1),
    };
    let (quantity, shift) = shifted(dividend);
    Scale {
        quantity,
        shift,
        divisor,
    }
}
