//! The other properties are worth only as much as their worlds and play reach.

use cif_core::Society;

use crate::{
    dice::turns,
    generate::{Shape, text, world},
    play::step,
};

// In a pattern, `*` stands for any text in one item, `%` for any text in one
// string, and `?` for a word.

const FACTS: &[&str] = &[
    // Private and undirected: lasting, timed, a label, a number, drifting.
    "spy(",
    "tipsy(",
    "sinned(",
    "savings(",
    "guilt(",
    // The same, directed.
    "owes(",
    "envies(",
    "stole(",
    "fear(",
    "doubt(",
    // The same, reciprocal.
    "lovers(",
    "plotting(",
    "kissed(",
    "stake(",
    "thrill(",
    // Private groups, then mixed ones.
    "shady(",
    "guilty(",
    "entangled(",
    "odd(",
    "hostile(",
    "close(",
    // Set by default, about items, and of needs.
    "well(",
    "sane(",
    "greets(",
    "hides(",
    "appetite(",
    "chatter_intensity(",
];

const KNOWLEDGE: &[&str] = &[
    "knows(?, owes(",
    "knows(?, crush(",
    "knows(?, fear(",
    "knows(?, played ",
    "knows(?, started ",
    "knows(% within 3)",
    "not knows(",
    "knows(_, ",
    "knows(u, ",
    "knows(?, ?(u, ",
    "knows(?, ?(?, _)",
    "count(?: knows(",
    "heard(?, ?, stole(",
    "heard(?, ?, nice(",
    "heard(?, ?, played ",
    "heard(% ever)",
    "not heard(",
    "heard(u, ",
    "heard(?, u, ",
    "heard(?, _, ",
    "count(?: heard(",
    "tell(?, ?, owes(",
    "tell(?, ?, guilty(",
    "lie(?, ?, stole(",
    "witnesses: Involved",
    "witnesses: OnStage",
    "witnesses: Sharing(",
    "memory: 1,",
];

const QUANTITIES: &[&str] = &[
    // Counts with no outer role, one, and two.
    "count(n3: ?(n3))",
    "count(n3: ?(i, n3))",
    "count(?: ?(i, ?) and ?(r, ?))",
    "count(?, ?: ",
    "count(n3: count(n2: ",
    "count(?: not ?(?, ?))",
    "average(?: wealth(?))",
    "average(?: hunger(?))",
    "average(?: awe(",
    "average(?: ?(?, ?) if ",
    "times(treated(?, _) ever)",
    "times(played ",
    "times(rose ",
    "\"?(i, r) > ?(r, i)",
    "when: [\"?(u) > ?(?)",
    "per: \"(?(?, ?) - 40) / 7\"",
    "per: \"count(%\", cap: ",
    "per: \"times(%\", cap: ",
    "per: \"(average(%\", cap: ",
];

const CONDITIONS: &[&str] = &[
    "never ?(",
    "not ?(?) within ",
    "stopped ",
    "fell ?(?, ?) by ",
    "2.. ago",
    "played 'E0'(?, ?) rejected",
    "played 'Work'(",
    "not ?(i, _)",
    "(_, _)",
    // Ordered on one member, the pair, and a third role.
    "\"?(i) within ? then ?(i) ",
    "\"?(i, r) % then ?(r, i)",
    "\"?(u, ?) % then ",
    "\"first ",
    " then % then ",
    "single(i)",
    "not double(i, r)",
    "triple(%u",
    "triple(%@p",
    "secretive(",
    "nested(",
    "\"secretive\"*knows(",
    "\"secretive\"*owes(",
    "\"double\"*count(",
    "(@p0, r)",
    "(i, @club)",
    "knows(@p",
    " is not @p",
    "likes(i, gift)",
    "count(it: ",
];

const RULES: &[&str] = &[
    "Microtheory(name: \"?\", when: [\"count(",
    "Microtheory(name: \"?\", when: [\"times(",
    "Microtheory(name: \"?\", when: [\"?(i, o)",
    "Rule(*anyone(u)",
    "Rule(*(u, v)",
    "Rule(wants: {",
    "only: Initiating",
    "only: Responding",
    "Rule(wants: \"raise wealth\"",
    // Triggers with no role, and with one to three.
    "Trigger(name: \"?\", edge: ?, when: [\"?(@?)\"], then",
    "Trigger(*when: [\"?(x)\"], then",
    "Trigger(*(x, y)",
    "Trigger(*(z, ",
    "Trigger(*roles: [",
    "edge: true",
    "edge: false",
    "Trigger(*when: *friends(*then: *friends(",
    "Trigger(*knows(",
    "Trigger(*count(",
    "Trigger(*average(",
    "Trigger(*times(",
    "Trigger(* then ",
    "Trigger(*nested(",
    "cascade: true",
    "horizon: Some(",
];

const EXCHANGES: &[&str] = &[
    "when: [\"anyone(o)\"]*initiator: [(when: [\"?(i, o)",
    "when: [\"anyone(o)\"]*responder: [(when: [\"?(o, r)",
    "when: [\"anyone(o)\"]*rules: [(when: [\"?(o)",
    "when: [\"anyone(o)\"]*initiator: [(when: [\"count(%o",
    "when: [\"anyone(o)\"]*responder: [(when: [\"knows(o, ",
    "when: [\"anyone(o)\", \"anyone(q)\"]",
    "Branch(name: \"B0\", intent: \"%\", when: [\"%\"], rules: [(",
    "Branch(name: \"Below\", verdict: Reject",
    "leads_to: [\"Shared\"",
    ", \"Shrug\"]",
    "Exchange(name: \"Work\", intent: \"%\", when: [\"%o",
    "Exchange(*private: true",
    "intent: [",
    "because: ",
    "follow_ups: ",
    "{if ",
    "{recall ",
    "{some ",
];

const MINDS: &[&str] = &[
    "modes: [(name: \"?\", rules: [(",
    "in_mode: ",
    "(id: \"host\", rules: [(",
    "(id: \"third\"",
    "name: \"agree\", by: ?, when: [\"",
    "antithetical: ",
    "completion: ",
    "timeout: 1",
    "Conversation(*private: true",
    "Needs(*initiative: ",
    "focus: Even",
    "focus: Proportional",
    "focus: Keen",
    "focus: Strongest",
    "combine: Sum",
    "combine: Max",
    "combine: Mean",
    "Character(*personality: ",
    "Character(*goals: [(",
    "Personality(*toward: ",
    "tendencies: ",
    "StatusRule(*wanted: [\"",
];

#[test]
fn worlds_hold_every_kind_of_item_and_condition() {
    let mut missing = [
        FACTS, KNOWLEDGE, QUANTITIES, CONDITIONS, RULES, EXCHANGES, MINDS,
    ]
    .concat();
    for seed in 0..600 {
        for shape in [Shape::SMALL, Shape::tiny(seed)] {
            let text = text(seed, shape);
            missing.retain(|pattern| !text.lines().any(|item| contains(item, pattern)));
        }
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn play_does_every_kind_of_thing() {
    let mut missing = vec![
        "TakeTurn: [Happening",
        "PlayCasting: Happening",
        "PlayCasting: Some(",
        "DrawMove: [Happening",
        "TakeInitiative: [Happening",
        "TakeInitiative: began",
        "Converse: spoke*false",
        "Converse: spoke*true",
        "Interrupt: Some(",
        "Advance: *timed_out: [Open",
        "RunTriggers: [Happening",
        "Gossip: told",
        "Edit: Some(",
        "Ask: *viewer: Some(*[[",
        "SetProfile: Ok",
        "Join: joined",
        "Leave: Ok",
        "Rejoin: rejoined",
    ];
    for seed in 0..80 {
        let shape = Shape {
            loops: 2,
            ..Shape::SMALL
        };
        let mut society = Society::new(world(seed, shape), seed);
        for turn in turns(seed, 60) {
            let result = step(&mut society, turn);
            missing.retain(|pattern| !starts_with(&result, pattern));
        }
    }
    assert_eq!(missing, [""; 0]);
}

fn contains(text: &str, pattern: &str) -> bool {
    let literal = pattern.split(['*', '%', '?']).next().unwrap_or_default();
    let mut starts = text.match_indices(literal);
    starts.any(|(at, _)| starts_with(&text[at..], pattern))
}

fn starts_with(text: &str, pattern: &str) -> bool {
    let Some(at) = pattern.find(['*', '%', '?']) else {
        return text.starts_with(pattern);
    };
    let Some(text) = text.strip_prefix(&pattern[..at]) else {
        return false;
    };

    let rest = &pattern[at + 1..];
    match &pattern[at..=at] {
        "*" => contains(text, rest),
        "%" => {
            let string = text.split('"').next().unwrap_or_default();
            let mut ends = (0..=string.len()).filter(|&end| text.is_char_boundary(end));
            ends.any(|end| starts_with(&text[end..], rest))
        }
        _ => {
            let after = text.trim_start_matches(char::is_alphanumeric);
            after.len() < text.len() && starts_with(after, rest)
        }
    }
}
