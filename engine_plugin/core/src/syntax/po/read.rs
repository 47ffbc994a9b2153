//! Reads a catalogue, line by line.

use std::mem;

use super::{ESCAPES, Entry};
use crate::{
    diagnostic::{Parsed, Problem},
    span::Span,
    syntax::node::Text,
};

/// The sound entries of the `file`th source, and a problem for each of the others.
pub(crate) fn parse_catalogue(file: u32, text: &str) -> (Vec<Entry>, Vec<Problem>) {
    let mut reader = Reader::default();
    let mut start = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        let end = start + line.trim_end().len();
        let stretch = Stretch {
            text: line.trim_end(),
            file,
            end,
        };
        if let Err(problem) = reader.line(stretch.trimmed()) {
            reader.fail(problem);
        }
        start += line.len();
    }
    reader.finish_entry();
    (reader.entries, reader.problems)
}

#[derive(Default)]
struct Reader {
    entries: Vec<Entry>,
    problems: Vec<Problem>,
    entry: Entry,
    /// Whether a mistake has been reported in that entry.
    is_faulty: bool,
}

/// What is left of a line.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    text: &'a str,
    file: u32,
    /// The offset in the file at which it ends.
    end: usize,
}

impl Reader {
    fn line(&mut self, line: Stretch) -> Parsed<()> {
        if line.text.is_empty() {
            Ok(())
        } else if let Some(rest) = line.after("#~|").or(line.after("#|")) {
            self.end_if_whole();
            add_strings(&mut self.entry.previous, rest).map(drop)
        } else if let Some(rest) = line.after("#~") {
            self.strings(rest, true)
        } else if let Some(comment) = line.text.strip_prefix('#') {
            self.end_if_whole();
            self.comment(comment);
            Ok(())
        } else {
            self.strings(line, false)
        }
    }

    fn comment(&mut self, comment: &str) {
        let entry = &mut self.entry;
        match comment.split_at_checked(1) {
            Some((".", note)) => entry.notes.push(note.trim().to_owned()),
            Some((":", place)) => entry.places.push(place.trim().to_owned()),
            Some((",", flags)) => entry
                .flags
                .extend(flags.split(',').map(|flag| flag.trim().to_owned())),
            _ => entry
                .comments
                .push(comment.strip_prefix(' ').unwrap_or(comment).to_owned()),
        }
    }

    fn strings(&mut self, line: Stretch, is_obsolete: bool) -> Parsed<()> {
        if matches!(line.keyword(), "msgctxt" | "msgid") {
            self.end_if_whole();
        }
        if self.entry.fields.is_empty() {
            self.entry.span = line.span(line.keyword().len());
            self.entry.is_obsolete = is_obsolete;
        }
        let comment = add_strings(&mut self.entry.fields, line)?;
        self.entry
            .comments
            .extend(comment.map(|it| it.trim().to_owned()));
        Ok(())
    }

    /// What follows a `msgstr` belongs to the next entry.
    fn end_if_whole(&mut self) {
        if self
            .entry
            .fields
            .last()
            .is_some_and(|(keyword, _)| keyword.starts_with("msgstr"))
        {
            self.finish_entry();
        }
    }

    fn finish_entry(&mut self) {
        let entry = mem::take(&mut self.entry);
        let keywords = Vec::from_iter(entry.fields.iter().map(|(keyword, _)| keyword.as_str()));
        match keywords.strip_prefix(&["msgctxt"]).unwrap_or(&keywords) {
            _ if self.is_faulty || keywords.is_empty() && entry.comments.is_empty() => {}
            [] if keywords.is_empty() => self.entries.push(entry),
            ["msgid", "msgstr"] | ["msgid", "msgid_plural", "msgstr[0]", ..] => {
                self.entries.push(entry)
            }
            _ => self.fail(Problem::error(
                entry.span,
                "an entry needs a `msgid`, and then one `msgstr`",
            )),
        }
        self.is_faulty = false;
    }

    /// Only an entry's first mistake is reported, since the others may come of it.
    fn fail(&mut self, problem: Problem) {
        if !mem::replace(&mut self.is_faulty, true) {
            self.problems.push(problem);
        }
    }
}

/// Starts a field if the line has a keyword, and adds the line's strings to the last field. Returns any comment
/// after them.
fn add_strings<'a>(fields: &mut Vec<(String, Text)>, line: Stretch<'a>) -> Parsed<Option<&'a str>> {
    let keyword = line.keyword();
    let mut rest = line.skip(keyword.len()).trimmed();
    let is_keyword = matches!(keyword, "msgctxt" | "msgid" | "msgid_plural" | "msgstr")
        || keyword.starts_with("msgstr[");
    if is_keyword {
        let span = rest.span(rest.text.len());
        fields.push((
            keyword.to_owned(),
            Text {
                value: String::new(),
                span,
                shifts: Vec::new(),
            },
        ));
    }

    let Some((_, text)) = fields
        .last_mut()
        .filter(|_| is_keyword || keyword.is_empty())
    else {
        let message = "expected `msgctxt`, `msgid`, `msgstr`, or a comment after `#`";
        return Err(Problem::error(line.span(line.text.len()), message));
    };
    loop {
        rest = add_string(text, rest)?.trimmed();
        if rest.text.is_empty() || rest.text.starts_with('#') {
            return Ok(rest.text.strip_prefix('#'));
        }
    }
}

/// Adds the string that a stretch opens with, and returns what follows it.
fn add_string<'a>(text: &mut Text, line: Stretch<'a>) -> Parsed<Stretch<'a>> {
    if !line.text.starts_with('"') {
        let problem = Problem::error(
            line.span(line.text.len()),
            "expected text in straight double quotes",
        );
        return Err(problem.help("inside them, write a double quote as `\\\"`"));
    }

    let mut rest = line.skip(1);
    loop {
        text.shifts
            .push((text.value.len() as u32, rest.span(0).start));
        let Some(stop) = rest.text.find(['"', '\\']) else {
            return Err(Problem::error(
                line.span(1),
                "this string is not closed on its line",
            ));
        };
        text.value.push_str(&rest.text[..stop]);
        rest = rest.skip(stop);
        if rest.text.starts_with('"') {
            text.shifts
                .push((text.value.len() as u32, rest.span(0).start));
            text.span.end = rest.span(1).end;
            return Ok(rest.skip(1));
        }

        let Some((plain, _)) = ESCAPES
            .iter()
            .find(|&&(_, letter)| rest.text[1..].starts_with(letter))
        else {
            let problem = Problem::error(rest.span(1), "unknown escape");
            return Err(problem.help("write a backslash as `\\\\`, and any letter as itself"));
        };
        text.value.push(*plain);
        rest = rest.skip(2);
    }
}

impl<'a> Stretch<'a> {
    fn skip(self, bytes: usize) -> Self {
        Self {
            text: &self.text[bytes..],
            ..self
        }
    }

    fn trimmed(self) -> Self {
        Self {
            text: self.text.trim_start(),
            ..self
        }
    }

    /// What follows a mark, if it opens with that.
    fn after(self, mark: &str) -> Option<Self> {
        self.text
            .starts_with(mark)
            .then(|| self.skip(mark.len()).trimmed())
    }

    /// All that comes before its first space or string.
    fn keyword(self) -> &'a str {
        self.text
            .split(|c: char| c.is_whitespace() || c == '"')
            .next()
            .unwrap_or_default()
    }

    /// Its first bytes.
    fn span(self, bytes: usize) -> Span {
        let start = (self.end - self.text.len()) as u32;
        Span {
            file: self.file,
            start,
            end: start + bytes as u32,
        }
    }
}
