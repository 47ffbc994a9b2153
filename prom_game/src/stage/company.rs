//! Who stands with whom.

use bevy_cif::cif::{MemberId, Society};

/// How much two people want to stand together: above 0 for friends, and below for enemies.
pub(super) fn affinity(society: &Society, one: MemberId, other: MemberId) -> i32 {
    [("dating", 4), ("friends", 2), ("enemies", -3)]
        .into_iter()
        .filter(|&(bond, _)| has_bond(society, bond, one, other))
        .map(|(_, weight)| weight)
        .sum()
}

/// It is false in a world that has no such bond.
pub(super) fn has_bond(society: &Society, bond: &str, one: MemberId, other: MemberId) -> bool {
    society
        .fact(bond, one, Some(other))
        .is_ok_and(|fact| fact.value != 0)
}

/// An order from left to right that keeps friends near and enemies far. Each in turn takes the place that
/// suits everyone best, or else the last.
pub(super) fn in_order(society: &Society, cast: &[MemberId]) -> Vec<MemberId> {
    let affinities: Vec<Vec<i32>> = cast
        .iter()
        .map(|&one| {
            cast.iter()
                .map(|&other| affinity(society, one, other))
                .collect()
        })
        .collect();
    let strain = |row: &Vec<usize>| {
        let mut total = 0;
        for (at, &one) in row.iter().enumerate() {
            for (distance, &other) in (1..).zip(&row[at + 1..]) {
                // Being side by side is what shows.
                total += affinities[one][other] * if distance == 1 { 0 } else { distance + 1 };
            }
        }
        total
    };

    let mut row = Vec::new();
    for newcomer in 0..cast.len() {
        let choices = (0..=row.len())
            .rev()
            .map(|at| [&row[..at], &[newcomer], &row[at..]].concat());
        row = choices.min_by_key(strain).unwrap_or_default();
    }
    row.into_iter().map(|at| cast[at]).collect()
}

/// The room between neighbours, as a multiple of the least.
pub(super) fn gap(affinity: i32) -> f32 {
    match affinity {
        1.. => 1.0,
        0 => 1.45,
        _ => 1.9,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use bevy_cif::cif::{Rulebook, Sources};

    use super::*;

    #[test]
    fn friends_stand_together_and_enemies_apart() {
        let world = r#"[
            World(format: 1),
            Flags(name: "bond", direction: Reciprocal, types: ["friends", "enemies"]),
            Character(id: "a"), Character(id: "b"), Character(id: "c"), Character(id: "d"),
            Start(["enemies(@a, @b)", "friends(@a, @d)"]),
        ]"#;
        let book = Rulebook::compile(Sources::default().with("world.ron", world)).unwrap();
        let society = Society::new(Arc::new(book), 0);

        let row = in_order(&society, &Vec::from_iter(society.on_stage()));
        let place = |id| {
            row.iter()
                .position(|&it| it == society.member(id).unwrap())
                .unwrap()
        };
        assert_eq!(place("a").abs_diff(place("d")), 1);
        assert_eq!(place("a").abs_diff(place("b")), 3);
    }
}
