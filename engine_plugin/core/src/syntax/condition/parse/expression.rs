//! The part of the grammar that reads expressions.

use crate::{
    diagnostic::{Parsed, Problem},
    syntax::{
        condition::Quantity,
        lexer::{Token, Tokens},
        operators::{Fold, Operator},
    },
};

const SUMS: [(&str, Operator); 2] = [("+", Operator::Add), ("-", Operator::Subtract)];

const PRODUCTS: [(&str, Operator); 3] = [
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
];

/// These take expressions. A world may have a type of the same name, which takes roles.
pub(super) const FUNCTIONS: [&str; 4] = ["min", "max", "abs", "chance"];

/// The words that may come straight after an expression.
const FOLLOWERS: [&str; 7] = [
    "and",
    "then",
    "if",
    "unless",
    "within",
    "ever",
    "throughout",
];

impl Tokens<'_> {
    pub(crate) fn expression(&mut self) -> Parsed<Quantity> {
        self.joined_by(&SUMS, |tokens| tokens.joined_by(&PRODUCTS, Self::operand))
    }

    /// One or more parts, with any of these operators between them.
    fn joined_by(
        &mut self,
        operators: &[(&str, Operator)],
        part: impl Fn(&mut Self) -> Parsed<Quantity>,
    ) -> Parsed<Quantity> {
        let start = self.span();
        let first = part(self)?;
        let mut rest = Vec::new();
        loop {
            let written = self.span();
            let Some(operator) = self.pick(operators) else {
                break;
            };
            if let Some(message) = misused(operator, self.peek()) {
                return Err(Problem::error(written, message));
            }
            rest.push((operator, part(self)?));
        }

        if rest.is_empty() {
            return Ok(first);
        }
        Ok(Quantity::Arithmetic {
            first: Box::new(first),
            rest,
            span: self.since(start),
        })
    }

    fn operand(&mut self) -> Parsed<Quantity> {
        let start = self.span();
        if self.eat("+") {
            return self.nested(Self::operand);
        }
        if self.eat("-") {
            let operand = self.nested(Self::operand)?;
            return Ok(operand.negated(self.since(start)));
        }
        if self.eat("(") {
            let inner = self.nested(Self::expression)?;
            self.expect(")")?;
            return Ok(inner);
        }

        match (self.peek(), self.peek_at(1)) {
            (Token::Number(_), _) => self.unsigned().map(Quantity::Constant),
            (Token::Word(word), Token::Symbol("(")) => self.call(word),
            (Token::Word(_), next) if can_follow_a_name(next) => {
                self.word("a quantity").map(Quantity::Name)
            }
            (Token::Word(_) | Token::Quoted(_), _) => self.fact().map(Quantity::Number),
            _ => Err(self.expected("a type or a whole number")),
        }
    }

    /// Whatever opens with `word` and a bracket.
    fn call(&mut self, word: &str) -> Parsed<Quantity> {
        let after_names = self.after_bracketed_names();
        let (names_roles, holds_only_names) = (
            after_names == Token::Symbol(":"),
            after_names == Token::Symbol(")"),
        );
        let fold = Fold::ALL.into_iter().find(|fold| fold.word() == word);
        let fold = fold.filter(|&fold| fold == Fold::Average || names_roles);

        let quantity = if self.eat_call("count") {
            let roles = self.counted_roles()?;
            let when = self.conjunction()?;
            Quantity::Count { roles, when }
        } else if self.eat_call("times") {
            Quantity::Times(self.probe()?)
        } else if let Some(fold) = fold {
            self.eat_call(word);
            self.folded(fold)?
        } else if FUNCTIONS.contains(&word) && !holds_only_names {
            let name = self.word("a function")?;
            self.expect("(")?;
            let args = self.separated(",", Self::expression)?;
            Quantity::Function { name, args }
        } else {
            return self.fact().map(Quantity::Number);
        };
        self.expect(")")?;
        Ok(quantity)
    }

    /// The inside of a `sum`, an `average` and the like.
    fn folded(&mut self, fold: Fold) -> Parsed<Quantity> {
        let roles = self.counted_roles()?;
        let each = Box::new(self.nested(Self::expression)?);
        let mut when = Vec::new();
        if self.eat("if") {
            when = self.conjunction()?;
        }
        Ok(Quantity::Folded {
            fold,
            roles,
            each,
            when,
        })
    }

    /// With a word and a bracket next, the first token after them that no list of roles could hold.
    fn after_bracketed_names(&self) -> Token<'_> {
        let mut ahead = 2;
        while matches!(
            self.peek_at(ahead),
            Token::Word(_) | Token::Symbol("," | "@")
        ) {
            ahead += 1;
        }
        self.peek_at(ahead)
    }
}

fn can_follow_a_name(next: Token) -> bool {
    match next {
        Token::Word(word) => FOLLOWERS.contains(&word),
        Token::Symbol(".") | Token::Quoted(_) => false,
        _ => true,
    }
}

/// Names the syntax of other languages that an operator and the `next` token spell.
fn misused(operator: Operator, next: Token) -> Option<&'static str> {
    match (operator, next) {
        (Operator::Multiply, Token::Symbol("*")) => Some("there are no powers; multiply with `*`"),
        (Operator::Remainder, Token::End | Token::Symbol(_)) if next != Token::Symbol("(") => {
            Some("`%` gives a remainder; for a percentage, write `* 30 / 100` or `chance(30)`")
        }
        _ => None,
    }
}
