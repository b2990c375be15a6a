//! Lets macOS find the library by the `rpath` of whatever links to it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "macos") {
        println!("cargo::rustc-link-arg=-Wl,-install_name,@rpath/libinteresting_editor.dylib");
    }
}
