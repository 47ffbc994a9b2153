//! Ready-made social content that can be copied into any world.
//!
//! ```
//! use cif_authoring::packs::Pack;
//! use cif_core::Sources;
//!
//! let world = r#"[World(format: 1), Character(id: "ada", traits: ["shy"]), Character(id: "bo")]"#;
//! let sources = Sources::default().with("world.ron", world);
//!
//! let files = Pack::named("friendship")?.files_for(&sources)?;
//! assert_eq!(files[0].0, "packs/basics/types.ron");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clashes;

use cif_core::{Diagnostics, Error, Rulebook, Sources, inspect::matching};

pub use self::clashes::Clash;

/// The pack in the crate's folder of this name.
macro_rules! pack {
    ($name:literal) => {
        Pack {
            name: $name,
            texts: [
                include_str!(concat!("../packs/", $name, "/types.ron")),
                include_str!(concat!("../packs/", $name, "/rules.ron")),
                include_str!(concat!("../packs/", $name, "/exchanges.ron")),
                include_str!(concat!("../packs/", $name, "/tests.ron")),
            ],
        }
    };
}

/// The names of a pack's files, in the order of its texts.
const FILES: [&str; 4] = ["types.ron", "rules.ron", "exchanges.ron", "tests.ron"];

/// Every other pack builds on the first.
static PACKS: [Pack; 6] = [
    pack!("basics"),
    pack!("friendship"),
    pack!("romance"),
    pack!("rivalry"),
    pack!("gossip"),
    pack!("family"),
];

/// The types, rules, exchanges and tests of one side of social life.
#[derive(Debug)]
pub struct Pack {
    name: &'static str,
    texts: [&'static str; 4],
}

/// Why a pack can't be added to a world.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AddError {
    /// The world has files in the folder of the pack with this name.
    #[error("the world already has packs/{0}, and a pack is never overwritten")]
    AlreadyThere(&'static str),
    /// The world declares names that the pack does too.
    #[error("{}", clashes::explain(.0))]
    Clashes(Vec<Clash>),
    /// The world would not load with the pack in it.
    #[error(transparent)]
    Broken(Diagnostics),
}

impl Pack {
    /// Every pack, starting with `basics`, which the others need.
    pub fn all() -> &'static [Self] {
        &PACKS
    }

    /// The pack whose name matches loosely. The error suggests a near one.
    pub fn named(typed: &str) -> Result<&'static Self, Error> {
        matching::pick("pack", typed, PACKS.iter().map(|pack| (pack.name, pack)))
    }

    /// Its name, which is that of its folder.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it is about, in a sentence: the comment that opens its `types.ron`.
    pub fn description(&self) -> &'static str {
        let first_line = self.texts[0].lines().next().unwrap_or_default();
        first_line.strip_prefix("//").unwrap_or_default().trim()
    }

    /// The path and text of each file that a world must gain to have this pack: those of `basics`,
    /// unless it has them, and then the pack's own. The world is known to load with them.
    pub fn files_for(&self, world: &Sources) -> Result<Vec<(String, &'static str)>, AddError> {
        if self.is_in(world) {
            return Err(AddError::AlreadyThere(self.name));
        }

        let basics = &PACKS[0];
        let mut packs = vec![self];
        if self.name != basics.name && !basics.is_in(world) {
            packs.insert(0, basics);
        }

        let clashes = clashes::find(world, &packs);
        if !clashes.is_empty() {
            return Err(AddError::Clashes(clashes));
        }

        let files: Vec<_> = packs.into_iter().flat_map(Self::files).collect();
        let mut together = world.clone();
        for (path, text) in &files {
            together.insert(path, text);
        }
        Rulebook::compile(together).map_err(AddError::Broken)?;
        Ok(files)
    }

    fn files(&self) -> Vec<(String, &'static str)> {
        let folder = self.folder();
        let paths = FILES.map(|file| format!("{folder}{file}"));
        paths.into_iter().zip(self.texts).collect()
    }

    fn is_in(&self, world: &Sources) -> bool {
        let folder = self.folder();
        world.iter().any(|(path, _)| path.starts_with(&folder))
    }

    fn folder(&self) -> String {
        format!("packs/{}/", self.name)
    }
}
