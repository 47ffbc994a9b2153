//! Listing the files below a folder.

use std::fs;

use cif_core::Sources;
use tempfile::TempDir;

fn folder(paths: &[&str]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for path in paths {
        let full = root.path().join(path);
        fs::create_dir_all(full.parent().unwrap()).unwrap();
        fs::write(full, "").unwrap();
    }
    root
}

#[test]
fn files_come_in_order_of_path_from_the_folders_that_are_wanted() {
    let root = folder(&[
        "a/b.json", "a.json", "~c", ".d", ".git/e", "a/no/f", "a/yes/g",
    ]);
    let found = Sources::walk(root.path(), |path| path != "a/no");

    let paths: Vec<&str> = found.iter().map(|(path, _)| path.as_str()).collect();
    assert_eq!(paths, ["a.json", "a/b.json", "a/yes/g", "~c"]);
    for (path, full) in found {
        assert_eq!(full.unwrap(), root.path().join(path));
    }
}

#[test]
fn a_folder_that_is_missing_is_an_error() {
    let root = folder(&[]);
    let found = Sources::walk(&root.path().join("gone"), |_| true);
    assert!(matches!(&found[..], [(_, Err(_))]), "{found:?}");
}

#[cfg(unix)]
#[test]
fn links_are_followed_unless_broken_or_looping() {
    let outer = folder(&["root/a", "shared/b"]);
    let root = outer.path().join("root");
    for (link, target) in [
        ("broken", "gone"),
        (".broken", "gone"),
        ("file", "a"),
        ("folder", "../shared"),
        ("loop", "."),
    ] {
        std::os::unix::fs::symlink(target, root.join(link)).unwrap();
    }

    let found = Sources::walk(&root, |_| true);
    let listed: Vec<(&str, bool)> = found
        .iter()
        .map(|(path, full)| (path.as_str(), full.is_ok()))
        .collect();
    assert_eq!(
        listed,
        [
            ("a", true),
            ("broken", false),
            ("file", true),
            ("folder/b", true),
            ("loop", false)
        ]
    );
}

#[test]
fn a_world_takes_ron_in_any_case_and_leaves_what_is_set_aside() {
    let root = folder(&[
        "world.ron",
        "a.RON",
        "b.Ron.TXT",
        "c.ron.bak",
        "~backup/world.ron",
    ]);
    let read = Sources::read(root.path()).unwrap();
    let paths: Vec<&str> = read.iter().map(|(path, _)| path).collect();
    assert_eq!(paths, ["a.RON", "b.Ron.TXT", "world.ron"]);
}

#[test]
fn a_misnamed_manifest_is_pointed_out() {
    let root = folder(&["World.ron.ron"]);
    let error = Sources::read(root.path()).unwrap_err().to_string();
    assert!(error.ends_with(", not World.ron.ron"), "{error}");
}
