//! Fills a plan's free roles, 64 candidates at a time.

use smallvec::SmallVec;

use super::{Frame, Runner};
use crate::eval::{
    binding::Visit,
    fast::{
        bits::{Block, where_is},
        plan::{Amount, Join, Plan, Tie},
        strangers::Strangers,
    },
    total::Total,
};

/// Members by block, in cast order.
pub(in crate::eval::fast) type Blocks = SmallVec<[Block; 4]>;

/// What a search needs to know of its matches.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Interest {
    /// Who fills the roles of each.
    Each,
    /// One of those that the plan's amount can't tell apart, and how many they are.
    Alike,
    /// Only how many there are.
    Number,
}

impl Runner<'_> {
    pub(in crate::eval::fast) fn each(&self, plan: &Plan, frame: &mut Frame, visit: &mut Visit) {
        if self.admits(plan, frame) {
            self.fill(&plan.joins, frame, Interest::Each, &mut |frame, _| {
                visit(&frame.binding)
            });
        }
    }

    #[inline]
    pub(super) fn any(&self, plan: &Plan, frame: &mut Frame) -> bool {
        if !self.admits(plan, frame) {
            return false;
        }
        plan.joins.is_empty() || !self.fill(&plan.joins, frame, Interest::Number, &mut |_, _| false)
    }

    #[inline]
    pub(super) fn count(&self, plan: &Plan, frame: &mut Frame) -> i64 {
        if !self.admits(plan, frame) {
            return 0;
        }
        let mut count = 0;
        match &plan.joins[..] {
            [] => count = 1,
            [join] if join.checks.is_empty() => {
                self.each_block(join, frame, |_, block| {
                    count += i64::from(block.members.count_ones());
                    true
                });
            }
            joins => {
                self.fill(joins, frame, Interest::Number, &mut |_, alike| {
                    count += alike;
                    true
                });
            }
        }
        count
    }

    pub(super) fn total(&self, plan: &Plan, each: &Amount, frame: &mut Frame) -> Total {
        let mut total = Total::default();
        if self.admits(plan, frame) {
            self.fill(&plan.joins, frame, Interest::Alike, &mut |frame, alike| {
                total.add(self.amount(each, frame), alike);
                true
            });
        }
        total
    }

    /// Visits a join's candidates, before its checks. Returns whether the visitor wants more.
    #[inline]
    pub(in crate::eval::fast) fn each_block(
        &self,
        join: &Join,
        frame: &mut Frame,
        mut visit: impl FnMut(&mut Frame, Block) -> bool,
    ) -> bool {
        let mut try_block = |frame: &mut Frame, ties: &[Tie], block: Block| {
            let block = self.narrow_by(join, ties, frame, block);
            block.members == 0 || visit(frame, block)
        };
        match join.anchor() {
            Some(anchor) => {
                let row = self
                    .index
                    .ties(self.slot(anchor.from, frame))
                    .row(anchor.row);
                row.iter()
                    .all(|&block| try_block(frame, &join.ties[1..], block))
            }
            None => (0..self.index.blocks()).all(|at| {
                try_block(
                    frame,
                    &join.ties,
                    Block {
                        at,
                        members: u64::MAX,
                    },
                )
            }),
        }
    }

    /// Those of a block who are candidates for a join, before its checks.
    #[inline]
    pub(in crate::eval::fast) fn narrow(&self, join: &Join, frame: &Frame, block: Block) -> Block {
        self.narrow_by(join, &join.ties, frame, block)
    }

    /// Those whom something can tell apart from strangers.
    pub(in crate::eval::fast) fn acquaintances(
        &self,
        strangers: &Strangers,
        frame: &Frame,
    ) -> Blocks {
        let mut all = Blocks::new();
        let mut add = |block: Block| match all.binary_search_by_key(&block.at, |known| known.at) {
            Ok(at) => all[at].members |= block.members,
            Err(at) => all.insert(at, block),
        };
        for &(who, row) in &strangers.rows {
            self.index
                .ties(self.slot(who, frame))
                .row(row)
                .iter()
                .copied()
                .for_each(&mut add);
        }
        for &who in &strangers.members {
            let block = Block::of(self.slot(who, frame));
            if block.at < self.index.blocks() {
                add(block);
            }
        }
        all
    }

    /// A join's candidates who are not among some acquaintances, before its checks.
    pub(in crate::eval::fast) fn strangers<'s>(
        &'s self,
        join: &'s Join,
        frame: Frame,
        acquaintances: &'s [Block],
    ) -> impl Iterator<Item = Block> + 's {
        let mut acquaintances = acquaintances.iter().peekable();
        (0..self.index.blocks()).filter_map(move |at| {
            let known = acquaintances
                .next_if(|known| known.at == at)
                .map_or(0, |known| known.members);
            let block = self.narrow(
                join,
                &frame,
                Block {
                    at,
                    members: !known,
                },
            );
            (block.members != 0).then_some(block)
        })
    }

    #[inline]
    fn narrow_by(&self, join: &Join, ties: &[Tie], frame: &Frame, block: Block) -> Block {
        let mut members = block.members;
        for tie in ties {
            let row = self
                .index
                .ties(self.slot(tie.from, frame))
                .members(tie.row, block.at);
            members &= where_is(row, tie.set);
        }
        if members == 0 {
            return block.with(0);
        }
        let columns = self.index.columns(block.at);
        for &(column, set) in &join.columns {
            members &= where_is(columns[column.index()], set);
        }
        for &who in &join.apart {
            let taken = Block::of(self.slot(who, frame));
            if taken.at == block.at {
                members &= !taken.members;
            }
        }
        block.with(members)
    }

    /// Fills the roles of some joins. The visitor is told of each match and how many it stands for,
    /// and both it and this return whether to go on.
    fn fill(
        &self,
        joins: &[Join],
        frame: &mut Frame,
        detail: Interest,
        visit: &mut dyn FnMut(&mut Frame, i64) -> bool,
    ) -> bool {
        let Some((join, rest)) = joins.split_first() else {
            return visit(frame, 1);
        };
        if rest.is_empty() && join.checks.is_empty() && detail == Interest::Number {
            return self.each_block(join, frame, |frame, block| {
                visit(frame, block.members.count_ones().into())
            });
        }

        let outer = frame.binding.get(join.role);
        let mut try_each = |frame: &mut Frame, block: Block| {
            block.slots().all(|candidate| {
                frame.binding.set(join.role, candidate);
                self.meter.spend(1)
                    && (!self.all_hold(&join.checks, frame)
                        || self.fill(rest, frame, detail, visit))
            })
        };
        let going = match &join.strangers {
            None => self.each_block(join, frame, try_each),
            Some(strangers) => {
                let known = self.acquaintances(strangers, frame);
                known
                    .iter()
                    .all(|&block| try_each(frame, self.narrow(join, frame, block)))
                    && self.fill_with_strangers(joins, &known, frame, detail, visit)
            }
        };
        frame.binding.set(join.role, outer);
        going
    }

    /// Fills the first join's role with strangers. The checks of one stand for those of all.
    fn fill_with_strangers(
        &self,
        joins: &[Join],
        acquaintances: &[Block],
        frame: &mut Frame,
        detail: Interest,
        visit: &mut dyn FnMut(&mut Frame, i64) -> bool,
    ) -> bool {
        let join = &joins[0];
        let rest = &joins[1..];
        let mut strangers = self.strangers(join, *frame, acquaintances).peekable();
        let Some(first) = strangers.peek().and_then(|block| block.slots().next()) else {
            return true;
        };
        frame.binding.set(join.role, first);
        if !self.all_hold(&join.checks, frame) {
            return true;
        }
        if rest.is_empty() && detail != Interest::Each {
            let alike = strangers
                .map(|block| i64::from(block.members.count_ones()))
                .sum();
            return visit(frame, alike);
        }
        strangers.flat_map(Block::slots).all(|stranger| {
            frame.binding.set(join.role, stranger);
            self.meter.spend(1) && self.fill(rest, frame, detail, visit)
        })
    }
}
