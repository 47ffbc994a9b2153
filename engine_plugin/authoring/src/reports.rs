//! What `cif check`, `cif test`, `cif simulate` and `cif sift` find out about a world, as text or
//! as JSON.
//!
//! ```
//! # let world = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/wave.ron"));
//! # let sources = cif_core::Sources::default().with("world.ron", world);
//! use cif_authoring::reports::CheckReport;
//!
//! let report = CheckReport::new(sources);
//! assert!(report.passed());
//! assert_eq!(report.to_json()["characters"], 2);
//! assert!(report.to_string().contains("0 errors"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod runs;
mod scenarios;
mod sift;
mod simulation;

pub use self::{
    check::CheckReport,
    runs::{TurnKind, start_run},
    scenarios::TestReport,
    sift::SiftReport,
    simulation::SimulationReport,
};
