//! Converts between structs of flat arrays and the words of a table.

use std::borrow::Cow;

use bytemuck::Pod;

use crate::ragged::Ragged;

/// The bytes in one word of a table.
pub const WORD: usize = size_of::<u64>();

/// A value made of flat arrays. The macro `columns!` implements this for a struct.
pub trait Columns<'a>: Sized {
    /// Appends the arrays to `words`.
    fn write(&self, words: &mut Vec<u64>);

    /// Borrows the arrays from the start of `words`, and moves past them.
    fn read(words: &mut &'a [u64]) -> Option<Self>;
}

impl<'a, T: Pod> Columns<'a> for Cow<'a, [T]> {
    fn write(&self, words: &mut Vec<u64>) {
        let bytes: &[u8] = bytemuck::cast_slice(self);
        words.push(bytes.len() as u64);
        let start = words.len();
        words.resize(start + bytes.len().div_ceil(WORD), 0);
        bytemuck::cast_slice_mut(&mut words[start..])[..bytes.len()].copy_from_slice(bytes);
    }

    fn read(words: &mut &'a [u64]) -> Option<Self> {
        let len = usize::try_from(*words.split_off_first()?).ok()?;
        let bytes: &[u8] = bytemuck::cast_slice(words.split_off(..len.div_ceil(WORD))?);
        bytemuck::try_cast_slice(&bytes[..len]).ok().map(Cow::Borrowed)
    }
}

impl<'a, T: Pod> Columns<'a> for Ragged<'a, T> {
    fn write(&self, words: &mut Vec<u64>) {
        self.ends.write(words);
        self.items.write(words);
    }

    fn read(words: &mut &'a [u64]) -> Option<Self> {
        let ragged = Self { ends: Columns::read(words)?, items: Columns::read(words)? };
        let end = ragged.ends.last().map_or(0, |&end| end as usize);
        (end == ragged.items.len()).then_some(ragged)
    }
}

/// Declares a struct whose fields are all [`Columns`], and makes it one too.
#[macro_export]
macro_rules! columns {
    ($(#[$doc:meta])* $vis:vis struct $name:ident<'a> {
        $($(#[$field_doc:meta])* $field_vis:vis $field:ident: $type:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Default)]
        $vis struct $name<'a> { $($(#[$field_doc])* $field_vis $field: $type,)* }

        impl<'a> $crate::cache::Columns<'a> for $name<'a> {
            fn write(&self, words: &mut Vec<u64>) {
                $($crate::cache::Columns::write(&self.$field, words);)*
            }

            fn read(words: &mut &'a [u64]) -> Option<Self> {
                Some(Self { $($field: $crate::cache::Columns::read(words)?,)* })
            }
        }
    };
}
