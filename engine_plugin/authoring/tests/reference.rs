//! The committed table of fields is the one that the language gives.

use std::{env, fs, path::Path};

use cif_authoring::reference::fields_page;

#[test]
fn the_page_of_fields_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/fields.md");
    let page = fields_page();
    if env::var_os("CIF_BLESS").is_some_and(|value| value == "1") {
        fs::write(&path, &page).unwrap();
    }

    // Git may have checked it out with other line ends.
    let committed = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(
        committed == page,
        "docs/fields.md is out of date: run `CIF_BLESS=1 cargo test -p cif_authoring`"
    );
}
