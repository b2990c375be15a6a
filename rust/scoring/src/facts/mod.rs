//! What one module contributes to the scores. Facts depend on that module's own files alone: other
//! constants are referred to by key, and resolved when the modules are linked.

mod assemble;
mod authorship;
mod declaration;
mod key;
mod module;
mod premises;
pub mod wire;

pub use assemble::{Text, assemble};
pub use authorship::TRANSLATORS;
pub use declaration::{Declaration, Flags, Role};
pub use key::{Key, text_key, user_name};
pub use module::{Facts, Translation};
pub use premises::Premises;
