//! `interesting dataset`: examples of V given premises, or sets of premises.

use std::io::Write;
use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use interesting_base::text::counted;
use interesting_research::dataset::premise_sets::{PremiseSets, SetCounts};
use interesting_research::dataset::{Sampler, Split, jsonl, tensors};

use crate::destination::{Destination, FileKind};
use crate::error::Result;
use crate::host::Host;
use crate::options::{Modules, Sampling};
use crate::output;
use crate::progress::ProgressBar;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    modules: Modules,
    #[command(flatten)]
    sampling: Sampling,
    /// The file to write, or - for the standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    out: PathBuf,
    /// Write sets of premises to train a conjecturer on, instead of labelled rows
    #[arg(long, conflicts_with_all = ["groups", "tensors"])]
    premise_sets: bool,
    /// Take at most N sets of premises for training
    #[arg(
        long,
        value_name = "N",
        default_value_t = 10_000,
        requires = "premise_sets",
        value_parser = RangedU64ValueParser::<usize>::new().range(1..)
    )]
    train_sets: usize,
    /// Take at most N sets of premises for validation
    #[arg(long, value_name = "N", default_value_t = 512, requires = "premise_sets")]
    validation_sets: usize,
    /// Keep only the first N premises of a set, for a small model
    #[arg(
        long,
        value_name = "N",
        requires = "premise_sets",
        value_parser = RangedU64ValueParser::<usize>::new().range(1..)
    )]
    set_size: Option<usize>,
    /// Add to each set the prompt that `discover` would send for it
    #[arg(long, requires = "premise_sets")]
    prompts: bool,
    /// Add the text of each theorem's proof
    #[arg(long, conflicts_with_all = ["premise_sets", "tensors"])]
    proofs: bool,
    /// Internal: write what the trainer reads into this folder
    #[arg(long, hide = true, conflicts_with = "out")]
    tensors: Option<PathBuf>,
}

pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<()> {
    let destination = Destination::new("--out", &args.out, FileKind::Dataset, &[])?;
    let progress = &ProgressBar::new();
    let snapshot = host.open(args.modules.load(), progress)?;
    let (project, Sampling { split_by, seed, groups: max_groups }) =
        (snapshot.project(), &args.sampling);
    let sampler = Sampler { library: project.library(), seed: *seed };
    let targets = sampler.targets(&project.chosen);

    if let Some(folder) = &args.tensors {
        let store = project.statement_store();
        return Ok(tensors::write(folder, sampler, &store, &targets, *max_groups, progress)?);
    }
    if args.premise_sets {
        let wanted = SetCounts {
            train: args.train_sets,
            validation: args.validation_sets,
            premises: args.set_size.unwrap_or(usize::MAX),
        };
        let mut sets = PremiseSets::new(project, sampler, *split_by, &targets, wanted, progress)?;
        if args.prompts {
            sets.add_prompts()?;
        }
        progress.end(&project.warnings);
        destination.write(out, |mut out| sets.write(&mut out))?;
        let describe = |split, wanted| match sets.count(split) {
            count if count < wanted => format!("{} (all there are)", counted(count, "set")),
            count => counted(count, "set"),
        };
        let train = describe(Split::Train, wanted.train);
        let validation = describe(Split::Validation, wanted.validation);
        output::tell(&format!("wrote {train} for training and {validation} for validation"));
        return Ok(());
    }
    let groups = sampler.groups(&targets, *max_groups, progress)?;
    let mut rows = jsonl::LabelledRows::new(project, &groups, progress)?;
    if args.proofs {
        rows.read_proofs()?;
    }
    progress.end(&project.warnings);
    destination.write(out, |mut out| rows.write(sampler, *split_by, &mut out))?;
    let limit = if groups.len() == *max_groups { ", the limit that `--groups` sets" } else { "" };
    output::tell(&format!("wrote {} of six rows{limit}", counted(groups.len(), "group")));
    Ok(())
}
