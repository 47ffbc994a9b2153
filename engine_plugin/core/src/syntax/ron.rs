//! Parses RON into [`Node`]s.
//!
//! The `ron` crate stops at the first mistake and keeps no spans, and a designer needs both.

use crate::{
    diagnostic::{Parsed, Problem},
    limits,
    name::is_word_char,
    span::Span,
    syntax::node::{Node, Text, Value},
};

/// The items of a file, which may stand in a list or one after another, and what is wrong with it.
pub(crate) fn parse_items(file: u32, source: &str) -> (Vec<Node>, Vec<Problem>) {
    let mut parser = Parser {
        source,
        file,
        at: 0,
        depth: 0,
        problems: Vec::new(),
    };

    let mut items = Vec::new();
    if let Err(problem) = parser.file(&mut items) {
        parser.problems.push(problem);
    }
    (items, parser.problems)
}

/// A recursive-descent parser that works on the characters themselves.
struct Parser<'a> {
    source: &'a str,
    file: u32,
    /// The offset of the next character.
    at: usize,
    /// How many brackets are open.
    depth: usize,
    /// The mistakes that it has gone on past.
    problems: Vec<Problem>,
}

impl<'a> Parser<'a> {
    /// Reads every item. A mistake inside one costs only that item; an `Err` ends the file.
    fn file(&mut self, items: &mut Vec<Node>) -> Parsed<()> {
        self.skip_attributes()?;

        let opening = self.here();
        let mut in_list = self.eat('[');
        loop {
            self.skip_blank()?;
            if in_list && self.eat(']') {
                in_list = false;
                continue;
            }
            if self.rest().is_empty() {
                break;
            }

            let start = self.at;
            match self.value() {
                Ok(item) => items.push(item),
                Err(problem) => {
                    self.problems.push(problem);
                    if !self.resume_after(start) {
                        return Ok(());
                    }
                }
            }
            self.skip_blank()?;
            self.eat(',');
        }

        if in_list {
            return Err(Problem::error(opening, "this `[` is never closed"));
        }
        Ok(())
    }

    /// Passes over `#![enable(…)]`, which other RON tools may need.
    fn skip_attributes(&mut self) -> Parsed<()> {
        self.skip_blank()?;
        while self.rest().starts_with("#![") {
            self.take_while(|c| c != ']');
            self.eat(']');
            self.skip_blank()?;
        }
        Ok(())
    }

    /// Moves to the next line that is indented like the broken item at `start` and opens with a
    /// capital. Returns whether there is one.
    fn resume_after(&mut self, start: usize) -> bool {
        self.depth = 0;

        let source = self.source;
        let line_start = source[..start].rfind('\n').map_or(0, |end| end + 1);
        let indent = &source[line_start..start];

        for (offset, _) in self.rest().match_indices('\n') {
            let next_line = self.at + offset + 1;
            if let Some(rest) = source[next_line..].strip_prefix(indent)
                && rest.starts_with(|c: char| c.is_ascii_uppercase())
            {
                self.at = next_line;
                return true;
            }
        }
        false
    }

    fn value(&mut self) -> Parsed<Node> {
        self.skip_blank()?;
        let start = self.at;
        let value = match self.rest().chars().next() {
            Some('"') => Value::Text(self.string()?),
            Some('r') if self.rest()[1..].trim_start_matches('#').starts_with('"') => {
                Value::Text(self.raw_string()?)
            }
            Some('[') => Value::List(self.entries(']', Self::value)?),
            Some('{') => Value::Map(self.entries('}', Self::map_entry)?),
            Some('-' | '+' | '0'..='9') => Value::Number(self.number()?),
            Some(c) if c == '(' || is_word_char(c) => self.named()?,
            Some('“' | '”' | '‘' | '’' | '\'') => {
                return Err(self
                    .expected("a value")
                    .help("write text in straight double quotes"));
            }
            Some('−' | '–') => {
                return Err(self.expected("a value").help("write a minus as `-`"));
            }
            Some('#') => return Err(self.expected("a value").help("a comment starts with `//`")),
            _ => return Err(self.expected("a value")),
        };

        // `Some(x)` is just `x`.
        Ok(match value {
            Value::Tuple(name, mut items) if name == "Some" && items.len() == 1 => items.remove(0),
            value => Node {
                value,
                span: self.span(start),
            },
        })
    }

    /// Reads a bare word, a tuple or a struct.
    fn named(&mut self) -> Parsed<Value> {
        let name = self.word().to_owned();
        let end = self.at;
        self.skip_blank()?;
        if !self.rest().starts_with('(') {
            self.at = end;
            return Ok(Value::Word(name));
        }

        if self.opens_struct()? {
            Ok(Value::Struct(name, self.entries(')', Self::field)?))
        } else {
            Ok(Value::Tuple(name, self.entries(')', Self::value)?))
        }
    }

    /// Looks past a `(` for the name of a field. `name =` counts too, so that the error for it asks
    /// for a `:`.
    fn opens_struct(&mut self) -> Parsed<bool> {
        let opening = self.at;
        self.at += 1;
        self.skip_blank()?;
        let has_word = !self.word().is_empty();
        self.skip_blank()?;
        let has_field = has_word && self.rest().starts_with([':', '=']);

        self.at = opening;
        Ok(has_field)
    }

    fn field(&mut self) -> Parsed<(Text, Node)> {
        let start = self.at;
        if self.word().is_empty() {
            return Err(self.expected("a field name"));
        }

        let name = self.text_since(start);
        let value = self.after_colon()?;
        Ok((name, value))
    }

    fn map_entry(&mut self) -> Parsed<(Node, Node)> {
        let key = self.value()?;
        let value = self.after_colon()?;
        Ok((key, value))
    }

    fn after_colon(&mut self) -> Parsed<Node> {
        self.skip_blank()?;
        if self.eat(':') {
            self.value()
        } else {
            Err(self.expected("`:`"))
        }
    }

    /// Reads from an opening bracket to `close`, with commas between the entries.
    fn entries<T>(&mut self, close: char, entry: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let opening = self.here();
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(Problem::error(
                opening,
                format!("this is nested more than {} deep", limits::NESTING),
            ));
        }

        self.at += 1;
        let mut entries = Vec::new();
        let mut separated = true;
        loop {
            self.skip_blank()?;
            if self.eat(close) {
                self.depth -= 1;
                return Ok(entries);
            }
            if self.rest().is_empty() {
                let message = format!("this is never closed by a `{close}`");
                return Err(Problem::error(opening, message));
            }
            if !separated {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }

            entries.push(entry(self)?);
            self.skip_blank()?;
            separated = self.eat(',');
        }
    }

    /// Reads a whole number. It takes in all of `1.5` or `2x`, so that the error shows all of it.
    fn number(&mut self) -> Parsed<i64> {
        let start = self.at;
        self.at += 1;
        self.take_while(|c| c.is_ascii_alphanumeric() || c == '_' || c == '.');
        let text = &self.source[start..self.at];

        let digits = text.replace('_', "");
        let whole = digits.strip_suffix(".0").unwrap_or(&digits);
        whole.parse().map_err(|_| {
            Problem::error(
                self.span(start),
                format!("`{text}` is not a whole number that fits"),
            )
        })
    }

    /// Reads a quoted string. Resolving an escape or dropping a carriage return puts the value out
    /// of step with the file, so each records a shift.
    fn string(&mut self) -> Parsed<Text> {
        let opening = self.here();
        self.at += 1;

        let start = self.at;
        let mut value = String::new();
        let mut shifts = Vec::new();
        loop {
            value.push_str(self.take_while(|c| !matches!(c, '"' | '\\' | '\r')));
            let span = self.span(start);
            if self.eat('"') {
                return Ok(Text {
                    value,
                    span,
                    shifts,
                });
            }

            if self.eat('\\') {
                value.push(self.escape()?);
            } else if !self.eat('\r') {
                return Err(Problem::error(
                    opening,
                    "this text is never closed by a `\"`",
                ));
            }
            shifts.push((value.len() as u32, self.at as u32));
        }
    }

    /// Reads what follows a backslash.
    fn escape(&mut self) -> Parsed<char> {
        const SIMPLE: [(char, char); 7] = [
            ('n', '\n'),
            ('t', '\t'),
            ('r', '\r'),
            ('0', '\0'),
            ('"', '"'),
            ('\'', '\''),
            ('\\', '\\'),
        ];

        let start = self.at - 1;
        for (letter, meaning) in SIMPLE {
            if self.eat(letter) {
                return Ok(meaning);
            }
        }

        if self.eat('u') && self.eat('{') {
            let digits = self.take_while(|c| c.is_ascii_hexdigit());
            if let Ok(code) = u32::from_str_radix(digits, 16)
                && let Some(meaning) = char::from_u32(code)
                && self.eat('}')
            {
                return Ok(meaning);
            }
        }

        let problem = Problem::error(self.span(start), "unknown escape");
        Err(problem.help("write `\\\\` for a backslash"))
    }

    /// Reads `r#"…"#`, with any number of hashes.
    fn raw_string(&mut self) -> Parsed<Text> {
        let opening = self.here();
        self.at += 1;
        let close = format!("\"{}", self.take_while(|c| c == '#'));
        self.at += 1;

        let start = self.at;
        let Some(length) = self.rest().find(&close) else {
            self.at = self.source.len();
            return Err(Problem::error(opening, "this text is never closed"));
        };

        self.at += length;
        let text = self.text_since(start);
        self.at += close.len();
        Ok(text)
    }

    /// The source from `start` to here, as it stands.
    fn text_since(&self, start: usize) -> Text {
        Text {
            value: self.source[start..self.at].to_owned(),
            span: self.span(start),
            shifts: Vec::new(),
        }
    }

    /// Passes over white space and comments.
    fn skip_blank(&mut self) -> Parsed<()> {
        loop {
            self.take_while(char::is_whitespace);
            if self.rest().starts_with("//") {
                self.take_while(|c| c != '\n' && c != '\r');
            } else if self.rest().starts_with("/*") {
                self.block_comment()?;
            } else {
                return Ok(());
            }
        }
    }

    /// Passes over `/* … */`, which may nest.
    fn block_comment(&mut self) -> Parsed<()> {
        let opening = self.here();
        let mut depth = 0;
        let mut at = self.at;
        while let Some(pair) = self.source.as_bytes().get(at..at + 2) {
            match pair {
                b"/*" => {
                    depth += 1;
                    at += 2;
                }
                b"*/" => {
                    depth -= 1;
                    at += 2;
                }
                _ => at += 1,
            }
            if depth == 0 {
                self.at = at;
                return Ok(());
            }
        }

        self.at = self.source.len();
        Err(Problem::error(
            opening,
            "this comment is never closed by `*/`",
        ))
    }

    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn word(&mut self) -> &'a str {
        self.take_while(is_word_char)
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !keep(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn eat(&mut self, c: char) -> bool {
        let found = self.rest().starts_with(c);
        if found {
            self.at += c.len_utf8();
        }
        found
    }

    /// The span from `start` to here.
    fn span(&self, start: usize) -> Span {
        Span {
            file: self.file,
            start: start as u32,
            end: self.at as u32,
        }
    }

    /// The span of the next character.
    fn here(&self) -> Span {
        let length = self.rest().chars().next().map_or(0, char::len_utf8);
        Span {
            file: self.file,
            start: self.at as u32,
            end: (self.at + length) as u32,
        }
    }

    /// The problem that the next character is not `what`.
    fn expected(&self, what: &str) -> Problem {
        let found = match self.rest().chars().next() {
            Some(c) => format!("`{c}`"),
            None => "the end of the file".to_owned(),
        };
        Problem::error(self.here(), format!("expected {what}, found {found}"))
    }
}
