//! Many mistakes on one line, as in a minified file.

use super::refused;
use crate::harness::{place, sources};

#[test]
fn each_mistake_has_its_true_column_and_a_short_excerpt() {
    const MISTAKES: usize = 3000;
    const BEFORE: &str = r#"Rule(why:"Café 内気",wants:"raise cool",weight:1,"#;

    let item = format!("{BEFORE}cpa:1),");
    let text = format!("// Café\n{}", item.repeat(MISTAKES));
    let found = refused(sources("").with("rules.ron", text));
    assert_eq!(found.len(), MISTAKES);

    for (earlier, mistake) in found.iter().enumerate() {
        let column = earlier * item.chars().count() + BEFORE.chars().count() + 1;
        assert_eq!(place(mistake), ("rules.ron", 2, column));

        let shown = mistake.to_string();
        let heading = format!("--> rules.ron:2:{column}\n");
        assert!(shown.contains(&heading), "{shown}");
        assert!(shown.contains(" ^^^\n") && shown.len() < 1000, "{shown}");
    }
}

#[test]
fn a_long_value_is_neither_quoted_nor_underlined_in_full() {
    let long = "long ".repeat(10_000);
    let found = refused(sources(&format!(
        r#"Rule(wants: "raise cool", weight: "{long}"),"#
    )));
    assert!(found[0].message.len() < 100, "{found}");
    assert!(found[0].to_string().len() < 1500, "{found}");
}
