// Adapts the editor's C functions to Lean's calling convention, most of which is inline in lean.h.
// elan's compiler has no C library headers, so this file includes none.
#include <lean/lean.h>

#include "interesting.h"

LEAN_EXPORT lean_obj_res interesting_lean_call(b_lean_obj_arg message) {
    InterestingBytes reply = interesting_call(lean_sarray_cptr(message), lean_sarray_size(message));
    lean_obj_res text = lean_mk_string_from_bytes((char const *)reply.data, reply.len);
    interesting_free(reply);
    return lean_io_result_mk_ok(text);
}
