// Made by cbindgen from the Rust source. Do not edit: run `make header`.

#ifndef INTERESTING_H
#define INTERESTING_H

#include <stddef.h>
#include <stdint.h>

// Bytes that belong to the library. Give them back with `interesting_free`.
typedef struct InterestingBytes {
  // The first byte.
  uint8_t *data;
  // The number of bytes.
  size_t len;
} InterestingBytes;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Runs the command line, and returns its exit code. `args` holds the arguments after the
// program's name in UTF-8, each followed by a zero byte.
//
// # Safety
// `args` is not null, and points at `len` readable bytes.
uint8_t interesting_main(const uint8_t *args, size_t len);

// Releases ONNX Runtime, if `interesting_main` has loaded it. Call this before the process exits.
// After it, only the built-in engine runs models.
void interesting_shutdown(void);

// Answers a message from this package's Lean code. The messages are internal, and change freely.
//
// # Safety
// `message` is not null, and points at `len` readable bytes.
struct InterestingBytes interesting_call(const uint8_t *message, size_t len);

// Frees what `interesting_call` returned.
//
// # Safety
// `bytes` came from `interesting_call`, and is not used again.
void interesting_free(struct InterestingBytes bytes);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* INTERESTING_H */
