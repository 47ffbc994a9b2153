//! Parses RON into [`Node`]s.
//!
//! The `ron` crate stops at the first mistake and keeps no spans, and a designer needs both.
//!
//! This reads all of the grammar that the crate documents, and forgives more: items need no list
//! round them, and a word may hold whatever an id may. It differs only over a carriage return,
//! which ends a `//` comment and is dropped from a quoted string, so that line ends don't matter.

mod blank;
mod cursor;
mod number;
mod quoted;

pub use self::blank::block_comment_length;
use self::{blank::is_space, cursor::is_identifier_char};
use crate::{
    diagnostic::{Parsed, Problem},
    limits,
    span::Span,
    syntax::node::{Node, Text, Value},
};

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The items of a file, which may stand in a list or one after another, and what is wrong with it.
pub(crate) fn parse_items(file: u32, source: &str) -> (Vec<Node>, Vec<Problem>) {
    let mut parser = Parser {
        source,
        file,
        at: 0,
        depth: 0,
        problems: Vec::new(),
        long_string: None,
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
    /// The last quoted string that ran over the end of a line, with its quotes.
    long_string: Option<Span>,
}

impl Parser<'_> {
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
                    let problem = self.missing_quote().unwrap_or(problem);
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

    /// A mistake straight after a string of several lines means that its first line lacks a quote,
    /// and that the quote which seemed to close it opens the next. This goes back to that line.
    fn missing_quote(&mut self) -> Option<Problem> {
        let string = self.long_string.take()?;
        if string.end as usize != self.at || !self.rest().starts_with(|c| !is_space(c)) {
            return None;
        }

        self.at = string.start as usize;
        let problem = Problem::error(self.here(), "this text is not closed on its line");
        Some(problem.help("end it with `\"`"))
    }

    /// Moves to the next line that opens with a capital, and is indented no further than the broken
    /// item at `start`. Returns whether there is one.
    fn resume_after(&mut self, start: usize) -> bool {
        self.depth = 0;

        let source = self.source;
        let line_start = source[..start].rfind(LINE_ENDS).map_or(0, |end| end + 1);
        let indent = width(&source[line_start..start]);

        for (offset, _) in self.rest().match_indices(LINE_ENDS) {
            let next_line = self.at + offset + 1;
            let line = &source[next_line..];
            let words = line.trim_start_matches([' ', '\t']);
            if words.starts_with(|c: char| c.is_ascii_uppercase())
                && width(&line[..line.len() - words.len()]) <= indent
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
        let is_raw = self.opens_raw_identifier();
        let value = match self.peek() {
            _ if self.opens_string() => Value::Text(self.string()?),
            _ if self.opens_byte_string() => self.byte_string()?,
            _ if self.opens_number_or_range() => self.number_or_range()?,
            Some('\'') => self.character()?,
            Some('[') => Value::List(self.entries(']', Self::value)?),
            Some('{') => Value::Map(self.entries('}', Self::map_entry)?),
            Some(c) if c == '(' || is_identifier_char(c) => self.named()?,
            Some('“' | '”' | '‘' | '’') => return Err(self.wrong_quote()),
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
                is_raw,
            },
        })
    }

    /// Reads a bare word, a tuple or a struct.
    fn named(&mut self) -> Parsed<Value> {
        let name = self.identifier().to_owned();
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
        let has_word = !self.identifier().is_empty();
        self.skip_blank()?;
        let has_field = has_word && self.rest().starts_with([':', '=']);

        self.at = opening;
        Ok(has_field)
    }

    fn field(&mut self) -> Parsed<(Text, Node)> {
        let start = self.at;
        let name = self.identifier();
        if name.is_empty() {
            return Err(self.expected("a field name"));
        }

        // The span takes in any `r#`, since editors cut a field from where its name starts.
        let name = Text {
            span: self.span(start),
            ..Text::from(name)
        };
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
}

/// How many columns the start of a line takes, with four to a tab.
fn width(text: &str) -> usize {
    text.chars().map(|c| if c == '\t' { 4 } else { 1 }).sum()
}
