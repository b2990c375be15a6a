//! Means and quantiles.

/// The mean of `values`, or NaN for none.
pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The share of `facts` that hold.
pub fn share(facts: impl Iterator<Item = bool>) -> f64 {
    mean(facts.map(f64::from))
}

/// The values below which these `shares` of `values` lie.
pub fn quantiles<const N: usize>(values: impl Iterator<Item = f64>, shares: [f64; N]) -> [f64; N] {
    let mut values = Vec::from_iter(values);
    values.sort_unstable_by(f64::total_cmp);
    shares.map(|share| {
        let place = share * (values.len() as f64 - 1.0);
        let at = |index: f64| values.get(index as usize).copied().unwrap_or(f64::NAN);
        at(place.floor()) + place.fract() * (at(place.ceil()) - at(place.floor()))
    })
}

/// `measure`, unless there was nothing to measure.
pub fn defined(measure: f64) -> Option<f64> {
    (!measure.is_nan()).then_some(measure)
}
