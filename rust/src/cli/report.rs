//! `interesting report`: one HTML page.

use std::io::Write;

use super::progress::Progress;
use super::scoring::{self, Scored};
use super::{args, output};
use crate::atomic;
use crate::error::{Error, Result};
use crate::report::{Report, Subject};
use crate::scores::{self, Column};

pub fn run(args: &args::Report, out: &mut impl Write) -> Result<()> {
    scoring::with(&args.scoring, |Scored { loaded, given, mut scores, population, setting }| {
        scores::rank(loaded.library, &mut scores, Column::Interestingness);
        let (given, population) = (&given, &population);
        let deprecated = args.scoring.loading.deprecated;
        let subject = Subject { loaded, given, scores, population, deprecated };
        let report =
            Report::new(subject, setting.describe(), args.source_url.as_deref(), &Progress::new())?;
        if args.out.as_os_str() == "-" {
            return Ok(report.write(out)?);
        }
        let path = std::path::absolute(&args.out).map_err(Error::at(&args.out))?;
        atomic::write(&path, |file| report.write(file)).map_err(Error::at(&args.out))?;
        output::tell(&format!("wrote the {} to {}", setting.describe(), args.out.display()));
        Ok(())
    })
}
