//! Declares categories, types and groups.

use super::{
    Compiler,
    field::{Field, Record, Unique},
};
use crate::{
    Direction, FactType, Intent, Name, limits,
    rulebook::schema::{Drift, TypeId},
};

const DIRECTIONS: [(&str, Direction); 3] = [
    ("Undirected", Direction::Undirected),
    ("Directed", Direction::Directed),
    ("Reciprocal", Direction::Reciprocal),
];

impl Compiler<'_> {
    pub(super) fn declare_schema(&mut self) {
        let mut names = Unique::default();
        self.items(&["Flags", "Numbers"])
            .into_iter()
            .for_each(|item| self.category(item, &mut names));
        self.declare_needs();
        self.items(&["Group"])
            .into_iter()
            .for_each(|item| _ = self.group(item.record("id types")));
    }

    fn category(&mut self, item: Field, names: &mut Unique) {
        let flag = item.name() == "Flags";
        if let Some(duration) = item.peek("duration").filter(|_| !flag) {
            duration.error::<()>("only flags have a duration; a number can `drift` back instead");
        }
        let own = if flag { "duration" } else { "drift" };
        let record = item.record(&format!(
            "name types direction of intent default private {own}{}",
            if flag {
                ""
            } else if item.peek("duration").is_some() {
                " min max duration"
            } else {
                " min max"
            }
        ));
        let name = record
            .need("name")
            .and_then(|field| {
                field
                    .id()
                    .filter(|name| names.add("a category", name, field))
            })
            .unwrap_or_default();
        let direction = record
            .choice("direction", &DIRECTIONS)
            .unwrap_or(Direction::Undirected);
        let about_items = record
            .choice("of", &[("People", false), ("Items", true)])
            .unwrap_or(false);
        let intent = record.flag("intent").unwrap_or(false);
        if about_items && (intent || direction == Direction::Reciprocal) {
            item.error::<()>("a category about items can be neither reciprocal nor an intent");
        }
        let min = record
            .int("min", -limits::NUMBER..=limits::NUMBER)
            .unwrap_or(0);
        let max =
            record
                .int("max", min..=limits::NUMBER)
                .unwrap_or(if flag { 1 } else { min.max(100) });
        let default = if flag {
            record.flag("default").map(i32::from)
        } else {
            record.int("default", min..=max)
        };

        let mut ids = Unique::default();
        for entry in record.need("types").map(Field::list).unwrap_or_default() {
            let details = (!entry.is_text()).then(|| {
                entry.record(&format!(
                    "id says title icon emotion private {own}{}",
                    if flag { " says_not" } else { "" }
                ))
            });
            let Some(field) = details.map_or(Some(entry), |details| details.need("id")) else {
                continue;
            };
            let Some(id) = self
                .new_type_id(field)
                .filter(|id| ids.add("a type in this category", id, field))
            else {
                continue;
            };
            let mut kind = FactType {
                flag,
                about_items,
                min,
                max,
                default: default.unwrap_or(min),
                ..FactType::new(name.clone(), id, direction, field.span())
            };
            if !flag {
                kind.says = number_wording(&kind.id, direction);
            }
            std::iter::once(record)
                .chain(details)
                .for_each(|record| inherit(&mut kind, record));
            details
                .into_iter()
                .for_each(|details| self.describe(&mut kind, details));
            self.add_type(kind, intent);
        }
    }

    pub(super) fn add_type(&mut self, kind: FactType, intent: bool) -> TypeId {
        let (flag, solo, schema) = (kind.flag, kind.places() == 1, &mut self.book.schema);
        let of = schema.add(kind);
        let intents = [true, false].map(|up| Intent {
            key: Name::default(),
            up,
            solo,
            flag,
            of,
        });
        schema
            .intents
            .extend(intents.into_iter().filter(|_| intent));
        // A namesake declared later changes an earlier type's key.
        for intent in &mut schema.intents {
            let kind = &schema.types[intent.of.index()];
            let shared = schema.by_id[&kind.id].len() > 1;
            intent.key = if shared {
                format!("{}.{}", kind.category, kind.id).into()
            } else {
                kind.id.clone()
            };
        }
        of
    }

    pub(super) fn describe(&self, kind: &mut FactType, details: Record) {
        let mut context = self.light_context(&["a", "b"][..kind.places()]);
        let says = context.wording(details.get("says"));
        let denial = says
            .as_ref()
            .map(|says| format!("it is not so that {says}").into());
        kind.says_not = context
            .wording(details.get("says_not"))
            .or(denial)
            .unwrap_or(kind.says_not.clone());
        kind.says = says.unwrap_or(kind.says.clone());
        kind.title = details.string("title").unwrap_or(kind.title.clone());
        kind.icon = details.string("icon");
        kind.emotion = details
            .get("emotion")
            .and_then(|emotion| context.emotion(emotion));
    }

    pub(super) fn new_type_id(&self, field: Field) -> Option<Name> {
        let id = field.id()?;
        if crate::name::is_reserved(&id) {
            field.error(format!(
                "`{id}` is a word of the language; choose another id"
            ))
        } else {
            Some(id)
        }
    }

    fn group(&mut self, record: Record) -> Option<()> {
        let (field, context) = (record.need("id")?, self.light_context(&[]));
        let id = self.new_type_id(field)?;
        let members = record.need("types")?.list();
        let kinds: Vec<(Field, &FactType)> = members
            .iter()
            .filter_map(|&member| Some((member, context.type_field(member, None)?)))
            .collect();
        if context.book.schema.ids().any(|known| id == known) {
            return field.error(format!("there is already a type called `{id}`"));
        } else if members.is_empty() {
            return field.error("a group needs at least one type");
        }
        let (_, first) = *kinds.first()?;
        for (member, kind) in &kinds {
            if !kind.flag
                || (kind.direction, kind.about_items) != (first.direction, first.about_items)
            {
                member.error::<()>(
                    "a group holds flags of one direction, about the same kinds of member",
                );
            }
        }
        let mut types: Vec<TypeId> = kinds.iter().map(|(_, kind)| kind.index).collect();
        types.sort_unstable();
        types.dedup();
        self.book.schema.groups.insert(id, types);
        Some(())
    }
}

/// Reads the fields that a type takes from its category unless it has its own.
fn inherit(kind: &mut FactType, record: Record) {
    kind.private = record.flag("private").unwrap_or(kind.private);
    if kind.flag {
        kind.duration = record.int("duration", 0..=limits::STEPS).or(kind.duration);
    } else if let Some(drift) = record.get("drift").map(|drift| drift.record("to by")) {
        let to = drift.int("to", kind.min..=kind.max).unwrap_or(kind.default);
        kind.drift = drift
            .need("by")
            .and_then(|by| by.int(1..=limits::NUMBER))
            .map(|by| Drift { to, by });
    }
}

pub(super) fn number_wording(id: &str, direction: Direction) -> Name {
    let words = id.replace('_', " ");
    match direction {
        Direction::Undirected => format!("{{a's}} {words}"),
        Direction::Directed => format!("{{a's}} {words} toward {{b}}"),
        Direction::Reciprocal => format!("the {words} between {{a}} and {{b}}"),
    }
    .into()
}
