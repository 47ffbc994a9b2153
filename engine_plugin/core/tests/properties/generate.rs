//! Writes random worlds that use every feature of the language.

use std::{fmt::Write, sync::Arc};

use cif_core::{Rulebook, Sources};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// If the flag is set, it writes only conditions that the fast evaluator keeps as one bit.
pub(crate) struct Dice(Xoshiro256PlusPlus, bool);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed), false)
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound as u64) as usize
    }

    pub(crate) fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn two<'a>(&mut self, roles: &[&'a str]) -> [&'a str; 2] {
        let first = self.below(roles.len());
        [
            roles[first],
            roles[(first + 1 + self.below(roles.len() - 1)) % roles.len()],
        ]
    }

    fn flag(&mut self, roles: &[&str]) -> String {
        let [a, b] = self.two(roles);
        match self.below(3) {
            0 => format!(
                "{}({a})",
                self.pick(&["bold", "shy", "sad", "glad", "well", "cringe"])
            ),
            _ => format!(
                "{}({a}, {b})",
                self.pick(
                    &[
                        "crush", "grudge", "friends", "rivals", "nice", "mean", "stole"
                    ][..7 - usize::from(self.1)]
                )
            ),
        }
    }

    fn number(&mut self, roles: &[&str]) -> String {
        let [a, b] = self.two(roles);
        match self.below(4) {
            0 => format!("{}({a})", self.pick(&["wealth", "hunger"])),
            _ => format!("{}({a}, {b})", self.pick(&["warmth", "awe", "trust"])),
        }
    }

    fn window(&mut self) -> &'static str {
        self.pick(&[
            "within 1", "within 3", "1 ago", "2..4 ago", "ever", "2.. ago",
        ])
    }

    fn comparison(&mut self) -> String {
        format!(
            "{} {}",
            self.pick(&["<", "<=", ">", ">=", "==", "!="]),
            self.pick(&[20, 40, 50, 60])
        )
    }

    fn condition(&mut self, roles: &[&str]) -> String {
        let ([a, b], not) = (self.two(roles), self.pick(&["", "", "not "]));
        match self.below(if self.1 { 16 } else { 26 }) {
            0..8 => format!("{not}{}", self.flag(roles)),
            8..11 => format!("{} {}", self.number(roles), self.comparison()),
            11 | 12 => format!(
                "{}{} {}",
                self.pick(&["", "not ", "never "]),
                self.flag(roles),
                self.window()
            ),
            13 => format!(
                "{} {} {}",
                self.number(roles),
                self.comparison(),
                self.window()
            ),
            14 => format!(
                "{not}{} {} {}",
                self.pick(&["started", "stopped"]),
                self.flag(roles),
                self.window()
            ),
            15 => format!(
                "{} {} by 10 {}",
                self.pick(&["rose", "fell"]),
                self.number(roles),
                self.window()
            ),
            16 => format!("{} > {} + 5", self.number(roles), self.number(roles)),
            17 => format!(
                "count(n: {} and friends({a}, n)) >= 1",
                self.flag(&[b, "n"])
            ),
            18 => format!(
                "average(n: warmth(n, {a}) if not rivals(n, {b})) {}",
                self.comparison()
            ),
            19 => format!(
                "times({} {}) >= {}",
                self.pick(&[format!("nice(_, {a})"), format!("started rivals({a}, {b})")]),
                self.window(),
                1 + self.below(2)
            ),
            20 => format!(
                "{} within 4 then {} within 3 and not sad({a}) within 4",
                self.flag(roles),
                self.flag(roles)
            ),
            21 => format!(
                "{not}{}",
                self.pick(&[
                    format!("wronged({a}, {b})"),
                    format!("friends({a}, _)"),
                    format!("moody({a})")
                ])
            ),
            22 => format!(
                "played 'E{}'({a}, {b}) {} {}",
                self.below(4),
                self.pick(&["", "accepted"]),
                self.window()
            ),
            23 => format!(
                "likes({a}, gift) and {not}{}",
                self.pick(&["fancy(gift)".to_owned(), format!("likes({b}, gift)")])
            ),
            24 => format!("{not}knows({a}, stole({b}, _))"),
            _ => self.pick(&[
                format!("{not}crush({a}, @p0)"),
                format!("{a} is not @p1"),
                format!("{not}moody({a}) within 2"),
            ]),
        }
    }

    /// A `when` list in which every role is mentioned.
    fn when(&mut self, roles: &[&str], given: usize) -> String {
        let mut all: Vec<String> = (0..self.below(3)).map(|_| self.condition(roles)).collect();
        for at in given..roles.len() {
            let (anchor, role) = (roles[self.below(at.max(1))], roles[at]);
            let [a, b] = self.two(&[anchor, role]);
            all.push(if anchor == role || self.one_in(6) {
                format!("anyone({role})")
            } else {
                format!("{}({a}, {b})", self.pick(&["friends", "crush", "grudge"]))
            });
        }
        format!("{all:?}")
    }

    pub(crate) fn effect(&mut self, roles: &[&str]) -> String {
        let [a, b] = self.two(roles);
        match self.below(12) {
            0..6 => format!("{}{}", self.pick(&["", "", "not "]), self.flag(roles)),
            6..10 => format!(
                "{} {} {}",
                self.number(roles),
                self.pick(&["+=", "-=", "="]),
                self.pick(&[10, 20, 40])
            ),
            _ => self.pick(&[
                format!("not moody({a})"),
                format!("not grudge({a}, _)"),
                format!("tell({a}, {b}, stole({a}, {b}))"),
                format!("lie({a}, {b}, stole({a}, {b}))"),
            ]),
        }
    }

    fn influence(&mut self, roles: &[&str], extra: usize) -> String {
        let all = [
            roles,
            &["u", "v"][..self.pick(&[0, 0, 0, 1, 1, 2]).min(extra)],
        ]
        .concat();
        let more = match self.below(12) {
            1 if self.1 => String::new(),
            0 => "cap: 2, ".to_owned(),
            1 => format!("per: \"({} - 40) / 7\", ", self.number(&all)),
            2 => "tag: \"t\", ".to_owned(),
            _ => String::new(),
        };
        format!(
            "when: {}, {more}weight: {}",
            self.when(&all, roles.len()),
            self.below(11) as i32 - 4
        )
    }
}

const SCHEMA: &str = r#"
    Flags(name: "trait", types: ["bold", "shy"]),
    Flags(name: "mood", duration: 2, types: ["sad", (id: "glad", duration: 4), (id: "cringe", duration: 0)]),
    Flags(name: "health", duration: 3, default: true, types: ["well"]),
    Flags(name: "feeling", direction: Directed, types: [(id: "crush", duration: 5), "grudge"]),
    Flags(name: "bond", direction: Reciprocal, intent: true, types: ["friends", "rivals"]),
    Flags(name: "label", direction: Directed, duration: 0, types: ["nice", "mean", (id: "stole", private: true)]),
    Numbers(name: "network", direction: Directed, default: 40, intent: true, types: ["warmth", (id: "awe", drift: (by: 7))]),
    Numbers(name: "mutual", direction: Reciprocal, default: 50, types: ["trust"]),
    Numbers(name: "means", default: 20, intent: true, types: ["wealth", (id: "hunger", drift: (to: 60, by: 10))]),
    Flags(name: "taste", direction: Directed, of: Items, types: ["likes"]),
    Flags(name: "repute", of: Items, types: ["fancy"]),
    Group(id: "moody", types: ["sad", "glad"]),
    Condition(id: "wronged", roles: ["x", "y"], any: [["mean(y, x) within 3"], ["mean(y, z) within 3", "friends(x, z)"]]),
    Item(id: "rose", traits: ["fancy"]), Item(id: "sock"), Thing(id: "club"),
"#;
const INTENTS: [&str; 4] = ["start friends", "stop rivals", "raise warmth", "lower awe"];

#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub cast: usize,
    pub rules: usize,
    /// The most roles that a rule adds.
    pub extra_roles: usize,
    pub horizon: Option<i32>,
    /// Whether every condition is one bit, and exchanges are simple enough to be flattened.
    pub simple: bool,
}

pub(crate) fn text(
    seed: u64,
    Shape {
        cast,
        rules,
        extra_roles,
        horizon,
        simple,
    }: Shape,
) -> String {
    let dice = &mut Dice::new(seed);
    dice.1 = simple;
    let (cascade, lowest) = (dice.one_in(3), dice.pick(&["None", "0"]));
    let mut out = format!(
        "[World(format: 1, horizon: {horizon:?}, cascade: {cascade}, lowest_score: {lowest}, memory: 3, lately: 2),{SCHEMA}"
    );
    let people: Vec<String> = (0..cast).map(|at| format!("@p{at}")).collect();
    let people: Vec<&str> = people.iter().map(String::as_str).collect();
    for person in &people {
        _ = writeln!(
            out,
            "Character(id: {:?}, facts: {{\"likes\": [{:?}]}}),",
            &person[1..],
            dice.pick(&["rose", "sock"])
        );
    }
    for ago in [3, 1, 0] {
        _ = writeln!(
            out,
            "Backstory(ago: {ago}, then: {:?}),",
            (0..cast * 4)
                .map(|_| dice.effect(&people))
                .collect::<Vec<String>>()
        );
    }
    for _ in 0..rules {
        let only = dice.pick(&["None", "None", "None", "Initiating", "Responding"]);
        _ = writeln!(
            out,
            "Rule(wants: {:?}, only: {only}, {}),",
            dice.pick(&INTENTS),
            dice.influence(&["i", "r"], extra_roles)
        );
    }
    _ = writeln!(
        out,
        "Rule(wants: \"raise wealth\", when: {}, weight: 2),",
        dice.when(&["i", "u"], 1)
    );
    _ = writeln!(
        out,
        "Exchange(name: \"Work\", intent: \"raise wealth\", then: [\"wealth(i) += 10\"]),"
    );
    for (at, intent) in INTENTS.iter().enumerate() {
        let roles = &["i", "r", "o"][..2 + usize::from(at == 0)];
        let (when, initiator, responder) = (
            dice.when(roles, 2),
            dice.influence(roles, usize::from(!simple)),
            dice.influence(roles, usize::from(!simple)),
        );
        _ = write!(
            out,
            "Exchange(name: \"E{at}\", intent: {intent:?}, when: {when}, neutral: 2, initiator: [({initiator})], responder: [({responder})], outcomes: ["
        );
        for (number, verdict) in ["Accept", "Neutral", "Reject", "Accept", "Reject"]
            .into_iter()
            .enumerate()
        {
            let when = if number < 3 && !dice.one_in(5) {
                "[]".to_owned()
            } else {
                dice.when(roles, roles.len())
            };
            let more = dice.pick(&[
                "",
                "",
                "",
                if simple { "" } else { "because: \"t\"," },
                "follow_ups: [(exchange: \"E1\", by: r, threshold: 2)],",
            ]);
            let (effects, rule) = (
                [dice.effect(roles), dice.effect(roles)],
                dice.influence(roles, 0),
            );
            _ = writeln!(
                out,
                "{verdict}(name: \"o{number}\", when: {when}, {more} rules: [({rule})], then: {effects:?}, scene: [Say(i, \"{{Hi|Ho}} {{r}}\")]),"
            );
        }
        out += "]),\n";
    }
    for at in 0..5 {
        let roles = &["x", "y", "z"][..2 + dice.below(2).min(extra_roles - 1)];
        _ = writeln!(
            out,
            "Trigger(name: \"T{at}\", edge: {}, when: {}, then: [{:?}]),",
            dice.one_in(3),
            dice.when(roles, 0),
            dice.effect(roles)
        );
    }
    out + "]"
}

pub(crate) fn world(seed: u64, shape: Shape) -> Arc<Rulebook> {
    let sources = Sources::default().with("world.ron", text(seed, shape));
    Arc::new(
        Rulebook::compile(sources).unwrap_or_else(|mistakes| panic!("world {seed}:\n{mistakes}")),
    )
}
