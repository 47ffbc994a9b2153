//! Parses RON into [`Node`]s.
//!
//! The `ron` crate stops at the first mistake and keeps no spans, and a designer needs both.

use super::{Node, Parsed, Problem, Span, Text, Value};
use crate::{limits, name::is_word_char};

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

struct Parser<'a> {
    source: &'a str,
    file: u32,
    at: usize,
    depth: usize,
    problems: Vec<Problem>,
}

impl<'a> Parser<'a> {
    fn file(&mut self, items: &mut Vec<Node>) -> Parsed<()> {
        self.skip_blank()?;
        while self.rest().starts_with("#![") {
            self.at += self
                .rest()
                .find(']')
                .map_or(self.rest().len(), |end| end + 1);
            self.skip_blank()?;
        }
        let opening = self.here();
        let mut open = self.eat('[');
        loop {
            self.skip_blank()?;
            if open && self.eat(']') {
                open = false;
            } else if self.rest().is_empty() {
                return if open {
                    Err(Problem::error(opening, "this `[` is never closed"))
                } else {
                    Ok(())
                };
            } else {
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
        }
    }

    /// Moves to the next line that is indented like the broken item and opens with a capital.
    fn resume_after(&mut self, start: usize) -> bool {
        self.depth = 0;
        let indent = &self.source[self.source[..start].rfind('\n').map_or(0, |end| end + 1)..start];
        let opens_item = |&at: &usize| {
            self.source[at..]
                .strip_prefix(indent)
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_uppercase()))
        };
        let next = self
            .rest()
            .match_indices('\n')
            .map(|(at, _)| self.at + at + 1)
            .find(opens_item);
        next.inspect(|&at| self.at = at).is_some()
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
            Some('{') => Value::Map(
                self.entries('}', |parser| Ok((parser.value()?, parser.after_colon()?)))?,
            ),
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
        Ok(match value {
            Value::Tuple(name, mut items) if name == "Some" && items.len() == 1 => items.remove(0),
            value => Node {
                value,
                span: self.span(start),
            },
        })
    }

    fn named(&mut self) -> Parsed<Value> {
        let name = self.word().to_owned();
        let end = self.at;
        self.skip_blank()?;
        if !self.rest().starts_with('(') {
            self.at = end;
            return Ok(Value::Word(name));
        }
        let opening = self.at;
        self.at += 1;
        self.skip_blank()?;
        let has_word = !self.word().is_empty();
        self.skip_blank()?;
        let has_fields = has_word && self.rest().starts_with([':', '=']);
        self.at = opening;
        Ok(if has_fields {
            Value::Struct(name, self.entries(')', Self::field)?)
        } else {
            Value::Tuple(name, self.entries(')', Self::value)?)
        })
    }

    fn field(&mut self) -> Parsed<(Text, Node)> {
        let start = self.at;
        let value = self.word().to_owned();
        if value.is_empty() {
            return Err(self.expected("a field name"));
        }
        Ok((
            Text {
                value,
                span: self.span(start),
                shifts: Vec::new(),
            },
            self.after_colon()?,
        ))
    }

    fn after_colon(&mut self) -> Parsed<Node> {
        self.skip_blank()?;
        if self.eat(':') {
            self.value()
        } else {
            Err(self.expected("`:`"))
        }
    }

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
            } else if self.rest().is_empty() {
                return Err(Problem::error(
                    opening,
                    format!("this is never closed by a `{close}`"),
                ));
            } else if !separated {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
            entries.push(entry(self)?);
            self.skip_blank()?;
            separated = self.eat(',');
        }
    }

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

    fn string(&mut self) -> Parsed<Text> {
        let opening = self.here();
        self.at += 1;
        let start = self.at;
        let (mut value, mut shifts) = (String::new(), Vec::new());
        loop {
            value.push_str(self.take_while(|c| !matches!(c, '"' | '\\' | '\r')));
            let span = self.span(start);
            if self.eat('"') {
                return Ok(Text {
                    value,
                    span,
                    shifts,
                });
            } else if self.eat('\\') {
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

    fn escape(&mut self) -> Parsed<char> {
        let start = self.at - 1;
        let simple = [
            ('n', '\n'),
            ('t', '\t'),
            ('r', '\r'),
            ('0', '\0'),
            ('"', '"'),
            ('\'', '\''),
            ('\\', '\\'),
        ];
        let mut escaped = simple
            .into_iter()
            .find(|&(letter, _)| self.eat(letter))
            .map(|(_, c)| c);
        if escaped.is_none() && self.eat('u') && self.eat('{') {
            let code = u32::from_str_radix(self.take_while(|c| c.is_ascii_hexdigit()), 16);
            escaped = code.ok().and_then(char::from_u32).filter(|_| self.eat('}'));
        }
        escaped.ok_or_else(|| {
            Problem::error(self.span(start), "unknown escape").help("write `\\\\` for a backslash")
        })
    }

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
        let text = Text {
            value: self.source[start..self.at].to_owned(),
            span: self.span(start),
            shifts: Vec::new(),
        };
        self.at += close.len();
        Ok(text)
    }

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

    fn block_comment(&mut self) -> Parsed<()> {
        let opening = self.here();
        let (mut depth, mut at) = (0, self.at);
        while let Some(pair) = self.source.as_bytes().get(at..at + 2) {
            match pair {
                b"/*" => (depth, at) = (depth + 1, at + 2),
                b"*/" => (depth, at) = (depth - 1, at + 2),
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
        self.at += if found { c.len_utf8() } else { 0 };
        found
    }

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

    fn expected(&self, what: &str) -> Problem {
        let found = self
            .rest()
            .chars()
            .next()
            .map_or("the end of the file".to_owned(), |c| format!("`{c}`"));
        Problem::error(self.here(), format!("expected {what}, found {found}"))
    }
}
