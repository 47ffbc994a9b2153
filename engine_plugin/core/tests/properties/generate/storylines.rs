//! Storylines, conditions on them, and ambitions. A world that is not storied spends no draw on them.

use super::{Scope, Writer, schema::Type};

const STORYLINES: usize = 2;

impl Writer {
    /// Each has the roles `a` and `b` from its stage `s0`, and `c` too from `s1`. They are written before
    /// any named condition, so that none leads back to itself.
    pub(super) fn storylines(&mut self) -> Vec<String> {
        let mut all = Vec::new();
        for number in 0..STORYLINES {
            let stages = [
                self.stage(0, ["a", "b"]),
                self.stage(1, ["c", "a"]),
                self.stage(2, ["b", "c"]),
            ];
            let stages = stages[..2 + self.dice.below(2)].join(", ");
            all.push(format!("Storyline(id: \"tale{number}\", retold: \"{{a}} {{b}} {{c}}\", stages: [{stages}]),"));
            self.askable += 1;
        }
        all
    }

    pub(super) fn storyline_condition(&mut self, scope: &Scope) -> String {
        let (stage, most) = self
            .dice
            .pick(&[(".s0", 2), (".s0", 2), (".s1", 3), ("", 3)]);
        let name = format!("tale{}{stage}", self.dice.below(self.askable));
        let places = 1 + self.dice.below(most);
        let asked = match scope.loops > 0 && self.dice.one_in(4) {
            true => self.apply_wild(
                &name,
                places,
                &Scope {
                    loops: 1,
                    ..scope.clone()
                },
            ),
            false => self.apply(&name, places, scope),
        };
        let window = match self.shape.horizon.is_some() || self.dice.one_in(3) {
            true => self.dice.pick(&[" within 4", " within 2", " 1..3 ago"]),
            false => "",
        };
        match self.dice.below(4) {
            0 => format!(
                "{}knows({}, {asked}{window})",
                self.not(),
                self.person(scope).replace("@club", "@p1")
            ),
            _ => format!("{}{asked}{window}", self.not()),
        }
    }

    pub(super) fn ambition(&mut self) -> String {
        let scope = Scope::new(&["i"], 1);
        let when = self.gate(&scope, &["x"]);
        let wants = self.condition(&Scope {
            loops: 1,
            ..when.scope.enclose()
        });
        format!(
            "Ambition(id: \"aim\", when: {:?}, wants: [{wants:?}], why: \"{{i}} wants it\", weight: 20, moves: 2, positions: 4),",
            when.conditions
        )
    }

    fn stage(&mut self, number: usize, roles: [&str; 2]) -> String {
        // Few happenings fit any one kind. The first kind settles the order of the roles.
        let ways = [roles, [roles[1], roles[0]]].into_iter().cycle();
        let on: Vec<String> = ways.take(10).map(|roles| self.awaited(roles)).collect();
        let mut fields = format!("id: \"s{number}\", on: {on:?}");
        if self.dice.one_in(3) {
            let scope = Scope::new(&roles, 0).enclose();
            fields += &format!(", when: [{:?}]", self.condition(&scope));
        }
        if number > 0 {
            fields += self
                .dice
                .pick(&["", ", within: 3", ", within: 6, since: \"s0\""]);
            if self.dice.one_in(3) {
                fields += &format!(", unless: {:?}", self.awaited(["a", "b"]));
            }
            if self.shape.causal && self.dice.one_in(2) {
                fields += ", because: \"s0\"";
            }
        }
        format!("({fields})")
    }

    fn awaited(&mut self, [first, second]: [&str; 2]) -> String {
        let (verbs, fits): (&[&str], fn(&Type) -> bool) = match self.dice.below(5) {
            0 => return format!("played 'E0'({first}, {second})"),
            1 | 2 => (&["rose ", "fell "], Type::is_number),
            _ => (&["", "", "stopped "], Type::is_flag_or_group),
        };
        let id = self.pick_type(|it| fits(it) && it.places == 2).id;
        format!("{}{id}({first}, {second})", self.dice.pick(verbs))
    }
}
