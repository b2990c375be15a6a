//! Keyword search: Okapi BM25, with its usual constants.

use interesting_base::ragged::Ragged;
use xxhash_rust::xxh3::xxh3_64;

use super::words::words;

/// BM25's k₁: how quickly further occurrences of a term stop counting.
const K1: f32 = 1.2;
/// BM25's b: how strongly long documents are penalised.
const B: f32 = 0.75;

/// The hash of a word, reduced to one of [`TERM_BUCKETS`] values.
pub type Term = u32;
const TERM_BUCKETS: usize = 1 << 20;

/// The terms of `text`. Single characters, usually variables, are skipped. A plural `s` is removed.
pub fn terms(text: &str) -> impl Iterator<Item = Term> {
    words(text).filter(|word| word.chars().nth(1).is_some()).map(|word| {
        let word = word.to_lowercase();
        let stem = word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(&word);
        term(stem)
    })
}

/// The term for exactly `word`.
pub fn term(word: &str) -> Term {
    (xxh3_64(word.as_bytes()) % TERM_BUCKETS as u64) as Term
}

/// An inverted index of documents.
pub struct Keywords {
    /// For each term, the sorted documents that contain it, repeated once per occurrence.
    postings: Ragged<'static, u32>,
    /// Each document's length, divided by the mean length.
    lengths: Vec<f32>,
}

impl Keywords {
    /// Indexes `documents`, each a row of terms.
    pub fn new(documents: &Ragged<Term>) -> Self {
        let pairs =
            || documents.rows().zip(0..).flat_map(|(row, n)| row.iter().map(move |&t| (t, n)));
        let mean = documents.rows().map(<[_]>::len).sum::<usize>().max(1) as f32
            / documents.len().max(1) as f32;
        let lengths = documents.rows().map(|row| row.len() as f32 / mean).collect();
        Self { postings: Ragged::group(TERM_BUCKETS, pairs), lengths }
    }

    /// Each document's BM25 score for `query`, divided by the highest score.
    pub fn scores(&self, query: &str) -> Vec<f32> {
        let scores = self.bm25(terms(query).collect());
        let best = scores.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        scores.iter().map(|score| score / best).collect()
    }

    /// Each document's BM25 score for `query_terms`.
    pub fn bm25(&self, mut query_terms: Vec<Term>) -> Vec<f32> {
        let mut scores = vec![0.0_f32; self.lengths.len()];
        query_terms.sort_unstable();
        query_terms.dedup();
        for term in query_terms {
            let postings = self.postings.row(term as usize).chunk_by(|a, b| a == b);
            let (count, all) = (postings.clone().count() as f32, scores.len() as f32);
            let idf = ((all - count + 0.5) / (count + 0.5)).ln_1p();
            for times in postings {
                let (document, times) = (times[0] as usize, times.len() as f32);
                let length = 1.0 + B * (self.lengths[document] - 1.0);
                scores[document] += idf * times / (times + K1 * length);
            }
        }
        scores
    }
}
