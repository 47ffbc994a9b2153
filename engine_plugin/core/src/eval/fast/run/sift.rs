//! Puts checks to a whole block of candidates for one role, by words where it can.

use super::{Frame, Runner};
use crate::{
    eval::{
        binding::Binding,
        fast::{
            bits::{Block, where_is},
            plan::{Check, Literal, Plan, Who},
        },
    },
    rulebook::logic::Role,
};

impl Runner<'_> {
    /// Those of a block who pass every check when they fill a role. It leaves any of them in it.
    #[inline]
    pub(in crate::eval::fast) fn passing(
        &self,
        checks: &[Check],
        role: Role,
        frame: &mut Frame,
        mut block: Block,
    ) -> Block {
        for check in checks {
            if block.members != 0 {
                block.members &= self.pass(check, role, frame, block);
            }
        }
        block
    }

    /// A word in which those of the block who pass are set. Its other bits mean nothing.
    fn pass(&self, check: &Check, role: Role, frame: &mut Frame, block: Block) -> u64 {
        let at_once = match check {
            Check::Bit(literal) => Some(self.pass_literal(literal, role, frame, block)),
            Check::Exists { plan, holds } if plan.joins.is_empty() => {
                Some(where_is(self.pass_plan(plan, role, frame, block), *holds))
            }
            Check::Call {
                routine,
                args,
                viewer,
                holds,
            } => self
                .pass_call(*routine, args, *viewer, role, frame, block)
                .map(|members| where_is(members, *holds)),
            _ => None,
        };
        at_once.unwrap_or_else(|| one_by_one(role, frame, block, |frame| self.check(check, frame)))
    }

    #[inline]
    fn pass_literal(&self, literal: &Literal, role: Role, frame: &mut Frame, block: Block) -> u64 {
        match (*literal, literal.tie_to(role)) {
            (_, Some(tie)) => {
                let ties = self.index.ties(self.slot(tie.from, frame));
                where_is(ties.members(tie.row, block.at), tie.set)
            }
            (Literal::Column { column, who, set }, _) if who == Who::Role(role) => {
                where_is(self.index.columns(block.at)[column.index()], set)
            }
            _ if literal.mentions().has(role) => {
                one_by_one(role, frame, block, |frame| self.literal(literal, frame))
            }
            _ => where_is(u64::MAX, self.literal(literal, frame)),
        }
    }

    fn pass_plan(&self, plan: &Plan, role: Role, frame: &mut Frame, mut block: Block) -> u64 {
        if !plan.joins.is_empty() {
            return one_by_one(role, frame, block, |frame| self.any(plan, frame));
        }
        for literal in &plan.literals {
            block.members &= self.pass_literal(literal, role, frame, block);
        }
        self.passing(&plan.checks, role, frame, block).members
    }

    /// None unless the role is just one of the arguments, and is not the viewer.
    fn pass_call(
        &self,
        routine: usize,
        args: &[Who],
        viewer: Option<Who>,
        role: Role,
        frame: &Frame,
        block: Block,
    ) -> Option<u64> {
        let is_role = |&who: &Who| who == Who::Role(role);
        let inner_role = args.iter().position(is_role)?;
        if args.iter().rposition(is_role) != Some(inner_role) || viewer.iter().any(is_role) {
            return None;
        }
        let others = args.iter().filter(|arg| !is_role(arg));
        let others = Binding::of(others.map(|&arg| self.slot(arg, frame)));
        if !others.has_different_members(args.len() - 1) {
            return Some(0);
        }
        let mut candidates = block.members;
        for &other in &others.slots()[..args.len() - 1] {
            let other = Block::of(other);
            if other.at == block.at {
                candidates &= !other.members;
            }
        }

        let mut inner = self.inner_frame(args, viewer, frame);
        let mut passed = 0;
        for body in &self.program.questions.routines[routine].bodies {
            let left = block.with(candidates & !passed);
            passed |= self.pass_plan(body, inner_role as Role, &mut inner, left);
        }
        Some(passed)
    }
}

fn one_by_one(
    role: Role,
    frame: &mut Frame,
    block: Block,
    holds: impl Fn(&mut Frame) -> bool,
) -> u64 {
    let mut members = 0;
    for candidate in block.slots() {
        frame.binding.set(role, candidate);
        if holds(frame) {
            members |= Block::of(candidate).members;
        }
    }
    members
}
