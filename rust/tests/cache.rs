//! What the cache keeps and what it deletes.

use std::borrow::Cow;
use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use interesting_base::cache::{Cache, Table};

fn table(bytes: &[u8]) -> Table {
    Table::of(&Cow::Borrowed(bytes))
}

fn cache() -> (tempfile::TempDir, Cache) {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(Some(folder.path().into()), "test");
    (folder, cache)
}

#[test]
fn a_table_under_another_name_is_a_miss() {
    let (_folder, cache) = cache();
    cache.write("a", &table(b"content"));
    fs::copy(cache.path("a").unwrap(), cache.path("b").unwrap()).unwrap();
    assert!(cache.read("a").is_some() && cache.read("b").is_none() && cache.map("b").is_none());
}

#[test]
fn a_mapped_table_outlives_its_replacement_and_notices_a_write() {
    let (_folder, cache) = cache();
    let old = cache.share("a", table(b"old"));
    let new = cache.share("a", table(b"new"));
    assert!(old.is_intact() && new.is_intact());
    assert_eq!(*old.view::<Cow<[u8]>>().unwrap(), *b"old");
    fs::write(cache.path("a").unwrap(), "").unwrap();
    assert!(old.is_intact() && !new.is_intact());
}

#[test]
fn pruning_keeps_what_is_wanted_or_recent() {
    let (folder, cache) = cache();
    let (hours, other_version) =
        (|n: u64| Duration::from_secs(n * 3600), folder.path().join("0.0.0"));
    cache.write("any", &table(b""));
    cache.persistent().write("any", &table(b""));
    fs::create_dir(&other_version).unwrap();
    let files = [
        (cache.path("wanted").unwrap(), hours(1000), true),
        (cache.path("recent").unwrap(), hours(2), true),
        (cache.path("unused").unwrap(), hours(1000), false),
        (cache.path(".interesting-tmpWriting").unwrap(), hours(0), true),
        (cache.path(".interesting-tmpKilled").unwrap(), hours(2), false),
        (cache.persistent().path("unused").unwrap(), hours(1000), true),
        (cache.persistent().path(".interesting-tmpKilled").unwrap(), hours(2), false),
        (other_version.join("wanted"), hours(1000), false),
    ];
    for (path, age, _) in &files {
        File::create(path).unwrap().set_modified(SystemTime::now() - *age).unwrap();
    }
    cache.prune(|name| name == "wanted");
    for (path, _, stays) in files {
        assert_eq!(path.exists(), stays, "{path:?}");
    }
    assert!(!other_version.exists());
}
