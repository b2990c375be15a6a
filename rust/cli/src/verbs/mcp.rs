//! `interesting mcp`: serves a coding agent on the standard input and output.

use interesting_mcp::ServerOptions;
use interesting_project::Location;

use crate::error::Result;
use crate::host::{Host, Load};
use crate::options::{Limits, Modules, Trust};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    modules: Modules,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    trust: Trust,
}

/// Serves until the standard input ends.
pub fn run(args: &Args, host: Host) -> Result<()> {
    let Load { modules, use_cache, limits, trust, .. } =
        args.trust.apply(args.limits.apply(args.modules.load()));
    let (location, installation) = (Location::of_this_process()?, host.installation()?);
    Ok(interesting_mcp::serve(ServerOptions {
        location,
        installation,
        modules,
        use_cache,
        limits,
        trust,
    })?)
}
