//! `interesting calibrate`: fits the model's estimates to the exact labels of a library.

use std::io::Write;
use std::path::PathBuf;

use interesting_base::atomic;
use interesting_base::error::at_path;
use interesting_base::text::counted;
use interesting_predict::correction::{LIBRARY_FILE, PROGRAMS_FILE, calibration_folder};
use interesting_research::dataset::{Sampler, Unit};
use interesting_research::evaluation::{Calibration, calibrate, calibration_queries};

use crate::error::{Error, Result};
use crate::host::Host;
use crate::options::{Inference, Modules, Sampling};
use crate::progress::ProgressBar;

#[derive(clap::Args)]
#[command(mut_arg("split_by", |arg| arg.default_value("module")))]
#[command(mut_arg("groups", |arg| arg.default_value("8000")))]
pub struct Args {
    #[command(flatten)]
    modules: Modules,
    #[command(flatten)]
    sampling: Sampling,
    #[command(flatten)]
    inference: Inference,
    /// Store the result with the model in FOLDER, for all who use that model, and not in the cache
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
    /// Fit the estimates for laws about new programs: take each theorem as the first of its file
    #[arg(long, requires = "into", conflicts_with_all = ["groups", "split_by"])]
    first_laws: bool,
}

pub fn run(args: &Args, host: Host, out: &mut impl Write) -> Result<()> {
    let (model, progress) = (args.inference.open()?, &ProgressBar::new());
    let snapshot = host.open(args.modules.load(), progress)?;
    let (project, &Sampling { split_by, seed, groups }) = (snapshot.project(), &args.sampling);
    let path = match &args.into {
        Some(folder) => folder.join(if args.first_laws { PROGRAMS_FILE } else { LIBRARY_FILE }),
        None => calibration_folder(project).ok_or(Error::NoCache)?.join(model.calibration_file()),
    };
    let sampler = Sampler { library: project.library(), seed };
    let targets = sampler.targets(&project.chosen);
    let (training, unit) = if args.first_laws {
        (sampler.first_laws(&targets), Unit::Module)
    } else {
        (calibration_queries(&model, sampler, &targets, |_| false, groups, progress)?, split_by)
    };
    let Calibration { correction, labels } =
        calibrate(&model, sampler, &project.statement_store(), &training, unit, progress)?;
    let write = |file: &mut std::fs::File| file.write_all(&serde_json::to_vec(&correction)?);
    atomic::replace(&path, write).map_err(at_path(&path))?;
    progress.end(&project.warnings);
    let users = match args.into {
        Some(_) => format!("Wrote {}.", path.display()),
        None => "Predictions in this project now use them, in the editor too.".into(),
    };
    Ok(writeln!(out, "Calibrated on {}. {users}", counted(labels, "exact label"))?)
}
