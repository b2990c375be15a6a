//! `interesting dataset`: premise-expansion data.

use std::io::{BufWriter, Write};

use super::model_args::Dataset;
use super::{loading, output};
use crate::dataset::{Sampler, jsonl, tensors};
use crate::error::{Error, Result};
use crate::project::Workspace;
use crate::statements::Shelf;

pub fn run(args: &Dataset, out: &mut impl Write) -> Result<()> {
    loading::with(&Workspace::discover()?, &args.modules.loading(), |loaded, progress| {
        let sampler = Sampler { library: loaded.library, seed: args.sampling.seed };
        let (targets, most) = (sampler.targets(&loaded.chosen), args.sampling.groups);
        if let Some(folder) = &args.tensors {
            let shelf = Shelf::new(loaded.library, |module| loaded.statements(module));
            return tensors::write(folder, (sampler, &shelf), &targets, most, progress);
        }
        let groups = sampler.groups(&targets, most, progress)?;
        if groups.is_empty() {
            return Err(Error::TooFew("finished proof that cites a lemma"));
        }
        let text = jsonl::Text::new(loaded, &groups, progress)?;
        progress.end(&loaded.session.warnings);
        let unit = args.sampling.split_by;
        output::deliver(&args.out, out, |out| text.write(sampler, unit, &mut BufWriter::new(out)))?;
        let limit = if groups.len() == most { ", the limit that `--groups` sets" } else { "" };
        output::tell(&format!(
            "wrote {} of six rows{limit}",
            output::counted(groups.len(), "group")
        ));
        Ok(())
    })
}
