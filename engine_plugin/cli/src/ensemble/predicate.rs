//! Ensemble's predicates as conditions, effects and intents.

use std::collections::BTreeMap;

use cif_core::{Direction, limits};

use super::{
    identifier,
    json::Item,
    schema::{Schema, Type},
    unique,
};

/// The keys that say which way an intent goes.
pub(super) const DIRECTION: [&str; 2] = ["intentType", "intentDirection"];

/// A predicate in words, waiting for its roles' final names.
pub(super) struct Phrase {
    before: String,
    /// As Ensemble names them. None is anyone.
    args: Vec<Option<String>>,
    after: String,
    /// Empty for the present.
    window: String,
    pub order: Option<i32>,
}

/// What each of Ensemble's roles is called in RON.
#[derive(Clone, Default)]
pub(super) struct RoleNames(pub BTreeMap<String, String>);

impl RoleNames {
    /// Names a role, unless it has a name. `prefix` goes before a new one.
    pub(super) fn add(&mut self, role: &str, prefix: &str) -> String {
        let taken =
            |name: &str| name == "i" || name == "r" || self.0.values().any(|known| known == name);
        let name = self
            .0
            .get(role)
            .cloned()
            .unwrap_or_else(|| unique(format!("{prefix}{}", identifier(role)), taken));
        self.0.insert(role.to_owned(), name.clone());
        name
    }
}

impl Phrase {
    fn new(
        schema: &Schema,
        item: &Item,
        anyone: bool,
    ) -> Result<(Self, Option<(i32, i32)>), String> {
        let Type { category, name } = schema.type_of(item)?;
        let mut args = vec![item.text_at("first"), item.text_at("second")];
        if category.direction == Direction::Undirected && args.remove(1).is_some() {
            item.note("left out `second`: this type is about one person");
        } else if args.len() == 2 && args[0] == args[1] {
            return Err("its `first` and `second` are the same".to_owned());
        }
        match args.contains(&None) {
            true if anyone && args[0].is_some() => {
                item.note("`second` is missing; took it as anyone")
            }
            true => return Err("it doesn't say whom it is about".to_owned()),
            false => {}
        }
        Ok((
            Self {
                before: name,
                args,
                after: String::new(),
                window: String::new(),
                order: None,
            },
            category.range,
        ))
    }

    pub(super) fn condition(schema: &Schema, item: &Item) -> Result<Self, String> {
        let keys = ["value", "operator", "order", "turnsAgoBetween"];
        note_other_keys(item, "a condition", &keys);

        let (mut phrase, range) = Self::new(schema, item, true)?;
        if range.is_some() {
            phrase.after = comparison(item)?;
        } else if !flag_value(item)? {
            phrase.before.insert_str(0, "not ");
        }
        phrase.order = item.whole_at("order");
        let window = item
            .get("turnsAgoBetween")
            .map(|window| read_window(&window))
            .transpose()?;
        if phrase.order.is_some() && window.is_none() {
            item.tally(
                "with `order` and no `turnsAgoBetween`, a condition must still hold now, as in \
                 Ensemble; give it a window to look further back",
            );
        }
        phrase.window = match window.unwrap_or((0, Some(0))) {
            (0, Some(0)) => String::new(),
            (0, Some(oldest)) => format!(" within {oldest}"),
            (0, None) => " ever".to_owned(),
            (newest, None) => format!(" {newest}.. ago"),
            (newest, Some(oldest)) if newest == oldest => format!(" {newest} ago"),
            (newest, Some(oldest)) => format!(" {newest}..{oldest} ago"),
        };
        phrase.check_anybody()?;
        Ok(phrase)
    }

    /// Puts anybody in the place of a role.
    pub(super) fn open_to_anybody(&mut self, role: &str) -> Result<(), String> {
        for arg in &mut self.args {
            if arg.as_deref() == Some(role) {
                *arg = None;
            }
        }
        self.check_anybody()
    }

    /// The language can say "at no step with anybody", but not "at some step with nobody".
    fn check_anybody(&self) -> Result<(), String> {
        let looks_back = !self.is_about_now() || self.order.is_some();
        if looks_back && self.clears_flag() && self.args.contains(&None) {
            return Err("a false flag about anybody can't have a window or an order".to_owned());
        }
        Ok(())
    }

    pub(super) fn effect(schema: &Schema, item: &Item) -> Result<Self, String> {
        // Ensemble's editor adds the last three to a fact for its own use.
        let keys = ["value", "operator", "id", "origin", "timeHappened"];
        note_other_keys(item, "a fact or effect", &keys);

        let (mut phrase, range) = Self::new(schema, item, false)?;
        if let Some((min, max)) = range {
            let value = item
                .get("value")
                .and_then(|value| value.whole(limits::NUMBER))
                .ok_or("its value should be a number")?;
            if item.get("operator").is_none() && !(min..=max).contains(&value) {
                item.note(format!(
                    "{value} is outside the range {min} to {max}, and is clamped"
                ));
            }
            phrase.after = match item.operator().as_deref() {
                None | Some("=" | "==") => format!(" = {}", value.clamp(min, max)),
                Some(sign @ ("+" | "-" | "+=" | "-=")) => format!(" {}= {value}", &sign[..1]),
                Some(other) => return Err(format!("an effect can't use the operator `{other}`")),
            };
        } else if !flag_value(item)? {
            phrase.before.insert_str(0, "not ");
        }
        Ok(phrase)
    }

    pub(super) fn roles(&self) -> impl Iterator<Item = &str> {
        self.args.iter().flatten().map(String::as_str)
    }

    pub(super) fn names(&self, role: &str) -> bool {
        self.roles().any(|named| named == role)
    }

    pub(super) fn is_about_now(&self) -> bool {
        self.window.is_empty()
    }

    /// The type, if this does no more than set a flag.
    pub(super) fn sets_flag(&self) -> Option<&str> {
        (self.after.is_empty() && !self.clears_flag()).then_some(&self.before)
    }

    pub(super) fn clears_flag(&self) -> bool {
        self.before.starts_with("not ")
    }

    pub(super) fn write(&self, names: &RoleNames) -> String {
        let args: Vec<&str> = self
            .args
            .iter()
            .map(|arg| arg.as_ref().map_or("_", |role| names.0[role].as_str()))
            .collect();
        let args = args.join(", ");
        format!("{}({args}){}{}", self.before, self.after, self.window)
    }
}

/// The conditions of a rule or action. One that can't be carried over takes its owner with it.
pub(super) fn conditions(schema: &Schema, owner: &Item, what: &str) -> Option<Vec<Phrase>> {
    let condition = |item: &Item| {
        Phrase::condition(schema, item).map_or_else(
            |cause| item.skip(what, format_args!("in this condition, {cause}")),
            Some,
        )
    };
    owner.list("conditions").iter().map(condition).collect()
}

pub(super) fn effects(schema: &Schema, items: &[Item]) -> Vec<Phrase> {
    items
        .iter()
        .filter_map(|item| {
            Phrase::effect(schema, item).map_or_else(|cause| item.skip("an effect", cause), Some)
        })
        .collect()
}

/// Notes the keys of a predicate that neither name its fact nor are among `more`.
pub(super) fn note_other_keys(item: &Item, what: &str, more: &[&str]) {
    let mut known = vec!["category", "class", "type", "first", "second"];
    known.extend_from_slice(more);
    item.note_other_keys(what, &known);
}

/// Each name once, in order of first mention.
pub(super) fn distinct<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    names.into_iter().fold(Vec::new(), |mut all, name| {
        all.extend((!all.contains(&name)).then_some(name));
        all
    })
}

/// An intent as rules write it, and whether it is undirected.
pub(super) fn intent(schema: &Schema, item: &Item) -> Result<(String, bool), String> {
    let Type { category, name } = schema.type_of(item)?;
    let direction = item.any(&DIRECTION).ok_or("it has no `intentType`")?;
    let up = match direction.text().map(|word| word.to_lowercase()).as_deref() {
        Some("start" | "increase") => true,
        Some("stop" | "decrease") => false,
        _ => direction
            .flag()
            .ok_or("its `intentType` is neither up nor down")?,
    };
    let verb = [["lower", "raise"], ["stop", "start"]][usize::from(category.range.is_none())]
        [usize::from(up)];
    Ok((
        format!("{verb} {name}"),
        category.direction == Direction::Undirected,
    ))
}

pub(super) fn weight(item: &Item) -> Result<i32, String> {
    item.get("weight")
        .and_then(|weight| weight.whole(limits::WEIGHT))
        .ok_or_else(|| "its weight should be a number".to_owned())
}

fn flag_value(item: &Item) -> Result<bool, String> {
    if !matches!(item.operator().as_deref(), None | Some("=" | "==" | "===")) {
        item.leave_out(&["operator"], "a flag is only true or false");
    }

    let Some(value) = item.get("value") else {
        return Ok(true);
    };
    let digit = value
        .number()
        .filter(|number| [0.0, 1.0].contains(number))
        .map(|number| number == 1.0);
    value
        .flag()
        .or(digit)
        .ok_or_else(|| "its value should be true or false".to_owned())
}

/// Facts are whole numbers, so a fractional bound has an exact whole equivalent.
fn comparison(item: &Item) -> Result<String, String> {
    let value = item
        .get("value")
        .and_then(|value| value.number())
        .ok_or("its value should be a number")?;
    let given = item.operator().unwrap_or_else(|| "=".to_owned());
    let (operator, bound) = match given.as_str() {
        ">" => (">", value.floor()),
        "<=" => ("<=", value.floor()),
        "<" => ("<", value.ceil()),
        ">=" => (">=", value.ceil()),
        "=" | "==" | "===" if value.fract() == 0.0 => ("==", value),
        "!=" | "!==" if value.fract() == 0.0 => ("!=", value),
        other => {
            return Err(format!(
                "`{other} {value}` is no comparison of whole numbers"
            ));
        }
    };
    if !matches!(given.as_str(), ">" | "<" | "=") {
        item.tally(format!(
            "took `{given}` as it reads, though Ensemble has only `<`, `>` and `=`"
        ));
    }
    Ok(format!(
        " {operator} {}",
        (bound as i32).clamp(-limits::NUMBER, limits::NUMBER)
    ))
}

fn read_window(window: &Item) -> Result<(i32, Option<i32>), String> {
    let end = |(_, end): &(Option<&str>, Item)| match end.text()?.to_lowercase().as_str() {
        "now" => Some(0),
        "start" => Some(i32::MAX),
        _ => end.whole(limits::STEPS).filter(|&steps| steps >= 0),
    };
    match window
        .entries()
        .iter()
        .map(end)
        .collect::<Option<Vec<i32>>>()
        .as_deref()
    {
        Some(&[a, b]) if a.min(b) != i32::MAX => Ok((
            a.min(b),
            Some(a.max(b)).filter(|&oldest| oldest != i32::MAX),
        )),
        _ => Err("its `turnsAgoBetween` is no window counted back from now".to_owned()),
    }
}
