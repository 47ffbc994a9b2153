//! The common shape of a condition or effect, which the form has controls for.

use std::fmt;

use bevy_cif::cif::{FactType, syntax};

pub(crate) const COMPARISONS: [&str; 6] = [">=", "<=", "==", "!=", ">", "<"];
pub(crate) const WRITES: [&str; 3] = ["+=", "-=", "="];

/// One fact between some roles, such as `never warmth(i, r) > 60 within 5`.
#[derive(Clone, PartialEq)]
pub(crate) struct Clause {
    /// A word such as `not` or `started`, or empty.
    pub verb: &'static str,
    pub key: String,
    pub args: Vec<String>,
    pub amount: Option<(&'static str, i32)>,
    pub window: Window,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Window {
    Unsaid,
    Within(u32),
    Ever,
}

impl Clause {
    /// `None` for anything richer, which is edited as text.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let written = syntax::Clause::parse(text)?;
        let window = match written.within {
            Some(steps) => Window::Within(steps),
            None if written.ever => Window::Ever,
            None => Window::Unsaid,
        };
        Some(Self {
            verb: written.verb.unwrap_or_default(),
            key: written.key,
            args: written.args,
            amount: written.amount,
            window,
        })
    }

    /// The words that may stand before a fact of this type.
    pub(crate) fn verbs(kind: &FactType, effect: bool) -> &'static [&'static str] {
        match (kind.flag, effect) {
            (true, true) => &["", "not"],
            (false, true) => &[""],
            (true, false) => &["", "not", "never", "started", "stopped"],
            (false, false) => &["", "not", "never", "rose", "fell"],
        }
    }

    /// Makes it about `kind`, keeping whatever still fits.
    pub(crate) fn fit(&mut self, kind: &FactType, effect: bool, roles: &[String]) {
        self.key = kind.key.to_string();
        if !Self::verbs(kind, effect).contains(&self.verb) {
            self.verb = "";
        }
        self.args.truncate(kind.places());
        while self.args.len() < kind.places() {
            let unused = roles
                .iter()
                .find(|&role| !self.args.contains(role))
                .cloned();
            self.args
                .push(unused.unwrap_or_else(|| spare_role(&self.args)));
        }
        let usual = if effect {
            ("+=", 10)
        } else {
            (">", kind.default)
        };
        self.amount = (!kind.flag && !matches!(self.verb, "rose" | "fell"))
            .then_some(self.amount.unwrap_or(usual));
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let gap = if self.verb.is_empty() { "" } else { " " };
        write!(
            f,
            "{}{gap}{}({})",
            self.verb,
            self.key,
            self.args.join(", ")
        )?;
        if let Some((sign, number)) = self.amount {
            write!(f, " {sign} {number}")?;
        }
        match self.window {
            Window::Unsaid => Ok(()),
            Window::Within(steps) => write!(f, " within {steps}"),
            Window::Ever => f.write_str(" ever"),
        }
    }
}

/// The role after `role`: each of `roles` in turn, then a new one, then the first again.
pub(crate) fn next_role(role: &str, roles: &[String], may_add: bool) -> String {
    let spare = spare_role(roles);
    let next = roles
        .iter()
        .position(|known| known == role)
        .map_or(0, |at| at + 1);
    match roles.get(next) {
        Some(next) => next.clone(),
        // A role that was itself added by cycling closes the ring.
        None if may_add && !SPARE_ROLES.contains(&role) => spare,
        None => roles.first().cloned().unwrap_or(spare),
    }
}

const SPARE_ROLES: [&str; 4] = ["o", "p", "q", "s"];

fn spare_role(taken: &[String]) -> String {
    SPARE_ROLES
        .into_iter()
        .find(|&role| taken.iter().all(|known| known != role))
        .unwrap_or("other")
        .to_owned()
}

/// The roles of any condition, apart from those that a `count`, a `sum` or the like runs over.
pub(crate) fn roles_in(text: &str) -> Vec<String> {
    syntax::role_ranges(text)
        .into_iter()
        .map(|range| text[range].to_owned())
        .collect()
}
