//! Writes tokens out, a line at a time.

use std::iter::repeat_n;

use super::{
    token::{Gap, INDENT, Kind, Token},
    wrap::shorten,
};

/// The text, or `None` if it would take more than `room` bytes.
///
/// A line is indented one level more than the line on which its innermost bracket opened, so
/// brackets that open on one line cost one level between them.
pub(super) fn print(mut tokens: Vec<Token>, line_end: &str, room: usize) -> Option<String> {
    let mut text = String::new();
    // For each open bracket, the indentation of its line.
    let mut margins: Vec<usize> = Vec::new();
    let mut start = 0;
    while let Some(&first) = tokens.get(start) {
        let column = match margins.last() {
            None => 0,
            Some(&margin) if first.kind == Kind::Close => margin,
            Some(&margin) => margin + INDENT,
        };

        let mut end = end_of_line(&tokens, start);
        while shorten(&mut tokens, start..end, column) {
            end = end_of_line(&tokens, start);
        }

        if first.gap == Gap::BlankLine && start > 0 {
            text.push_str(line_end);
        }
        let mut previous: Option<&Token> = None;
        for token in &tokens[start..end] {
            let spaces = previous.map_or(column, |previous| token.spaces_after(previous));
            text.extend(repeat_n(' ', spaces));
            text.push_str(token.written());
            previous = Some(token);

            match token.kind {
                Kind::Open => margins.push(column),
                Kind::Close => _ = margins.pop(),
                _ => {}
            }
        }
        text.push_str(line_end);

        if text.len() > room {
            return None;
        }
        start = end;
    }
    Some(text)
}

fn end_of_line(tokens: &[Token], start: usize) -> usize {
    let rest = tokens[start + 1..].iter().position(Token::starts_line);
    rest.map_or(tokens.len(), |rest| start + 1 + rest)
}
