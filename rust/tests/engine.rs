//! The engine on a real Lake project. These tests need `lake`, and a build of this package.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use interesting_base::progress::{NoProgress, Progress};
use interesting_engine::error::Error;
use interesting_engine::prove::{ProofStatus, ProveOptions, ProveRequest};
use interesting_engine::reward::{RewardOptions, RewardReason, RewardRequest, Screened};
use interesting_engine::score::ScoreRequest;
use interesting_engine::{Engine, EngineOptions, Snapshot};
use interesting_inference::model::Model;
use interesting_predict::estimator::Provider;
use interesting_project::programs::Installation;
use interesting_project::{Location, Modules, ProjectOptions};
use interesting_scoring::facts::Premises;
use interesting_scoring::scores::Column;
use interesting_search::workers::{Limits, Trust};
use tempfile::TempDir;

const SOURCE: &str = "def double (n : Nat) := n + n
theorem double_zero : double 0 = 0 := rfl
";
const MORE: &str = "def triple (n : Nat) := n + n + n
theorem triple_zero : triple 0 = 0 := rfl
";
const OFFLINE: ProveOptions = ProveOptions { seconds: 120, language_model: None, attempts: 0 };

fn build(folder: &Path) {
    assert!(
        Command::new("lake").arg("build").current_dir(folder).output().unwrap().status.success()
    );
}

fn open() -> (TempDir, Engine) {
    let (folder, checkout) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let lakefile = "name = 'a'\ndefaultTargets = ['A']\n[[lean_lib]]\nname = 'A'\n";
    fs::write(folder.path().join("lakefile.toml"), lakefile).unwrap();
    fs::copy(checkout.join("tested-toolchain"), folder.path().join("lean-toolchain")).unwrap();
    fs::write(folder.path().join("A.lean"), SOURCE).unwrap();
    build(folder.path());
    let project = ProjectOptions {
        location: Location::Folder(folder.path().into()),
        installation: Installation { bin: checkout.join(".lake/build/bin"), sources: None },
        modules: Modules::Named(Vec::new()),
        premises: Premises::Cited,
        use_cache: true,
    };
    let engine = Engine::open(
        EngineOptions { project, limits: Limits::SINGLE, trust: Trust::default() },
        &NoProgress,
    );
    (folder, engine.unwrap())
}

fn theorems(snapshot: &Snapshot) -> Vec<String> {
    let mut scores = snapshot.score(&ScoreRequest::default(), &NoProgress).unwrap();
    scores.sort(Column::Name);
    scores.records().map(|record| record.name.to_owned()).collect()
}

fn request(statement: &str) -> ProveRequest {
    ProveRequest { statement: statement.into(), ..ProveRequest::default() }
}

fn status(snapshot: &Snapshot, statement: &str) -> ProofStatus {
    snapshot.prove(&request(statement), OFFLINE, &NoProgress).unwrap().status
}

#[test]
fn refresh_follows_builds_and_leaves_older_snapshots_whole() {
    let (folder, engine) = open();
    let first = engine.snapshot();
    assert!(!engine.refresh(&NoProgress).unwrap());
    assert!(Arc::ptr_eq(&first, &engine.snapshot()));
    assert_eq!(status(&first, "triple 1 = 3"), ProofStatus::Invalid);

    fs::write(folder.path().join("A.lean"), [SOURCE, MORE].concat()).unwrap();
    let stale = engine.refresh(&NoProgress);
    assert!(matches!(stale, Err(Error::Project(error)) if error.needs_build()));
    assert!(Arc::ptr_eq(&first, &engine.snapshot()));

    build(folder.path());
    assert!(engine.refresh(&NoProgress).unwrap());
    assert_eq!(theorems(&engine.snapshot()), ["double_zero", "triple_zero"]);
    assert_eq!(status(&engine.snapshot(), "∀ n, triple n = 3 * n"), ProofStatus::Proved);
    assert_eq!(theorems(&first), ["double_zero"]);
}

#[test]
fn threads_share_one_engine_and_a_cancelled_request_costs_no_other() {
    struct Cancelled;
    impl Progress for Cancelled {
        fn cancelled(&self) -> bool {
            true
        }
    }
    let (_folder, engine) = open();
    let cancelled = engine.snapshot().prove(&request("∀ n, n ≤ double n"), OFFLINE, &Cancelled);
    assert_eq!(cancelled.err().unwrap().to_string(), "cancelled");

    let engine = Arc::new(engine);
    let threads = ["∀ n, double n = 2 * n", "∀ n, double n = n"].map(|statement| {
        let engine = Arc::clone(&engine);
        std::thread::spawn(move || status(&engine.snapshot(), statement))
    });
    let proposal = |statement: &str| RewardRequest {
        response: None,
        statement: Some(statement.into()),
        given: vec!["double_zero".into()],
    };
    let model = Model::open(None, Provider::Embedded).unwrap();
    let proposals = ["double 0 = 0", "double true = 0"].map(proposal);
    let options = RewardOptions { seconds: 120, tests: false };
    let screened = proposals.map(|p| engine.snapshot().screen_proposal(&p, options, &NoProgress));
    let rewards = Screened::rewards(screened.into(), &model, &NoProgress).unwrap();
    let rewards = Vec::from_iter(rewards.into_iter().flatten().map(|r| (r.reason, r.reward)));
    assert_eq!(rewards, [(RewardReason::Restated, 0.0), (RewardReason::Invalid, -0.25)]);
    assert_eq!(threads.map(|t| t.join().unwrap()), [ProofStatus::Proved, ProofStatus::False]);
}
