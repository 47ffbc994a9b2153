//! What an editor waits for in the school, beside what `cif check` does.
//!
//! Run it with `cargo bench -p cif_authoring`. Add `-- prefixes` to type out every shipped file, a
//! character at a time, and ask all that an editor would.

use std::{
    fs,
    hint::black_box,
    io,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use cif_authoring::{
    assist::{self, Analysis},
    format_file,
};
use cif_core::{Rulebook, Sources};

const RUNS: usize = 41;
/// How many bytes lie between two places at which completion is timed.
const STRIDE: usize = 997;

fn main() -> io::Result<()> {
    if std::env::args().any(|word| word == "prefixes") {
        for world in fs::read_dir(worlds())? {
            type_out(&world?.path())?;
        }
        return Ok(());
    }

    let folder = worlds().join("prom");
    let sources = Sources::read(&folder)?;
    time_keystrokes(&folder, &sources);

    let analysis = Analysis::new(sources.clone());
    let mut times = Vec::new();
    for (path, text) in sources.iter() {
        for offset in (0..text.len()).step_by(STRIDE) {
            times.push(timed(|| {
                drop(black_box(assist::complete(&analysis, path, text, offset)))
            }));
        }
    }
    let first = times[0];
    times.sort_unstable();
    let (middle, worst) = (times[times.len() / 2], times[times.len() - 1]);
    println!("completion: median {middle:.1?}, worst {worst:.1?}, first after a check {first:.1?}");
    Ok(())
}

fn worlds() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/worlds")
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// The cases take turns, so that a busy moment of the machine falls on all of them.
fn time_keystrokes(folder: &Path, sources: &Sources) {
    const WHOLE: &str = "friends(i, r)";
    const KEYSTROKES: [(&str, &str); 3] = [
        ("no mistake", WHOLE),
        ("an unknown name", "frie(i, r)"),
        ("a syntax error", "friends(i, r)\""),
    ];

    let (path, text) = sources
        .iter()
        .find(|(_, text)| text.contains(WHOLE))
        .expect("the school should have friends");
    let edits = KEYSTROKES.map(|(_, typed)| text.replacen(WHOLE, typed, 1));
    let edits = edits.map(|edited| sources.clone().with(path, edited));

    let mut checks = Vec::new();
    let mut answers = KEYSTROKES.map(|_| Vec::new());
    for _ in 0..RUNS {
        checks.push(timed(|| {
            let read = Sources::read(folder).expect("the school should still be there");
            black_box(Rulebook::compile(read).map(|book| book.lint()).is_ok());
        }));
        for (edited, times) in edits.iter().zip(&mut answers) {
            times.push(timed(|| drop(black_box(Analysis::new(edited.clone())))));
        }
    }

    let check = median(checks);
    println!("reading, compiling and linting, as `cif check` does: {check:.1?}");
    for ((what, _), times) in KEYSTROKES.into_iter().zip(answers) {
        println!("a keystroke that leaves {what}: {:.1?}", median(times));
    }
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

/// Completion sees the whole world. The rest see each prefix beside a bare manifest, since compiling
/// the school for each of its characters would take hours.
fn type_out(world: &Path) -> io::Result<()> {
    let sources = Sources::read(world)?;
    let whole = Analysis::new(sources.clone());
    let mut prefixes = 0;
    for (path, text) in sources.iter() {
        for (end, _) in text.char_indices() {
            let prefix = &text[..end];
            let bare = Sources::default().with("world.ron", "World(format: 1)");
            let alone = Analysis::new(bare.with(path, prefix));
            black_box(assist::complete(&whole, path, prefix, end));
            black_box(assist::hover(&alone, path, end.saturating_sub(1)));
            black_box(assist::outline(&alone, path));
            black_box(assist::colours(&alone, path));
            black_box(assist::runnables(&alone, path));
            black_box(format_file(path, prefix).is_ok());
            prefixes += 1;
        }
    }
    println!("{}: {prefixes} prefixes", world.display());
    Ok(())
}
