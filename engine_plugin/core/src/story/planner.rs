//! Searches for moves that reach a goal.

use std::collections::BTreeSet;

use super::closeness::{Guide, MET};
use crate::{
    Error, MemberId, MemberKind, Move, Name, Offer, Playthrough, StoryMove,
    compile::runtime,
    eval::Binding,
    perform::act::Detail,
    rulebook::{find, logic::Query},
    society::Purpose,
};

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
    /// Those whom the aim names. Empty if it names nobody.
    principals: BTreeSet<MemberId>,
    turns: u32,
}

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
        let society = start.society();
        let story = || {
            start
                .story()
                .ok_or_else(|| Error::Invalid("free play has no goals or endings".to_owned()))
        };
        let checks = |goal: &crate::Goal| {
            goal.checks
                .iter()
                .map(|check| check.when.clone())
                .collect::<Vec<Query>>()
        };
        let queries: Vec<Query> = match &aim {
            Aim::Goals(ids) => ids
                .iter()
                .map(|id| find("goal", id, &story()?.goals, |goal| &goal.id).map(checks))
                .collect::<Result<Vec<_>, _>>()?
                .concat(),
            Aim::Ending(id) => {
                let (story, ending) = (
                    story()?,
                    find("ending", id, &story()?.endings, |ending| &ending.id)?,
                );
                ending
                    .goals
                    .iter()
                    .flat_map(|&goal| checks(&story.goals[goal]))
                    .chain([ending.when.clone()])
                    .collect()
            }
            Aim::Condition(text) => {
                let compiled = runtime::conditions(society, text, &[])?;
                if compiled.binding != Binding::EMPTY {
                    return Err(Error::Invalid(
                        "an aim can name only members of the world's own cast".to_owned(),
                    ));
                }
                vec![compiled.value]
            }
        };
        let named = queries
            .iter()
            .flat_map(Query::members)
            .filter_map(|member| society.cast.id(society.cast.authored[usize::from(member)]));
        let principals = named
            .filter(|&member| {
                society
                    .profile(member)
                    .is_some_and(|profile| profile.kind == MemberKind::Character)
            })
            .collect();
        Ok(Self {
            start: start.clone(),
            aim,
            queries,
            principals,
            turns: if start.story().is_some() {
                u32::MAX
            } else {
                10
            },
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
        let guide = Guide::new(self.start.society().rulebook());
        let mut beam = vec![self.line(&guide, self.start.clone(), Vec::new(), 0)?];
        while !beam.is_empty() {
            // Ending a day costs no turn, so later days join the beam at the same depth.
            let mut at = 0;
            while let Some(line) = beam.get(at).cloned() {
                if line.closeness == MET * self.queries.len() as i64
                    && self.is_reached(&line.state)?
                {
                    return Ok(Some(line.moves));
                }
                let last_day = line.state.is_over()
                    || line
                        .state
                        .story()
                        .is_none_or(|story| line.state.day_index() + 1 == story.days.len());
                let early = at == 0
                    || line.moves.last() == Some(&StoryMove::EndDay)
                    || !self
                        .principals
                        .iter()
                        .all(|&member| line.state.society().is_on_stage(member));
                if !last_day && (early || line.state.turns_left() == Some(0)) {
                    let mut state = line.state;
                    state.end_day()?;
                    beam.push(self.line(
                        &guide,
                        state,
                        [line.moves, vec![StoryMove::EndDay]].concat(),
                        line.turns,
                    )?);
                }
                at += 1;
            }
            beam = self.deepen(&guide, &beam, width.max(1))?;
            beam.iter_mut()
                .filter(|line| line.unwarned)
                .try_for_each(|line| line.state.warn())?;
        }
        Ok(None)
    }

    /// Searches at widths 3, 12, 48 and so on up to `widest`, until one finds a line.
    pub fn widening_search(&self, widest: usize) -> Result<Option<Vec<StoryMove>>, Error> {
        let widths = std::iter::successors(Some(widest.min(3)), |&width| {
            (width < widest).then(|| widest.min(width.saturating_mul(4)))
        });
        widths
            .map(|width| self.search(width))
            .find_map(Result::transpose)
            .transpose()
    }

    /// The best lines one turn longer. Each day keeps its own, since an earlier one has more turns left.
    fn deepen(&self, guide: &Guide, beam: &[Attempt], width: usize) -> Result<Vec<Attempt>, Error> {
        let mut next: Vec<Attempt> = Vec::new();
        for line in beam
            .iter()
            .filter(|line| line.turns < self.turns && line.state.turns_left() != Some(0))
        {
            let start = next.len();
            for the_move in self.moves(&line.state)? {
                let mut state = line.state.clone();
                let unwarned = state
                    .turn_unwarned(&the_move, Detail::Bare)?
                    .unasked
                    .is_none();
                let named = StoryMove::Play(state.society().name_move(&the_move));
                let moves = line.moves.iter().cloned().chain([named]).collect();
                next.push(Attempt {
                    unwarned,
                    ..self.line(guide, state, moves, line.turns + 1)?
                });
            }
            next[start..].sort_by_key(|line| -line.closeness);
            next.truncate(start + width.min(width / 3 + 4));
        }
        next.sort_by_key(|line| (line.state.day_index(), -line.closeness));
        let days = next
            .chunk_by(|a, b| a.state.day_index() == b.state.day_index())
            .enumerate();
        Ok(days
            .flat_map(|(later, day)| {
                day.iter()
                    .take(if later == 0 { width } else { width.div_ceil(4) })
            })
            .cloned()
            .collect())
    }

    /// What a player could pick that involves a principal, with principals tried in third roles too.
    fn moves(&self, state: &Playthrough) -> Result<Vec<Move>, Error> {
        let (society, mut moves) = (state.society(), Vec::new());
        let principal = |member: MemberId| self.principals.contains(&member);
        for offer in state.offers()? {
            let involved = self.principals.is_empty()
                || principal(offer.initiator())
                || principal(offer.responder());
            moves.extend(involved.then(|| offer.to_move()));
            if !offer.roles().is_empty() {
                let castings = society.castings(
                    offer.initiator(),
                    offer.responder(),
                    &offer.exchange().name,
                )?;
                let about_principal =
                    |casting: &&Offer| casting.roles().iter().any(|&(_, member)| principal(member));
                moves.extend(
                    castings
                        .iter()
                        .skip(involved.into())
                        .filter(about_principal)
                        .take(4)
                        .map(Offer::to_move),
                );
            }
        }
        Ok(moves)
    }

    fn line(
        &self,
        guide: &Guide,
        state: Playthrough,
        moves: Vec<StoryMove>,
        turns: u32,
    ) -> Result<Attempt, Error> {
        let closeness = state.society().look(|view| {
            self.queries
                .iter()
                .map(|query| guide.query(view, query, &Binding::EMPTY))
                .sum()
        })?;
        Ok(Attempt {
            state,
            moves,
            turns,
            closeness,
            unwarned: false,
        })
    }

    /// Whether the aim is reached if the player ends every day that is left.
    #[doc(hidden)]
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
}

impl Playthrough {
    /// Plays to the end of the story, picking evenly among all that a player could. Each `run` goes its own way.
    #[doc(hidden)]
    pub fn play_at_random(&mut self, run: u64) -> Result<(), Error> {
        while self.story().is_some() && !self.is_over() {
            let offers = if self.turns_left() == Some(0) {
                Vec::new()
            } else {
                self.offers()?
            };
            match self
                .society()
                .pick(Purpose::Move, run, &offers)
                .map(Offer::to_move)
            {
                Some(the_move) => drop(self.turn_in(&the_move, Detail::Bare)?),
                None => self.end_day()?,
            }
        }
        Ok(())
    }
}
