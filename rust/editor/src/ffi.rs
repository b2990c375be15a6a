//! The C functions that Lean's commands call. Bytes go in and bytes come out, so Rust never touches
//! a Lean object. No panic gets past these functions.
#![allow(unsafe_code, reason = "this is the C boundary")]

use interesting_base::error::catch_panic;
use serde_json::json;

use crate::message;

/// Bytes that belong to the library. Give them back with `interesting_free`.
#[repr(C)]
pub struct InterestingBytes {
    /// The first byte.
    pub data: *mut u8,
    /// The number of bytes.
    pub len: usize,
}

/// Answers a message from this package's Lean code. The messages are internal, and change freely.
///
/// # Safety
/// `message` is not null, and points at `len` readable bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn interesting_call(message: *const u8, len: usize) -> InterestingBytes {
    // SAFETY: the caller's promise.
    let message = unsafe { std::slice::from_raw_parts(message, len) };
    let reply = catch_panic(|| message::answer(message))
        .unwrap_or_else(|error| json!({ "error": error.message() }));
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
