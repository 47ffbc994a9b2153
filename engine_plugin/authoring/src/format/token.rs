//! The pieces of a file, and the room that they take on a line.

use std::ops::Range;

/// The columns that a line should fit in.
pub(super) const WIDTH: usize = 120;
/// The columns in one level of indentation.
pub(super) const INDENT: usize = 4;

/// A piece of a file that is written exactly as it was read.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
    /// What parts it from the token before.
    pub(super) gap: Gap,
    /// For a bracket, the position of its other half.
    pub(super) partner: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A bare word, or the name of a field, struct or tuple.
    Word,
    /// A string, number or character.
    Literal,
    Attribute,
    Open,
    Close,
    Colon,
    Comma,
    /// The comma after a last entry. It is written only if the closing bracket starts a line.
    LastComma {
        is_written: bool,
    },
    /// `padding` is the spaces before it, which authors use to line comments up.
    LineComment {
        padding: usize,
    },
    BlockComment,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[expect(
    clippy::enum_variant_names,
    reason = "each says which line a token is on"
)]
pub(super) enum Gap {
    SameLine,
    NewLine,
    BlankLine,
}

impl<'a> Token<'a> {
    pub(super) fn new(kind: Kind, text: &'a str, gap: Gap) -> Self {
        Self {
            kind,
            text,
            gap,
            partner: 0,
        }
    }

    pub(super) fn is_comment(&self) -> bool {
        matches!(self.kind, Kind::LineComment { .. } | Kind::BlockComment)
    }

    pub(super) fn starts_line(&self) -> bool {
        self.gap != Gap::SameLine
    }

    /// Its text, unless it is a comma that is left out.
    pub(super) fn written(&self) -> &'a str {
        match self.kind {
            Kind::LastComma { is_written: false } => "",
            _ => self.text,
        }
    }

    /// The columns that it takes on the line where it starts.
    pub(super) fn width(&self) -> usize {
        let chars = self.written().chars();
        chars.take_while(|c| !matches!(c, '\n' | '\r')).count()
    }

    /// The spaces between `previous` and this, on one line.
    pub(super) fn spaces_after(&self, previous: &Self) -> usize {
        match (previous.kind, self.kind) {
            (_, Kind::LineComment { padding }) => padding.max(1),
            (_, Kind::Close | Kind::Colon | Kind::Comma | Kind::LastComma { .. })
            | (Kind::Open, _)
            | (Kind::Word, Kind::Open) => 0,
            _ => 1,
        }
    }
}

/// The columns that these tokens take on one line.
pub(super) fn width(tokens: &[Token]) -> usize {
    let texts: usize = tokens.iter().map(Token::width).sum();
    let neighbours = tokens.iter().zip(tokens.iter().skip(1));
    let spaces: usize = neighbours
        .map(|(left, right)| right.spaces_after(left))
        .sum();
    texts + spaces
}

/// The position of the last token that is not a comment.
pub(super) fn last_code(tokens: &[Token]) -> Option<usize> {
    tokens.iter().rposition(|token| !token.is_comment())
}

/// The tokens after `at`, up to and including the first that is not a comment.
pub(super) fn up_to_code(tokens: &[Token], at: usize) -> Range<usize> {
    let start = at + 1;
    let found = tokens[start..].iter().position(|token| !token.is_comment());
    start..found.map_or(tokens.len(), |comments| start + comments + 1)
}

/// Whether the code that follows `at` is on a later line.
pub(super) fn is_broken_after(tokens: &[Token], at: usize) -> bool {
    tokens[up_to_code(tokens, at)]
        .iter()
        .any(Token::starts_line)
}

/// Moves the code that follows `at` to a later line, with the comments that lead up to it.
pub(super) fn break_after(tokens: &mut [Token], at: usize) {
    if !is_broken_after(tokens, at) {
        tokens[at + 1].gap = Gap::NewLine;
    }
}

/// Makes a block of the brackets that open at `open`: the entries start on a new line, and the
/// closing bracket has its own, after a comma.
pub(super) fn make_block(tokens: &mut [Token], open: usize) {
    break_after(tokens, open);

    let close = tokens[open].partner;
    tokens[close].gap = Gap::NewLine;
    if let Some(last) = last_code(&tokens[..close])
        && let Kind::LastComma { is_written } = &mut tokens[last].kind
    {
        *is_written = true;
    }
}
