module

import Interesting.Search

/-!
Makes Lake load the search, and the layers under it, as native code.

Only this module's library sets `precompileModules`, and Lake loads the libraries that it imports
with it. If those set the option themselves, Lake would link a shared library for each of their
modules, and each module would wait for the C compiler to finish its imports.
-/
