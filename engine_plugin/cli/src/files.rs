//! Writes new worlds to disk.

use std::{fs, io, path::Path};

use crate::{Outcome, say};

const TEMPLATE: [(&str, &str); 5] = [
    ("world.ron", include_str!("../template/world.ron")),
    ("schema.ron", include_str!("../template/schema.ron")),
    ("cast.ron", include_str!("../template/cast.ron")),
    ("rules.ron", include_str!("../template/rules.ron")),
    ("exchanges.ron", include_str!("../template/exchanges.ron")),
];

pub(crate) fn new_world(dir: &Path) -> Outcome {
    if is_occupied(dir) {
        return Err(format!("{} is not empty; choose a new folder", dir.display()).into());
    }
    write_all(dir, TEMPLATE)?;
    say(format_args!(
        "Wrote a world to {0}. Try:\n  cif simulate {0} --turns 10\n  cif console {0}",
        dir.display()
    ))?;
    Ok(true)
}

pub(crate) fn is_occupied(dir: &Path) -> bool {
    dir.is_file() || fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_some())
}

pub(crate) fn write_all<'a>(
    dir: &Path,
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> io::Result<()> {
    for (name, text) in files {
        let path = dir.join(name);
        let written =
            fs::create_dir_all(path.parent().unwrap_or(dir)).and_then(|()| fs::write(&path, text));
        written.map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("can't write {}: {error}", path.display()),
            )
        })?;
    }
    Ok(())
}
