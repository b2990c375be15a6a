//! Has a language model prove or repair what the built-in prover has left open.

use interesting_base::parallel::in_parallel;
use interesting_llm::chat::{Client, Repair, is_marginal};
use interesting_predict::Conjecture;
use interesting_search::language_model::{Attempt, Task};
use interesting_search::workers::Workers;
use interesting_search::{
    ModelProver, PromptContext, Reason, Screener, Theorem, VERIFY_SECONDS, Verified,
};

use super::rounds::{Discovery, Part};
use super::run::{Candidate, Fate, Proof};
use super::theory::Theory;
use crate::error::Result;

/// How many theorems of its own round the model is shown for a statement.
const LEMMAS: usize = 20;

fn accept(candidate: &mut Candidate, text: String, verified: Verified, repaired: Option<String>) {
    let Verified { declaration, cites } = verified;
    let repaired_from = repaired.map(|new| std::mem::replace(&mut candidate.statement, new));
    let (prover, statement_length) = ("model".into(), Conjecture::length(&candidate.statement));
    candidate.proof =
        Some(Proof { declaration, text, prover, cites, statement_length, repaired_from });
    candidate.fate = Fate::Proved;
    candidate.detail.clear();
}

impl Discovery<'_> {
    fn brief(&self, workers: &Workers, candidate: &Candidate) -> Result<PromptContext> {
        let mut names = candidate.functions.clone();
        if let Some(round) = self.run().rounds.last() {
            let is_near =
                |c: &&Candidate| c.functions.iter().all(|f| candidate.functions.contains(f));
            // The workers do not know what the model has proved since they started.
            let proved = round.candidates.iter().filter(|c| c.proof.is_some()).filter(is_near);
            names.extend(proved.take(LEMMAS).map(|lemma| lemma.name.clone()));
            names.extend_from_slice(&round.contexts[candidate.context].premises);
        }
        let names = Vec::from_iter(names.iter().map(String::as_str));
        Ok(workers.prompt_context(&names, candidate.functions.len())?)
    }

    /// The checks of the paper's appendix C.2.1. It gives the theorem and its key, or why it fails one.
    fn check_repair(
        &self,
        workers: &Workers,
        candidate: &Candidate,
        Repair { statement, proof }: &Repair,
    ) -> Result<std::result::Result<(Verified, u64), String>> {
        if let Err(why) = is_marginal(&candidate.statement, statement) {
            return Ok(Err(why));
        }
        let seed = self.run().settings.seed;
        let lemmas = Theory::of(&self.run()).names();
        let screener = Screener { workers, functions: &candidate.functions, lemmas: &lemmas, seed };
        let finding = match screener.screen(statement)? {
            Ok(finding) => finding,
            Err(dropped) => {
                return Ok(Err(format!("it is {}", Fate::Dropped(dropped.reason).name())));
            }
        };
        if let Some(theorem) = self.library_context.duplicate(&finding.encoded, self.progress)? {
            return Ok(Err(format!("it is {theorem}")));
        }
        let verified = workers.verify(
            Theorem { name: &candidate.name, statement, trusted: false },
            proof,
            VERIFY_SECONDS,
        )?;
        Ok(verified.map(|verified| (verified, finding.key)).map_err(|refusal| refusal.detail))
    }

    /// What becomes of `candidate`. It stays open if the model was not heard at all.
    fn attack(
        &self,
        (workers, client): (&Workers, &Client),
        mut candidate: Candidate,
    ) -> Result<Candidate> {
        let (brief, statement) = (self.brief(workers, &candidate)?, candidate.statement.clone());
        let task = Task { library: brief.excerpt(), statement: &statement };
        let mut failed = Vec::<Attempt>::new();
        if self.model(Part::Prove).is_some() {
            let prover = ModelProver { workers, model: client, attempts: self.effort.attempts };
            let theorem = Theorem { name: &candidate.name, statement: &statement, trusted: true };
            let found = prover.prove(theorem, task.library, &mut failed)?;
            if let Some((text, verified)) = self.heard(found)?.flatten() {
                accept(&mut candidate, text, verified, None);
                return Ok(candidate);
            }
        }
        if let Some(last) = failed.last() {
            (candidate.fate, candidate.detail) = (Fate::Unproved, last.errors.clone());
        }
        let repair =
            self.model(Part::Repair).map(|client| client.repair(&task, &failed, self.progress));
        if let Some(repair) = repair.map(|answer| self.heard(answer)).transpose()?.flatten() {
            match self.check_repair(workers, &candidate, &repair)? {
                Ok((verified, key)) => {
                    candidate.key = key;
                    let repaired = Some(repair.statement).filter(|new| *new != statement);
                    accept(&mut candidate, repair.proof, verified, repaired);
                }
                Err(why) => {
                    (candidate.fate, candidate.detail) =
                        (Fate::Unproved, format!("a repair was refused: {why}"))
                }
            }
        }
        Ok(candidate)
    }

    pub(super) fn assist(&self) -> Result<()> {
        let Some(client) = self.model(Part::Prove).or(self.model(Part::Repair)) else {
            return Ok(());
        };
        let candidates = self.run().rounds.last().map(|round| round.candidates.clone());
        let mut open = Vec::from_iter(candidates.into_iter().flatten().enumerate());
        open.retain(|(_, candidate)| candidate.fate == Fate::Open);
        if open.is_empty() {
            return Ok(());
        }
        // The built-in prover names them, unless it has stopped too early.
        let round = self.run().rounds.len();
        for (index, candidate) in open.iter_mut().filter(|pair| pair.1.name.is_empty()) {
            candidate.name = format!("discovered_{round}_{index}");
        }
        open.sort_by_key(|(_, candidate)| (candidate.guess, candidate.cost));
        let pool = self.worker_pool()?;
        let workers = pool.workers(self.progress);
        self.progress.stage("Proving with the language model", open.len());
        in_parallel(client.parallel(), &open, |(index, candidate)| {
            let mut candidate = self.attack((&workers, client), candidate.clone())?;
            self.progress.step();
            self.update_round(|round| {
                // Two statements can be repaired into one.
                let same =
                    round.candidates.iter().find(|c| c.proof.is_some() && c.key == candidate.key);
                if let Some(same) = same {
                    candidate.drop_for(Reason::Redundant, &same.name);
                }
                round.candidates[*index] = candidate;
            })
        })
        .map(drop)
    }
}
