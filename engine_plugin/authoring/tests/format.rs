//! The formatter's layouts, and its promises: comments and meaning stay, and it is stable.

use std::{fs, path::Path};

use cif_authoring::{FormatError, format_file};
use cif_core::{Sources, limits, syntax::parse};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// A small file with one of everything, cut at each place where a comment may stand.
const PIECES: [&str; 33] = [
    "#![enable(implicit_some)]",
    "[",
    "Rule",
    "(",
    "when",
    ":",
    "[",
    "\"é // a\"",
    ",",
    "r#\"b\"#",
    "]",
    ",",
    "r#by",
    ":",
    "Some",
    "(",
    "{",
    "'x'",
    ":",
    "-0x1f",
    ",",
    "}",
    ")",
    ",",
    "none",
    ":",
    "[",
    "]",
    ")",
    "Word",
    "1..2",
    "]",
    "Late()",
];

/// Formats `text`, and checks that the meaning stays and that the result is stable.
#[track_caller]
fn formatted(text: &str) -> String {
    let once = format_file("a.ron", text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(format_file("a.ron", &once).unwrap(), once, "from {text}");
    assert_eq!(meaning(&once), meaning(text));
    once
}

fn meaning(text: &str) -> Vec<String> {
    let items = parse("a.ron", text).unwrap();
    items.iter().map(ToString::to_string).collect()
}

/// What formatting must leave, in order.
fn substance(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || c == ',', "")
}

/// The path and text of each file in each shipped world.
fn shipped() -> Vec<(String, String)> {
    let worlds = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/worlds");
    let mut files = Vec::new();
    for entry in fs::read_dir(worlds).unwrap() {
        let world = entry.unwrap().path();
        if !world.is_dir() {
            continue;
        }

        for (path, text) in Sources::read(&world)
            .unwrap()
            .iter()
            .filter(|(path, _)| !Sources::is_catalogue(path))
        {
            files.push((world.join(path).display().to_string(), text.to_owned()));
        }
    }
    assert!(!files.is_empty());
    files.sort();
    files
}

/// `text` with other blanks round its punctuation. It knows only plain strings and `//` comments.
fn scrambled(text: &str, rng: &mut Xoshiro256PlusPlus) -> String {
    const BLANKS: [&str; 10] = ["", "", "", "", "", " ", "  ", "\t", "\n", " \n\n\n  "];

    let mut out = String::new();
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        match c {
            '"' => {
                out.push(c);
                while let Some(inner) = chars.next() {
                    out.push(inner);
                    match inner {
                        '\\' => out.extend(chars.next()),
                        '"' => break,
                        _ => {}
                    }
                }
            }
            '/' => {
                out.push(c);
                out.extend(chars.by_ref().take_while(|&inner| inner != '\n'));
                out.push('\n');
            }
            '(' | ')' | '[' | ']' | '{' | '}' | ':' | ',' => {
                out.push_str(BLANKS[rng.random_range(0..BLANKS.len())]);
                out.push(c);
                out.push_str(BLANKS[rng.random_range(0..BLANKS.len())]);
            }
            _ if c.is_whitespace() => {}
            _ => out.push(c),
        }
    }
    out
}

#[test]
fn the_shipped_worlds_are_formatted() {
    let unformatted: Vec<String> = shipped()
        .into_iter()
        .filter(|(_, text)| formatted(text) != *text)
        .map(|(path, _)| path)
        .collect();
    assert!(unformatted.is_empty(), "run `cif fmt` on {unformatted:#?}");
}

#[test]
fn scrambled_blanks_lose_nothing() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(16);
    for (path, text) in shipped() {
        for _ in 0..2 {
            let tidy = formatted(&scrambled(&text, &mut rng));
            assert_eq!(substance(&tidy), substance(&text), "{path}");
            assert_eq!(meaning(&tidy), meaning(&text), "{path}");
        }
    }
}

#[test]
fn lost_indentation_comes_back() {
    for (path, text) in shipped() {
        // The inside of a string that is continued is the author's to lay out.
        let before = [""].into_iter().chain(text.lines());
        let lines = text.lines().zip(before);
        let flat: Vec<&str> = lines
            .map(|(line, before)| {
                if before.ends_with('\\') {
                    line
                } else {
                    line.trim_start()
                }
            })
            .collect();
        let expected = formatted(&text).replace('\r', "");
        assert_eq!(formatted(&flat.join("\n")), expected, "{path}");
    }
}

#[test]
fn spaces_commas_and_blank_lines_are_normalised() {
    let cases = [
        ("", ""),
        (" \n\n", ""),
        ("[\n\n]", "[]\n"),
        ("\n\nWorld ( format\n:\n1 , )  ", "World(format: 1)\n"),
        ("[A B]", "[\n    A,\n    B,\n]\n"),
        ("A(), B() C()", "A(),\nB()\nC()\n"),
        ("[\n\nA,\n\n\n\nB\n\n]\n\n", "[\n    A,\n\n    B,\n]\n"),
        (
            "A(\na: 1, b: 2\n, c: 3)",
            "A(\n    a: 1, b: 2,\n    c: 3,\n)\n",
        ),
        ("A(a: 1,\nb: 2)", "A(a: 1,\n    b: 2)\n"),
        ("A(a: 1,\nb: 2\n)", "A(\n    a: 1,\n    b: 2,\n)\n"),
        ("A(a: 1, b: [\nB\n]\n)", "A(a: 1, b: [\n    B,\n])\n"),
    ];
    for (text, expected) in cases {
        assert_eq!(formatted(text), expected);
    }
}

#[test]
fn a_world_on_one_line_comes_out_like_the_shipped_ones() {
    let expected = r#"[
    Character(id: "ada", name: "Ada"),
    Exchange(name: "Chat", intent: "raise warmth", outcomes: [
        Accept(name: "chats", then: ["warmth(r, i) += 10"], scene: [Say(i, "Fine weather, {r}.")]),
        Reject(name: "snubs", then: ["warmth(i, r) -= 10"], scene: [Say(r, "Is it?")]),
    ]),
    Trigger(
        name: "Daydream comes true", when: ["started dating(x, y)", "crush_on(x, y)", "not lovestruck(x)"],
        then: ["lovestruck(x)", "not desperate(x)", "not heartbroken(x)", "not lonely(x)"],
    ),
]
"#;
    let line: String = expected.lines().map(str::trim).collect();
    assert_eq!(formatted(&line), expected);
}

#[test]
fn prose_and_comments_may_pass_the_margin() {
    let words = "word ".repeat(30);
    for text in [
        format!("Say(i, \"{words}\")\n"),
        format!("A(1, 2) // {words}.\n"),
    ] {
        assert_eq!(formatted(&text), text);
    }
}

#[test]
fn literals_and_attributes_keep_their_bytes() {
    let text = r##"#![enable( implicit_some )]
#![schema = "http://example/]\""]
#![type = r#"a"]\"#]
A(0xFF, 1_000, 2.0, -inf, 1..=2, b'a', ',', "\u{41}  
 ,b", r#"/* " */"#, b"x", r#a.b, Some(Some(1)))
"##;
    assert_eq!(formatted(text), text);
}

#[test]
fn comments_stay_beside_their_code() {
    let text = "// head\n[ // list\n// above\nA(a: 1) // after\n, /* before */ B,   // lined up  \n// last\n]";
    let expected = "// head
[ // list
    // above
    A(a: 1), // after
    /* before */ B,   // lined up
    // last
]
";
    assert_eq!(formatted(text), expected);
}

#[test]
fn a_comment_may_stand_anywhere() {
    let comments = [" // c\n", "\n// c\n\n", "/* c */", "\n/* c /* d */\n e */ "];
    for comment in comments {
        let everywhere = PIECES.join(comment);
        assert_eq!(substance(&formatted(&everywhere)), substance(&everywhere));

        for at in 0..=PIECES.len() {
            let (before, after) = PIECES.split_at(at);
            let text = format!("{}{comment}{}", before.join(" "), after.join(" "));
            assert_eq!(substance(&formatted(&text)), substance(&text));
        }
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_are_kept() {
    for end in ["\r\n", "\r"] {
        let text = "// a\n[A, // b\n\n\nB]".replace('\n', end);
        let expected = "// a\n[\n    A, // b\n\n    B,\n]\n".replace('\n', end);
        assert_eq!(formatted(&text), expected);
    }
    assert_eq!(format_file("a.ron", "\u{feff} A").unwrap(), "\u{feff}A\n");
}

#[test]
fn every_prefix_is_formatted_or_has_a_syntax_error() {
    let text = PIECES.join(" /* c */ // d\r\n");
    for (end, _) in text.char_indices() {
        let prefix = &text[..end];
        match format_file("a.ron", prefix) {
            Err(FormatError::Syntax(errors)) => assert_eq!(errors[0].place.path(), "a.ron"),
            result => assert!(result.is_ok(), "{result:?} from {prefix}"),
        }
    }
}

#[test]
fn deep_and_long_files_are_safe() {
    let nested = |depth: usize| {
        let entries = "1, ".repeat(100);
        format!("{}{entries}{}", "Deep(".repeat(depth), ")".repeat(depth))
    };
    formatted(&nested(limits::NESTING));
    let too_deep = format_file("a.ron", &nested(100_000));
    assert!(matches!(too_deep, Err(FormatError::Syntax(_))));

    let long = format!("A([{}])", "1, /* c */ ".repeat(100_000));
    assert!(formatted(&long).lines().all(|line| line.len() <= 130));
}
