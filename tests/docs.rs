//! The RON in the docs compiles.

use bevy_cif::cif::Sources;

use crate::{assert_tests_pass, compile, path};

fn blocks(page: &str) -> Vec<String> {
    let text = std::fs::read_to_string(path(page)).unwrap();
    let blocks: Vec<String> = text
        .split("```ron")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect();
    assert!(!blocks.is_empty(), "{page} has no RON");
    blocks
}

/// The first block is the manifest.
fn as_world(blocks: &[String]) -> Sources {
    let name = |at: usize| {
        if at == 0 {
            "world.ron".to_owned()
        } else {
            format!("{at:02}.ron")
        }
    };
    blocks
        .iter()
        .enumerate()
        .fold(Sources::default(), |sources, (at, block)| {
            sources.with(&name(at), block)
        })
}

#[test]
fn the_reference_pages_make_one_world() {
    let pages = "language numbers presence reactions scenes minds stories translating".split(' ');
    let blocks: Vec<String> = pages
        .flat_map(|page| blocks(&format!("docs/{page}.md")))
        .collect();
    assert_tests_pass(&compile(as_world(&blocks)));
}

#[test]
fn the_tutorial_loads_after_every_chapter() {
    let blocks = blocks("docs/tutorial.md");
    (1..=blocks.len()).for_each(|done| assert_tests_pass(&compile(as_world(&blocks[..done]))));
}

#[test]
fn the_readme_sample_fits_the_village() {
    let sources = Sources::read(path("assets/worlds/village"))
        .unwrap()
        .with("readme.ron", &blocks("README.md")[0]);
    assert!(compile(sources).warnings().is_empty());
}

#[test]
fn the_manuals_samples_fit_the_village() {
    let mut sources = Sources::read(path("assets/worlds/village")).unwrap();

    // A reader may run the game after adding each one.
    for (at, block) in blocks("docs/bevy.md").iter().enumerate() {
        sources = sources.with(&format!("manual_{at}.ron"), block);
        let book = compile(sources.clone());
        assert!(book.lint().is_empty(), "{}", book.lint());
        assert_tests_pass(&book);
    }
}

#[test]
fn the_storylines_page_extends_the_election() {
    let election = Sources::read(path("assets/worlds/election")).unwrap();
    let sources = blocks("docs/storylines.md")
        .iter()
        .enumerate()
        .fold(election, |sources, (at, block)| {
            sources.with(&format!("page_{at}.ron"), block)
        });
    let book = compile(sources);
    assert!(book.lint().is_empty(), "{}", book.lint());
    assert_tests_pass(&book);
}
