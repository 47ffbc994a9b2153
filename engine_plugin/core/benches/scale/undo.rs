//! The memory that it takes to keep every turn for undo.

use std::hint::black_box;

use cif_core::Society;

use crate::{
    Result,
    measure::{peak, peak_bytes},
    story::Story,
    world::World,
};

/// Compiling leaves free memory behind, which the first clones fill unseen. So
/// measuring starts once the peak has risen by this much.
const WARM_UP_BYTES: usize = 1 << 20;
const MEASURED_BYTES: usize = 8 << 20;
/// The most turns to wait for either rise.
const MOST_TURNS: usize = 50_000;

/// Prints how far each kept turn raises peak memory, its history included.
pub(crate) fn run(world: World, size: usize) -> Result {
    let mut story = Story::start(world, size)?;
    let Some(compiled) = peak_bytes() else {
        println!("undo, {world:?}: this system does not report peak memory");
        return Ok(());
    };

    let mut kept = Vec::new();
    let before = play_until(&mut story, &mut kept, compiled + WARM_UP_BYTES)?;
    let warm_up = kept.len();
    let after = play_until(&mut story, &mut kept, before + MEASURED_BYTES)?;
    let turns = black_box(&kept).len() - warm_up;

    println!(
        "undo, {world:?} of {}: {} bytes a turn over {turns} turns, {}",
        story.cast.len(),
        after.saturating_sub(before) / turns,
        peak(),
    );
    Ok(())
}

/// Plays and keeps turns until peak memory reaches `goal`. Gives the peak.
fn play_until(story: &mut Story, kept: &mut Vec<Society>, goal: usize) -> Result<usize> {
    let mut reached = 0;
    for _ in 0..MOST_TURNS {
        kept.push(story.society.clone());
        let the_move = story.best_move(kept.len() % story.cast.len())?;
        story.take_turn(the_move)?;

        reached = peak_bytes().ok_or("peak memory could not be read")?;
        if reached >= goal {
            break;
        }
    }
    Ok(reached)
}
