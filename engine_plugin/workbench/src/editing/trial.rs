//! Tries a rule's conditions one by one, to see which fails or which bindings fire.

use bevy_cif::cif::{Error, MemberId, Name, Question, Society};

use super::{clause::roles_in, story::spotlight};

/// The search is cut short at this many bindings.
const MOST: usize = 3000;

pub(crate) type Binding = Vec<(Name, MemberId)>;

#[derive(Default)]
pub(crate) struct Trial {
    /// The conditions that can hold together, from the first on.
    pub held: Vec<String>,
    /// The next condition, and what it lacks.
    pub failed: Option<(String, String)>,
    pub bindings: Vec<Binding>,
    pub cut_short: bool,
}

/// `viewer` is the role whose knowledge counts.
pub(crate) fn try_conditions(
    society: &Society,
    conditions: &[&str],
    given: &Binding,
    viewer: Option<&str>,
) -> Result<Trial, Error> {
    let mut trial = Trial {
        bindings: vec![given.clone()],
        ..Trial::default()
    };
    let named: Vec<String> = conditions.iter().copied().flat_map(roles_in).collect();
    for role in ["i", "r"] {
        let takes_part =
            viewer.is_some_and(|viewer| viewer == role || named.iter().any(|name| name == role));
        if takes_part && given.iter().all(|(name, _)| *name != role) {
            trial.bindings = trial
                .bindings
                .iter()
                .flat_map(|binding| fill(society, binding, role))
                .collect();
        }
    }
    for condition in chains(conditions) {
        let mut next = Vec::new();
        for binding in &trial.bindings {
            next.extend(society.bindings(&question(&condition, binding, viewer))?);
            if next.len() > MOST {
                next.truncate(MOST);
                trial.cut_short = true;
                break;
            }
        }
        if next.is_empty() {
            let lack = match &trial.bindings[..] {
                [only] => society.why_false(&question(&condition, only, viewer))?,
                _ => None,
            };
            let lack = lack.unwrap_or_else(|| "nobody who fits so far fits this".to_owned());
            return Ok(Trial {
                failed: Some((condition, lack)),
                bindings: Vec::new(),
                ..trial
            });
        }
        trial.bindings = next;
        trial.held.push(condition);
    }
    Ok(trial)
}

/// `binding` with each free character in one more role.
fn fill(society: &Society, binding: &Binding, role: &str) -> Vec<Binding> {
    let free = spotlight(society)
        .into_iter()
        .filter(|&member| binding.iter().all(|&(_, taken)| taken != member));
    free.map(|member| {
        binding
            .iter()
            .cloned()
            .chain([(Name::from(role), member)])
            .collect()
    })
    .collect()
}

/// The conditions, with each that opens with `then` joined to the one before.
fn chains(conditions: &[&str]) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for &condition in conditions {
        match all.last_mut() {
            Some(last) if condition.trim_start().starts_with("then ") => {
                *last = format!("{last} {condition}")
            }
            _ => all.push(condition.to_owned()),
        }
    }
    all
}

fn question(condition: &str, binding: &Binding, viewer: Option<&str>) -> Question {
    binding
        .iter()
        .fold(Question::new(condition), |question, (role, member)| {
            let question = question.with(role.clone(), *member);
            if viewer == Some(role.as_str()) {
                question.as_known_by(*member)
            } else {
                question
            }
        })
}
