//! `interesting dataset`: premise-expansion data.

use std::io::{BufWriter, Write};

use super::destination::{Destination, FileKind};
use super::model_args::Dataset;
use super::progress::Progress;
use super::{loading, output};
use crate::dataset::premise_sets::PremiseSets;
use crate::dataset::{Sampler, Split, jsonl, tensors};
use crate::error::{Error, Result};
use crate::library::Node;
use crate::project::{Loaded, Workspace};
use crate::statements::Shelf;

pub fn run(args: &Dataset, out: &mut impl Write) -> Result<()> {
    let file = Destination::new("--out", &args.out, FileKind::Dataset, &[])?;
    loading::with(&Workspace::discover()?, &args.modules.loading(), |loaded, progress| {
        let sampler = Sampler { library: loaded.library, seed: args.sampling.seed };
        let (targets, most) = (sampler.targets(&loaded.chosen), args.sampling.groups);
        if let Some(folder) = &args.tensors {
            let shelf = Shelf::new(loaded.library, |module| loaded.statements(module));
            return tensors::write(folder, (sampler, &shelf), &targets, most, progress);
        }
        if args.premise_sets {
            return premise_sets(args, (loaded, sampler), &targets, progress, &file, out);
        }
        let groups = sampler.groups(&targets, most, progress)?;
        if groups.is_empty() {
            return Err(Error::TooFew("finished proof that cites a lemma"));
        }
        let text = jsonl::Text::new(loaded, &groups, progress)?;
        progress.end(&loaded.session.warnings);
        let unit = args.sampling.split_by;
        file.write(out, |out| text.write(sampler, unit, &mut BufWriter::new(out)))?;
        let limit = if groups.len() == most { ", the limit that `--groups` sets" } else { "" };
        output::tell(&format!(
            "wrote {} of six rows{limit}",
            output::counted(groups.len(), "group")
        ));
        Ok(())
    })
}

fn premise_sets(
    args: &Dataset,
    (loaded, sampler): (&Loaded, Sampler),
    roots: &[Node],
    progress: &Progress,
    file: &Destination,
    out: &mut impl Write,
) -> Result<()> {
    let groups = sampler.groups(roots, usize::MAX, progress)?;
    let parts = [(Split::Train, args.train_sets), (Split::Validation, args.validation_sets)];
    let sample =
        PremiseSets::new(loaded, (sampler, args.sampling.split_by), &groups, parts, progress)?;
    progress.end(&loaded.session.warnings);
    file.write(out, |out| sample.write(&mut BufWriter::new(out)))?;
    let [train, validation] = parts.map(|(split, most)| match sample.count(split) {
        count if count < most => format!("{} (all there are)", output::counted(count, "set")),
        count => output::counted(count, "set"),
    });
    output::tell(&format!("wrote {train} for training and {validation} for validation"));
    Ok(())
}
