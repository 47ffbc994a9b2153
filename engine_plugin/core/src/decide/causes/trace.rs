//! Walks from conditions that hold down to the happenings that made them.

use std::collections::BTreeSet;

use crate::{
    eval::{binding::Binding, view::View},
    rulebook::{
        cause::Cause,
        logic::{Args, Argument, Asks, Atom, Probe, Quantity, Query},
        schema::TypeId,
    },
    state::{
        belief::owners,
        cast::{NOBODY, Pair, Slot},
        track::Entry,
    },
    syntax::operators::Window,
};

/// How many of a fact's writes are looked through, so that a long past costs no more than a short one.
const WRITES: usize = 32;
/// How many bindings of inner queries one trace looks into.
const BINDINGS: usize = 32;

/// The happenings that have been found so far.
#[derive(Default)]
pub(super) struct Trace {
    found: BTreeSet<i64>,
    bindings: usize,
}

/// Whose word counts for a fact: a believer's, perhaps from one source. With nobody, the truth does.
type Witness = Option<(Slot, Option<Slot>)>;

impl Trace {
    pub(super) fn newest(self, most: usize) -> impl Iterator<Item = i64> {
        self.found.into_iter().rev().take(most)
    }

    /// Adds what a query's conditions rest on, with all its roles filled.
    pub(super) fn atoms(&mut self, view: View, query: &Query, binding: &Binding) {
        for atom in &query.atoms {
            self.atom(view, atom, binding);
        }
    }

    /// Adds what moved a quantity in the way of `lean`.
    pub(super) fn quantity(
        &mut self,
        view: View,
        quantity: &Quantity,
        binding: &Binding,
        lean: i64,
    ) {
        for (term, lean) in quantity.terms(lean) {
            match term {
                Quantity::Number(of, args) => self.number(view, *of, *args, binding, lean),
                Quantity::Count(query) if lean >= 0 => self.any(view, query, binding),
                Quantity::Folded(_, query, each) => {
                    for binding in self.bindings(view, query, binding) {
                        self.quantity(view, each, &binding, lean);
                    }
                }
                Quantity::Times(query, probe) if lean >= 0 => {
                    for binding in view.all(query, binding) {
                        self.probe(view, probe, true, &binding, None);
                    }
                }
                Quantity::Named(definition, args) => {
                    if let Some(value) = &view.book.definitions[*definition].value {
                        self.quantity(view, value, &binding.passed(args, &view.state.cast), lean);
                    }
                }
                _ => {}
            }
        }
    }

    fn atom(&mut self, view: View, atom: &Atom, binding: &Binding) {
        let resolve = |term: Argument| binding.resolve(term, &view.state.cast);
        match atom {
            Atom::Test { probe, holds } => self.probe(view, probe, *holds, binding, None),
            Atom::Compare {
                left,
                comparison,
                right,
                ..
            } => {
                self.quantity(view, left, binding, comparison.lean());
                if let Some(right) = right {
                    self.quantity(view, right, binding, -comparison.lean());
                }
            }
            Atom::Exists { query, holds: true } => self.any(view, query, binding),
            Atom::Exists {
                query,
                holds: false,
            } => self.fresh_vacancy(view, query, binding),
            Atom::Believed { speaker, query } => {
                self.any(view.seen_by_or_true(speaker.map(resolve)), query, binding)
            }
            Atom::Named {
                condition,
                args,
                holds: true,
            } => {
                for body in &view.book.definitions[*condition].bodies {
                    self.any(view, body, &binding.passed(args, &view.state.cast));
                }
            }
            Atom::Named {
                condition,
                args,
                holds: false,
            } => {
                let inner = binding.passed(args, &view.state.cast);
                let bodies = view.book.definitions[*condition].bodies.iter();
                for atom in bodies
                    .filter(|body| body.free.is_empty())
                    .flat_map(|body| &body.atoms)
                {
                    if let Atom::Test { probe, holds } = atom
                        && !view.holds(atom, &inner)
                    {
                        self.probe(view, probe, !holds, &inner, None);
                    }
                }
            }
            Atom::Ordered(groups) => {
                for probe in groups.iter().flatten() {
                    self.probe(view, probe, true, binding, None);
                }
            }
            Atom::Knows {
                knower,
                source,
                probe,
                holds: true,
            } => {
                self.probe(
                    view,
                    probe,
                    true,
                    binding,
                    Some((resolve(*knower), source.map(resolve))),
                );
            }
            Atom::Storyline {
                probe, holds: true, ..
            } => {
                let reached = view.matches(probe, binding).into_iter();
                let latest = reached
                    .map(|found| found.happenings[probe.reach.stage].id)
                    .max();
                self.found
                    .extend(latest.filter(|&id| view.state.history.get(id).is_some()));
            }
            _ => {}
        }
    }

    /// Adds what each way of filling a query rests on.
    fn any(&mut self, view: View, query: &Query, binding: &Binding) {
        for binding in self.bindings(view, query, binding) {
            self.atoms(view, query, &binding);
        }
    }

    fn bindings(&mut self, view: View, query: &Query, binding: &Binding) -> Vec<Binding> {
        if self.bindings == BINDINGS {
            return Vec::new();
        }
        let mut all = view.all(query, binding);
        all.truncate(BINDINGS - self.bindings);
        self.bindings += all.len();
        all
    }

    /// Adds the write that gave a test the answer `holds`.
    fn probe(
        &mut self,
        view: View,
        probe: &Probe,
        holds: bool,
        binding: &Binding,
        witness: Witness,
    ) {
        let test = &*probe.test;
        let pair = binding.resolve_pair(probe.args, &view.state.cast);
        if holds == test.default {
            return self.fresh_absence(view, probe, holds, pair);
        }
        let (first, last) = view.state.clock().steps(test.window);
        for &of in probe.types() {
            let is_label = view.book.schema[of].is_label();
            let mut writes =
                writes(view, of, pair, witness).filter(|(_, entry)| entry.step() <= last);
            let found = match test.asks {
                Asks::Held(comparison, constant) if !is_label => {
                    let passes =
                        |value: i32| comparison.holds(value.into(), constant.into()) == holds;
                    // A write that failed before the window began ended all that came before it.
                    let mut standing = writes
                        .take_while(|(_, entry)| entry.step() > first || passes(entry.value()));
                    standing.find(|&(_, Entry(_, from, to))| {
                        passes(to) && (from == to || !passes(from))
                    })
                }
                Asks::Held(..) => {
                    writes.find(|(_, entry)| entry.step() >= first && entry.value() == 1)
                }
                Asks::Changed(least, most) => writes.find(|(_, entry)| {
                    entry.step() >= first && (least..=most).contains(&entry.amount())
                }),
            };
            self.found.extend(found.map(|(happening, _)| happening));
        }
    }

    /// Adds a write of this step that gave a flag the answer that it has by default. Running out is no cause.
    fn fresh_absence(&mut self, view: View, probe: &Probe, holds: bool, pair: Pair) {
        let (Asks::Held(comparison, constant), Window::NOW) = (probe.test.asks, probe.test.window)
        else {
            return;
        };
        let state = view.state;
        let passes = |value: i32| comparison.holds(value.into(), constant.into()) == holds;
        for &of in probe
            .types()
            .iter()
            .filter(|&&of| view.book.schema[of].flag)
        {
            if let Some((id, Entry(step, from, to))) = writes(view, of, pair, None).next()
                && step == state.now
                && passes(to)
                && !passes(from)
                && state
                    .history
                    .get(id)
                    .is_some_and(|it| it.cause != Cause::Expiry)
            {
                self.found.insert(id);
            }
        }
    }

    /// Adds what cleared a flag in this step, for a condition that nobody has it.
    fn fresh_vacancy(&mut self, view: View, query: &Query, binding: &Binding) {
        let [Atom::Test { probe, holds: true }] = &query.atoms[..] else {
            return;
        };
        let state = view.state;
        let open = binding.resolve_pair(probe.args, &state.cast);

        let latest = state
            .history
            .iter()
            .rev()
            .take_while(|it| it.step == state.now);
        for change in latest.flat_map(|it| &it.changes) {
            if let [Some(first), Some(second)] = change.members().map(|it| state.cast.slot(it))
                && open
                    .into_iter()
                    .zip([first, second])
                    .all(|(wanted, slot)| [NOBODY, slot].contains(&wanted))
                && change
                    .kind(&view.book.schema)
                    .is_some_and(|kind| probe.types().contains(&kind.index))
            {
                self.fresh_absence(view, probe, false, [first, second]);
            }
        }
    }

    /// Adds the last write that moved a number away from its default, if it stands in the way of `lean`.
    fn number(&mut self, view: View, of: TypeId, args: Args, binding: &Binding, lean: i64) {
        let pair = binding.resolve_pair(args, &view.state.cast);
        let side = (view.value(of, pair) - i64::from(view.book.schema[of].default)).signum();
        if side != 0 && side != -lean {
            let found = writes(view, of, pair, None)
                .find(|(_, entry)| i64::from(entry.amount().signum()) == side);
            self.found.extend(found.map(|(happening, _)| happening));
        }
    }
}

/// The latest writes to a fact, newest first, each with the happening by which it is known.
fn writes<'a>(
    view: View<'a>,
    of: TypeId,
    pair: Pair,
    witness: Witness,
) -> impl Iterator<Item = (i64, Entry)> + 'a {
    let state = view.state;
    let kind = &view.book.schema[of];
    let witness = witness.or(view
        .viewer
        .filter(|_| kind.private)
        .map(|viewer| (viewer, None)));
    let is_told = |&(believer, source): &(Slot, Option<Slot>)| {
        source.is_some() || owners(kind, pair).all(|owner| owner != believer)
    };
    let witness = witness.filter(is_told);
    let is_valid = !pair.contains(&NOBODY);

    let mut believed = Vec::new();
    if let Some((believer, source)) = witness.filter(|_| is_valid) {
        let source = source.map(|source| state.cast.id(source));
        let memories = state.memories.of(believer).iter();
        for memory in memories.filter(|memory| source.is_none_or(|source| memory.source == source))
        {
            let happening = &memory.happening;
            for (_, from, to) in happening.writes(kind, pair.map(|slot| state.cast.id(slot))) {
                let learnt = state.learnt_in(believer, memory);
                believed.extend(
                    learnt.map(|learnt| (happening.id, learnt, Entry(happening.step, from, to))),
                );
            }
        }
        believed.sort_by_key(|&(id, ..)| id);
    }
    let believed = believed
        .into_iter()
        .rev()
        .map(|(_, learnt, entry)| (learnt, entry));
    let truth = (is_valid && witness.is_none()).then(|| state.writes_to(of, pair));
    believed.chain(truth.into_iter().flatten()).take(WRITES)
}
