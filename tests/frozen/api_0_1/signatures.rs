//! The type of each function and tuple variant. These tests pass by compiling.
//!
//! Functions that return `impl Iterator` have no type to write, so the tests that use them spell
//! out their items.

use std::{io, ops::Range, path::PathBuf, sync::Arc, time::Duration};

use bevy::prelude::{Entity, Handle};
use bevy_cif::{
    AdvanceStep, Attributes, BeginConversation, Budget, Character, InSociety, Interrupt,
    LiveSociety, Member, Networks, Pace, PlayExchange, Reach, Relationships, ReportHappening,
    Rescan, Social, SocialError, SocialOffer, SocialWorld, Speak, Statuses, Traits, WorldAsset,
    cif::{
        Advanced, Aim, Cause, Change, Choice, Conversation, CustomPronouns, Day, Diagnostics, Edit,
        Error, Evaluator, Exchange, Fact, FactType, Happening, Initiative, Intent, MemberId,
        Memory, Move, Name, NamedMove, Offer, OpenConversation, Operation, Place, Planner, Played,
        Playthrough, Profile, Progress, Pronouns, Question, Reason, Report, Response, Restored,
        Rulebook, Scene, Snapshot, Society, Sources, Spoken, Step, Story, StoryEnding, StoryMove,
        StoryTurn, TestResult, Topic, Trace, Turn, Verdict, VolitionTable,
    },
};
use bevy_cif_workbench::{Workbench, WorkbenchPlugin};

type Answer<T> = Result<T, Error>;
type Roles = Vec<(Name, MemberId)>;

#[test]
fn text_keeps_its_signatures() {
    let _: fn(&Name) -> &str = Name::as_str;

    let _: fn(PathBuf) -> io::Result<Sources> = Sources::read;
    let _: fn(&mut Sources, &str, Vec<u8>) = Sources::insert;
    let _: fn(Sources, &str, String) -> Sources = Sources::with;
    let _: fn(&[u8]) -> Result<String, String> = Sources::decode;

    let _: fn(&Diagnostics) -> bool = Diagnostics::has_errors;
    let _: fn(&Place) -> &str = Place::path;
    let _: fn(&Place) -> usize = Place::line;
    let _: fn(&Place) -> usize = Place::column;
    let _: fn(&Place) -> Range<usize> = Place::range;
    let _: fn(&Place) -> &str = Place::text;
}

#[test]
fn a_rulebook_keeps_its_signatures() {
    let _: fn(Sources) -> Result<Rulebook, Diagnostics> = Rulebook::compile;
    let _: fn(&Rulebook) -> &str = Rulebook::name;
    let _: fn(&Rulebook) -> &Sources = Rulebook::sources;
    let _: fn(&Rulebook) -> &Diagnostics = Rulebook::warnings;
    let _: fn(&Rulebook) -> Diagnostics = Rulebook::lint;
    let _: fn(&Arc<Rulebook>) -> Vec<TestResult> = Rulebook::run_tests;
    let _: fn(&Rulebook) -> &[Name] = Rulebook::emotions;
    let _: fn(&Rulebook) -> &[FactType] = Rulebook::types;
    let _: for<'a> fn(&'a Rulebook, &str, usize) -> Answer<&'a FactType> = Rulebook::fact_type;
    let _: fn(&Rulebook) -> &[Intent] = Rulebook::intents;
    let _: for<'a> fn(&'a Rulebook, &Intent) -> Answer<&'a FactType> = Rulebook::type_of;
    let _: fn(&Rulebook) -> &[Exchange] = Rulebook::exchanges;
    let _: for<'a> fn(&'a Rulebook, &str) -> Answer<&'a Exchange> = Rulebook::exchange;
    let _: fn(&Rulebook) -> &[Conversation] = Rulebook::conversations;
    let _: for<'a> fn(&'a Rulebook, &str) -> Answer<&'a Conversation> = Rulebook::conversation;
    let _: fn(&Rulebook) -> &[Story] = Rulebook::stories;
    let _: for<'a> fn(&'a Rulebook, &str) -> Answer<&'a Story> = Rulebook::story;

    let _: fn(&FactType) -> usize = FactType::places;
    let _: fn(&FactType) -> bool = FactType::is_label;
}

#[test]
fn a_society_and_its_cast_keep_their_signatures() {
    let _: fn(Arc<Rulebook>, u64) -> Society = Society::new;
    let _: fn(Society, Evaluator) -> Society = Society::with_evaluator;
    let _: fn(&Society) -> &Arc<Rulebook> = Society::rulebook;
    let _: fn(&Society) -> Step = Society::step;
    let _: fn(&Society) -> i32 = Society::step;
    let _: fn(&Society) -> u64 = Society::seed;

    let _: fn(&Society, &str) -> Answer<MemberId> = Society::member;
    let _: fn(&Society, MemberId) -> bool = Society::is_on_stage;
    let _: fn(&Society, MemberId) -> bool = Society::contains;
    let _: fn(&Society, MemberId) -> Option<&Profile> = Society::profile;
    let _: fn(&Society, MemberId) -> &str = Society::name;
    let _: fn(&mut Society, Profile) -> Answer<MemberId> = Society::join;
    let _: fn(&mut Society, MemberId) -> Answer<()> = Society::leave;
    let _: fn(&mut Society, MemberId, bool) -> Answer<()> = Society::set_on_stage;
    let _: fn(&mut Society, MemberId, Profile) -> Answer<()> = Society::set_profile;

    let _: fn(Name, String) -> Profile = Profile::new;
    let _: fn([String; 5]) -> CustomPronouns = CustomPronouns::new;
}

#[test]
fn facts_and_history_keep_their_signatures() {
    let _: for<'a> fn(&'a Society, &str, MemberId, Option<MemberId>) -> Answer<Fact<'a>> =
        Society::fact;
    let _: fn(&Society) -> Vec<Fact<'_>> = Society::facts;
    let _: fn(&Society, &Fact<'_>, Step) -> Answer<i32> = Society::value_at;
    let _: fn(&mut Society, &[Edit]) -> Answer<Option<Arc<Happening>>> = Society::edit;
    let _: fn(Name, MemberId, Option<MemberId>, Operation) -> Edit = Edit::new;

    let _: fn(&Society, MemberId) -> &[Memory] = Society::memories;
    let _: fn(&Society, &Change) -> String = Society::describe;
    let _: fn(&Society, &Happening) -> String = Society::retell;
    let _: fn(&Happening, MemberId) -> bool = Happening::involves;
    let _: fn(&Happening, &str) -> Option<MemberId> = Happening::role;

    let _: fn(&mut Society, &Report<MemberId>) -> Answer<Played> = Society::report;
    let _: fn(String, Vec<String>) -> Report = Report::new;
    let _: fn(Report, Name, MemberId) -> Report = Report::by;
    let _: fn(Report, Name, MemberId) -> Report = Report::about;
    let _: fn(Report, Vec<MemberId>) -> Report = Report::seen_by;
    let _: fn(Report) -> Report = Report::private;
    let _: fn(Report, String) -> Report = Report::retold;
}

#[test]
fn questions_keep_their_signatures() {
    let _: fn(String) -> Question = Question::new;
    let _: fn(Question, Name, MemberId) -> Question = Question::with;
    let _: fn(Question, MemberId) -> Question = Question::as_known_by;
    let _: fn(Question, &Intent) -> Question = Question::intending;

    let _: fn(&Society, &Question) -> Answer<bool> = Society::holds;
    let _: fn(&Society, &Question) -> Answer<Vec<Roles>> = Society::bindings;
    let _: fn(&Society, &Question) -> Answer<Option<String>> = Society::why_false;
}

#[test]
fn decisions_keep_their_signatures() {
    let _: fn(&Society, MemberId, MemberId) -> Answer<Vec<i64>> = Society::volitions;
    let _: fn(&Society, MemberId, MemberId, &Intent) -> Answer<Vec<Reason>> =
        Society::volition_reasons;
    let _: fn(&mut VolitionTable, &Society) -> Answer<usize> = VolitionTable::update;
    let _: fn(&VolitionTable, MemberId, MemberId) -> Option<&[i64]> = VolitionTable::get;

    let _: fn(&Society, MemberId, MemberId) -> Answer<Vec<Offer<'_>>> = Society::offers;
    let _: for<'a> fn(&'a Society, MemberId, MemberId, &str) -> Answer<Vec<Offer<'a>>> =
        Society::castings;
    let _: for<'a> fn(&'a Society, &Move) -> Answer<Offer<'a>> = Society::offer;
    let _: fn(&Society, MemberId, MemberId, &str) -> Answer<Option<String>> = Society::why_not;
    let _: fn(&Society) -> Answer<Option<Move>> = Society::draw_move;
    let _: fn(&Society, MemberId, &[MemberId]) -> Answer<Option<Initiative>> = Society::initiative;

    let _: fn(&Offer<'static>) -> &'static Exchange = Offer::exchange;
    let _: fn(&Offer<'static>) -> &'static Intent = Offer::intent;
    let _: fn(&Offer<'static>) -> i64 = Offer::score;
    let _: fn(&Offer<'static>) -> MemberId = Offer::initiator;
    let _: fn(&Offer<'static>) -> MemberId = Offer::responder;
    let _: fn(&Offer<'static>) -> Roles = Offer::roles;
    let _: fn(&Offer<'static>) -> Answer<Vec<Reason>> = Offer::reasons;
    let _: fn(&Offer<'static>) -> Answer<Verdict> = Offer::verdict;
    let _: fn(&Offer<'static>) -> Answer<Response> = Offer::response;
    let _: fn(&Offer<'static>) -> Answer<Vec<Played>> = Offer::preview;
    let _: fn(&Offer<'static>) -> Move = Offer::to_move;
}

#[test]
fn turns_keep_their_signatures() {
    let _: fn(MemberId, MemberId, Name) -> Move = Move::new;
    let _: fn(Move, Name, MemberId) -> Move = Move::with;
    let _: fn(Move, Verdict) -> Move = Move::with_verdict;
    let _: fn(&Society, &Move) -> NamedMove = Society::name_move;
    let _: fn(&Society, &NamedMove) -> Answer<Move> = Society::resolve_move;

    let _: fn(&mut Society, &Move) -> Answer<Vec<Played>> = Society::play;
    let _: fn(&mut Society, Option<&str>, &str, &[(Name, MemberId)]) -> Answer<Played> =
        Society::force_outcome;
    let _: fn(&mut Society) -> Answer<Vec<Arc<Happening>>> = Society::run_triggers;
    let _: fn(&mut Society) -> Advanced = Society::advance;
    let _: fn(&mut Society, &Move) -> Answer<Turn> = Society::take_turn;
    let _: fn(&mut Society, &Move) -> Answer<Turn> = Society::take_turn_quietly;
    let _: fn(&mut Society) -> Answer<Turn> = Society::idle_turn;
}

#[test]
fn conversations_keep_their_signatures() {
    let _: fn(&Society) -> &[OpenConversation] = Society::conversations;
    let _: fn(&Society, MemberId) -> Option<&OpenConversation> = Society::conversation_of;
    let _: fn(&Society, MemberId) -> bool = Society::is_free;
    let _: fn(&Society, MemberId, &str) -> Answer<Vec<i64>> = Society::part_scores;
    let _: fn(&Society, &str, MemberId, MemberId, &str, Option<&str>) -> Answer<Option<i64>> =
        Society::beat_score;
    let _: fn(&Society, &OpenConversation) -> Answer<Vec<Choice>> = Society::choices;
    let _: fn(&mut Society, &str, &[MemberId]) -> Answer<()> = Society::begin;
    let _: fn(&mut Society, MemberId, Option<&Choice>) -> Answer<Spoken> = Society::speak;
    let _: fn(&mut Society, MemberId) -> Option<OpenConversation> = Society::interrupt;
}

#[test]
fn saves_keep_their_signatures() {
    let _: fn(&Society) -> Snapshot = Society::snapshot;
    let _: fn(Arc<Rulebook>, &Snapshot) -> Answer<Restored> = Society::restore;
    let _: fn(&Society, Arc<Rulebook>) -> Answer<Restored> = Society::reloaded;
    let _: fn(&Snapshot) -> Answer<()> = Snapshot::check;

    let _: fn(Name, u64) -> Trace = Trace::story;
    let _: fn(Vec<Name>, u64) -> Trace = Trace::free;
    let _: fn(&Trace, Vec<StoryMove>) -> Trace = Trace::with_moves;
    let _: fn(&Trace, Arc<Rulebook>) -> Answer<Playthrough> = Trace::start;
    let _: fn(&Trace) -> String = Trace::to_ron;
    let _: fn(&str, &str) -> Answer<Trace> = Trace::from_ron;
}

#[test]
fn stories_keep_their_signatures() {
    let _: fn(Society, &str) -> Answer<Playthrough> = Playthrough::new;
    let _: fn(Society) -> Playthrough = Playthrough::free;
    let _: fn(Society, Progress) -> Answer<Playthrough> = Playthrough::resume;
    let _: fn(&Playthrough) -> &Society = Playthrough::society;
    let _: fn(&mut Playthrough) -> &mut Society = Playthrough::society_mut;
    let _: fn(&Playthrough) -> &Progress = Playthrough::progress;
    let _: fn(&Playthrough) -> Option<&Story> = Playthrough::story;
    let _: fn(&Playthrough) -> Option<&Day> = Playthrough::day;
    let _: fn(&Playthrough) -> usize = Playthrough::day_index;
    let _: fn(&Playthrough) -> Option<u32> = Playthrough::turns_left;
    let _: fn(&Playthrough) -> bool = Playthrough::is_over;
    let _: fn(&Playthrough) -> Answer<Scene> = Playthrough::opening;
    let _: fn(&Playthrough) -> Option<&str> = Playthrough::tip;
    let _: fn(&Playthrough) -> Option<Move> = Playthrough::warning;
    let _: fn(&Playthrough) -> usize = Playthrough::offer_limit;
    let _: fn(&Playthrough) -> Answer<Vec<Offer<'_>>> = Playthrough::offers;
    let _: fn(&Playthrough, &str) -> Answer<Vec<bool>> = Playthrough::checks;
    let _: fn(&Playthrough) -> Answer<Vec<bool>> = Playthrough::goals_met;
    let _: fn(&Playthrough) -> Answer<Option<(&StoryEnding, Scene)>> = Playthrough::ending;
    let _: fn(&mut Playthrough, &Move) -> Answer<StoryTurn> = Playthrough::take_turn;
    let _: fn(&mut Playthrough, &StoryMove) -> Answer<Option<StoryTurn>> = Playthrough::apply;
    let _: fn(&mut Playthrough) -> Answer<()> = Playthrough::end_day;
    let _: fn(&mut Playthrough) -> Answer<()> = Playthrough::finish;

    let _: fn(&Playthrough, Aim) -> Answer<Planner> = Planner::new;
    let _: fn(Planner, u32) -> Planner = Planner::within;
    let _: fn(&Planner, usize) -> Answer<Option<Vec<StoryMove>>> = Planner::search;
    let _: fn(&Planner, usize) -> Answer<Option<Vec<StoryMove>>> = Planner::widening_search;
}

#[test]
fn tuple_variants_keep_their_contents() {
    let _: fn(Vec<Name>) -> Aim = Aim::Goals;
    let _: fn(Name) -> Aim = Aim::Ending;
    let _: fn(String) -> Aim = Aim::Condition;
    let _: fn(Name) -> Cause = Cause::Completion;
    let _: fn(Name) -> Cause = Cause::Trigger;
    let _: fn(Name) -> Cause = Cause::Report;
    let _: fn(MemberId) -> Error = Error::Absent;
    let _: fn(String) -> Error = Error::Invalid;
    let _: fn(Diagnostics) -> Error = Error::Text;
    let _: fn(Place) -> Error = Error::TooManyBindings;
    let _: fn(Move) -> Initiative = Initiative::Exchange;
    let _: fn(i32) -> Operation = Operation::Set;
    let _: fn(i32) -> Operation = Operation::Add;
    let _: fn(CustomPronouns) -> Pronouns = Pronouns::Other;
    let _: fn(NamedMove) -> StoryMove = StoryMove::Play;
    let _: fn(i64) -> Topic = Topic::Happening;
    let _: fn(MemberId) -> Topic = Topic::Member;

    let _: fn(Duration) -> Pace = Pace::RealTime;
    let _: fn(Vec<Entity>) -> Reach = Reach::Only;
    let _: fn(u64) -> Reach = Reach::Group;
    let _: fn(f32) -> Reach = Reach::Within;
    let _: fn(Entity) -> SocialError = SocialError::NotAMember;
    let _: fn(Entity) -> SocialError = SocialError::NotRunning;
    let _: fn(Error) -> SocialError = SocialError::Engine;
}

#[test]
fn a_societys_entity_keeps_its_signatures() {
    let _: fn(Sources) -> WorldAsset = WorldAsset::new;
    let _: fn(&WorldAsset) -> Result<&Arc<Rulebook>, &Diagnostics> = WorldAsset::rulebook;
    let _: fn(&WorldAsset) -> &Sources = WorldAsset::sources;
    let _: fn(Option<Duration>) -> Rescan = Rescan;

    let _: fn(Handle<WorldAsset>) -> SocialWorld = SocialWorld::new;
    let _: fn(SocialWorld, u64) -> SocialWorld = SocialWorld::with_seed;
    let _: fn(SocialWorld, Snapshot) -> SocialWorld = SocialWorld::with_snapshot;
    let _: fn(&SocialWorld) -> &Handle<WorldAsset> = SocialWorld::handle;
    let _: fn(Duration) -> Budget = Budget;

    let _: fn(&LiveSociety, MemberId) -> Option<Entity> = LiveSociety::entity;
    let _: fn(&LiveSociety, Entity) -> Result<MemberId, SocialError> = LiveSociety::member_of;
    let _: fn(&LiveSociety) -> u64 = LiveSociety::revision;
    let _: fn(&mut LiveSociety) -> &mut Society = LiveSociety::society_mut;
    let _: fn(&mut LiveSociety, Society) = LiveSociety::replace;
}

#[test]
fn a_members_components_keep_their_signatures() {
    let _: fn(String, String) -> Character = Character::new;
    let _: fn(Character, Pronouns) -> Character = Character::with_pronouns;
    let _: fn(Character, String) -> Character = Character::with_personality;
    let _: fn(&Member) -> &str = Member::id;
    let _: fn(Entity) -> InSociety = InSociety;

    let _: fn(&Traits, &str) -> bool = Traits::has;
    let _: fn(&mut Traits, &str, bool) = Traits::set;
    let _: fn(&Statuses, &str, Entity) -> bool = Statuses::has;
    let _: fn(&Statuses, &str, Option<Entity>) -> bool = Statuses::has;
    let _: fn(&mut Statuses, &str, Entity, bool) = Statuses::set;
    let _: fn(&mut Statuses, &str, Option<Entity>, bool) = Statuses::set;
    let _: fn(&Relationships, &str, Entity) -> bool = Relationships::has;
    let _: fn(&mut Relationships, &str, Entity, bool) = Relationships::set;
    let _: fn(&Networks, &str, Entity) -> Option<i32> = Networks::get;
    let _: fn(&mut Networks, &str, Entity, i32) = Networks::set;
    let _: fn(&Attributes, &str) -> Option<i32> = Attributes::get;
    let _: fn(&mut Attributes, &str, i32) = Attributes::set;
}

#[test]
fn the_system_parameter_keeps_its_signatures() {
    type Param = Social<'static, 'static>;
    type Reply<T> = Result<T, SocialError>;

    let _: fn(&Param, Entity) -> Reply<&LiveSociety> = Social::society;
    let _: fn(&Param, Entity) -> Reply<(&LiveSociety, MemberId)> = Social::member;
    let _: fn(&Param, Entity, &str) -> Reply<Entity> = Social::find;
    let _: fn(&Param, Entity, Entity) -> Reply<Vec<SocialOffer<'_>>> = Social::offers;
    let _: fn(&Param, Entity) -> Reply<Vec<Choice>> = Social::choices;
    let _: fn(&SocialOffer<'static>) -> PlayExchange = SocialOffer::play;
}

#[test]
fn requests_keep_their_signatures() {
    let _: fn(Entity, Entity, Name) -> PlayExchange = PlayExchange::new;
    let _: fn(Report<Entity>) -> ReportHappening = ReportHappening;
    let _: fn(Entity) -> AdvanceStep = AdvanceStep;
    let _: fn(Name, Vec<Entity>) -> BeginConversation = BeginConversation::new;
    let _: fn(Entity, Choice) -> Speak = Speak::chosen;
    let _: fn(Entity) -> Speak = Speak::drawn;
    let _: fn(Entity) -> Interrupt = Interrupt;
}

#[test]
fn the_workbench_keeps_its_signatures() {
    let _: fn(WorkbenchPlugin, usize) -> WorkbenchPlugin = WorkbenchPlugin::with_backups;
    let _: fn(WorkbenchPlugin, PathBuf) -> WorkbenchPlugin = WorkbenchPlugin::with_asset_folder;
    let _: fn(&Workbench) -> bool = Workbench::is_open;
    let _: fn(&mut Workbench) = Workbench::open;
    let _: fn(&mut Workbench) = Workbench::close;
}

#[test]
fn the_prelude_keeps_its_names() {
    use bevy_cif::prelude;

    macro_rules! in_prelude {
        ($($name:ident),+ $(,)?) => {
            $(let _: fn(prelude::$name) -> bevy_cif::$name = |same| same;)+
        };
    }

    in_prelude!(Attributes, Networks, Relationships, Statuses, Traits);
    in_prelude!(Autonomous, Character, InSociety, Member, Reach, Volitions);
    in_prelude!(Budget, LiveSociety, Pace, SocialWorld);
    in_prelude!(CifPlugin, CifSystems);
    in_prelude!(AdvanceStep, PlayExchange, ReportHappening);
    in_prelude!(BeginConversation, Interrupt, Speak);
    in_prelude!(BeatPlayed, ConversationEnded, ExchangePlayed);
    in_prelude!(RequestRefused, StepAdvanced, TriggerFired);
    in_prelude!(WorldBroken, WorldLoaded);

    let _: fn(prelude::Social<'static, 'static>) -> Social<'static, 'static> = |same| same;
    let _: fn(prelude::Report) -> Report = |same| same;
    let _: fn(prelude::Verdict) -> Verdict = |same| same;
}
