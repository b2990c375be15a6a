//! Runs the network with `rten`, which needs nothing installed.

use rten::ValueView;

use super::input::{Data, Input};
use crate::error::RunError;

/// A network loaded into the built-in engine.
pub struct Embedded(rten::Model);

impl Embedded {
    pub fn new(network: &[u8]) -> Result<Self, RunError> {
        Ok(Self(rten::Model::load(network.into())?))
    }

    pub fn has_input(&self, input: &str) -> bool {
        self.0.find_node(input).is_some()
    }

    pub fn run(&self, inputs: &[Input], output: &str) -> Result<Vec<f32>, RunError> {
        let mut values = Vec::new();
        for Input { name, shape, data } in inputs {
            let value = match data {
                Data::Int32(data) | Data::Int64(data) => ValueView::from_shape(shape, data)?,
                Data::Float(data) => ValueView::from_shape(shape, data)?,
            };
            values.push((self.0.node_id(name)?, value.into()));
        }
        let [output] = self.0.run_n(values, [self.0.node_id(output)?], None)?;
        Ok(output.into_shape_vec::<f32, 3>()?.1)
    }
}
