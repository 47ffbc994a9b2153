//! The text that new items, fields and entries start from. It follows the [`language`].

use bevy_cif::cif::{
    MemberId, MemberKind, Rulebook, Society,
    language::{self, Field, Holds, Layout, Named, Shape},
    syntax::Node,
};

/// The kinds of item that can be made from a menu. A world has its one manifest already.
pub(crate) fn kinds() -> impl Iterator<Item = &'static str> {
    let names = language::items().iter().map(|shape| shape.name);
    names.filter(|&name| name != "World")
}

/// A new item of one of the [`kinds`].
pub(crate) fn item(kind: &str, book: &Rulebook) -> String {
    let blanks = Blanks { book, role: "x" };
    language::item(kind).map_or_else(String::new, |shape| blanks.record(shape))
}

/// Makes up values that suit a world.
#[derive(Clone, Copy)]
pub(crate) struct Blanks<'a> {
    pub book: &'a Rulebook,
    /// Whom conditions and effects are about.
    pub role: &'a str,
}

impl Blanks<'_> {
    /// A record with its required fields, or a fuller example.
    pub(crate) fn record(self, shape: &Shape) -> String {
        if let Some(example) = self.example(shape) {
            return example;
        }

        let mut values = Vec::new();
        for field in shape.fields.iter().filter(|field| field.required) {
            let value = self.entry(Some(shape), field.name, field.holds);
            values.push(match shape.layout {
                Layout::Positional => value,
                _ => format!("{}: {value}", field.name),
            });
        }
        format!("{}({})", shape.name, values.join(", "))
    }

    /// The first value of a field that is added. Nobody adds one to say its default.
    pub(crate) fn field(self, shape: &Shape, field: &Field) -> String {
        let default = field.default.unwrap_or_default().trim_matches('`');
        match field.holds.options()[0] {
            Holds::List(_) => "[]".to_owned(),
            Holds::Map(..) => "{}".to_owned(),
            Holds::Text => "\"\"".to_owned(),
            Holds::Flag => (default != "true").to_string(),
            // Any other number could put the rest of a category out of range.
            Holds::Number(..) if default.parse::<i32>().is_ok() => default.to_owned(),
            Holds::Keyword(words) => {
                let other = words.iter().copied().find(|&word| word != default);
                other.unwrap_or(default).to_owned()
            }
            holds => self.entry(Some(shape), field.name, holds),
        }
    }

    /// A value for a place in one field of a record. A list or map gets one entry.
    pub(crate) fn entry(self, owner: Option<&Shape>, field: &str, holds: Holds) -> String {
        let book = self.book;
        let has_no_roles = field == "start"
            || owner.is_some_and(|owner| {
                matches!(owner.name, "Start" | "Backstory" | "Given" | "Report")
            });

        match holds.options()[0] {
            Holds::Flag => "true".to_owned(),
            Holds::Number(least, most) => first_number(field).clamp(least, most).to_string(),
            Holds::Text if field == "stand_ins" => quoted("stand_in"),
            Holds::Text | Holds::Wording => quoted(&format!("New {field}")),
            Holds::Dialogue => quoted("Hello."),
            Holds::Condition | Holds::Effect if has_no_roles => {
                fact(book, &format!("@{}", someone(book)), false)
            }
            Holds::Condition | Holds::Effect => fact(book, self.role, false),
            Holds::Emission => quoted(book.signals().next().unwrap_or_default()),
            Holds::Quantity => quoted("1"),
            Holds::Event => event(book, self.role),
            Holds::Intent => intent(book),
            // A key of a map must be a string.
            Holds::Role if field == "roles" => quoted(self.role),
            Holds::Role if matches!(field, "addressee" | "to") => "r".to_owned(),
            Holds::Role if field == "from" => "teller".to_owned(),
            Holds::Role => self.role.to_owned(),
            Holds::Keyword(words) => words[0].to_owned(),
            Holds::Name(Named::Type) if field == "numbers" => quoted(first_own_number(book)),
            Holds::Name(named) => self.name(named),
            Holds::NewName(named) => quoted(&format!("{}_{}", named.noun(), fresh_number(book))),
            Holds::List(entry) => format!("[{}]", self.entry(owner, field, *entry)),
            Holds::Map(key, value) => format!("{{{}}}", self.pair(owner, field, *key, *value)),
            Holds::Record(shape) => self.record(shape),
            _ => quoted(""),
        }
    }

    /// An entry for a map.
    pub(crate) fn pair(
        self,
        owner: Option<&Shape>,
        field: &str,
        key: Holds,
        value: Holds,
    ) -> String {
        let key = self.entry(owner, field, key);
        format!("{key}: {}", self.entry(owner, field, value))
    }

    /// Something of this kind that the world has, or else a name to fill in.
    fn name(self, named: Named) -> String {
        let book = self.book;
        match named {
            Named::Member => quoted(someone(book)),
            Named::Type | Named::Trait => quoted(first_flag(book)),
            Named::Exchange => quoted(book.exchanges().first().map_or("", |it| it.name.as_str())),
            Named::Conversation => quoted(
                book.conversations()
                    .first()
                    .map_or("", |it| it.name.as_str()),
            ),
            Named::Emotion => book
                .emotions()
                .first()
                .map_or_else(|| "None".to_owned(), ToString::to_string),
            _ => quoted(""),
        }
    }

    /// For the shapes whose required fields alone would be refused, or would do nothing.
    fn example(self, shape: &Shape) -> Option<String> {
        let book = self.book;
        let name = shape.name;
        let number = fresh_number(book);
        let intent = intent(book);
        let about_i = fact(book, "i", false);
        let about_x = fact(book, "x", false);
        let reason = "weight: 1, why: \"A new reason\"";

        Some(match shape.title {
            "Rule" => format!("Rule(when: [{about_i}], wants: {intent}, {reason})"),
            "Rule of a microtheory" => format!("(wants: {intent}, {reason})"),
            "Scoring rule" => format!("(when: [], {reason})"),
            "Microtheory" => format!(
                "Microtheory(\n    name: \"New theory\",\n    when: [{about_i}],\n    rules: [\n    ],\n)"
            ),
            "Language" => {
                "Language(id: \"es\", name: \"Español\", genders: {\"m\": [He], \"f\": [She]})"
                    .to_owned()
            }
            "Trigger" => format!(
                "Trigger(when: [{about_x}], then: [{}])",
                fact(book, "x", true)
            ),
            "Reaction" => format!(
                "Reaction(name: \"Reaction {number}\", to: {}, then: [{}])",
                event(book, "x"),
                fact(book, "x", true)
            ),
            "Condition" => {
                format!("Condition(id: \"condition_{number}\", roles: [\"x\"], any: [[{about_x}]])")
            }
            "Storyline" => format!(
                "Storyline(\n    id: \"storyline_{number}\",\n    stages: [\n        (id: \"start\", on: {}),\n    ],\n)",
                event(book, "x")
            ),
            "Ambition" => format!(
                "Ambition(id: \"ambition_{number}\", when: [\"i is @{}\"], wants: [{about_i}], why: \"{{i}} wants a change\")",
                someone(book)
            ),
            "Exchange" => {
                let [accept, reject] = ["Accept", "Reject"].map(|kind| item(kind, book));
                let head =
                    format!("Exchange(\n    name: \"Exchange {number}\",\n    intent: {intent},");
                format!("{head}\n    outcomes: [\n        {accept},\n        {reject},\n    ],\n)")
            }
            "Branch" => "Branch(name: \"New branch\", leads_to: [])".to_owned(),
            "Accept" | "Neutral" | "Reject" => format!(
                "{name}(name: \"new {}\", then: [], scene: [Say(i, \"Hello.\")])",
                name.to_lowercase()
            ),
            "Conversation" => {
                let head = format!("Conversation(\n    name: \"Conversation {number}\",");
                format!(
                    "{head}\n    in_turn: [\n        (name: \"new beat\", scene: []),\n    ],\n)"
                )
            }
            "Act" => "(then: [])".to_owned(),
            "Character" | "Thing" | "Item" => format!(
                "{name}(id: \"member_{number}\", name: \"New {}\")",
                name.to_lowercase()
            ),
            "Cue" => format!("Cue(name: \"cue_{number}\")"),
            "Template" => format!("Template(id: \"template_{number}\", names: {{\"Alex\": They}})"),
            "Range" => "(0, 10)".to_owned(),
            "Needs" => format!("Needs(types: [(id: \"need_{number}\")])"),
            "Backstory" => format!(
                "Backstory(ago: 1, then: [{}])",
                self.entry(Some(shape), "then", Holds::Effect)
            ),
            "StatusRule" => format!(
                "StatusRule(flag: {}, when: [{about_i}])",
                quoted(first_bond(book))
            ),
            "Post" => format!("Post(by: x, when: [{about_x}], text: \"Guess what.\")"),
            _ => return None,
        })
    }
}

/// A rule that moves one character's volition toward another by `weight`.
pub(crate) fn rule_between(
    society: &Society,
    pair: [MemberId; 2],
    intent: &str,
    weight: i64,
) -> String {
    let roles = ["i", "r"]
        .into_iter()
        .zip(pair)
        .take(if pair[0] == pair[1] { 1 } else { 2 });
    let when = roles
        .filter_map(|(role, member)| Some(format!("{role} is @{}", society.profile(member)?.id)));
    Node::record("Rule")
        .with("when", Node::texts(when))
        .with("wants", Node::text(intent))
        .with("weight", Node::number(weight))
        .with("why", Node::text("{i} has had a change of heart"))
        .to_string()
}

fn quoted(text: &str) -> String {
    Node::text(text).to_string()
}

fn first_number(field: &str) -> i32 {
    match field {
        "horizon" => 100,
        "memory" | "timeout" | "turns" | "unasked_at" => 10,
        "default" | "lowest_score" | "to" => 0,
        _ => 1,
    }
}

/// A number that grows with the world, and so is unlikely to be in a name yet.
fn fresh_number(book: &Rulebook) -> usize {
    // A rulebook has no list of these.
    let mut unlisted = 0;
    for (_, text) in book.sources().iter() {
        for opening in ["Condition(", "Quantity(", "Cue(", "Ambition(", "on: "] {
            unlisted += text.matches(opening).count();
        }
    }

    book.exchanges().len()
        + book.cast().count()
        + book.types().len()
        + book.signals().count()
        + book.conversations().len()
        + book.stories().len()
        + book.templates().count()
        + book.reactions().count()
        + book.storylines().len()
        + unlisted
        + 1
}

/// A flag between two that characters can want.
fn first_bond(book: &Rulebook) -> &str {
    let directed = book.intents().iter().filter(|intent| !intent.solo);
    let mut kinds = directed.filter_map(|intent| book.type_of(intent).ok());
    kinds
        .find(|kind| kind.flag)
        .map_or("flag", |kind| kind.key.as_str())
}

fn intent(book: &Rulebook) -> String {
    let intent = book.intents().iter().min_by_key(|intent| intent.solo);
    Node::text(intent.map(ToString::to_string).unwrap_or_default()).to_string()
}

fn someone(book: &Rulebook) -> &str {
    book.cast()
        .find(|it| it.kind == MemberKind::Character)
        .map_or("someone", |it| it.id.as_str())
}

/// A flag that suits both a condition and an effect.
fn first_flag(book: &Rulebook) -> &str {
    let kind = book
        .types()
        .iter()
        .find(|kind| kind.flag && kind.places() == 1 && !kind.about_items && !kind.external);
    kind.map_or("flag", |kind| kind.key.as_str())
}

/// A number that a template can draw.
fn first_own_number(book: &Rulebook) -> &str {
    let mut numbers = book.types().iter().filter(|kind| !kind.flag);
    let kind = numbers.find(|kind| kind.places() == 1 && !kind.about_items && !kind.external);
    kind.map_or("number", |kind| kind.key.as_str())
}

fn event(book: &Rulebook, role: &str) -> String {
    quoted(&format!("started {}({role})", first_flag(book)))
}

fn fact(book: &Rulebook, role: &str, negated: bool) -> String {
    format!(
        "\"{}{}({role})\"",
        if negated { "not " } else { "" },
        first_flag(book)
    )
}
