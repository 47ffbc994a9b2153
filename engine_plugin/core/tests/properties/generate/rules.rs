//! Lists of conditions, and the items that are little more: influence rules,
//! named conditions and triggers.

use super::{Density, Scope, Variety, Writer, conditions::NAMED, lives::HAS_ROOM, schema::Type};

pub(super) const INTENTS: [&str; 4] = ["start friends", "stop rivals", "raise warmth", "lower awe"];

/// A `when` list, and the roles that are bound after it.
pub(super) struct When {
    pub conditions: Vec<String>,
    pub scope: Scope,
}

impl When {
    pub(super) fn always(scope: &Scope) -> Self {
        Self {
            conditions: Vec::new(),
            scope: scope.clone(),
        }
    }
}

impl Writer {
    /// Conditions that bind some of the roles `added`.
    pub(super) fn when(&mut self, scope: &Scope, added: &[&str]) -> When {
        let wanted = self.dice.pick(&[0, 0, 0, 1, 1, 2]);
        let most = added.len().min(self.shape.extra_roles).min(scope.loops);
        self.when_binding(scope, &added[..wanted.min(most)])
    }

    /// Conditions that bind all of the roles `added`.
    pub(super) fn when_binding(&mut self, outer: &Scope, added: &[&str]) -> When {
        let loops = outer.loops.saturating_sub(added.len());
        let mut scope = outer.clone();
        let mut conditions = Vec::new();
        for role in added {
            scope.loops = loops + 1;
            conditions.push(self.introduce(role, &scope));
            scope = scope.with(role);
        }

        let more = match self.shape.variety {
            Variety::Few if added.is_empty() => self.dice.pick(&[1, 1, 1, 2]),
            Variety::Few => self.dice.below(2),
            _ => self.dice.pick(&[0, 1, 1, 2]),
        };
        for _ in 0..more {
            let condition = self.condition(&scope);
            conditions.insert(self.dice.below(conditions.len() + 1), condition);
        }
        When { conditions, scope }
    }

    /// A condition that names a new role, and may or may not narrow it down.
    fn introduce(&mut self, role: &str, outer: &Scope) -> String {
        let scope = outer.with(role);
        match self.dice.below(12) {
            0 => format!("anyone({role})"),
            _ if self.is_simple() => self.tie(role, outer),
            1 => self.naming(role, |it| it.two_numbers(&scope)),
            2 => self.naming(role, |it| it.knowledge(&scope)),
            3..7 => self.condition_about(role, &scope),
            _ => self.tie(role, outer),
        }
    }

    /// The `when` of something that should often be possible.
    pub(super) fn gate(&mut self, scope: &Scope, added: &[&str]) -> When {
        if self.dice.one_in(2) && self.includes() {
            return self.when(scope, added);
        }
        When::always(scope)
    }

    /// The fields that every kind of influence rule has, apart from `weight`.
    fn influence(&mut self, scope: &Scope) -> String {
        let scaled = !self.is_simple() && self.dice.one_in(5);
        let when = if scaled {
            self.gate(scope, &["u", "v"])
        } else {
            self.when(scope, &["u", "v"])
        };

        let mut fields = format!("when: {:?}", when.conditions);
        if !scope.shares_conditions && self.is_lively(4) {
            return self.fading(scope);
        }
        if scaled {
            fields += &format!(", per: {:?}", self.per(&when.scope));
        }
        if self.dice.one_in(if scaled { 3 } else { 8 }) {
            fields += &format!(", cap: {}", 1 + self.dice.below(3));
        }
        fields + self.sometimes(8, ", tag: \"t\"")
    }

    pub(super) fn weight(&mut self) -> i32 {
        self.dice.pick(&[-4, -3, -2, -1, 1, 2, 3, 4, 5, 6])
    }

    /// The rules of a node, part, mode or beat.
    pub(super) fn local_rules(&mut self, scope: &Scope) -> String {
        let mut rules = Vec::new();
        for _ in 0..=usize::from(self.dice.one_in(3)) {
            if !self.includes() {
                continue;
            }
            // An exchange's third role matters only if its rules name it.
            let influence = match scope.roles.get(2..).unwrap_or_default() {
                [] => self.influence(scope),
                third => {
                    let role = self.dice.pick(third);
                    self.naming(&role, |it| it.influence(scope))
                }
            };
            rules.push(format!("({influence}, weight: {})", self.weight()));
        }
        format!("[{}]", rules.join(", "))
    }

    pub(super) fn scope(&self, roles: &[&str]) -> Scope {
        Scope::new(roles, self.shape.loops)
    }

    /// An item that adds to volitions.
    pub(super) fn rule(&mut self) -> String {
        let pair = self.scope(&["i", "r"]);
        match self.dice.below(if self.is_simple() { 1 } else { 10 }) {
            1 | 2 => self.microtheory(&pair),
            3 => self.solo_rule(),
            _ => format!("Rule({}),", self.wanting(&pair)),
        }
    }

    fn wanting(&mut self, scope: &Scope) -> String {
        let intents = self.dice.several(&INTENTS, 2);
        let weight = self.weight();
        let wants = match self.dice.below(8) {
            0 => format!("{intents:?}, weight: {weight}"),
            1 => format!("{{{:?}: {weight}, {:?}: 2}}", intents[0], intents[1]),
            _ => format!("{:?}, weight: {weight}", intents[0]),
        };
        let only = match self.dice.below(8) {
            0 => "Initiating",
            1 => "Responding",
            _ => "None",
        };
        format!("wants: {wants}, only: {only}, {}", self.influence(scope))
    }

    pub(super) fn solo_rule(&mut self) -> String {
        let influence = self.influence(&self.scope(&["i"]));
        format!(
            "Rule(wants: \"raise wealth\", weight: {}, {influence}),",
            self.weight()
        )
    }

    fn microtheory(&mut self, pair: &Scope) -> String {
        let definition = self.when(pair, &["o"]);
        let rules: Vec<String> = (0..=self.dice.below(3))
            .map(|_| {
                format!(
                    "({})",
                    self.wanting(&Scope {
                        shares_conditions: true,
                        ..definition.scope.clone()
                    })
                )
            })
            .collect();
        format!(
            "Microtheory(name: \"M{}\", when: {:?}, rules: [{}]),",
            self.dice.below(1_000_000),
            definition.conditions,
            rules.join(", ")
        )
    }

    pub(super) fn named_conditions(&mut self) -> Vec<String> {
        let mut items = Vec::new();
        for (name, places) in NAMED {
            let roles = &["x", "y", "z"][..places];
            let any: Vec<Vec<String>> = (0..=self.dice.below(2))
                .map(|_| self.alternative(name, roles))
                .collect();
            items.push(format!(
                "Condition(id: {name:?}, roles: {roles:?}, any: {any:?}),"
            ));
            self.callable += 1;
        }
        items
    }

    /// One way for a named condition to hold. A call is budgeted as one loop.
    fn alternative(&mut self, name: &str, roles: &[&str]) -> Vec<String> {
        let scope = Scope::new(roles, 1);
        match name {
            "nested" => vec![self.call(&scope), self.condition(&scope)],
            "secretive" if self.dice.one_in(2) => vec![self.knowledge(&scope)],
            "secretive" if self.palette.has_secret() => {
                let secret = self.fact(&scope, |it| it.private && it.is_flag_or_group());
                vec![format!("{secret}{}", self.sometimes(2, " within 3"))]
            }
            _ => {
                let mut when = self.when(&scope, &["w"]);
                if when.conditions.is_empty() {
                    when.conditions.push(self.condition(&scope));
                }
                when.conditions
            }
        }
    }

    pub(super) fn trigger(&mut self, number: usize) -> String {
        let count = self.dice.pick(&[0, 1, 1, 2, 2, 2, 3, 3]);
        let roles = &["x", "y", "z"][..count.min(self.shape.extra_roles + 1)];
        let nobody = Scope::new(&[], self.shape.loops.max(2));
        let mut when = self.when_binding(&nobody, roles);
        if when.conditions.is_empty() {
            when.conditions.push(self.condition(&when.scope));
        }
        if self.shape.density == Density::Sparse {
            for (at, role) in roles.iter().enumerate().skip(1) {
                when.conditions
                    .insert(0, self.tie(role, &Scope::new(&roles[..at], 0)));
            }
        }

        let mut effects = self.effects(&when.scope);
        if self.involves_host(2) {
            // Some triggers do nothing but emit.
            effects.truncate(self.dice.below(2));
            effects.push(self.emission(&when.scope));
        }
        if self.dice.one_in(3) {
            // It feeds itself: one firing can enable or block the next.
            let of = self.pick_type(Type::is_flag);
            for list in [&mut when.conditions, &mut effects] {
                let fact = self.apply(of.id, of.places, &when.scope);
                list.push(format!("{}{fact}", self.not()));
            }
        }

        if self.is_lively(6) {
            effects.push(self.entrance(&when.scope));
        }
        if self.is_lively(6) {
            when.conditions.push(HAS_ROOM.to_owned());
            effects.push(self.birth(&when.scope));
        }
        let order = if roles.len() > 1 && self.dice.one_in(4) {
            format!("roles: {:?}, ", self.dice.several(roles, roles.len()))
        } else {
            String::new()
        };
        format!(
            "Trigger(name: \"T{number}\", edge: {}, {order}when: {:?}, then: {effects:?}),",
            self.dice.one_in(3),
            when.conditions
        )
    }
}
