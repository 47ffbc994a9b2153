//! The workbench's tests. None needs a window.

mod editing;
mod fixture;
mod flows;
mod saving;
mod shipped;
