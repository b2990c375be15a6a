//! The input tensors of a network.

/// The elements of a tensor, in row-major order.
pub enum Data {
    /// For an input of type `int32`.
    Int32(Vec<i32>),
    /// For an input of type `int64`. The values fit 32 bits, which the built-in engine needs.
    Int64(Vec<i32>),
    /// For an input of type `float`.
    Float(Vec<f32>),
}

/// One input of a network.
pub struct Input {
    /// The input's name in the network.
    pub name: &'static str,
    /// The length of each axis.
    pub shape: Vec<usize>,
    /// The elements.
    pub data: Data,
}

/// The concatenation of `rows`, each truncated or padded to `width`.
pub fn padded<T: Clone + Default, R: IntoIterator<Item = T>>(
    rows: impl IntoIterator<Item = R>,
    width: usize,
) -> Vec<T> {
    let mut all = Vec::new();
    for row in rows {
        let end = all.len() + width;
        all.extend(row);
        all.resize(end, T::default());
    }
    all
}
