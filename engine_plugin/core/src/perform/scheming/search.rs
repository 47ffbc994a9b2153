//! The beam search for one ambition.

use std::sync::Arc;

use super::{Plan, PlannedMove};
use crate::{
    decide::{
        ambitions::Hunch,
        closeness::{Guide, MET},
        moves::Move,
        offer::{best_casting, free_pair, move_for},
    },
    error::Error,
    eval::{Engine, binding::Binding},
    perform::{
        act::Detail,
        exchange,
        turn::{Turn, end_turn},
    },
    rulebook::locale::TextKind,
    rulebook::{Book, ambition::Ambition, cause::Cause, logic::INITIATOR},
    state::{cast::Slot, draw::imagined_seed, history::Change},
    wording::{narrator::Narrator, plans},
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
    /// Where doing nothing leads in no turns, in one, and so on to the depth of the lines that are being tried.
    idle: Vec<Line>,

    positions_left: usize,
    /// The lines whose moves have yet to be listed, the last first, and how many moves each may try.
    unlisted: Vec<Line>,
    tries: usize,
    /// The line that is being followed up, and the moves that it has left to try, the last first.
    current: Option<(Line, Vec<Move>)>,
    /// The best lines of this depth, best first.
    beam: Vec<Line>,
    /// The line that gains most on doing nothing.
    best: Option<Line>,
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
            idle: vec![start.clone()],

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
        if self.best.as_ref().is_some_and(|best| best.closeness == MET) {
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

    pub(super) fn into_plan(mut self, real: &Engine) -> Result<Option<Plan>, Error> {
        let Some(mut best) = self.best.take() else {
            return Ok(None);
        };
        while let Some(shorter) = self.without_first_move(&best, real)? {
            best = shorter;
        }
        let state = best.engine.state();
        let ambition = self.ambition();
        let planned = |(the_move, hopes): &(Move, Vec<Change>)| PlannedMove {
            text: plans::planned(
                Narrator::of(state),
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
        Ok(Some(Plan {
            ambition: ambition.id.clone(),
            why: Narrator::of(state).sentence(
                TextKind::Why,
                &ambition.why,
                &self.binding.named(&ambition.roles, &state.cast),
            ),
            moves: best.moves.iter().map(planned).collect(),
            suffices: best.closeness == MET,
        }))
    }

    /// The rest of a line, if that does as well without its first move.
    fn without_first_move(&self, line: &Line, real: &Engine) -> Result<Option<Line>, Error> {
        let [_, rest @ ..] = &line.moves[..] else {
            return Ok(None);
        };
        let mut shorter = self.idle[0].clone();
        for (the_move, _) in rest {
            let is_first = shorter.moves.is_empty();
            if !self.would_play(&shorter.engine, the_move)?
                || is_first && !self.would_play(real, the_move)?
            {
                return Ok(None);
            }
            shorter = self.play(shorter, the_move.clone())?;
        }
        let does_as_well = match line.closeness {
            MET => shorter.closeness == MET,
            _ => self.gain(&shorter) >= self.gain(line),
        };
        Ok(Some(shorter).filter(|_| !rest.is_empty() && does_as_well))
    }

    /// Whether a move is on offer, and wanted enough.
    fn would_play(&self, engine: &Engine, the_move: &Move) -> Result<bool, Error> {
        let exchange = self.book.exchange(&the_move.exchange)?;
        let Ok(Some(pair)) = free_pair(engine.state(), [the_move.initiator, the_move.responder])
        else {
            return Ok(false);
        };
        let offer = engine.look(|view| best_casting(view, pair, exchange, &the_move.roles))?;
        Ok(offer.is_some_and(|offer| offer.score >= self.least))
    }

    /// How much nearer a line gets than doing nothing for as long.
    fn gain(&self, line: &Line) -> i64 {
        line.closeness - self.idle[line.moves.len()].closeness
    }

    fn ambition(&self) -> &Ambition {
        &self.book.ambitions[self.ambition]
    }

    /// Starts on the lines that are one move longer, and says whether there are any.
    fn deepen(&mut self) -> Result<bool, Error> {
        let depth = self.idle.len() - 1;
        let depths_left = self.ambition().moves - depth;
        if depths_left == 0 || self.positions_left == 0 || self.beam.is_empty() {
            return Ok(false);
        }
        let shares = if depth == 0 {
            depths_left.min(2)
        } else {
            depths_left
        };
        self.tries = self.positions_left.div_ceil(shares * self.beam.len());

        self.unlisted = self.beam.drain(..).rev().collect();

        let mut idle = self.idle[depth].clone();
        end_turn(&mut idle.engine, Vec::new(), Detail::Bare)?;
        idle.closeness = self.closeness(&idle.engine)?;
        self.idle.push(idle);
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
            if !moves.contains(&the_move)
                && (!line.moves.is_empty() || self.would_play(real, &the_move)?)
            {
                moves.push(the_move);
            }
        }
        self.positions_left -= moves.len();
        moves.reverse();
        Ok(moves)
    }

    fn play(&self, mut line: Line, the_move: Move) -> Result<Line, Error> {
        let played = exchange::play(&mut line.engine, &the_move, Detail::Bare)?;
        let turn = end_turn(&mut line.engine, played, Detail::Bare)?;
        line.moves.push((the_move, self.hopes(&line.engine, &turn)));
        line.closeness = self.closeness(&line.engine)?;
        Ok(line)
    }

    fn try_move(&mut self, line: Line, the_move: Move) -> Result<(), Error> {
        let line = self.play(line, the_move)?;
        let to_beat = self.best.as_ref().filter(|_| line.closeness < MET);
        if self.gain(&line) > to_beat.map_or(0, |best| self.gain(best)) {
            self.best = Some(line.clone());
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
