//! Ensemble's schema, with whatever its other files use but never declare.

use cif_core::{Direction, Name, limits, syntax::Node};

use super::{identifier, json::Item, rule_set, unique};

const CATEGORY: [&str; 2] = ["category", "class"];
const KEYS: [&str; 11] = [
    "category",
    "class",
    "types",
    "isBoolean",
    "directionType",
    "defaultValue",
    "minValue",
    "maxValue",
    "duration",
    "actionable",
    "allowIntent",
];

#[derive(Default)]
pub(super) struct Schema(Vec<Category>);

pub(super) struct Category {
    id: String,
    folded: String,
    pub direction: Direction,
    /// None for flags.
    pub range: Option<(i32, i32)>,
    pub default: i32,
    pub duration: Option<i32>,
    intent: bool,
    /// Each type's id, and its name folded.
    types: Vec<(String, String)>,
}

/// A type as rules write it.
pub(super) struct Type<'a> {
    pub category: &'a Category,
    pub name: String,
}

impl Schema {
    pub(super) fn read(roots: &[Item]) -> Self {
        let mut schema = Self::default();
        roots
            .iter()
            .flat_map(|root| root.list("schema"))
            .for_each(|category| _ = schema.declare(&category));
        for root in roots {
            root.list("history")
                .iter()
                .flat_map(|step| step.list("data"))
                .for_each(|fact| _ = schema.adopt(&fact, false));
            let rules = rule_set::rules(root).into_iter().map(|(_, rule)| rule);
            for owner in rules.chain(root.list("actions")) {
                let influences = owner
                    .list("influenceRules")
                    .into_iter()
                    .flat_map(|rule| rule.list("conditions"));
                owner
                    .list("conditions")
                    .into_iter()
                    .chain(influences)
                    .for_each(|condition| _ = schema.adopt(&condition, false));
                owner
                    .list("effects")
                    .iter()
                    .for_each(|effect| _ = schema.adopt(effect, effect.get("weight").is_some()));
                owner
                    .get("intent")
                    .and_then(|intent| schema.adopt(&intent, true));
            }
        }
        schema
    }

    fn declare(&mut self, item: &Item) -> Option<()> {
        item.note_other_keys("a category", &KEYS);
        let name = item
            .any(&CATEGORY)
            .and_then(|name| name.text())
            .or_else(|| item.skip("a category", "it has no name"))?;
        if self.position(&name).is_some() {
            item.note(format!(
                "`{name}` is declared again; its types join the first, whose settings hold"
            ));
        } else {
            let category = read_category(&name, item);
            self.0.push(category);
        }
        let at = self.position(&name)?;
        let types = item.list("types");
        if types.is_empty() {
            item.note(format!("`{name}` declares no types"));
        }
        types
            .iter()
            .filter_map(|kind| {
                kind.text()
                    .or_else(|| kind.skip("a type", "it has no name"))
            })
            .for_each(|kind| {
                if !self.0[at].add(&kind) {
                    item.note(format!(
                        "`{kind}` is an earlier type but for case or punctuation; took them as one"
                    ));
                }
            });
        Some(())
    }

    /// Declares what a predicate uses, if the schema didn't.
    fn adopt(&mut self, predicate: &Item, wanted: bool) -> Option<()> {
        let (name, kind) = (
            predicate.any(&CATEGORY)?.text()?,
            predicate.text_at("type")?,
        );
        if self.position(&name).is_none() {
            let direction = if predicate.get("second").is_some() {
                Direction::Directed
            } else {
                Direction::Undirected
            };
            let range = predicate
                .get("value")
                .and_then(|value| value.number())
                .filter(|_| !wanted)
                .map(|_| (0, 100));
            let shape = format!(
                "{direction:?} {}",
                if range.is_some() {
                    "numbers from 0 to 100"
                } else {
                    "flags"
                }
            )
            .to_lowercase();
            predicate.note(format!(
                "the category `{name}` is not in the schema; declared it as {shape}"
            ));
            self.0.push(Category {
                id: identifier(&name),
                folded: Name::fold(&name),
                direction,
                range,
                default: 0,
                duration: None,
                intent: wanted,
                types: Vec::new(),
            });
        }
        let at = self.position(&name)?;
        if self.0[at].add(&kind) {
            predicate.note(format!(
                "the type `{kind}` is not in the schema; declared it in `{name}`"
            ));
        }
        if wanted && !std::mem::replace(&mut self.0[at].intent, true) {
            predicate.note(format!(
                "`{name}` is wanted but not actionable; made it an intent"
            ));
        }
        Some(())
    }

    fn position(&self, category: &str) -> Option<usize> {
        let folded = Name::fold(category);
        self.0.iter().position(|known| known.folded == folded)
    }

    /// The type that a predicate names, or why it names none.
    pub(super) fn type_of(&self, predicate: &Item) -> Result<Type<'_>, String> {
        let category = predicate
            .any(&CATEGORY)
            .and_then(|name| self.position(&name.text()?))
            .map(|at| &self.0[at]);
        let folded = Name::fold(&predicate.text_at("type").ok_or("it names no type")?);
        let category = category.ok_or("it names no category")?;
        let (id, _) = category
            .types
            .iter()
            .find(|(_, known)| *known == folded)
            .ok_or("it names no type")?;
        let shared = self
            .0
            .iter()
            .flat_map(|other| &other.types)
            .filter(|(other, _)| other == id)
            .count()
            > 1;
        Ok(Type {
            category,
            name: if shared {
                format!("{}.{id}", category.id)
            } else {
                id.clone()
            },
        })
    }

    pub(super) fn to_ron(&self) -> Vec<Node> {
        let category = |it: &Category| {
            let direction = (it.direction != Direction::Undirected)
                .then(|| Node::word(format!("{:?}", it.direction)));
            let node = Node::record(if it.range.is_some() {
                "Numbers"
            } else {
                "Flags"
            })
            .with("name", Node::text(&it.id))
            .with("direction", direction);
            let node = match it.range {
                Some((min, max)) => node
                    .with("min", Node::number(min))
                    .with("max", Node::number(max))
                    .with("default", Node::number(it.default)),
                None => node
                    .with("default", (it.default == 1).then(|| Node::word(true)))
                    .with("duration", it.duration.map(Node::number)),
            };
            node.with("intent", it.intent.then(|| Node::word(true)))
                .with("types", Node::texts(it.types.iter().map(|(id, _)| id)))
        };
        self.0
            .iter()
            .filter(|it| !it.types.is_empty())
            .map(category)
            .collect()
    }
}

impl Category {
    /// Whether the type is new.
    fn add(&mut self, name: &str) -> bool {
        let folded = Name::fold(name);
        let new = self.types.iter().all(|(_, known)| *known != folded);
        self.types.extend(new.then(|| {
            (
                unique(identifier(name), cif_core::syntax::is_reserved),
                folded,
            )
        }));
        new
    }
}

fn read_category(name: &str, item: &Item) -> Category {
    let direction = match item
        .text_at("directionType")
        .map(|text| text.to_lowercase())
        .as_deref()
    {
        Some("undirected") => Direction::Undirected,
        Some("directed") => Direction::Directed,
        Some("reciprocal") => Direction::Reciprocal,
        _ => {
            item.note("`directionType` is missing or unknown; took it as undirected");
            Direction::Undirected
        }
    };
    let default = item.get("defaultValue");
    let flag = item.flag_at("isBoolean").unwrap_or_else(|| {
        item.note("`isBoolean` is missing; guessed it from the default value");
        default.as_ref().and_then(Item::number).is_none()
    });
    let given_duration = item.whole_at("duration");
    let mut duration = given_duration.map(|steps| steps.clamp(0, limits::STEPS));
    if given_duration.is_some_and(|steps| steps < 0) {
        item.note("took the negative duration as 0");
    }
    if !flag && duration.take().is_some() {
        item.note("left out the duration: numbers have none");
    }
    if flag {
        item.leave_out(&["minValue", "maxValue"], "flags have no range");
    }
    let min = item.whole_at("minValue").unwrap_or(0);
    if !flag && item.whole_at("maxValue").unwrap_or(100) < min {
        item.note(format!(
            "the maximum is below the minimum; took both as {min}"
        ));
    }
    let range = (!flag).then(|| (min, item.whole_at("maxValue").unwrap_or(100).max(min)));
    let default = match range {
        None => {
            let is_set = default.is_some_and(|it| match it.number() {
                Some(number) => number != 0.0,
                None => it.expect_flag() == Some(true),
            });
            if is_set && duration.is_some() {
                item.note("these flags run out to their default, true; in Ensemble, to false");
            }
            i32::from(is_set)
        }
        Some((min, max)) => {
            let given = item.whole_at("defaultValue").unwrap_or(0);
            if !(min..=max).contains(&given) {
                item.note(format!(
                    "the default {given} is outside the range; took it as {}",
                    given.clamp(min, max)
                ));
            }
            given.clamp(min, max)
        }
    };
    let intent = item
        .any(&["actionable", "allowIntent"])
        .and_then(|flag| flag.expect_flag())
        .unwrap_or(false);
    Category {
        id: identifier(name),
        folded: Name::fold(name),
        direction,
        range,
        default,
        duration,
        intent,
        types: Vec::new(),
    }
}
