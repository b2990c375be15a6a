//! The words that users type for the enumerations of the crates below, which do not know clap.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use interesting_predict::estimator::Provider;
use interesting_project::review::Kind;
use interesting_research::dataset::{Split, Unit};
use interesting_research::discover::{Part, Rule};
use interesting_research::ground::Ranking;
use interesting_research::hardness::input::InputFormat;
use interesting_scoring::facts::Premises;
use interesting_scoring::scores::Column;
use interesting_search::SorryStatus;

/// An enumeration whose values an option can take.
pub trait Choice: Copy + Send + Sync + 'static {
    /// Every value, in the order of `--help`.
    const ALL: &[Self];

    /// The value's word, its other spellings and its help.
    fn spelling(self) -> PossibleValue;
}

/// The parser for an option that takes a `T`.
pub fn choice<T: Choice>() -> impl TypedValueParser<Value = T> {
    // The first parser has checked the letter case, as the option demands.
    PossibleValuesParser::new(T::ALL.iter().map(|value| value.spelling())).try_map(|word| {
        T::ALL.iter().copied().find(|value| value.spelling().matches(&word, true)).ok_or("unknown")
    })
}

/// Implements [`Choice`] from lines of the form `Variant = "word" | "alias": "help",`.
macro_rules! choices {
    ($($type:ty { $($variant:ident = $word:literal $(| $alias:literal)* $(: $help:literal)?,)* })*) => {
        $(impl Choice for $type {
            const ALL: &[Self] = &[$(Self::$variant),*];

            fn spelling(self) -> PossibleValue {
                match self {
                    $(Self::$variant => PossibleValue::new($word)$(.alias($alias))*$(.help($help))?,)*
                }
            }
        })*
    };
}

choices! {
    Premises {
        Cited = "cited": "The theorems that a proof's source names",
        Term = "term": "The theorems in the proof term, with all that tactics found",
    }
    Column {
        Interestingness = "interestingness" | "I",
        Significance = "significance" | "sig",
        Percentile = "percentile",
        ProofLines = "proof_lines" | "V" | "proof-lines",
        OwnLines = "own_lines" | "own" | "own-lines",
        DescriptionLength = "description_length" | "L" | "description-length",
        StatementLength = "statement_length" | "S" | "statement-length",
        Users = "users",
        Utility = "utility",
        Premises = "premises",
        Carrier = "carrier",
        Name = "name" | "theorem",
        Module = "module" | "file",
        Line = "line",
    }
    Kind {
        False = "false": "A theorem with `sorry` has a counterexample",
        Axiom = "axiom": "A declaration is a new axiom, or newly rests on one that is not standard",
        Sorry = "sorry": "A declaration rests on `sorry`",
        Vacuous = "vacuous": "The hypotheses of a theorem contradict each other",
        ChangedDefinition = "changed_definition" | "changed-definition": "A definition changed under statements that mention it",
        Removed = "removed": "A public theorem is gone, with no deprecated alias",
        RemovedAttribute = "removed_attribute" | "removed-attribute": "A theorem has lost `@[simp]` or `@[grind]`",
        Duplicate = "duplicate": "The library already has a theorem with this statement",
        UnusedHypothesis = "unused_hypothesis" | "unused-hypothesis": "A proof never uses one of its hypotheses",
        UnusedPrivate = "unused_private" | "unused-private" | "unused": "Nothing uses this private lemma",
        ChangedStatement = "changed_statement" | "changed-statement": "The statement of a theorem changed",
        Instance = "instance": "A theorem follows in one line from one that the library has",
    }
    SorryStatus {
        False = "false": "There is a counterexample",
        Proved = "proved": "A proof was found",
        Tested = "tested": "The statement held in tests, and no proof was found",
        Untested = "untested": "The statement could not be tested, and no proof was found",
    }
    Provider {
        Auto = "auto": "The first of the others that works",
        Cuda = "cuda": "ONNX Runtime on an NVIDIA GPU",
        Webgpu = "webgpu": "ONNX Runtime's WebGPU plugin, on any GPU",
        Cpu = "cpu": "ONNX Runtime on the CPU",
        Embedded = "embedded": "The built-in engine, on the CPU",
    }
    Unit {
        Theorem = "theorem": "All groups of a root theorem",
        Module = "module": "All groups of a module's theorems",
    }
    Split {
        Train = "train": "The part that the model is fitted on",
        Validation = "validation": "The part that picks the model and calibrates its interval",
        Test = "test": "The part that is only for reporting",
    }
    Rule {
        Interestingness = "interestingness": "Those with the highest I, from the verified proof",
        Length = "length": "Those with the longest proofs",
        Random = "random": "Any, at random",
        All = "all": "All of them",
    }
    Part {
        Propose = "propose": "Propose candidates",
        Filter = "filter": "Drop candidates that repeat others",
        Prove = "prove": "Prove what the built-in prover has not",
        Repair = "repair": "Prove a slightly changed statement where that fails too",
    }
    Ranking {
        Encoder = "encoder": "By the trained encoder, which corrects the formula",
        Formula = "formula": "By the similarity of texts and names, and by significance",
        Similarity = "similarity": "By the similarity of texts alone",
        Keywords = "keywords": "By the formula without embeddings, which needs no index",
    }
    InputFormat {
        Json = "json" | "jsonl": "JSON, or one JSON value a line",
        Csv = "csv" | "tsv": "A table with a header, separated by commas, semicolons or tabs",
        Markdown = "markdown" | "md": "Markdown or plain text",
        Latex = "latex" | "tex": "LaTeX, with environments such as `conjecture`",
    }
}
