//! Compiles ambitions.

use super::{Compiler, field::Unique, minds::DEFAULT_GOAL_WEIGHT, record::Record, rules::PAIR};
use crate::{language::storylines::AMBITION, limits, name::Name, rulebook::ambition::Ambition};

const DEFAULT_MOVES: i32 = 3;
const DEFAULT_POSITIONS: i32 = 64;

impl Compiler<'_> {
    pub(super) fn ambitions(&mut self) {
        let mut ids = Unique::new("an ambition");
        for item in self.items(&["Ambition"]) {
            let record = item.record(&AMBITION);
            let id = record.need("id").and_then(|id| ids.id(id));
            let ambition = self.ambition(id.unwrap_or_default(), record);
            self.book.ambitions.push(ambition);
        }
    }

    fn ambition(&self, id: Name, record: Record) -> Ambition {
        let mut context = self.context(&PAIR[..1]);
        record.need("when");
        record.at_least_one("wants");
        let when = context.when(record, "when");
        let roles = context.role_names();
        let why = context.wording(record.need("why"));
        let wants = context.when(record, "wants");
        context.leave(1);

        let moves = record.int("moves", 1..=limits::PLAN_MOVES);
        let positions = record.int("positions", 1..=limits::PLAN_POSITIONS);
        Ambition {
            id,
            when,
            roles,
            wants,
            why: why.unwrap_or_default(),
            weight: record
                .int("weight", 0..=limits::WEIGHT)
                .unwrap_or(DEFAULT_GOAL_WEIGHT),
            moves: moves.unwrap_or(DEFAULT_MOVES) as usize,
            positions: positions.unwrap_or(DEFAULT_POSITIONS) as usize,
        }
    }
}
