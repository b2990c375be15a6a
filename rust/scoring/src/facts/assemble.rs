//! Builds a module's facts from the extractor's output, the source text and the citations.

use rustc_hash::FxHashMap;

use super::authorship::{self, Authorship};
use super::wire::{Citation, Constant, Extracted, Kind, Ranges};
use super::{Declaration, Facts, Flags, Key, Role, Translation};
use crate::source::{Lines, Splitter};

/// The text on which a module's lengths are measured.
pub enum Text<'a> {
    /// The module's source.
    Source(&'a Splitter<'a>),
    /// The printed form of each declaration, for a module whose source is missing.
    Printed(FxHashMap<Key, &'a str>),
}

/// Numbers keys in the order of their first appearance.
#[derive(Default)]
struct KeyTable {
    list: Vec<Key>,
    numbers: FxHashMap<Key, u32>,
}

impl KeyTable {
    /// The number of `key`, which is added if it is new.
    fn number(&mut self, key: Key) -> u32 {
        *self.numbers.entry(key).or_insert_with(|| {
            self.list.push(key);
            self.list.len() as u32 - 1
        })
    }

    /// The numbers of `keys`, sorted and without duplicates.
    fn set(&mut self, keys: impl Iterator<Item = Key>) -> Vec<u32> {
        let mut numbers: Vec<_> = keys.map(|key| self.number(key)).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}

/// The facts about a module. `None` means that the source is not the one that was compiled.
pub fn assemble(
    Extracted { mut constants, translations }: Extracted,
    text: &Text,
    mut citations: Vec<Citation>,
) -> Option<Facts<'static>> {
    // A structure comes before its constructor, which may have the same position.
    constants.sort_by_key(|c| (c.ranges.map(|r| r.name.start), c.kind == Kind::Generated, c.name));
    citations.sort_unstable();
    let mut keys = KeyTable::default();
    for (constant, number) in constants.iter().zip(0..) {
        keys.list.push(constant.key);
        keys.numbers.insert(constant.key, number);
    }
    let mut sources = FxHashMap::<Key, Vec<(u8, Key)>>::default();
    for &(dictionary, source, target) in &translations {
        sources.entry(target).or_default().push((dictionary, source));
    }
    let lines = Lines::new(if let Text::Source(source) = text { source.text() } else { "" });
    let authorship_of = |constant: &Constant, ranges| match text {
        _ if constant.kind == Kind::Generated => Some(Authorship::Generated),
        Text::Source(source) => authorship::from_source(constant, ranges, source, &lines),
        Text::Printed(printed) => Some(authorship::from_positions(constant, ranges, printed)),
    };

    let mut facts = Facts::default();
    let mut last_written: Option<(&Constant, Ranges)> = None;
    for constant in &constants {
        let is_theorem = constant.kind == Kind::Theorem;
        let written_role = if is_theorem { Role::THEOREM } else { Role::DEFINITION };
        let mut declaration = Declaration {
            line: constant.ranges.map_or(0, |ranges| ranges.name.start.line.saturating_add(1)),
            role: if is_theorem { Role::GENERATED_THEOREM } else { Role::GENERATED },
            flags: constant.flags,
            ..Declaration::default()
        };
        let mut cited = &citations[..0];
        let parent = last_written.zip(constant.ranges).and_then(|((parent, outer), inner)| {
            // The declarations that one macro call makes all have the range of that call.
            let is_sibling = inner.whole.start == outer.whole.start
                && !constant.flags.has(Flags::AUXILIARY)
                && matches!(authorship_of(constant, inner), Some(Authorship::Written { .. }));
            (inner.name.start < outer.whole.end && !is_sibling).then_some(parent)
        });
        match (parent, constant.ranges) {
            (Some(parent), _) if is_theorem && parent.kind == Kind::Theorem => {
                (declaration.role, declaration.origin) = (Role::HELPER, keys.number(parent.key));
            }
            (Some(_), _) | (_, None) => {}
            (None, Some(ranges)) => match authorship_of(constant, ranges)? {
                Authorship::Written { statement_length, own_lines, is_estimate } => {
                    let flags = constant.flags.with(Flags::ESTIMATED, is_estimate);
                    declaration = Declaration {
                        role: written_role,
                        statement_length,
                        own_lines,
                        flags,
                        ..declaration
                    };
                    last_written = Some((constant, ranges));
                    if is_theorem {
                        let index = |position| citations.partition_point(|c| c.0 < position);
                        cited = &citations[index(ranges.name.end)..index(ranges.whole.end)];
                    }
                }
                Authorship::Alias if is_theorem => {
                    (declaration.role, declaration.origin) =
                        (Role::ALIAS, keys.number(constant.head));
                }
                Authorship::Translated(from) => {
                    let mut origins = sources.get(&constant.key).into_iter().flatten();
                    if let Some(&(dictionary, source)) =
                        origins.find(|(dictionary, _)| from.is_none_or(|from| from == *dictionary))
                    {
                        declaration = Declaration {
                            role: written_role,
                            flags: constant.flags.with(Flags::TWIN, true),
                            origin: keys.number(source),
                            dictionary: dictionary.into(),
                            ..declaration
                        };
                    }
                }
                Authorship::Alias | Authorship::Generated => {}
            },
        }
        // A field or a `where` helper counts through the declaration whose text contains it.
        let mentions = constant.mentions.iter().copied().chain(parent.map(|parent| parent.key));
        let needs_mentions = declaration.role.is_scored() || declaration.role.is_vocabulary();
        facts.mentions.push(keys.set(mentions.filter(|_| needs_mentions)));
        facts.cited.push(keys.set(cited.iter().map(|&(_, key)| key)));
        facts.uses.push(keys.set(constant.uses.iter().copied()));
        facts.names.push(constant.name.bytes());
        facts.declarations.to_mut().push(declaration);
    }
    let translation = |&(dictionary, source, target): &(u8, Key, Key)| Translation {
        source: keys.number(source),
        target: keys.number(target),
        dictionary: dictionary.into(),
    };
    facts.translations = translations.iter().map(translation).collect();
    facts.keys = keys.list.into();
    Some(facts)
}
