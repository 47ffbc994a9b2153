//! `cif new`.

use std::path::Path;

use crate::{Outcome, files, fmt, say};

const TEMPLATE: [(&str, &str); 5] = [
    ("world.ron", include_str!("../template/world.ron")),
    ("schema.ron", include_str!("../template/schema.ron")),
    ("cast.ron", include_str!("../template/cast.ron")),
    ("rules.ron", include_str!("../template/rules.ron")),
    ("exchanges.ron", include_str!("../template/exchanges.ron")),
];

pub(crate) fn run(dir: &Path) -> Outcome {
    if files::is_occupied(dir) {
        return Err(format!("{} is not empty; choose a new folder", dir.display()).into());
    }
    files::write_all(dir, fmt::laid_out(TEMPLATE).iter())?;
    say(format_args!(
        "Wrote a world to {0}. Try:\n  cif simulate {0} --turns 10\n  cif console {0}",
        dir.display()
    ))?;
    Ok(true)
}
