//! Words of the language that are written with brackets, as types are. A world's own id wins over
//! any that is not reserved.

/// Each makes a number of other numbers.
pub(crate) const FUNCTIONS: [&str; 3] = ["min", "max", "abs"];

/// Each makes a number of all those who fit.
pub(crate) const FOLDS: [&str; 4] = ["sum", "average", "highest", "lowest"];

/// Each is a condition that no world has to declare.
pub(crate) const TESTS: [&str; 6] = [
    "chance",
    "on_stage",
    "character",
    "thing",
    "player",
    "talking",
];
