//! Runs the network with `rten`, which needs nothing installed.

use rten::ValueView;

use super::Failure;
use super::batch::{Data, Input};

pub struct Embedded(rten::Model);

impl Embedded {
    pub fn new(network: &[u8]) -> Result<Self, Failure> {
        Ok(Self(rten::Model::load(network.into())?))
    }

    pub fn takes(&self, input: &str) -> bool {
        self.0.find_node(input).is_some()
    }

    pub fn run(&self, inputs: &[Input], output: &str) -> Result<Vec<f32>, Failure> {
        let mut values = Vec::new();
        for Input { name, shape, data } in inputs {
            let value = match data {
                Data::Whole(data) | Data::Long(data) => ValueView::from_shape(shape, data)?,
                Data::Real(data) => ValueView::from_shape(shape, data)?,
            };
            values.push((self.0.node_id(name)?, value.into()));
        }
        let [output] = self.0.run_n(values, [self.0.node_id(output)?], None)?;
        Ok(output.into_shape_vec::<f32, 3>()?.1)
    }
}
