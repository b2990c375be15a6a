//! The mathematics of `hardness`, against the figures that its paper prints.

mod input;
mod reference;

use interesting_research::hardness::{
    Distribution, Domain, DomainCheck, Reference, Scores, Theta, estimate, normalize_notation,
};

/// Parses a CSV `table` from the paper into each row's six features and its remaining numbers.
fn published(table: &str) -> Vec<(Theta, Vec<f64>)> {
    let row = |line: &str| {
        let numbers = Vec::from_iter(line.split(',').skip(1).map(|n| n.trim().parse().unwrap()));
        (numbers[..6].try_into().unwrap(), numbers[6..].into())
    };
    table.lines().skip(1).map(row).collect()
}

#[track_caller]
fn assert_near(ours: f64, theirs: f64, tolerance: f64) {
    assert!((ours - theirs).abs() <= tolerance, "{ours} is not {theirs}");
}

#[test]
fn the_references_have_their_published_scores() {
    let mut reference = Reference::primes().unwrap();
    // Without the flag, the ceiling conjecture must still get Υ = 1 from its d².
    reference.known.iter_mut().for_each(|one| one.ceiling = false);
    let published = published(include_str!("../../tests/fixtures/hardness/reference.csv"));
    let ours = Scores::new(&reference).reference;
    assert_eq!(ours.len(), published.len());
    for (ours, (theta, theirs)) in ours.iter().zip(published) {
        assert_eq!(ours.theta, theta);
        assert_near(ours.hardness.d2, theirs[0], 1e-4);
        assert_near(ours.hardness.upsilon, theirs[1], 1e-4);
        // Sherman and Morrison's formula gives the distance from the others in closed form.
        let (n, d2) = (18.0, ours.hardness.d2);
        let left_out = (n - 2.0) * n * n * d2 / ((n - 1.0) * ((n - 1.0) * (n - 1.0) - n * d2));
        assert_near(ours.d2_left_out, left_out, 1e-3);
    }
}

#[test]
fn the_papers_estimates_have_their_published_scores_alone_and_as_a_batch() {
    let published = published(include_str!("../../tests/fixtures/hardness/estimates.csv"));
    let Reference { known, distribution: reference } = Reference::primes().unwrap();
    let batch = Distribution::of(&Vec::from_iter(published.iter().map(|row| row.0)));
    for (theta, theirs) in &published {
        // The paper rounds θ̂ to two decimals, which can change Υ if a reference has a similar d².
        assert_near(reference.score_new_point(theta).d2, theirs[0], 0.04);
        if known.iter().all(|one| (reference.d2(&one.theta) - theirs[0]).abs() > 0.04) {
            assert_near(reference.score_new_point(theta).upsilon, theirs[1], 1e-4);
        }
        assert_near(batch.score_member(theta).d2, theirs[2], 1e-4);
        assert_near(batch.score_member(theta).upsilon, theirs[3], 1e-3);
    }
}

#[test]
fn distances_ignore_a_change_of_axes_and_the_map_is_uncorrelated() {
    crate::seeded(50, |rng| {
        let points: Vec<Theta> =
            (0..rng.usize(16..40)).map(|_| [0; 6].map(|_| 10.0 * rng.f64())).collect();
        let shear = |x: &Theta| std::array::from_fn(|i| 2.0 * x[i] + x[(i + 1) % 6] - 3.0);
        let (distribution, sheared) = (
            Distribution::of(&points),
            Distribution::of(&Vec::from_iter(points.iter().map(shear))),
        );
        points.iter().for_each(|x| assert_near(distribution.d2(x), sheared.d2(&shear(x)), 1e-3));
        let sum = |of: fn([f64; 2]) -> f64| {
            points.iter().map(|x| of(distribution.position(x))).sum::<f64>()
        };
        assert_near(sum(|[x, y]| x * y), 0.0, 1e-6);
        let [first, second] = distribution.explained();
        assert!(first >= second && second >= (1.0 - first) / 5.0);
        assert_near(sum(|[x, _]| x * x) / sum(|[_, y]| y * y), first / second, 1e-6);
    });
}

#[test]
fn the_second_pass_is_the_softmax_over_concatenated_vectors() {
    let unit = |v: Vec<f64>| {
        let length = v.iter().map(|x| x * x).sum::<f64>().sqrt();
        Vec::from_iter(v.iter().map(|x| x / length))
    };
    let known = Vec::from_iter(Reference::primes().unwrap().known.iter().map(|one| one.theta));
    crate::seeded(20, |rng| {
        let mut text = || unit((0..16).map(|_| rng.f64()).collect());
        let (new, texts) = (text(), Vec::from_iter(known.iter().map(|_| text())));
        let cosines = |a: &[f64], all: &[Vec<f64>]| {
            Vec::<f64>::from_iter(all.iter().map(|b| a.iter().zip(b).map(|(a, b)| a * b).sum()))
        };
        let mean = |cosines: Vec<f64>| -> Theta {
            let weights = || cosines.iter().map(|cosine| (cosine / 0.01).exp());
            let sum = |i: usize| weights().zip(&known).map(|(w, theta)| w * theta[i]).sum::<f64>();
            std::array::from_fn(|i| sum(i) / weights().sum::<f64>())
        };
        let joined = |(text, theta): (&Vec<f64>, &Theta)| {
            let features = unit(theta.into()).into_iter().map(|x| 0.7 * x);
            unit(text.iter().map(|x| 0.3 * x).chain(features).collect())
        };
        let first = mean(cosines(&new, &texts));
        let all = Vec::from_iter(texts.iter().zip(&known).map(joined));
        let hybrids = cosines(&joined((&new, &first)), &all);
        let ours = estimate(&cosines(&new, &texts), &known);
        assert!(hybrids.iter().all(|&other| other <= hybrids[ours.closest]));
        ours.theta.iter().zip(mean(hybrids)).for_each(|(&a, b)| assert_near(a, b, 1e-9));
    });
}

#[test]
fn the_guard_follows_the_embedders_scale_and_spares_the_users_field() {
    for scale in [|x| x, |x: f64| 0.7 + x / 5.0] {
        // The last baseline text is from the references' own field.
        let guard = DomainCheck::new(&[0.05, 0.1, 0.15, 0.2, 0.6].map(scale));
        let judge = |near, other, own| {
            guard.judge(&[0.0, near].map(scale), &[other, 0.0, 0.0, 0.0, own].map(scale)).domain
        };
        assert_eq!(judge(0.5, 0.2, 0.9), Domain::In);
        assert_eq!(judge(0.5, 0.5, 0.0), Domain::Doubtful);
        assert_eq!(judge(0.25, 0.0, 0.0), Domain::Doubtful);
        assert_eq!(judge(0.5, 0.6, 0.0), Domain::Out);
        assert_eq!(judge(0.15, 0.0, 0.0), Domain::Out);
    }
}

#[test]
fn latex_and_unicode_are_spelled_alike() {
    for text in [
        r"$\pi(x) \le x$ for Cramér",
        r"\(\pi\left(x\right)\leq x\) for \emph{Cramér}",
        "π(x) ≤ x for Cramér",
    ] {
        assert_eq!(normalize_notation(text).replace(' ', ""), "pi(x)<=xforCramér");
    }
}
