//! Groups each short corollary under the lemma that accounts for most of its V.

use interesting_scoring::library::{Library, Node};
use interesting_scoring::scores::Score;
use rustc_hash::FxHashMap;

/// The maximum own lines of a corollary.
const MAX_COROLLARY_LINES: u32 = 3;

/// The minimum share of a corollary's V that its lemma accounts for.
const MIN_LEMMA_SHARE: f64 = 0.9;

/// For each of the `ranked` theorems, the deepest one that it is a short corollary of, or itself.
pub fn groups(library: &Library, ranked: &[Score], rows: &FxHashMap<Node, u32>) -> Vec<u32> {
    let carrier = |score: &Score| {
        let declaration = library.declaration(score.node);
        let original = Some(library.original(score.node)).filter(|&n| n != score.node);
        let short = score.carrier.filter(|_| declaration.own_lines <= MAX_COROLLARY_LINES);
        let row = *rows.get(&original.or(short.map(|carrier| carrier.0))?)?;
        let is_below =
            original.is_some() || ranked.get(row as usize)?.proof_lines < score.proof_lines;
        (is_below && (row as usize) < ranked.len()).then_some(row)
    };
    // A carrier has a smaller V, or is not an alias, so it gets its group before its corollaries.
    let mut order: Vec<_> = (0..ranked.len()).collect();
    order.sort_by_key(|&row| {
        (ranked[row].proof_lines, library.original(ranked[row].node) != ranked[row].node)
    });
    let mut groups: Vec<_> = (0..ranked.len() as u32).collect();
    for row in order {
        let enough = MIN_LEMMA_SHARE * f64::from(ranked[row].proof_lines);
        let head = carrier(&ranked[row]).map(|carrier| groups[carrier as usize]);
        let head = head.filter(|&head| f64::from(ranked[head as usize].proof_lines) >= enough);
        groups[row] = head.unwrap_or(groups[row]);
    }
    groups
}
