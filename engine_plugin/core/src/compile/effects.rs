//! Compiles effects. They may use the roles in scope, but add none.

use super::{
    context::{Context, NewRoles},
    names::{Shape, last_sort},
    slips::Written,
};
use crate::{
    diagnostic::Problem,
    rulebook::{effect::Effect, logic::Sort, schema::FactType},
    syntax::{
        Text,
        condition::{self as ast, Arg, Write},
        lexer::Tokens,
        operators::Operation,
    },
};

/// Where a list of effects stands, which settles what they may do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// An outcome, beat, completion, trigger or day.
    Play,
    Backstory,
    /// `Start`, or a test's `Given`.
    SetUp,
    /// A report, which the game makes while it runs.
    Game,
}

impl Origin {
    fn may_write_external_types(self) -> bool {
        matches!(self, Self::SetUp | Self::Game)
    }

    fn may_emit(self) -> bool {
        matches!(self, Self::Play | Self::Game)
    }
}

impl Context<'_> {
    /// The strings of a `then` list.
    pub(super) fn effects(&mut self, texts: &[&Text], origin: Origin) -> Vec<Effect> {
        let mut effects = Vec::new();
        let mut written = Written::new();
        for text in texts {
            let parsed = Tokens::parse_all(text, |tokens| {
                tokens.separated("and", |tokens| self.parse_effect(tokens))
            });
            for effect in self.problems.check(parsed).unwrap_or_default() {
                for compiled in self.effect(&effect, origin).unwrap_or_default() {
                    if let ast::Effect::Write { fact, .. } = &effect {
                        self.check_repeat(&compiled, fact, &mut written);
                    }
                    effects.push(compiled);
                }
            }
        }
        effects
    }

    /// Clearing a group makes one effect for each of its flags.
    fn effect(&mut self, effect: &ast::Effect, origin: Origin) -> Option<Vec<Effect>> {
        match effect {
            ast::Effect::Write { fact, write, span } => {
                if let Write::Number(_) = write {
                    self.check_operator(*span);
                }
                let effects = self.write(fact, *write, origin);
                self.problems.recorder.written(fact.of.id.span);
                effects
            }
            ast::Effect::Tell {
                teller,
                hearer,
                fact,
                truthful,
            } => {
                let tell = self.tell(teller, hearer, fact, *truthful)?;
                Some(vec![tell])
            }
            ast::Effect::Emit(emission) if origin.may_emit() => {
                let compiled = self.emission(emission);
                self.problems.recorder.written(emission.signal.span);
                Some(vec![Effect::Emit(compiled?)])
            }
            ast::Effect::Emit(emission) => {
                let message = "this only sets the scene, so nobody is listening for a signal";
                let help = "emit it from an outcome, a beat, a trigger or a day's `start`";
                self.problems
                    .fail(Problem::error(emission.span, message).help(help))
            }
        }
    }

    fn write(&mut self, fact: &ast::Fact, write: Write, origin: Origin) -> Option<Vec<Effect>> {
        if let Write::Flag(value) = write {
            match &fact.args[..] {
                [Arg::Wildcard(_), Arg::Wildcard(_)] => {}
                [member, Arg::Wildcard(_)] => {
                    return self.write_all(fact, member, true, value, origin);
                }
                [Arg::Wildcard(_), member] => {
                    return self.write_all(fact, member, false, value, origin);
                }
                _ => {}
            }
        }

        let (kinds, args) = self.fact(fact, NewRoles::Refuse)?;
        self.check_write(&kinds, fact, write, origin)?;

        let operation = operation_of(write);
        let effects = kinds.iter().map(|kind| Effect::Write {
            of: kind.index,
            args,
            operation,
        });
        Some(effects.collect())
    }

    /// Sets or clears a flag between one member and everyone else. It is
    /// `outward` if the member comes first.
    fn write_all(
        &mut self,
        fact: &ast::Fact,
        arg: &Arg,
        outward: bool,
        value: bool,
        origin: Origin,
    ) -> Option<Vec<Effect>> {
        let term = self.term(arg, NewRoles::Refuse);
        let kinds = self.types(&fact.of, Some(2))?;

        let sort = if outward {
            Sort::Person
        } else {
            last_sort(kinds[0])
        };
        let member = self.require(term?, sort, arg.span())?;
        self.check_write(&kinds, fact, Write::Flag(value), origin)?;

        let effects = kinds.iter().map(|kind| Effect::WriteAll {
            of: kind.index,
            member,
            outward,
            value: value.into(),
        });
        Some(effects.collect())
    }

    /// Checks that these types can take a write.
    fn check_write(
        &self,
        kinds: &[&FactType],
        fact: &ast::Fact,
        write: Write,
        origin: Origin,
    ) -> Option<()> {
        let shape = match write {
            Write::Flag(_) => Shape::Flag,
            Write::Number(_) => Shape::Number,
        };
        self.check_shape(kinds, shape, fact)?;
        if !origin.may_write_external_types() {
            self.refuse_external_write(kinds, fact.span)?;
        }

        if matches!(write, Write::Flag(true)) && kinds.len() > 1 {
            let message = "a group can be cleared, but not set; name one of its flags";
            return self.problems.error(fact.span, message);
        }

        let min = kinds[0].min;
        let max = kinds[0].max;
        if let Operation::Set(value) = operation_of(write)
            && !(min..=max).contains(&value)
        {
            let message = format!("this value will be clamped to the range {min} to {max}");
            self.problems.push(Problem::warning(fact.span, message));
        }
        Some(())
    }

    /// A `tell`, or a `lie` if it is not `truthful`.
    fn tell(
        &mut self,
        teller: &Arg,
        hearer: &Arg,
        fact: &ast::Fact,
        truthful: bool,
    ) -> Option<Effect> {
        self.problems.note_memory();

        let teller = self.person(teller, NewRoles::Refuse);
        let hearer = self.person(hearer, NewRoles::Refuse);
        let (kinds, args) = self.fact(fact, NewRoles::Refuse)?;
        self.refuse_external_news(&kinds, fact.span)?;
        self.check_shape(&kinds, Shape::Flag, fact)?;

        if !truthful && kinds.len() > 1 {
            return self
                .problems
                .error(fact.span, "a lie claims one fact, not a group");
        }
        Some(Effect::Tell {
            teller: teller?,
            hearer: hearer?,
            types: kinds.iter().map(|kind| kind.index).collect(),
            args,
            truthful,
        })
    }
}

fn operation_of(write: Write) -> Operation {
    match write {
        Write::Flag(value) => Operation::Set(value.into()),
        Write::Number(operation) => operation,
    }
}
