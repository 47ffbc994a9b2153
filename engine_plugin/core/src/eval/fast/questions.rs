//! The distinct questions that a world's rules ask, and where the answer to each is kept.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    growth::Growth,
    plan::{Amount, Literal, Plan},
    reach::Read,
    strangers::Strangers,
};
use crate::{
    rulebook::{
        logic::{Asks, Sort, Standing, Test},
        schema::{Exclusive, Schema, TypeId},
    },
    syntax::operators::{Comparison, Window},
};

/// A yes-or-no answer about each member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Column(pub u32);

/// A yes-or-no answer about each pair. Rows come in twos: one read from each end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Row(pub u32);

/// A number about each pair. Like rows, numbers come in twos: one read from each end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Number(u32);

/// Where the answers to a test on facts are.
#[derive(Clone, Copy, Debug)]
pub(super) enum Storage {
    Column(Column),
    Row(Row),
}

/// Every question whose answer is kept.
pub(super) struct Questions {
    /// For each type, the questions that its facts bear on.
    pub by_type: Vec<TypeQuestions>,
    pub facts: Vec<FactQuestion>,
    pub beliefs: Vec<BeliefQuestion>,
    /// By the positions of a storyline and one of its roles: the column of those who fill the first role in
    /// some match, or the row from them to those who fill a later one.
    pub parts: BTreeMap<(usize, usize), Storage>,
    /// Amounts about one member, who is the first role, or about nobody.
    pub kept: Vec<KeptAmount>,
    /// Each named condition or quantity as the truth has it, then as a viewer does.
    pub routines: Vec<Routine>,
    /// For each column, a guess at how many members have it set, from 0 for few.
    pub column_commonness: Vec<u8>,
    /// The columns that one member at most has set.
    pub sole_columns: Vec<Column>,
    pub rows: Vec<RowInfo>,
    /// How many numbers are kept for each pair that has a tie.
    pub numbers: usize,
    /// Whether any belief question is about a public fact or an exchange, so that a memory with no
    /// secret in it may bear on one.
    pub reads_commonplaces: bool,
    fact_positions: FxHashMap<Arc<Test>, usize>,
    belief_positions: FxHashMap<(Arc<Test>, bool), usize>,
    kept_positions: FxHashMap<Amount, usize>,
}

#[derive(Clone, Default)]
pub(super) struct TypeQuestions {
    /// The questions that the fact's value now settles by itself.
    pub thresholds: Vec<Threshold>,
    /// The positions of the others among the questions on facts.
    pub timelines: Vec<usize>,
    /// Where its values are kept, if rules read them and they don't drift.
    pub number: Option<Number>,
    /// The positions of its belief questions.
    pub beliefs: Vec<usize>,
}

/// Whether a value lies in a range.
#[derive(Clone)]
pub(super) struct Threshold {
    pub range: Range<i32>,
    /// Whether a value in the range sets the bit, or one outside it.
    pub set_inside: bool,
    pub place: Storage,
}

/// A test on the truth.
pub(super) struct FactQuestion {
    pub test: Arc<Test>,
    pub place: Storage,
    /// Whether something counts the writes that fit it, and so cares when each leaves the window.
    pub is_counted: bool,
    /// Whether it holds of a group just when it holds of one of the group's flags.
    pub is_any_of: bool,
}

/// A test on what someone believes, or on what they have heard from one source.
///
/// An answer names up to four members, so each believer has a list of theirs. The rows tie the
/// believer to each member that one of their answers names, which lets joins start from beliefs.
pub(super) struct BeliefQuestion {
    pub test: Arc<Test>,
    pub about_first: Row,
    /// The same row as `about_first`, for a fact about one member.
    pub about_second: Row,
    pub heard_from: Option<Row>,
    pub is_counted: bool,
}

pub(super) struct KeptAmount {
    pub amount: Amount,
    pub reads: Vec<Read>,
    pub growth: Growth,
}

/// A named condition or quantity, with what its callers need to know of it.
pub(super) struct Routine {
    pub bodies: Vec<Plan>,
    /// What a quantity works out.
    pub value: Option<Amount>,
    /// The literals that every body demands.
    pub implied: Vec<Literal>,
    pub reads: Vec<Read>,
    pub growth: Growth,
    /// For each of its roles, what can tell those who fill it apart.
    pub strangers: Vec<Option<Strangers>>,
}

#[derive(Clone, Copy)]
pub(super) struct RowInfo {
    /// The column of those whose row is not empty.
    pub occupied: Column,
    pub commonness: u8,
}

impl Column {
    /// The column of those who can fill a kind of role.
    pub(super) fn of_sort(sort: Sort) -> Self {
        match sort {
            Sort::Person => Self(0),
            Sort::Item => Self(1),
        }
    }

    pub(super) fn of_standing(standing: Standing) -> Self {
        Self(2 + standing as u32)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Row {
    #[inline]
    pub(super) fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Number {
    #[inline]
    pub(super) fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Questions {
    pub(super) fn new(schema: &Schema) -> Self {
        Self {
            by_type: vec![TypeQuestions::default(); schema.types.len()],
            facts: Vec::new(),
            beliefs: Vec::new(),
            parts: BTreeMap::new(),
            kept: Vec::new(),
            routines: Vec::new(),
            // The columns of the two sorts, and of the standings.
            column_commonness: vec![u8::MAX; 2 + Standing::ALL.len()],
            sole_columns: Vec::new(),
            rows: Vec::new(),
            numbers: 0,
            reads_commonplaces: false,
            fact_positions: FxHashMap::default(),
            belief_positions: FxHashMap::default(),
            kept_positions: FxHashMap::default(),
        }
    }

    /// The column of those who have any tie in a row.
    #[inline]
    pub(super) fn occupied(&self, row: Row) -> Column {
        self.rows[row.index()].occupied
    }

    /// How many words it takes to hold a bit for each row. Never none.
    pub(super) fn profile_width(&self) -> usize {
        self.rows.len().div_ceil(64).max(1)
    }

    pub(super) fn find_fact(&self, test: &Test) -> Option<usize> {
        self.fact_positions.get(test).copied()
    }

    pub(super) fn find_belief(&self, test: &Arc<Test>, heard: bool) -> Option<usize> {
        self.belief_positions.get(&(test.clone(), heard)).copied()
    }

    pub(super) fn find_kept(&self, amount: &Amount) -> Option<usize> {
        self.kept_positions.get(amount).copied()
    }

    /// Adds a test on the truth that is not here yet.
    pub(super) fn add_fact(&mut self, schema: &Schema, test: &Arc<Test>) -> usize {
        let commonness = commonness(schema, test);
        let place = match test.binary {
            true => Storage::Row(self.add_rows(commonness)),
            false => Storage::Column(self.add_column(commonness)),
        };
        if let (Storage::Column(column), [of]) = (place, &test.types[..])
            && schema[*of].exclusive == Some(Exclusive::OneHolder)
            && test.window == Window::NOW
        {
            self.sole_columns.push(column);
        }

        let at = self.facts.len();
        for of in &test.types {
            let questions = &mut self.by_type[of.index()];
            match threshold(test, place) {
                Some(threshold) => questions.thresholds.push(threshold),
                None => questions.timelines.push(at),
            }
        }
        self.fact_positions.insert(test.clone(), at);
        self.facts.push(FactQuestion {
            test: test.clone(),
            place,
            is_counted: false,
            is_any_of: !test.default
                && matches!(
                    test.asks,
                    Asks::Changed(..) | Asks::Held(Comparison::Equal, 1)
                ),
        });
        at
    }

    /// Adds a test on beliefs that is not here yet.
    pub(super) fn add_belief(&mut self, schema: &Schema, test: &Arc<Test>, heard: bool) -> usize {
        let about_first = self.add_rows(1);
        let question = BeliefQuestion {
            test: test.clone(),
            about_first,
            about_second: if test.binary {
                self.add_rows(1)
            } else {
                about_first
            },
            heard_from: heard.then(|| self.add_rows(0)),
            is_counted: false,
        };
        let at = self.beliefs.len();
        for &of in &test.types {
            self.by_type[of.index()].beliefs.push(at);
            self.reads_commonplaces |= !schema[of].private || schema[of].played.is_some();
        }
        self.belief_positions.insert((test.clone(), heard), at);
        self.beliefs.push(question);
        at
    }

    /// Keeps who fills a role of a storyline.
    pub(super) fn add_part(&mut self, storyline: usize, role: usize) {
        if !self.parts.contains_key(&(storyline, role)) {
            let place = match role {
                0 => Storage::Column(self.add_column(1)),
                _ => Storage::Row(self.add_rows(1)),
            };
            self.parts.insert((storyline, role), place);
        }
    }

    /// Keeps the values of a type of number about pairs.
    pub(super) fn add_number(&mut self, of: TypeId) {
        let number = &mut self.by_type[of.index()].number;
        if number.is_none() {
            *number = Some(Number(self.numbers as u32));
            self.numbers += 2;
        }
    }

    /// Adds an amount that is not here yet.
    pub(super) fn add_kept(&mut self, kept: KeptAmount) -> usize {
        self.kept_positions
            .insert(kept.amount.clone(), self.kept.len());
        self.kept.push(kept);
        self.kept.len() - 1
    }

    fn add_column(&mut self, commonness: u8) -> Column {
        self.column_commonness.push(commonness);
        Column(self.column_commonness.len() as u32 - 1)
    }

    fn add_rows(&mut self, commonness: u8) -> Row {
        let forward = Row(self.rows.len() as u32);
        for _ in [forward, forward.reversed()] {
            let occupied = self.add_column(commonness + 1);
            self.rows.push(RowInfo {
                occupied,
                commonness,
            });
        }
        forward
    }
}

/// Numbers pass thresholds far more often than flags are set, and a window gathers more than a
/// moment does.
fn commonness(schema: &Schema, test: &Test) -> u8 {
    let is_number = !schema[test.types[0]].flag;
    2 * u8::from(is_number) + u8::from(test.window != Window::NOW)
}

/// A test as a threshold, if it asks only about one fact's value now.
fn threshold(test: &Test, place: Storage) -> Option<Threshold> {
    let Asks::Held(comparison, constant) = test.asks else {
        return None;
    };
    if test.types.len() > 1 || test.window != Window::NOW {
        return None;
    }
    let above = constant.checked_add(1)?;
    let range = match comparison {
        Comparison::Less => i32::MIN..constant,
        Comparison::AtMost => i32::MIN..above,
        Comparison::Equal | Comparison::Unequal => constant..above,
        Comparison::AtLeast => constant..i32::MAX,
        Comparison::Greater => above..i32::MAX,
    };
    let holds_inside = comparison != Comparison::Unequal;
    Some(Threshold {
        range,
        set_inside: holds_inside != test.default,
        place,
    })
}
