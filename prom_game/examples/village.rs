//! Walk about a village, talk, steal something and watch the rumour spread.
//!
//! Run it with `cargo run --example village`. Edits to `assets/worlds/village` apply as it runs.

use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    time::Duration,
};

use bevy::prelude::*;
use bevy_cif::{cif::MemberId, prelude::*};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

/// Each place's id and centre, and what there is to steal there, from whom.
const PLACES: [(&str, Vec2, &str, &str); 3] = [
    ("bakery", Vec2::new(-270.0, 170.0), "a pie", "baker"),
    ("forge", Vec2::new(270.0, 170.0), "a horseshoe", "smith"),
    ("square", Vec2::new(0.0, -180.0), "the poor box", "priest"),
];
const PLACE_SIZE: Vec2 = Vec2::new(340.0, 280.0);
/// Whose art each character borrows, in order of arrival.
const LOOKS: [&str; 9] = [
    "wren", "marisol", "dario", "amadou", "tobias", "ash", "felix", "noor", "milo",
];
const NEWCOMERS: [&str; 3] = ["Pip", "Sorrel", "Quill"];
const ART_SCALE: f32 = 0.14;
const TALKING_DISTANCE: f32 = 90.0;
const PANEL_WIDTH: f32 = 380.0;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, EguiPlugin::default(), CifPlugin))
        .insert_resource(ClearColor(Color::srgb(0.33, 0.47, 0.29)))
        .init_resource::<Transcript>()
        .add_systems(Startup, start)
        .add_systems(
            Update,
            (
                build_places,
                dress_people,
                steer,
                walk,
                keep_whereabouts,
                mark_who_knows,
            )
                .chain(),
        )
        .add_systems(EguiPrimaryContextPass, panel)
        .add_observer(send_on_errands)
        .add_observer(|it: On<ExchangePlayed>, mut said: ResMut<Transcript>| {
            said.overheard.push(it.scene.to_string())
        })
        .add_observer(note_beat)
        .run()
}

/// Its ground, and its row of [`PLACES`].
#[derive(Component)]
struct Place(Rect, usize);

/// Where someone is walking to.
#[derive(Component)]
struct Goal(Vec2);

#[derive(Component)]
struct Player;

#[derive(Resource, Default)]
struct Transcript {
    /// The player's latest conversation.
    own: Vec<String>,
    overheard: Vec<String>,
}

#[derive(serde::Deserialize)]
struct Look {
    head: (f32, f32),
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, Transform::from_xyz(PANEL_WIDTH / 2.0, 0.0, 0.0)));
    let village = SocialWorld::new(assets.load("worlds/village/world.ron"));
    commands.spawn((village, Pace::RealTime(Duration::from_millis(1200))));
}

fn label(text: &str, y: f32) -> impl Bundle + use<> {
    (
        Text2d::new(text),
        TextFont::from_font_size(16.0_f32),
        Transform::from_xyz(0.0, y, 0.005),
    )
}

fn build_places(mut commands: Commands, members: Query<(Entity, &Member), Added<Member>>) {
    for (entity, member) in &members {
        let Some(row) = PLACES.iter().position(|&(id, ..)| id == member.id()) else {
            continue;
        };
        commands.entity(entity).insert((
            Place(Rect::from_center_size(PLACES[row].1, PLACE_SIZE), row),
            Sprite::from_color(Color::srgb(0.52, 0.43, 0.33), PLACE_SIZE),
            Transform::from_translation(PLACES[row].1.extend(-100.0)),
            children![label(member.id(), 14.0 - PLACE_SIZE.y / 2.0)],
        ));
    }
}

/// The same number for the same arguments, so that the village needs no random generator.
fn roll(id: &str, step: i32) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((id, step))
}

fn spot_in(centre: Vec2, roll: u64) -> Vec2 {
    centre
        + Vec2::new(
            ((roll >> 16) % 280) as f32 - 140.0,
            ((roll >> 32) % 130) as f32 - 110.0,
        )
}

fn dress_people(
    mut commands: Commands,
    assets: Res<AssetServer>,
    arrivals: Query<(Entity, &Character, &Statuses), Added<Member>>,
    places: Query<(Entity, &Place)>,
    mut dressed: Local<usize>,
) -> Result {
    for (entity, character, statuses) in &arrivals {
        let looks: HashMap<String, Look> =
            ron::from_str(include_str!("../../assets/art/looks.ron"))?;
        let look = LOOKS[*dressed % LOOKS.len()];
        *dressed += 1;
        // Art is measured down from its top left corner, and the feet are at (256, 790).
        let layer = |file: String, (x, y): (f32, f32), z: f32| {
            let centre = Vec2::new(x - 256.0, 790.0 - y) * ART_SCALE;
            let transform =
                Transform::from_translation(centre.extend(z)).with_scale(Vec3::splat(ART_SCALE));
            (Sprite::from_image(assets.load(file)), transform)
        };
        let home = places
            .iter()
            .find(|&(place, _)| statuses.has("at", place))
            .map(|(_, place)| place.0.center());
        let goal = spot_in(home.unwrap_or(PLACES[2].1), roll(&character.id, 0));
        let from = if home.is_some() {
            goal
        } else {
            Vec2::new(-480.0, -250.0)
        };
        let mut person = commands.entity(entity);
        person.insert((
            Goal(goal),
            Reach::Only(Vec::new()),
            Transform::from_translation(from.extend(0.0)),
        ));
        person.insert(Visibility::default()).insert(children![
            layer(format!("art/people/{look}/body.png"), (256.0, 400.0), 0.0),
            layer(
                format!("art/people/{look}/head.png"),
                looks[look].head,
                0.001
            ),
            layer("art/faces/neutral.png".to_owned(), looks[look].head, 0.002),
            label(&character.name, 120.0),
        ]);
        if character.id == "player" {
            person.insert(Player);
        } else {
            person.insert(Autonomous);
        }
    }
    Ok(())
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    player: Single<(&mut Goal, &Transform), With<Player>>,
) {
    let ((mut goal, transform), (camera, eye)) = (player.into_inner(), camera.into_inner());
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let push = Vec2::new(
        axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
        axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
    );
    let click = window
        .cursor_position()
        .filter(|cursor| cursor.x < window.width() - PANEL_WIDTH);
    let click = click.filter(|_| mouse.just_pressed(MouseButton::Left));
    if push != Vec2::ZERO {
        goal.0 = (transform.translation.truncate() + push * 20.0)
            .clamp(Vec2::new(-430.0, -340.0), Vec2::new(430.0, 240.0));
    } else if let Some(point) =
        click.and_then(|cursor| camera.viewport_to_world_2d(eye, cursor).ok())
    {
        goal.0 = point;
    }
}

/// Now and then, each villager heads for another spot.
fn send_on_errands(
    stepped: On<StepAdvanced>,
    mut villagers: Query<(&Member, &mut Goal), With<Autonomous>>,
) {
    for (member, mut goal) in &mut villagers {
        let roll = roll(member.id(), stepped.step);
        if roll.is_multiple_of(10) {
            goal.0 = spot_in(PLACES[(roll >> 8) as usize % PLACES.len()].1, roll);
        }
    }
}

/// Those in a conversation stand still.
fn walk(
    time: Res<Time>,
    social: Social,
    mut people: Query<(Entity, &Goal, &mut Transform, Has<Player>)>,
) {
    for (entity, goal, mut transform, is_player) in &mut people {
        if social
            .member(entity)
            .is_ok_and(|(society, member)| society.is_free(member))
        {
            let speed = if is_player { 260.0 } else { 130.0 };
            let here = transform
                .translation
                .truncate()
                .move_towards(goal.0, speed * time.delta_secs());
            transform.translation = here.extend(-here.y / 10.0);
        }
    }
}

/// `at` tells the world who witnesses what, and `Reach` tells the plugin who can talk to whom.
fn keep_whereabouts(
    places: Query<(Entity, &Place)>,
    mut people: Query<(&Transform, &mut Statuses, &mut Reach)>,
) {
    for (transform, mut statuses, mut reach) in &mut people {
        let here = places
            .iter()
            .find(|(_, place)| place.0.contains(transform.translation.truncate()))
            .map(|it| it.0);
        if reach.set_if_neq(here.map_or(Reach::Only(Vec::new()), |place| {
            Reach::Group(place.to_bits())
        })) {
            for (place, _) in &places {
                statuses.set("at", place, here == Some(place));
            }
        }
    }
}

/// The thefts by others that someone believes in, and how they came to.
fn rumours(society: &LiveSociety, member: MemberId) -> Vec<String> {
    let mut rumours = Vec::new();
    for memory in society.memories(member) {
        for theft in memory
            .happening
            .changes
            .iter()
            .filter(|it| it.key == "stole" && it.first != member)
        {
            let source = memory.source.map_or("saw it".to_owned(), |teller| {
                format!("from {}", society.name(teller))
            });
            let victim = theft
                .second
                .map_or("someone", |victim| society.name(victim));
            rumours.push(format!(
                "{} robbed {victim} ({source})",
                society.name(theft.first)
            ));
        }
    }
    rumours
}

fn mark_who_knows(social: Social, mut labels: Query<(&ChildOf, &mut TextColor)>) {
    for (owner, mut colour) in &mut labels {
        let knows = social
            .member(owner.parent())
            .is_ok_and(|(society, member)| !rumours(society, member).is_empty());
        colour.set_if_neq(TextColor(if knows {
            Color::srgb(1.0, 0.8, 0.1)
        } else {
            Color::WHITE
        }));
    }
}

fn note_beat(beat: On<BeatPlayed>, social: Social, mut said: ResMut<Transcript>) -> Result {
    let own = beat
        .happening
        .involves(social.society(beat.society)?.member("player")?);
    let list = if own {
        &mut said.own
    } else {
        &mut said.overheard
    };
    list.extend(beat.scene.lines.iter().map(ToString::to_string));
    Ok(())
}

fn panel(
    mut contexts: EguiContexts,
    mut commands: Commands,
    mut said: ResMut<Transcript>,
    social: Social,
    player: Single<(Entity, &Transform), With<Player>>,
    villagers: Query<(Entity, &Character, &Transform), With<Autonomous>>,
    places: Query<&Place>,
) -> Result {
    let (player, here) = (player.0, player.1.translation.truncate());
    let ((society, me), choices) = (social.member(player)?, social.choices(player)?);
    let distance = |transform: &Transform| transform.translation.truncate().distance(here);
    let free = |entity| {
        society
            .member_of(entity)
            .is_ok_and(|member| society.is_free(member))
    };
    let near = villagers
        .iter()
        .filter(|&(entity, _, at)| free(entity) && distance(at) < TALKING_DISTANCE);
    let nearest = near.min_by(|a, b| distance(a.2).total_cmp(&distance(b.2)));
    let loot = places
        .iter()
        .find(|place| place.0.contains(here))
        .and_then(|place| {
            let (.., thing, owner) = PLACES[place.1];
            Some((thing, society.entity(society.member(owner).ok()?)?))
        });

    let context = contexts.ctx_mut()?;
    let screen = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let mut root = egui::Ui::new(context.clone(), "screen".into(), screen);
    egui::Panel::right("village")
        .resizable(false)
        .exact_size(PANEL_WIDTH)
        .show(&mut root, |ui| {
            ui.heading(society.rulebook().name());
            ui.weak("Walk with the arrow keys or a click. Go up to someone to talk.");
            for line in &said.own[said.own.len().saturating_sub(4)..] {
                ui.label(line);
            }
            if society.conversation_of(me).is_some() {
                for choice in choices {
                    if ui.button(&choice.title).clicked() {
                        commands.trigger(Speak::chosen(player, choice));
                    }
                }
                if ui.button("Break off").clicked() {
                    commands.trigger(Interrupt(player));
                }
            } else if let Some((villager, character, _)) = nearest {
                for name in ["Chat", "Haggle"] {
                    if ui
                        .button(format!("{name} with {}", character.name))
                        .clicked()
                    {
                        said.own.clear();
                        commands.trigger(BeginConversation::new(name, [player, villager]));
                    }
                }
            }
            ui.separator();
            if let Some((thing, owner)) = loot
                && ui.button(format!("Steal {thing}")).clicked()
            {
                let theft = Report::new("theft", ["stole(thief, victim)"])
                    .by("thief", player)
                    .about("victim", owner);
                commands.trigger(ReportHappening(theft));
                said.own = vec![format!("You pocket {thing}.")];
            }
            if let Some(name) = NEWCOMERS
                .into_iter()
                .find(|name| society.member(name).is_err())
                && ui.button("Call a newcomer").clicked()
            {
                commands.spawn(Character::new(name, name).with_personality("wanderer"));
            }
            ui.separator();
            ui.strong("Who knows what (their names turn gold)");
            egui::ScrollArea::vertical()
                .id_salt("rumours")
                .max_height(200.0)
                .show(ui, |ui| {
                    for member in society.on_stage() {
                        for rumour in rumours(society, member) {
                            ui.label(format!("{}: {rumour}", society.name(member)));
                        }
                    }
                });
            ui.separator();
            ui.strong("Around the village");
            let stale = said.overheard.len().saturating_sub(40);
            said.overheard.drain(..stale);
            egui::ScrollArea::vertical()
                .id_salt("talk")
                .stick_to_bottom(true)
                .show(ui, |ui| {
                    ui.label(said.overheard.join("\n\n"));
                });
        });
    Ok(())
}
