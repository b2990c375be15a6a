//! The numbers by which a library identifies constants and modules.

/// A constant's number in a library.
pub type Node = u32;

/// A module's number in a library.
pub type ModuleId = u32;

/// The result of resolving a name that no module declares.
pub const UNRESOLVED: Node = Node::MAX;
