//! Stories, posts and scenario tests.

use serde::{Deserialize, Serialize};

use crate::{
    ids::Step,
    name::Name,
    rulebook::{logic::Query, rule::Act, schema::TypeId, signal::Emission, text::Script},
    span::Span,
    syntax::verdict::Verdict,
};

/// Days to play, goals to reach and the endings that they lead to.
#[derive(Debug)]
#[non_exhaustive]
pub struct Story {
    /// Its name in saves and commands.
    pub id: Name,
    /// Its name for players.
    pub title: Name,
    /// A description for players.
    pub about: Name,
    /// What sort of story it is.
    pub kind: StoryKind,
    /// The id of the character whose story it is.
    pub star: Option<Name>,
    /// The ids of those whose moves the player picks. With none, they pick anyone's.
    pub controls: Vec<Name>,
    /// The conversations that the player may begin, each for one of the day's turns.
    pub conversations: Vec<Name>,
    /// The stories to finish first.
    pub after: Vec<Name>,
    /// How many of a pair's best offers a player can pick from.
    pub offers: usize,
    /// At least one.
    pub days: Vec<Day>,
    /// What to play for.
    pub goals: Vec<Goal>,
    /// Grandest first. The last asks for nothing.
    pub endings: Vec<StoryEnding>,
    /// The turns in which a good player meets the goals of its first ending, for a game to show.
    pub par: Option<u32>,
    /// The score from which a character acts without being asked.
    pub(crate) unasked_at: Option<i64>,
}

/// What sort of story a [`Story`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StoryKind {
    /// It teaches the game.
    Tutorial,
    /// It is short and teaches one idea.
    Puzzle,
    /// It runs over several days.
    Campaign,
}

/// One day of a [`Story`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Day {
    /// Its name for players.
    pub title: Name,
    /// A name for the game to draw.
    pub setting: Name,
    /// The ids of those on stage.
    pub cast: Vec<Name>,
    /// How many turns it allows.
    pub turns: u32,
    pub(crate) opening: Act,
    /// Advice for players. The current one is the first whose conditions do not hold yet.
    pub(crate) tips: Vec<Check>,
}

/// Something to play for. It is met while all its checks hold.
#[derive(Debug)]
#[non_exhaustive]
pub struct Goal {
    /// Its name in endings and reports.
    pub id: Name,
    /// Its name for players.
    pub title: Name,
    /// A nudge for a player who is stuck.
    pub hint: Option<Name>,
    /// The checklist.
    pub checks: Vec<Check>,
}

/// One line of a [`Goal`]'s checklist.
#[derive(Debug)]
#[non_exhaustive]
pub struct Check {
    /// What players read.
    pub text: Name,
    pub(crate) when: Query,
}

/// One way for a [`Story`] to end.
#[derive(Debug)]
#[non_exhaustive]
pub struct StoryEnding {
    /// Its name in saves and reports.
    pub id: Name,
    /// Its name for players.
    pub title: Name,
    /// The positions of the goals that it needs.
    pub goals: Vec<usize>,
    pub(crate) when: Query,
    pub(crate) script: Script,
}

/// Text that a playthrough shows when its conditions hold.
#[derive(Debug)]
pub(crate) struct Post {
    /// A hash of its text, by which a playthrough remembers having shown it.
    pub name: Name,
    pub when: Query,
    pub script: Script,
}

/// A test that a world's author wrote.
#[derive(Debug)]
pub(crate) struct Scenario {
    pub name: Name,
    /// The ids of blank characters who play in place of the world's. They fill each step's first roles.
    pub stand_ins: Vec<Name>,
    pub steps: Vec<(ScenarioStep, Span)>,
}

/// One thing that a [`Scenario`] does or expects.
#[derive(Debug)]
pub(crate) enum ScenarioStep {
    /// Applies effects.
    Given(Act),
    /// Lets steps pass.
    Wait(Step),
    /// Expects conditions to hold.
    /// With the name of each role.
    Expect(Query, Vec<Name>),
    /// Plays a move.
    Play(NamedMove),
    /// Reports a happening, as a game would.
    Report(ScenarioReport),
    /// Runs the triggers and reactions.
    Triggers,
    /// Takes turns in which nobody plays.
    Idle(Step),
    /// Opens a conversation among those with these ids.
    Begin(Name, Vec<Name>),
    /// Plays the next beat of a member's conversation: this one in this mode, or else one that is drawn.
    Speak {
        member: Name,
        beat: Option<Name>,
        mode: Option<Name>,
    },
    /// Expects the last step that made anything happen to have emitted this.
    Emitted(Emission),
    /// Expects a move to get this answer.
    Verdict(NamedMove, Verdict),
    /// Expects a move to be on offer, or not to be.
    Offered(NamedMove, bool),
    /// Expects a move to be the first of its initiator's plan.
    Plans(NamedMove),
    /// Expects these exchanges in this order among a pair's offers.
    Ranking([Name; 2], Vec<Name>),
}

/// A report, with its members given by their ids.
#[derive(Debug)]
pub(crate) struct ScenarioReport {
    pub name: Name,
    /// As they were written, since a report is compiled when it is made.
    pub effects: Vec<String>,
    /// The types that they write.
    pub writes: Vec<TypeId>,
    pub by: Vec<(Name, Name)>,
    pub about: Vec<(Name, Name)>,
    pub seen_by: Vec<Name>,
    pub private: bool,
}

/// A move whose members are given by their ids, so that it means the same in any run of a world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NamedMove {
    /// Who starts it.
    pub initiator: Name,
    /// Who answers.
    pub responder: Name,
    /// What they play.
    pub exchange: Name,
    /// Who fills any third roles.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<(Name, Name)>,
    /// A verdict that overrules the responder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// The id of the ambition that it is made for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ambition: Option<Name>,
}
