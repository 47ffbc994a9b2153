//! The worlds that can be named on the command line.

use std::{fs, path::Path};

use cif_core::Sources;

use crate::{Result, generate};

/// The size of the school's authored cast.
const CLASS: usize = 18;
const TOWN_RULES: usize = 4000;

/// One of the generators.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum World {
    Mix,
    Village,
    School,
    Town,
}

impl World {
    pub(crate) fn parse(name: &str) -> Result<Self> {
        match name {
            "mix" => Ok(Self::Mix),
            "village" => Ok(Self::Village),
            "school" => Ok(Self::School),
            "town" => Ok(Self::Town),
            _ => Err("the worlds are mix, village, school and town".into()),
        }
    }

    /// Its text, with at least `size` on stage.
    pub(crate) fn sources(self, size: usize) -> Sources {
        let size = size.max(2);
        match self {
            Self::Mix => generate::mix(size),
            Self::Village => generate::village(size),
            Self::School => generate::school(size.div_ceil(CLASS)),
            Self::Town => generate::town(size, TOWN_RULES, 0),
        }
    }

    /// Writes it to a folder that is new or empty, since any other file there
    /// would become part of the world.
    pub(crate) fn write(self, size: usize, folder: &str) -> Result {
        let folder = Path::new(folder);
        fs::create_dir_all(folder)?;
        if fs::read_dir(folder)?.next().is_some() {
            return Err("the folder is not empty".into());
        }

        for (path, text) in self.sources(size).iter() {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, text)?;
        }
        println!("wrote {}", folder.canonicalize()?.display());
        Ok(())
    }
}
