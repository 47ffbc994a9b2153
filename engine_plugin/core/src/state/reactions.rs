//! What reactions have yet to answer, and what they have answered already.

use std::{collections::BTreeSet, sync::Arc};

use rpds::{QueueSync, RedBlackTreeMapSync, RedBlackTreeSetSync};
use serde::{Deserialize, Serialize};

use super::{State, history::Happening};
use crate::{
    ids::{MemberId, Step},
    limits,
    name::Name,
    rulebook::{
        cause::Cause,
        reaction::{Event, Reaction},
    },
};

#[derive(Clone, Default)]
pub(crate) struct Reactions {
    /// Oldest first.
    news: QueueSync<News>,
    /// By the step at which they are due, and then in the order in which they began to wait.
    waiting: RedBlackTreeMapSync<(Step, u64), Waiting>,
    /// How many have ever waited.
    waited: u64,
    /// When each reaction last fired, for each member.
    fired_at: RedBlackTreeMapSync<(Name, Option<MemberId>), Step>,
    answered: RedBlackTreeSetSync<Answered>,
    /// How many reactions in a chain led to whatever happens now.
    pub depth: usize,
}

/// A happening, or one member's hearing of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct News<H = Arc<Happening>> {
    pub happening: H,
    /// The teller and the hearer.
    pub telling: Option<(MemberId, MemberId)>,
    /// How many reactions in a chain led to it.
    pub depth: usize,
}

/// A reaction that is not due yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Waiting {
    pub reaction: Name,
    pub roles: Vec<(Name, MemberId)>,
    /// The happening that it answers, in a world that keeps causes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers: Option<i64>,
}

/// That a reaction has had its chance at a happening, so that hearing of it again brings no other.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Answered {
    pub happening: i64,
    pub reaction: Name,
    /// Whom the happening gave, and who reacted.
    pub members: Vec<MemberId>,
}

/// [`Reactions`] as a save holds them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedReactions {
    pub news: Vec<News<Happening>>,
    pub waiting: Vec<(Step, Waiting)>,
    pub fired_at: Vec<(Name, Option<MemberId>, Step)>,
    pub answered: Vec<Answered>,
}

impl Reactions {
    pub(crate) fn has_news(&self) -> bool {
        !self.news.is_empty()
    }

    pub(crate) fn take_news(&mut self) -> Option<News> {
        let news = self.news.peek()?.clone();
        self.news.dequeue_mut();
        Some(news)
    }

    pub(crate) fn drop_news(&mut self) {
        self.news = QueueSync::default();
    }

    /// Drops the news, and the reactions that wait.
    pub(super) fn drop_pending(&mut self) {
        self.drop_news();
        self.waiting = RedBlackTreeMapSync::default();
    }

    /// False if too many are waiting already.
    pub(crate) fn wait(&mut self, due: Step, waiting: Waiting) -> bool {
        let has_room = self.waiting.size() < limits::REACTIONS;
        if has_room {
            self.waited += 1;
            self.waiting.insert_mut((due, self.waited), waiting);
        }
        has_room
    }

    pub(crate) fn has_due(&self, now: Step) -> bool {
        self.waiting
            .first()
            .is_some_and(|(&(due, _), _)| due <= now)
    }

    pub(crate) fn take_due(&mut self, now: Step) -> Option<Waiting> {
        let (&key, waiting) = self.waiting.first().filter(|_| self.has_due(now))?;
        let waiting = waiting.clone();
        self.waiting.remove_mut(&key);
        Some(waiting)
    }

    pub(crate) fn fired_at(&self, reaction: &Name, by: Option<MemberId>) -> Option<Step> {
        self.fired_at.get(&(reaction.clone(), by)).copied()
    }

    pub(crate) fn note_fired(&mut self, reaction: &Name, by: Option<MemberId>, now: Step) {
        self.fired_at.insert_mut((reaction.clone(), by), now);
    }

    /// Notes an answer, and says whether it is the first.
    pub(crate) fn note_answered(&mut self, answered: Answered) -> bool {
        let is_first = !self.answered.contains(&answered);
        self.answered.insert_mut(answered);
        is_first
    }

    pub(crate) fn save(&self) -> SavedReactions {
        let fired_at = self.fired_at.iter();
        SavedReactions {
            news: self
                .news
                .iter()
                .map(|news| news.with(Happening::clone(&news.happening)))
                .collect(),
            waiting: self
                .waiting
                .iter()
                .map(|(&(due, _), waiting)| (due, waiting.clone()))
                .collect(),
            fired_at: fired_at
                .map(|((name, by), &step)| (name.clone(), *by, step))
                .collect(),
            answered: self.answered.iter().cloned().collect(),
        }
    }

    /// All but those that wait. `fit` fits a saved happening to the world.
    pub(crate) fn load(saved: &SavedReactions, fit: impl Fn(&Happening) -> Arc<Happening>) -> Self {
        let fired_at = saved.fired_at.iter();
        Self {
            news: saved
                .news
                .iter()
                .map(|news| news.with(fit(&news.happening)))
                .collect(),
            fired_at: fired_at
                .map(|(name, by, step)| ((name.clone(), *by), *step))
                .collect(),
            answered: saved.answered.iter().cloned().collect(),
            ..Self::default()
        }
    }
}

impl<H> News<H> {
    fn with<T>(&self, happening: T) -> News<T> {
        News {
            happening,
            telling: self.telling,
            depth: self.depth,
        }
    }
}

impl SavedReactions {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl State {
    /// Keeps a happening, or the hearing of one, until the reactions next run, if any could answer it.
    pub(super) fn spread(
        &mut self,
        happening: &Arc<Happening>,
        telling: Option<(MemberId, MemberId)>,
    ) {
        let could_answer = |reaction: &Reaction| match &reaction.to.event {
            _ if telling.is_some() && reaction.by.is_none() => false,
            Event::Report(name) => matches!(&happening.cause, Cause::Report(own) if own == name),
            Event::Write(probe) => {
                let mut kinds = probe.types().iter().map(|&of| &self.book.schema[of]);
                kinds.any(|kind| happening.writes_of(kind).next().is_some())
            }
        };
        // A host that never runs the triggers must not keep every happening for ever.
        let has_room = self.reactions.news.len() <= limits::REACTIONS;
        if has_room && !self.history.is_authoring() && self.book.reactions.iter().any(could_answer)
        {
            let depth = self.reactions.depth;
            self.reactions.news.enqueue_mut(News {
                happening: happening.clone(),
                telling,
                depth,
            });
        }
    }

    /// Forgets the answers to whatever nobody could tell of any more, and the firings of those who
    /// have left.
    pub(crate) fn tidy_reactions(&mut self) {
        if self.reactions.answered.is_empty() && self.reactions.fired_at.is_empty() {
            return;
        }
        let remembered = self
            .memories
            .iter()
            .flat_map(|(_, all)| all)
            .map(|memory| &memory.happening);
        let unanswered = self.reactions.news.iter().map(|news| &news.happening);
        let alive: BTreeSet<i64> = remembered
            .chain(unanswered)
            .map(|happening| happening.id)
            .collect();

        let Reactions {
            answered, fired_at, ..
        } = &mut self.reactions;
        for gone in answered
            .clone()
            .iter()
            .filter(|it| !alive.contains(&it.happening))
        {
            answered.remove_mut(gone);
        }
        for key @ (_, by) in fired_at.clone().keys() {
            if by.is_some_and(|by| self.cast.slot(by).is_none()) {
                fired_at.remove_mut(key);
            }
        }
    }
}
