//! The traits that each type implements, and the variants of enums. These tests pass by compiling.

use std::{
    borrow::Borrow,
    fmt::{Debug, Display},
    hash::Hash,
    ops::Deref,
    panic::{RefUnwindSafe, UnwindSafe},
    sync::Arc,
};

use bevy::{
    ecs::{
        component::Mutable,
        relationship::{Relationship, RelationshipTarget},
        system::ReadOnlySystemParam,
    },
    prelude::{Asset, Component, Entity, EntityEvent, Event, Plugin, Resource, SystemSet},
    reflect::{FromReflect, Reflectable, enums::Enum, structs::Struct, tuple_struct::TupleStruct},
};
use bevy_cif::{
    AdvanceStep, Attributes, Autonomous, BeatPlayed, BeginConversation, Budget, Cast, Character,
    CifPlugin, CifSystems, ConversationEnded, ExchangePlayed, InSociety, Interrupt, LiveSociety,
    Member, Networks, Pace, PlayExchange, RankedOffer, Reach, Relationships, ReportHappening,
    RequestRefused, Rescan, Social, SocialError, SocialOffer, SocialWorld, Speak, Statuses,
    StepAdvanced, Traits, TriggerFired, Volitions, WorldAsset, WorldBroken, WorldLoaded,
    cif::{
        Advanced, Aim, Cause, Change, Check, Choice, Conversation, CustomPronouns, Day, Diagnostic,
        Diagnostics, Direction, Edit, Error, Evaluator, Exchange, Fact, FactType, Goal, Happening,
        Initiative, Intent, Line, MemberId, MemberKind, Memory, Move, Name, NamedMove, Nouns,
        Offer, OpenConversation, Operation, Place, Planner, Played, Playthrough, Profile, Progress,
        Pronouns, Question, Reason, Report, Response, Restored, Rulebook, Scene, Severity,
        Snapshot, Society, Sources, Spoken, Story, StoryEnding, StoryKind, StoryMove, StoryTurn,
        TestResult, Topic, Trace, Turn, Verdict, VolitionTable,
    },
};
use bevy_cif_workbench::{Workbench, WorkbenchPlugin};
use serde::{Serialize, de::DeserializeOwned};

macro_rules! implements {
    ($($kind:ty),+ => $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$kind>();)+
    }};
}

#[test]
fn the_cores_types_cross_threads_and_panics() {
    implements! {
        Advanced, Aim, Cause, Change, Check, Choice, Conversation, CustomPronouns, Day,
        Diagnostic, Diagnostics, Direction, Edit, Error, Evaluator, Exchange, Fact<'static>,
        FactType, Goal, Happening, Initiative, Intent, Line, MemberId, MemberKind, Memory, Move,
        Name, NamedMove, Nouns, Offer<'static>, OpenConversation, Operation, Place, Planner,
        Played, Playthrough, Profile, Progress, Pronouns, Question, Reason, Report, Response,
        Restored, Rulebook, Scene, Severity, Snapshot, Society, Sources, Spoken, Story,
        StoryEnding, StoryKind, StoryMove, StoryTurn, TestResult, Topic, Trace, Turn, Verdict,
        VolitionTable
        => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe
    }
}

#[test]
fn the_cores_types_clone_and_print() {
    implements! {
        Advanced, Aim, Cause, Change, Choice, CustomPronouns, Diagnostic, Diagnostics,
        Direction, Edit, Error, Evaluator, Fact<'static>, FactType, Happening, Initiative,
        Intent, Line, MemberId, MemberKind, Memory, Move, Name, NamedMove, Nouns,
        Offer<'static>, OpenConversation, Operation, Place, Planner, Played, Playthrough,
        Profile, Progress, Pronouns, Question, Reason, Report, Response, Restored, Scene,
        Severity, Snapshot, Society, Sources, Spoken, StoryKind, StoryMove, StoryTurn,
        TestResult, Topic, Trace, Turn, Verdict, VolitionTable
        => Clone
    }
    implements! {
        Direction, Evaluator, Fact<'static>, MemberId, MemberKind, Nouns, Offer<'static>,
        Operation, Severity, StoryKind, Topic, Verdict
        => Copy
    }
    implements! {
        Advanced, Aim, Cause, Change, Check, Choice, Conversation, CustomPronouns, Day,
        Diagnostic, Diagnostics, Direction, Edit, Error, Evaluator, Exchange, Fact<'static>,
        FactType, Goal, Happening, Initiative, Intent, Line, MemberId, MemberKind, Memory, Move,
        Name, NamedMove, Nouns, Offer<'static>, OpenConversation, Operation, Place, Planner,
        Played, Playthrough, Profile, Progress, Pronouns, Question, Reason, Report, Response,
        Restored, Rulebook, Scene, Severity, Snapshot, Society, Sources, Spoken, Story,
        StoryEnding, StoryKind, StoryMove, StoryTurn, TestResult, Topic, Trace, Turn, Verdict
        => Debug
    }
    implements! {
        Diagnostic, Diagnostics, Error, Intent, Line, MemberId, Name, Place, Scene, Verdict
        => Display
    }
    implements! {
        Advanced, Diagnostics, Evaluator, Name, Progress, Pronouns, Scene, Sources, Turn,
        VolitionTable
        => Default
    }
}

#[test]
fn the_cores_types_compare() {
    implements! {
        Aim, Cause, Change, CustomPronouns, Edit, Happening, Initiative, Intent, Memory,
        OpenConversation, Profile, Progress, Pronouns, Snapshot, Sources, Topic, Trace
        => PartialEq
    }
    implements! {
        Direction, Evaluator, Line, MemberKind, Move, NamedMove, Nouns, Operation, Scene,
        StoryMove
        => Eq
    }
    implements! { Severity, StoryKind => Ord }
    implements! { MemberId, Name, Verdict => Ord + Hash }
}

#[test]
fn the_cores_types_serialise() {
    implements! {
        Cause, Change, CustomPronouns, Direction, Happening, MemberId, MemberKind, Name,
        NamedMove, Nouns, OpenConversation, Profile, Progress, Pronouns, Snapshot, StoryKind,
        StoryMove, Topic, Trace, Verdict
        => Serialize + DeserializeOwned
    }
}

#[test]
fn the_cores_types_convert() {
    implements! { Name => for<'a> From<&'a str> + From<String> }
    implements! { Name => Deref<Target = str> + Borrow<str> }
    implements! { Name => PartialEq<str> + for<'a> PartialEq<&'a str> }
    implements! { Diagnostics => Deref<Target = [Diagnostic]> + FromIterator<Diagnostic> }
    implements! { Diagnostics, Error => std::error::Error }
    implements! { Error => From<Diagnostics> }
}

#[test]
fn the_plugins_types_cross_threads_and_panics() {
    implements! {
        AdvanceStep, Attributes, Autonomous, BeatPlayed, BeginConversation, Budget, Cast,
        Character, CifPlugin, CifSystems, ConversationEnded, ExchangePlayed, InSociety,
        Interrupt, Member, Networks, Pace, PlayExchange, RankedOffer, Reach, Relationships,
        ReportHappening, RequestRefused, Rescan, SocialError, Speak, Statuses, StepAdvanced,
        Traits, TriggerFired, Volitions, WorldAsset, WorldBroken, WorldLoaded, Report<Entity>,
        WorkbenchPlugin
        => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe
    }
    implements! {
        LiveSociety, Social<'static, 'static>, SocialOffer<'static>, Workbench
        => Send + Sync + Unpin
    }
    implements!(SocialWorld => Send + Sync);
}

#[test]
fn the_plugins_types_clone_print_and_compare() {
    implements! {
        AdvanceStep, Attributes, Autonomous, BeatPlayed, BeginConversation, Budget, Character,
        CifSystems, ConversationEnded, ExchangePlayed, InSociety, Interrupt, Member, Networks,
        Pace, PlayExchange, RankedOffer, Reach, Relationships, ReportHappening, RequestRefused,
        Rescan, SocialError, SocialWorld, Speak, Statuses, StepAdvanced, Traits, TriggerFired,
        Volitions, WorldBroken, WorldLoaded, Report<Entity>, WorkbenchPlugin
        => Clone + Debug
    }
    implements! { Cast, WorldAsset => Debug }
    implements! {
        AdvanceStep, Autonomous, Budget, CifSystems, InSociety, Interrupt, Pace, Rescan,
        SocialOffer<'static>
        => Copy
    }
    implements! {
        Attributes, Autonomous, Networks, Pace, Relationships, Rescan, Statuses, Traits,
        Volitions, WorkbenchPlugin
        => Default
    }
    implements! { Character, Pace, PlayExchange, RankedOffer, Reach => PartialEq }
    implements! { InSociety => Eq }
    implements! { CifSystems => Eq + Hash }
}

#[test]
fn the_plugins_types_convert() {
    implements! { LiveSociety => Deref<Target = Society> }
    implements! { SocialOffer<'static> => Deref<Target = Offer<'static>> }
    implements! { Volitions => Deref<Target = Vec<RankedOffer>> }
    implements! { RankedOffer => Deref<Target = PlayExchange> }
    implements! { BeatPlayed, ExchangePlayed => Deref<Target = Played> }
    implements! { TriggerFired => Deref<Target = Arc<Happening>> }
    implements! { Traits => FromIterator<String> + FromIterator<&'static str> }
    implements! { SocialError => std::error::Error + From<Error> }
}

#[test]
fn the_plugins_types_keep_their_parts_in_an_app() {
    implements! { CifPlugin, WorkbenchPlugin => Plugin }
    implements! { CifSystems => SystemSet }
    implements! { Social<'static, 'static> => ReadOnlySystemParam }
    implements! { WorldAsset => Asset }
    implements! { Rescan, Workbench => Resource + Component<Mutability = Mutable> }
    implements! {
        Attributes, Autonomous, Budget, Character, LiveSociety, Networks, Pace, Reach,
        Relationships, Statuses, Traits, Volitions
        => Component<Mutability = Mutable>
    }
    implements! { Member, SocialWorld => Component }
    implements! { InSociety => Relationship<RelationshipTarget = Cast> }
    implements! { Cast => RelationshipTarget<Relationship = InSociety> }
    implements! {
        AdvanceStep, BeginConversation, Interrupt, PlayExchange, ReportHappening,
        RequestRefused, Speak
        => Event
    }
    implements! {
        BeatPlayed, ConversationEnded, ExchangePlayed, StepAdvanced, TriggerFired, WorldBroken,
        WorldLoaded
        => EntityEvent
    }
}

#[test]
fn components_reflect() {
    implements! {
        Attributes, Autonomous, Budget, Cast, Character, InSociety, Member, Networks, Pace,
        Reach, Relationships, Statuses, Traits, Volitions
        => Reflectable + FromReflect
    }
    implements! { Character => Struct }
    implements! { Budget, InSociety => TupleStruct }
    implements! { Pace, Reach => Enum }
}

#[test]
fn closed_enums_gain_no_variants() {
    let _: fn(Verdict) = |verdict| match verdict {
        Verdict::Accept | Verdict::Neutral | Verdict::Reject => {}
    };
    let _: fn(Direction) = |direction| match direction {
        Direction::Undirected | Direction::Directed | Direction::Reciprocal => {}
    };
}

#[test]
fn open_enums_keep_their_unit_variants() {
    let _ = [Cause::Authored, Cause::Expiry, Cause::Edit, Cause::Hearsay];
    let _ = [Evaluator::Fast, Evaluator::Plain];
    let _ = [MemberKind::Character, MemberKind::Thing, MemberKind::Item];
    let _ = [Nouns::He, Nouns::She, Nouns::They];
    let _ = [Pace::Turns, Pace::Manual];
    let _ = [Pronouns::He, Pronouns::She, Pronouns::They, Pronouns::It];
    let _ = [Severity::Error, Severity::Warning];
    let _ = [StoryKind::Tutorial, StoryKind::Puzzle, StoryKind::Campaign];
    let _ = StoryMove::EndDay;
}
