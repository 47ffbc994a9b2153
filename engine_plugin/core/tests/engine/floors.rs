//! The core is built in floors, listed in `lib.rs`, and each uses only those below it.

use std::{
    fs,
    path::{Path, PathBuf},
};

#[test]
fn no_file_reaches_above_its_floor() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(src.join("lib.rs")).unwrap();
    let floors = floors_of(&root);

    let mut files = rust_files(&src);
    files.retain(|file| *file != src.join("lib.rs"));
    files.sort();
    assert!(files.len() > floors.len(), "{files:?}");

    let mut found = Vec::new();
    for file in &files {
        let path = file.strip_prefix(&src).unwrap().to_str().unwrap();
        let text = fs::read_to_string(file).unwrap();
        found.extend(violations(&floors, &path.replace('\\', "/"), &text));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

const FLOORS: [&str; 3] = ["cellar", "hall", "attic"];

#[test]
fn the_floors_are_read_in_order() {
    let root = "//! mod porch;
        pub mod cellar;
        #[doc(hidden)]
        mod hall;
        mod attic;
        pub use self::attic::Trunk;";
    assert_eq!(floors_of(root), FLOORS);
}

#[test]
fn each_way_of_naming_a_higher_floor_is_caught() {
    for (path, text) in [
        ("hall.rs", "use crate::attic::Trunk;"),
        ("hall.rs", "fn f<'a>(_: &'a crate::attic::Trunk) {}"),
        (
            "hall.rs",
            "use crate::{\n cellar::{a, b::{c}},\n attic,\n};",
        ),
        ("hall.rs", "use crate::{{attic::{a, b}}, cellar};"),
        ("hall.rs", "use super::attic;"),
        ("hall.rs", "mod tests { use super::super::attic; }"),
        ("hall.rs", "mod tests { fn f() {} } use super::attic;"),
        ("hall.rs", r#"f('"', '\"', "//"); crate::attic::f();"#),
        ("hall/mod.rs", "use super::attic;"),
        ("hall/stairs.rs", "use super::super::{cellar, attic};"),
        ("hall/stairs.rs", "use super::{Door, super::attic};"),
    ] {
        let expected = format!("{path} names `attic`, a floor above `hall`");
        assert_eq!(violations(&FLOORS, path, text), [expected], "{text}");
    }
}

#[test]
fn an_import_through_the_root_is_caught() {
    for (text, name) in [
        ("use crate::Trunk;", "Trunk"),
        ("use crate::{cellar::Wine, Trunk};", "Trunk"),
        ("use super::*;", "*"),
        ("use crate as house;", "self"),
    ] {
        let expected = format!("hall.rs takes `{name}` from the crate's root");
        assert_eq!(violations(&FLOORS, "hall.rs", text), [expected], "{text}");
    }
}

#[test]
fn lower_floors_comments_and_strings_are_let_through() {
    let text = r##"
        use super::attic;
        use crate::{cellar::{attic, Wine}, hall::Door};
        /// See [`Trunk`](crate::Trunk).
        pub(crate) fn f() {
            /* crate::attic /* nested */ crate::attic */
            g("\" crate::attic", r#"" crate::attic"#); // crate::attic
        }
        mod tests { use super::super::*; }
    "##;
    let found = violations(&FLOORS, "hall/stairs.rs", text);
    assert!(found.is_empty(), "{found:?}");
}

/// The modules that a crate's root declares, in order.
fn floors_of(root: &str) -> Vec<&str> {
    tokenize(root)
        .windows(3)
        .filter(|item| item[0] == "mod" && item[2] == ";")
        .map(|item| item[1])
        .collect()
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).expect("the folder should be readable") {
        let path = entry.expect("the entry should be readable").path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|it| it == "rs") {
            files.push(path);
        }
    }
    files
}

/// A sentence for each thing that the file at `path`, within `src`, should not name.
fn violations(floors: &[&str], path: &str, text: &str) -> Vec<String> {
    let module = path.trim_end_matches(".rs").trim_end_matches("/mod");
    let module: Vec<&str> = module.split('/').collect();
    let own = module[0];
    let height = |name: &str| floors.iter().position(|&floor| floor == name);
    let Some(own_height) = height(own) else {
        return vec![format!("{path} is on no floor")];
    };

    let mut found = Vec::new();
    for name in names_from_root(&tokenize(text), module.len()) {
        match height(name) {
            Some(other) if other <= own_height => {}
            Some(_) => found.push(format!("{path} names `{name}`, a floor above `{own}`")),
            None => found.push(format!("{path} takes `{name}` from the crate's root")),
        }
    }
    found
}

/// All that a file, `depth` modules below the crate's root, looks up in that root.
fn names_from_root<'a>(tokens: &[&'a str], depth: usize) -> Vec<&'a str> {
    let mut names = Vec::new();
    // For each open brace, whether it is that of an inline module, which is one more to climb.
    let mut braces: Vec<bool> = Vec::new();
    for (at, &token) in tokens.iter().enumerate() {
        let (before, rest) = tokens.split_at(at);
        match token {
            "{" => braces.push(matches!(before, [.., "mod", _])),
            "}" => {
                braces.pop();
            }
            "crate" | "super" if !matches!(before, [.., "super", "::"]) => {
                let inline = braces.iter().filter(|&&is_module| is_module).count();
                names.extend(follow(rest, depth + inline));
            }
            _ => {}
        }
    }
    names
}

/// What one path or tree of paths looks up in the root, starting `depth` modules below it.
fn follow<'a>(path: &[&'a str], depth: usize) -> Vec<&'a str> {
    match path {
        ["crate", "::", rest @ ..] => follow(rest, 0),
        ["super", "::", rest @ ..] => follow(rest, depth.saturating_sub(1)),
        ["crate", "as", ..] => vec!["self"],
        ["{", rest @ ..] => branches(rest)
            .into_iter()
            .flat_map(|branch| follow(branch, depth))
            .collect(),
        [name, ..] if depth == 0 => vec![*name],
        _ => Vec::new(),
    }
}

/// The paths of a group, given all that follows its opening brace.
fn branches<'a, 'b>(tokens: &'b [&'a str]) -> Vec<&'b [&'a str]> {
    let mut all = Vec::new();
    let mut start = 0;
    let mut nesting = 0;
    for (at, &token) in tokens.iter().enumerate() {
        match token {
            "," if nesting == 0 => {
                all.push(&tokens[start..at]);
                start = at + 1;
            }
            "}" if nesting == 0 => {
                all.push(&tokens[start..at]);
                break;
            }
            "{" => nesting += 1,
            "}" => nesting -= 1,
            _ => {}
        }
    }
    all
}

/// The words and punctuation of Rust source, without its comments, strings and characters.
fn tokenize(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = if let Some(length) = comment_length(rest).or_else(|| literal_length(rest)) {
            length
        } else {
            let length = match rest.find(|c: char| !c.is_alphanumeric() && c != '_') {
                Some(0) if rest.starts_with("::") => 2,
                Some(0) => first.len_utf8(),
                Some(end) => end,
                None => rest.len(),
            };
            tokens.push(&rest[..length]);
            length
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The length of the comment that `text` starts with, if it starts with one.
fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    }

    let mut rest = text.strip_prefix("/*")?;
    while !rest.starts_with("*/") {
        let first = rest.chars().next()?;
        rest = &rest[comment_length(rest).unwrap_or(first.len_utf8())..];
    }
    Some(text.len() - rest.len() + 2)
}

/// The length of the string or character that `text` starts with, if it starts with one.
fn literal_length(text: &str) -> Option<usize> {
    if let Some(raw) = text.strip_prefix("br").or_else(|| text.strip_prefix('r')) {
        let quoted = raw.trim_start_matches('#');
        let body = quoted.strip_prefix('"')?;
        let close = format!("\"{}", &raw[..raw.len() - quoted.len()]);
        return Some(text.len() - body.len() + body.find(&close)? + close.len());
    }

    let mut chars = text.char_indices();
    let (_, quote) = chars.next()?;
    // A lifetime opens as a character does, but is never closed.
    let is_character =
        quote == '\'' && (text.starts_with("'\\") || text.chars().nth(2) == Some('\''));
    if quote != '"' && !is_character {
        return None;
    }

    let mut is_escaped = false;
    for (at, c) in chars {
        if c == quote && !is_escaped {
            return Some(at + 1);
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    None
}
