//! Everything that can be asked of a society, as text to compare.

use cif_core::{MemberId, Offer, Question, Reason, Society};

use crate::{
    dice::Dice,
    generate::{Scope, WIDE, Writer, spotlight},
};

/// What the last `deciders` on stage think of about `others` people.
pub(crate) fn opinions(society: &Society, deciders: usize, others: usize) -> Vec<String> {
    let stage: Vec<MemberId> = society.on_stage().collect();
    let stride = stage.len().div_ceil(others);
    let deciders: Vec<MemberId> = stage.iter().copied().rev().take(deciders).collect();
    let others: Vec<MemberId> = stage.iter().copied().step_by(stride).collect();
    opinions_among(society, &deciders, &others)
}

/// Volitions, offers, reasons and answers for each pair, then the state of
/// every conversation, and one run-time question.
pub(crate) fn opinions_among(
    society: &Society,
    deciders: &[MemberId],
    others: &[MemberId],
) -> Vec<String> {
    // Many moves share a step, so this step's happenings vary the draws too.
    let now = society.step();
    let happenings = society.history().filter(|it| it.step == now).count() as u64;
    let seed = (society.seed() * 1000 + u64::from(now.unsigned_abs())) * 100 + happenings;
    let mut dice = Dice::new(seed);
    let mut all = Vec::new();
    for &decider in deciders {
        for &other in others {
            let explained = dice.one_in(5);
            all.push(opinion(society, decider, other, explained));
        }
    }

    let decider = dice.pick(deciders);
    all.push(closer_look(society, decider, dice.pick(others), &mut dice));
    all.push(format!(
        "{:?}",
        society.initiative(decider, others).unwrap()
    ));
    for open in society.conversations() {
        all.push(format!("{open:?} {:?}", society.choices(open).unwrap()));
    }
    all.push(answer(society, &question(society, seed)));
    all
}

/// Putting reasons into words is slow, so only some pairs are `explained`.
fn opinion(society: &Society, decider: MemberId, other: MemberId, explained: bool) -> String {
    let volitions = society.volitions(decider, other).unwrap();
    let offers = society.offers(decider, other).unwrap();
    let word = if explained { explain } else { describe };
    let offers: Vec<String> = offers.iter().map(word).collect();
    format!("{decider} {other} {volitions:?} {offers:?}")
}

fn describe(offer: &Offer) -> String {
    format!("{offer:?} {:?} {}", offer.roles(), offer.verdict().unwrap())
}

fn explain(offer: &Offer) -> String {
    let verdict = offer.verdict().unwrap();
    let response = offer.response().unwrap();
    assert_eq!(
        total(&offer.reasons().unwrap()),
        offer.score(),
        "reasons for {offer:?}"
    );
    assert_eq!(
        total(&response.reasons),
        response.score,
        "answer to {offer:?}"
    );
    assert_eq!(verdict, response.verdict, "verdict on {offer:?}");
    format!("{offer:?} {:?} {} {verdict}", offer.roles(), response.score)
}

fn total(reasons: &[Reason]) -> i64 {
    reasons.iter().map(|reason| reason.weight).sum()
}

/// The questions that cost too much to ask of every pair.
fn closer_look(society: &Society, decider: MemberId, other: MemberId, dice: &mut Dice) -> String {
    let rulebook = society.rulebook();
    let mut lines = Vec::new();

    let exchanges = rulebook.exchanges();
    for name in ["E0", &exchanges[dice.below(exchanges.len())].name] {
        let castings = society.castings(decider, other, name).unwrap();
        lines.extend(
            castings
                .iter()
                .map(|casting| format!("{casting:?} {:?}", casting.roles())),
        );
        lines.extend(dice.several(&castings, 4).iter().map(describe));
        lines.push(format!(
            "{:?}",
            society.why_not(decider, other, name).unwrap()
        ));
    }

    for conversation in rulebook.conversations() {
        let scores = society.part_scores(decider, &conversation.name).unwrap();
        lines.push(format!("{scores:?}"));
    }
    if rulebook.conversation("Chat").is_ok() {
        let score = society.beat_score("Chat", decider, other, "open", None);
        lines.push(format!("{score:?}"));
    }
    lines.join("\n")
}

/// A question about `x` and `y`, who may be given or left open.
pub(crate) fn question(society: &Society, seed: u64) -> Question {
    let mut writer = Writer::for_rulebook(society.rulebook(), seed);
    let stage: Vec<MemberId> = society.on_stage().collect();
    let wide = stage.len() > WIDE;
    let loops = if wide { 1 } else { 2 };
    let mut question = Question::new(writer.condition(&Scope::new(&["x", "y"], loops)));

    let leads = spotlight(&stage);
    let given = writer.dice.below(3).max(usize::from(wide));
    for (role, member) in ["x", "y"]
        .into_iter()
        .zip(writer.dice.several(&leads, given))
    {
        question = question.with(role, member);
    }
    if writer.dice.one_in(2) {
        question = question.as_known_by(writer.dice.pick(&leads));
    }
    question
}

pub(crate) fn answer(society: &Society, question: &Question) -> String {
    let bindings = society.bindings(question).unwrap();
    let holds = society.holds(question).unwrap();
    let why_false = society.why_false(question).unwrap();
    assert_eq!(holds, !bindings.is_empty(), "{question:?}");
    assert_eq!(holds, why_false.is_none(), "{question:?}");
    format!("{question:?} {bindings:?} {why_false:?}")
}
