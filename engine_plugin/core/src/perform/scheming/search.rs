//! The beam search for one ambition.

use std::sync::Arc;

use super::{Plan, PlannedMove};
use crate::{
    decide::{
        ambitions::Hunch,
        closeness::{Guide, MET},
        moves::Move,
        offer::{best_casting, move_for},
    },
    error::Error,
    eval::{Engine, binding::Binding},
    perform::{
        act::Detail,
        exchange,
        turn::{Turn, end_turn},
    },
    rulebook::{Book, ambition::Ambition, cause::Cause, logic::INITIATOR},
    state::{cast::Slot, draw::imagined_seed, history::Change},
    wording::{plans, writer::narrate},
};

/// How many lines are followed up at each depth after the first.
const BEAM: usize = 2;
/// The most changes that a move is said to be made for.
const HOPES: usize = 2;

#[derive(Clone)]
pub(super) struct Search {
    book: Arc<Book>,
    /// The ambition's position in the book, and who fills its roles.
    ambition: usize,
    binding: Binding,
    /// The least score of an offer that is tried.
    least: i64,
    guide: Arc<Guide>,
    hunch: Hunch,
    /// Where doing nothing leads, in as many turns as the lines that are being tried.
    idle: Line,
    depth: usize,
    positions_left: usize,
    /// The lines whose moves have yet to be listed, the last first, and how many moves each may try.
    unlisted: Vec<Line>,
    tries: usize,
    /// The line that is being followed up, and the moves that it has left to try, the last first.
    current: Option<(Line, Vec<Move>)>,
    /// The best lines of this depth, best first.
    beam: Vec<Line>,
    /// The line that gains most on doing nothing, with that gain.
    best: Option<(i64, Line)>,
}

/// Some moves, and where the schemer expects them to lead.
#[derive(Clone)]
struct Line {
    engine: Engine,
    /// Each with those of its changes that the schemer welcomes.
    moves: Vec<(Move, Vec<Change>)>,
    closeness: i64,
}

impl Search {
    pub(super) fn new(
        real: &Engine,
        position: usize,
        binding: Binding,
        least: i64,
    ) -> Result<Self, Error> {
        let book = real.state().book.clone();
        let ambition = &book.ambitions[position];
        let schemer = binding.get(INITIATOR);
        let mut engine = real.clone();
        engine.write(|state| state.imagine(schemer));
        engine.reseed(imagined_seed(real.state()));

        let guide = Arc::new(Guide::new(&book));
        let hunch =
            engine.look(|view| Hunch::new(view.seen_by(schemer), &guide, ambition, &binding))?;
        let start = Line {
            engine,
            moves: Vec::new(),
            closeness: 0,
        };
        Ok(Self {
            ambition: position,
            binding,
            least: least - i64::from(ambition.weight),
            guide,
            hunch,
            idle: start.clone(),
            depth: 0,
            positions_left: ambition.positions,
            unlisted: Vec::new(),
            tries: 0,
            current: None,
            beam: vec![start],
            best: None,
            book,
        })
    }

    /// Tries one move, or lists those of one line. False once the search is over.
    pub(super) fn work(&mut self, real: &Engine, others: &[Slot]) -> Result<bool, Error> {
        if self
            .best
            .as_ref()
            .is_some_and(|(_, best)| best.closeness == MET)
        {
            return Ok(false);
        }
        if let Some((line, untried)) = &mut self.current
            && let Some(the_move) = untried.pop()
        {
            let line = line.clone();
            self.try_move(line, the_move)?;
        } else if let Some(line) = self.unlisted.pop() {
            let moves = self.moves(&line, real, others)?;
            self.current = Some((line, moves));
        } else {
            return self.deepen();
        }
        Ok(true)
    }

    pub(super) fn into_plan(self) -> Option<Plan> {
        let (_, best) = self.best.as_ref()?;
        let state = best.engine.state();
        let ambition = self.ambition();
        let planned = |(the_move, hopes): &(Move, Vec<Change>)| PlannedMove {
            text: plans::planned(
                state,
                &the_move.exchange,
                [the_move.initiator, the_move.responder],
                &the_move.roles,
                hopes,
            ),
            the_move: Move {
                ambition: Some(ambition.id.clone()),
                ..the_move.clone()
            },
        };
        Some(Plan {
            ambition: ambition.id.clone(),
            why: narrate(
                &state.cast,
                &ambition.why,
                &self.binding.named(&ambition.roles, &state.cast),
            ),
            moves: best.moves.iter().map(planned).collect(),
            suffices: best.closeness == MET,
        })
    }

    fn ambition(&self) -> &Ambition {
        &self.book.ambitions[self.ambition]
    }

    /// Starts on the lines that are one move longer, and says whether there are any.
    fn deepen(&mut self) -> Result<bool, Error> {
        let depths_left = self.ambition().moves - self.depth;
        if depths_left == 0 || self.positions_left == 0 || self.beam.is_empty() {
            return Ok(false);
        }
        let shares = if self.depth == 0 {
            depths_left.min(2)
        } else {
            depths_left
        };
        self.tries = self.positions_left.div_ceil(shares * self.beam.len());
        self.depth += 1;
        self.unlisted = self.beam.drain(..).rev().collect();

        end_turn(&mut self.idle.engine, Vec::new(), Detail::Bare)?;
        self.idle.closeness = self.closeness(&self.idle.engine)?;
        Ok(true)
    }

    /// The most promising moves on a line, the last first. A first move must really be on offer.
    fn moves(&mut self, line: &Line, real: &Engine, others: &[Slot]) -> Result<Vec<Move>, Error> {
        let schemer = self.binding.get(INITIATOR);
        let offers = line
            .engine
            .look(|view| self.hunch.offers(view, schemer, others, self.least))?;
        let mut moves = Vec::new();
        for offer in offers {
            if moves.len() == self.tries.min(self.positions_left) {
                break;
            }
            let the_move = move_for(line.engine.state(), &offer);
            let exchange = &self.book.exchanges[self.book.proposal(offer.node).exchange];
            let is_real = || {
                real.look(|view| {
                    let found = best_casting(view, offer.binding.pair(), exchange, &the_move.roles);
                    found.is_some_and(|found| found.score >= self.least)
                })
            };
            if !moves.contains(&the_move) && (!line.moves.is_empty() || is_real()?) {
                moves.push(the_move);
            }
        }
        self.positions_left -= moves.len();
        moves.reverse();
        Ok(moves)
    }

    fn try_move(&mut self, mut line: Line, the_move: Move) -> Result<(), Error> {
        let played = exchange::play(&mut line.engine, &the_move, Detail::Bare)?;
        let turn = end_turn(&mut line.engine, played, Detail::Bare)?;
        line.moves.push((the_move, self.hopes(&line.engine, &turn)));
        line.closeness = self.closeness(&line.engine)?;

        let gain = line.closeness - self.idle.closeness;
        let is_best =
            line.closeness == MET || self.best.as_ref().is_none_or(|&(best, _)| gain > best);
        if gain > 0 && is_best {
            self.best = Some((gain, line.clone()));
        }
        let rank = self
            .beam
            .partition_point(|kept| kept.closeness >= line.closeness);
        self.beam.insert(rank, line);
        self.beam.truncate(BEAM);
        Ok(())
    }

    /// The first few changes of a turn that go the schemer's way.
    fn hopes(&self, engine: &Engine, turn: &Turn) -> Vec<Change> {
        let state = engine.state();
        let is_welcome = |change: &&Change| {
            let (Some(kind), [Some(first), Some(second)]) = (
                change.kind(&self.book.schema),
                change.members().map(|it| state.cast.slot(it)),
            ) else {
                return false;
            };
            self.hunch.welcomes(
                kind.index,
                [first, second],
                (change.to - change.from).signum().into(),
            )
        };
        let happenings = turn.happenings().filter(|it| it.cause != Cause::Expiry);
        happenings
            .flat_map(|it| &it.changes)
            .filter(is_welcome)
            .take(HOPES)
            .cloned()
            .collect()
    }

    fn closeness(&self, engine: &Engine) -> Result<i64, Error> {
        let schemer = self.binding.get(INITIATOR);
        engine.look(|view| {
            self.guide
                .prospect(view.seen_by(schemer), &self.ambition().wants, &self.binding)
        })
    }
}
