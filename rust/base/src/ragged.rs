//! A list of lists in two flat arrays, owned or borrowed from a mapped file.

use std::borrow::Cow;

/// A list of rows of varying length. Row `i` is `items[ends[i - 1]..ends[i]]`.
#[derive(Clone, Debug)]
pub struct Ragged<'a, T: Clone> {
    pub(crate) ends: Cow<'a, [u32]>,
    pub(crate) items: Cow<'a, [T]>,
}

impl<T: Clone> Default for Ragged<'_, T> {
    fn default() -> Self {
        Self { ends: Vec::new().into(), items: Vec::new().into() }
    }
}

impl<T: Copy> Ragged<'_, T> {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The row at `index`.
    #[inline]
    pub fn row(&self, index: usize) -> &[T] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.items[start as usize..self.ends[index] as usize]
    }

    /// All rows, in order.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|index| self.row(index))
    }

    /// Adds a row.
    pub fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.items.to_mut().extend(row);
        self.ends.to_mut().push(self.items.len() as u32);
    }

    /// The rows of all `parts`, one after another.
    pub fn concat<'p, 'q: 'p>(parts: impl Iterator<Item = &'p Ragged<'q, T>> + Clone) -> Self
    where
        T: 'q,
    {
        let mut ends = Vec::with_capacity(parts.clone().map(Ragged::len).sum());
        let mut items = Vec::with_capacity(parts.clone().map(|part| part.items.len()).sum());
        for part in parts {
            ends.extend(part.ends.iter().map(|end| end + items.len() as u32));
            items.extend_from_slice(&part.items);
        }
        Self { ends: ends.into(), items: items.into() }
    }

    /// Sorts `(row, item)` pairs into `rows` rows, keeping their order within each.
    pub fn group<I: Iterator<Item = (u32, T)>>(rows: usize, pairs: impl Fn() -> I) -> Self
    where
        T: Default,
    {
        let mut next = vec![0_u32; rows];
        pairs().for_each(|(row, _)| next[row as usize] += 1);
        let mut total = 0;
        for slot in &mut next {
            total += std::mem::replace(slot, total);
        }
        let mut items = vec![T::default(); total as usize];
        pairs().for_each(|(row, item)| {
            items[next[row as usize] as usize] = item;
            next[row as usize] += 1;
        });
        Self { ends: next.into(), items: items.into() }
    }
}

impl Ragged<'_, u8> {
    /// The row at `index` as a string, which is empty if the row is not UTF-8.
    pub fn text(&self, index: usize) -> &str {
        std::str::from_utf8(self.row(index)).unwrap_or_default()
    }
}

impl<T: Copy, R: IntoIterator<Item = T>> FromIterator<R> for Ragged<'_, T> {
    fn from_iter<I: IntoIterator<Item = R>>(rows: I) -> Self {
        let mut ragged = Self::default();
        rows.into_iter().for_each(|row| ragged.push(row));
        ragged
    }
}
