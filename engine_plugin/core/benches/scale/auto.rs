//! A story that plays itself, each move drawn from everyone's offers.

use crate::{
    Result,
    measure::{median, peak, timed},
    story::Story,
    world::World,
};

const WARM_UP: usize = 4;
const TURNS: usize = 11;

/// Prints the median time to draw a move and take its turn.
pub(crate) fn run(world: World, size: usize) -> Result {
    let mut story = Story::start(world, size)?;
    let mut times = Vec::new();
    for _ in 0..WARM_UP + TURNS {
        times.push(timed(|| {
            let the_move = story.society.draw_move()?;
            story.take_turn(the_move)
        })?);
    }

    println!(
        "auto, {world:?} of {}: {:.2?} a turn, {}",
        story.cast.len(),
        median(times.split_off(WARM_UP)),
        peak(),
    );
    Ok(())
}
