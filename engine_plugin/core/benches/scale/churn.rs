//! A village whose people come and go, while its size stays the same.

use std::{collections::VecDeque, hint::black_box, time::Duration};

use cif_core::{Edit, MemberId, Operation, Profile, Society};

use crate::{
    Result,
    measure::{median, peak, timed},
    story::Story,
    world::World,
};

const LIVE_CAST: usize = 100;

/// What becomes of the state before each join.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Earlier {
    Dropped,
    /// A clone is held until the join is over, so nothing shared can be
    /// changed in place.
    Held,
}

/// Prints what the joins took, and whether the late ones took longer.
pub(crate) fn run(joins: usize, earlier: Earlier) -> Result {
    let story = Story::start(World::Village, LIVE_CAST)?;
    let mut society = story.society;
    let mut cast = VecDeque::from(story.cast);

    let mut times = Vec::new();
    for number in 0..joins {
        times.push(timed(|| {
            let held = (earlier == Earlier::Held).then(|| society.clone());
            replace_oldest(&mut society, &mut cast, number)?;
            drop(black_box(held));
            Ok(())
        })?);
    }

    let how = match earlier {
        Earlier::Dropped => "alone",
        Earlier::Held => "cloned",
    };
    let tenth = joins.div_ceil(10);
    println!(
        "churn, {how}, {joins} joins: {:.2?} in all \
         (each {:.2?} in the first tenth, {:.2?} in the last), {}",
        times.iter().sum::<Duration>(),
        median(times.iter().copied().take(tenth)),
        median(times.iter().copied().rev().take(tenth)),
        peak(),
    );
    Ok(())
}

/// The oldest leaves, a newcomer joins with a few facts, and a step passes.
fn replace_oldest(society: &mut Society, cast: &mut VecDeque<MemberId>, number: usize) -> Result {
    let oldest = cast.pop_front().ok_or("the village is empty")?;
    society.leave(oldest)?;

    let id = format!("visitor{number}");
    let newcomer = society.join(Profile::new(id.as_str(), id.as_str()))?;
    let place = society.member(&format!("place{}", number % 10))?;
    let host = cast[number % cast.len()];
    society.edit(&[
        Edit::new("chatty", newcomer, None, Operation::Set(1)),
        Edit::new("at", newcomer, Some(place), Operation::Set(1)),
        Edit::new("trust", newcomer, Some(host), Operation::Set(70)),
        Edit::new("trust", host, Some(newcomer), Operation::Set(40)),
    ])?;
    cast.push_back(newcomer);

    society.advance();
    Ok(())
}
