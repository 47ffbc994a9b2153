//! What effects are worth to a character's needs and goals.

use crate::{
    eval::{
        binding::Binding,
        motive::{mind, pursues, urge},
        view::View,
    },
    rulebook::{
        effect::Effect,
        logic::{Args, Argument, Quantity, Role},
        motive::{AuthoredGoal, Need},
        schema::TypeId,
    },
    state::{
        State,
        cast::{NOBODY, Slot},
    },
    syntax::operators::Operation,
};

/// Worth is an urge, which runs to 100, times an amount. This much of it is a weight of 1.
pub(super) const WORTH_PER_WEIGHT: i64 = 100;

/// One member's interest in what happens to a role that they fill.
pub(super) struct Stake<'a> {
    /// Their own.
    view: View<'a>,
    /// Who fills the roles, as far as that is settled.
    binding: Binding,
    role: Role,
}

impl<'a> Stake<'a> {
    pub(super) fn new(view: View<'a>, binding: Binding, role: Role) -> Self {
        Self {
            view: view.seen_by(binding.get(role)),
            binding,
            role,
        }
    }

    /// The weight that some effects have.
    pub(super) fn weight(&self, effects: &[Effect]) -> i64 {
        self.worth(effects.iter()).iter().sum::<i64>() / WORTH_PER_WEIGHT
    }

    /// For each need and then each authored goal, how far some effects serve it times how pressing
    /// it is.
    pub(super) fn worth<'e>(&self, effects: impl Iterator<Item = &'e Effect> + Clone) -> Vec<i64> {
        let state = self.view.state;
        let member = self.binding.get(self.role);
        let mut worth = Vec::new();
        for need in &state.book.motives.needs {
            let relief = effects.clone().map(|effect| self.relief(effect, need));
            worth.push(relief.sum::<i64>() * urge(state, member, need));
        }
        for goal in goals(state, member) {
            let is_served = effects.clone().any(|effect| self.serves(effect, goal));
            worth.push(i64::from(is_served) * WORTH_PER_WEIGHT * i64::from(goal.weight));
        }
        worth
    }

    /// How far an effect would bring down the level of a need.
    fn relief(&self, effect: &Effect, need: &Need) -> i64 {
        match *effect {
            Effect::Write {
                of,
                args,
                operation,
            } if of == need.level && args[0] == Argument::Role(self.role) => {
                -self.movement(of, args, operation, NOBODY)
            }
            _ => 0,
        }
    }

    /// Whether an effect on the member goes the way of a goal that is still open.
    fn serves(&self, effect: &Effect, goal: &AuthoredGoal) -> bool {
        let state = self.view.state;
        let member = self.binding.get(self.role);
        let intent = &state.book.intents()[goal.intent.0];
        let &Effect::Write {
            of,
            args,
            operation,
        } = effect
        else {
            return false;
        };
        let way = if intent.up { 1 } else { -1 };
        let is_served_with = |other: Slot| {
            pursues(state, goal, [member, other])
                && self.movement(of, args, operation, other).signum() == way
        };
        of == intent.of
            && args.contains(&Argument::Role(self.role))
            && state.cast.on_stage().any(is_served_with)
    }

    /// How far a write would move a fact, with `other` in any role that is not filled yet.
    fn movement(&self, of: TypeId, args: Args, operation: Operation, other: Slot) -> i64 {
        let value = match operation {
            Operation::Add(amount) => return amount.into(),
            Operation::Set(value) if self.view.book.schema[of].flag => {
                return if value == 1 { 1 } else { -1 };
            }
            Operation::Set(value) => i64::from(value),
        };
        let pair = self.binding.resolve_pair(args, &self.view.state.cast);
        let pair = Binding::of(pair.map(|slot| if slot == NOBODY { other } else { slot }));
        let number = Quantity::Number(of, [0, 1].map(Argument::Role));
        self.view
            .quantity(&number, &pair)
            .map_or(0, |now| value - now)
    }
}

pub(super) fn goals(state: &State, member: Slot) -> impl Iterator<Item = &AuthoredGoal> {
    mind(state, member).into_iter().flat_map(|mind| &mind.goals)
}
