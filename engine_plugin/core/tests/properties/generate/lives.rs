//! Timers, chances, exclusive facts, presence, reactions and scenes. A world that is not lively spends
//! no draw on them.

use super::{Scope, Writer, schema::Type};

pub(super) const LIVELY_ITEMS: &str = r#"Flags(name: "office", exclusive: OneHolder, types: ["crowned", (id: "it", duration: 2)]),
Flags(name: "keeping", direction: Directed, exclusive: OneHolder, types: ["keeps"]),
Flags(name: "errand", direction: Directed, exclusive: OneEach, types: ["visits", (id: "stalks", private: true)]),
Flags(name: "vow", direction: Reciprocal, exclusive: OneEach, types: ["wed"]),
Flags(name: "flesh", of: Characters, types: ["hale"]),
Numbers(name: "years", default: 20, types: [(id: "age", drift: (to: 70, by: 10, every: 3))]),
Numbers(name: "temper", direction: Directed, default: 40, types: [(id: "patience", drift: (by: 9, every: 2))]),
Template(id: "child", names: ["Ash", "Bay"], traits: {"bold": 50, "crowned": 20}, numbers: {"wealth": (10, 60)}),
Cue(name: "wave", roles: ["who"], numbers: ["height"]),"#;

/// Keeps a cast small enough for the plain evaluator.
pub(super) const HAS_ROOM: &str = "count(soul: character(soul)) < 7";

/// Each id, with its number of places.
const EXCLUSIVES: [(&str, usize); 6] = [
    ("crowned", 1),
    ("it", 1),
    ("keeps", 2),
    ("visits", 2),
    ("stalks", 2),
    ("wed", 2),
];

impl Writer {
    /// In a lively world, true once in `odds` times.
    pub(crate) fn is_lively(&mut self, odds: usize) -> bool {
        self.shape.lively && self.dice.one_in(odds)
    }

    pub(super) fn lively_condition(&mut self, scope: &Scope) -> String {
        let not = self.not();
        match self.dice.below(14) {
            0 => format!("{not}chance({})", self.dice.pick(&[30, 50, 80])),
            1 => format!("{not}chance({} + 0)", self.expression(scope, 0)),
            2 | 3 => {
                let standing = self.dice.pick(&[
                    "on_stage",
                    "on_stage",
                    "character",
                    "thing",
                    "player",
                    "talking",
                ]);
                format!("{not}{}", self.apply(standing, 1, scope))
            }
            4 => format!("{not}{}", self.hale(scope)),
            5 | 6 => format!("{not}{}", self.exclusive(scope)),
            7 => format!("{not}{} throughout 2", self.fact(scope, Type::is_flag)),
            8 => format!("{} throughout 3", self.threshold(scope)),
            9 => format!(
                "{} {} 50{}",
                self.slow_number(scope),
                self.operator(),
                self.maybe_window()
            ),
            10 => format!(
                "{} {} {}",
                self.expression(scope, 1),
                self.operator(),
                self.expression(scope, 1)
            ),
            _ => format!(
                "{} {} {}",
                self.expression(scope, 2),
                self.operator(),
                self.dice.pick(&[0, 30, 50, 90])
            ),
        }
    }

    pub(super) fn lively_effect(&mut self, scope: &Scope) -> String {
        let within = &Scope {
            loops: scope.loops.min(1),
            ..scope.clone()
        };
        match self.dice.below(9) {
            0..3 => self.exclusive(scope),
            3 => format!("{}{}", self.not(), self.hale(scope)),
            4 => format!(
                "{} = {}",
                self.slow_number(scope),
                self.dice.pick(&[10, 45, 90])
            ),
            5 | 6 => {
                let (id, places) = self.dice.pick(&[
                    ("bold", 1),
                    ("sad", 1),
                    ("spy", 1),
                    ("grudge", 2),
                    ("owes", 2),
                    ("friends", 2),
                ]);
                let timer = self.dice.pick(&[
                    "for 1",
                    "for 3",
                    "for step % 4",
                    "for 2 unless set",
                    "unless set",
                ]);
                format!("{} {timer}", self.apply(id, places, scope))
            }
            _ => {
                let number = self.fact(scope, Type::is_number);
                format!(
                    "{number} {} {}",
                    self.dice.pick(&["+=", "-=", "="]),
                    self.expression(within, 1)
                )
            }
        }
    }

    /// Brings someone on stage, or takes them off.
    pub(super) fn entrance(&mut self, scope: &Scope) -> String {
        format!("{}on_stage({})", self.not(), self.maybe_a_thing(scope))
    }

    pub(crate) fn birth(&mut self, scope: &Scope) -> String {
        let tie = self.tie("baby", scope);
        format!("spawn child as baby and {tie}")
    }

    /// The `scenes` of an outcome or beat.
    pub(super) fn scenes(&mut self, scope: &Scope) -> String {
        let speaker = &scope.roles[0];
        let within = Scope {
            loops: 0,
            ..scope.enclose()
        };
        let when = self.condition(&within);
        let number = self.expression(&within, 1);
        format!(
            "scenes: [(when: [{when:?}], lines: [Say({speaker}, \"{{= {number}}}\")]), \
             (lines: [Say({speaker}, \"{{!wave({speaker}, step)}} Hi\")]), (lines: [Narrate(\"So\")])]"
        )
    }

    pub(super) fn reaction(&mut self, number: usize) -> String {
        let mut roles = vec!["a", "b"];
        let to = match self.dice.below(6) {
            0 => "played 'E0'(a, b)".to_owned(),
            1 => {
                roles = vec!["x"];
                "reported test(x)".to_owned()
            }
            2 => format!(
                "{} {}(a, b)",
                self.dice.pick(&["rose", "fell"]),
                self.pick_type(|it| it.is_number() && it.places == 2).id
            ),
            _ => {
                let id = self
                    .pick_type(|it| it.is_flag_or_group() && it.places == 2)
                    .id;
                format!(
                    "{}{id}(a, b)",
                    self.dice.pick(&["", "", "started ", "stopped "])
                )
            }
        };
        let mut fields = format!("name: \"R{number}\", to: {to:?}");
        match self.dice.below(6) {
            0 | 1 => {}
            2 => fields += &format!(", by: {}", roles[0]),
            3 => {
                fields += ", by: c, from: d";
                roles.extend(["c", "d"]);
            }
            _ => {
                fields += self
                    .dice
                    .pick(&[", by: c", ", by: c", ", by: c, learnt: Seen"]);
                roles.push("c");
            }
        }

        let when = self.gate(&Scope::new(&roles, 1), &["o"]);
        fields += &format!(", when: {:?}", when.conditions);
        if self.dice.one_in(3) {
            fields += &format!(
                ", group: \"g\", rules: {}",
                self.local_rules(&Scope {
                    loops: 1,
                    ..when.scope.clone()
                })
            );
        }
        // Without a cooldown, one that answers its own effects would fire until it met a limit.
        let cooldown = self.dice.pick(&[1, 1, 3]);
        let after = self.dice.pick(&[0, 0, 1, 3]);
        format!(
            "Reaction({fields}, cooldown: {cooldown}, after: {after}, {}),",
            self.act(&when.scope)
        )
    }

    fn exclusive(&mut self, scope: &Scope) -> String {
        let (id, places) = self.dice.pick(&EXCLUSIVES);
        self.apply(id, places, scope)
    }

    fn hale(&mut self, scope: &Scope) -> String {
        format!("hale({})", self.maybe_a_thing(scope))
    }

    /// A role, which a thing may fill, or else a character's name.
    fn maybe_a_thing(&mut self, scope: &Scope) -> String {
        self.person(scope).replace("@club", "@p1")
    }
}
