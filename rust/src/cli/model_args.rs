//! The options of the verbs that predict, and that make and measure models.

use std::path::PathBuf;

use clap::Args;
use clap::builder::RangedU64ValueParser;

use super::args::{Format, Loading};
use super::retrieval::Retrieval;
use crate::chat::Client;
use crate::dataset::{Split, Unit};
use crate::error::Result;
use crate::facts::Premises;
use crate::model::Provider;

/// What is loaded. The model knows cited premises only.
#[derive(Args)]
pub struct Modules {
    /// A module, with those under its name that it imports, or a folder of built modules
    /// [default: the project's default targets]
    #[arg(value_name = "MODULE")]
    modules: Vec<String>,
    /// Neither read nor write the cache in .lake/interesting
    #[arg(long)]
    no_cache: bool,
}

impl Modules {
    pub fn loading(&self) -> Loading {
        let (modules, no_cache) = (self.modules.clone(), self.no_cache);
        Loading { modules, premises: Premises::Cited, deprecated: false, no_cache }
    }
}

#[derive(Args)]
pub struct Inference {
    /// A folder that the trainer wrote [default: the built-in model]
    #[arg(long, value_name = "FOLDER")]
    pub model: Option<PathBuf>,
    /// What runs the model
    #[arg(long, value_enum, default_value = "auto", ignore_case = true)]
    pub provider: Provider,
}

#[derive(Args)]
pub struct Endpoint {
    /// Ask no language model, even if INTERESTING_LLM_URL names one
    #[arg(long)]
    offline: bool,
}

impl Endpoint {
    pub fn client(&self) -> Result<Option<Client>> {
        if self.offline { Ok(None) } else { Client::from_environment() }
    }
}

#[derive(Args)]
pub struct Sampling {
    /// What is held out together
    #[arg(long, value_enum, value_name = "UNIT", default_value = "theorem")]
    pub split_by: Unit,
    /// The seed of the walks and of the split
    #[arg(long, value_name = "N", default_value_t = 31)]
    pub seed: u64,
    /// Take an even sample of at most N groups
    #[arg(
        long,
        value_name = "N",
        default_value_t = 20_000,
        value_parser = RangedU64ValueParser::<usize>::new().range(1..)
    )]
    pub groups: usize,
}

#[derive(Args)]
pub struct Predict {
    #[command(flatten)]
    pub modules: Modules,
    /// A proposition, as it could be written after importing the modules
    #[arg(
        long,
        value_name = "TEXT",
        required_unless_present = "batch",
        allow_hyphen_values = true
    )]
    pub statement: Option<String>,
    /// Read one {"statement": …, "given": […], "id": …} a line from FILE, or from the standard input
    /// for -, and print one line of JSON for each
    #[arg(long, value_name = "FILE", conflicts_with = "statement")]
    pub batch: Option<PathBuf>,
    /// Take this theorem or definition as known, at no cost; may be repeated
    #[arg(long, value_name = "NAME")]
    pub given: Vec<String>,
    #[command(flatten)]
    pub inference: Inference,
    /// The form of the output for one statement
    #[arg(long, value_enum, default_value = "table")]
    pub format: Format,
}

#[derive(Args)]
pub struct Dataset {
    #[command(flatten)]
    pub modules: Modules,
    #[command(flatten)]
    pub sampling: Sampling,
    /// The file to write, or - for the standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    pub out: PathBuf,
    /// Write sets of premises to train a conjecturer on, instead of labelled rows
    #[arg(long, conflicts_with_all = ["groups", "tensors"])]
    pub premise_sets: bool,
    /// Take at most N sets of premises for training
    #[arg(
        long,
        value_name = "N",
        default_value_t = 10_000,
        requires = "premise_sets",
        value_parser = RangedU64ValueParser::<usize>::new().range(1..)
    )]
    pub train_sets: usize,
    /// Take at most N sets of premises for validation
    #[arg(long, value_name = "N", default_value_t = 512, requires = "premise_sets")]
    pub validation_sets: usize,
    /// Internal: write what the trainer reads into this folder
    #[arg(long, hide = true, conflicts_with = "out")]
    pub tensors: Option<PathBuf>,
}

#[derive(Args)]
pub struct Evaluate {
    #[command(flatten)]
    pub modules: Modules,
    #[command(flatten)]
    pub sampling: Sampling,
    /// The part of the split to measure on
    #[arg(long, value_enum, value_name = "PART", default_value = "test")]
    pub on: Split,
    #[command(flatten)]
    pub inference: Inference,
    /// Fit no baselines, which take most of the time
    #[arg(long)]
    pub no_baselines: bool,
    /// Run this provider too, and exit with 1 unless the two agree to 1e-4
    #[arg(long, value_enum, value_name = "PROVIDER", ignore_case = true)]
    pub compare: Option<Provider>,
    /// Write the calibration plot to this HTML file
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// The form of the output
    #[arg(long, value_enum, default_value = "table")]
    pub format: Format,
    #[command(flatten)]
    pub retrieval: Retrieval,
}
