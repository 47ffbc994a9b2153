//! How large content may be. Past a limit comes an error that names the file or rule.
//!
//! A later release may raise any of these.

/// Bytes in one file.
pub const FILE_BYTES: usize = 64 << 20;
/// Bytes in a packed world, once it is unpacked.
pub const PACKED_BYTES: usize = 256 << 20;
/// Files and folders in one world.
pub const FILES: usize = 100_000;
/// Bytes of shared nodes and of microtheories' conditions, counting each use.
pub const REPEATED_BYTES: usize = 32 << 20;
/// Levels of nesting in RON, tags, counts, named conditions, trees and folders.
pub const NESTING: usize = 32;
/// Nodes in all exchange trees, counting each path to a node.
pub const NODES: usize = 200_000;
/// Roles in a rule, or along one path of a tree.
pub const ROLES: usize = 16;
/// Members of a cast, with things and items.
pub const CAST: usize = 32_000;
/// The size of a weight or cap, and the times that one rule counts.
pub const WEIGHT: i32 = 100_000;
/// The size of a number's bounds.
pub const NUMBER: i32 = 1_000_000;
/// Steps in a window, a duration or the backstory.
pub const STEPS: i32 = 1_000_000;
/// Bindings explored in one evaluation of one rule, or in one run of one trigger.
pub const BINDINGS: u32 = 5_000_000;
/// Follow-up exchanges after the one that was played. A longer chain just ends there.
pub const FOLLOW_UPS: usize = 4;

/// The size of what an expression works out. Arithmetic saturates here.
pub const AMOUNT: i32 = 1_000_000_000;

/// Terms in one expression, counting those of a named quantity at each use.
pub const TERMS: usize = 10_000;

/// Characters whom effects make in one step. Any further `spawn` is skipped and reported.
pub const SPAWNS: usize = 100;

/// Reactions in a chain, each of which answers the one before.
pub const REACTION_CHAIN: usize = 8;

/// Reactions that fire in one run of the triggers, and those that wait at any time.
pub const REACTIONS: usize = 100_000;

/// The stages of one storyline.
pub const STAGES: usize = 16;

/// Unfinished matches of one storyline. One more breaks off the one that began first.
pub const UNFINISHED: usize = 1000;

/// Links between a stage of a storyline and the stage that it must come `because` of.
pub const CAUSAL_LINKS: usize = 3;

/// The moves that an ambition looks ahead.
pub const PLAN_MOVES: i32 = 8;

/// The positions that one search for an ambition tries.
pub const PLAN_POSITIONS: i32 = 10_000;

/// The stand-ins of one test.
pub const STAND_INS: usize = 8;
/// The genders of one language.
pub const GENDERS: usize = 32;
