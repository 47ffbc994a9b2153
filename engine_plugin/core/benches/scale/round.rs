//! A step of a busy world, in which everyone thinks and some act.

use std::time::Duration;

use cif_core::{MemberId, Report};

use crate::{
    Result,
    generate::Dice,
    measure::{median, peak, timed},
    story::Story,
    world::World,
};

// Fixed, so that every release is timed on the same story.
const WARM_UP: usize = 10;
const ROUNDS: usize = 11;

const VILLAGERS_PER_THEFT: usize = 50;
/// Each character plays once in this many rounds.
const ROUNDS_PER_PLAY: usize = 10;

/// Prints the median time of a round and of its parts.
pub(crate) fn run(world: World, size: usize) -> Result {
    let mut rounds = Rounds {
        story: Story::start(world, size)?,
        world,
        dice: Dice::new(5),
        checksum: 0,
    };
    let mut times = Vec::new();
    for number in 0..WARM_UP + ROUNDS {
        times.push(rounds.round(number)?);
    }

    let part = |of: fn(&Times) -> Duration| median(times[WARM_UP..].iter().map(of));
    println!(
        "round, {world:?} of {}: {:.2?} (ranking {:.2?}, playing {:.2?}, \
         triggers and step {:.2?}), {}, checksum {}",
        rounds.story.cast.len(),
        part(|times| times.ranking + times.playing + times.stepping),
        part(|times| times.ranking),
        part(|times| times.playing),
        part(|times| times.stepping),
        peak(),
        rounds.checksum,
    );
    Ok(())
}

/// What the parts of one round took.
struct Times {
    ranking: Duration,
    playing: Duration,
    stepping: Duration,
}

struct Rounds {
    story: Story,
    world: World,
    dice: Dice,
    /// The sum of all best scores, on which any two releases should agree.
    checksum: i64,
}

impl Rounds {
    fn round(&mut self, number: usize) -> Result<Times> {
        Ok(Times {
            ranking: timed(|| self.rank())?,
            playing: timed(|| self.play(number))?,
            stepping: timed(|| Ok(self.story.society.idle_turn()?))?,
        })
    }

    fn rank(&mut self) -> Result {
        for at in 0..self.story.cast.len() {
            let best = self.story.best_offer(at)?;
            self.checksum += best.map_or(0, |offer| offer.score());
        }
        Ok(())
    }

    fn play(&mut self, number: usize) -> Result {
        let size = self.story.cast.len();
        if self.world == World::Village {
            for _ in 0..size.div_ceil(VILLAGERS_PER_THEFT) {
                self.steal()?;
            }
        }

        // Each ranks again, since an earlier play may have withdrawn an offer.
        for at in (number % ROUNDS_PER_PLAY..size).step_by(ROUNDS_PER_PLAY) {
            if let Some(the_move) = self.story.best_move(at)? {
                self.story.society.play(&the_move)?;
            }
        }
        Ok(())
    }

    /// Someone robs a neighbour, seen by whoever is at the thief's place.
    fn steal(&mut self) -> Result {
        let at = self.dice.below(self.story.cast.len());
        let neighbours: Vec<MemberId> = self.story.neighbours(at).collect();
        let theft = Report::new("theft", ["stole(thief, victim)"])
            .by("thief", self.story.cast[at])
            .about("victim", self.dice.pick(&neighbours));
        self.story.society.report(&theft)?;
        Ok(())
    }
}
