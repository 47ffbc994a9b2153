//! Tells whether conditions that hold will go on holding until someone acts.
//!
//! It works out which ways the triggers and the end of a step can move each quantity, whoever it is
//! about. A condition counts as a quantity too, which falls when it stops holding. Whatever is too
//! hard to follow may move either way.

use std::collections::BTreeMap;

use crate::{
    rulebook::{
        Book,
        effect::Effect,
        logic::{Asks, Atom, Probe, Quantity, Query},
        schema::TypeId,
    },
    syntax::operators::{Comparison, Operation, Window},
};

/// What can change in a world while nobody acts.
pub(super) struct Lasting<'a> {
    book: &'a Book,
    /// What triggers do to each type. Running out within a step counts as a write of the default.
    writes: BTreeMap<TypeId, Vec<Operation>>,
    /// The answer for each named condition. Each comes after those that it uses.
    named: Vec<Movement>,
}

impl<'a> Lasting<'a> {
    pub(super) fn new(book: &'a Book) -> Self {
        let mut lasting = Self {
            book,
            writes: unattended_writes(book),
            named: Vec::new(),
        };
        for condition in &book.definitions {
            let bodies = condition.bodies.iter().map(|body| lasting.query(body));
            let value = condition.value.iter().map(|value| lasting.quantity(value));
            let movement = Movement::any(bodies.chain(value));
            lasting.named.push(movement);
        }
        lasting
    }

    /// Whether a query that holds can't stop holding while nobody acts.
    pub(super) fn lasts(&self, query: &Query) -> bool {
        !self.query(query).falls
    }

    fn query(&self, query: &Query) -> Movement {
        Movement::any(query.atoms.iter().map(|atom| self.atom(atom)))
    }

    fn atom(&self, atom: &Atom) -> Movement {
        match atom {
            Atom::Test { probe, holds } => self.probe(probe).asked_to_hold(*holds),
            Atom::Exists { query, holds } => self.query(query).asked_to_hold(*holds),
            Atom::Named {
                condition, holds, ..
            } => self.named[*condition].asked_to_hold(*holds),
            Atom::Compare {
                left,
                comparison,
                right,
                ..
            } => {
                let mut difference = self.quantity(left);
                if let Some(right) = right {
                    difference = difference.or(self.quantity(right).reversed());
                }
                difference.compared(*comparison)
            }
            Atom::Ordered(groups) if groups.iter().flatten().all(is_ever) => Movement::UP,
            Atom::Is { .. } => Movement::STILL,
            _ => Movement::EITHER,
        }
    }

    fn probe(&self, probe: &Probe) -> Movement {
        match probe.test.asks {
            Asks::Held(comparison, constant) if probe.test.window == Window::NOW => {
                self.held(probe, comparison, constant)
            }
            // What has once been so can't be undone.
            Asks::Held(comparison, constant) if is_ever(probe) => Movement {
                rises: self.held(probe, comparison, constant).rises,
                falls: false,
            },
            Asks::Changed(..) if is_ever(probe) => Movement {
                rises: probe.types().iter().any(|of| self.writes.contains_key(of)),
                falls: false,
            },
            _ => Movement::EITHER,
        }
    }

    /// How the answer can move to whether a fact's present value compares so with a constant.
    fn held(&self, probe: &Probe, comparison: Comparison, constant: i32) -> Movement {
        let writes = probe.types().iter().flat_map(|&of| self.writes_to(of));
        Movement::any(writes.map(|&write| match write {
            Operation::Set(value) => {
                Movement::UP.asked_to_hold(comparison.holds(value.into(), constant.into()))
            }
            Operation::Add(amount) => Movement::by(amount).compared(comparison),
        }))
    }

    fn quantity(&self, quantity: &Quantity) -> Movement {
        match quantity {
            Quantity::Number(of, _) => self.number(*of),
            Quantity::Count(query) => self.query(query),
            Quantity::Folded(_, query, each) if self.query(query) == Movement::STILL => {
                self.quantity(each)
            }
            Quantity::Times(_, probe) => self.probe(probe),
            Quantity::Constant(_) => Movement::STILL,
            Quantity::Named(definition, _) => self.named[*definition],
            _ => Movement::EITHER,
        }
    }

    fn number(&self, of: TypeId) -> Movement {
        let kind = &self.book.schema[of];
        Movement::any(self.writes_to(of).iter().map(|&write| match write {
            Operation::Set(value) => Movement {
                rises: value > kind.min,
                falls: value < kind.max,
            },
            Operation::Add(amount) => Movement::by(amount),
        }))
    }

    fn writes_to(&self, of: TypeId) -> &[Operation] {
        self.writes.get(&of).map(Vec::as_slice).unwrap_or_default()
    }
}

/// The writes to each type that may come about while nobody acts.
fn unattended_writes(book: &Book) -> BTreeMap<TypeId, Vec<Operation>> {
    let mut writes: BTreeMap<TypeId, Vec<Operation>> = BTreeMap::new();
    let triggers = book.triggers.iter().map(|it| &it.act);
    let acts = triggers.chain(book.reactions.iter().map(|it| &it.act));
    for effect in acts.flat_map(|act| &act.effects) {
        for &of in effect.types() {
            let rivals = book
                .types()
                .iter()
                .filter(|other| book.schema[of].excludes(other));
            for rival in rivals {
                writes
                    .entry(rival.index)
                    .or_default()
                    .push(Operation::Set(0));
            }
        }
        match *effect {
            Effect::Write { of, operation, .. } => writes.entry(of).or_default().push(operation),
            Effect::WriteAll { of, value, .. } => {
                writes.entry(of).or_default().push(Operation::Set(value));
            }
            Effect::Compute { of, .. } => writes
                .entry(of)
                .or_default()
                .extend([Operation::Add(1), Operation::Add(-1)]),
            Effect::Timed { of, .. } => writes
                .entry(of)
                .or_default()
                .extend([Operation::Set(0), Operation::Set(1)]),
            Effect::Tell { .. }
            | Effect::Emit { .. }
            | Effect::Stage { .. }
            | Effect::Spawn { .. } => {}
        }
    }

    for kind in book.types() {
        if kind.duration.is_some_and(|steps| steps <= 1) {
            let expiry = Operation::Set(kind.default);
            writes.entry(kind.index).or_default().push(expiry);
        }
    }
    writes
}

fn is_ever(probe: &Probe) -> bool {
    probe.test.window == Window::EVER
}

/// The ways in which a quantity may move.
#[derive(Clone, Copy, PartialEq)]
struct Movement {
    rises: bool,
    falls: bool,
}

impl Movement {
    const STILL: Self = Self {
        rises: false,
        falls: false,
    };
    const UP: Self = Self {
        rises: true,
        falls: false,
    };
    const EITHER: Self = Self {
        rises: true,
        falls: true,
    };

    fn by(amount: i32) -> Self {
        Self {
            rises: amount > 0,
            falls: amount < 0,
        }
    }

    /// Each way in which any of them may move.
    fn any(all: impl Iterator<Item = Self>) -> Self {
        all.fold(Self::STILL, Self::or)
    }

    fn or(self, other: Self) -> Self {
        Self {
            rises: self.rises || other.rises,
            falls: self.falls || other.falls,
        }
    }

    fn reversed(self) -> Self {
        Self {
            rises: self.falls,
            falls: self.rises,
        }
    }

    /// That of a condition itself if it `holds`, and otherwise that of its denial.
    fn asked_to_hold(self, holds: bool) -> Self {
        if holds { self } else { self.reversed() }
    }

    /// That of a comparison between this quantity and a constant.
    fn compared(self, comparison: Comparison) -> Self {
        match comparison {
            Comparison::Greater | Comparison::AtLeast => self,
            Comparison::Less | Comparison::AtMost => self.reversed(),
            Comparison::Equal | Comparison::Unequal => self.or(self.reversed()),
        }
    }
}
