//! The type of each public field. These tests pass by compiling.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use bevy::prelude::Entity;
use bevy_cif::{
    AdvanceStep, BeatPlayed, BeginConversation, Budget, Character, ConversationEnded,
    ExchangePlayed, InSociety, Interrupt, PlayExchange, RankedOffer, ReportHappening,
    RequestRefused, Rescan, SocialError, Speak, StepAdvanced, TriggerFired, WorldBroken,
    WorldLoaded,
    cif::{
        Advanced, Cause, Change, Check, Choice, Conversation, CustomPronouns, Day, Diagnostic,
        Diagnostics, Direction, Edit, Exchange, Fact, FactType, Goal, Happening, Intent, Line,
        MemberId, MemberKind, Memory, Move, Name, NamedMove, Nouns, OpenConversation, Operation,
        Place, Played, Profile, Pronouns, Reason, Report, Response, Restored, Scene, Severity,
        Society, Spoken, Step, Story, StoryEnding, StoryKind, StoryMove, StoryTurn, TestResult,
        Topic, Trace, Turn, Verdict,
    },
};

macro_rules! fields {
    ($owner:ty { $($field:tt: $kind:ty,)+ }) => {
        $(let _: fn($owner) -> $kind = |owner| owner.$field;)+
    };
}

#[test]
fn a_worlds_parts_keep_their_fields() {
    fields! {
        Diagnostic {
            severity: Severity,
            message: String,
            help: Option<String>,
            place: Place,
        }
    }
    fields! {
        TestResult {
            name: Name,
            failure: Option<Diagnostic>,
        }
    }
    fields! {
        FactType {
            id: Name,
            category: Name,
            key: Name,
            direction: Direction,
            flag: bool,
            about_items: bool,
            default: i32,
            min: i32,
            max: i32,
            duration: Option<Step>,
            private: bool,
            title: Name,
            icon: Option<Name>,
            emotion: Option<Name>,
        }
    }
    fields! {
        Intent {
            key: Name,
            up: bool,
            solo: bool,
        }
    }
    fields! {
        Exchange {
            name: Name,
            about: Name,
            icon: Option<Name>,
            private: bool,
        }
    }
    fields! {
        Conversation {
            name: Name,
            about: Name,
            participants: Vec<Name>,
        }
    }
}

#[test]
fn profiles_keep_their_fields() {
    fields! {
        Profile {
            id: Name,
            name: Name,
            kind: MemberKind,
            pronouns: Pronouns,
            about: Name,
            phrases: BTreeMap<Name, Vec<Name>>,
            personality: Option<Name>,
        }
    }
    fields! {
        CustomPronouns {
            they: Name,
            them: Name,
            their: Name,
            theirs: Name,
            themself: Name,
            plural: bool,
            nouns: Nouns,
        }
    }
}

#[test]
fn facts_and_history_keep_their_fields() {
    fields! {
        Fact<'static> {
            kind: &'static FactType,
            first: MemberId,
            second: Option<MemberId>,
            value: i32,
            steps_left: Option<Step>,
        }
    }
    fields! {
        Edit {
            key: Name,
            first: MemberId,
            second: Option<MemberId>,
            operation: Operation,
        }
    }
    fields! {
        Happening {
            id: i64,
            step: Step,
            cause: Cause,
            roles: Vec<(Name, MemberId)>,
            witnesses: Vec<MemberId>,
            changes: Vec<Change>,
            topics: Vec<(Name, Topic)>,
        }
    }
    fields! {
        Change {
            key: Name,
            first: MemberId,
            second: Option<MemberId>,
            from: i32,
            to: i32,
        }
    }
    fields! {
        Memory {
            happening: Arc<Happening>,
            source: Option<MemberId>,
        }
    }
    fields! {
        Restored {
            society: Society,
            notes: Vec<String>,
        }
    }
}

#[test]
fn moves_and_their_results_keep_their_fields() {
    fields! {
        Reason {
            weight: i64,
            text: String,
            rule: Option<Name>,
            tag: Option<Name>,
            place: Option<Place>,
        }
    }
    fields! {
        Response {
            verdict: Verdict,
            score: i64,
            threshold: i64,
            reasons: Vec<Reason>,
        }
    }
    fields! {
        Move {
            initiator: MemberId,
            responder: MemberId,
            exchange: Name,
            roles: Vec<(Name, MemberId)>,
            verdict: Option<Verdict>,
        }
    }
    fields! {
        NamedMove {
            initiator: Name,
            responder: Name,
            exchange: Name,
            roles: Vec<(Name, Name)>,
            verdict: Option<Verdict>,
        }
    }
    fields! {
        Played {
            happening: Arc<Happening>,
            scene: Scene,
            response: Option<Response>,
            lineage: Vec<Name>,
        }
    }
    fields! {
        Scene {
            lines: Vec<Line>,
        }
    }
    fields! {
        Line {
            speaker: Option<MemberId>,
            speaker_name: Name,
            addressee: Option<MemberId>,
            emotion: Option<Name>,
            text: String,
        }
    }
    fields! {
        Turn {
            played: Vec<Played>,
            triggered: Vec<Arc<Happening>>,
            advanced: Advanced,
        }
    }
    fields! {
        Advanced {
            expired: Option<Arc<Happening>>,
            timed_out: Vec<OpenConversation>,
        }
    }
}

#[test]
fn conversations_keep_their_fields() {
    fields! {
        OpenConversation {
            name: Name,
            participants: Vec<MemberId>,
            roles: Vec<(Name, MemberId)>,
            last_beat: Option<Name>,
            chooser: MemberId,
            refused: bool,
        }
    }
    fields! {
        Choice {
            beat: Name,
            title: String,
            mode: Option<Name>,
            antithetical: bool,
            score: i64,
            reasons: Vec<Reason>,
        }
    }
    fields! {
        Spoken {
            played: Vec<Played>,
            ended: bool,
        }
    }
}

#[test]
fn stories_keep_their_fields() {
    fields! {
        Story {
            id: Name,
            title: Name,
            about: Name,
            kind: StoryKind,
            star: Option<Name>,
            after: Vec<Name>,
            offers: usize,
            days: Vec<Day>,
            goals: Vec<Goal>,
            endings: Vec<StoryEnding>,
        }
    }
    fields! {
        Day {
            title: Name,
            setting: Name,
            cast: Vec<Name>,
            turns: u32,
        }
    }
    fields! {
        Goal {
            id: Name,
            title: Name,
            hint: Option<Name>,
            checks: Vec<Check>,
        }
    }
    fields! {
        Check {
            text: Name,
        }
    }
    fields! {
        StoryEnding {
            id: Name,
            title: Name,
            goals: Vec<usize>,
        }
    }
    fields! {
        StoryTurn {
            turn: Turn,
            unasked: Option<Turn>,
            posts: Vec<Line>,
        }
    }
    fields! {
        Trace {
            story: Option<Name>,
            cast: Vec<Name>,
            seed: u64,
            moves: Vec<StoryMove>,
        }
    }
}

#[test]
fn components_and_resources_keep_their_fields() {
    fields! {
        Character {
            id: String,
            name: String,
            on_stage: bool,
            pronouns: Pronouns,
            personality: Option<String>,
        }
    }
    fields! {
        RankedOffer {
            request: PlayExchange,
            score: i64,
        }
    }
    fields! {
        InSociety {
            0: Entity,
        }
    }
    fields! {
        Budget {
            0: Duration,
        }
    }
    fields! {
        Rescan {
            0: Option<Duration>,
        }
    }
}

#[test]
fn requests_keep_their_fields() {
    fields! {
        PlayExchange {
            initiator: Entity,
            responder: Entity,
            exchange: Name,
            roles: Vec<(Name, Entity)>,
            verdict: Option<Verdict>,
        }
    }
    fields! {
        BeginConversation {
            name: Name,
            participants: Vec<Entity>,
        }
    }
    fields! {
        Speak {
            participant: Entity,
            choice: Option<Choice>,
        }
    }
    fields! {
        ReportHappening {
            0: Report<Entity>,
        }
    }
    fields! {
        AdvanceStep {
            0: Entity,
        }
    }
    fields! {
        Interrupt {
            0: Entity,
        }
    }
}

#[test]
fn events_keep_their_fields() {
    fields! {
        WorldLoaded {
            society: Entity,
            reloaded: bool,
            notes: Vec<String>,
        }
    }
    fields! {
        WorldBroken {
            society: Entity,
            diagnostics: Diagnostics,
        }
    }
    fields! {
        ExchangePlayed {
            society: Entity,
            initiator: Entity,
            responder: Entity,
            played: Played,
        }
    }
    fields! {
        BeatPlayed {
            society: Entity,
            played: Played,
        }
    }
    fields! {
        ConversationEnded {
            society: Entity,
            name: Name,
            participants: Vec<Entity>,
        }
    }
    fields! {
        TriggerFired {
            society: Entity,
            happening: Arc<Happening>,
        }
    }
    fields! {
        StepAdvanced {
            society: Entity,
            step: Step,
            advanced: Advanced,
        }
    }
    fields! {
        RequestRefused {
            society: Option<Entity>,
            error: SocialError,
        }
    }
}
