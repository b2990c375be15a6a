//! The tools, with one file for each.

mod explain;
mod find;
mod highlights;
mod prove;
mod resources;
mod sorries;
mod steps;
mod suggest;
mod test;
mod tool;

pub use resources::Resources;
pub use tool::Tool;

/// All tools, in the order in which a client lists them.
pub fn all() -> Vec<Tool> {
    vec![
        Tool::of::<test::Test>(),
        Tool::of::<prove::Prove>(),
        Tool::of::<suggest::Suggest>(),
        Tool::of::<sorries::Sorries>(),
        Tool::of::<highlights::Highlights>(),
        Tool::of::<explain::Explain>(),
        Tool::of::<find::Find>(),
    ]
}
