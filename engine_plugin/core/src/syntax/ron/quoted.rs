//! Reads whatever stands in quotes: strings, byte strings, characters and bytes.

use super::{LINE_ENDS, Parser};
use crate::{
    diagnostic::{Parsed, Problem},
    span::Span,
    syntax::node::{OtherKind, Text, Value},
};

/// The escapes of one letter, and what each stands for.
const SIMPLE_ESCAPES: [(char, u8); 7] = [
    ('n', b'\n'),
    ('t', b'\t'),
    ('r', b'\r'),
    ('0', 0),
    ('"', b'"'),
    ('\'', b'\''),
    ('\\', b'\\'),
];

/// What one escape, or one character in single quotes, stands for.
enum Unit {
    Byte(u8),
    Unicode(char),
}

impl Parser<'_> {
    pub(super) fn opens_string(&self) -> bool {
        is_string(self.rest())
    }

    pub(super) fn opens_byte_string(&self) -> bool {
        self.rest().strip_prefix('b').is_some_and(is_string)
    }

    pub(super) fn string(&mut self) -> Parsed<Text> {
        if self.peek() == Some('r') {
            self.raw_string()
        } else {
            self.escaped_string()
        }
    }

    /// Resolving an escape or dropping a line end puts the value out of step with the file, so each
    /// records a shift.
    fn escaped_string(&mut self) -> Parsed<Text> {
        let opening = self.here();
        self.at += 1;

        let start = self.at;
        let mut value = String::new();
        let mut shifts = Vec::new();
        loop {
            value.push_str(self.take_while(|c| !matches!(c, '"' | '\\' | '\r')));
            let span = self.span(start);
            if self.eat('"') {
                if self.since(start).contains(LINE_ENDS) {
                    self.long_string = Some(self.span(start - 1));
                }
                return Ok(Text {
                    value,
                    span,
                    shifts,
                });
            }

            if self.eat('\r') || self.eat_continuation() {
                shifts.push((value.len() as u32, span.end));
            } else if self.peek() == Some('\\') {
                value.push(self.escaped_char()?);
            } else {
                return Err(never_closed(opening));
            }
            shifts.push((value.len() as u32, self.at as u32));
        }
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
        let text = Text {
            span: self.span(start),
            ..Text::from(self.since(start))
        };
        self.at += close.len();
        Ok(text)
    }

    /// Reads `b"…"` or `br#"…"#`, whose escapes need not spell characters.
    pub(super) fn byte_string(&mut self) -> Parsed<Value> {
        let start = self.at;
        self.at += 1;

        let opening = self.here();
        if !self.eat('"') {
            self.raw_string()?;
            return Ok(self.other(OtherKind::Bytes, start));
        }

        loop {
            self.take_while(|c| !matches!(c, '"' | '\\'));
            if self.eat('"') {
                return Ok(self.other(OtherKind::Bytes, start));
            }
            if self.rest().is_empty() {
                return Err(never_closed(opening));
            }
            if !self.eat_continuation() {
                self.escape()?;
            }
        }
    }

    /// Reads `'a'`. Anything longer in single quotes was most likely meant as text.
    pub(super) fn character(&mut self) -> Parsed<Value> {
        let start = self.at;
        let is_character = match self.single_quoted()? {
            Some(Unit::Byte(byte)) => byte.is_ascii(),
            Some(Unit::Unicode(_)) => true,
            None => false,
        };
        if is_character {
            return Ok(self.other(OtherKind::Char, start));
        }

        self.at = start;
        Err(self.wrong_quote())
    }

    /// Reads `b'a'`.
    pub(super) fn byte(&mut self) -> Parsed<u8> {
        let start = self.at;
        self.at += 1;
        match self.single_quoted()? {
            Some(Unit::Byte(byte)) => Ok(byte),
            _ => Err(Problem::error(
                self.span(start),
                "expected one byte, such as `b'a'` or `b'\\xff'`",
            )),
        }
    }

    /// The problem that the next character is a quote that can't open a string.
    pub(super) fn wrong_quote(&self) -> Problem {
        self.expected("a value")
            .help("write text in straight double quotes")
    }

    /// Reads one character or escape in single quotes. `None` if they hold anything else.
    fn single_quoted(&mut self) -> Parsed<Option<Unit>> {
        self.at += 1;
        let inside = match self.peek() {
            None => return Ok(None),
            Some('\\') => self.escape()?,
            Some(c) => {
                self.at += c.len_utf8();
                if c.is_ascii() {
                    Unit::Byte(c as u8)
                } else {
                    Unit::Unicode(c)
                }
            }
        };
        Ok(self.eat('\'').then_some(inside))
    }

    /// Takes a backslash at the end of a line, and the blanks that follow it.
    fn eat_continuation(&mut self) -> bool {
        let found = self.eat_str("\\\n") || self.eat_str("\\\r");
        if found {
            self.take_while(|c| matches!(c, ' ' | '\t' | '\n' | '\r'));
        }
        found
    }

    /// Reads one escape, or the run of `\x` escapes that spells one character in UTF-8.
    fn escaped_char(&mut self) -> Parsed<char> {
        const LONGEST: usize = 4;

        let start = self.at;
        let mut bytes = match self.escape()? {
            Unit::Unicode(c) => return Ok(c),
            Unit::Byte(byte) if byte.is_ascii() => return Ok(char::from(byte)),
            Unit::Byte(byte) => vec![byte],
        };

        while bytes.len() < LONGEST
            && self.rest().starts_with("\\x")
            && let Unit::Byte(byte) = self.escape()?
        {
            bytes.push(byte);
            if let Some(c) = str::from_utf8(&bytes).ok().and_then(|it| it.chars().next()) {
                return Ok(c);
            }
        }

        let problem = Problem::error(self.span(start), "these bytes are not UTF-8");
        Err(problem.help("write the character itself, or its code as in `\\u{e9}`"))
    }

    /// Reads a backslash and what follows it.
    fn escape(&mut self) -> Parsed<Unit> {
        let start = self.at;
        self.at += 1;
        for (letter, meaning) in SIMPLE_ESCAPES {
            if self.eat(letter) {
                return Ok(Unit::Byte(meaning));
            }
        }

        if self.eat('x') {
            if let Some(digits) = self.rest().get(..2)
                && !digits.starts_with('+')
                && let Ok(byte) = u8::from_str_radix(digits, 16)
            {
                self.at += digits.len();
                return Ok(Unit::Byte(byte));
            }
        } else if self.eat('u') && self.eat('{') {
            let digits = self.take_while(|c| c.is_ascii_hexdigit());
            if let Ok(code) = u32::from_str_radix(digits, 16)
                && let Some(meaning) = char::from_u32(code)
                && self.eat('}')
            {
                return Ok(Unit::Unicode(meaning));
            }
        }

        let problem = Problem::error(self.span(start), "unknown escape");
        Err(problem.help("write `\\\\` for a backslash"))
    }
}

/// Whether `text` opens with a string, raw or not.
fn is_string(text: &str) -> bool {
    match text.strip_prefix('r') {
        Some(raw) => raw.trim_start_matches('#').starts_with('"'),
        None => text.starts_with('"'),
    }
}

fn never_closed(opening: Span) -> Problem {
    Problem::error(opening, "this text is never closed by a `\"`")
}
