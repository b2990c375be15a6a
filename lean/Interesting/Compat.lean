module

public import Interesting.Compat.Commands
public import Interesting.Compat.Declarations
public import Interesting.Compat.Entries
public import Interesting.Compat.InfoTrees
public import Interesting.Compat.Modules
public import Interesting.Compat.Process
public import Interesting.Compat.References
public import Interesting.Compat.Server
public import Interesting.Compat.Snapshots
public import Interesting.Compat.Syntax

/-!
All use of Lean's internals, with one file for each subject. A port to another Lean starts here.

This module is the root of a shared library. Other modules import only the subjects that they need.
-/
