//! The parts of a term that take more than a bit to answer.

use smallvec::SmallVec;

use crate::{
    eval::fast::{
        bits::{Block, where_is},
        index::ties::Ties,
        plan::{Amount, Check, Literal, Plan, Who},
        questions::{Column, Number, Questions, Row},
        reach::Read,
        run::{Frame, Runner},
    },
    rulebook::schema::Schema,
    span::Span,
    state::cast::Pair,
    syntax::operators::{Comparison, Fold},
};

/// An amount about a pair that terms share, or whether it passes a test.
pub(in crate::eval::fast) struct Factor {
    /// The factors that test one amount have the same number here.
    pub(super) amount_id: u32,
    pub(super) amount: Amount,
    pub(super) shortcut: Option<Shortcut>,
    pub(super) test: Option<(Comparison, i32)>,
    pub reads: Vec<Read>,
    /// The first rule that uses it.
    pub(super) span: Span,
}

/// The commonest amounts are about a third member who is tied to the pair: mutual friends, or what
/// one's friends think of the other. They are worked out straight from the two members' rows.
pub(super) enum Shortcut {
    Count {
        thirds: Thirds,
        cap: i64,
    },
    /// The average of a number between one side and each third member.
    Average {
        thirds: Thirds,
        side: usize,
        number: Number,
        default: i64,
    },
}

/// A join that asks only about rows of the two sides and columns.
pub(super) struct Thirds {
    /// The side and row that lead to them.
    anchor: (usize, Row),
    /// The other rows, each with its side and whether they must be in it.
    rows: SmallVec<[(usize, Row, bool); 2]>,
    columns: SmallVec<[(Column, bool); 2]>,
    /// For each side, whether it can't be one of them.
    apart: [bool; 2],
}

impl Factor {
    /// `ties` are those of the two members in the frame.
    #[inline]
    pub(super) fn work_out(
        &self,
        runner: &Runner,
        ties: [&Ties; 2],
        frame: &mut Frame,
    ) -> Option<i64> {
        match &self.shortcut {
            Some(shortcut) => shortcut.work_out(runner, ties, frame.binding.pair()),
            None => runner
                .meter
                .charge_to(self.span, || runner.amount(&self.amount, frame)),
        }
    }

    /// Its value, given its amount's.
    #[inline]
    pub(super) fn given(&self, amount: Option<i64>) -> i64 {
        match (amount, self.test) {
            (None, _) => 0,
            (Some(amount), None) => amount,
            (Some(amount), Some((comparison, constant))) => {
                comparison.holds(amount, constant.into()).into()
            }
        }
    }
}

impl Shortcut {
    pub(super) fn to(amount: &Amount, questions: &Questions, schema: &Schema) -> Option<Self> {
        match amount {
            Amount::Count(plan) => match (&plan.checks[..], &plan.joins[..]) {
                (
                    [
                        Check::Exists {
                            plan: inner,
                            holds: true,
                        },
                    ],
                    [],
                ) if plan.literals.is_empty() => Some(Self::Count {
                    thirds: Thirds::of(inner, questions)?,
                    cap: 1,
                }),
                _ => Some(Self::Count {
                    thirds: Thirds::of(plan, questions)?,
                    cap: i64::MAX,
                }),
            },
            // Counting a row is quicker than looking the count up.
            &Amount::Kept {
                at,
                about: Some(who),
            } => match Self::to(&questions.kept[at].amount, questions, schema)? {
                Self::Count { thirds, cap } => Some(Self::Count {
                    thirds: thirds.about(side_of(who)?),
                    cap,
                }),
                Self::Average { .. } => None,
            },
            Amount::Capped { amount, cap } => match Self::to(amount, questions, schema)? {
                Self::Count { thirds, cap: inner } => Some(Self::Count {
                    thirds,
                    cap: inner.min((*cap).into()),
                }),
                Self::Average { .. } => None,
            },
            Amount::Folded(Fold::Average, plan, each) => {
                let thirds = Thirds::of(plan, questions)?;
                let &Amount::Number {
                    of,
                    about,
                    kept: Some(number),
                    ..
                } = &**each
                else {
                    return None;
                };
                let (side, number) =
                    match about.map(|who| (side_of(who), who == Who::Role(plan.joins[0].role))) {
                        [(Some(side), _), (_, true)] => (side, number),
                        [(_, true), (Some(side), _)] => (side, number.reversed()),
                        _ => return None,
                    };
                Some(Self::Average {
                    thirds,
                    side,
                    number,
                    default: schema[of].default.into(),
                })
            }
            _ => None,
        }
    }

    #[inline]
    fn work_out(&self, runner: &Runner, ties: [&Ties; 2], pair: Pair) -> Option<i64> {
        let mut count = 0;
        match *self {
            Self::Count { ref thirds, cap } => {
                thirds.each(runner, ties, pair, |block| {
                    count += i64::from(block.members.count_ones())
                });
                Some(count.min(cap))
            }
            Self::Average {
                ref thirds,
                side,
                number,
                default,
            } => {
                let mut sum = 0;
                thirds.each(runner, ties, pair, |block| {
                    for third in block.slots() {
                        sum += default + i64::from(ties[side].number(number, third));
                        count += 1;
                    }
                });
                sum.checked_div_euclid(count)
            }
        }
    }
}

impl Thirds {
    /// The one join of a plan that asks nothing else.
    fn of(plan: &Plan, questions: &Questions) -> Option<Self> {
        let [join] = &plan.joins[..] else {
            return None;
        };
        let follows_from_join = |literal: &Literal| {
            let mut set_ties = join.ties.iter().filter(|tie| tie.set);
            set_ties.any(|tie| {
                *literal
                    == Literal::Column {
                        column: questions.occupied(tie.row),
                        who: tie.from,
                        set: true,
                    }
            })
        };
        let asks_nothing_else = plan.literals.iter().all(follows_from_join)
            && plan.checks.is_empty()
            && join.checks.is_empty();

        let anchor = join.anchor().filter(|_| asks_nothing_else)?;
        let rows = join.ties[1..]
            .iter()
            .map(|tie| Some((side_of(tie.from)?, tie.row, tie.set)));
        let mut apart = [false; 2];
        for &who in &join.apart {
            apart[side_of(who)?] = true;
        }
        Some(Self {
            anchor: (side_of(anchor.from)?, anchor.row),
            rows: rows.collect::<Option<_>>()?,
            columns: join.columns.iter().copied().collect(),
            apart,
        })
    }

    /// Turns a join that names only the first side into one that names only this side.
    fn about(mut self, side: usize) -> Self {
        self.anchor.0 = side;
        for row in &mut self.rows {
            row.0 = side;
        }
        self.apart.swap(0, side);
        self
    }

    #[inline]
    fn each(&self, runner: &Runner, ties: [&Ties; 2], pair: Pair, mut visit: impl FnMut(Block)) {
        let (side, row) = self.anchor;
        for &block in ties[side % 2].row(row) {
            let mut members = block.members;
            for &(side, row, set) in &self.rows {
                members &= where_is(ties[side % 2].members(row, block.at), set);
            }
            if members == 0 {
                continue;
            }
            let columns = runner.index.columns(block.at);
            for &(column, set) in &self.columns {
                members &= where_is(columns[column.index()], set);
            }
            for (member, is_apart) in pair.map(Block::of).into_iter().zip(self.apart) {
                if is_apart && member.at == block.at {
                    members &= !member.members;
                }
            }
            visit(block.with(members));
        }
    }
}

fn side_of(who: Who) -> Option<usize> {
    match who {
        Who::Role(role @ (0 | 1)) => Some(role.into()),
        _ => None,
    }
}
