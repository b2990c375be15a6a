//! The C functions that Lean calls, and all other `unsafe` code. Bytes go in and bytes come out, so
//! Rust never touches a Lean object. No panic gets past these functions.
#![allow(unsafe_code)]

mod mapping;

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::error::{Error, Result};
pub use mapping::Mapping;

/// Bytes that belong to the core. Give them back with `interesting_free`.
#[repr(C)]
pub struct InterestingBytes {
    /// The first of them.
    pub data: *mut u8,
    /// How many there are.
    pub len: usize,
}

/// Runs `work`, and turns a panic in it into an error.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Error::Internal(text.into()))
    })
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
    guarded(|| Ok(crate::cli::main(args.split_terminator('\0')))).unwrap_or(1)
}

/// Answers a message from this package's Lean code. The messages are internal, and change freely.
///
/// # Safety
/// `message` is not null, and points at `len` readable bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn interesting_call(message: *const u8, len: usize) -> InterestingBytes {
    // SAFETY: the caller's promise.
    let message = unsafe { std::slice::from_raw_parts(message, len) };
    let reply = guarded(|| crate::editor::call(message)).unwrap_or_else(crate::editor::failure);
    let reply = Box::into_raw(reply.to_string().into_bytes().into_boxed_slice());
    InterestingBytes { data: reply.cast(), len: reply.len() }
}

/// Frees what `interesting_call` returned.
///
/// # Safety
/// `bytes` came from `interesting_call`, and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn interesting_free(bytes: InterestingBytes) {
    // SAFETY: this is the box that `interesting_call` gave up.
    drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(bytes.data, bytes.len)) });
}
