//! A file's text, parsed as people write JSON: with comments and trailing commas.

use jsonc_parser::{CollectOptions, ParseOptions, ast::Value, parse_to_ast};

use super::{Item, Notes, typography};

/// The parser's other liberties could hide a slip: with commas optional, `[012]` is two numbers.
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(crate) struct Document<'a> {
    path: &'a str,
    json: Value<'a>,
}

impl<'a> Document<'a> {
    pub(crate) fn parse(path: &'a str, text: &'a str) -> Result<Self, String> {
        let parsed = parse_to_ast(text, &CollectOptions::default(), &OPTIONS).map_err(|error| {
            format!(
                "it is not JSON: {} at line {} column {}",
                error.kind().to_string().to_lowercase(),
                error.line_display(),
                error.column_display()
            )
        })?;
        let json = parsed.value.ok_or("it is empty")?;
        Ok(Self { path, json })
    }

    /// The text without a word processor's characters, if it has some and is not JSON as it is.
    pub(crate) fn mend(text: &str) -> Option<String> {
        if text.is_ascii() || Document::parse("", text).is_ok() {
            return None;
        }
        let plain = typography::plain(text);
        (plain != text).then_some(plain)
    }

    pub(in super::super) fn root<'b>(&'b self, notes: &'b Notes) -> Item<'b> {
        Item {
            json: &self.json,
            file: self.path,
            path: String::new(),
            notes,
        }
    }
}
