//! What a form needs of a condition or an effect, as it was written.

use std::ops::Range;

use super::{EVENT_VERBS, expression::FUNCTIONS};
use crate::{
    diagnostic::Parsed,
    syntax::{
        condition::Arg,
        lexer::{Token, Tokens},
        node::Text,
        operators::{Comparison, Window},
    },
};

/// A condition or an effect about one fact, in the parts that were written.
///
/// ```
/// use cif_core::syntax::Clause;
///
/// let clause = Clause::parse("never warmth(i, @ada) > 60 within 5").unwrap();
/// assert_eq!(clause.verb, Some("never"));
/// assert_eq!(clause.args, ["i", "@ada"]);
/// assert_eq!(clause.amount, Some((">", 60)));
/// assert_eq!(clause.within, Some(5));
///
/// assert!(Clause::parse("friends(i, r) and shy(r)").is_none());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clause {
    /// `not`, `never`, `started`, `stopped`, `rose` or `fell`.
    pub verb: Option<&'static str>,
    /// The type, as `id` or `category.id`.
    pub key: String,
    /// Each is a role, `@member` or `_`.
    pub args: Vec<String>,
    /// A comparison or a write, such as `>` or `+=`, and its number.
    pub amount: Option<(&'static str, i32)>,
    /// The number after `within`.
    pub within: Option<u32>,
    /// It ends with `ever`.
    pub ever: bool,
}

impl Clause {
    /// `None` for anything richer, or with a name in quotes. Whether the parts suit each other is
    /// for the compiler to say.
    pub fn parse(text: &str) -> Option<Self> {
        if text.contains('\'') {
            return None;
        }
        Tokens::parse_all(&Text::from(text), read_clause).ok()
    }
}

fn read_clause(tokens: &mut Tokens<'_>) -> Parsed<Clause> {
    let verb = ["not", "never"]
        .into_iter()
        .chain(EVENT_VERBS.map(|(word, _)| word))
        .find(|word| tokens.eat_keyword(word));
    let fact = tokens.fact()?;

    let sign = Comparison::ALL
        .map(Comparison::symbol)
        .into_iter()
        .chain(["+=", "-=", "="])
        .find(|sign| tokens.eat(sign));
    let amount = match sign {
        Some(sign) => Some((sign, tokens.signed()?)),
        None => None,
    };

    // A window with `ago` opens with a number, and is left over.
    let window = match tokens.peek() {
        Token::Word(_) => tokens.window()?,
        _ => None,
    };

    let id = fact.of.id.name.as_str();
    let key = match &fact.of.category {
        Some(category) => format!("{}.{id}", category.name.as_str()),
        None => id.to_owned(),
    };
    Ok(Clause {
        verb,
        key,
        args: fact.args.iter().map(spell).collect(),
        amount,
        within: window.and_then(|it| it.oldest).map(i32::unsigned_abs),
        ever: window == Some(Window::EVER),
    })
}

fn spell(arg: &Arg) -> String {
    match arg {
        Arg::Role(word) => word.name.as_str().to_owned(),
        Arg::Member(word) => format!("@{}", word.name.as_str()),
        Arg::Wildcard(_) => "_".to_owned(),
    }
}

/// Where a condition or an effect names a role, other than one that a `count` or `average` runs
/// over. The text may be unfinished, but has no roles if it holds something that is not a token.
///
/// ```
/// use cif_core::syntax::role_ranges;
///
/// let text = "count(x: friends(i, x)) > min(weekday, 3) and r is not @ada and shy(";
/// let roles: Vec<&str> = role_ranges(text).into_iter().map(|at| &text[at]).collect();
/// assert_eq!(roles, ["i", "r"]);
/// ```
pub fn role_ranges(text: &str) -> Vec<Range<usize>> {
    let text = Text::from(text);
    Tokens::parse_all(&text, |tokens| Ok(read_roles(tokens))).unwrap_or_default()
}

fn read_roles(tokens: &mut Tokens<'_>) -> Vec<Range<usize>> {
    let mut roles = Vec::new();
    let mut counted = vec!["_"];
    let mut before = [Token::End; 2];
    // For each open bracket, whether it holds numbers.
    let mut brackets = Vec::new();
    while tokens.peek() != Token::End {
        match (before[1], tokens.peek()) {
            (Token::Word(word), Token::Symbol("(")) => brackets.push(FUNCTIONS.contains(&word)),
            (before, Token::Symbol("(")) => brackets.push(!matches!(before, Token::Quoted(_))),
            (_, Token::Symbol(")")) => _ = brackets.pop(),
            _ => {}
        }
        if let Token::Word(word) = tokens.peek() {
            if at_counted_role(tokens) {
                counted.push(word);
            } else if at_role(tokens, before)
                && !counted.contains(&word)
                && brackets.last() != Some(&true)
            {
                let span = tokens.span();
                roles.push(span.start as usize..span.end as usize);
            }
        }
        before = [before[1], tokens.peek()];
        tokens.bump();
    }
    roles
}

/// Whether the next word is among those before a `:`.
fn at_counted_role(tokens: &Tokens<'_>) -> bool {
    let mut ahead = 1;
    while matches!(tokens.peek_at(ahead), Token::Word(_) | Token::Symbol(",")) {
        ahead += 1;
    }
    tokens.peek_at(ahead) == Token::Symbol(":")
}

/// Whether the next word, after the two tokens `before`, is an argument or one side of an `is`.
fn at_role(tokens: &Tokens<'_>, before: [Token<'_>; 2]) -> bool {
    if tokens.peek() == Token::Word("not") || before[1] == Token::Symbol("@") {
        return false;
    }

    let is_argument = matches!(before[1], Token::Symbol("(" | ","))
        && matches!(tokens.peek_at(1), Token::Symbol("," | ")"));
    let follows_is = matches!(
        before,
        [_, Token::Word("is")] | [Token::Word("is"), Token::Word("not")]
    );
    is_argument || follows_is || tokens.at_identity()
}
