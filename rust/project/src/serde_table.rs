//! Keeps a serde value in the cache.

use std::borrow::Cow;

use interesting_base::cache::{Cache, Table};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The value that `cache` has as `name`, unless it is missing or damaged.
pub fn read<T: DeserializeOwned>(cache: &Cache, name: &str) -> Option<T> {
    postcard::from_bytes(&cache.read(name)?.view::<Cow<[u8]>>().ok()?).ok()
}

/// Stores `value` as `name`, if `cache` keeps anything.
pub fn write(cache: &Cache, name: &str, value: &impl Serialize) {
    if cache.is_enabled()
        && let Ok(bytes) = postcard::to_allocvec(value)
    {
        cache.write(name, &Table::of(&Cow::Borrowed(&bytes[..])));
    }
}
