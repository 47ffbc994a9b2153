//! Our RON parser gives the same answers as the `ron` crate.

mod spelling;

use cif_core::syntax::{Node, OtherKind, Text, Value, parse};
use ron::Value as Theirs;

use self::spelling::document;
use crate::dice::{Dice, seeds};

const SEEDS: u64 = 1000;

#[test]
fn every_spelling_means_what_it_does_to_the_crate() {
    for seed in seeds(SEEDS) {
        let source = document(&mut Dice::new(seed));
        let list = Node::list(ours(&source));
        assert!(agrees(&list, &theirs(&source)), "seed {seed}: {source}");
    }
}

#[test]
fn what_is_printed_means_the_same() {
    for seed in seeds(SEEDS) {
        let list = Node::list(ours(&document(&mut Dice::new(seed))));
        let printed = list.to_string();
        assert!(agrees(&list, &theirs(&printed)), "seed {seed}: {printed}");
    }
}

#[test]
fn each_character_of_a_string_knows_where_it_was_written() {
    for seed in seeds(SEEDS) {
        let source = format!("[{}]", spelling::string(&mut Dice::new(seed)));
        let items = ours(&source);
        let Value::Text(text) = &items[0].value else {
            panic!("seed {seed}: {source} should hold a string");
        };
        check_places(text, &source);
    }
}

#[test]
fn damage_that_the_crate_accepts_is_accepted() {
    let mut accepted = 0;
    for seed in seeds(SEEDS) {
        let dice = &mut Dice::new(seed);
        // A carriage return that lost its line feed would end a comment only for us.
        let mut source = document(dice).replace('\r', "");
        let at = source.floor_char_boundary(dice.below(source.len()));
        source.remove(at);

        let parsed = parse("a.ron", &source);
        if ron::from_str::<Theirs>(&source).is_ok() {
            accepted += 1;
            assert!(parsed.is_ok(), "seed {seed}: {source}");
        }
    }
    assert!(accepted > 0);
}

fn ours(source: &str) -> Vec<Node> {
    parse("a.ron", source).unwrap_or_else(|found| panic!("{source}\n{found}"))
}

fn theirs(source: &str) -> Theirs {
    ron::from_str(source).unwrap_or_else(|error| panic!("{source}\nthe crate says {error}"))
}

/// The crate's untyped values keep no names of structs or variants, and ours keep no `Some`.
fn agrees(node: &Node, other: &Theirs) -> bool {
    match (&node.value, other) {
        (_, Theirs::Option(Some(inner))) => agrees(node, inner),
        (Value::Text(text), Theirs::String(string)) => text.as_str() == string.as_str(),
        (Value::Number(number), Theirs::Number(same)) => *number as f64 == same.into_f64(),
        (Value::Word(word), _) => match word.as_str() {
            "true" | "false" | "None" | "inf" | "NaN" => theirs(word) == *other,
            _ => *other == Theirs::Unit,
        },
        (Value::Tuple(_, items), Theirs::Unit) => items.is_empty(),
        (Value::List(items) | Value::Tuple(_, items), Theirs::Seq(others)) => {
            items.len() == others.len() && items.iter().zip(others).all(|(a, b)| agrees(a, b))
        }
        (Value::Map(pairs), Theirs::Map(map)) => {
            let is_there = |(key, value): &(Node, Node)| {
                map.iter().any(|(a, b)| agrees(key, a) && agrees(value, b))
            };
            pairs.len() == map.len() && pairs.iter().all(is_there)
        }
        (Value::Struct(_, fields), Theirs::Map(map)) => {
            let is_there = |(name, value): &(Text, Node)| {
                let key = Theirs::String(name.as_str().to_owned());
                map.get(&key).is_some_and(|same| agrees(value, same))
            };
            fields.len() == map.len() && fields.iter().all(is_there)
        }
        (Value::Other(kind, written), _) => is_of_kind(other, *kind) && theirs(written) == *other,
        _ => false,
    }
}

fn is_of_kind(value: &Theirs, kind: OtherKind) -> bool {
    match value {
        Theirs::Number(number) if number.into_f64().fract() == 0.0 => kind == OtherKind::HugeNumber,
        Theirs::Number(_) => kind == OtherKind::Float,
        Theirs::Char(_) => kind == OtherKind::Char,
        Theirs::Bytes(_) => kind == OtherKind::Bytes,
        Theirs::Map(_) | Theirs::Unit => kind == OtherKind::Range,
        _ => false,
    }
}

/// Each character's place holds the character itself, or an escape for it and nothing more.
fn check_places(text: &Text, source: &str) {
    for (at, c) in text.as_str().char_indices() {
        let written = &source[text.source_range(at..at + c.len_utf8())];
        if written.chars().eq([c]) {
            continue;
        }

        assert!(!written.contains('\n'), "{c:?} in {source}");
        let meant = theirs(&format!("\"{written}\""));
        assert_eq!(meant, Theirs::String(c.to_string()), "{source}");
    }
}
