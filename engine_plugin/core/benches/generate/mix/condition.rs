//! Conditions about `i`, `r` and a third role `o`.

use super::{
    Dice,
    deck::Costly,
    schema::{BONDS, FEELINGS, LABEL_GROUPS, LABELS, MOODS, NETWORKS, REPUTATIONS, TASTES, TRAITS},
};

/// The costly condition that was dealt, or else a plain one.
pub(super) fn dealt(dice: &mut Dice, card: Option<Costly>) -> String {
    match card {
        None => plain(dice),
        Some(Costly::Count) => count(dice),
        Some(Costly::Times) => times(dice),
        Some(Costly::Average) => average(dice),
        Some(Costly::Window) => format!("{} {}", deed(dice), window(dice)),
        Some(Costly::Ever) => ever(dice),
        Some(Costly::Ordered) => ordered(dice),
    }
}

/// A test of one present fact about `i`, `r` or the two.
pub(super) fn plain(dice: &mut Dice) -> String {
    let who = dice.pick(&["i", "i", "r"]);
    let pair = pair(dice);
    match dice.below(20) {
        0..8 => format!("{}({who})", TRAITS.any(dice)),
        8..11 => format!("{}({who})", MOODS.any(dice)),
        11..14 => format!("{}({pair})", FEELINGS.any(dice)),
        14 | 15 => format!("{}(i, r)", dice.pick(&BONDS)),
        16 => format!("not {}({who})", TRAITS.any(dice)),
        _ => format!("{}({pair}) {}", dice.pick(&NETWORKS), threshold(dice)),
    }
}

/// Two conditions that tie `o` to both `i` and `r`.
pub(super) fn triangle(dice: &mut Dice) -> [String; 2] {
    let near = format!("{}(i, o)", dice.pick(&BONDS));
    let far = match dice.below(3) {
        0 => format!("{}(r, o)", dice.pick(&BONDS)),
        1 => format!("{}(r, o)", FEELINGS.any(dice)),
        _ => format!("{}(r, o) {}", dice.pick(&NETWORKS), threshold(dice)),
    };
    [near, far]
}

fn count(dice: &mut Dice) -> String {
    let who = dice.pick(&["i", "r"]);
    let bond = dice.pick(&BONDS);
    let taste = dice.pick(&TASTES);
    match dice.below(6) {
        0 => format!("count(y: {bond}({who}, y)) >= {}", 2 + dice.below(3)),
        1 => format!("count(y: friends(i, y) and {bond}(r, y)) >= 1"),
        2 | 3 => {
            let reputation = REPUTATIONS.any(dice);
            format!("count(c: {taste}({who}, c) and {reputation}(c)) >= 1")
        }
        _ => {
            let theirs = dice.pick(&TASTES);
            format!("count(c: {taste}(i, c) and {theirs}(r, c)) >= 1")
        }
    }
}

fn times(dice: &mut Dice) -> String {
    let least = 1 + dice.below(2);
    if dice.one_in(2) {
        let group = dice.pick(&LABEL_GROUPS);
        return format!("times({group}(_, i) within 3) >= {least}");
    }
    let label = label(dice);
    let pair = dice.pick(&["i, _", "_, r", "i, r", "r, i"]);
    format!("times({label}({pair}) {}) >= {least}", window(dice))
}

/// What `i`'s friends, dates or enemies think of `r`.
fn average(dice: &mut Dice) -> String {
    let network = dice.pick(&NETWORKS);
    let bond = dice.pick(&BONDS);
    let test = dice.pick(&["> 34", "< 34", "> 66", "< 66"]);
    format!("average(y: {network}(y, r) if {bond}(i, y)) {test}")
}

fn ever(dice: &mut Dice) -> String {
    match dice.below(6) {
        0 => format!("stopped {}(i, r) ever", dice.pick(&BONDS)),
        1 => format!("{}({}) ever", FEELINGS.any(dice), pair(dice)),
        _ => format!("{} ever", deed(dice)),
    }
}

/// Someone did something to `i`, and then `r` did something to them.
fn ordered(dice: &mut Dice) -> String {
    let first = format!("{}(z, i) {}", label(dice), window(dice));
    let second = format!("{}(r, z) {}", label(dice), window(dice));
    format!("{first} then {second}")
}

fn deed(dice: &mut Dice) -> String {
    format!("{}({})", label(dice), pair(dice))
}

/// A label, or a group of them.
fn label(dice: &mut Dice) -> String {
    if dice.one_in(4) {
        dice.pick(&LABEL_GROUPS).to_owned()
    } else {
        LABELS.any(dice)
    }
}

fn pair(dice: &mut Dice) -> &'static str {
    dice.pick(&["i, r", "r, i"])
}

fn threshold(dice: &mut Dice) -> &'static str {
    dice.pick(&["> 66", "< 34"])
}

fn window(dice: &mut Dice) -> String {
    format!("within {}", dice.pick(&[3, 4, 5, 5, 6, 8, 10, 15]))
}
