//! Towns of simple rules, in which everyone has about the same number of ties.
//!
//! Published figures depend on this text, and so on the order of the draws.

use cif_core::{MANIFEST, Sources};

use super::Dice;

const TRAITS: usize = 40;
const MOODS: usize = 20;
const LABELS: usize = 10;
const BONDS: usize = 2;
const NETWORKS: usize = 2;
const EXCHANGES: usize = 24;
const ROLES: [&str; 5] = ["i", "r", "_a", "_b", "_c"];
const INTENTS: [&str; 6] = [
    "raise net0",
    "lower net0",
    "raise net1",
    "start bond0",
    "stop bond0",
    "start bond1",
];

/// A town in which every rule has `chain` further roles, each tied to the one
/// before. With none, one rule in twenty has one.
pub(crate) fn town(cast: usize, rules: usize, chain: usize) -> Sources {
    let mut dice = Dice::new(1);
    let mut text = schema();
    for at in 0..cast {
        text += &character(&mut dice, at, cast);
    }
    for _ in 0..rules {
        text += &rule(&mut dice, chain);
    }
    for at in 0..EXCHANGES {
        text += &exchange(&mut dice, at);
        text += &trigger(&mut dice, at);
    }
    Sources::default().with(MANIFEST, text + "]")
}

fn schema() -> String {
    let traits = numbered("trait", TRAITS);
    let moods = numbered("mood", MOODS);
    let labels = numbered("label", LABELS);
    let bonds = numbered("bond", BONDS);
    let networks = numbered("net", NETWORKS);
    format!(
        r#"[World(format: 1, horizon: 50), Flags(name: "trait", types: {traits:?}), Flags(name: "mood", duration: 3, types: {moods:?}),
        Flags(name: "label", direction: Directed, duration: 0, types: {labels:?}), Flags(name: "bond", direction: Reciprocal, intent: true, types: {bonds:?}),
        Numbers(name: "net", direction: Directed, default: 40, intent: true, types: {networks:?}),
"#
    )
}

fn numbered(prefix: &str, count: usize) -> Vec<String> {
    (0..count).map(|at| format!("{prefix}{at}")).collect()
}

/// Someone with six traits, and a tie to each of the next 17.
fn character(dice: &mut Dice, at: usize, cast: usize) -> String {
    let mut facts: Vec<String> = (0..6)
        .map(|_| format!("trait{}(@p{at})", dice.below(TRAITS)))
        .collect();
    for distance in 1..cast.min(18) {
        let pair = format!("@p{at}, @p{}", (at + distance) % cast);
        facts.push(if distance % 6 == 1 {
            format!("bond{}({pair})", dice.below(BONDS))
        } else {
            format!("net{}({pair}) = {}", dice.below(NETWORKS), dice.below(101))
        });
    }
    format!("Character(id: \"p{at}\"), Backstory(then: {facts:?}),\n")
}

fn rule(dice: &mut Dice, chain: usize) -> String {
    let further = chain.max(usize::from(dice.one_in(20)));
    let roles = &ROLES[..2 + further];
    let mut when: Vec<String> = roles[1..]
        .windows(2)
        .map(|pair| format!("bond{}({}, {})", dice.below(BONDS), pair[0], pair[1]))
        .collect();
    for _ in 0..=dice.below(2) {
        when.push(condition(dice, roles));
    }

    let intent = dice.pick(&INTENTS);
    let weight = dice.below(9) as i32 - 4;
    format!("Rule(when: {when:?}, wants: {intent:?}, weight: {weight}),\n")
}

fn condition(dice: &mut Dice, roles: &[&str]) -> String {
    let who = dice.pick(roles);
    let pair = dice.pick(&["i, r", "r, i"]);
    match dice.below(10) {
        0..5 => format!("trait{}({who})", dice.below(TRAITS)),
        5 | 6 => format!("mood{}({who})", dice.below(MOODS)),
        7 => format!("label{}({pair}) within 10", dice.below(LABELS)),
        _ => {
            let network = dice.below(NETWORKS);
            let test = dice.pick(&["> 66", "< 34"]);
            format!("net{network}({pair}) {test}")
        }
    }
}

fn exchange(dice: &mut Dice, at: usize) -> String {
    let accepted = effects(dice, "+=");
    let rejected = effects(dice, "-=");
    let intent = INTENTS[at % INTENTS.len()];
    let keen = dice.below(TRAITS);
    format!(
        r#"Exchange(name: "E{at}", intent: {intent:?}, initiator: [(when: ["trait{keen}(i)"], weight: 3)],
outcomes: [Accept(name: "yes", then: {accepted:?}), Reject(name: "no", then: {rejected:?})]),
"#
    )
}

fn effects(dice: &mut Dice, operator: &str) -> [String; 3] {
    [
        format!("net{}(r, i) {operator} 10", dice.below(NETWORKS)),
        format!("label{}(i, r)", dice.below(LABELS)),
        format!("mood{}(r)", dice.below(MOODS)),
    ]
}

fn trigger(dice: &mut Dice, at: usize) -> String {
    let when = [
        format!("label{}(x, y)", dice.below(LABELS)),
        "bond0(y, z)".to_owned(),
        format!("trait{at}(z)"),
    ];
    let then = [format!("mood{}(z)", dice.below(MOODS))];
    format!("Trigger(when: {when:?}, then: {then:?}),\n")
}
