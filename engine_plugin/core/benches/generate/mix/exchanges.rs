//! Exchanges, with their own rules and outcomes.

use super::{
    Dice, condition,
    deck::{self, Deck},
    list, rules,
    schema::{BONDS, FEELINGS, Intent, LABELS, MOODS, NETWORKS},
};

const EXCHANGES: usize = 40;
/// For the initiator, and as many for the responder.
const RULES_EACH: usize = 12;
/// For each verdict, besides one with no conditions.
const OUTCOMES_EACH: usize = 9;

#[derive(Clone, Copy, Debug)]
enum Verdict {
    Accept,
    Reject,
}

/// What an exchange's outcomes need to know of it.
#[derive(Clone, Copy)]
struct Shape {
    intent: Intent,
    third_role: bool,
}

/// Every exchange. A third of them have a third role.
pub(super) fn items(dice: &mut Dice) -> Vec<String> {
    let mut rule_deck = Deck::new(dice, deck::EXCHANGE_RULES, EXCHANGES * RULES_EACH * 2);
    let mut outcome_deck = Deck::new(dice, deck::OUTCOMES, EXCHANGES * OUTCOMES_EACH * 2);

    // Networks get twice the exchanges that bonds do.
    let mut intents = Intent::all();
    intents.extend_from_within(..2 * NETWORKS.len());

    let mut items = Vec::new();
    for at in 0..EXCHANGES {
        // Shifting each lap gives every intent an exchange with no third role.
        let lap = at / intents.len();
        let shape = Shape {
            intent: intents[at % intents.len()],
            third_role: (at + lap) % 3 == 2,
        };

        let intent = shape.intent.text();
        let when = preconditions(dice, shape);
        let initiator = own_rules(dice, &mut rule_deck, shape);
        let responder = own_rules(dice, &mut rule_deck, shape);
        let outcomes = outcomes(dice, &mut outcome_deck, shape);
        items.push(format!(
            "Exchange(name: \"Exchange {at}\", intent: {intent:?}, when: {when:?},\n\
             initiator: {initiator}, responder: {responder}, outcomes: {outcomes})"
        ));
    }
    items
}

fn preconditions(dice: &mut Dice, shape: Shape) -> Vec<String> {
    let mut when = match shape.intent {
        // Asking for warmth or a quarrel first keeps the bonds sparse.
        Intent::Start("enemies") => vec!["not enemies(i, r)".into(), "buddy(i, r) < 40".into()],
        Intent::Start(bond) => vec![format!("not {bond}(i, r)"), "buddy(i, r) > 50".into()],
        Intent::Stop(bond) => vec![format!("{bond}(i, r)")],
        Intent::Raise(network) => vec![format!("{network}(r, i) < 90")],
        Intent::Lower(network) => vec![format!("{network}(r, i) > 10")],
    };
    if shape.third_role {
        when.push(format!("{}(r, o)", dice.pick(&BONDS)));
    }
    when
}

fn own_rules(dice: &mut Dice, deck: &mut Deck, shape: Shape) -> String {
    let mut items = Vec::new();
    // Few pairs can make or break a bond, and without a push they seldom would.
    match shape.intent {
        Intent::Start(_) => items.push("(weight: 6)".to_owned()),
        Intent::Stop(_) => items.push("(weight: 14)".to_owned()),
        Intent::Raise(_) | Intent::Lower(_) => {}
    }
    for _ in 0..RULES_EACH {
        let mut when = vec![condition::dealt(dice, deck.deal())];
        if shape.third_role && dice.one_in(3) {
            when.push(format!("{}(i, o) > 50", dice.pick(&NETWORKS)));
        }
        items.push(format!("(when: {when:?}, weight: {})", rules::weight(dice)));
    }
    list(&items)
}

fn outcomes(dice: &mut Dice, deck: &mut Deck, shape: Shape) -> String {
    let mut items = Vec::new();
    for verdict in [Verdict::Accept, Verdict::Reject] {
        for at in 0..=OUTCOMES_EACH {
            let mut when = Vec::new();
            if at > 0 {
                when.push(condition::dealt(dice, deck.deal()));
            }
            let then = effects(dice, shape, verdict);
            let scene = scene(shape, verdict);
            items.push(format!(
                "{verdict:?}(name: \"{verdict:?} {at}\", when: {when:?}, \
                 then: {then:?}, scene: {scene})"
            ));
        }
    }
    list(&items)
}

fn effects(dice: &mut Dice, shape: Shape, verdict: Verdict) -> Vec<String> {
    let mut then = vec![format!("{}(i, r)", LABELS.any(dice))];
    if let Verdict::Accept = verdict {
        then.push(match shape.intent {
            Intent::Raise(network) => format!("{network}(r, i) += 20"),
            Intent::Lower(network) => format!("{network}(r, i) -= 20"),
            Intent::Start(bond) => format!("{bond}(i, r)"),
            Intent::Stop(bond) => format!("not {bond}(i, r)"),
        });
    }

    let operator = dice.pick(&["+=", "-="]);
    then.push(format!("{}(i, r) {operator} 10", dice.pick(&NETWORKS)));
    if dice.one_in(2) {
        then.push(format!("{}({})", MOODS.any(dice), dice.pick(&["i", "r"])));
    }
    if dice.one_in(3) {
        then.push(format!("{}(r, i)", FEELINGS.any(dice)));
    }
    if shape.third_role {
        then.push(format!("{}(i, o)", LABELS.any(dice)));
    }
    then
}

fn scene(shape: Shape, verdict: Verdict) -> String {
    let opening = if shape.third_role {
        "{Hey|Listen}, {r}. It's about {o} and {o:their} plans."
    } else {
        "{Hey|Listen}, {r}. Got a minute?"
    };
    let answer = match verdict {
        Verdict::Accept => "{Sure|Go on}, {i}.",
        Verdict::Reject => "{Not now|No}, {i}.",
    };
    format!("[Say(i, {opening:?}), Say(r, {answer:?}), Say(i, \"See you.\")]")
}
