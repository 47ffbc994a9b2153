//! The yes-or-no questions that sieves ask about one member.

use rustc_hash::FxHashMap;

use crate::{
    eval::{
        binding::Binding,
        fast::{
            plan::Check,
            plan::Who,
            questions::{Column, Questions},
            reach::{Input, Path, Read, Route},
            run::{Frame, Runner},
        },
    },
    span::Span,
    state::cast::Slot,
};

/// A bit for each distinct question about one member. All sieves share them.
#[derive(Default)]
pub(in crate::eval::fast) struct MemberBits {
    /// Those that the index already answers.
    columns: Vec<(u32, Column)>,
    /// The others, each with the first rule that asks it. The member fills both their roles.
    checks: Vec<(u32, Check, Span)>,
    /// For each bit, a guess at how many members have it set.
    pub commonness: Vec<u8>,
    /// All that they read, and all that shares do besides.
    pub reads: Vec<Read>,
    column_bits: FxHashMap<Column, u32>,
    check_bits: FxHashMap<Check, u32>,
}

impl MemberBits {
    /// A member's bits, of which there is at least a word.
    pub(super) fn of<'a>(&self, runner: &Runner<'a>, member: Slot) -> &'a [u64] {
        let place = &runner.memo(Some(member)).bits;
        let bits = place.get_or_init(|| runner.apart(|runner| self.work_out(runner, member)));
        runner.adopt(bits).as_ref()
    }

    pub(super) fn column(&mut self, questions: &Questions, column: Column) -> u32 {
        if let Some(&bit) = self.column_bits.get(&column) {
            return bit;
        }
        let bit = self.add(questions.column_commonness[column.index()]);
        let route = Some(Route {
            path: Path::new(),
            ends: [Who::Role(0); 2],
        });
        self.reads.push(Read {
            source: Input::Column(column),
            route,
        });
        self.column_bits.insert(column, bit);
        self.columns.push((bit, column));
        bit
    }

    pub(super) fn find_check(&self, check: &Check) -> Option<u32> {
        self.check_bits.get(check).copied()
    }

    pub(super) fn add_check(&mut self, check: &Check, reads: Vec<Read>, span: Span) -> u32 {
        let bit = self.add(1);
        self.reads.extend(reads);
        self.check_bits.insert(check.clone(), bit);
        self.checks.push((bit, check.clone(), span));
        bit
    }

    fn add(&mut self, commonness: u8) -> u32 {
        self.commonness.push(commonness);
        self.commonness.len() as u32 - 1
    }

    fn work_out(&self, runner: &Runner, member: Slot) -> Box<[u64]> {
        let mut bits = vec![0; self.commonness.len() / 64 + 1];
        let mut set = |bit: u32, value: u64| bits[bit as usize / 64] |= value << (bit % 64);

        let columns = runner.index.columns(usize::from(member) / 64);
        for &(bit, column) in &self.columns {
            set(bit, columns[column.index()] >> (member % 64) & 1);
        }
        let mut frame = Frame::new(Binding::of([member; 2]));
        for (bit, check, span) in &self.checks {
            let holds = runner
                .meter
                .charge_to(*span, || runner.check(check, &mut frame));
            set(*bit, holds.into());
        }
        bits.into()
    }
}
