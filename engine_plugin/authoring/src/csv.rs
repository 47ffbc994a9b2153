//! Cells for spreadsheets.

/// Text on one line, with an apostrophe before it if a spreadsheet would work it out. In Japanese, one may take
/// the full-width signs for the plain ones.
pub(crate) fn text_cell(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    let text = words.join(" ");

    let is_negative_number = text.starts_with('-') && text.parse::<i64>().is_ok();
    let is_formula =
        text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_negative_number;
    let guard = if is_formula { "'" } else { "" };

    if text.contains([',', ';', '"']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_becomes_a_formula() {
        for (text, cell) in [
            ("step", "step"),
            ("-5", "-5"),
            ("-5 + step", "'-5 + step"),
            ("+5", "'+5"),
            ("\t=1", "'=1"),
            ("1\n- 2", "1 - 2"),
            ("@a, \"b\"", "\"'@a, \"\"b\"\"\""),
        ] {
            assert_eq!(text_cell(text), cell);
        }
    }
}
