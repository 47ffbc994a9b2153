//! The text of JSON as people write it, and the values that it holds.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};

/// `serde_json::Value` sorts an object's keys, and the order of the cast matters.
pub(super) enum Json {
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

/// Blanks out comments and trailing commas, which people who write JSON by hand leave in.
pub(super) fn without_extras(text: &str) -> String {
    let (mut out, mut rest, mut comma) = (String::with_capacity(text.len()), text, None);
    while let Some(c) = rest.chars().next() {
        let comment = match rest.get(..2) {
            Some("//") => Some(rest.find(['\n', '\r'])),
            Some("/*") => Some(rest[2..].find("*/").map(|end| end + 4)),
            _ => None,
        };
        if let Some(end) = comment {
            let (inside, after) = rest.split_at(end.unwrap_or(rest.len()));
            out.extend(inside.chars().map(|c| if c == '\n' { c } else { ' ' }));
            rest = after;
            continue;
        }
        let mut escaped = false;
        let closes = |&(_, c): &(usize, char)| {
            let closes = !escaped && c == '"';
            escaped = !escaped && c == '\\';
            closes
        };
        let length = if c == '"' {
            rest.char_indices()
                .skip(1)
                .find(closes)
                .map_or(rest.len(), |(end, _)| end + 1)
        } else {
            c.len_utf8()
        };
        if let (']' | '}', Some(at)) = (c, comma) {
            out.replace_range(at..=at, " ");
        }
        comma = if c.is_whitespace() {
            comma
        } else {
            (c == ',').then_some(out.len())
        };
        out.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    out
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyJson)
    }
}

struct AnyJson;

impl<'de> Visitor<'de> for AnyJson {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Json, E> {
        Ok(Json::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json, E> {
        Ok(Json::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json, E> {
        Ok(Json::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Json, E> {
        Ok(Json::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(Json::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| fields.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Json::Object)
    }
}
