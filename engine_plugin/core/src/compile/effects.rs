//! Compiles effects. They may use the roles in scope, and only `spawn` adds one.

use super::{
    context::{Context, NewRoles},
    emissions::Channel,
    names::{Shape, last_sort},
    slips::Written,
};
use crate::{
    diagnostic::Problem,
    limits,
    name::Name,
    rulebook::{
        effect::Effect,
        logic::{Args, Quantity, Sort},
        schema::FactType,
    },
    syntax::{
        Text,
        condition::{self as ast, Arg, Timer, Write},
        lexer::Tokens,
        operators::Operation,
    },
};

/// Where a list of effects stands, which settles what they may do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// An outcome, beat, completion, trigger, reaction or day.
    Play,
    Backstory,
    Start,
    /// A test's `Given`.
    Given,
    /// A report, which the game makes while it runs.
    Game,
}

impl Origin {
    fn may_write_external_types(self) -> bool {
        matches!(self, Self::Start | Self::Given | Self::Game)
    }

    pub(super) fn may_change_the_cast(self) -> bool {
        !matches!(self, Self::Start | Self::Backstory)
    }

    fn may_emit(self) -> bool {
        matches!(self, Self::Play | Self::Game)
    }
}

impl<'a> Context<'a> {
    /// The strings of a `then` list.
    pub(super) fn effects(&mut self, texts: &[&Text], origin: Origin) -> Vec<Effect> {
        self.retold_effects(texts, None, origin).0
    }

    /// The strings of a `then` list, and how they are retold. Nothing else knows of those whom they spawn.
    pub(super) fn retold_effects(
        &mut self,
        texts: &[&Text],
        retold: Option<&Text>,
        origin: Origin,
    ) -> (Vec<Effect>, Option<Name>) {
        let outer = self.roles.len();
        let mut effects = Vec::new();
        let mut written = Written::new();
        for text in texts {
            let parsed = Tokens::parse_all(text, |tokens| {
                tokens.separated("and", |tokens| {
                    tokens.with_source(|tokens| self.parse_effect(tokens))
                })
            });
            for (effect, source) in self.problems.check(parsed).unwrap_or_default() {
                for compiled in self
                    .effect(&effect, source.into(), origin)
                    .unwrap_or_default()
                {
                    if let ast::Effect::Write { fact, .. } = &effect {
                        self.check_repeat(&compiled, fact, &mut written);
                    }
                    effects.push(compiled);
                }
            }
        }
        let retold = retold.and_then(|text| self.check_wording(text));
        self.roles.truncate(outer);
        (effects, retold)
    }

    /// Clearing a group makes one effect for each of its flags.
    fn effect(
        &mut self,
        effect: &ast::Effect,
        source: Name,
        origin: Origin,
    ) -> Option<Vec<Effect>> {
        match effect {
            ast::Effect::Write {
                fact,
                write: Write::Flag(on, None),
                ..
            } if self.is_word_of_the_language(fact) => Some(vec![self.stage(fact, *on, origin)?]),
            ast::Effect::Write { fact, write, span } => match write {
                Write::Flag(value, None) => self.write_flag(fact, *value, origin),
                Write::Flag(value, Some(timer)) => {
                    Some(vec![self.timed(fact, *value, timer, source, origin)?])
                }
                Write::Set(amount) | Write::Add(amount) => {
                    self.check_operator(*span);
                    let adds = matches!(write, Write::Add(_));
                    let amount = self.amount(amount, *span);
                    Some(vec![self.write_number(fact, adds, amount, source, origin)?])
                }
            },
            ast::Effect::Spawn { template, role } => {
                Some(vec![self.spawn(template, role.as_ref(), source, origin)?])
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
                let compiled = self.emission(emission, Channel::Signal);
                self.problems.recorder.written(emission.signal.span);
                Some(vec![Effect::Emit {
                    emission: compiled?,
                    source,
                }])
            }
            ast::Effect::Emit(emission) => {
                let message = "this only sets the scene, so nobody is listening for a signal";
                let help = "emit it from an outcome, a beat, a trigger or a day's `start`";
                self.problems
                    .fail(Problem::error(emission.span, message).help(help))
            }
        }
    }

    /// The types and members of a fact that is written to.
    fn target(&mut self, fact: &ast::Fact) -> Option<(Vec<&'a FactType>, Args)> {
        let target = self.fact(fact, NewRoles::Refuse);
        self.problems.recorder.written(fact.of.id.span);
        target
    }

    fn write_flag(&mut self, fact: &ast::Fact, value: bool, origin: Origin) -> Option<Vec<Effect>> {
        match &fact.args[..] {
            [Arg::Wildcard(_), Arg::Wildcard(_)] => {}
            [member, Arg::Wildcard(_)] => return self.write_all(fact, member, true, value, origin),
            [Arg::Wildcard(_), member] => {
                return self.write_all(fact, member, false, value, origin);
            }
            _ => {}
        }
        let (kinds, args) = self.target(fact)?;
        self.check_write(&kinds, fact, Some(value), origin)?;
        let operation = Operation::Set(value.into());
        let effects = kinds.iter().map(|kind| Effect::Write {
            of: kind.index,
            args,
            operation,
        });
        Some(effects.collect())
    }

    /// The `amount` is `None` if it has a mistake.
    fn write_number(
        &mut self,
        fact: &ast::Fact,
        adds: bool,
        amount: Option<Quantity>,
        source: Name,
        origin: Origin,
    ) -> Option<Effect> {
        let (kinds, args) = self.target(fact)?;
        self.check_write(&kinds, fact, None, origin)?;
        let FactType {
            index: of,
            min,
            max,
            ..
        } = *kinds[0];
        let operation = match amount? {
            Quantity::Constant(value) if adds => Operation::Add(value),
            Quantity::Constant(value) => {
                if !(min..=max).contains(&value) {
                    let message = format!("this value will be clamped to the range {min} to {max}");
                    self.problems.push(Problem::warning(fact.span, message));
                }
                Operation::Set(value)
            }
            amount => {
                let amount = Box::new(amount);
                return Some(Effect::Compute {
                    of,
                    args,
                    operation: if adds { Operation::Add } else { Operation::Set },
                    amount,
                    source,
                });
            }
        };
        Some(Effect::Write {
            of,
            args,
            operation,
        })
    }

    /// A write to a flag with `for` or `unless set`.
    fn timed(
        &mut self,
        fact: &ast::Fact,
        value: bool,
        timer: &Timer,
        source: Name,
        origin: Origin,
    ) -> Option<Effect> {
        let steps = timer
            .steps
            .as_ref()
            .map(|steps| self.amount(steps, fact.span));
        let (kinds, args) = self.target(fact)?;
        self.check_write(&kinds, fact, Some(value), origin)?;
        let kind = kinds[0];
        let id = &fact.of.id.name;
        let mistake = match steps {
            _ if kinds.len() > 1 => format!("`{id}` is a group, and a timer belongs to one flag"),
            _ if kind.external => format!("`{id}` is external, so it has no timer"),
            _ if kind.is_label() => format!("`{id}` is a label, which lasts for one step"),
            _ if i32::from(value) == kind.default => {
                format!("this puts `{id}` back to its default, which has no timer")
            }
            Some(Some(Quantity::Constant(steps))) if !(1..=limits::STEPS).contains(&steps) => {
                format!("a flag can last from 1 to {} steps", limits::STEPS)
            }
            Some(None) => return None,
            _ => {
                let steps = steps.flatten().map(Box::new);
                return Some(Effect::Timed {
                    of: kind.index,
                    args,
                    steps,
                    unless_set: timer.unless_set,
                    source,
                });
            }
        };
        self.problems.error(fact.span, mistake)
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
        self.problems.recorder.written(fact.of.id.span);

        let sort = if outward {
            Sort::Person
        } else {
            last_sort(kinds[0])
        };
        let member = self.require(term?, sort, arg.span())?;
        self.check_write(&kinds, fact, Some(value), origin)?;
        if value && kinds[0].exclusive.is_some() {
            let message = format!(
                "`{}` is exclusive, so it can't be set with everyone",
                kinds[0].id
            );
            return self.problems.error(fact.span, message);
        }

        let effects = kinds.iter().map(|kind| Effect::WriteAll {
            of: kind.index,
            member,
            outward,
            value: value.into(),
        });
        Some(effects.collect())
    }

    /// Checks that these types can take a write: of this value to a `flag`, or else to a number.
    fn check_write(
        &self,
        kinds: &[&FactType],
        fact: &ast::Fact,
        flag: Option<bool>,
        origin: Origin,
    ) -> Option<()> {
        let shape = if flag.is_some() {
            Shape::Flag
        } else {
            Shape::Number
        };
        self.check_shape(kinds, shape, fact)?;
        if !origin.may_write_external_types() {
            self.refuse_external_write(kinds, fact.span)?;
        }
        if flag == Some(true) && kinds.len() > 1 {
            let message = "a group can be cleared, but not set; name one of its flags";
            return self.problems.error(fact.span, message);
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
