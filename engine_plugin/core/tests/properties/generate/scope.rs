//! Whom a condition or effect may name, and facts about them.

use super::{Writer, schema::Type};

const MEMBERS: [&str; 4] = ["@p0", "@p1", "@p2", "@club"];

/// The place where a condition or effect is written.
#[derive(Clone)]
pub(crate) struct Scope {
    /// The people who are bound here.
    pub(super) roles: Vec<String>,
    /// How many more loops over the cast may nest here.
    pub(super) loops: usize,
    /// Inside brackets or a `per`, where nothing is ordered or adds a role.
    pub(super) enclosed: bool,
    /// In a microtheory, whose windows would be a rule's too.
    pub(super) shares_conditions: bool,
}

impl Scope {
    pub(crate) fn new(roles: &[&str], loops: usize) -> Self {
        Self {
            roles: roles.iter().map(|&role| role.to_owned()).collect(),
            loops,
            enclosed: false,
            shares_conditions: false,
        }
    }

    /// With one more role, which takes a loop to fill.
    pub(super) fn with(&self, role: &str) -> Self {
        let mut wider = self.clone();
        wider.roles.push(role.to_owned());
        wider.loops = self.loops.saturating_sub(1);
        wider
    }

    pub(super) fn enclose(&self) -> Self {
        Self {
            enclosed: true,
            ..self.clone()
        }
    }
}

impl Writer {
    /// Different people: roles, and named members now and then or when the
    /// roles run out.
    pub(super) fn people(&mut self, scope: &Scope, count: usize) -> Vec<String> {
        let mut people = self.dice.several(&scope.roles, count);
        if !self.is_simple() && self.dice.one_in(10) {
            people.pop();
        }
        while people.len() < count {
            let member = self.dice.pick(&MEMBERS).to_owned();
            if !people.contains(&member) {
                people.insert(self.dice.below(people.len() + 1), member);
            }
        }
        people
    }

    pub(super) fn person(&mut self, scope: &Scope) -> String {
        self.people(scope, 1).remove(0)
    }

    pub(super) fn pick_type(&mut self, fits: impl Fn(&Type) -> bool) -> Type {
        self.palette.pick(&mut self.dice, fits)
    }

    /// A fact of a type that fits.
    pub(super) fn fact(&mut self, scope: &Scope, fits: impl Fn(&Type) -> bool) -> String {
        let of = self.pick_type(fits);
        self.apply(of.id, of.places, scope)
    }

    /// `name(a, b)`, with that many people.
    pub(super) fn apply(&mut self, name: &str, places: usize, scope: &Scope) -> String {
        format!("{name}({})", self.people(scope, places).join(", "))
    }

    /// `name(a, _)`, with a wildcard in any place, or in two.
    pub(super) fn apply_wild(&mut self, name: &str, places: usize, scope: &Scope) -> String {
        let mut people = self.people(scope, places);
        let wildcards = 1 + usize::from(scope.loops > 1 && self.dice.one_in(5));
        for _ in 0..wildcards {
            people[self.dice.below(places)] = "_".to_owned();
        }
        format!("{name}({})", people.join(", "))
    }

    /// A fact that holds for few, between `role` and someone in scope.
    pub(super) fn tie(&mut self, role: &str, scope: &Scope) -> String {
        let id = self.pick_type(Type::is_tie).id;
        let other = self.person(scope);
        if self.dice.one_in(2) {
            format!("{id}({role}, {other})")
        } else {
            format!("{id}({other}, {role})")
        }
    }

    /// Writes until the text names `role`.
    pub(super) fn naming(&mut self, role: &str, write: impl Fn(&mut Self) -> String) -> String {
        loop {
            let text = write(self);
            let mut words = text.split(|c: char| !c.is_alphanumeric());
            if words.any(|word| word == role) {
                return text;
            }
        }
    }
}
