"""Trains the model of `interesting` on the Lake project in this folder, and exports it."""

import argparse
import pickle
import sys
import tempfile
from pathlib import Path

import torch

from interesting.arguments import positive
from interesting.predictor import store
from interesting.predictor.data import Examples, Part
from interesting.predictor.fit import fit
from interesting.predictor.network import Network
from interesting.trainer import refuse_to_replace, run_or_exit

# The peak learning rates.
FROM_SCRATCH_RATE = 4e-3
FINE_TUNING_RATE = 1e-3

# How many targets the scale of the neighbours' features is fitted on.
SCALE_SAMPLE = 4096

# How many groups, and how many singles, the ONNX exporter traces the network with.
EXPORT_SAMPLE = 8


def parse_arguments(built_in: Path) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "training", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("modules", nargs="*", metavar="MODULE", help="what to learn from, as for `score`")
    add("--out", type=Path, required=True, metavar="FOLDER", help="where the model goes")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--start", type=Path, default=built_in, help="the model to fine-tune")
    start.add_argument("--from-scratch", action="store_true", help="start from random weights")
    add("--epochs", type=positive, default=12, help="how often each group is seen")
    add("--groups", type=positive, default=150_000, help="take at most this many groups")
    add("--seed", type=int, default=31, help="the seed of the split, the walks and the weights")
    add("--program", type=Path, help="an installed `interesting`, to run without `lake exe`")
    add("--force", action="store_true", help="replace a model that is in FOLDER")
    return parser.parse_intermixed_args()


def load_examples(args: argparse.Namespace) -> Examples:
    """Runs `interesting dataset --tensors`, and reads the files that it writes."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--tensors", folder, "--groups", str(args.groups), "--seed", str(args.seed)]
        run_or_exit(args.program, "dataset", *options, *args.modules)
        examples = Examples(Path(folder))
    if not all(len(cases) for cases in [*examples.train, *examples.validation]):
        sys.exit("training: too few proofs cite a lemma to hold some out. Name more modules.")
    return examples


def train(args: argparse.Namespace) -> None:
    refuse_to_replace(args.out, store.MODEL_FILES, args.force)
    args.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(args.seed)
    torch.set_flush_denormal(True)
    examples = load_examples(args)
    network = Network(examples.summary.shape[-1], examples.neighbours.shape[-1])
    if args.from_scratch:
        tokenizer = examples.fit_tokenizer()
        targets = examples.targets[examples.train.singles]
        network.summary_scale.fit(examples.summary[targets])
        network.pair_scale.fit(examples.neighbours[targets[:SCALE_SAMPLE]].flatten(0, 1))
    else:
        try:
            tokenizer = store.load(args.start, network)
        except (RuntimeError, EOFError, pickle.UnpicklingError) as error:
            sys.exit(f"training: cannot start from the model in {args.start}: {error}")
    examples.tokenize(tokenizer)
    network.to("cuda" if torch.cuda.is_available() else "cpu")
    fit(
        network, examples, args.epochs, FROM_SCRATCH_RATE if args.from_scratch else FINE_TUNING_RATE
    )

    manifest = {name: getattr(args, name) for name in ["modules", "from_scratch", "epochs", "seed"]}
    manifest |= {"format": examples.format, "groups": len(examples.train.roots)}
    sample = examples.batch_of_part(
        Part(*(cases[:EXPORT_SAMPLE] for cases in examples.train))
    ).inputs
    # Training takes long enough for a file to have appeared since the first check.
    refuse_to_replace(args.out, store.MODEL_FILES, args.force)
    store.save(args.out, network, tokenizer, sample, manifest)
    print(f"training: wrote the model to {args.out}", file=sys.stderr)


def main(built_in: Path) -> None:
    """Runs the command line. `built_in` is the folder of the model to fine-tune by default."""
    try:
        train(parse_arguments(built_in))
    except OSError as error:
        sys.exit(f"training: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
