//! Feeds libFuzzer's input to whichever reader `CIF_FUZZ` names. Whatever loads is then played.

#![no_main]

#[expect(
    dead_code,
    unused_imports,
    reason = "only the importer's reader is used"
)]
#[path = "../../cli/src"]
mod cli {
    pub(crate) mod ensemble;
}

#[expect(dead_code, reason = "only the game's reader is used")]
#[path = "../../../prom_game/src/storage/save_file.rs"]
mod save_file;

mod game_save;
mod protocol;

// The game knows the engine as `bevy_cif::cif`.
extern crate self as bevy_cif;

use std::sync::{Arc, LazyLock};

use cif_authoring::console::Console;
use cif_core as cif;
use cif_core::{MemberId, Question, Report, Rulebook, Snapshot, Society, Sources, syntax::Node};

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("CIF_FUZZ").unwrap_or_default());

static STORY: LazyLock<Society> = LazyLock::new(|| {
    let sources = Sources::read(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../core/tests/frozen/1/world"
    ));
    let sources = sources.expect("the frozen world should be there");
    let book = Rulebook::compile(sources.with("lively.ron", include_str!("../seeds/lively.ron")));
    let mut society = Society::new(Arc::new(book.expect("the frozen world should load")), 0);
    play(&mut society, 20);
    society
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let quoted = Node::text(&text);
    match TARGET.as_str() {
        "ron" => add_to_world(bytes),
        "conditions" => {
            if STORY
                .why_false(&Question::new(&*text))
                .map_err(|error| error.to_string())
                .is_ok()
            {
                add_to_world(format!(
                    "[Rule(when: [{quoted}], wants: \"raise warmth\", weight: 9), Trigger(when: [{quoted}], then: [\"sad(@kit)\"])]"
                ));
            }
        }
        "effects" => {
            let (mut society, cast): (Society, Vec<MemberId>) =
                (STORY.clone(), STORY.on_stage().collect());
            let report = Report::new("fuzz", [&*text])
                .by("i", cast[0])
                .about("r", cast[1]);
            if society
                .report(&report)
                .map_err(|error| error.to_string())
                .is_ok()
            {
                play(&mut society, 1);
                add_to_world(format!(
                    "[{}, Start([{quoted}]), Backstory(ago: 2, then: [{quoted}])]",
                    exchange("then: []")
                ));
            }
        }
        "dialogue" => add_to_world(exchange(&format!("scene: [Say(i, {quoted})]"))),
        "catalogue" => translate(bytes),
        "console" => {
            let (mut console, mut society) = (Console::default(), STORY.clone());
            // Asking for a million steps is slow, and no fault.
            for line in text
                .lines()
                .take(8)
                .filter(|line| !line.to_lowercase().contains("step") || line.len() < 9)
            {
                Console::complete(&society, line);
                _ = console
                    .run(&mut society, line)
                    .map_err(|error| error.to_string());
            }
        }
        "protocol" => protocol::serve(STORY.clone(), bytes),
        "game_save" => game_save::resume(&text),
        "importer" => import(bytes),
        "save" => {
            let restore =
                |snapshot: Snapshot| Society::restore(STORY.rulebook().clone(), &snapshot).ok();
            ron::from_str(&text)
                .ok()
                .and_then(restore)
                .into_iter()
                .for_each(|restored| exercise(restored.society));
        }
        other => panic!("CIF_FUZZ names no target: {other:?}"),
    }
});

fn exchange(act: &str) -> String {
    format!(
        "Exchange(name: \"Fuzz\", intent: \"raise warmth\", initiator: [(weight: 9999)], {act})"
    )
}

fn add_to_world(file: impl AsRef<[u8]>) {
    match Rulebook::compile(STORY.rulebook().sources().clone().with("fuzz.ron", file)) {
        Ok(book) => {
            _ = (book.lint().to_string(), book.rules());
            exercise(
                STORY
                    .reloaded(Arc::new(book))
                    .expect("a story should survive any edit")
                    .society,
            );
        }
        Err(mistakes) => assert!(!mistakes.to_string().is_empty()),
    }
}

/// No catalogue stops a world from loading, and what `cif translate` writes can be brought up to date again.
fn translate(catalogue: &[u8]) {
    static WORLD: LazyLock<Sources> = LazyLock::new(|| {
        let folder = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../core/tests/frozen/catalogue-1/world"
        );
        Sources::read(folder).expect("the frozen world should be there")
    });
    let load = |catalogue: &[u8]| {
        Rulebook::compile(WORLD.clone().with("locales/fr.po", catalogue))
            .expect("the world should load")
    };
    let book = load(catalogue);
    _ = book.warnings().to_string();
    if let Ok((_, text)) = cif::inspect::catalogue(&book, "fr", "") {
        cif::inspect::catalogue(&load(text.as_bytes()), "fr", "")
            .expect("a written catalogue should be sound");
    }
    let french = book
        .in_locale("fr")
        .expect("a catalogue should make a locale");
    exercise(Society::new(Arc::new(french), 0));
}

/// Files are separated by zero bytes. Whatever the importer writes must load.
fn import(bytes: &[u8]) {
    let files = bytes
        .split(|&byte| byte == 0)
        .enumerate()
        .map(|(at, file)| (format!("{at}.json"), Sources::decode(file)));
    if let Some(sources) = cli::ensemble::convert("fuzz", files.collect()).sources {
        let book = Rulebook::compile(sources)
            .unwrap_or_else(|mistakes| panic!("the import doesn't load:\n{mistakes}"));
        play(&mut Society::new(Arc::new(book), 0), 1);
    }
}

/// Whatever state it is in, it must play, be told, and survive a save.
fn exercise(mut society: Society) {
    play(&mut society, 2);
    society
        .history()
        .rev()
        .take(20)
        .for_each(|happening| drop(society.retell(happening)));
    Society::restore(society.rulebook().clone(), &society.snapshot())
        .expect("a society's own save should load");
}

fn play(society: &mut Society, turns: usize) {
    for _ in 0..turns {
        if let Some(speaker) = society.conversations().first().map(|open| open.chooser) {
            _ = society.speak(speaker, None);
        }
        _ = match society.draw_move() {
            Ok(Some(the_move)) => society.take_turn(&the_move),
            _ => society.idle_turn(),
        };
    }
}
