//! The third stage of a round: a language model proves or repairs the candidates that the built-in
//! prover has left open.

use interesting_base::parallel::in_parallel;
use interesting_llm::chat::{Client, Repair, check_marginal_repair};
use interesting_predict::Conjecture;
use interesting_search::language_model::{ModelError, Task};
use interesting_search::workers::Workers;
use interesting_search::{
    ModelProver, PromptContext, ProofChecker, Proved, Reason, Screener, Standard, Theorem,
    VERIFY_SECONDS, Verified,
};

use super::options::Part;
use super::run::{Candidate, Proof, Status};
use super::state::Discovery;
use super::theory::Theory;
use crate::error::Result;

/// The maximum number of the current round's theorems in the prompt for one statement.
const MAX_LEMMAS_SHOWN: usize = 20;

/// The result of checking a repaired statement and its proof.
enum RepairOutcome {
    /// The repair passes every check. `key` is the hash of the new statement.
    Accepted { proved: Proved, key: u64 },
    /// The repair fails a check, for this reason.
    Rejected(String),
}

/// Has the language model try each open candidate of the current round, and saves each result.
pub fn prove_remaining(discovery: &Discovery) -> Result<()> {
    let Some(client) = discovery.model_for(Part::Prove).or(discovery.model_for(Part::Repair))
    else {
        return Ok(());
    };
    let candidates = discovery.run().rounds.last().map(|round| round.candidates.clone());
    let mut open = Vec::from_iter(candidates.into_iter().flatten().enumerate());
    open.retain(|(_, candidate)| candidate.status == Status::Open);
    if open.is_empty() {
        return Ok(());
    }
    // The built-in prover names the candidates, unless it stopped too early.
    let round_number = discovery.run().rounds.len();
    for (index, candidate) in open.iter_mut().filter(|(_, candidate)| candidate.name.is_empty()) {
        candidate.name = format!("discovered_{round_number}_{index}");
    }
    open.sort_by_key(|(_, candidate)| (candidate.guess, candidate.cost));
    let pool = discovery.worker_pool(&[])?;
    let workers = pool.workers(discovery.progress);
    discovery.progress.stage("Proving with the language model", open.len());
    in_parallel(client.parallel(), &open, |(index, candidate)| {
        let mut candidate = prove_or_repair(discovery, &workers, client, candidate.clone())?;
        discovery.progress.step();
        discovery.update_round(|round| {
            // Two statements can be repaired into the same one.
            let duplicate =
                round.candidates.iter().find(|c| c.proof.is_some() && c.key == candidate.key);
            if let Some(duplicate) = duplicate {
                candidate.drop_for(Reason::Redundant, &duplicate.name);
            }
            round.candidates[*index] = candidate;
        })
    })
    .map(drop)
}

/// Has the language model prove `candidate`, or else repair it. The candidate stays open if the
/// model gives no usable answer.
fn prove_or_repair(
    discovery: &Discovery,
    workers: &Workers,
    client: &Client,
    mut candidate: Candidate,
) -> Result<Candidate> {
    let context = prompt_context(discovery, workers, &candidate)?;
    let statement = candidate.statement.clone();
    let (name, signature) = (candidate.name.clone(), workers.signature(&statement)?);
    let checker = ProofChecker {
        workers,
        theorem: Theorem { name: &name, statement: &statement, trusted: true },
        signature: &signature,
        standard: Standard::Strict,
        seconds: VERIFY_SECONDS,
    };
    let task = Task { library: context.excerpt(), statement: &statement, file: &checker.file() };
    let mut failed = Vec::new();
    if discovery.model_for(Part::Prove).is_some() {
        let prover = ModelProver { checker, model: client, attempts: discovery.options.attempts };
        let attempts = prover.prove(task.library)?;
        let errors = attempts.unusable.into_iter().map(ModelError::Unusable);
        for error in errors.chain(attempts.stopped) {
            candidate.detail = format!("the language model gave no proof: {error}");
            discovery.usable_answer::<()>(Err(error))?;
        }
        if let Some(Proved { proof, verified }) = attempts.proved {
            record_proof(&mut candidate, proof, verified, None);
            return Ok(candidate);
        }
        failed = attempts.failed;
    }
    if let Some(last) = failed.last() {
        (candidate.status, candidate.detail) = (Status::Unproved, last.errors.clone());
    }
    let Some(client) = discovery.model_for(Part::Repair) else { return Ok(candidate) };
    let answer = client.repair(&task, &failed, discovery.progress);
    let Some(mut repair) = discovery.usable_answer(answer)? else { return Ok(candidate) };
    repair.statement = workers.proposition(&repair.statement)?;
    match check_repair(discovery, workers, &candidate, &repair)? {
        RepairOutcome::Accepted { proved: Proved { proof, verified }, key } => {
            candidate.key = key;
            let new_statement = Some(repair.statement).filter(|new| *new != statement);
            record_proof(&mut candidate, proof, verified, new_statement);
        }
        RepairOutcome::Rejected(why) => {
            candidate.status = Status::Unproved;
            candidate.detail = format!("a repair was refused: {why}");
        }
    }
    Ok(candidate)
}

/// What the model is shown with `candidate`: its functions, the current round's theorems about
/// only those functions, and the premises of its context.
fn prompt_context(
    discovery: &Discovery,
    workers: &Workers,
    candidate: &Candidate,
) -> Result<PromptContext> {
    let mut names = candidate.functions.clone();
    if let Some(round) = discovery.run().rounds.last() {
        let is_related =
            |other: &&Candidate| other.functions.iter().all(|f| candidate.functions.contains(f));
        // The workers lack the theorems that the model has proved since they started.
        let lemmas = round.proved().filter(is_related).take(MAX_LEMMAS_SHOWN);
        names.extend(lemmas.map(|lemma| lemma.name.clone()));
        names.extend_from_slice(&round.contexts[candidate.context].premises);
    }
    let names = Vec::from_iter(names.iter().map(String::as_str));
    Ok(workers.prompt_context(&names, candidate.functions.len())?)
}

/// Checks a repair of `candidate`, as in the paper's appendix C.2.1.
fn check_repair(
    discovery: &Discovery,
    workers: &Workers,
    candidate: &Candidate,
    Repair { statement, proof }: &Repair,
) -> Result<RepairOutcome> {
    use RepairOutcome::{Accepted, Rejected};
    if let Err(why) = check_marginal_repair(&candidate.statement, statement) {
        return Ok(Rejected(why));
    }
    let seed = discovery.run().settings.seed;
    let lemmas = Theory::of(&discovery.run()).names();
    let screener = Screener { workers, functions: &candidate.functions, lemmas: &lemmas, seed };
    let finding = match screener.screen(statement)? {
        Ok(finding) => finding,
        Err(dropped) => {
            return Ok(Rejected(format!("it is {}", Status::Dropped(dropped.reason).name())));
        }
    };
    let duplicate = discovery.library_context.duplicate(&finding.encoded, discovery.progress)?;
    if let Some(theorem) = duplicate {
        return Ok(Rejected(format!("it is {theorem}")));
    }
    let theorem = Theorem { name: &candidate.name, statement, trusted: false };
    let (signature, standard) = (&workers.signature(statement)?, Standard::Strict);
    let checker = ProofChecker { workers, theorem, signature, standard, seconds: VERIFY_SECONDS };
    Ok(match checker.check_given(proof, None)? {
        Ok(proved) => Accepted { proved, key: finding.key },
        Err(failed) => Rejected(failed.rejection.detail),
    })
}

/// Marks `candidate` as proved by `text`. After a repair, `new_statement` replaces its statement.
fn record_proof(
    candidate: &mut Candidate,
    text: String,
    Verified { declaration, cites, .. }: Verified,
    new_statement: Option<String>,
) {
    let repaired_from = new_statement.map(|new| std::mem::replace(&mut candidate.statement, new));
    let (prover, statement_length) = ("model".into(), Conjecture::length(&candidate.statement));
    candidate.proof =
        Some(Proof { declaration, text, prover, cites, statement_length, repaired_from });
    candidate.status = Status::Proved;
    candidate.detail.clear();
}
