//! One running story, as plain data: its cast, facts, history and memories.
//!
//! Nothing here evaluates a rule or keeps an index. Each write notes what it [`Touched`], and
//! whoever keeps something derived from the state follows those notes.
//!
//! Every part is a persistent structure. A clone shares all of it, and a later write copies only
//! the members that it concerns, so an undo history costs in proportion to what changed.

pub(crate) mod agenda;
pub(crate) mod belief;
pub(crate) mod cast;
pub(crate) mod conversations;
pub(crate) mod draw;
pub(crate) mod eras;
mod exclusive;
pub(crate) mod facts;
pub(crate) mod firings;
pub(crate) mod history;
mod imagination;
mod language;
pub(crate) mod link;
pub(crate) mod listing;
pub(crate) mod mark;
mod membership;
pub(crate) mod memory;
pub(crate) mod paged;
mod provenance;
pub(crate) mod reactions;
pub(crate) mod scenes;
pub(crate) mod signal;
pub(crate) mod snapshot;
mod spawn;
pub(crate) mod storylines;
pub(crate) mod track;
pub(crate) mod write;

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use self::{
    cast::{Cast, Pair, Slot},
    conversations::Conversations,
    eras::Eras,
    facts::{FactKey, Facts},
    firings::Firings,
    history::History,
    language::Telling,
    memory::{Memories, Memory},
    provenance::Provenance,
    reactions::Reactions,
    scenes::SeenScenes,
    snapshot::Aside,
    storylines::{Members, Storylines},
    track::{Clock, Reading},
};
use crate::{
    ids::Step,
    name::Name,
    rulebook::{Book, logic::Standing, profile::MemberKind, schema::TypeId},
};

/// All that is so in one story.
#[derive(Clone)]
pub(crate) struct State {
    pub book: Arc<Book>,
    telling: Option<Telling>,
    pub seed: u64,
    pub now: Step,
    /// How many outcomes and beats have played. Draws are seeded with it.
    pub moves: u64,
    pub cast: Arc<Cast>,
    pub facts: Facts,
    pub history: History,
    pub memories: Memories,
    /// When each exchange's outcomes last played.
    pub seen: RedBlackTreeMapSync<(Name, Name), Step>,
    /// Bindings of edge triggers that have fired and still hold.
    pub latched: Firings,
    /// Bindings that have fired this step, in a world that cascades. In any other, those that
    /// have emitted a signal.
    pub fired: Firings,
    pub conversations: Conversations,
    pub reactions: Reactions,
    pub scenes: SeenScenes,
    pub provenance: Provenance,
    pub storylines: Storylines,
    /// It is a position of a search, and keeps no causes or storylines.
    is_sketch: bool,
    /// How many characters effects have made this step.
    pub spawned: usize,
    pub aside: Arc<Aside>,
    pub eras: Eras,
    /// What the writes have changed since this was last emptied.
    pub touched: Vec<Touched>,
}

/// What one write changed.
#[derive(Clone)]
pub(crate) enum Touched {
    /// The timeline of a fact.
    Fact(FactKey),
    /// A member gained or lost this memory.
    Memory(Slot, Memory),
    /// A member joined, left, or changed in how they stand.
    Member(Slot),
    /// A match among these members came or went, of the storyline at this position.
    Storyline(usize, Members),
    /// The cast was packed, so any slot may mean another member.
    Slots,
}

impl State {
    /// This cast at the first step of the backstory, with no facts yet.
    pub(crate) fn blank(book: Arc<Book>, seed: u64, cast: Cast) -> Self {
        Self {
            seed,
            telling: None,
            now: book.first_step(),
            moves: 0,
            facts: Facts::new(cast.slots()),
            memories: Memories::new(cast.slots()),
            cast: Arc::new(cast),
            history: History::default(),
            seen: RedBlackTreeMapSync::default(),
            latched: Firings::default(),
            fired: Firings::default(),
            conversations: Conversations::default(),
            reactions: Reactions::default(),
            scenes: SeenScenes::default(),
            provenance: Provenance::default(),
            storylines: Storylines::default(),
            is_sketch: false,
            spawned: 0,
            aside: Arc::default(),
            eras: Eras::default(),
            touched: Vec::new(),
            book,
        }
    }

    /// The steps that exist so far.
    #[inline]
    pub(crate) fn clock(&self) -> Clock {
        Clock {
            first: self.book.first_step().min(self.now),
            now: self.now,
        }
    }

    /// A fact's true value now.
    #[inline]
    pub(crate) fn value(&self, of: TypeId, pair: Pair) -> i32 {
        let kind = &self.book.schema[of];
        match self.facts.track(FactKey::new(kind, pair)) {
            Some(track) => track.value_at(kind, self.now),
            None => kind.default,
        }
    }

    /// A fact's true timeline.
    #[inline]
    pub(crate) fn reading(&self, of: TypeId, pair: Pair) -> Reading<'_> {
        let kind = &self.book.schema[of];
        Reading::new(kind, self.facts.track(FactKey::new(kind, pair)))
    }

    pub(crate) fn stands(&self, member: Slot, standing: Standing) -> bool {
        let member = &self.cast[member];
        !member.has_left()
            && match standing {
                Standing::OnStage => member.is_on_stage(),
                Standing::Character => member.profile.kind == MemberKind::Character,
                Standing::Thing => member.profile.kind == MemberKind::Thing,
                Standing::Player => member.profile.player,
                Standing::Talking => self.conversations.includes(member.id),
            }
    }

    /// Adds to what has been touched those who have begun or stopped talking.
    pub(crate) fn touch_talkers(&mut self) {
        let changed = std::mem::take(&mut self.conversations.changed);
        let slots = changed
            .into_iter()
            .filter_map(|member| self.cast.slot(member));
        self.touched.extend(slots.map(Touched::Member));
    }

    /// Whether a member is on stage and in no conversation.
    #[inline]
    pub(crate) fn is_free(&self, member: Slot) -> bool {
        let member = &self.cast[member];
        member.is_on_stage() && !self.conversations.includes(member.id)
    }
}
