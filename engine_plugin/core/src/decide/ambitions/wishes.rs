//! Works back from what a character wants to the facts that they would like to move.

use crate::{
    decide::closeness::{FORESIGHT, Guide},
    eval::{binding::Binding, view::View},
    rulebook::{
        logic::{Args, Asks, Atom, Probe, Quantity, Query},
        reaction::Event,
        schema::{Direction, TypeId},
    },
    state::cast::{NOBODY, Pair},
    syntax::verdict::Verdict,
};

/// The most conditions that are looked into, since named ones can multiply without end.
const CONDITIONS: usize = 2000;

/// That some facts of one type would move one way.
#[derive(Clone)]
pub(super) struct Wish {
    pub of: TypeId,
    /// Whom they are about, with [`NOBODY`] for anyone.
    pub pair: Pair,
    /// Up, down or either: 1, -1 or 0.
    pub lean: i64,
    /// It falls steeply with each means that lies between this and what is wanted.
    pub strength: i64,
}

pub(super) fn of(view: View, guide: &Guide, wants: &Query, binding: &Binding) -> Vec<Wish> {
    let mut wisher = Wisher {
        view,
        guide,
        wishes: Vec::new(),
        foresight: FORESIGHT,
        conditions: 0,
    };
    wisher.query(wants, binding, 1);
    wisher.wishes
}

/// In its methods, a `lean` of 1 wants a condition to hold or a quantity to rise. Roles may be unfilled.
struct Wisher<'a> {
    view: View<'a>,
    guide: &'a Guide,
    wishes: Vec<Wish>,
    /// How many more means deep it may look.
    foresight: usize,
    conditions: usize,
}

impl Wisher<'_> {
    fn query(&mut self, query: &Query, binding: &Binding, lean: i64) {
        for atom in &query.atoms {
            self.conditions += 1;
            if self.conditions <= CONDITIONS && !self.is_granted(atom, binding, lean) {
                self.atom(atom, binding, lean);
            }
        }
    }

    fn is_granted(&self, atom: &Atom, binding: &Binding, lean: i64) -> bool {
        let is_settled = binding.filling(atom.roles()).all(|slot| slot != NOBODY);
        is_settled && lean != 0 && self.view.holds(atom, binding) == (lean > 0)
    }

    fn atom(&mut self, atom: &Atom, binding: &Binding, lean: i64) {
        let if_it = |holds: bool| if holds { lean } else { -lean };
        match atom {
            Atom::Test { probe, holds } => self.probe(probe, binding, if_it(*holds)),
            Atom::Compare {
                left,
                comparison,
                right,
                ..
            } => {
                let lean = lean * comparison.lean();
                self.quantity(left, binding, lean);
                if let Some(right) = right {
                    self.quantity(right, binding, -lean);
                }
            }
            Atom::Storyline { probe, holds, .. } => {
                let stages =
                    &self.view.book.storylines[probe.reach.storyline].stages[..=probe.reach.stage];
                let parts = stages
                    .iter()
                    .flat_map(|stage| &stage.on)
                    .flat_map(|pattern| &pattern.parts);
                for part in parts {
                    if let Event::Write(awaited) = &part.event {
                        self.probe(
                            awaited,
                            &binding.passed(&probe.args, &self.view.state.cast),
                            if_it(*holds),
                        );
                    }
                }
            }
            Atom::Exists { query, holds } => self.query(query, binding, if_it(*holds)),
            Atom::Named {
                condition,
                args,
                holds,
            } => {
                for body in &self.view.book.definitions[*condition].bodies {
                    self.query(
                        body,
                        &binding.passed(args, &self.view.state.cast),
                        if_it(*holds),
                    );
                }
            }
            _ => {}
        }
    }

    fn quantity(&mut self, quantity: &Quantity, binding: &Binding, lean: i64) {
        for (term, lean) in quantity.terms(lean) {
            match term {
                Quantity::Number(of, args) => self.wish(*of, self.pair(*args, binding), lean),
                Quantity::Count(query) => self.query(query, binding, lean),
                Quantity::Folded(_, _, each) => self.quantity(each, binding, lean),
                Quantity::Times(_, probe) => self.probe(probe, binding, lean),
                Quantity::Named(definition, args) => {
                    if let Some(value) = &self.view.book.definitions[*definition].value {
                        self.quantity(value, &binding.passed(args, &self.view.state.cast), lean);
                    }
                }
                _ => {}
            }
        }
    }

    fn probe(&mut self, probe: &Probe, binding: &Binding, lean: i64) {
        let pair = self.pair(probe.args, binding);
        for &of in probe.types() {
            let is_flag = self.view.book.schema[of].flag;
            let way = match probe.test.asks {
                Asks::Held(comparison, _) if !is_flag => comparison.lean(),
                Asks::Held(_, most) | Asks::Changed(_, most) => {
                    if most > 0 {
                        1
                    } else {
                        -1
                    }
                }
            };
            self.wish(of, pair, lean * way);
            if is_flag && lean != 0 && self.foresight > 0 {
                self.foresight -= 1;
                self.means(of, pair, lean * way > 0);
                self.foresight += 1;
            }
        }
    }

    /// Wishes for the conditions of whatever could set or clear a flag, and for the answers that it needs.
    fn means(&mut self, of: TypeId, pair: Pair, set: bool) {
        let (book, guide) = (self.view.book, self.guide);
        for means in guide.means(book, of, set) {
            for binding in means.castings(self.view, pair) {
                self.query(&means.when, &binding, 1);
                let Some((exchange, verdict)) = means.answer else {
                    continue;
                };
                // If there is only one who could be asked, it is their answer that matters.
                let castings = if pair.contains(&NOBODY) {
                    Vec::new()
                } else {
                    self.view.all(&means.when, &binding)
                };
                let binding = if let [only] = castings[..] {
                    only
                } else {
                    binding
                };
                let favour = if verdict == Verdict::Accept { 1 } else { -1 };
                for rule in &book.proposal(exchange).responder {
                    let lean = favour * i64::from(rule.weight.signum());
                    match &rule.influence.per {
                        Some(per) => self.quantity(
                            &per.quantity,
                            &binding,
                            lean * i64::from(per.divisor.signum()),
                        ),
                        None => self.query(&rule.influence.when, &binding, lean),
                    }
                }
                let [initiator, responder] = binding.pair();
                for (&number, slope) in &guide.slopes[book.node(exchange).intent.0] {
                    self.wish(number, [responder, initiator], favour * slope.signum());
                }
            }
        }
    }

    fn wish(&mut self, of: TypeId, pair @ [first, second]: Pair, lean: i64) {
        let strength = 1 << (4 * self.foresight);
        let is_mutual = self.view.book.schema[of].direction == Direction::Reciprocal;
        for pair in [pair, [second, first]]
            .into_iter()
            .take(1 + usize::from(is_mutual))
        {
            match self
                .wishes
                .iter_mut()
                .find(|it| (it.of, it.pair, it.lean) == (of, pair, lean))
            {
                Some(known) => known.strength = known.strength.max(strength),
                None => self.wishes.push(Wish {
                    of,
                    pair,
                    lean,
                    strength,
                }),
            }
        }
    }

    fn pair(&self, args: Args, binding: &Binding) -> Pair {
        binding.resolve_pair(args, &self.view.state.cast)
    }
}
