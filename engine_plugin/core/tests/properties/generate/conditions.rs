//! Conditions, and the quantities in them.

use super::{Scope, Writer, schema::Type};

/// The named conditions of every world, with their numbers of roles. Each may
/// call those before it.
pub(super) const NAMED: [(&str, usize); 5] = [
    ("single", 1),
    ("double", 2),
    ("triple", 3),
    ("secretive", 2),
    ("nested", 2),
];

#[derive(Clone, Copy)]
enum Kind {
    Flag,
    Threshold,
    HeldFlag,
    HeldNumber,
    Change,
    TwoNumbers,
    Played,
    Knowledge,
    Identity,
    Item,
    Ordered,
    Wildcard,
    Count,
    Average,
    Times,
    Named,
}

/// Tests of one fact.
const SIMPLE: &[(Kind, usize)] = &[
    (Kind::Flag, 8),
    (Kind::Threshold, 3),
    (Kind::HeldFlag, 2),
    (Kind::HeldNumber, 1),
    (Kind::Change, 2),
];

/// Other kinds that need no loop over the cast.
const FLAT: &[(Kind, usize)] = &[
    (Kind::TwoNumbers, 3),
    (Kind::Played, 1),
    (Kind::Knowledge, 4),
    (Kind::Identity, 1),
    (Kind::Item, 2),
    (Kind::Ordered, 3),
    (Kind::Times, 3),
];

const LOOPING: &[(Kind, usize)] = &[
    (Kind::Wildcard, 2),
    (Kind::Count, 5),
    (Kind::Average, 3),
    (Kind::Named, 4),
];

impl Writer {
    pub(crate) fn condition(&mut self, scope: &Scope) -> String {
        if self.involves_host(3) {
            return self.external_condition(scope);
        }

        if self.askable > 0 && self.dice.one_in(3) {
            return self.storyline_condition(scope);
        }
        if self.is_lively(2) {
            return self.lively_condition(scope);
        }
        let mut kinds = SIMPLE.to_vec();
        if !self.is_simple() {
            kinds.extend(FLAT);
            if scope.loops > 0 {
                kinds.extend(LOOPING);
            }
        }

        match self.dice.weighted(&kinds) {
            Kind::Threshold => self.threshold(scope),
            Kind::HeldFlag => self.held_flag(scope),
            Kind::HeldNumber => {
                let never = self.sometimes(4, "never ");
                format!("{never}{} {}", self.threshold(scope), self.window())
            }
            Kind::Change => {
                let not = self.not();
                format!("{not}{}{}", self.change(scope), self.maybe_window())
            }
            Kind::TwoNumbers => self.two_numbers(scope),
            Kind::Played => {
                let not = self.not();
                let played = self.played(scope);
                format!("{not}{played}{}", self.maybe_window())
            }
            Kind::Knowledge => self.knowledge(scope),
            Kind::Identity => {
                let verb = self.dice.pick(&[" is ", " is not ", " is not "]);
                let member = self.dice.pick(&["@p0", "@p1"]);
                format!("{}{verb}{member}", self.person(scope))
            }
            Kind::Item => self.item(scope),
            Kind::Ordered if !scope.enclosed => self.ordered(scope),
            Kind::Wildcard => self.wildcard(scope),
            Kind::Count => {
                let count = self.count(scope);
                self.compare_tally(&count, scope)
            }
            Kind::Average => self.compare_average(scope),
            Kind::Times => {
                let times = self.times(scope);
                self.compare_tally(&times, scope)
            }
            Kind::Named if self.callable > 0 => self.call(scope),
            Kind::Flag | Kind::Ordered | Kind::Named => {
                format!("{}{}", self.not(), self.fact(scope, Type::is_flag_or_group))
            }
        }
    }

    pub(super) fn condition_about(&mut self, role: &str, scope: &Scope) -> String {
        self.naming(role, |writer| writer.condition(scope))
    }

    pub(super) fn not(&mut self) -> &'static str {
        self.sometimes(3, "not ")
    }

    fn window(&mut self) -> &'static str {
        if self.shape.horizon.is_none() && self.dice.one_in(8) {
            return self.dice.pick(&["within 9", "5..7 ago"]);
        }
        if self.dice.one_in(3) {
            return self.dice.pick(&["ever", "ever", "2.. ago"]);
        }
        self.closed_window()
    }

    pub(super) fn closed_window(&mut self) -> &'static str {
        self.dice
            .pick(&["within 1", "within 3", "within 4", "1 ago", "2..4 ago"])
    }

    pub(super) fn maybe_window(&mut self) -> String {
        if self.dice.one_in(4) {
            return String::new();
        }
        format!(" {}", self.window())
    }

    pub(super) fn operator(&mut self) -> &'static str {
        self.dice
            .pick(&["<", "<", "<=", ">", ">", ">=", "==", "!="])
    }

    pub(super) fn threshold(&mut self, scope: &Scope) -> String {
        let number = self.fact(scope, Type::is_number);
        let bound = self.dice.pick(&[20, 30, 40, 50, 60]);
        format!("{number} {} {bound}", self.operator())
    }

    pub(super) fn two_numbers(&mut self, scope: &Scope) -> String {
        let left = self.fact(scope, Type::is_number);
        let right = self.fact(scope, Type::is_number);
        let shift = self.dice.pick(&["", "", " + 5", " - 15"]);
        format!("{left} {} {right}{shift}", self.operator())
    }

    fn held_flag(&mut self, scope: &Scope) -> String {
        let of = self.pick_type(Type::is_flag_or_group);
        let prefix = self.dice.pick(&["", "", "not ", "never "]);
        // A horizon keeps too little to tell when a whole group was clear.
        let window = if prefix == "not " && of.is_group() {
            self.closed_window()
        } else {
            self.window()
        };
        format!("{prefix}{} {window}", self.apply(of.id, of.places, scope))
    }

    fn wildcard(&mut self, scope: &Scope) -> String {
        let of = self.pick_type(|_| true);
        let fact = self.apply_wild(of.id, of.places, scope);
        if of.is_number() {
            return format!("{fact} {} 40{}", self.operator(), self.maybe_window());
        }
        if self.dice.one_in(2) {
            return format!("{}{fact}", self.not());
        }
        format!("{}{fact} {}", self.sometimes(2, "never "), self.window())
    }

    /// `name(a, b)`, with a wildcard now and then if there is room for one.
    fn apply_loosely(&mut self, name: &str, places: usize, scope: &Scope) -> String {
        if scope.loops > 0 && !self.is_simple() && self.dice.one_in(3) {
            self.apply_wild(name, places, scope)
        } else {
            self.apply(name, places, scope)
        }
    }

    fn change(&mut self, scope: &Scope) -> String {
        let of = self.pick_type(|_| true);
        let fact = self.apply_loosely(of.id, of.places, scope);
        if of.is_number() {
            let verb = self.dice.pick(&["rose", "fell"]);
            format!("{verb} {fact}{}", self.dice.pick(&["", " by 10", " by 20"]))
        } else {
            format!(
                "{} {fact}",
                self.dice.pick(&["started", "started", "stopped"])
            )
        }
    }

    fn played(&mut self, scope: &Scope) -> String {
        let exchange = match self.dice.below(5) {
            0 => self.apply_loosely("'Work'", 1, scope),
            1 | 2 => self.apply_loosely("'E0'", 2, scope),
            _ => self.apply_loosely("'E1'", 2, scope),
        };
        let verdict = self
            .dice
            .pick(&["", "", "", " accepted", " rejected", " neutral"]);
        format!("played {exchange}{verdict}")
    }

    /// Something that can be counted, without its window.
    pub(super) fn event(&mut self, scope: &Scope) -> String {
        match self.dice.below(6) {
            0 => self.played(scope),
            1 => self.change(scope),
            _ => {
                let of = self.pick_type(Type::is_flag_or_group);
                self.apply_loosely(of.id, of.places, scope)
            }
        }
    }

    /// Something that can be known or put in order, without its window.
    fn probe(&mut self, scope: &Scope) -> String {
        if self.dice.one_in(6) {
            self.threshold(scope)
        } else {
            self.event(scope)
        }
    }

    pub(super) fn knowledge(&mut self, scope: &Scope) -> String {
        let places = 1 + usize::from(self.dice.one_in(3));
        let verb = ["knows", "heard"][places - 1];
        let mut people = self.people(scope, places);
        let mut inside = scope.clone();
        if scope.loops > 0 && self.dice.one_in(4) {
            people[self.dice.below(places)] = "_".to_owned();
            inside.loops -= 1;
        }

        let probe = self.probe(&inside);
        let window = self.maybe_window();
        format!(
            "{}{verb}({}, {probe}{window})",
            self.not(),
            people.join(", ")
        )
    }

    fn item(&mut self, scope: &Scope) -> String {
        let owner = self.person(scope);
        let other = self.person(scope);
        let holds = self.dice.pick(&["likes", "likes", "hides"]);
        let not = self.not();
        match self.dice.below(if scope.enclosed { 3 } else { 7 }) {
            0 => format!("{not}{holds}({owner}, @rose)"),
            1 => format!("{not}{holds}({owner}, _)"),
            2 => format!("count(it: {holds}({owner}, it) and {not}fancy(it)) >= 1"),
            3 => format!("{not}fancy(gift)"),
            4 => format!("{holds}({owner}, gift) and {not}fancy(gift)"),
            _ => format!("likes({owner}, gift) and {not}{holds}({other}, gift)"),
        }
    }

    fn ordered(&mut self, scope: &Scope) -> String {
        let mut scope = scope.clone();
        if self.dice.one_in(4) {
            scope.roles = self.dice.several(&scope.roles, 1);
        }

        let mut text = self.sometimes(5, "first ").to_owned();
        let joints: &[&str] = self.dice.pick(&[
            &[" then ", ""][..],
            &[" then ", ""],
            &[" and ", " then ", ""],
            &[" then ", " and ", ""],
            &[" then ", " then ", ""],
        ]);
        for joint in joints {
            let member = if self.dice.one_in(6) {
                format!("not {}", self.fact(&scope, Type::is_flag))
            } else {
                self.probe(&scope)
            };
            // Wildcards in different members would multiply.
            if member.contains("(_") || member.contains("_)") {
                scope.loops = 0;
            }
            let window = match self.shape.horizon {
                Some(_) => format!(" {}", self.closed_window()),
                None => self.maybe_window(),
            };
            text += &format!("{member}{window}{joint}");
        }
        text
    }

    /// The inside of a count or average, which sees up to two outer roles.
    pub(super) fn inside(&mut self, scope: &Scope) -> Scope {
        let outer = self.dice.pick(&[0, 1, 1, 2, 2]);
        Scope {
            roles: self.dice.several(&scope.roles, outer),
            ..scope.enclose()
        }
    }

    pub(super) fn count(&mut self, scope: &Scope) -> String {
        let mut inside = self.inside(scope);
        let mut counted = Vec::new();
        let mut body = Vec::new();
        let negative_only = self.dice.one_in(6);
        let roles = 1 + usize::from(scope.loops > 1 && self.dice.one_in(4));

        for left in (0..roles).rev() {
            // The depth keeps the names of nested counts apart.
            let role = format!("n{}", inside.loops);
            let around = inside.clone();
            inside = inside.with(&role);
            body.push(if negative_only {
                let flag = self.naming(&role, |it| it.fact(&inside, Type::is_flag_or_group));
                format!("not {flag}")
            } else if left > 0 || self.dice.one_in(3) {
                self.tie(&role, &around)
            } else {
                self.condition_about(&role, &inside)
            });
            counted.push(role);
        }
        if !negative_only && self.dice.one_in(2) {
            body.push(self.condition(&inside));
        }
        format!("count({}: {})", counted.join(", "), body.join(" and "))
    }

    fn average(&mut self, scope: &Scope) -> String {
        let role = format!("n{}", scope.loops);
        let inside = self.inside(scope).with(&role);
        let number = self.naming(&role, |it| it.fact(&inside, Type::is_number));
        if self.dice.one_in(2) {
            return format!("average({role}: {number})");
        }
        format!("average({role}: {number} if {})", self.condition(&inside))
    }

    pub(super) fn times(&mut self, scope: &Scope) -> String {
        format!("times({}{})", self.event(scope), self.maybe_window())
    }

    /// Compares a `count` or `times` with a small number, or with another.
    fn compare_tally(&mut self, tally: &str, scope: &Scope) -> String {
        let bound = match self.dice.below(12) {
            0 => return format!("{tally} > {}", self.times(scope)),
            1 if scope.loops > 0 => return format!("{tally} <= {}", self.count(scope)),
            2 => "== 0",
            3 => "== 1",
            4 | 5 => "< 2",
            6 | 7 => ">= 2",
            8 => "> 2",
            _ => ">= 1",
        };
        format!("{tally} {bound}")
    }

    fn compare_average(&mut self, scope: &Scope) -> String {
        let average = self.average(scope);
        let bound = if self.dice.one_in(4) {
            self.fact(scope, Type::is_number)
        } else {
            self.dice.pick(&["20", "30", "40", "50"]).to_owned()
        };
        format!("{average} {} {bound}", self.operator())
    }

    pub(super) fn call(&mut self, scope: &Scope) -> String {
        let (name, places) = self.dice.pick(&NAMED[..self.callable]);
        let call = if scope.loops > 1 && self.dice.one_in(8) {
            let one_wildcard = Scope {
                loops: 1,
                ..scope.clone()
            };
            self.apply_wild(name, places, &one_wildcard)
        } else {
            self.apply(name, places, scope)
        };
        format!("{}{call}", self.not())
    }

    /// What a rule's weight is multiplied by.
    pub(super) fn per(&mut self, scope: &Scope) -> String {
        let scope = &scope.enclose();
        if self.is_lively(2) {
            return format!("({}) / 9", self.expression(scope, 2));
        }
        match self.dice.below(if scope.loops > 0 { 5 } else { 2 }) {
            0 => format!("({} - 40) / 7", self.fact(scope, Type::is_number)),
            1 => self.times(scope),
            2 => format!("({} - 30) / 3", self.average(scope)),
            _ => format!("{}{}", self.count(scope), self.sometimes(3, " - 1")),
        }
    }
}
