//! The hashes by which constants are looked up.

/// The hash of a name. A constant has two keys: Lean's hash of its name, which the extractor gets
/// for free, and [`text_key`], for names that arrive as text.
pub type Key = u64;

/// The key of a full name as Lean prints it.
pub fn text_key(name: impl AsRef<[u8]>) -> Key {
    xxhash_rust::xxh3::xxh3_64(name.as_ref())
}

/// A name as users type it: without the prefix that makes it private.
pub fn user_name(name: &str) -> &str {
    name.strip_prefix("_private.").and_then(|rest| rest.split_once(".0.")).map_or(name, |n| n.1)
}
