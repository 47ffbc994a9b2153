//! Makes a puzzle of a seed: draws problems until the planner finds one neither impossible nor easy.

use std::sync::Arc;

use bevy::{prelude::Result, tasks::futures_lite::future::yield_now};
use bevy_cif::cif::{Aim, Move, Offer, Planner, Playthrough, Rulebook, Society, Sources, Trace};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{QUIZ, problem::Problem};

/// No quiz can be passed in fewer turns.
const SHORTEST: u32 = 3;
const LONGEST: u32 = 4;
/// How far an opinion may be moved by an exchange that does not have both of its people in it.
const RIPPLE: i64 = 10;
const GOAL: &str = "answer";
/// Only a school that has been much edited needs them all.
const DRAWS: usize = 2000;

/// The school's files, and the one that holds a quiz's story.
pub(super) fn with_quiz(school: &Sources, story: &str) -> Sources {
    school.clone().with(&format!("stories/{QUIZ}.ron"), story)
}

/// How every quiz begins. It is proved with this seed, so it is played with it.
pub(super) fn trace() -> Trace {
    Trace::story(QUIZ, 0)
}

/// The text of the seed's story. It yields often, so that it can be spread over frames.
pub(super) async fn set(school: Arc<Rulebook>, seed: u64) -> Result<String> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let society = Society::new(school.clone(), 0);
    for _ in 0..DRAWS {
        yield_now().await;
        let Some(problem) = Problem::draw(&society, &mut rng)? else {
            continue;
        };
        let start = start(&school, &problem.story(seed, LONGEST)?)?;

        if let Some(par) = par(&start).await?.filter(|&par| par >= SHORTEST)
            && !falls_in_two(&start, &problem).await?
        {
            return problem.story(seed, par);
        }
    }
    Err("nothing at this school is hard enough, and yet possible".into())
}

fn start(school: &Rulebook, story: &str) -> Result<Playthrough> {
    let book = Rulebook::compile(with_quiz(school.sources(), story))?;
    Ok(trace().start(Arc::new(book))?)
}

/// The length of the solution that the planner finds, which is the one that hints lead along.
async fn par(start: &Playthrough) -> Result<Option<u32>> {
    let planner = Planner::new(start, Aim::Goals(vec![GOAL.into()]))?.within(LONGEST);
    let line = planner.search_gradually(&[3]).await?;
    Ok(line.map(|moves| moves.len() as u32))
}

/// Tries every line of two moves, but for those whose second could not make up the gap.
async fn falls_in_two(start: &Playthrough, problem: &Problem) -> Result<bool> {
    for first in moves(start, |_| true)? {
        let mut after = start.clone();
        after.take_turn(&first)?;
        let is_near = after
            .gauges(GOAL)?
            .iter()
            .flatten()
            .any(|it| it.shortfall() <= RIPPLE);
        for second in moves(&after, |offer| is_near || problem.has_both(offer))? {
            let mut end = after.clone();
            end.take_turn(&second)?;
            if end.goals_met()? == [true] {
                return Ok(true);
            }
            yield_now().await;
        }
        yield_now().await;
    }
    Ok(false)
}

/// Each way to cast each card, of those that are wanted.
fn moves(state: &Playthrough, is_wanted: impl Fn(&Offer) -> bool) -> Result<Vec<Move>> {
    let mut moves = Vec::new();
    for offer in state.offers()? {
        let (initiator, responder) = (offer.initiator(), offer.responder());
        let castings = state
            .society()
            .castings(initiator, responder, &offer.exchange().name)?;
        moves.extend(
            castings
                .iter()
                .filter(|it| is_wanted(it))
                .map(Offer::to_move),
        );
    }
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use bevy::tasks::block_on;

    use super::*;

    fn school() -> Arc<Rulebook> {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/worlds/prom");
        Arc::new(Rulebook::compile(Sources::read(folder).unwrap()).unwrap())
    }

    fn is_passed_within(state: &Playthrough, turns: u32) -> bool {
        let goes_on_to_pass = |the_move: &Move| {
            let mut after = state.clone();
            after.take_turn(the_move).unwrap();
            is_passed_within(&after, turns - 1)
        };
        state.goals_met().unwrap() == [true]
            || (turns > 0 && moves(state, |_| true).unwrap().iter().any(goes_on_to_pass))
    }

    #[test]
    fn a_quiz_is_passed_in_par_and_by_no_line_of_two_moves() {
        let school = school();
        for seed in [7, 11, 12, u64::MAX] {
            let story = block_on(set(school.clone(), seed)).unwrap();
            let mut state = start(&school, &story).unwrap();
            assert!(state.society().rulebook().lint().is_empty(), "{story}");
            assert!(!is_passed_within(&state, 2), "{story}");

            let planner = Planner::new(&state, Aim::Goals(vec![GOAL.into()])).unwrap();
            let line = planner.search(3).unwrap().unwrap();
            assert_eq!(state.story().unwrap().par, Some(line.len() as u32));
            for story_move in &line {
                state.apply(story_move).unwrap();
            }
            assert_eq!(state.ending().unwrap().unwrap().0.id, "passed");
        }
    }

    #[test]
    fn a_seed_always_gives_its_own_quiz() {
        let school = school();
        let [one, again, other] =
            [7, 7, 12].map(|seed| block_on(set(school.clone(), seed)).unwrap());
        assert_eq!(one, again);
        assert_ne!(one, other.replace("Quiz 12", "Quiz 7"));
    }
}
