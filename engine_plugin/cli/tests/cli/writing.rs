//! No write leaves a file half replaced, or goes through a link.

use std::{
    fs::{self, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
};

use crate::harness::{Desk, WORLD, world_with};

const SOLVE: &str = "solve w --runs 0 --save lines";
const FIRST: &str = "lines/picnic/goal-friend.ron";
const LAST: &str = "lines/picnic/ending-alone.ron";

fn with_an_old_trace() -> Desk {
    Desk::with(&[("w/world.ron", WORLD), (FIRST, "old"), ("diary", "mine")])
}

fn count_entries(desk: &Desk, folder: &str) -> usize {
    fs::read_dir(desk.path(folder)).unwrap().count()
}

fn mode(desk: &Desk, path: &str) -> u32 {
    let metadata = fs::symlink_metadata(desk.path(path)).unwrap();
    metadata.permissions().mode() & 0o777
}

#[test]
fn a_full_disk_leaves_the_old_files_and_nothing_else() {
    let desk = with_an_old_trace();
    desk.limited("-f 0", SOLVE)
        .exits(1)
        .complains("can't write");
    assert_eq!(desk.read(FIRST), "old");
    assert_eq!(count_entries(&desk, "lines/picnic"), 1);
}

#[test]
fn a_new_world_that_fails_part_way_can_be_tried_again() {
    let desk = Desk::with(&[]);
    desk.limited("-f 1", "new worlds/tea").exits(1);
    assert!(!desk.path("worlds").exists());
    desk.cif("new worlds/tea").exits(0);
}

#[test]
fn an_obstacle_to_the_last_file_keeps_the_first_as_it_was() {
    let desk = with_an_old_trace();
    fs::create_dir(desk.path(LAST)).unwrap();
    desk.cif(SOLVE).exits(1).complains("ending-alone.ron");
    assert_eq!(desk.read(FIRST), "old");
}

#[test]
fn a_link_in_a_files_place_is_replaced() {
    for target in ["diary", "nothing"] {
        let desk = with_an_old_trace();
        symlink(desk.path(target), desk.path(LAST)).unwrap();
        desk.cif(SOLVE).exits(0);
        assert_eq!(desk.read("diary"), "mine");
        assert!(!desk.path("nothing").exists());
        assert_eq!(mode(&desk, LAST), mode(&desk, "diary"));
    }
}

#[test]
fn a_files_other_name_keeps_the_old_text() {
    let desk = with_an_old_trace();
    fs::hard_link(desk.path("diary"), desk.path(LAST)).unwrap();
    desk.cif(SOLVE).exits(0);
    assert_eq!(desk.read("diary"), "mine");
    assert!(desk.read(LAST).contains("picnic"));
}

#[test]
fn the_folder_that_is_named_may_be_a_link_but_none_inside_it() {
    let desk = Desk::with_world(WORLD);
    for folder in ["chosen", "elsewhere"] {
        fs::create_dir(desk.path(folder)).unwrap();
    }
    symlink(desk.path("chosen"), desk.path("lines")).unwrap();
    symlink(desk.path("elsewhere"), desk.path("chosen/picnic")).unwrap();
    desk.cif(SOLVE).exits(1).complains("is a link");
    assert_eq!(count_entries(&desk, "elsewhere"), 0);

    fs::remove_file(desk.path("chosen/picnic")).unwrap();
    desk.cif(SOLVE).exits(0);
    assert_eq!(count_entries(&desk, "chosen/picnic"), 3);
}

#[test]
fn a_replaced_file_keeps_its_permissions() {
    let desk = with_an_old_trace();
    fs::set_permissions(desk.path(FIRST), Permissions::from_mode(0o640)).unwrap();
    desk.cif(SOLVE).exits(0);
    assert!(desk.read(FIRST).contains("picnic"));
    assert_eq!(mode(&desk, FIRST), 0o640);
}

#[test]
fn more_files_are_written_than_can_be_open_at_once() {
    let rest = r#"days: [(cast: ["ada", "bo"], turns: 1)], endings: [(id: "end")]"#;
    let stories = (0..20).map(|n| format!(r#"Story(id: "s{n}", {rest}),"#));
    let desk = Desk::with_world(&world_with(stories));
    desk.limited("-n 24", SOLVE).exits(0);
    for n in 0..20 {
        assert_eq!(count_entries(&desk, &format!("lines/s{n}")), 1);
    }
}
