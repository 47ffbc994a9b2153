//! Names the syntax of other languages. It only ever explains a text that has failed to parse, so
//! none of these words is reserved.

use super::{Token, Tokens};

/// How many tokens before the one at fault may have started the mistake.
const LOOK_BACK: usize = 3;

impl Tokens<'_> {
    /// What to write in place of whatever parsing has stopped at, if that is known.
    pub(super) fn advice_on_foreign_syntax(&self) -> Option<&'static str> {
        let all: Vec<Token> = self.tokens.iter().map(|&(token, _)| token).collect();
        let (before, rest) = all.split_at(self.at);
        let earlier = (self.at.saturating_sub(LOOK_BACK)..self.at).rev();
        let mut openings = earlier.filter_map(|start| opening(&all[start..]));
        openings.next().or_else(|| at_fault(before, rest))
    }
}

/// For a mistake that shows only some tokens after it starts.
fn opening(tokens: &[Token]) -> Option<&'static str> {
    use Token::{Number, Symbol, Word};
    Some(match *tokens {
        [Word("random" | "rand" | "roll" | "dice"), Symbol("("), ..] => {
            "there are no random numbers; a condition can ask `chance(30)`"
        }
        [
            Word("floor" | "ceil" | "round" | "sqrt" | "pow" | "clamp"),
            Symbol("("),
            ..,
        ] => "numbers are whole, and the only functions are `min`, `max` and `abs`",
        [
            Word("min" | "max" | "avg"),
            Symbol("("),
            Word(_),
            Symbol(":"),
            ..,
        ] => "over those who fit, write `lowest`, `highest` or `average`",
        [
            Word("sum" | "highest" | "lowest"),
            Symbol("("),
            Word(_),
            Symbol("("),
            ..,
        ] => {
            "name the role first, as in `highest(x: coins(x))`; of two numbers, take `max` or `min`"
        }
        [Word("not"), Symbol("("), ..] => "`not` takes no brackets, and denies one condition",
        [Word("chance"), Symbol("("), Number(_), Symbol(")"), ..] => {
            "`chance(30)` is a condition; put it in `when`"
        }
        [Word("chance"), Number(_), ..] => "write `chance(30)`",
        [Word("despawn" | "kill" | "remove"), Word(_), ..] => {
            "to take someone off stage, write `not on_stage(x)`"
        }
        [Word("spawn"), Number(_), ..] => "`spawn` makes one character; write it once for each",
        [Word(_), Symbol("("), Symbol(")"), ..] => {
            "a fact names who it is about, and a quantity with no roles takes no brackets"
        }
        [Symbol("/"), Symbol("/"), ..] => "`/` already gives a whole number",
        [Symbol("<"), Symbol(">"), ..] => "write `!=`",
        _ => return None,
    })
}

/// For a mistake that starts with the first of `rest`.
fn at_fault(before: &[Token], rest: &[Token]) -> Option<&'static str> {
    use Token::{Number, Symbol, Word};
    const NO_BRANCHES: &str =
        "there is no `if` here; put conditions in `when`, or write two rules or outcomes";
    Some(match (before, rest) {
        ([Word("if")], _) | (_, [Word("if" | "else"), ..]) => NO_BRANCHES,
        (_, [Word("or"), ..]) => "for alternatives, write two rules or a named `Condition`",
        ([.., Symbol(")") | Number(_) | Word(_)], [Symbol(","), ..]) => {
            "join them with `and`, or give each its own string"
        }
        (_, [Word("where" | "when"), ..]) => {
            "a `sum` and the like take `if`, as in `sum(x: coins(x) if shy(x))`"
        }
        (_, [Word("mod"), ..]) => "for a remainder, write `%`",
        (_, [Symbol("+"), Symbol("+"), ..] | [Symbol("-"), Symbol("-"), ..]) => {
            "write `+= 1` or `-= 1`"
        }
        ([.., Number(_)], [Word("steps" | "turns"), ..]) => {
            "write the number alone; it counts steps"
        }
        ([.., Word("set")], [Word("for"), ..]) => "write `for 3 unless set`",
        (_, [Symbol("<" | "<=" | ">" | ">="), ..])
            if before
                .iter()
                .any(|it| matches!(it, Symbol("<" | "<=" | ">" | ">="))) =>
        {
            "write two comparisons, joined by `and`"
        }
        ([Word(_)], [Symbol("=" | "+=" | "-="), ..]) => {
            "only a fact can be set, such as `coins(i)`; a quantity is worked out"
        }
        ([Word("not")], [Word(_), Symbol("("), ..]) => {
            "for a flag that is cleared, write `stopped`"
        }
        _ => return None,
    })
}
