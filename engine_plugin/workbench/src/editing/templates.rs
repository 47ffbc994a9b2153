//! The text that new items, fields and entries start from.

use bevy_cif::cif::{MemberId, MemberKind, Rulebook, Society, syntax::Node};

/// The kinds of item that can be made from a menu.
pub(crate) const KINDS: [&str; 18] = [
    "Rule",
    "Trigger",
    "Microtheory",
    "Exchange",
    "Conversation",
    "Condition",
    "Character",
    "Thing",
    "Item",
    "Personality",
    "Flags",
    "Numbers",
    "Group",
    "Signal",
    "Needs",
    "Backstory",
    "Story",
    "Post",
];

/// The kinds of entry that a list can gain.
pub(crate) fn entry_kinds(field: &str) -> &'static [&'static str] {
    match field {
        "outcomes" => &["Accept", "Neutral", "Reject", "Branch"],
        "leads_to" => &["Exchange", "Branch", "Accept", "Neutral", "Reject"],
        "scene" => &["Say", "Narrate"],
        _ => &[],
    }
}

/// The fields that a struct can have. One without a name goes by the field that holds it, and that field's `owner`.
pub(crate) fn fields(kind: &str, holder: &str, owner: &str) -> &'static str {
    match if kind.is_empty() { holder } else { kind } {
        "rules" if owner == "Microtheory" => fields("Rule", "", ""),
        "types" if owner == "Needs" => "id title icon growth wants high low",
        "goals" if owner == "Story" => "id title hint checks",
        "Rule" => "when wants weight why per cap only tag name",
        "rules" | "initiator" | "responder" => "when weight why per cap tag name",
        "Trigger" => "name when then edge retold",
        "Microtheory" => "name when rules",
        "Exchange" => {
            "name intent about icon when private initiator responder threshold neutral outcomes"
        }
        "Branch" => "name intent when rules verdict leads_to",
        "Accept" | "Neutral" | "Reject" => {
            "name when rules because salience then retold scene topics follow_ups"
        }
        "Condition" => "id roles says any",
        "Signal" => "name about roles numbers",
        "Character" => {
            "id name pronouns about on_stage supplied traits facts phrases personality needs goals focus combine tendencies"
        }
        "Thing" | "Item" => "id name about traits facts",
        "Flags" => "name direction of intent default duration private external types",
        "Numbers" => "name direction of intent default min max drift private external types",
        "types" => "id says says_not title icon emotion duration private external",
        "follow_ups" => "exchange by to threshold",
        "World" => "format name horizon cascade lowest_score lately memory witnesses",
        "Backstory" => "ago then retold witnesses",
        "Conversation" => "name about roles when modes completion timeout private",
        "beats" => "name title by chooser when rules then scene retold next antithetical",
        "in_turn" => "name title when rules then scene retold",
        "completion" => "then scene retold",
        "roles" => "id rules",
        "modes" => "name rules",
        "Needs" => "types growth initiative",
        "Personality" => "id traits needs goals focus combine tendencies",
        "goals" => "wants toward weight why",
        "StatusRule" => "flag when wanted weight",
        "Story" => "id title about kind star after offers unasked_at days goals endings",
        "days" => "title setting cast turns start scene tips",
        "checks" => "text when",
        "tips" => "text until",
        "endings" => "id title goals when scene",
        "Post" => "by when text",
        _ => "",
    }
}

/// A new item of one of the [`KINDS`], or an entry of one of the [`entry_kinds`].
pub(crate) fn item(kind: &str, book: &Rulebook) -> String {
    let (intent, number) = (
        intent(book),
        book.exchanges().len()
            + book.cast().count()
            + book.types().len()
            + book.conversations().len()
            + book.stories().len()
            + 1,
    );
    match kind {
        "Rule" => {
            format!(
                "Rule(when: [{}], wants: {intent}, weight: 1, why: \"A new reason\")",
                fact(book, "i", false)
            )
        }
        "Trigger" => format!(
            "Trigger(when: [{}], then: [{}])",
            fact(book, "x", false),
            fact(book, "x", true)
        ),
        "Microtheory" => format!(
            "Microtheory(\n    name: \"New theory\",\n    when: [{}],\n    rules: [\n    ],\n)",
            fact(book, "i", false)
        ),
        "Exchange" => {
            let [accept, reject] = ["Accept", "Reject"].map(|kind| item(kind, book));
            let head =
                format!("Exchange(\n    name: \"Exchange {number}\",\n    intent: {intent},");
            format!("{head}\n    outcomes: [\n        {accept},\n        {reject},\n    ],\n)")
        }
        "Condition" => format!(
            "Condition(id: \"new_condition\", roles: [\"x\"], any: [[{}]])",
            fact(book, "x", false)
        ),
        "Flags" | "Numbers" => {
            format!("{kind}(name: \"category_{number}\", types: [\"type_{number}\"])")
        }
        "Accept" | "Neutral" | "Reject" => {
            format!(
                "{kind}(name: \"new {}\", then: [], scene: [Say(i, \"Hello.\")])",
                kind.to_lowercase()
            )
        }
        "Conversation" => format!(
            "Conversation(\n    name: \"Conversation {number}\",\n    in_turn: [\n        {},\n    ],\n)",
            entry(kind, "in_turn", "i", book)
        ),
        "Personality" => format!("Personality(id: \"personality_{number}\")"),
        "Group" => format!(
            "Group(id: \"group_{number}\", types: [{}])",
            Node::text(first_flag(book))
        ),
        "Signal" => format!("Signal(name: \"signal_{}\")", book.signals().count() + 1),
        "Needs" => format!("Needs(types: [(id: \"need_{number}\")])"),
        "Backstory" => format!(
            "Backstory(ago: 1, then: [{}])",
            fact(book, &format!("@{}", someone(book)), false)
        ),
        "Story" => {
            let [day, ending] = ["days", "endings"].map(|field| entry(kind, field, "x", book));
            format!(
                "Story(\n    id: \"story_{number}\", title: \"New story\",\n    days: [{day}],\n    endings: [{ending}],\n)"
            )
        }
        "Post" => format!(
            "Post(by: x, when: [{}], text: \"Guess what.\")",
            fact(book, "x", false)
        ),
        "Branch" => "Branch(name: \"New branch\", leads_to: [])".to_owned(),
        "Say" => "Say(i, \"Hello.\")".to_owned(),
        "Narrate" => "Narrate(\"Time passes.\")".to_owned(),
        _ => format!(
            "{kind}(id: \"member_{number}\", name: \"New {}\")",
            kind.to_lowercase()
        ),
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

/// The first value of a field that is added to a struct of this kind.
pub(crate) fn field(kind: &str, name: &str, book: &Rulebook) -> String {
    let is_category = matches!(kind, "Flags" | "Numbers");
    match name {
        "intent" if is_category => "true",
        "of" => "Items",
        "default" if kind == "Flags" => "true",
        "witnesses" if kind == "World" => "OnStage",
        "wants" | "intent" => return intent(book),
        "star" | "toward" => return Node::text(someone(book)).to_string(),
        "wanted" | "until" | "start" | "cast" | "witnesses" | "after" | "high" | "low" | "next"
        | "antithetical" => "[]",
        "modes" | "goals" | "checks" | "tips" => "[]",
        "needs" | "tendencies" => "{}",
        "completion" => "(then: [])",
        "horizon" => "100",
        "lately" | "memory" | "timeout" | "unasked_at" => "10",
        "ago" | "growth" | "offers" | "turns" => "5",
        "lowest_score" => "0",
        "cascade" => "true",
        "kind" => "Puzzle",
        "focus" => "Proportional",
        "combine" => "Sum",
        "chooser" => "i",
        "emotion" => {
            return book
                .emotions()
                .first()
                .map_or_else(|| "None".to_owned(), ToString::to_string);
        }
        "when" | "then" | "rules" | "initiator" | "responder" | "outcomes" | "leads_to"
        | "scene" => "[]",
        "follow_ups" | "traits" | "types" | "roles" | "numbers" | "any" => "[]",
        "facts" | "phrases" | "topics" => "{}",
        "weight" | "cap" | "neutral" | "salience" | "duration" => "1",
        "threshold" | "default" | "min" => "0",
        "max" => "100",
        "edge" | "private" | "external" | "supplied" => "true",
        "on_stage" => "false",
        "only" => "Responding",
        "verdict" => "Accept",
        "pronouns" => "They",
        "direction" => "Directed",
        "drift" => "(to: 0, by: 1)",
        "by" => "r",
        "to" => "i",
        _ => "\"\"",
    }
    .to_owned()
}

/// A new entry for the list or map in one field of a struct of this kind.
pub(crate) fn entry(kind: &str, field: &str, role: &str, book: &Rulebook) -> String {
    let flag = || Node::text(first_flag(book));
    match field {
        "when" | "then" | "any" | "wanted" | "until" => fact(book, role, false),
        "start" => fact(book, &format!("@{}", someone(book)), false),
        "cast" | "witnesses" => Node::text(someone(book)).to_string(),
        "roles" if kind == "Signal" => "\"new_role\"".to_owned(),
        "numbers" => "\"new_number\"".to_owned(),
        "in_turn" => "(name: \"new beat\", scene: [])".to_owned(),
        "beats" => format!("(name: \"new beat\", by: {role}, scene: [])"),
        "modes" => "(name: \"New mode\", rules: [])".to_owned(),
        "days" => format!(
            "(title: \"New day\", cast: [{}], turns: 5)",
            Node::text(someone(book))
        ),
        "goals" if kind == "Story" => {
            format!(
                "(id: \"new_goal\", title: \"New goal\", checks: [{}])",
                entry("", "checks", role, book)
            )
        }
        "goals" if !kind.is_empty() => format!("(wants: {})", intent(book)),
        "checks" => format!(
            "(text: \"Something to do\", when: [{}])",
            fact(book, role, false)
        ),
        "tips" => format!(
            "(text: \"Something to try\", until: [{}])",
            fact(book, role, false)
        ),
        "endings" => "(id: \"new_ending\", title: \"The end\")".to_owned(),
        "wants" | "intent" => intent(book),
        "rules" if kind == "Microtheory" => format!(
            "(wants: {}, weight: 1, why: \"A new reason\")",
            intent(book)
        ),
        "rules" | "initiator" | "responder" => {
            "(when: [], weight: 1, why: \"A new reason\")".to_owned()
        }
        "types" if kind != "Group" => "(id: \"new_type\")".to_owned(),
        "traits" | "types" | "high" | "low" => flag().to_string(),
        "facts" => format!("{}: true", flag()),
        "phrases" => "\"\": [\"\"]".to_owned(),
        "topics" => "\"\": \"\"".to_owned(),
        "follow_ups" => {
            format!(
                "(exchange: {})",
                Node::text(book.exchanges().first().map_or("", |it| it.name.as_str()))
            )
        }
        _ => "\"\"".to_owned(),
    }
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

fn fact(book: &Rulebook, role: &str, negated: bool) -> String {
    format!(
        "\"{}{}({role})\"",
        if negated { "not " } else { "" },
        first_flag(book)
    )
}
