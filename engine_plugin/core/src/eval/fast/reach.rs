//! Works out which answers a change can reach.
//!
//! A plan reads things about its known members, and about those whom its joins lead to. Walking
//! those joins backward, from the member where a change happens, finds everyone whose answer it can
//! alter. If a change breaks the way back, then it is itself a read nearer to the known member, and
//! so is found by a shorter way.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    plan::{Amount, Check, Join, Literal, Lookup, Plan, StorylineCheck, Who},
    questions::{Column, Questions, Row},
};
use crate::{
    rulebook::{
        Book,
        logic::{Role, Sort},
        schema::TypeId,
    },
    syntax::operators::Window,
};

/// The most rows that a way back follows. A read from further off counts as reaching everyone.
const LONGEST_PATH: usize = 2;

/// Something that can change at a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Input {
    Column(Column),
    /// A tie of theirs, in this row or its reverse.
    Tie(Row),
    /// The timeline of a fact about them, or the writes in one of its counted windows.
    Fact(TypeId),
    /// The timelines behind their answers to a belief question.
    Belief(u32),
    /// Any of their memories.
    Memory,
    /// A match that they are in, of the storyline at this position.
    Storyline(u32),
    /// The step. It changes at no member in particular.
    Clock,
}

/// The rows to follow from the member at whom a change happens.
pub(super) type Path = SmallVec<[Row; LONGEST_PATH]>;

/// One thing that a plan reads.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Read {
    pub source: Input,
    /// None if a change at anyone may matter.
    pub route: Option<Route>,
}

/// The way from a change to a member whom a plan knows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Route {
    pub path: Path,
    /// A change between two members happens at both, so either will do. Otherwise they are the same.
    pub ends: [Who; 2],
}

/// Gathers the reads of some plans.
pub(super) struct Reads<'a> {
    book: &'a Book,
    questions: &'a Questions,
    found: Vec<Read>,
}

/// For each source, the paths to walk when it changes, and what to tell of those at the end of each.
pub(super) struct Readers<T> {
    by_source: FxHashMap<Input, Vec<(Option<Path>, Vec<T>)>>,
}

impl Input {
    pub(super) fn tie(row: Row) -> Self {
        Self::Tie(row.min(row.reversed()))
    }
}

impl Read {
    /// The path to one of the roles that a plan is given, if there is one.
    pub(super) fn path_to_role(&self) -> Option<(Role, &Path)> {
        let route = self.route.as_ref()?;
        route.ends.iter().find_map(|end| match end {
            Who::Role(role) => Some((*role, &route.path)),
            _ => None,
        })
    }

    /// Makes it a read of those who are known before a join.
    fn leave(&mut self, join: &Join) {
        let filled = Who::Role(join.role);
        let Some(route) = self
            .route
            .as_mut()
            .filter(|route| route.ends.contains(&filled))
        else {
            return;
        };
        let is_other = |end: &Who| *end != filled && !matches!(end, Who::Member(_));
        match (route.ends.into_iter().find(is_other), join.anchor()) {
            (Some(other), _) => route.ends = [other; 2],
            (None, Some(anchor)) if route.path.len() < LONGEST_PATH => {
                route.path.push(anchor.row.reversed());
                route.ends = [anchor.from; 2];
            }
            (None, _) => self.route = None,
        }
    }
}

impl<'a> Reads<'a> {
    pub(super) fn new(book: &'a Book, questions: &'a Questions) -> Self {
        Self {
            book,
            questions,
            found: Vec::new(),
        }
    }

    pub(super) fn finish(mut self) -> Vec<Read> {
        self.found.sort_unstable();
        self.found.dedup();
        self.found
    }

    /// Adds the reads of a plan, and of an amount that is added up over its matches.
    pub(super) fn plan(&mut self, plan: &Plan, each: Option<&Amount>) {
        let start = self.found.len();
        if let Some(each) = each {
            self.amount(each);
        }
        for join in plan.joins.iter().rev() {
            self.join(join);
            for read in &mut self.found[start..] {
                read.leave(join);
            }
        }
        for &literal in &plan.literals {
            self.literal(literal);
        }
        for check in &plan.checks {
            self.check(check);
        }
    }

    pub(super) fn check(&mut self, check: &Check) {
        match check {
            Check::Bit(literal) => self.literal(*literal),
            Check::Believes {
                question, believer, ..
            } => self.at(Input::Belief(*question), [*believer; 2]),
            Check::Compare(compare) => compare.sides().for_each(|side| self.amount(side)),
            Check::Exists { plan, .. } => self.plan(plan, None),
            Check::Same { pair, .. } => self.presence(pair),
            Check::Call {
                routine,
                args,
                viewer,
                ..
            } => {
                self.call(*routine, args, *viewer);
            }
            Check::Ordered(groups) => groups
                .iter()
                .flatten()
                .for_each(|lookup| self.unkept(lookup)),
            Check::Reads { lookup, .. } => self.unkept(lookup),
            Check::Knows {
                knower,
                source,
                lookup,
                ..
            } => {
                self.at(Input::Memory, [*knower; 2]);
                self.presence(source.as_slice());
                self.presence(&[*knower, lookup.about[0], lookup.about[1]]);
                self.unkept(lookup);
            }
            Check::Storyline(check) => self.storyline(check),
            Check::Intends { .. } => {}
        }
    }

    pub(super) fn amount(&mut self, amount: &Amount) {
        match amount {
            &Amount::Number {
                of, about, viewer, ..
            } => {
                self.number(of, about);
                if let Some(viewer) = viewer {
                    self.at(Input::Memory, [viewer; 2]);
                    self.presence(&about);
                }
            }
            Amount::Times(lookup) => self.times(lookup),
            Amount::Constant(_) => {}
            Amount::Step => self.anywhere(Input::Clock),
            Amount::Age(lookup) => self.unkept(lookup),
            Amount::Draw { members, .. } => {
                self.presence(members);
                self.anywhere(Input::Clock);
            }
            Amount::Arithmetic(..) | Amount::Abs(_) => {
                amount.operands().for_each(|operand| self.amount(operand))
            }
            Amount::Call {
                routine,
                args,
                viewer,
            } => self.call(*routine, args, *viewer),
            Amount::Count(plan) => self.plan(plan, None),
            Amount::Sum(plan, each) | Amount::Folded(_, plan, each) => self.plan(plan, Some(each)),
            Amount::Scaled { amount, .. } | Amount::Capped { amount, .. } => self.amount(amount),
            &Amount::Kept { at, about } => {
                let outer = |who| {
                    if who == Who::Role(0) {
                        about
                    } else {
                        Some(who)
                    }
                };
                self.inherit(&self.questions.kept[at].reads, outer);
            }
        }
    }

    /// Adds the read of a fact's true value.
    pub(super) fn number(&mut self, of: TypeId, about: [Who; 2]) {
        self.at(Input::Fact(of), about);
        if self.book.schema[of].drift.is_some() {
            self.anywhere(Input::Clock);
        }
    }

    fn call(&mut self, routine: usize, args: &[Who], viewer: Option<Who>) {
        self.presence(args);
        let reads = &self.questions.routines[routine].reads;
        self.inherit(reads, |who| Some(who.passed(args, viewer)));
    }

    fn join(&mut self, join: &Join) {
        let filled = Who::Role(join.role);
        for tie in &join.ties {
            self.at(Input::tie(tie.row), [tie.from, filled]);
        }
        for &(column, _) in &join.columns {
            self.at(Input::Column(column), [filled; 2]);
        }
        for check in &join.checks {
            self.check(check);
        }
    }

    fn literal(&mut self, literal: Literal) {
        match literal {
            Literal::Column { column, who, .. } => self.at(Input::Column(column), [who; 2]),
            Literal::Tie { tie, to } => self.at(Input::tie(tie.row), [tie.from, to]),
        }
    }

    fn storyline(&mut self, check: &StorylineCheck) {
        let ends = [check.args[0], check.args[check.args.len() - 1]];
        self.at(Input::Storyline(check.reach.storyline as u32), ends);
        self.presence(&check.args);
        for &knower in check.viewer.iter().chain(&check.knower) {
            self.at(Input::Memory, [knower; 2]);
            self.presence(&[knower]);
        }
        if check.reach.window != Window::EVER {
            self.anywhere(Input::Clock);
        }
    }

    /// The index reports each change to a count that it has been asked to watch.
    fn times(&mut self, lookup: &Lookup) {
        let belief = self.questions.find_belief(&lookup.test, false);
        let is_all_private = lookup
            .test
            .types
            .iter()
            .all(|&of| self.book.schema[of].private);
        match (lookup.viewer, belief) {
            (Some(viewer), Some(question)) if is_all_private => {
                self.at(Input::Belief(question as u32), [viewer; 2]);
            }
            (Some(_), _) => self.unkept(lookup),
            (None, _) => {
                for &of in &lookup.test.types {
                    self.at(Input::Fact(of), lookup.about);
                }
            }
        }
    }

    /// Nothing watches the window of a test that is put to the timelines, so any step may change it.
    fn unkept(&mut self, lookup: &Lookup) {
        for &of in &lookup.test.types {
            self.at(Input::Fact(of), lookup.about);
        }
        if let Some(viewer) = lookup.viewer {
            self.at(Input::Memory, [viewer; 2]);
            self.presence(&lookup.about);
        }
        self.anywhere(Input::Clock);
    }

    /// Adds the read of whether some named members are in the story.
    fn presence(&mut self, all: &[Who]) {
        if all.iter().any(|who| matches!(who, Who::Member(_))) {
            for sort in [Sort::Person, Sort::Item] {
                self.anywhere(Input::Column(Column::of_sort(sort)));
            }
        }
    }

    /// Adds reads that were found under other names.
    fn inherit(&mut self, reads: &[Read], outer: impl Fn(Who) -> Option<Who>) {
        for Read { source, route } in reads {
            let route = route.as_ref().and_then(
                |Route {
                     path,
                     ends: [first, second],
                 }| {
                    Some(Route {
                        path: path.clone(),
                        ends: [outer(*first)?, outer(*second)?],
                    })
                },
            );
            self.found.push(Read {
                source: *source,
                route,
            });
        }
    }

    fn at(&mut self, source: Input, ends: [Who; 2]) {
        let route = Some(Route {
            path: Path::new(),
            ends,
        });
        self.found.push(Read { source, route });
    }

    fn anywhere(&mut self, source: Input) {
        self.found.push(Read {
            source,
            route: None,
        });
    }
}

impl<T: Ord> Readers<T> {
    pub(super) fn new(all: impl IntoIterator<Item = (Input, Option<Path>, T)>) -> Self {
        let mut grouped: BTreeMap<(Input, Option<Path>), BTreeSet<T>> = BTreeMap::new();
        for (source, path, reader) in all {
            grouped.entry((source, path)).or_default().insert(reader);
        }
        let mut by_source: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for ((source, path), readers) in grouped {
            by_source
                .entry(source)
                .or_default()
                .push((path, readers.into_iter().collect()));
        }
        Self { by_source }
    }

    /// Each path to walk when a source changes, with its readers. No path means everyone.
    #[inline]
    pub(super) fn of(&self, source: Input) -> &[(Option<Path>, Vec<T>)] {
        self.by_source.get(&source).map_or(&[], Vec::as_slice)
    }
}
