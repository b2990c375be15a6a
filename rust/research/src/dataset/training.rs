//! The queries that a model is trained or calibrated on.

use std::iter::successors;

use interesting_base::progress::Progress;
use interesting_scoring::library::Node;

use super::examples::{Place, Query};
use super::labels::is_target;
use super::sampler::{Sampler, Split, Unit};
use super::walks::{self, Group};
use crate::error::Result;

/// The maximum number of cited premises that are given in a single (see `Sampler::single`).
const MAX_CITED: u32 = 2;

/// The range of the distance, in citations, from a single's target to its deeper lemma.
const LEMMA_DEPTHS: std::ops::Range<u32> = 2..5;

/// A single gives 2ⁿ nearby theorems and 2ⁿ random ones, for a random n below this.
const UNRELATED_EXPONENT_LIMIT: u32 = 5;

/// How many theorems before a target count as nearby.
const NEARBY_THEOREMS: usize = 64;

/// One in this many targets is shown without its position in its file.
const OUT_OF_FILE_ONE_IN: u8 = 4;

/// Queries to learn from.
pub struct Training {
    /// The groups that the first queries come from.
    pub groups: Vec<Group>,
    /// Two queries for each group, and then the singles.
    pub queries: Vec<Query>,
}

impl Training {
    /// The theorem whose part of the split the query at `index` belongs to.
    pub fn root(&self, index: usize) -> Node {
        self.groups.get(index / 2).map_or(self.queries[index].target, |group| group.root)
    }
}

impl Sampler<'_> {
    /// The stricter of `theorem`'s parts in the split by theorem and the split by module. A theorem
    /// that either split holds out is held out, so one model can be tested on both.
    pub fn combined_split(&self, theorem: Node) -> Split {
        self.split(Unit::Theorem, theorem).max(self.split(Unit::Module, theorem))
    }

    /// A *single*: a query for `theorem` with four premise sets that a user might give. The sets
    /// are the empty one, some cited premises, one deeper lemma, and theorems that may be
    /// unrelated, drawn from just before `theorem` and from `others`.
    fn single(&self, theorem: Node, others: &[Node]) -> Query {
        let (library, mut rng) = (self.library, self.rng("asked", theorem));
        let mut cited = walks::premises(library, theorem);
        rng.shuffle(&mut cited);
        cited.truncate(rng.u32(1..MAX_CITED + 1) as usize);
        let steps = rng.u32(LEMMA_DEPTHS) as usize;
        let down = successors(Some(theorem), |&node| rng.choice(walks::premises(library, node)));
        let deeper = Vec::from_iter(down.skip(1).take(steps).last());

        let count = 1 << rng.u32(..UNRELATED_EXPONENT_LIMIT);
        let nearby = (library.nodes(library.module_of(theorem)).start..theorem).rev();
        let nearby = nearby.filter(|&node| is_target(library, node)).take(NEARBY_THEOREMS);
        let mut unrelated = rng.choose_multiple(nearby, count);
        unrelated.extend((0..count).filter_map(|_| rng.choice(others)));
        let sets = vec![Vec::new(), cited, deeper, unrelated];
        Query { target: theorem, place: Place::InFile, sets }
    }

    /// At most `max_groups` groups of `targets`, and at most as many singles. No query is about a
    /// theorem that `part` puts in the test part, or in a later part than the query's root.
    pub fn training(
        &self,
        targets: &[Node],
        part: impl Fn(Node) -> Split,
        max_groups: usize,
        progress: &dyn Progress,
    ) -> Result<Training> {
        let mut targets = targets.to_vec();
        targets.retain(|&target| part(target) != Split::Test);
        let mut groups = self.groups(&targets, max_groups, progress)?;
        groups.retain(|group| part(group.lemma) <= part(group.root));
        let mut queries =
            Vec::from_iter(groups.iter().flat_map(|group| Query::of_group(self.library, group)));
        queries.extend(targets.iter().take(max_groups).map(|&one| self.single(one, &targets)));
        // Users often ask about a statement that has no position in a file.
        for query in &mut queries {
            if self.rng("file", query.target).u8(..OUT_OF_FILE_ONE_IN) == 0 {
                query.place = Place::Elsewhere;
            }
        }
        Ok(Training { groups, queries })
    }

    /// Each of `targets` as the first law about its file's definitions: with nothing given, and with
    /// the premises that it cites from other files.
    pub fn first_laws(&self, targets: &[Node]) -> Training {
        let query = |&target: &Node| {
            let mut cited = walks::premises(self.library, target);
            cited.retain(|&premise| {
                self.library.module_of(premise) != self.library.module_of(target)
            });
            let sets = [Vec::new()].into_iter().chain((!cited.is_empty()).then_some(cited));
            Query { target, place: Place::FirstInFile, sets: sets.collect() }
        };
        Training { groups: Vec::new(), queries: targets.iter().map(query).collect() }
    }
}
