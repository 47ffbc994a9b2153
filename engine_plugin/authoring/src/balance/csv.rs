//! A balance for spreadsheets to read.

use super::{Balance, Sample};

const HEADINGS: &str = "measure,text,step,runs,missing,min,q1,median,q3,max,mean";

impl Balance {
    /// One table, with a row for the steps until the conditions held and one for each track at each
    /// step. No cell is a formula. It ends without a line break.
    pub fn to_csv(&self) -> String {
        let mut rows = vec![HEADINGS.to_owned()];
        if let Some(conditions) = &self.plan.until {
            let figures = figures(&self.steps_until());
            rows.push(format!("until,{},,{figures}", text_cell(conditions)));
        }

        for (track, expression) in self.plan.tracks.iter().enumerate() {
            let text = text_cell(expression);
            for step in 0..=self.plan.steps {
                let figures = figures(&self.values_at(track, step));
                rows.push(format!("track,{text},{step},{figures}"));
            }
        }
        rows.join("\n")
    }
}

fn figures(sample: &Sample) -> String {
    let spread = match sample.spread() {
        Some(it) => format!(
            "{},{},{},{},{},{:.2}",
            it.min, it.q1, it.median, it.q3, it.max, it.mean
        ),
        None => ",,,,,".to_owned(),
    };
    format!("{},{},{spread}", sample.found(), sample.missing())
}

/// Text on one line, with an apostrophe before it if a spreadsheet would work it out.
fn text_cell(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    let text = words.join(" ");

    let is_negative_number = text.starts_with('-') && text.parse::<i64>().is_ok();
    let is_formula = text.starts_with(['=', '+', '-', '@']) && !is_negative_number;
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
