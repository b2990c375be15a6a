//! The part of a library that can be seen from one place.

use interesting_scoring::library::ModuleId;
use interesting_scoring::lookup::Scope;
use interesting_scoring::scores::Users;

/// What can be seen after importing some modules, or at the end of an open file. The other modules
/// of this crate add the requests that are the same in both places.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// Where names are looked up. Its preferred modules are those that a request is about.
    pub scope: Scope<'a>,
    /// The modules whose theorems count.
    pub counted: &'a [ModuleId],
    /// The users of each constant among those theorems.
    pub users: &'a Users,
}
