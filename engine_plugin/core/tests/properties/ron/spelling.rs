//! Writes random RON, in every spelling that its grammar has.

use crate::dice::Dice;

const DEPTH: usize = 3;

const BLANKS: [&str; 15] = [
    " ",
    "\t",
    "\n",
    "\r\n",
    "\u{b}",
    "\u{c}",
    "\u{85}",
    "\u{200e}",
    "\u{200f}",
    "\u{2028}",
    "\u{2029}",
    "// \"], /* \n",
    "//\r\n",
    "/**/",
    "/* ] /* \" */ // */",
];

const NAMES: [&str; 14] = [
    "a", "Rule", "_x1", "r", "b", "br", "info", "Some1", "größe", "内気", "a·b", "r#type", "r#1.5",
    "r#a+b-c",
];

/// Parts of a string, a byte string or a character.
const CHARACTERS: [&str; 18] = [
    "a",
    " ",
    "é",
    "😀",
    "\n",
    "#",
    "]",
    r"\n",
    r"\r",
    r"\t",
    r"\0",
    r"\\",
    r"\'",
    "\\\"",
    r"\x41",
    r"\u{e9}",
    r"\u{1F600}",
    r"\u{00000a}",
];

/// Parts of a string or a byte string.
const RUNS: [&str; 8] = [
    "'",
    "//",
    "/*",
    r"\xc3\xA9",
    r"\xf0\x9f\x98\x80",
    "\\\n",
    "\\\n \t\n  ",
    "\\\r\n  ",
];

/// A list of values, after any attributes.
pub(super) fn document(dice: &mut Dice) -> String {
    let mut text = blank(dice);
    while dice.one_in(3) {
        text.push_str(&attribute(dice));
    }

    let items = values(dice, DEPTH);
    text.push_str(&enclose(dice, "[", items, "]"));
    text.push_str(&blank(dice));
    text
}

fn attribute(dice: &mut Dice) -> String {
    let string = string(dice);
    let inside = match dice.below(4) {
        0 => vec!["enable", "(", "implicit_some", ")"],
        1 => vec![
            "enable",
            "(",
            "unwrap_newtypes",
            ",",
            "implicit_some",
            ",",
            ")",
        ],
        2 => vec!["type", "=", string.as_str()],
        _ => vec!["schema", "=", string.as_str()],
    };
    spaced(dice, &[vec!["#", "!", "["], inside, vec!["]"]].concat())
}

fn values(dice: &mut Dice, depth: usize) -> Vec<String> {
    (0..dice.below(5)).map(|_| value(dice, depth)).collect()
}

fn value(dice: &mut Dice, depth: usize) -> String {
    if depth == 0 || dice.one_in(2) {
        return scalar(dice);
    }

    let name = if dice.one_in(2) {
        dice.pick(&NAMES)
    } else {
        ""
    };
    let opening = spaced(dice, &[name, "("]);
    let inner = values(dice, depth - 1);
    match dice.below(5) {
        0 => enclose(dice, "[", inner, "]"),
        1 => enclose(dice, &opening, inner, ")"),
        2 => {
            let names = dice.several(&NAMES, inner.len());
            let fields = keyed(dice, &names, &inner);
            enclose(dice, &opening, fields, ")")
        }
        3 => {
            let keys = dice.several(&["\"a\"", "0x10", "'c'", "(1, 2)", "true"], inner.len());
            let entries = keyed(dice, &keys, &inner);
            enclose(dice, "{", entries, "}")
        }
        _ => {
            let inner = value(dice, depth - 1);
            spaced(dice, &["Some", "(", inner.as_str(), ")"])
        }
    }
}

fn scalar(dice: &mut Dice) -> String {
    const WORDS: [&str; 6] = ["true", "false", "None", "()", "inf", "NaN"];
    const BYTES: [&str; 5] = ["b'a'", r"b'\n'", r"b'\''", r"b'\xff'", r#"b"\xff\x00""#];
    const EXTREMES: [&str; 8] = [
        "-inf",
        "+NaN",
        "-inff32",
        "-0x80i8",
        "255u8",
        "-9223372036854775808",
        "18446744073709551615",
        "99999999999999999999999",
    ];

    match dice.below(12) {
        0 | 1 => string(dice),
        2 | 3 => integer(dice),
        4 => float(dice),
        5 => range(dice),
        6 => format!("b{}", string(dice)),
        7 => format!("'{}'", dice.pick(&CHARACTERS)),
        8 => dice.pick(&NAMES).to_owned(),
        9 => dice.pick(&WORDS).to_owned(),
        10 => dice.pick(&BYTES).to_owned(),
        _ => dice.pick(&EXTREMES).to_owned(),
    }
}

pub(super) fn string(dice: &mut Dice) -> String {
    if dice.one_in(4) {
        let hashes = "#".repeat(dice.below(3));
        let quote = if hashes.is_empty() { "" } else { "\" " };
        let inside = dice.pick(&["", "é", "\\", "\\\n  a", r"\n", "#]"]);
        return format!("r{hashes}\"{quote}{inside}\"{hashes}");
    }

    let mut inside = String::new();
    for _ in 0..dice.below(7) {
        let parts: &[&str] = if dice.one_in(3) { &RUNS } else { &CHARACTERS };
        inside.push_str(dice.pick(parts));
    }
    format!("\"{inside}\"")
}

fn integer(dice: &mut Dice) -> String {
    let size = dice.below(128);
    let (radix, mut digits) = match dice.below(5) {
        0 => ("0b", format!("{size:b}")),
        1 => ("0o", format!("{size:o}")),
        2 => ("0x", format!("{size:x}")),
        3 => ("0x", format!("{size:04X}")),
        _ => ("", size.to_string()),
    };
    while dice.one_in(3) {
        digits.insert(1 + dice.below(digits.len()), '_');
    }

    let sign = dice.pick(&["", "+", "-"]);
    let suffix = if sign == "-" || dice.one_in(2) {
        dice.pick(&["", "", "i8", "i16", "i32", "i64"])
    } else {
        dice.pick(&["", "", "u8", "u16", "u32", "u64"])
    };
    format!("{sign}{radix}{digits}{suffix}")
}

fn float(dice: &mut Dice) -> String {
    let sign = dice.pick(&["", "+", "-"]);
    let digits = dice.pick(&["3", "3.", "3.0", "3.00", "1_2.2_5", ".5", "0.125"]);
    let exponent = dice.pick(&["", "", "e2", "E+1", "e-1", "e_1"]);
    let suffix = dice.pick(&["", "", "f32", "f64"]);
    format!("{sign}{digits}{exponent}{suffix}")
}

fn range(dice: &mut Dice) -> String {
    const BOUNDS: [&str; 7] = ["1", "-2", "0x1f", "7u8", "1.5", "b'a'", "inf"];

    let start = if dice.one_in(3) {
        ""
    } else {
        dice.pick(&BOUNDS)
    };
    let end = dice.pick(&BOUNDS);
    match dice.below(3) {
        0 => format!("{start}.."),
        1 => format!("{start}..{end}"),
        _ => format!("{start}..={end}"),
    }
}

fn keyed(dice: &mut Dice, keys: &[&str], values: &[String]) -> Vec<String> {
    keys.iter()
        .zip(values)
        .map(|(&key, value)| spaced(dice, &[key, ":", value.as_str()]))
        .collect()
}

fn enclose(dice: &mut Dice, open: &str, entries: Vec<String>, close: &str) -> String {
    let mut tokens = vec![open];
    for entry in &entries {
        tokens.extend([entry.as_str(), ","]);
    }
    if !entries.is_empty() && dice.one_in(2) {
        tokens.pop();
    }
    tokens.push(close);
    spaced(dice, &tokens)
}

fn spaced(dice: &mut Dice, tokens: &[&str]) -> String {
    let mut text = String::new();
    for token in tokens {
        text.push_str(token);
        text.push_str(&blank(dice));
    }
    text
}

fn blank(dice: &mut Dice) -> String {
    let mut text = String::new();
    while dice.one_in(4) {
        text.push_str(dice.pick(&BLANKS));
    }
    text
}
