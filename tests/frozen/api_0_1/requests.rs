//! What a game asks of the plugin, and the events that answer.

use std::time::Duration;

use bevy::{prelude::Entity, time::TimeUpdateStrategy};
use bevy_cif::{
    AdvanceStep, Autonomous, BeatPlayed, BeginConversation, Budget, ConversationEnded,
    ExchangePlayed, Interrupt, Pace, PlayExchange, Reach, Relationships, ReportHappening,
    RequestRefused, SocialError, Speak, Statuses, StepAdvanced, TriggerFired,
    cif::{Cause, Error, Name, Report, Verdict},
};

use super::game::Game;

#[test]
fn members_are_found_by_id_and_by_entity() {
    let mut game = Game::start();
    let society = game.society;
    let stranger = game.app.world_mut().spawn_empty().id();

    game.ask(|social| {
        assert_eq!(social.society(society).unwrap().step(), 0);

        let ivy = social.find(society, "ivy").unwrap();
        let (live, member) = social.member(ivy).unwrap();
        assert_eq!(live.entity(member), Some(ivy));

        let no_society = social.society(stranger).err();
        assert!(matches!(no_society, Some(SocialError::NotRunning(it)) if it == stranger));

        let no_member = social.member(stranger).err();
        assert!(matches!(no_member, Some(SocialError::NotAMember(it)) if it == stranger));

        let no_id = social.find(society, "nobody").unwrap_err();
        assert!(matches!(no_id, SocialError::Engine(Error::Unknown { .. })));
    });
}

#[test]
fn playing_an_offer_brings_its_events() {
    let mut game = Game::start();
    let ivy = game.find("ivy");
    let sam = game.find("sam");
    let leeks = game.find("leeks");
    let request = game.ask(|social| {
        let best = social.offers(ivy, sam).unwrap()[0];
        assert_eq!(best.score(), 5);
        best.play()
    });
    assert_eq!(request.roles, [(Name::from("crop"), leeks)]);
    game.request(request);

    let played = game.next::<ExchangePlayed>();
    assert_eq!(played.society, game.society);
    assert_eq!([played.initiator, played.responder], [ivy, sam]);
    assert_eq!(played.scene.lines[0].text, "Have some leeks, Sam.");

    let fired = game.next::<TriggerFired>();
    assert_eq!(fired.cause, Cause::Trigger(Name::from("Pride")));
    assert!(game.get::<Statuses>(ivy).has("proud", None));

    let stepped = game.next::<StepAdvanced>();
    assert_eq!(stepped.step, 1);
    assert!(stepped.advanced.expired.is_none());
}

#[test]
fn a_request_can_overrule_the_responder() {
    let mut game = Game::start();
    let ivy = game.find("ivy");
    let ren = game.find("ren");
    let mut request = PlayExchange::new(ivy, ren, "Befriend");
    request.verdict = Some(Verdict::Accept);

    game.request(request);
    assert!(game.get::<Relationships>(ren).has("friends", ivy));
}

#[test]
fn a_request_that_cannot_be_met_is_refused() {
    let mut game = Game::start();
    let ivy = game.find("ivy");
    let sam = game.find("sam");
    game.request(PlayExchange::new(sam, ivy, "Share"));

    let refused = game.next::<RequestRefused>();
    assert_eq!(refused.society, Some(game.society));
    assert!(matches!(
        refused.error,
        SocialError::Engine(Error::NotOnOffer { .. })
    ));
    assert_eq!(game.live().step(), 0);
}

#[test]
fn a_report_runs_the_triggers_and_takes_no_step() {
    let mut game = Game::start();
    let sam = game.find("sam");
    let ren = game.find("ren");
    let report: Report<Entity> = Report::new("weeding", ["helped(helper, other)"])
        .by("helper", sam)
        .about("other", ren);

    game.request(ReportHappening(report));
    assert_eq!(game.take::<TriggerFired>().len(), 1);
    assert!(game.get::<Statuses>(sam).has("proud", None));
    assert_eq!(game.live().step(), 0);
}

#[test]
fn a_conversation_is_played_to_its_end() {
    let mut game = Game::start();
    let ivy = game.find("ivy");
    let sam = game.find("sam");
    game.request(BeginConversation::new("Haggle", [ivy, sam]));
    game.request(Speak::drawn(ivy));
    assert_eq!(game.next::<BeatPlayed>().scene.lines[0].text, "Seeds?");
    assert!(game.ask(|social| social.choices(ivy).unwrap().is_empty()));

    let buy = game.ask(|social| social.choices(sam).unwrap().remove(0));
    game.request(Speak::chosen(sam, buy));
    assert_eq!(game.take::<BeatPlayed>().len(), 2);

    let ended = game.next::<ConversationEnded>();
    assert_eq!(ended.name, "Haggle");
    assert_eq!(ended.participants, [ivy, sam]);
}

#[test]
fn a_conversation_can_be_interrupted() {
    let mut game = Game::start();
    let ivy = game.find("ivy");
    let sam = game.find("sam");
    game.request(BeginConversation::new("Haggle", [ivy, sam]));
    game.request(Interrupt(sam));

    assert_eq!(game.take::<ConversationEnded>().len(), 1);
    assert!(game.live().conversations().is_empty());
}

#[test]
fn at_a_manual_pace_steps_wait_to_be_asked_for() {
    let mut game = Game::start();
    let society = game.society;
    let ivy = game.find("ivy");
    let sam = game.find("sam");
    game.insert(society, Pace::Manual);

    game.request(PlayExchange::new(ivy, sam, "Share"));
    assert_eq!(game.take::<ExchangePlayed>().len(), 1);
    assert_eq!(game.live().step(), 0);

    game.request(AdvanceStep(society));
    assert_eq!(game.live().step(), 1);
}

#[test]
fn in_real_time_steps_pass_unasked() {
    let mut game = Game::start();
    let society = game.society;
    let frame = Duration::from_millis(50);
    game.app
        .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    game.insert(society, Pace::RealTime(frame * 2));

    assert_eq!(game.next::<StepAdvanced>().step, 1);
    assert_eq!(game.next::<StepAdvanced>().step, 2);
}

#[test]
fn an_autonomous_character_acts_even_on_a_tight_budget() {
    let mut game = Game::start();
    let society = game.society;
    let ivy = game.find("ivy");
    let sam = game.find("sam");
    game.insert(society, Budget(Duration::from_millis(1)));
    game.insert(ivy, (Autonomous, Reach::Only(vec![sam])));

    game.request(AdvanceStep(society));
    let played = game.next::<ExchangePlayed>();
    assert_eq!([played.initiator, played.responder], [ivy, sam]);
}
