//! Reads numbers, and ranges of them.

use super::{Parser, cursor::is_identifier_char};
use crate::{
    diagnostic::{Parsed, Problem},
    syntax::node::{OtherKind, Value},
};

/// The floats that are spelt as words.
const NOT_FINITE: [&str; 6] = ["inff32", "inff64", "inf", "NaNf32", "NaNf64", "NaN"];

/// Each type suffix of an integer, with the largest size below zero and above it.
const INTEGER_TYPES: [(&str, u128, u128); 10] = [
    ("i8", 1 << 7, i8::MAX as u128),
    ("i16", 1 << 15, i16::MAX as u128),
    ("i32", 1 << 31, i32::MAX as u128),
    ("i64", 1 << 63, i64::MAX as u128),
    ("i128", 1 << 127, i128::MAX as u128),
    ("u8", 0, u8::MAX as u128),
    ("u16", 0, u16::MAX as u128),
    ("u32", 0, u32::MAX as u128),
    ("u64", 0, u64::MAX as u128),
    ("u128", 0, u128::MAX),
];

/// From this size on, a float can't tell one whole number from the next.
const INEXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// What the spelling of a number comes to.
enum Reading {
    Whole(i64),
    Other(OtherKind),
    /// It is outside the type that its suffix names.
    Overflow(&'static str),
}

impl Parser<'_> {
    pub(super) fn opens_number_or_range(&self) -> bool {
        let rest = self.rest();
        opens_number(rest) || after_not_finite(rest).unwrap_or(rest).starts_with("..")
    }

    pub(super) fn number_or_range(&mut self) -> Parsed<Value> {
        let start = self.at;
        if !self.eat_str("..") {
            let number = self.number()?;
            if !self.eat_str("..") {
                return Ok(number);
            }
        }

        let is_inclusive = self.eat('=');
        if opens_number(self.rest()) || after_not_finite(self.rest()).is_some() {
            self.number()?;
        } else if is_inclusive {
            return Err(self.expected("a number"));
        }
        Ok(self.other(OtherKind::Range, start))
    }

    fn number(&mut self) -> Parsed<Value> {
        if self.rest().starts_with("b'") {
            return Ok(Value::Number(i64::from(self.byte()?)));
        }

        let start = self.at;
        self.at += number_length(self.rest());
        let text = self.since(start);

        let message = match read(text) {
            Some(Reading::Whole(number)) => return Ok(Value::Number(number)),
            Some(Reading::Other(kind)) => return Ok(self.other(kind, start)),
            Some(Reading::Overflow(suffix)) => {
                format!("`{text}` is not a number that fits in `{suffix}`")
            }
            None => format!("`{text}` is not a number"),
        };
        Err(Problem::error(self.span(start), message))
    }
}

fn opens_number(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [b'0'..=b'9' | b'+' | b'-', ..] | [b'.', b'0'..=b'9', ..] | [b'b', b'\'', ..]
    )
}

/// The rest of `text`, if its first word is `inf` or `NaN`.
fn after_not_finite(text: &str) -> Option<&str> {
    let rest = NOT_FINITE
        .iter()
        .find_map(|&word| text.strip_prefix(word))?;
    (!rest.starts_with(is_identifier_char)).then_some(rest)
}

/// How far the number at the start of `text` runs. It takes in all of `2x` or `1.2.3`, so that the
/// error shows all of it.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut length = 1;
    loop {
        let belongs = match bytes[length..] {
            // In `1...5` the last dot opens `.5`, but in `1...=5` the first one closes `1.`.
            [b'.', b'.', b'.', b'0'..=b'9', ..] => false,
            [b'.', b'.', b'.', ..] => true,
            [b'.', b'.', ..] | [] => false,
            [b'+' | b'-', ..] => matches!(bytes[length - 1], b'e' | b'E'),
            [next, ..] => next.is_ascii_alphanumeric() || matches!(next, b'_' | b'.'),
        };
        if !belongs {
            return length;
        }
        length += 1;
    }
}

fn read(text: &str) -> Option<Reading> {
    // A plain decimal may have underscores anywhere, which is more than RON allows.
    let digits = text.replace('_', "");
    if let Ok(number) = digits.strip_suffix(".0").unwrap_or(&digits).parse::<i64>() {
        return Some(Reading::Whole(number));
    }

    let sign = if text.starts_with('-') { -1 } else { 1 };
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    read_integer(sign, unsigned).or_else(|| read_float(sign, unsigned))
}

fn read_integer(sign: i64, unsigned: &str) -> Option<Reading> {
    let (radix, rest) = match unsigned.split_at_checked(2) {
        Some(("0b", rest)) => (2, rest),
        Some(("0o", rest)) => (8, rest),
        Some(("0x", rest)) => (16, rest),
        _ => (10, unsigned),
    };
    let length = rest.find(|c: char| !c.is_digit(radix) && c != '_');
    let (digits, suffix) = rest.split_at(length.unwrap_or(rest.len()));
    if digits.is_empty() || digits.starts_with('_') {
        return None;
    }

    let size = u128::from_str_radix(&digits.replace('_', ""), radix).ok();
    if !suffix.is_empty() {
        let &(name, below, above) = INTEGER_TYPES.iter().find(|(name, ..)| *name == suffix)?;
        let most = if sign < 0 { below } else { above };
        if size.is_none_or(|size| size > most) {
            return Some(Reading::Overflow(name));
        }
    }

    let number = size
        .and_then(|size| i128::try_from(size).ok())
        .and_then(|size| i64::try_from(size * i128::from(sign)).ok());
    Some(number.map_or(Reading::Other(OtherKind::HugeNumber), Reading::Whole))
}

fn read_float(sign: i64, unsigned: &str) -> Option<Reading> {
    if NOT_FINITE.contains(&unsigned) {
        return Some(Reading::Other(OtherKind::Float));
    }

    // Rust's own parser would also take words such as `infinity`.
    if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') || unsigned.contains("._") {
        return None;
    }

    let digits = unsigned
        .strip_suffix("f32")
        .or_else(|| unsigned.strip_suffix("f64"))
        .unwrap_or(unsigned);
    let size: f64 = digits.replace('_', "").parse().ok()?;
    Some(if size >= INEXACT {
        Reading::Other(OtherKind::HugeNumber)
    } else if size.fract() == 0.0 {
        Reading::Whole(sign * size as i64)
    } else {
        Reading::Other(OtherKind::Float)
    })
}
