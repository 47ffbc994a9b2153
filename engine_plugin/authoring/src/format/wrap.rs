//! Breaks a line that is too long, from the outside in.
//!
//! A line of several entries is broken between them. A line of one has its outermost brackets made
//! into a block, or just its last list, if what comes before that fits. Each step breaks one level,
//! so a token is looked at a few times for each bracket round it, and no more.

use std::ops::Range;

use super::token::{
    INDENT, Kind, Token, WIDTH, break_after, last_code, make_block, up_to_code, width,
};

/// A literal of this many columns is prose. It can't be broken, so it may run past the margin.
const PROSE: usize = 30;
/// The columns that the rest of a line may take, if its prose runs past the margin.
const BESIDE_PROSE: usize = 110;

/// Breaks `line`, which starts at `column`, if that helps. Returns whether it is now shorter.
pub(super) fn shorten(tokens: &mut [Token], line: Range<usize>, column: usize) -> bool {
    // A comment at the end stays with its code, however long it is.
    let Some(last) = last_code(&tokens[line.clone()]) else {
        return false;
    };
    let code = line.start..line.start + last + 1;
    if fits(&tokens[code.clone()], column) {
        return false;
    }
    if fill(tokens, code.clone(), column) {
        return true;
    }

    let Some(outer) = code.clone().find(|&at| can_open(tokens, at, code.end)) else {
        return false;
    };
    let hugged = last_list(tokens, outer).filter(|&list| {
        can_open(tokens, list, code.end) && column + width(&tokens[code.start..=list]) <= WIDTH
    });
    let open = hugged.unwrap_or(outer);

    make_block(tokens, open);
    let entries = open + 1..tokens[open].partner.min(code.end);
    fill(tokens, entries, column + INDENT);
    true
}

fn fits(line: &[Token], column: usize) -> bool {
    let end = column + width(line);
    let literals = line.iter().filter(|token| token.kind == Kind::Literal);
    let longest = literals.map(Token::width).max().unwrap_or(0);
    end <= WIDTH || (longest >= PROSE && end - longest <= BESIDE_PROSE)
}

/// Whether `at` is an opening bracket with an entry that starts before `end`.
fn can_open(tokens: &[Token], at: usize, end: usize) -> bool {
    if tokens[at].kind != Kind::Open || tokens[at].partner < at {
        return false;
    }

    let first = up_to_code(tokens, at).end - 1;
    first < end && tokens[first].kind != Kind::Close
}

/// The list or map that ends the struct or tuple at `open`, if it is fit to hug: it is the only
/// entry, or it has brackets inside.
fn last_list(tokens: &[Token], open: usize) -> Option<usize> {
    // The last entry's comma lies between the two closing brackets.
    let close = tokens[open].partner.checked_sub(2)?;
    let is_list = tokens[close].kind == Kind::Close && tokens[close].text != ")";
    if tokens[open].text != "(" || !is_list {
        return None;
    }

    let list = tokens[close].partner;
    let is_nested = tokens[list + 1..close]
        .iter()
        .any(|token| token.kind == Kind::Open);
    (list == open + 1 || is_nested).then_some(list)
}

/// Spreads the entries of a line over as many as they need. Simple ones share lines, and the others
/// get one each. Returns whether it made a break.
fn fill(tokens: &mut [Token], line: Range<usize>, column: usize) -> bool {
    let mut has_broken = false;
    let mut end = column;
    let mut follows_compound = false;
    for entry in entries(tokens, line.clone()) {
        let length = width(&tokens[entry.clone()]);
        let is_compound = is_compound(&tokens[entry.clone()]);

        if entry.start == line.start {
            end += length;
        } else if is_compound || follows_compound || end + 1 + length > WIDTH {
            break_after(tokens, entry.start - 1);
            has_broken = true;
            end = column + length;
        } else {
            end += 1 + length;
        }
        follows_compound = is_compound;
    }
    has_broken
}

/// Cuts a line after each comma that is outside the brackets that open on it.
fn entries(tokens: &[Token], line: Range<usize>) -> Vec<Range<usize>> {
    let mut entries = Vec::new();
    let mut start = line.start;
    let mut depth = 0_usize;
    for (at, token) in line.clone().zip(&tokens[line.clone()]) {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            Kind::Comma if depth == 0 && at + 1 < line.end => {
                entries.push(start..at + 1);
                start = at + 1;
            }
            _ => {}
        }
    }
    entries.push(start..line.end);
    entries
}

/// Whether an entry has brackets, and is more than a field with one flat pair of them.
fn is_compound(entry: &[Token]) -> bool {
    let is_bracket = |token: &Token| matches!(token.kind, Kind::Open | Kind::Close);
    let Some(first) = entry.iter().position(is_bracket) else {
        return false;
    };

    let is_field = entry[..first].iter().any(|token| token.kind == Kind::Colon);
    let count = |kind: Kind| entry.iter().filter(|token| token.kind == kind).count();
    !is_field || count(Kind::Open) != 1 || count(Kind::Close) != 1
}
