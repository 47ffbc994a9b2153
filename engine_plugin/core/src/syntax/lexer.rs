//! Splits a condition or an effect into tokens.

mod foreign;

use std::ops::Range;

use crate::{
    diagnostic::{Parsed, Problem},
    limits,
    name::{Name, is_word_char},
    span::Span,
    syntax::node::Text,
};

/// The first that fits is taken, so longer ones come first.
const SYMBOLS: [&str; 21] = [
    "..", "<=", ">=", "==", "!=", "+=", "-=", "(", ")", ",", ":", ".", "@", "<", ">", "=", "+",
    "-", "/", "*", "%",
];

/// One word, number or symbol.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Word(&'a str),
    Number(i32),
    /// A name between single quotes, which may hold spaces.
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

/// A cursor over the tokens of one string. The grammar adds its rules as methods.
pub(crate) struct Tokens<'a> {
    text: &'a Text,
    /// Each token, with its bytes in `text`. The last is always [`Token::End`].
    tokens: Vec<(Token<'a>, Range<usize>)>,
    /// The position of the next token.
    at: usize,
    /// How many lists are open.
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
        let problem = match parse(&mut tokens) {
            Ok(parsed) if tokens.peek() == Token::End => return Ok(parsed),
            Ok(_) => tokens.expected("the end"),
            Err(problem) => problem,
        };
        Err(match tokens.advice_on_foreign_syntax() {
            Some(help) if problem.message.starts_with("expected") => Problem {
                misnomer: None,
                ..problem
            }
            .help(help),
            _ => problem,
        })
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
            let span = |length: usize| text.span_of(start..start + length);
            let (token, length) = if is_word_char(first) {
                word_or_number(rest, span)?
            } else if first == '\'' {
                quoted_name(rest, span)?
            } else {
                symbol(rest, first, span)?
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

    /// Where the next token is.
    pub(crate) fn span(&self) -> Span {
        self.text.span_of(self.range_at(self.at))
    }

    /// From `start` to the end of the last token taken.
    pub(crate) fn since(&self, start: Span) -> Span {
        let last = self.range_at(self.at.saturating_sub(1));
        start.to(self.text.span_of(last))
    }

    fn range_at(&self, position: usize) -> Range<usize> {
        let (_, range) = &self.tokens[position];
        range.clone()
    }

    /// Takes the next token, unless it is the end.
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
        for &(text, value) in options {
            if self.eat(text) {
                return Some(value);
            }
        }
        None
    }

    /// Takes a symbol or a word that has to come next.
    pub(crate) fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{text}`")))
        }
    }

    /// Takes a name, quoted or not. `what` says in an error what it should have been.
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

    /// Takes a number with no sign.
    pub(crate) fn unsigned(&mut self) -> Parsed<i32> {
        let Token::Number(number) = self.peek() else {
            return Err(self.expected("a whole number"));
        };
        self.bump();
        Ok(number)
    }

    /// Takes a number that may have a sign.
    pub(crate) fn signed(&mut self) -> Parsed<i32> {
        let sign = self.pick(&[("-", -1), ("+", 1)]).unwrap_or(1);
        Ok(sign * self.unsigned()?)
    }

    /// Takes one or more items with `by` between them.
    pub(crate) fn separated<T>(
        &mut self,
        by: &str,
        item: impl Fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.nested(|tokens| {
            let mut items = vec![item(tokens)?];
            while tokens.eat(by) {
                items.push(item(tokens)?);
            }
            Ok(items)
        })
    }

    /// Whatever nests in the grammar does so through here, so this is where depth is limited.
    pub(crate) fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let message = format!("this is nested more than {} deep", limits::NESTING);
            return Err(Problem::error(self.span(), message));
        }
        let parsed = inner(self)?;
        self.depth -= 1;
        Ok(parsed)
    }

    /// Runs `parse`, and gives the text that it took too.
    pub(crate) fn with_source<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<(T, &'a str)> {
        let start = self.range_at(self.at).start;
        let parsed = parse(self)?;
        let end = self.range_at(self.at).start;
        Ok((parsed, self.text.value[start..end].trim_end()))
    }

    /// The problem that the next token is not `what`, with a hint if it looks like a keyword.
    pub(crate) fn expected(&self, what: &str) -> Problem {
        const KEYWORDS: [&str; 10] = [
            "within",
            "ever",
            "ago",
            "and",
            "then",
            "accepted",
            "rejected",
            "neutral",
            "throughout",
            "unless",
        ];

        let found = match &self.text.value[self.range_at(self.at)] {
            "" => "nothing".to_owned(),
            token => format!("`{token}`"),
        };
        let problem = Problem::error(self.span(), format!("expected {what}, found {found}"));
        self.suggest(problem, &KEYWORDS)
    }

    /// The same problem, with a hint if the next token looks like one of these words.
    pub(crate) fn suggest(&self, problem: Problem, words: &[&str]) -> Problem {
        if let Token::Word(word) = self.peek()
            && let Some(near) = Name::nearest(word, words.iter().copied())
            && near != word
        {
            return problem
                .help(format!("did you mean `{near}`?"))
                .misnomer(word, Some(near));
        }
        problem
    }
}

// Each function below reads the token that `rest` opens with, and gives it with its length in
// bytes. `span` places an error on that many bytes of `rest`.

fn word_or_number(rest: &str, span: impl Fn(usize) -> Span) -> Parsed<(Token<'_>, usize)> {
    let length = rest.find(|c| !is_word_char(c)).unwrap_or(rest.len());
    let word = &rest[..length];
    if !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok((Token::Word(word), length));
    }

    if let Some(after) = rest[length..].strip_prefix('.')
        && after.starts_with(|c: char| c.is_ascii_digit())
    {
        let problem = Problem::error(span(length + 2), "numbers are whole");
        return Err(
            problem.help("a chance is out of 100; for 1.5 times something, write `* 3 / 2`")
        );
    }

    match word.parse::<i32>() {
        Ok(number) if number <= limits::NUMBER => Ok((Token::Number(number), length)),
        _ => {
            let message = format!("a number may be at most {}", limits::NUMBER);
            Err(Problem::error(span(length), message))
        }
    }
}

fn quoted_name(rest: &str, span: impl Fn(usize) -> Span) -> Parsed<(Token<'_>, usize)> {
    // A name may hold an apostrophe, so the closing quote is the one before the roles.
    let inside = &rest[1..];
    for (end, _) in inside.match_indices('\'') {
        if inside[end + 1..].trim_start().starts_with('(') {
            return Ok((Token::Quoted(&inside[..end]), end + 2));
        }
    }

    let message = "this name needs a closing `'`, then its roles";
    Err(Problem::error(span(1), message))
}

fn symbol(rest: &str, first: char, span: impl Fn(usize) -> Span) -> Parsed<(Token<'_>, usize)> {
    if let Some(meant) = [">=", "<=", "!="]
        .into_iter()
        .find(|meant| rest.chars().take(2).eq(meant.chars().rev()))
    {
        let problem =
            Problem::error(span(2), "this operator is backwards").misnomer(&rest[..2], Some(meant));
        return Err(problem.help(format!("did you mean `{meant}`?")));
    }
    if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol)) {
        return Ok((Token::Symbol(symbol), symbol.len()));
    }

    let message = format!("`{first}` means nothing here");
    let problem = Problem::error(span(first.len_utf8()), message);
    Err(match first {
        '&' | '!' | '~' | '|' => {
            problem.help("conditions are joined with `and`, and negated with `not`")
        }
        '^' => problem.help("there are no powers; multiply with `*`"),
        '×' | '÷' => problem.help("write `*` or `/`"),
        '?' => problem.help("an expression has no branches; use `min` and `max`, or two rules"),
        '≥' | '≤' | '≠' | '−' | '–' => problem.help("write `>=`, `<=`, `!=` or `-`"),
        _ => problem,
    })
}
