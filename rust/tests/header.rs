//! Checks that the committed C header matches cbindgen's output. `make header` regenerates it.

#[test]
fn header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let builder = cbindgen::Builder::new()
        .with_config(config)
        .with_src("rust/core/lib.rs")
        .with_src("rust/editor/src/ffi.rs");
    let bindings = builder.generate().unwrap();
    if std::env::var_os("INTERESTING_WRITE_HEADER").is_some() {
        bindings.write_to_file("include/interesting.h");
    }
    let mut fresh = Vec::new();
    bindings.write(&mut fresh);
    let committed = std::fs::read_to_string("include/interesting.h").unwrap();
    assert_eq!(committed, String::from_utf8(fresh).unwrap(), "run `make header`");
}
