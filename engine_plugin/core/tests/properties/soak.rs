//! A very long story.

use std::sync::Arc;

use cif_core::{MemberKind, Profile, Report, Rulebook, Society, Sources};

use crate::{
    generate::{Shape, text},
    play::step,
};

/// Something happens, and then a step passes. The cast keeps to between five and ten.
fn take_turn(society: &mut Society, turn: u64) {
    let newest = society.members().last().unwrap().0;
    if society.members().count() > 13 {
        society.leave(newest).unwrap();
    }
    if turn.is_multiple_of(7) {
        society
            .member("p0")
            .into_iter()
            .for_each(|authored| society.leave(authored).unwrap());
        society.join(Profile::new("p0", "Back again")).unwrap();
    }
    if society.on_stage().count() < 5 {
        let characters = society
            .members()
            .filter(|(_, it)| it.kind == MemberKind::Character)
            .map(|(member, _)| member);
        characters
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|member| society.set_on_stage(member, true).unwrap());
    }
    step(society, turn);
    society
        .report(&Report::new("dues", ["takings(@club) += 1"]))
        .unwrap();
    society.idle_turn().unwrap();
}

#[test]
fn under_a_horizon_memory_is_flat_over_100_000_turns_of_joins_leaves_and_reloads() {
    let world = text(
        1,
        Shape {
            cast: 5,
            rules: 10,
            extra_roles: 1,
            horizon: Some(4),
            loops: 1,
            ..Shape::SMALL
        },
    );
    let till = r#"[Numbers(name: "till", max: 1000000, types: ["takings"])]"#;
    let book = || {
        Arc::new(
            Rulebook::compile(
                Sources::default()
                    .with("world.ron", &world)
                    .with("till.ron", till),
            )
            .unwrap(),
        )
    };
    let mut society = None;
    let mut bytes = 0;
    let mut sizes = Vec::new();
    for thousand in 0..100 {
        let counted = allocation_counter::measure(|| {
            let mut reloaded = society.take().map_or_else(
                || Society::new(book(), 1),
                |old: Society| old.reloaded(book()).unwrap().society,
            );
            (thousand * 1000..(thousand + 1) * 1000)
                .for_each(|turn| take_turn(&mut reloaded, turn));
            society = Some(reloaded);
        });
        bytes += counted.bytes_current;
        sizes.push(bytes);
    }
    let [early, late] = [&sizes[10..40], &sizes[70..]].map(|part| part.iter().sum::<i64>());
    assert!(society.unwrap().step() >= 100_000);
    assert!(late < early * 11 / 10, "{sizes:?}");
}
