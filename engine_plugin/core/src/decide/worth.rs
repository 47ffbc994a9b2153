//! What effects are worth to a character's needs and goals.

use crate::{
    eval::{
        binding::Binding,
        motive::{mind, pursues, urge},
        view::View,
    },
    rulebook::{
        effect::Effect,
        logic::{Args, Role},
        motive::AuthoredGoal,
        schema::TypeId,
    },
    state::{
        State,
        cast::{NOBODY, Pair, Slot},
        facts::FactKey,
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
        self.worth(&[effects]).iter().sum::<i64>() / WORTH_PER_WEIGHT
    }

    /// For each need and then each authored goal, how far some lists of effects serve it times how
    /// pressing it is. Each list is weighed from how things stand now.
    pub(super) fn worth(&self, lists: &[&[Effect]]) -> Vec<i64> {
        let state = self.view.state;
        let member = self.member();
        let mut worth = Vec::new();
        for need in &state.book.motives.needs {
            let rise =
                |effects: &&[Effect]| self.movement(effects, need.level, [member; 2], NOBODY);
            worth.push(-lists.iter().map(rise).sum::<i64>() * urge(state, member, need));
        }
        for goal in goals(state, member) {
            let is_served = lists.iter().any(|effects| self.serves(effects, goal));
            worth.push(i64::from(is_served) * WORTH_PER_WEIGHT * i64::from(goal.weight));
        }
        worth
    }

    /// Whether some effects move a fact between the member and another the way of an open goal.
    fn serves(&self, effects: &[Effect], goal: &AuthoredGoal) -> bool {
        let state = self.view.state;
        let member = self.member();
        let intent = &state.book.intents()[goal.intent.0];
        let way = if intent.up { 1 } else { -1 };
        let is_served_with = |other: Slot| {
            let goes_its_way =
                |pair| self.movement(effects, intent.of, pair, other).signum() == way;
            pursues(state, goal, [member, other])
                && (goes_its_way([member, other]) || goes_its_way([other, member]))
        };
        let mut types = effects.iter().flat_map(Effect::types);
        types.any(|&of| of == intent.of) && state.cast.on_stage().any(is_served_with)
    }

    /// How far some effects would move one fact in all, with `other` in any role that is not filled
    /// yet. A flag goes the way of its last write.
    fn movement(&self, effects: &[Effect], of: TypeId, pair: Pair, other: Slot) -> i64 {
        let kind = &self.view.book.schema[of];
        let mut moved = 0;
        for effect in effects {
            let Some((written, args, operation)) = self.write_of(effect) else {
                continue;
            };
            let about = self.binding.resolve_pair(args, &self.view.state.cast);
            let about = about.map(|slot| if slot == NOBODY { other } else { slot });
            if written != of || FactKey::new(kind, about) != FactKey::new(kind, pair) {
                continue;
            }
            moved = match operation {
                Operation::Add(amount) => moved + i64::from(amount),
                Operation::Set(0) if kind.flag => -1,
                Operation::Set(_) if kind.flag => 1,
                Operation::Set(value) => i64::from(value) - self.view.value(of, pair),
            };
        }
        moved
    }

    /// What an effect would write to one fact, as the member knows things.
    fn write_of(&self, effect: &Effect) -> Option<(TypeId, Args, Operation)> {
        match *effect {
            Effect::Write {
                of,
                args,
                operation,
            } => Some((of, args, operation)),
            Effect::Timed { of, args, .. } => Some((
                of,
                args,
                Operation::Set(1 - self.view.book.schema[of].default),
            )),
            Effect::Compute {
                of,
                args,
                operation,
                ..
            } => {
                let amount = self.view.numbers(effect.amounts(), &self.binding)?[0];
                Some((of, args, operation(amount)))
            }
            _ => None,
        }
    }

    fn member(&self) -> Slot {
        self.binding.get(self.role)
    }
}

pub(super) fn goals(state: &State, member: Slot) -> impl Iterator<Item = &AuthoredGoal> {
    mind(state, member).into_iter().flat_map(|mind| &mind.goals)
}
