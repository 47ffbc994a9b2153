//! The shape of each request, and what the names in it mean.

use std::collections::BTreeMap;

use cif_core::{Error, FactType, Intent, MemberId, Name, Snapshot, Society, inspect::matching};
use serde::Deserialize;
use serde_json::Value;

use crate::lines::{BadLine, LONGEST_REQUEST};

pub(super) type Roles = BTreeMap<String, String>;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub(super) enum Request {
    Set {
        #[serde(flatten)]
        of: TypeName,
        first: String,
        second: Option<String>,
        value: Option<Value>,
        operator: Option<String>,
    },
    Facts,
    Cast,
    Volitions,
    Actions {
        #[serde(flatten)]
        of: TypeName,
        intent_type: bool,
        initiator: String,
        responder: Option<String>,
    },
    Do {
        action: String,
        exchange: Option<String>,
        roles: Roles,
    },
    Triggers,
    Next,
    Offers {
        initiator: String,
        responder: String,
    },
    Play {
        initiator: String,
        responder: String,
        exchange: String,
        #[serde(default)]
        roles: Roles,
    },
    Query {
        conditions: String,
        #[serde(default)]
        roles: Roles,
    },
    Value {
        expression: String,
        #[serde(default)]
        roles: Roles,
    },
    Report(Reported),
    Begin {
        conversation: String,
        participants: Vec<String>,
    },
    Choices {
        member: String,
    },
    Speak {
        member: String,
        beat: Option<String>,
        mode: Option<String>,
    },
    Interrupt {
        member: String,
    },
    Spawn {
        template: String,
    },
    History {
        member: Option<String>,
    },
    Causes(Inquired),
    Consequences(Inquired),
    Origins {
        #[serde(flatten)]
        of: TypeName,
        first: String,
        second: Option<String>,
        viewer: Option<String>,
    },
    Storylines {
        viewer: Option<String>,
    },
    WhyNoStoryline {
        storyline: String,
        #[serde(default)]
        members: Vec<String>,
    },
    Plan {
        member: String,
    },
    Join {
        id: String,
        name: Option<String>,
    },
    Leave {
        member: String,
    },
    Locale {
        locale: Option<String>,
    },
    Undo,
    Save,
    Load {
        save: Value,
    },
    Command {
        line: String,
    },
    /// A `load` that is too large to pass through a `Value`.
    #[serde(skip)]
    LoadLarge(Box<Snapshot>),
}

#[derive(Deserialize)]
pub(super) struct TypeName {
    category: Option<String>,
    #[serde(rename = "type")]
    id: String,
}

/// A happening to trace.
#[derive(Deserialize)]
pub(super) struct Inquired {
    pub happening: i64,
    pub viewer: Option<String>,
    pub depth: Option<usize>,
}

/// Something that the game says has happened.
#[derive(Deserialize)]
pub(super) struct Reported {
    pub name: String,
    #[serde(default)]
    pub effects: Vec<String>,
    #[serde(default)]
    pub by: Roles,
    #[serde(default)]
    pub about: Roles,
    #[serde(default)]
    pub witnesses: Vec<String>,
    #[serde(default)]
    pub private: bool,
    pub retold: Option<String>,
    #[serde(default)]
    pub because: Vec<i64>,
}

/// Keys that no request has are let pass, unless they look like a slip for one that may be left out.
pub(super) fn parse(line: &str) -> Result<Request, String> {
    const OPTIONAL: [&str; 9] = [
        "category",
        "second",
        "value",
        "operator",
        "responder",
        "exchange",
        "roles",
        "member",
        "name",
    ];
    if line.len() > LONGEST_REQUEST {
        return parse_large(line);
    }
    let request: Value = serde_json::from_str(line).map_err(|error| error.to_string())?;
    let optional: &[&str] = match request["op"].as_str() {
        Some("report") => &[
            "effects",
            "by",
            "about",
            "witnesses",
            "private",
            "retold",
            "because",
        ],
        Some("causes" | "consequences" | "origins" | "storylines") => {
            &["viewer", "depth", "category", "second"]
        }
        Some("why_no_storyline") => &["members"],
        Some("locale") => &["locale"],
        Some("speak") => &["beat", "mode"],
        _ => &OPTIONAL,
    };
    for key in request
        .as_object()
        .into_iter()
        .flat_map(|fields| fields.keys())
    {
        if let Some(near) = Name::nearest(key, optional.iter().copied())
            .filter(|near| near != key && request.get(near).is_none() && key != "save")
        {
            return Err(format!("unknown key `{key}`; did you mean `{near}`?"));
        }
    }
    serde_json::from_value(request).map_err(|error| error.to_string())
}

/// Only a save has reason to be this long. It is read straight into its own type.
fn parse_large(line: &str) -> Result<Request, String> {
    #[derive(Deserialize)]
    struct Head<'a> {
        op: &'a str,
    }

    #[derive(Deserialize)]
    struct Load {
        save: Box<Snapshot>,
    }

    if !serde_json::from_str::<Head>(line).is_ok_and(|head| head.op == "load") {
        return Err(BadLine::TooLong(LONGEST_REQUEST).to_string());
    }
    match serde_json::from_str::<Load>(line) {
        Ok(load) => Ok(Request::LoadLarge(load.save)),
        Err(error) => Err(format!("this save can't be read: {error}")),
    }
}

pub(super) fn fact_type<'a>(society: &'a Society, name: &TypeName) -> Result<&'a FactType, Error> {
    let types = society.rulebook().types();
    let category = name.category.as_ref().map(|typed| {
        matching::pick(
            "category",
            typed,
            types
                .iter()
                .map(|kind| (kind.category.as_str(), &kind.category)),
        )
    });
    let category = category.transpose()?;
    matching::pick(
        "type",
        &name.id,
        types
            .iter()
            .filter(|kind| category.is_none_or(|it| kind.category == *it))
            .map(|kind| (kind.id.as_str(), kind)),
    )
}

pub(super) fn intent<'a>(
    society: &'a Society,
    name: &TypeName,
    up: bool,
) -> Result<&'a Intent, Error> {
    let book = society.rulebook();
    let kind = fact_type(society, name)?;

    let found = book.intents().iter().find(|intent| {
        intent.up == up && book.type_of(intent).is_ok_and(|of| std::ptr::eq(of, kind))
    });
    found.ok_or_else(|| Error::Invalid(format!("nobody can want `{}`", kind.id)))
}

pub(super) fn members(society: &Society, roles: &Roles) -> Result<Vec<(Name, MemberId)>, Error> {
    roles
        .iter()
        .map(|(role, who)| Ok((role.as_str().into(), matching::member(society, who)?)))
        .collect()
}
