// Adapts the editor's C functions to Lean's calling convention, most of which is inline in lean.h.
// elan's compiler has no C library headers, so this file includes none.
#include <lean/lean.h>

#include "interesting.h"

// `call` and `release` are the `Lean.Dynlib.Symbol`s of `interesting_call` and `interesting_free`.
LEAN_EXPORT lean_obj_res interesting_lean_call(b_lean_obj_arg library, b_lean_obj_arg call,
                                               b_lean_obj_arg release, b_lean_obj_arg message) {
    (void)library;
    __typeof__(interesting_call) *answer = lean_get_external_data(call);
    __typeof__(interesting_free) *give_back = lean_get_external_data(release);
    InterestingBytes reply = answer(lean_sarray_cptr(message), lean_sarray_size(message));
    lean_obj_res text = lean_mk_string_from_bytes((char const *)reply.data, reply.len);
    give_back(reply);
    return lean_io_result_mk_ok(text);
}
