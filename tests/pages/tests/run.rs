//! The programs in the docs do what their pages say.

use std::{
    path::Path,
    process::{Command, Output},
};

const PROGRAMS: [&str; 2] = [env!("CARGO_BIN_EXE_readme"), env!("CARGO_BIN_EXE_manual")];

fn run(program: &str, project: &Path) -> Output {
    let mut command = Command::new(program);
    command.env("BEVY_ASSET_ROOT", project).output().unwrap()
}

#[test]
fn each_prints_a_scene_and_exits() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for program in PROGRAMS {
        let output = run(program, &root);
        assert!(output.status.success(), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stdout).contains("Marta: "));
    }
}

#[test]
fn each_fails_without_its_world() {
    let empty = tempfile::tempdir().unwrap();
    for program in PROGRAMS {
        let output = run(program, empty.path());
        assert_eq!(output.status.code(), Some(1), "{output:?}");
    }
}
