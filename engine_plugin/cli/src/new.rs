//! `cif new`.

use std::path::PathBuf;

use clap::Args;

use crate::{Outcome, files, fmt, say};

const TEMPLATE: [(&str, &str); 5] = [
    ("world.ron", include_str!("../template/world.ron")),
    ("schema.ron", include_str!("../template/schema.ron")),
    ("cast.ron", include_str!("../template/cast.ron")),
    ("rules.ron", include_str!("../template/rules.ron")),
    ("exchanges.ron", include_str!("../template/exchanges.ron")),
];

/// It declares nothing that could clash with a pack.
const EMPTY_TEMPLATE: [(&str, &str); 2] = [
    ("world.ron", include_str!("../empty_template/world.ron")),
    ("cast.ron", include_str!("../empty_template/cast.ron")),
];

#[derive(Args)]
pub(crate) struct Options {
    /// A folder that is new or empty
    dir: PathBuf,
    /// Write only a manifest and three characters, ready for `cif add`
    #[arg(long)]
    empty: bool,
}

pub(crate) fn run(options: &Options) -> Outcome {
    let dir = options.dir.display();
    if files::is_occupied(&options.dir) {
        return Err(format!("{dir} is not empty; choose a new folder").into());
    }

    let (world, next) = if options.empty {
        let next = format!("cif add\n  cif add friendship {dir}");
        (fmt::laid_out(EMPTY_TEMPLATE), next)
    } else {
        let next = format!("cif simulate {dir} --turns 10\n  cif console {dir}");
        (fmt::laid_out(TEMPLATE), next)
    };
    files::write_all(&options.dir, world.iter())?;
    say(format_args!("Wrote a world to {dir}. Try:\n  {next}"))?;
    Ok(true)
}
