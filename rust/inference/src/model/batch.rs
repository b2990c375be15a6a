//! Lays out cases as the network's input tensors, which `training/network.py` describes.

use indexmap::IndexSet;
use interesting_predict::features::{Case, NEIGHBOURS, PAIR_FEATURES, SUMMARY_FEATURES};
use tokenizers::Tokenizer;

use crate::onnx::{Data, Input, padded};

/// Cases, padded to one size.
pub struct Batch {
    pub inputs: Vec<Input>,
    /// How many sets of premises each case has in the output, with padding.
    pub rows: usize,
    /// For each case, whether one of its texts was too long.
    pub truncated: Vec<bool>,
}

impl Batch {
    /// The batch of `cases`. Texts are truncated to `max_tokens`.
    pub fn new(
        tokenizer: &Tokenizer,
        max_tokens: usize,
        cases: &[&Case],
    ) -> tokenizers::Result<Self> {
        let mut texts = IndexSet::<&str>::new();
        // Premise 0 is a blank, for the slots that a case leaves empty.
        let (mut premises, mut premise_texts, mut owners) =
            (vec![0.0; PAIR_FEATURES], vec![0], vec![0]);
        let (mut targets, mut slots) = (Vec::new(), Vec::new());
        for (case, owner) in cases.iter().zip(0..) {
            targets.push(texts.insert_full(&case.target.text).0 as i32);
            slots.push(owners.len()..owners.len() + case.premises.len());
            for premise in &case.premises {
                premises.extend(premise.features);
                premise_texts.push(texts.insert_full(&premise.text).0 as i32);
                owners.push(owner);
            }
        }
        let encodings = tokenizer.encode_batch_fast(Vec::from_iter(texts), false)?;
        let is_truncated = |&text: &i32| encodings[text as usize].len() > max_tokens;
        let truncated = (targets.iter().zip(&slots))
            .map(|(target, own)| {
                is_truncated(target) || premise_texts[own.clone()].iter().any(is_truncated)
            })
            .collect();

        // The engines reject an axis of length 0.
        let axis_length = |sizes: &mut dyn Iterator<Item = usize>| sizes.fold(1, usize::max);
        let length =
            axis_length(&mut encodings.iter().map(tokenizers::Encoding::len)).min(max_tokens);
        let width = axis_length(&mut cases.iter().map(|case| case.premises.len()));
        let (count, rows) =
            (cases.len(), axis_length(&mut cases.iter().map(|case| case.premise_sets.len())));
        let tokens = encodings.iter().map(|text| text.get_ids().iter().map(|&id| id as i32));
        let float_input = |of: &dyn Fn(&Case) -> Vec<f32>, name, shape: &[usize]| Input {
            name,
            shape: [&[count], shape].concat(),
            data: Data::Float(padded(cases.iter().map(|case| of(case)), shape.iter().product())),
        };
        let int_input = |name, shape, data| Input { name, shape, data: Data::Int32(data) };
        let given = |case: &Case| {
            padded(
                case.premise_sets.iter().map(|row| row.given.iter().map(|&g| f32::from(g))),
                width,
            )
        };
        let slots = slots.into_iter().map(|own| own.map(|slot| slot as i32));
        let inputs = vec![
            int_input("tokens", vec![encodings.len(), length], padded(tokens, length)),
            int_input("target_texts", vec![count], targets),
            Input {
                name: "premises",
                shape: vec![owners.len(), PAIR_FEATURES],
                data: Data::Float(premises),
            },
            int_input("premise_texts", vec![owners.len()], premise_texts),
            int_input("owners", vec![owners.len()], owners),
            int_input("slots", vec![count, width], padded(slots, width)),
            float_input(&|c| c.target.summary.into(), "summary", &[SUMMARY_FEATURES]),
            float_input(
                &|c| c.target.neighbours.concat(),
                "neighbours",
                &[NEIGHBOURS, PAIR_FEATURES],
            ),
            float_input(
                &|c| c.premise_sets.iter().flat_map(|r| r.remaining).collect(),
                "remaining",
                &[rows, NEIGHBOURS],
            ),
            float_input(
                &|c| c.premise_sets.iter().map(|row| row.covered).collect(),
                "covered",
                &[rows],
            ),
            float_input(&given, "given", &[rows, width]),
        ];
        Ok(Self { inputs, rows, truncated })
    }
}
