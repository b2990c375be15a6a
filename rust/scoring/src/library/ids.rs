//! The numbers by which a library identifies constants, modules and packages.

/// A constant's number in a library.
pub type Node = u32;

/// A module's number in a library.
pub type ModuleId = u32;

/// A number that the modules of one package share.
pub type PackageId = u32;

/// The project's own package. Only in its proofs is it known what automation has found.
pub const OWN_PACKAGE: PackageId = 0;

/// The result of resolving a name that no module declares.
pub const UNRESOLVED: Node = Node::MAX;
