//! Searches for moves that reach a goal.
//!
//! It is a beam search. Each round plays every move that a player could pick on each line that is
//! kept, guesses how close each result is to the aim, and keeps the closest. Most aims are reached
//! by moves that involve those whom they name, so it tries the rest only when those fail.

mod pause;
mod talks;

use std::collections::BTreeSet;

use self::pause::{pause, run_through};
use super::playthrough::{Playthrough, StoryMove};
use crate::{
    compile::runtime,
    decide::{
        closeness::{Guide, MET},
        moves::Move,
        question::Given,
    },
    error::Error,
    eval::binding::Binding,
    ids::MemberId,
    name::Name,
    perform::act::Detail,
    rulebook::{
        find,
        logic::Query,
        profile::MemberKind,
        story::{Goal, Story},
    },
    society::offer::Offer,
    state::State,
};

/// How far it looks ahead in free play.
const FREE_TURNS: u32 = 10;

/// How many other castings of an offer it tries, for the sake of a principal in a third role.
const RECASTINGS: usize = 4;

/// What a [`Planner`] looks for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Aim {
    /// The story ends with all these goals met.
    Goals(Vec<Name>),
    /// The story has this ending.
    Ending(Name),
    /// These conditions hold.
    Condition(String),
}

/// A beam search over what a player could pick. It is deterministic, and can run on any thread.
#[derive(Clone, Debug)]
pub struct Planner {
    start: Playthrough,
    aim: Aim,
    /// All of them must hold.
    queries: Vec<Query>,
    /// The characters whom the aim names. Empty if it names nobody.
    principals: BTreeSet<MemberId>,
    turns: u32,
}

/// Which of the moves that a player could pick are tried.
#[derive(Clone, Copy, PartialEq)]
enum Tries {
    /// Those that involve a principal.
    Likely,
    /// Every casting of every offer, and ending the day at any time.
    All,
}

/// A line of play, and where it has led.
#[derive(Clone)]
struct Attempt {
    state: Playthrough,
    moves: Vec<StoryMove>,
    turns: u32,
    closeness: i64,
    /// Its last turn has yet to give anyone the chance to warn.
    unwarned: bool,
}

impl Planner {
    /// Looks ahead from `start`, for as long as its story has left or else ten turns.
    pub fn new(start: &Playthrough, aim: Aim) -> Result<Self, Error> {
        let queries = aim.queries(start)?;
        let cast = &start.society().state().cast;
        let named = queries
            .iter()
            .flat_map(Query::members)
            .filter_map(|member| cast.id(cast.authored(member)));
        let is_character = |&member: &MemberId| {
            cast.profile(member)
                .is_some_and(|profile| profile.kind == MemberKind::Character)
        };
        let mut sketch = start.clone();
        if !queries
            .iter()
            .any(|query| query.asks_storylines(&start.society().state().book.definitions))
        {
            sketch.society.engine_mut().write(State::sketch);
        }
        Ok(Self {
            start: sketch,
            principals: named.filter(is_character).collect(),
            turns: if start.story().is_some() {
                u32::MAX
            } else {
                FREE_TURNS
            },
            aim,
            queries,
        })
    }

    /// Allows at most this many turns.
    #[must_use]
    pub fn within(self, turns: u32) -> Self {
        Self { turns, ..self }
    }

    /// The shortest line found while keeping the `width` most promising at each depth. A wider
    /// search finds more and shorter lines, and takes that much longer.
    pub fn search(&self, width: usize) -> Result<Option<Vec<StoryMove>>, Error> {
        run_through(self.search_gradually(&[width]))
    }

    /// Searches at widths 3, 12, 48 and so on up to `widest`, until one finds a line.
    pub fn widening_search(&self, widest: usize) -> Result<Option<Vec<StoryMove>>, Error> {
        let wider = |&width: &usize| (width < widest).then(|| widest.min(width.saturating_mul(4)));
        let widths: Vec<usize> = std::iter::successors(Some(widest.min(3)), wider).collect();
        run_through(self.search_gradually(&widths))
    }

    /// Searches at each of these widths until one finds a line. The future waits for nothing, but is
    /// pending after each move that it tries, so that a host can spread it over frames or drop it.
    pub async fn search_gradually(
        &self,
        widths: &[usize],
    ) -> Result<Option<Vec<StoryMove>>, Error> {
        for tries in [Tries::Likely, Tries::All] {
            for &width in widths {
                if let Some(moves) = self.beam_search(width, tries).await? {
                    return Ok(Some(moves));
                }
            }
        }
        Ok(None)
    }

    async fn beam_search(
        &self,
        width: usize,
        tries: Tries,
    ) -> Result<Option<Vec<StoryMove>>, Error> {
        let guide = Guide::new(&self.start.society().state().book);
        let mut beam = vec![Attempt {
            closeness: self.closeness(&guide, &self.start)?,
            state: self.start.clone(),
            moves: Vec::new(),
            turns: 0,
            unwarned: false,
        }];
        beam = self.talk_out(&guide, beam.remove(0)).await?;
        while !beam.is_empty() {
            if let Some(moves) = self.end_days(&guide, &mut beam, tries)? {
                return Ok(Some(moves));
            }
            beam = self.deepen(&guide, &beam, width.max(1), tries).await?;
            for line in beam.iter_mut().filter(|line| line.unwarned) {
                line.state.warn()?;
                pause().await;
            }
        }
        Ok(None)
    }

    /// Whether the aim is reached if the player ends every day that is left.
    pub fn is_reached(&self, state: &Playthrough) -> Result<bool, Error> {
        let mut state = state.clone();
        if !matches!(self.aim, Aim::Condition(_)) {
            state.finish()?;
        }
        match &self.aim {
            Aim::Ending(id) => Ok(state.ending()?.is_some_and(|(ending, _)| ending.id == *id)),
            _ => state.society().look(|view| {
                self.queries
                    .iter()
                    .all(|query| view.any(query, &Binding::EMPTY))
            }),
        }
    }

    /// Returns the moves of the first line that reaches the aim. Ending a day costs no turn, so on
    /// the way, lines that go on to later days join the beam at the same depth.
    fn end_days(
        &self,
        guide: &Guide,
        beam: &mut Vec<Attempt>,
        tries: Tries,
    ) -> Result<Option<Vec<StoryMove>>, Error> {
        let mut at = 0;
        while let Some(line) = beam.get(at) {
            if line.closeness == MET * self.queries.len() as i64 && self.is_reached(&line.state)? {
                return Ok(Some(line.moves.clone()));
            }
            if self.may_end_day(line, at == 0 || tries == Tries::All) {
                let mut next = line.clone();
                next.state.end_day()?;
                next.moves.push(StoryMove::EndDay);
                next.closeness = self.closeness(guide, &next.state)?;
                next.unwarned = false;
                beam.push(next);
            }
            at += 1;
        }
        Ok(None)
    }

    /// A day ends early only on a favoured line, straight after another, or if a principal is away.
    fn may_end_day(&self, line: &Attempt, is_favoured: bool) -> bool {
        let state = &line.state;
        let has_more_days = state
            .story()
            .is_some_and(|story| state.day_index() + 1 != story.days.len());
        let is_worth_ending = is_favoured
            || state.turns_left() == Some(0)
            || line.moves.last() == Some(&StoryMove::EndDay)
            || !self
                .principals
                .iter()
                .all(|&member| state.society().is_on_stage(member));
        has_more_days && !state.is_over() && is_worth_ending
    }

    /// The best lines one turn longer. Each day keeps its own, since an earlier one has more turns
    /// left.
    async fn deepen(
        &self,
        guide: &Guide,
        beam: &[Attempt],
        width: usize,
        tries: Tries,
    ) -> Result<Vec<Attempt>, Error> {
        let mut next = Vec::new();
        for line in beam
            .iter()
            .filter(|line| line.turns < self.turns && line.state.turns_left() != Some(0))
        {
            // No one line may fill the beam.
            let few = width.min(width / 3 + 4);
            let moves = match tries {
                Tries::Likely => self.likely_moves(&line.state)?,
                Tries::All => all_moves(&line.state)?,
            };
            next.extend(self.extend(guide, line, moves, few).await?);
            next.extend(self.talks(guide, line, few).await?);
        }
        next.sort_by_key(|line| (line.state.day_index(), -line.closeness));

        let days = next.chunk_by(|one, other| one.state.day_index() == other.state.day_index());
        let widths = std::iter::once(width).chain(std::iter::repeat(width.div_ceil(4)));
        Ok(days
            .zip(widths)
            .flat_map(|(day, width)| day.iter().take(width))
            .cloned()
            .collect())
    }

    /// The closest few ways to take one more turn on a line, the first among equals.
    async fn extend(
        &self,
        guide: &Guide,
        line: &Attempt,
        moves: Vec<Move>,
        few: usize,
    ) -> Result<Vec<Attempt>, Error> {
        let mut best: Vec<Attempt> = Vec::new();
        for the_move in moves {
            pause().await;
            let mut state = line.state.clone();
            let unwarned = state
                .turn_unwarned(&the_move, Detail::Bare)?
                .unasked
                .is_none();
            let closeness = self.closeness(guide, &state)?;
            let rank = best.partition_point(|kept| kept.closeness >= closeness);
            if rank < few {
                let mut moves = line.moves.clone();
                moves.push(StoryMove::Play(state.society().name_move(&the_move)));
                best.insert(
                    rank,
                    Attempt {
                        state,
                        moves,
                        turns: line.turns + 1,
                        closeness,
                        unwarned,
                    },
                );
                best.truncate(few);
            }
        }
        Ok(best)
    }

    /// What a player could pick that involves a principal, with principals tried in third roles too.
    fn likely_moves(&self, state: &Playthrough) -> Result<Vec<Move>, Error> {
        let is_principal = |member: MemberId| self.principals.contains(&member);
        let is_about_principal = |casting: &&Offer| {
            casting
                .roles()
                .iter()
                .any(|&(_, member)| is_principal(member))
        };
        let mut moves = Vec::new();
        for offer in state.offers()? {
            let [initiator, responder] = [offer.initiator(), offer.responder()];
            let is_involved =
                self.principals.is_empty() || is_principal(initiator) || is_principal(responder);
            if is_involved {
                moves.push(offer.to_move());
            }
            if !offer.roles().is_empty() {
                let castings =
                    state
                        .society()
                        .castings(initiator, responder, &offer.exchange().name)?;
                let untried = castings.iter().skip(is_involved.into());
                moves.extend(
                    untried
                        .filter(is_about_principal)
                        .take(RECASTINGS)
                        .map(Offer::to_move),
                );
            }
        }
        Ok(moves)
    }

    fn closeness(&self, guide: &Guide, state: &Playthrough) -> Result<i64, Error> {
        state
            .society()
            .look(|view| guide.closeness(view, &self.queries))
    }
}

/// All that a player could pick.
fn all_moves(state: &Playthrough) -> Result<Vec<Move>, Error> {
    let mut moves = Vec::new();
    for offer in state.offers()? {
        let exchange = &offer.exchange().name;
        let castings = state
            .society()
            .castings(offer.initiator(), offer.responder(), exchange)?;
        moves.extend(castings.iter().map(Offer::to_move));
    }
    Ok(moves)
}

impl Aim {
    /// The conditions that must all hold.
    fn queries(&self, start: &Playthrough) -> Result<Vec<Query>, Error> {
        let story = || -> Result<&Story, Error> {
            start
                .story()
                .ok_or_else(|| Error::Invalid("free play has no goals or endings".to_owned()))
        };
        let mut queries = Vec::new();
        let mut add =
            |goal: &Goal| queries.extend(goal.checks.iter().map(|check| check.when.clone()));
        match self {
            Self::Goals(ids) => {
                for id in ids {
                    add(find("goal", id, &story()?.goals, |goal| &goal.id)?);
                }
            }
            Self::Ending(id) => {
                let ending = find("ending", id, &story()?.endings, |ending| &ending.id)?;
                for &goal in &ending.goals {
                    add(&story()?.goals[goal]);
                }
                queries.push(ending.when.clone());
            }
            Self::Condition(text) => {
                let state = start.society().state();
                let newcomers = Given::new(state, &[], &[text])?.roles;
                queries.push(runtime::conditions(&state.book, text, &newcomers)?.value);
                if !newcomers.is_empty() {
                    return Err(Error::Invalid(
                        "an aim can name only members of the world's own cast".to_owned(),
                    ));
                }
            }
        }
        Ok(queries)
    }
}
