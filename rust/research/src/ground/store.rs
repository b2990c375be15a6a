//! Caches embeddings by the hash of their text. After an edit only the changed texts are embedded
//! again, and the cache stays valid across releases.

use std::borrow::Cow;
use std::sync::OnceLock;

use interesting_base::cache::{Cache, Table};
use interesting_base::columns;
use interesting_base::progress::{Progress, Quiet};
use interesting_base::ragged::Ragged;
use interesting_llm::embed::Embedder;
use interesting_scoring::facts::{Key, text_key};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::vectors::{Vectors, quantise};
use crate::error::{Error, Result};

/// How many texts are embedded in one batch. The cache file is rewritten after the last batch, and
/// whenever the unsaved embeddings exceed an eighth of the saved ones.
const BATCH_SIZE: usize = 256;

columns! {
    /// The cache file of one [`Group`]: the hash of each text, and its embedding.
    struct Stored<'a> {
        keys: Cow<'a, [Key]>,
        vectors: Ragged<'a, i8>,
    }
}

/// Texts whose embeddings share one cache file.
pub struct Group<'t> {
    /// The name whose hash identifies the group's file.
    pub name: String,
    /// The texts.
    pub texts: Vec<&'t str>,
    /// For the first texts, another text whose cached embedding may stand in for theirs.
    pub substitutes: Vec<&'t str>,
}

impl<'t> Group<'t> {
    /// A group with no substitutes.
    pub fn new(name: String, texts: Vec<&'t str>) -> Self {
        Self { name, texts, substitutes: Vec::new() }
    }
}

/// An embedder whose results are cached on disk.
pub struct EmbeddingStore<'a> {
    embedder: &'a Embedder,
    cache: Cache,
    dimension: OnceLock<usize>,
}

/// The quantised embeddings of `texts`, computed without the cache.
fn embed(embedder: &Embedder, texts: &[&str], progress: &dyn Progress) -> Result<Vec<Vec<i8>>> {
    Ok(embedder.embed(texts, &Quiet(progress))?.iter().map(|vector| quantise(vector)).collect())
}

impl<'a> EmbeddingStore<'a> {
    /// A store for the results of `embedder`, in the part of `cache` that is kept across releases.
    pub fn new(embedder: &'a Embedder, cache: &Cache) -> Self {
        Self { embedder, cache: cache.persistent(), dimension: OnceLock::new() }
    }

    /// Checks that all vectors have one length. An endpoint may change the model behind a name.
    fn check_dimension(&self, vector: &[i8]) -> Result<()> {
        if *self.dimension.get_or_init(|| vector.len()) == vector.len() {
            return Ok(());
        }
        Err(Error::from(interesting_llm::error::Error::Embedder(format!(
            "{} has changed the length of its vectors. Delete .lake/interesting.",
            self.embedder.identity()
        ))))
    }

    fn file(&self, group: &Group) -> String {
        let [model, name] = [self.embedder.identity(), &group.name].map(|s| xxh3_64(s.as_bytes()));
        format!("embeddings/{model:016x}/{name:016x}")
    }

    /// Calls `work` with the cached embedding of each text of `group`, where there is one.
    fn read<T>(&self, group: &Group, work: impl FnOnce(Vec<Option<&[i8]>>) -> T) -> T {
        let table = self.cache.read(&self.file(group));
        let stored: Stored = table.as_ref().and_then(|t| t.view().ok()).unwrap_or_default();
        let known: FxHashMap<_, _> =
            stored.keys.iter().copied().zip(stored.vectors.rows()).collect();
        let find = |text| known.get(&text_key(text)).copied();
        let of = |(index, text)| find(text).or_else(|| find(group.substitutes.get(index)?));
        work(group.texts.iter().enumerate().map(of).collect())
    }

    /// The cached embeddings of `group`, or if some are missing, their number.
    fn read_cached(&self, group: &Group) -> std::result::Result<Vectors, usize> {
        self.read(group, |found| {
            let all: Option<_> = found.iter().copied().collect();
            all.ok_or_else(|| found.iter().filter(|vector| vector.is_none()).count())
        })
    }

    /// The embeddings of `group`. Each missing one is computed and cached, as a `progress` step.
    fn complete(&self, group: &Group, progress: &dyn Progress) -> Result<Vectors> {
        let keys = Vec::from_iter(group.texts.iter().map(text_key));
        let mut known: FxHashMap<_, _> = self.read(group, |found| {
            keys.iter()
                .zip(found)
                .filter_map(|(key, vector)| Some((*key, vector?.to_vec())))
                .collect()
        });
        let (mut missing, mut seen) = (group.texts.clone(), FxHashSet::default());
        missing.retain(|text| !known.contains_key(&text_key(text)));
        missing.extract_if(.., |text| !seen.insert(*text)).for_each(|_| progress.step());
        // Batches of texts with similar lengths need less padding.
        missing.sort_by_key(|text| text.len());
        let (mut batches, mut saved) = (missing.chunks(BATCH_SIZE).peekable(), known.len());
        while let Some(batch) = batches.next() {
            progress.check_cancelled()?;
            known.extend(batch.iter().map(text_key).zip(embed(self.embedder, batch, progress)?));
            batch.iter().for_each(|_| progress.step());
            if batches.peek().is_none() || known.len() - saved > saved / 8 {
                let vectors = known.values().map(|vector| vector.iter().copied()).collect();
                let stored = Stored { keys: known.keys().copied().collect(), vectors };
                self.cache.write(&self.file(group), &Table::of(&stored));
                saved = known.len();
            }
        }
        Ok(keys.iter().map(|key| &known[key]).collect())
    }

    /// The embedding of `text`, computed without the cache.
    pub fn embed_uncached(&self, text: &str, progress: &dyn Progress) -> Result<Vec<i8>> {
        let vector = embed(self.embedder, &[text], progress)?.concat();
        self.check_dimension(&vector).map(|()| vector)
    }

    /// The embeddings of the papers' `texts`, cached under `name`. If any is new, the cache file is
    /// rewritten with only these texts.
    pub fn papers(
        &self,
        name: String,
        texts: &[String],
        progress: &dyn Progress,
    ) -> Result<Vectors> {
        let group = Group::new(name, texts.iter().map(String::as_str).collect());
        self.one(group, "Embedding the papers", progress)
    }

    /// The embeddings of `group`. Missing ones are computed in the progress stage `label`.
    pub fn one(
        &self,
        group: Group,
        label: &'static str,
        progress: &dyn Progress,
    ) -> Result<Vectors> {
        Ok(self.all(&[group], label, |_| (), progress)?.pop().unwrap_or_default())
    }

    /// The embeddings of each of `groups`. Missing ones are computed in the progress stage `label`,
    /// after `on_missing` has been told their number.
    pub fn all(
        &self,
        groups: &[Group],
        label: &'static str,
        on_missing: impl FnOnce(usize),
        progress: &dyn Progress,
    ) -> Result<Vec<Vectors>> {
        let cached: Vec<_> = groups.par_iter().map(|group| self.read_cached(group)).collect();
        let missing = cached.iter().filter_map(|found| found.as_ref().err()).sum();
        on_missing(missing);
        progress.stage(label, missing);
        let pairs = cached.into_iter().zip(groups);
        let all = pairs.map(|(found, group)| found.or_else(|_| self.complete(group, progress)));
        let all: Vec<_> = all.collect::<Result<_>>()?;
        all.iter().flat_map(Vectors::rows).try_for_each(|vector| self.check_dimension(vector))?;
        Ok(all)
    }
}
