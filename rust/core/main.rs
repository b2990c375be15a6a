//! `interesting` with no Lean of its own, for `cargo install`. It reads projects with theirs.

use std::process::ExitCode;

fn main() -> ExitCode {
    let args = std::env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned());
    let code = interesting_core::run(Vec::from_iter(args).iter().map(String::as_str));
    interesting_core::interesting_shutdown();
    code.into()
}
