import Lake
open Lake DSL System

/-- The Leans that a release has an archive of their own for. The release workflow reads this line. -/
def archivedLeans := ["4.34.1", "4.35.0", "4.36.0", "4.37.0-rc1"]

/-- The archive for this Lean and platform. Another Lean's serves too, once Lake has rebuilt a part. -/
def archiveName : String :=
  let lean := if Lean.versionString ∈ archivedLeans then s!"-lean-{Lean.versionString}" else ""
  s!"interesting-{Platform.target}{lean}.tar.gz"

/-- The first minor version of Lean 4 that can build the package. -/
def oldestMinorVersion : Nat := 33

/-- Whether this Lean can build the package. Under one that cannot, this file must still load. -/
def isSupportedLean : Bool := Lean.version.minor ≥ oldestMinorVersion

package interesting where
  version := v!"0.1.0"
  description := "Scores theorems by how short they are to state and how long they are to prove"
  keywords := #["metrics", "mathlib", "theorems"]
  license := "Apache-2.0"
  licenseFiles := #["LICENSE"]
  readmeFile := "README.md"
  versionTags := .startsWith "v"
  -- At a release's tag, Lake takes its archive, and needs no cargo.
  preferReleaseBuild := true
  buildArchive := archiveName
  extraDepTargets := #[`supportedLean]
  srcDir := "lean"
  -- The commands find the native code by its place in the build directory.
  restoreAllArtifacts := true
  leanOptions := #[⟨`autoImplicit, false⟩, ⟨`linter.missingDocs, true⟩]

/-- Fails under a Lean that is too old. Everything else in the package waits for it. -/
target supportedLean : Unit := Job.async do
  unless isSupportedLean do
    error s!"interesting needs Lean 4.{oldestMinorVersion} or later, and this project has \
      {Lean.versionString}: raise its `lean-toolchain`, or remove the `require`."

/-- Fails with the remedy when there is no cargo to run. -/
def requireCargo : JobM Unit := do
  let probe ← (IO.Process.output { cmd := "cargo", args := #["--version"] }).toBaseIO
  unless probe.toOption.any (·.exitCode == 0) do
    error "interesting: its core is written in Rust, and `cargo` does not run here.\n\
      Install Rust 1.94 or later from https://rustup.rs, then build again in a new terminal \
      (or restart the editor)."

/--
Builds once Lean's version is checked, and a release's archive, if there is one, is in place. `map`
restores the job's kind.
-/
def afterRelease {α : Type} [OptDataKind α] (pkg : Package) (build : JobM (Job α)) : FetchM (Job α) :=
  return (← (← pkg.extraDep.fetch).bindM fun _ => setTrace .nil *> build).map id

/--
Removes the binary `path`. Windows lets nobody delete or replace one that is in use, but it may be
moved. So it is moved to a folder that is emptied as far as it can be.
-/
def removeBinary (pkg : Package) (path : FilePath) : IO Unit := do
  unless ← path.pathExists do return
  let folder := pkg.lakeDir / "replaced"
  IO.FS.createDirAll folder
  IO.FS.rename path (folder / s!"{← IO.Process.getPID}-{← IO.monoNanosNow}")
  for old in ← folder.readDir do discard (IO.FS.removeFile old.path).toBaseIO

/--
Has cargo build the `--lib` or the `--bins` of `crate`, as `kind` says, and copies the output of that
name to `path`. It waits for `earlier`, and runs `beforeBuild` if there is anything to do. Cargo is
run after any change to the sources, and decides what to recompile. It works outside `buildDir`, all
of which `lake pack` would archive.
-/
def cargoBuild (pkg : Package) (crate kind : String) (path : FilePath)
    (earlier : Job Unit := .nil) (beforeBuild : JobM Unit := pure ()) : JobM (Job FilePath) := do
  -- The crates hold the models (whose manifests have their hashes), the pages, and Lean sources.
  let files ← #["Cargo.toml", "Cargo.lock", ".cargo/config.toml", "tested-toolchain",
    "models/encoder.json", "models/library.json", "models/model.json", "models/programs.json"].mapM
    fun (file : String) => inputTextFile (pkg.dir / file)
  let dirs ← #["rust", "web/dist", "lean"].mapM
    fun (dir : String) => inputDir (pkg.dir / dir) (text := true) fun _ => true
  (((Job.mixArray files).mix (Job.mixArray dirs)).add earlier).mapM fun _ => do
    addPlatformTrace
    buildFileUnlessUpToDate' path do
      requireCargo
      beforeBuild
      let targetDir := pkg.lakeDir / "cargo"
      proc (quiet := true) {
        cmd := "cargo"
        -- Cargo finds `.cargo/config.toml` from here.
        cwd := pkg.dir
        -- On macOS, Rust's compiler would load Lean's LLVM in place of its own.
        env := #[("DYLD_LIBRARY_PATH", none)]
        args := #["build", "--release", "--locked", kind, "--package", crate,
          "--target-dir", targetDir.toString] }
      createParentDirs path
      -- A running process has the old file mapped: replace it, never write into it.
      let fresh := path.addExtension s!"{← IO.Process.getPID}"
      IO.FS.writeBinFile fresh (← IO.FS.readBinFile (targetDir / "release" / path.fileName.getD ""))
      let everyone : IO.AccessRight := { read := true, execution := true }
      IO.setAccessRights fresh
        { user := { everyone with write := true }, group := everyone, other := everyone }
      if Platform.isWindows then removeBinary pkg path
      IO.FS.rename fresh path
    return path

/-- The file of the `predictor` target. -/
def predictorFile (pkg : Package) : FilePath :=
  (pkg.binDir / "interesting-predict").addExtension FilePath.exeExtension

/-- The library that the first command in a Lean file loads. -/
target editor pkg : Dynlib := afterRelease pkg do
  let name := "interesting_editor"
  -- The library takes a predictor that exists to be up to date, and has Lake build a missing one.
  let job ← cargoBuild pkg "interesting-editor" "--lib" (pkg.sharedLibDir / nameToSharedLib name)
    (beforeBuild := removeBinary pkg (predictorFile pkg))
  return job.map ({ path := ·, name })

/-- The process that runs the model for the editor, which has it built when it is first needed. -/
@[default_target]
target predictor pkg : FilePath := afterRelease pkg do
  cargoBuild pkg "interesting-inference" "--bins" (predictorFile pkg)
    ((← editor.fetch).map fun _ => ())

/-- The library behind the command line. It comes last, since cargo runs one build at a time. -/
target core pkg : Dynlib := afterRelease pkg do
  let name := "interesting_core"
  let job ← cargoBuild pkg "interesting" "--lib" (pkg.sharedLibDir / nameToSharedLib name)
    ((← predictor.fetch).map fun _ => ())
  return job.map ({ path := ·, name })

/-- Compiles `c/NAME.c`, which holds the C function behind an `@[extern]` declaration. -/
def shim (pkg : Package) (name : String) : FetchM (Job FilePath) := afterRelease pkg do
  let header ← inputTextFile (pkg.dir / "include" / "interesting.h")
  let source ← inputTextFile (pkg.dir / "c" / s!"{name}.c")
  buildLeanO (pkg.irDir / s!"{name}.o") (header.zipWith (fun _ source => source) source)
    #["-I", (pkg.dir / "include").toString] #["-fPIC", "-O2"]

/-- The C function behind `Interesting.Native`. -/
target editorShim pkg : FilePath := shim pkg "editor"

/-- The C function behind `Interesting.Main`. -/
target mainShim pkg : FilePath := shim pkg "main"

/-- Lets the program find its Rust library without an environment variable. -/
def rpathArgs : Array String :=
  if Platform.isWindows then #[]
  else if Platform.isOSX then #["-Wl,-rpath,@loader_path/../lib"]
  else #["-Wl,-rpath,$ORIGIN/../lib", "-Wl,--allow-shlib-undefined"]

meta if isSupportedLean then
/-- The toolchain's shared libraries. -/
def leanLibraries (lean : LeanInstall) : Array Dynlib := lean.sharedDynlibs
else
/-- An older Lake cannot name the toolchain's shared libraries, and nothing is built with it. -/
def leanLibraries (_ : LeanInstall) : Array Dynlib := #[]

/-- What `lean_exe` links on Windows: the manifest without which a path must be ASCII. -/
def manifestArgs : Array String :=
  if Platform.isWindows then #["-Wl,--whole-archive", "-lleanmanifest", "-Wl,--no-whole-archive"]
  else #[]

/-- A `lean_exe` would hold a 100 MB copy of Lean; this links to the toolchain's library instead. -/
def tool (pkg : Package) (main : Lean.Name) (name : String) : FetchM (Job FilePath) := afterRelease pkg do
  let some root := pkg.findModule? main | error s!"interesting: the module `{main}` is missing"
  let modules := (← (← root.transImports.fetch).await).push root
  let objects ← modules.mapM (·.oExport.fetch)
  let file := (pkg.binDir / name).addExtension FilePath.exeExtension
  buildLeanExe file objects ((leanLibraries (← getLeanInstall)).map .pure)
    (traceArgs := manifestArgs) (sharedLean := true)

/-- The process that reads `.olean` files. -/
target extractor pkg : FilePath := tool pkg `Interesting.Extractor "interesting-extract"

/-- The process that searches for conjectures and proofs. -/
target searcher pkg : FilePath := tool pkg `Interesting.Searcher "interesting-search"

input_file widget where
  path := "web/dist/widget.js"
  text := true

input_file suggestionsWidget where
  path := "web/dist/suggestions.js"
  text := true

@[default_target]
lean_lib Interesting where
  needs := #[editor, extractor, searcher, widget, suggestionsWidget]
  -- Lean interprets the commands. Their C is compiled only to link a user's executable.
  moreLeancArgs := #["-O0"]

-- Of two libraries that could hold a module, Lake picks the later one.
lean_lib Interesting.Native where
  precompileModules := true
  moreLinkObjs := #[editorShim]

-- At Lake's `-O3`, compiling C would be much of a user's first build.
lean_lib Interesting.Compat where
  moreLeancArgs := #["-O1"]

lean_lib Interesting.Extract

lean_lib Interesting.Search where
  globs := #[.submodules `Interesting.Base, .andSubmodules `Interesting.Guard,
    .submodules `Interesting.Eval, .andSubmodules `Interesting.Test,
    .andSubmodules `Interesting.Prove, .andSubmodules `Interesting.Explore,
    .andSubmodules `Interesting.Search]
  moreLeancArgs := #["-O1"]

/-- Has Lake load the three libraries above as native code. -/
lean_lib Interesting.Precompiled where
  precompileModules := true

-- The two programs' own code only passes requests on, so its speed does not matter.
lean_lib Interesting.Extractor where
  moreLeancArgs := #["-O0"]

lean_lib Interesting.Searcher where
  globs := #[.one `Interesting.Searcher, .submodules `Interesting.Worker]
  moreLeancArgs := #["-O0"]

@[default_target]
lean_exe interesting where
  root := `Interesting.Main
  needs := #[extractor, searcher]
  moreLinkObjs := #[mainShim]
  moreLinkLibs := #[core]
  moreLinkArgs := rpathArgs

/-- `lake test`. Lake would replay old messages after a change to the core, but for `needs`. -/
@[test_driver]
lean_lib InterestingTest where
  srcDir := "../tests/lean"
  globs := #[.submodules `InterestingTest]
  needs := #[editor, predictor]
  leanOptions := #[⟨`linter.missingDocs, false⟩]

/--
Scores the theorems of this project: `lake run interesting/score [ARGS…]`.
It takes the arguments of `lake exe interesting score`.
-/
script score args do
  exe `interesting ("score" :: args).toArray
