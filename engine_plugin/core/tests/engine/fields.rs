//! What `language` says of each field is what the compiler enforces.

use std::collections::{BTreeMap, BTreeSet};

use cif_core::{
    Rulebook, Sources,
    language::{self, Field, Holds, Layout, Shape},
    syntax::{Node, Value, parse},
};

const WORLD: &str = include_str!("fields.ron");

/// Fields that only some settings of their neighbours require.
const SOMETIMES_REQUIRED: [(&str, &str); 3] = [
    ("Rule", "weight"),
    ("Rule of a microtheory", "weight"),
    ("Exchange", "outcomes"),
];

/// Numbers whose range depends on another field, or on the engine's version.
const NARROWED: [&str; 4] = ["format", "default", "max", "to"];

#[test]
fn the_sample_is_sound_and_has_every_shape() {
    if let Err(diagnostics) = Rulebook::compile(Sources::default().with("world.ron", WORLD)) {
        panic!("{diagnostics}");
    }

    let found: BTreeSet<&str> = samples().into_keys().collect();
    let described: BTreeSet<&str> = language::shapes().iter().map(|it| it.title).collect();
    assert_eq!(found, described);
    assert_eq!(described.len(), language::shapes().len());
}

#[test]
fn a_field_is_missed_only_if_it_is_required() {
    for_each_field(|shape, field, node| {
        let name = field.name;
        let is_required = field.required || SOMETIMES_REQUIRED.contains(&(shape.title, name));

        let report = report_with(node, name, "None");
        let is_missed = report.contains(&format!("this needs `{name}`"));
        assert_eq!(is_missed, is_required, "{shape:?}.{name}: {report}");
    });
}

#[test]
fn the_keywords_are_those_that_the_compiler_takes() {
    for_each_field(|shape, field, node| {
        let words = match field.holds {
            Holds::Flag => vec!["true", "false"],
            holds => holds.words(),
        };
        if words.is_empty() {
            return;
        }

        let report = report_with(node, field.name, "Xyzzy");
        let expected = format!("alid here: `{}`\n", words.join("`, `"));
        assert!(
            report.contains(&expected),
            "{shape:?}.{}: {report}",
            field.name
        );
    });
}

#[test]
fn the_ranges_are_those_that_the_compiler_takes() {
    for_each_field(|shape, field, node| {
        if let Holds::Number(least, most) = field.holds
            && !NARROWED.contains(&field.name)
        {
            let report = report_with(node, field.name, &(most + 1).to_string());
            let expected = format!("expected a number from {least} to {most};");
            assert!(
                report.contains(&expected),
                "{shape:?}.{}: {report}",
                field.name
            );
        }
    });
}

type Samples = BTreeMap<&'static str, (&'static Shape, Node)>;

/// Calls `check` with each named field, and a record of its shape in the sample.
fn for_each_field(check: impl Fn(&Shape, &Field, &Node)) {
    for (shape, node) in samples().into_values() {
        if shape.layout == Layout::Fields {
            for field in shape.fields {
                check(shape, field, &node);
            }
        }
    }
}

/// The first record of each shape, by title.
fn samples() -> Samples {
    let mut samples = Samples::new();
    for item in parse("world.ron", WORLD).unwrap() {
        let shape = language::item(item.name()).unwrap();
        collect(&item, Holds::Record(shape), &mut samples);
    }
    samples
}

fn collect(node: &Node, holds: Holds, samples: &mut Samples) {
    match &node.value {
        Value::List(entries) => {
            for entry in entries {
                collect(entry, holds.entry().unwrap(), samples);
            }
        }
        Value::Map(pairs) => {
            for (_, value) in pairs {
                collect(value, holds.pair().unwrap().1, samples);
            }
        }
        Value::Struct(name, fields) => {
            let shape = holds.shape(name).unwrap();
            samples.entry(shape.title).or_insert((shape, node.clone()));
            for (key, value) in fields {
                collect(value, shape.field(key.as_str()).unwrap().holds, samples);
            }
        }
        Value::Tuple(name, values) => {
            let shape = holds.shape(name).unwrap();
            samples.entry(shape.title).or_insert((shape, node.clone()));
            assert_eq!(shape.arguments(values.len()).len(), values.len(), "{name}");
        }
        _ => {}
    }
}

/// The errors, one to a line, once a field of one record has this value.
fn report_with(record: &Node, field: &str, value: &str) -> String {
    let mut text = WORLD.to_owned();
    if let Some(old) = record.field(field) {
        text.replace_range(old.range(), value);
    } else {
        let inside = record.range().start + record.name().len() + 1;
        text.insert_str(inside, &format!("{field}: {value}, "));
    }

    let Err(diagnostics) = Rulebook::compile(Sources::default().with("world.ron", text)) else {
        return String::new();
    };
    let mut report = String::new();
    for diagnostic in diagnostics.iter() {
        let help = diagnostic.help.as_deref().unwrap_or_default();
        report.push_str(&format!("{}; {help}\n", diagnostic.message));
    }
    report
}
