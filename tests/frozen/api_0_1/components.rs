//! Societies and their members as entities.

use std::any::TypeId;

use bevy::prelude::*;
use bevy_cif::{
    AdvanceStep, Attributes, Autonomous, Budget, Cast, Character, CifSystems, InSociety,
    LiveSociety, Member, Networks, Pace, PlayExchange, RankedOffer, Reach, Relationships, Rescan,
    SocialWorld, Statuses, Traits, Volitions, WorldAsset, WorldBroken, WorldLoaded,
    cif::{Pronouns, Society},
};

use super::{
    fixture::{EXTRA_RULE, MISTAKE, SEED, between, sources, sources_with},
    game::Game,
};

#[test]
fn each_member_gets_an_entity() {
    let game = Game::start();
    let sam = game.find("sam");
    assert_eq!(game.live().seed(), SEED);
    assert_eq!(game.get::<Member>(sam).id(), "sam");
    assert_eq!(*game.get::<InSociety>(sam), InSociety(game.society));
    assert_eq!(*game.get::<Pace>(game.society), Pace::Turns);

    let expected = Character::new("sam", "Sam")
        .with_pronouns(Pronouns::He)
        .with_personality("dozy");
    assert_eq!(*game.get::<Character>(sam), expected);

    let cast: Vec<Entity> = game.get::<Cast>(game.society).iter().collect();
    assert_eq!(cast.len(), 5);
    assert!(cast.contains(&sam));
}

#[test]
fn components_show_the_authored_facts() {
    let game = Game::start();
    let ivy = game.find("ivy");
    let sam = game.find("sam");
    let leeks = game.find("leeks");
    assert!(game.get::<Traits>(ivy).has("generous"));
    assert!(game.get::<Statuses>(ivy).has("grows", leeks));
    assert!(!game.get::<Relationships>(ivy).has("friends", sam));
    assert_eq!(game.get::<Networks>(ivy).get("trust", sam), Some(50));
    assert_eq!(game.get::<Attributes>(ivy).get("seeds"), Some(5));
    assert_eq!(game.get::<Attributes>(ivy).get("nonsense"), None);
}

#[test]
fn writes_to_components_reach_the_society() {
    let mut game = Game::start();
    let sam = game.find("sam");
    let ren = game.find("ren");
    game.edit::<Traits>(ren).set("gruff", false);
    game.edit::<Traits>(ren).set("generous", true);
    game.edit::<Statuses>(ren).set("proud", None, true);
    game.edit::<Relationships>(ren).set("friends", sam, true);
    game.edit::<Networks>(ren).set("trust", sam, 500);
    game.edit::<Attributes>(ren).set("seeds", 3);
    game.app.update();
    assert_eq!(between(game.live(), "trust", "ren", "sam"), 100);

    let traits: Vec<&str> = game.get::<Traits>(ren).iter().collect();
    assert_eq!(traits, ["generous"]);

    let statuses: Vec<(&str, Option<Entity>)> = game.get::<Statuses>(ren).iter().collect();
    assert_eq!(statuses, [("proud", None)]);

    let mirrored: Vec<(&str, Entity)> = game.get::<Relationships>(sam).iter().collect();
    assert_eq!(mirrored, [("friends", ren)]);

    let clamped: Vec<(&str, Entity, i32)> = game.get::<Networks>(ren).iter().collect();
    assert_eq!(clamped, [("trust", sam, 100)]);

    let attributes: Vec<(&str, i32)> = game.get::<Attributes>(ren).iter().collect();
    assert!(attributes.contains(&("seeds", 3)));
}

#[test]
fn a_spawned_character_joins_and_a_despawned_one_leaves() {
    let mut game = Game::start();
    let newcomer = (
        Character::new("pip", "Pip"),
        Traits::from_iter(["generous"]),
        InSociety(game.society),
    );
    let pip = game.app.world_mut().spawn(newcomer).id();
    game.app.update();

    let member = game.live().member_of(pip).unwrap();
    assert_eq!(game.live().fact("generous", member, None).unwrap().value, 1);

    game.edit::<Character>(pip).on_stage = false;
    game.app.update();
    assert!(!game.live().is_on_stage(member));

    game.app.world_mut().entity_mut(pip).despawn();
    game.app.update();
    assert!(!game.live().contains(member));
}

#[test]
fn volitions_rank_offers_toward_those_within_reach() {
    let mut game = Game::start();
    let ivy = game.find("ivy");
    let sam = game.find("sam");
    let ren = game.find("ren");
    game.insert(ivy, GlobalTransform::from_xyz(0.0, 0.0, 0.0));
    game.insert(sam, GlobalTransform::from_xyz(1.0, 0.0, 0.0));
    game.insert(ren, GlobalTransform::from_xyz(9.0, 0.0, 0.0));
    game.insert(sam, Reach::Group(1));

    for reach in [Reach::Only(vec![sam]), Reach::Group(1), Reach::Within(2.0)] {
        game.insert(ivy, (reach, Volitions::default()));
        game.app.update();

        let volitions = game.get::<Volitions>(ivy);
        let toward_sam: Vec<&RankedOffer> = volitions.toward(sam).collect();
        assert_eq!(toward_sam.len(), 2);
        assert_eq!(volitions.toward(ren).count(), 0);
        assert_eq!(volitions[0].score, 5);
        assert_eq!(volitions[0].request.exchange, "Share");
        assert_eq!(volitions[0].responder, sam);
    }
}

#[test]
fn a_direct_change_shows_and_can_be_undone() {
    let mut game = Game::start();
    let society = game.society;
    let ren = game.find("ren");
    let member = game.live().member_of(ren).unwrap();
    let earlier = Society::clone(game.live());
    let revision = game.live().revision();

    game.edit::<LiveSociety>(society)
        .society_mut()
        .set_on_stage(member, false)
        .unwrap();
    game.app.update();
    assert!(game.live().revision() > revision);
    assert!(!game.get::<Character>(ren).on_stage);

    game.edit::<LiveSociety>(society).replace(earlier);
    game.app.update();
    assert!(game.get::<Character>(ren).on_stage);
}

#[test]
fn a_snapshot_resumes_in_another_app() {
    let mut first = Game::start();
    let befriend = PlayExchange::new(first.find("ivy"), first.find("sam"), "Befriend");
    first.request(befriend);
    let snapshot = first.live().snapshot();

    let second = Game::start_with(|world| world.with_snapshot(snapshot));
    let ivy = second.find("ivy");
    let sam = second.find("sam");
    assert_eq!(second.live().step(), 1);
    assert!(second.get::<Relationships>(sam).has("friends", ivy));
}

fn replace_world(game: &mut Game, asset: WorldAsset) {
    let id = game.get::<SocialWorld>(game.society).handle().id();
    let mut assets = game.app.world_mut().resource_mut::<Assets<WorldAsset>>();
    assets.insert(id, asset).unwrap();
}

#[test]
fn an_edited_world_is_taken_up() {
    let mut game = Game::start();
    let edited = WorldAsset::new(sources_with(EXTRA_RULE));
    assert_eq!(edited.rulebook().unwrap().name(), "Allotments");
    replace_world(&mut game, edited);

    let loaded = game.next::<WorldLoaded>();
    assert!(loaded.reloaded);
    assert!(loaded.notes.is_empty());
    assert_eq!(game.live().rulebook().sources(), &sources_with(EXTRA_RULE));
}

#[test]
fn a_broken_world_leaves_the_last_good_one_running() {
    let mut game = Game::start();
    let broken = WorldAsset::new(sources_with(MISTAKE));
    assert!(broken.rulebook().is_err());
    assert_eq!(broken.sources(), &sources_with(MISTAKE));
    replace_world(&mut game, broken);

    let report = game.next::<WorldBroken>();
    assert_eq!(report.event_target(), game.society);
    assert!(report.diagnostics.has_errors());
    assert_eq!(game.live().rulebook().sources(), &sources());
}

#[test]
fn folders_are_rescanned_by_default() {
    let game = Game::start();
    assert!(game.app.world().resource::<Rescan>().0.is_some());
}

#[test]
fn the_stages_of_a_turn_run_in_order() {
    #[derive(Resource, Default)]
    struct Ran(Vec<CifSystems>);

    let stages = [
        CifSystems::Gather,
        CifSystems::Play,
        CifSystems::Triggers,
        CifSystems::Advance,
        CifSystems::Volitions,
        CifSystems::Publish,
    ];
    let mut game = Game::start();
    game.app.init_resource::<Ran>();
    for stage in stages.into_iter().rev() {
        let note = move |mut ran: ResMut<Ran>| ran.0.push(stage);
        game.app.add_systems(PostUpdate, note.in_set(stage));
    }

    let step = AdvanceStep(game.society);
    game.request(step);
    assert_eq!(game.app.world().resource::<Ran>().0, stages);
}

#[test]
fn components_are_registered_for_reflection() {
    let with_defaults = [
        TypeId::of::<Attributes>(),
        TypeId::of::<Networks>(),
        TypeId::of::<Relationships>(),
        TypeId::of::<Statuses>(),
        TypeId::of::<Traits>(),
        TypeId::of::<Volitions>(),
    ];
    let others = [
        TypeId::of::<Autonomous>(),
        TypeId::of::<Budget>(),
        TypeId::of::<Cast>(),
        TypeId::of::<Character>(),
        TypeId::of::<InSociety>(),
        TypeId::of::<Member>(),
        TypeId::of::<Pace>(),
        TypeId::of::<Reach>(),
    ];
    let game = Game::start();
    let registry = game.app.world().resource::<AppTypeRegistry>().read();

    for id in with_defaults {
        assert!(registry.get_type_data::<ReflectDefault>(id).is_some());
    }
    for id in with_defaults.into_iter().chain(others) {
        assert!(registry.get_type_data::<ReflectComponent>(id).is_some());
    }
}
