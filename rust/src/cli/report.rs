//! `interesting report`: one HTML page.

use std::io::Write;

use super::destination::{Destination, FileKind};
use super::progress::Progress;
use super::scoring::{self, Scored};
use super::{args, output};
use crate::error::Result;
use crate::report::{Report, Subject};
use crate::scores::{self, Column};

pub fn run(args: &args::Report, out: &mut impl Write) -> Result<()> {
    let page = Destination::new("--out", &args.out, FileKind::Html, &[])?;
    scoring::with(&args.scoring, |Scored { loaded, given, mut scores, population, setting }| {
        scores::rank(loaded.library, &mut scores, Column::Interestingness);
        let (given, population) = (&given, &population);
        let deprecated = args.scoring.loading.deprecated;
        let subject = Subject { loaded, given, scores, population, deprecated };
        let report =
            Report::new(subject, setting.describe(), args.source_url.as_deref(), &Progress::new())?;
        page.write(out, |out| report.write(out))?;
        if !page.is_stdout() {
            output::tell(&format!("wrote the {} to {}", setting.describe(), args.out.display()));
        }
        Ok(())
    })
}
