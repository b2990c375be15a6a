// Adapts the command line's C function to Lean's calling convention.
#include <lean/lean.h>

#include "interesting.h"

LEAN_EXPORT lean_obj_res interesting_lean_main(b_lean_obj_arg args) {
    uint8_t code = interesting_main(lean_sarray_cptr(args), lean_sarray_size(args));
    interesting_shutdown();
    return lean_io_result_mk_ok(lean_box(code));
}
