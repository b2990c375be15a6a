//! Reads the files that Lean and Lake write. All that this crate assumes of their layout is here.

pub mod ilean;
pub(crate) mod olean;
pub(crate) mod trace;

use std::sync::LazyLock;

/// The version of Lean that this release was made for and tested with.
pub static SUPPORTED_LEAN: LazyLock<&str> = LazyLock::new(|| {
    include_str!("../../../../tested-toolchain").trim().rsplit(":v").next().unwrap_or_default()
});
