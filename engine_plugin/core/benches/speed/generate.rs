//! Writes towns of any size, in which everyone has about the same number of ties.

use std::fmt::Write;

use cif_core::Sources;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

const INTENTS: [&str; 6] = [
    "raise net0",
    "lower net0",
    "raise net1",
    "start bond0",
    "stop bond0",
    "start bond1",
];

/// Every rule has `chain` further roles, each tied to the one before; with none, one rule in twenty has one.
pub(crate) fn town(cast: usize, rules: usize, chain: usize) -> Sources {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut below = |bound: usize| rng.random_range(0..bound as u64) as usize;
    let types = |prefix: &str, count: usize| {
        format!(
            "{:?}",
            (0..count)
                .map(|at| format!("{prefix}{at}"))
                .collect::<Vec<String>>()
        )
    };
    let mut out = format!(
        "[World(format: 1, horizon: 50), Flags(name: \"trait\", types: {}), Flags(name: \"mood\", duration: 3, types: {}),
        Flags(name: \"label\", direction: Directed, duration: 0, types: {}), Flags(name: \"bond\", direction: Reciprocal, intent: true, types: {}),
        Numbers(name: \"net\", direction: Directed, default: 40, intent: true, types: {}),\n",
        types("trait", 40), types("mood", 20), types("label", 10), types("bond", 2), types("net", 2),
    );
    for at in 0..cast {
        let mut facts: Vec<String> = (0..6)
            .map(|_| format!("trait{}(@p{at})", below(40)))
            .collect();
        for step in 1..cast.min(18) {
            let other = (at + step) % cast;
            facts.push(if step % 6 == 1 {
                format!("bond{}(@p{at}, @p{other})", below(2))
            } else {
                format!("net{}(@p{at}, @p{other}) = {}", below(2), below(101))
            });
        }
        _ = writeln!(out, "Character(id: \"p{at}\"), Backstory(then: {facts:?}),");
    }
    for _ in 0..rules {
        let roles = &["i", "r", "_a", "_b", "_c"][..2 + chain.max(usize::from(below(20) == 0))];
        let mut when: Vec<String> = roles[1..]
            .windows(2)
            .map(|pair| format!("bond{}({}, {})", below(2), pair[0], pair[1]))
            .collect();
        for _ in 0..=below(2) {
            let (who, pair) = (roles[below(roles.len())], ["i, r", "r, i"][below(2)]);
            when.push(match below(10) {
                0..5 => format!("trait{}({who})", below(40)),
                5 | 6 => format!("mood{}({who})", below(20)),
                7 => format!("label{}({pair}) within 10", below(10)),
                _ => format!("net{}({pair}) {}", below(2), ["> 66", "< 34"][below(2)]),
            });
        }
        _ = writeln!(
            out,
            "Rule(when: {when:?}, wants: {:?}, weight: {}),",
            INTENTS[below(6)],
            below(9) as i32 - 4
        );
    }
    for at in 0..24 {
        let [accept, reject] = ["+=", "-="].map(|sign| {
            [
                format!("net{}(r, i) {sign} 10", below(2)),
                format!("label{}(i, r)", below(10)),
                format!("mood{}(r)", below(20)),
            ]
        });
        _ = writeln!(
            out,
            "Exchange(name: \"E{at}\", intent: {:?}, initiator: [(when: [\"trait{}(i)\"], weight: 3)],",
            INTENTS[at % 6],
            below(40)
        );
        _ = writeln!(
            out,
            "outcomes: [Accept(name: \"yes\", then: {accept:?}), Reject(name: \"no\", then: {reject:?})]),"
        );
        _ = writeln!(
            out,
            "Trigger(when: [\"label{}(x, y)\", \"bond0(y, z)\", \"trait{at}(z)\"], then: [\"mood{}(z)\"]),",
            below(10),
            below(20)
        );
    }
    Sources::default().with("world.ron", out + "]")
}
