//! The long story whose hash is pinned. `tests/web` tells it in a browser too.

use std::sync::Arc;

use cif_authoring::console::Console;
use cif_core::{Initiative, MemberId, Rulebook, Society};

pub(crate) const HASH: u64 = 11_596_178_850_124_005_475;

/// Takes the frozen world of format 1.
pub(crate) fn hash(world: Arc<Rulebook>) -> u64 {
    tell(&mut Society::new(world, 2026), 3000)
}

/// Lets everyone act in turn, and returns FNV-1a of all that is said and of the facts at the end.
pub(crate) fn tell(society: &mut Society, turns: usize) -> u64 {
    let (cast, mut story): (Vec<MemberId>, String) = (society.on_stage().collect(), String::new());
    for &member in cast.iter().cycle().take(turns) {
        let played = match society.initiative(member, &cast).unwrap() {
            _ if !society.is_free(member) => society.speak(member, None).unwrap().played,
            Some(Initiative::Conversation {
                name, participants, ..
            }) => society
                .begin(&name, &participants)
                .map(|()| Vec::new())
                .unwrap(),
            _ => society
                .draw_move()
                .unwrap()
                .map(|it| society.play(&it).unwrap())
                .unwrap_or_default(),
        };
        let triggered = society.idle_turn().unwrap().triggered;
        story.extend(played.iter().map(|played| played.scene.to_string()));
        story.extend(
            played
                .iter()
                .map(|it| &it.happening)
                .chain(&triggered)
                .map(|it| society.retell(it)),
        );
    }
    story += &facts(society);
    story.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

fn facts(society: &mut Society) -> String {
    let table = Console::default().run(society, "facts").unwrap();
    let rows = table
        .lines()
        .map(|row| Vec::from_iter(row.split_whitespace()).join(" "));
    Vec::from_iter(rows).join(" | ")
}
