//! Converts counts and flags to the model's inputs.

/// ln(1 + count), the scale on which the model reads counts and is judged.
pub fn log(count: u32) -> f32 {
    (count as f32).ln_1p()
}

/// 1 for true and 0 for false.
pub fn flag(value: bool) -> f32 {
    f32::from(u8::from(value))
}

/// [`log`] of the length of a list.
pub fn log_len(count: usize) -> f32 {
    log(count as u32)
}

/// The concatenation of `parts`, whose lengths must add up to `N`.
pub fn concat<const N: usize>(parts: &[&[f32]]) -> [f32; N] {
    let mut all = [0.0; N];
    all.copy_from_slice(&parts.concat());
    all
}
