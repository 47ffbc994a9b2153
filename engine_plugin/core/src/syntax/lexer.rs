//! Splits a condition or an effect into tokens.

use std::ops::Range;

use super::{Parsed, Problem, Span, Text};
use crate::{Name, limits, name::is_word_char};

const SYMBOLS: [&str; 19] = [
    "..", "<=", ">=", "==", "!=", "+=", "-=", "(", ")", ",", ":", ".", "@", "<", ">", "=", "+",
    "-", "/",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Word(&'a str),
    Number(i32),
    Quoted(&'a str),
    Symbol(&'static str),
    End,
}

/// A name and where it was written.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub name: Name,
    pub span: Span,
}

pub(crate) struct Tokens<'a> {
    text: &'a Text,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    at: usize,
    depth: usize,
}

impl<'a> Tokens<'a> {
    /// Runs `parse` over `range` of `text`, which it must use up.
    pub(crate) fn parse<T>(
        text: &'a Text,
        range: Range<usize>,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let mut tokens = Self::new(text, range)?;
        let parsed = parse(&mut tokens)?;
        match tokens.peek() {
            Token::End => Ok(parsed),
            Token::Word("or") => Err(tokens
                .expected("the end")
                .help("for alternatives, write two rules or a named `Condition`")),
            Token::Symbol(",") => Err(tokens
                .expected("the end")
                .help("join them with `and`, or give each its own string")),
            _ => Err(tokens.expected("the end")),
        }
    }

    /// [`parse`](Self::parse) over the whole of `text`.
    pub(crate) fn parse_all<T>(
        text: &'a Text,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        Self::parse(text, 0..text.value.len(), parse)
    }

    fn new(text: &'a Text, range: Range<usize>) -> Parsed<Self> {
        let mut tokens = Vec::new();
        let mut rest = text.value[range.clone()].trim_start();
        while let Some(first) = rest.chars().next() {
            let start = range.end - rest.len();
            let error = |length: usize, message: &str| {
                Problem::error(text.span_of(start..start + length), message)
            };
            let (token, length) = if is_word_char(first) {
                let word = &rest[..rest.find(|c| !is_word_char(c)).unwrap_or(rest.len())];
                if word.bytes().all(|byte| byte.is_ascii_digit()) {
                    let number = word.parse().ok().filter(|&number| number <= limits::NUMBER);
                    let too_large = || {
                        error(
                            word.len(),
                            &format!("a number may be at most {}", limits::NUMBER),
                        )
                    };
                    (Token::Number(number.ok_or_else(too_large)?), word.len())
                } else {
                    (Token::Word(word), word.len())
                }
            } else if first == '\'' {
                // A name may hold an apostrophe, so the closing quote is the one before the roles.
                let end = rest[1..]
                    .match_indices('\'')
                    .find(|&(at, _)| rest[at + 2..].trim_start().starts_with('('));
                let (end, _) =
                    end.ok_or_else(|| error(1, "this name needs a closing `'`, then its roles"))?;
                (Token::Quoted(&rest[1..=end]), end + 2)
            } else if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol))
            {
                (Token::Symbol(symbol), symbol.len())
            } else {
                let problem = error(first.len_utf8(), &format!("`{first}` means nothing here"));
                return Err(match first {
                    '&' | '!' | '~' | '|' => {
                        problem.help("conditions are joined with `and`, and negated with `not`")
                    }
                    '≥' | '≤' | '≠' | '−' | '–' => {
                        problem.help("write `>=`, `<=`, `!=` or `-`")
                    }
                    _ => problem,
                });
            };
            tokens.push((token, start..start + length));
            rest = rest[length..].trim_start();
        }
        tokens.push((Token::End, range.end..range.end));
        Ok(Self {
            text,
            tokens,
            at: 0,
            depth: 0,
        })
    }

    pub(crate) fn peek(&self) -> Token<'a> {
        self.peek_at(0)
    }

    pub(crate) fn peek_at(&self, ahead: usize) -> Token<'a> {
        self.tokens
            .get(self.at + ahead)
            .map_or(Token::End, |&(token, _)| token)
    }

    pub(crate) fn span(&self) -> Span {
        self.text.span_of(self.tokens[self.at].1.clone())
    }

    /// From `start` to the end of the last token taken.
    pub(crate) fn since(&self, start: Span) -> Span {
        start.to(self
            .text
            .span_of(self.tokens[self.at.saturating_sub(1)].1.clone()))
    }

    pub(crate) fn bump(&mut self) {
        self.at = (self.at + 1).min(self.tokens.len() - 1);
    }

    /// Takes a symbol or a word.
    pub(crate) fn eat(&mut self, text: &str) -> bool {
        let found = matches!(self.peek(), Token::Word(next) | Token::Symbol(next) if next == text);
        if found {
            self.bump();
        }
        found
    }

    /// Takes `word` unless it is being used as a type, so that few words need to be reserved.
    pub(crate) fn eat_keyword(&mut self, word: &str) -> bool {
        !matches!(self.peek_at(1), Token::Symbol("(" | ".")) && self.eat(word)
    }

    /// Takes `name(`.
    pub(crate) fn eat_call(&mut self, name: &str) -> bool {
        self.peek_at(1) == Token::Symbol("(") && self.eat(name) && self.eat("(")
    }

    /// Takes the first of `options` that comes next.
    pub(crate) fn pick<T: Copy>(&mut self, options: &[(&str, T)]) -> Option<T> {
        options
            .iter()
            .find(|(text, _)| self.eat(text))
            .map(|&(_, value)| value)
    }

    pub(crate) fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{text}`")))
        }
    }

    pub(crate) fn word(&mut self, what: &str) -> Parsed<Word> {
        let (Token::Word(name) | Token::Quoted(name)) = self.peek() else {
            return Err(self.expected(what));
        };
        let word = Word {
            name: name.into(),
            span: self.span(),
        };
        self.bump();
        Ok(word)
    }

    pub(crate) fn unsigned(&mut self) -> Parsed<i32> {
        let Token::Number(number) = self.peek() else {
            return Err(self.expected("a whole number"));
        };
        self.bump();
        Ok(number)
    }

    pub(crate) fn signed(&mut self) -> Parsed<i32> {
        let sign = self.pick(&[("-", -1), ("+", 1)]).unwrap_or(1);
        Ok(sign * self.unsigned()?)
    }

    pub(crate) fn separated<T>(
        &mut self,
        by: &str,
        item: impl Fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(Problem::error(
                self.span(),
                format!("this is nested more than {} deep", limits::NESTING),
            ));
        }
        let mut items = vec![item(self)?];
        while self.eat(by) {
            items.push(item(self)?);
        }
        self.depth -= 1;
        Ok(items)
    }

    pub(crate) fn expected(&self, what: &str) -> Problem {
        let found = match &self.text.value[self.tokens[self.at].1.clone()] {
            "" => "nothing".to_owned(),
            token => format!("`{token}`"),
        };
        let problem = Problem::error(self.span(), format!("expected {what}, found {found}"));
        let keywords = [
            "within", "ever", "ago", "and", "then", "accepted", "rejected", "neutral",
        ];
        match self.peek() {
            Token::Word(word) => match Name::nearest(word, keywords).filter(|&near| near != word) {
                Some(near) => problem.help(format!("did you mean `{near}`?")),
                None => problem,
            },
            _ => problem,
        }
    }
}
