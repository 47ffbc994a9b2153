//! Follows a story's conversations to their ends. Each whole way through one is a single turn of a line.

use super::{Attempt, Planner, pause::pause};
use crate::{
    decide::closeness::Guide,
    error::Error,
    story::{conversations::LONGEST, playthrough::StoryMove},
};

/// The most beats that are tried in one conversation, on all the ways through it.
const BEATS_TRIED: usize = 256;

impl Planner {
    /// The closest few ways to spend a line's next turn on a conversation.
    pub(super) async fn talks(
        &self,
        guide: &Guide,
        line: &Attempt,
        few: usize,
    ) -> Result<Vec<Attempt>, Error> {
        let mut all = Vec::new();
        for opening in line.state.openings()? {
            let mut begun = line.then(opening)?;
            begun.turns += 1;
            all.extend(self.talk_out(guide, begun).await?);
            all.sort_by_key(|line| -line.closeness);
            all.truncate(few);
        }
        Ok(all)
    }

    /// Each way to end the conversation that a line is in, the shortest first; or the line, if it is in none.
    pub(super) async fn talk_out(
        &self,
        guide: &Guide,
        line: Attempt,
    ) -> Result<Vec<Attempt>, Error> {
        let mut ended = Vec::new();
        let mut open = vec![line];
        let mut tried = 0;
        for _ in 0..=LONGEST {
            for mut line in std::mem::take(&mut open) {
                let beats = line.state.beats()?;
                if beats.is_empty() {
                    line.closeness = self.closeness(guide, &line.state)?;
                    ended.push(line);
                    continue;
                }
                for beat in beats.into_iter().take(BEATS_TRIED - tried) {
                    tried += 1;
                    pause().await;
                    open.push(line.then(beat)?);
                }
            }
        }
        Ok(ended)
    }
}

impl Attempt {
    fn then(&self, story_move: StoryMove) -> Result<Self, Error> {
        let mut next = Self {
            unwarned: false,
            ..self.clone()
        };
        next.state.apply(&story_move)?;
        next.moves.push(story_move);
        Ok(next)
    }
}
