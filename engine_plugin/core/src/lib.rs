//! A social physics engine: characters decide what they want from each other by summing many small
//! rules over traits, statuses, relationships, feelings and history.
//!
//! This crate has no window, clock or global state. For Bevy, use `bevy_cif`, which re-exports it.
//!
//! Data moves one way:
//!
//! 1. [`Sources`], the text of a world, compile into a [`Rulebook`] or into [`Diagnostics`].
//! 2. A [`Society`] is one running story of a rulebook. It ranks [`Offer`]s, each with its [`Reason`]s.
//! 3. A [`Move`] plays an offer. That gives a [`Scene`], and a [`Happening`] for history.
//!
//! ```
//! use std::sync::Arc;
//! use cif_core::{Rulebook, Society, Sources};
//!
//! let world = r#"[
//!     World(format: 1),
//!     Flags(name: "trait", types: ["lonely"]),
//!     Flags(name: "bond", direction: Reciprocal, intent: true, types: ["friends"]),
//!     Character(id: "ada", name: "Ada", traits: ["lonely"]),
//!     Character(id: "bo", name: "Bo"),
//!     Rule(when: ["lonely(i)"], wants: "start friends", weight: 3, why: "{i} is lonely"),
//!     Exchange(name: "Wave", intent: "start friends", then: ["friends(i, r)"], scene: [Say(i, "Hello, {r}.")]),
//! ]"#;
//! let rulebook = Rulebook::compile(Sources::default().with("world.ron", world))?;
//! let mut society = Society::new(Arc::new(rulebook), 7);
//! let (ada, bo) = (society.member("ada")?, society.member("bo")?);
//!
//! let best = society.offers(ada, bo)?[0];
//! assert_eq!(best.reasons()?[0].text, "Ada is lonely");
//! let turn = society.take_turn(&best.to_move())?;
//! assert_eq!(turn.played[0].scene.to_string(), "Ada: Hello, Bo.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read and write facts | [`Society::fact`], [`Society::edit`], [`Society::report`] |
//! | Ask your own conditions and expressions | [`Question`], [`Society::quantity`] |
//! | Play many exchanges in one step | [`Society::play`], [`Society::aftermath`], [`Society::advance`] |
//! | Let characters act by themselves | [`Society::autonomous_turn`], [`Society::initiative`], [`Society::draw_move`] |
//! | Run a conversation | [`Society::begin`], [`Society::choices`], [`Society::speak`] |
//! | Ask why something happened, and what came of it | [`Society::causes`], [`Society::consequences`], [`Society::origins`] |
//! | Find the stories in what has happened | [`Society::storylines`], [`Turn::developments`] |
//! | Ask what someone is up to | [`Society::plan`] |
//! | Tell the story in another language | [`Society::set_locale`], [`Rulebook::locales`], [`Rulebook::translate`] |
//! | Undo | Keep a clone of the [`Society`] |
//! | Save, load and hot-reload | [`Society::snapshot`], [`Society::restore`], [`Society::reloaded`] |
//! | Play for goals, and find hints | [`Playthrough`], [`Planner`], [`SavedStory`] |
//! | Find where a name is defined and used | [`Symbols`] |
//! | Read or write a world's files without compiling them | [`syntax`], [`language`] |
//! | Build a tool | [`inspect`], and the `cif_authoring` crate |
//!
//! Whatever is hidden from these docs serves `bevy_cif`, and may change in any release.

// The floors, from the ground up. Each uses only those before it.
pub mod limits;

mod name;

mod ids;

mod format;

mod span;

mod diagnostic;

mod sources;

mod error;

mod symbols;

pub mod syntax;

mod rulebook;

pub mod language;

mod compile;

mod state;

mod eval;

mod wording;

mod translate;

mod decide;

mod perform;

mod society;

mod story;

pub mod inspect;

pub use self::{
    decide::{
        beats::Choice,
        initiative::Initiative,
        locked::Locked,
        moves::Move,
        offer::{Outcomes, Response},
        question::Question,
        reason::Reason,
    },
    diagnostic::{Diagnostic, Diagnostics, Misnomer, Severity},
    error::Error,
    ids::{MemberId, Step},
    inspect::scenario::TestResult,
    name::Name,
    perform::{
        act::Played,
        conversation::Spoken,
        edit::Edit,
        report::Report,
        scheming::{Plan, PlannedMove},
        step::Advanced,
        turn::Turn,
    },
    rulebook::{
        cause::{Basis, Cause},
        conversation::Conversation,
        exchange::Exchange,
        profile::{CustomPronouns, MemberKind, Nouns, Profile, Pronouns},
        schema::{Direction, FactType, Intent},
        story::{Check, Day, Goal, NamedMove, Story, StoryEnding, StoryKind},
        storyline::Storyline,
    },
    society::{
        Evaluator, Society,
        causes::{Connection, Inquiry},
        offer::Offer,
        rulebook::Rulebook,
        saving::Restored,
        table::VolitionTable,
    },
    sources::{MANIFEST, Sources},
    span::Place,
    state::{
        conversations::OpenConversation,
        history::{CastChange, Change, Happening, Topic},
        link::Link,
        listing::Fact,
        memory::Memory,
        signal::Signal,
        snapshot::Snapshot,
        storylines::{Development, Milestone, Setback, StorylineMatch},
    },
    story::{
        gauge::Gauge,
        planner::{Aim, Planner},
        playthrough::{Playthrough, StoryMove, StoryTurn},
        progress::Progress,
        saved::{PastMove, Resumed, SavedStory},
        trace::Trace,
    },
    symbols::{Access, Notation, Occurrence, Symbol, SymbolId, SymbolKind, Symbols},
    syntax::{operators::Operation, verdict::Verdict},
    translate::LocaleInfo,
    wording::scene::{Line, Scene},
};
#[doc(hidden)]
pub use self::{
    perform::autonomy::{Acted, Round},
    society::mark::Mark,
};
