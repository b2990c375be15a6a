//! Keeps the few things that were used last.

use std::sync::Arc;

use parking_lot::Mutex;

/// At most `CAPACITY` values by their keys. One that is dropped lives on while a call uses it.
pub struct Recent<K, V, const CAPACITY: usize>(Mutex<Vec<(K, Arc<V>)>>);

impl<K: PartialEq, V: Default, const CAPACITY: usize> Recent<K, V, CAPACITY> {
    /// An empty collection.
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// The value for `key`. A new one is the default, and displaces the one that was used longest ago.
    pub fn get(&self, key: K) -> Arc<V> {
        let mut entries = self.0.lock();
        let found = entries.iter().position(|entry| entry.0 == key);
        let value = found.map(|index| entries.remove(index).1).unwrap_or_default();
        entries.insert(0, (key, Arc::clone(&value)));
        entries.truncate(CAPACITY);
        value
    }
}
