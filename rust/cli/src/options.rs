//! The options that several verbs share.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use interesting_engine::score::ScoreRequest;
use interesting_inference::model::Model;
use interesting_llm::chat::Client;
use interesting_llm::embed;
use interesting_predict::estimator::Provider;
use interesting_research::dataset::Unit;
use interesting_scoring::facts::Premises;
use interesting_scoring::module_name::{display, parse};
use interesting_search::language_model::LanguageModel;
use interesting_search::workers;

use crate::choices::choice;
use crate::error::Result;
use crate::host::Load;

/// Which modules are loaded, for the verbs that know cited premises only.
#[derive(Args)]
pub struct Modules {
    /// A module, with those under its name that it imports, or a folder of built modules
    /// [default: the project's default targets]
    #[arg(value_name = "MODULE")]
    pub modules: Vec<String>,
    /// Neither read nor write the cache in .lake/interesting
    #[arg(long)]
    no_cache: bool,
}

impl Modules {
    pub fn load(&self) -> Load {
        let modules = interesting_project::Modules::Named(self.modules.clone());
        Load { use_cache: !self.no_cache, ..Load::new(modules) }
    }
}

/// Which modules are loaded, and which of their theorems and premises count.
#[derive(Args)]
pub struct Loading {
    #[command(flatten)]
    modules: Modules,
    /// What counts as a premise
    #[arg(long, value_parser = choice::<Premises>(), value_name = "VIEW", default_value = "cited")]
    premises: Premises,
    /// List deprecated theorems too
    #[arg(long)]
    pub deprecated: bool,
}

impl Loading {
    pub fn load(&self) -> Load {
        Load { premises: self.premises, ..self.modules.load() }
    }
}

/// What is loaded, and how it is scored.
#[derive(Args)]
pub struct Scoring {
    #[command(flatten)]
    pub loading: Loading,
    /// Take this theorem or definition as known, at no cost; may be repeated
    #[arg(long, value_name = "NAME")]
    pub given: Vec<String>,
    /// Take all of the other packages, and Lean's own library, as known
    #[arg(long)]
    pub given_upstream: bool,
}

impl Scoring {
    pub fn request(&self) -> ScoreRequest {
        let (given_upstream, deprecated) = (self.given_upstream, self.loading.deprecated);
        ScoreRequest { given: self.given.clone(), given_upstream, deprecated }
    }
}

/// Which model predicts, and what runs it.
#[derive(Args)]
pub struct Inference {
    /// A folder that the trainer wrote [default: the built-in model]
    #[arg(long, value_name = "FOLDER")]
    pub model: Option<PathBuf>,
    /// What runs the model
    #[arg(long, value_parser = choice::<Provider>(), default_value = "auto", ignore_case = true)]
    pub provider: Provider,
}

impl Inference {
    /// The model, without a project's calibration.
    pub fn open(&self) -> Result<Model> {
        Ok(Model::open(self.model.as_deref(), self.provider)?)
    }
}

/// Which sentence embedder is used, and what runs it.
#[derive(Args)]
pub struct Embedding {
    /// A folder with a sentence embedder's tokenizer.json and model.onnx [default: the endpoint in
    /// INTERESTING_EMBEDDINGS_URL, or else all-MiniLM-L6-v2, downloaded once]
    #[arg(long, value_name = "FOLDER")]
    embedder: Option<PathBuf>,
    /// What runs the embedder
    #[arg(long, value_parser = choice::<Provider>(), default_value = "auto", ignore_case = true)]
    provider: Provider,
}

impl Embedding {
    pub fn choice(&self) -> embed::EmbedderOptions {
        embed::EmbedderOptions { embedder: self.embedder.clone(), provider: self.provider }
    }
}

/// Whether a language model takes part.
#[derive(Args)]
pub struct Endpoint {
    /// Ask no language model, even if INTERESTING_LLM_URL names one
    #[arg(long)]
    offline: bool,
}

impl Endpoint {
    pub fn client(&self) -> Result<Option<Client>> {
        if self.offline { Ok(None) } else { Ok(Client::from_environment()?) }
    }
}

/// `client`, as the engine's requests take it.
pub fn as_language_model(client: Option<&Client>) -> Option<&dyn LanguageModel> {
    Some(client?)
}

/// What the Lean workers may use.
#[derive(Args)]
pub struct Limits {
    /// Run at most N Lean processes at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// End a Lean process that takes N megabytes more than its imports
    #[arg(long, value_name = "N", default_value_t = workers::Limits::SINGLE.megabytes)]
    memory: u32,
}

impl Limits {
    /// `load` with these limits.
    pub fn apply(&self, load: Load) -> Load {
        let processes = self.jobs.map_or(workers::Limits::default().processes, Into::into);
        Load { limits: workers::Limits { processes, megabytes: self.memory }, ..load }
    }
}

/// What untrusted text may use, beyond the guard's own lists.
#[derive(Args)]
pub struct Trust {
    /// Let proofs use the tactics, notation and simprocs of this module and of those under its name,
    /// whatever they run; may be repeated
    #[arg(long, value_name = "MODULE")]
    trust: Vec<String>,
    /// Let proofs use `native_decide`, which runs their terms as compiled code
    #[arg(long)]
    trust_native: bool,
}

impl Trust {
    /// `load` with this trust.
    pub fn apply(&self, load: Load) -> Load {
        let modules = self.trust.iter().map(|name| display(&parse(name))).collect();
        Load { trust: workers::Trust { modules, native: self.trust_native }, ..load }
    }
}

/// How examples are drawn from a library and split.
#[derive(Args)]
pub struct Sampling {
    /// What is held out together
    #[arg(long, value_parser = choice::<Unit>(), value_name = "UNIT", default_value = "theorem")]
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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ListFormat {
    Table,
    Json,
    Csv,
}
