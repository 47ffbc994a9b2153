//! Declares categories, types and groups.

use super::{
    Compiler,
    external::check_external_fields,
    field::{Field, Unique},
    formerly::{Renamed, listed},
    record::{Known, Record},
    recorder::Scope,
};
use crate::{
    language::facts::{DRIFT, FLAG_TYPE, FLAGS, GROUP, NUMBER_TYPE, NUMBERS},
    limits,
    name::{Name, is_reserved},
    rulebook::schema::{Direction, Drift, Exclusive, FactType, Intent, TypeId},
    symbols::{Access, SymbolKind},
};

const DIRECTIONS: [(&str, Direction); 3] = [
    ("Undirected", Direction::Undirected),
    ("Directed", Direction::Directed),
    ("Reciprocal", Direction::Reciprocal),
];

const EXCLUSIVES: [(&str, Exclusive); 2] = [
    ("OneEach", Exclusive::OneEach),
    ("OneHolder", Exclusive::OneHolder),
];

/// Whom a category is about.
#[derive(Clone, Copy, PartialEq)]
enum Of {
    People,
    Characters,
    Items,
}

const KINDS: [(&str, Of); 3] = [
    ("People", Of::People),
    ("Characters", Of::Characters),
    ("Items", Of::Items),
];

/// What the types of one `Flags` or `Numbers` have in common.
struct Category<'a> {
    record: Record<'a>,
    name: Name,
    flag: bool,
    direction: Direction,
    of: Of,
    exclusive: Option<Exclusive>,
    intent: bool,
    min: i32,
    max: i32,
    default: i32,
}

impl Compiler<'_> {
    pub(super) fn declare_schema(&mut self) {
        let mut names = Unique::new("a category").defining(SymbolKind::Category);
        for item in self.items(&["Flags", "Numbers"]) {
            let category = read_category(item, &mut names);
            self.declare_types(&category);
        }
        self.declare_needs();
        self.name_intents();

        for item in self.items(&["Group"]) {
            if let Some((id, types)) = self.group(item.record(&GROUP)) {
                self.book.schema.groups.insert(id, types);
            }
        }
    }

    fn declare_types(&mut self, category: &Category) {
        let fields = if category.flag {
            &FLAG_TYPE
        } else {
            &NUMBER_TYPE
        };

        let scope = Scope::Category(category.name.clone());
        let mut ids = Unique::new("a type in this category").defining_in(SymbolKind::Type, scope);
        for entry in category.record.need_list("types") {
            let Some((field, details)) = entry.id_with_details(fields) else {
                continue;
            };
            let Some(id) = new_type_id(field).filter(|id| ids.add(id, field)) else {
                continue;
            };

            let mut kind = FactType {
                flag: category.flag,
                about_items: category.of == Of::Items,
                for_characters: category.of == Of::Characters,
                exclusive: category.exclusive,
                min: category.min,
                max: category.max,
                default: category.default,
                ..FactType::new(category.name.clone(), id, category.direction, field.span())
            };
            inherit(&mut kind, category.record);
            inherit(&mut kind, details);
            check_external_fields(&kind, category.record, details);
            self.describe(&mut kind, details);

            let former = listed(details.get("formerly"));
            self.claim(|| Renamed::Type(category.name.clone()), &kind.id, &former);

            let of = self.book.schema.add(kind);
            if category.intent {
                self.declare_intents(of);
            }
        }
    }

    /// Lets characters want a type to go up, or down.
    fn declare_intents(&mut self, of: TypeId) {
        let schema = &mut self.book.schema;
        let solo = schema[of].places() == 1;
        let flag = schema[of].flag;

        for up in [true, false] {
            schema.intents.push(Intent {
                key: Name::default(),
                up,
                solo,
                flag,
                of,
            });
        }
    }

    /// Gives each intent its key. This waits for every type, since a namesake
    /// that is declared later changes the key of an earlier one.
    fn name_intents(&mut self) {
        let schema = &mut self.book.schema;
        for intent in &mut schema.intents {
            let kind = &schema.types[intent.of.index()];
            let has_namesake = schema.by_id[&kind.id].len() > 1;
            intent.key = if has_namesake {
                format!("{}.{}", kind.category, kind.id).into()
            } else {
                kind.id.clone()
            };
        }
    }

    /// Reads how a type is worded and shown.
    pub(super) fn describe(&self, kind: &mut FactType, details: Record) {
        let mut context = self.context(&["a", "b"][..kind.places()]);

        kind.says = context.wording(details.get("says"));
        kind.says_not = context.wording(details.get("says_not"));
        if let Some(title) = details.string("title") {
            kind.title = title;
        }
        kind.icon = details.string("icon");
        kind.emotion = details
            .get("emotion")
            .and_then(|emotion| context.emotion(emotion));
    }

    /// A group's id and its types, sorted.
    fn group(&self, record: Record) -> Option<(Name, Vec<TypeId>)> {
        let field = record.need("id")?;
        let id = new_type_id(field)?;
        field.note(SymbolKind::Group, Scope::World, Access::Definition);

        let context = self.context(&[]);
        let members = record.need("types")?.list();
        let mut kinds: Vec<(Field, &FactType)> = Vec::new();
        for &member in &members {
            if let Some(kind) = context.type_field(member, None) {
                kinds.push((member, kind));
            }
        }

        if self.book.schema.ids().any(|known| id == known) {
            return field.error(format!("there is already a type called `{id}`"));
        }
        if members.is_empty() {
            return field.error("a group needs at least one type");
        }

        let (_, first) = *kinds.first()?;
        for (member, kind) in &kinds {
            let is_alike =
                kind.direction == first.direction && kind.about_items == first.about_items;
            if !kind.flag || !is_alike {
                member
                    .report("a group holds flags of one direction, about the same kinds of member");
            }
        }

        let mut types: Vec<TypeId> = kinds.iter().map(|(_, kind)| kind.index).collect();
        types.sort_unstable();
        types.dedup();
        Some((id, types))
    }
}

fn read_category<'a>(item: Field<'a>, names: &mut Unique) -> Category<'a> {
    let flag = item.name() == "Flags";
    let known = if flag {
        Known::from(&FLAGS)
    } else if let Some(duration) = item.peek("duration") {
        // Listed as known, so that it gets this error alone.
        duration.report("only flags have a duration; a number can `drift` back instead");
        Known::from(&NUMBERS).with("duration")
    } else {
        Known::from(&NUMBERS)
    };
    let record = item.record(known);

    let name = record.need("name").and_then(|field| names.id(field));
    let direction = record
        .choice("direction", &DIRECTIONS)
        .unwrap_or(Direction::Undirected);
    let of = record.choice("of", &KINDS).unwrap_or(Of::People);
    let intent = record.flag("intent").unwrap_or(false);
    if of == Of::Items && (intent || direction == Direction::Reciprocal) {
        item.report("a category about items can be neither reciprocal nor an intent");
    }

    let min = record
        .int("min", -limits::NUMBER..=limits::NUMBER)
        .unwrap_or(0);
    let usual_max = if flag { 1 } else { min.max(100) };
    let max = record.int("max", min..=limits::NUMBER).unwrap_or(usual_max);
    let default = if flag {
        record.flag("default").map(i32::from)
    } else {
        record.int("default", min..=max)
    };

    let exclusive = record.choice("exclusive", &EXCLUSIVES);
    if exclusive.is_some() && flag && default == Some(1) {
        item.report("an exclusive category can't be true by default, since all its facts would be");
    }
    if exclusive == Some(Exclusive::OneHolder) && direction == Direction::Reciprocal {
        item.report("a reciprocal fact has two holders; for one partner each, write `OneEach`");
    }
    Category {
        record,
        name: name.unwrap_or_default(),
        flag,
        direction,
        of,
        exclusive,
        intent,
        min,
        max,
        default: default.unwrap_or(min),
    }
}

/// Reads the fields that a type takes from its category unless it has its own.
fn inherit(kind: &mut FactType, record: Record) {
    kind.private = record.flag("private").unwrap_or(kind.private);
    kind.external = record.flag("external").unwrap_or(kind.external);

    if kind.flag {
        kind.duration = record.int("duration", 0..=limits::STEPS).or(kind.duration);
    } else if let Some(drift) = record.get("drift") {
        let drift = drift.record(&DRIFT);
        let to = drift.int("to", kind.min..=kind.max).unwrap_or(kind.default);
        let by = drift.need("by").and_then(|by| by.int(1..=limits::NUMBER));
        let every = drift.int("every", 1..=limits::STEPS).unwrap_or(1);
        kind.drift = by.map(|by| Drift { to, by, every });
    }
}

/// The id of something that conditions write like a type.
pub(super) fn new_type_id(field: Field) -> Option<Name> {
    let id = field.id()?;
    if is_reserved(&id) {
        return field.error(format!(
            "`{id}` is a word of the language; choose another id"
        ));
    }
    Some(id)
}
