//! Means and quantiles.

/// The mean of `values`, or NaN for none.
pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The fraction of `values` that are true, or NaN for none.
pub fn share(values: impl Iterator<Item = bool>) -> f64 {
    mean(values.map(f64::from))
}

/// The quantiles of `values` at `shares`, each from 0 to 1, with linear interpolation.
pub fn quantiles<const N: usize>(values: impl Iterator<Item = f64>, shares: [f64; N]) -> [f64; N] {
    let mut values = Vec::from_iter(values);
    values.sort_unstable_by(f64::total_cmp);
    shares.map(|share| {
        let position = share * (values.len() as f64 - 1.0);
        let at = |index: f64| values.get(index as usize).copied().unwrap_or(f64::NAN);
        at(position.floor()) + position.fract() * (at(position.ceil()) - at(position.floor()))
    })
}

/// `measure`, or `None` if it is NaN, as the mean of no values is.
pub fn defined(measure: f64) -> Option<f64> {
    (!measure.is_nan()).then_some(measure)
}
