//! `libinteresting_core`: the command line as a C function, which `lake exe interesting` calls.
//! The library exports the editor's C functions too, so it has all that `interesting.h` declares.
#![allow(unsafe_code, reason = "this is the C boundary")]

pub use interesting_editor::ffi::{interesting_call, interesting_free};

/// The path and the text of each file of the Lean programs, which `build.rs` lists.
const LEAN_SOURCES: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/lean_sources.rs"));

/// Runs the command line with `args`, and returns its exit code.
pub fn run<'a>(args: impl Iterator<Item = &'a str>) -> u8 {
    interesting_cli::main(&Vec::from_iter(args), LEAN_SOURCES)
}

/// Runs the command line, and returns its exit code. `args` holds the arguments after the
/// program's name in UTF-8, each followed by a zero byte.
///
/// # Safety
/// `args` is not null, and points at `len` readable bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn interesting_main(args: *const u8, len: usize) -> u8 {
    // SAFETY: the caller's promise.
    let args = String::from_utf8_lossy(unsafe { std::slice::from_raw_parts(args, len) });
    std::panic::catch_unwind(|| run(args.split_terminator('\0'))).unwrap_or(1)
}

/// Releases ONNX Runtime, if `interesting_main` has loaded it. Call this before the process exits.
/// After it, only the built-in engine runs models.
#[unsafe(no_mangle)]
pub extern "C" fn interesting_shutdown() {
    interesting_cli::release_environment();
}
