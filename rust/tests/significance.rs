//! Significance against its definition, on random libraries.

use interesting_base::progress::NoProgress;
use interesting_scoring::library::Node;
use interesting_scoring::scores::{self, Given};

use crate::seeded;
use crate::synthetic::{self, MODULE_SIZE};

#[test]
fn work_and_depth_follow_their_definitions_whichever_theorems_are_asked_for() {
    seeded(100, |rng| {
        let modules = rng.usize(3..12);
        let constants = synthetic::random(rng, modules);
        let library = &synthetic::library(&constants, rng.usize(1..=modules));
        let theorems = synthetic::theorems(&constants);
        let given = rng.choose_multiple(theorems.iter().copied(), 2);
        let uses = |user: Node, lemma: Node| {
            lemma < user && constants[user as usize].cited.contains(&lemma)
        };
        let users =
            |lemma| Vec::from_iter(theorems.iter().copied().filter(|&user| uses(user, lemma)));
        let mut lines = vec![(0.0, 0.0); constants.len()];
        for &theorem in theorems.iter().filter(|theorem| !given.contains(theorem)) {
            let (mut shared, mut deepest) = (0.0, 0.0_f32);
            for &lemma in theorems.iter().filter(|&&lemma| uses(theorem, lemma)) {
                shared += 0.8 * lines[lemma as usize].0 / users(lemma).len() as f32;
                deepest = deepest.max(lines[lemma as usize].1);
            }
            let own = constants[theorem as usize].own_lines as f32;
            lines[theorem as usize] = (own + shared, own + deepest);
        }

        let (loaded, given) = (Vec::from_iter(0..modules as u32), Given::new(library, &given));
        let asked = rng.choose_multiple(theorems.iter().copied(), 8);
        let module = |node: Node| node as usize / MODULE_SIZE;
        for score in scores::score(library, &loaded, &given, &asked, &NoProgress).unwrap() {
            let (parts, (work, depth)) = (score.significance_parts, lines[score.node as usize]);
            assert!((parts.work - work).abs() <= 1e-4 * work);
            assert_eq!(parts.depth, depth);
            let neighbours = theorems.iter().filter(|&&other| module(other) == module(score.node));
            assert_eq!(parts.module_theorems as usize, neighbours.count());
            let is_helper =
                matches!(users(score.node)[..], [user] if module(user) == module(score.node));
            assert_eq!(parts.helper, is_helper);
        }
    });
}
