//! Puts commas in their places, and settles which of the author's line breaks stay.
//!
//! A break stays between entries and beside a comment. Within an entry, as after a field's name, it
//! goes. Each pair of brackets then ends up in one of two shapes: a block, whose entries and closing
//! bracket start new lines, or hugging, with the first entry and the closing bracket beside their
//! neighbours.

use std::mem;

use super::token::{Gap, Kind, Token, break_after, is_broken_after, last_code, make_block};

/// Also pairs up the brackets.
pub(super) fn tidy(scanned: Vec<Token<'_>>) -> Vec<Token<'_>> {
    let mut tidier = Tidier {
        tokens: Vec::with_capacity(scanned.len()),
        open: Vec::new(),
        file_list: None,
    };

    // A comma never starts a line, so a break before one passes to what follows it.
    let mut carried = Gap::SameLine;
    for mut token in scanned {
        token.gap = token.gap.max(mem::replace(&mut carried, Gap::SameLine));
        match token.kind {
            Kind::LineComment { .. } | Kind::BlockComment => tidier.push(token),
            Kind::Comma => {
                carried = token.gap;
                tidier.comma();
            }
            Kind::Close => tidier.close(token),
            _ => tidier.code(token),
        }
    }
    tidier.tokens
}

struct Tidier<'a> {
    tokens: Vec<Token<'a>>,
    /// The positions of the brackets that are open, outermost first.
    open: Vec<usize>,
    /// The position of the `[` round the file's items, if there is one.
    file_list: Option<usize>,
}

impl<'a> Tidier<'a> {
    fn push(&mut self, mut token: Token<'a>) {
        if self.last_kind() == Some(Kind::Open) {
            token.gap = token.gap.min(Gap::NewLine);
        }
        self.tokens.push(token);
    }

    fn last_kind(&self) -> Option<Kind> {
        self.tokens.last().map(|token| token.kind)
    }

    fn follows_comment(&self) -> bool {
        self.tokens.last().is_some_and(Token::is_comment)
    }

    /// Adds a word, a literal, an attribute, a colon or an opening bracket.
    fn code(&mut self, mut token: Token<'a>) {
        let previous = last_code(&self.tokens).map(|at| self.tokens[at].kind);
        let starts_entry = match previous {
            _ if token.kind == Kind::Colon => false,
            Some(Kind::Colon) => false,
            Some(Kind::Word) => token.text != "(",
            _ => true,
        };
        if !starts_entry && !self.follows_comment() {
            token.gap = Gap::SameLine;
        }

        // The file's list is the only one that may do without commas.
        let is_in_file_list =
            self.file_list.is_some() && self.open.last() == self.file_list.as_ref();
        if starts_entry && is_in_file_list && !matches!(previous, Some(Kind::Open | Kind::Comma)) {
            self.insert_after_code(Kind::Comma);
        }

        let before = last_code(&self.tokens);
        let at = self.tokens.len();
        self.push(token);

        let is_item = starts_entry && (self.open.is_empty() || is_in_file_list);
        if is_item && let Some(before) = before {
            break_after(&mut self.tokens, before);
        }

        if token.kind == Kind::Open {
            if token.text == "[" && matches!(previous, None | Some(Kind::Attribute)) {
                self.file_list = Some(at);
            }
            self.open.push(at);
        }
    }

    /// Adds a comma, ahead of any comments that would part it from its entry's line.
    fn comma(&mut self) {
        let mut comments = self.tokens.iter().rev().take_while(|it| it.is_comment());
        if comments.all(|it| it.kind == Kind::BlockComment && !it.starts_line()) {
            self.tokens
                .push(Token::new(Kind::Comma, ",", Gap::SameLine));
        } else {
            self.insert_after_code(Kind::Comma);
        }
    }

    /// Only comments move up, so the positions of brackets hold.
    fn insert_after_code(&mut self, comma: Kind) {
        let at = last_code(&self.tokens).map_or(0, |last| last + 1);
        self.tokens
            .insert(at, Token::new(comma, ",", Gap::SameLine));
    }

    /// Adds a closing bracket, and gives the pair its shape.
    fn close(&mut self, mut token: Token<'a>) {
        let Some(open) = self.open.pop() else {
            self.tokens.push(token);
            return;
        };

        let last_comma = Kind::LastComma { is_written: false };
        let last = last_code(&self.tokens).unwrap_or(open);
        match self.tokens[last].kind {
            Kind::Open => {}
            Kind::Comma => self.tokens[last].kind = last_comma,
            _ => self.insert_after_code(last_comma),
        }

        let close = self.tokens.len();
        let keeps_own_line =
            token.starts_line() && (self.follows_comment() || self.has_own_break(open));
        if !keeps_own_line {
            token.gap = Gap::SameLine;
        }
        token.partner = open;
        self.tokens[open].partner = close;
        self.tokens.push(token);

        if keeps_own_line || is_broken_after(&self.tokens, open) {
            make_block(&mut self.tokens, open);
        }
    }

    /// Whether a line starts directly inside the bracket at `open`, and not in a deeper one.
    fn has_own_break(&self, open: usize) -> bool {
        let mut at = open + 1;
        while let Some(token) = self.tokens.get(at) {
            if token.starts_line() {
                return true;
            }
            at = if token.kind == Kind::Open {
                token.partner + 1
            } else {
                at + 1
            };
        }
        false
    }
}
