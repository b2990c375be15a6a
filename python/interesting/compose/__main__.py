"""Trains the encoder of `ground`, and if asked a decoder, on the Lake project in this folder."""

import argparse
import random
import sys
import tempfile
from pathlib import Path
from typing import Any

import torch

from interesting.arguments import positive
from interesting.compose import store
from interesting.compose.data import Pairs
from interesting.compose.encoder import PARTS, Encoder
from interesting.compose.fit_encoder import fit_encoder
from interesting.export import weights_file
from interesting.files import write_files
from interesting.trainer import refuse_to_replace, run_or_exit

DEFAULT_DECODER = "HuggingFaceTB/SmolLM2-135M-Instruct"

# With fewer pairs than this, there is nothing to contrast.
MIN_PAIRS = 2


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m interesting.compose",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("modules", nargs="*", metavar="MODULE", help="what to learn from, as for `score`")
    add("--out", type=Path, required=True, metavar="FOLDER", help="where the networks go")
    add("--papers", type=Path, metavar="FILE", help="the papers that module docstrings cite")
    add("--all-modules", action="store_true", help="also learn from what `evaluate` measures on")
    add("--epochs", type=positive, default=4, help="how often the encoder sees each pair")
    add("--without", choices=PARTS, action="append", default=[], help="leave out this part")
    add("--decoder", nargs="?", const=DEFAULT_DECODER, metavar="MODEL", help="train a decoder too")
    add("--steps", type=positive, default=300, help="the decoder's training steps")
    add("--embedder", type=Path, metavar="FOLDER", help="the embedder, as for `ground`")
    add("--seed", type=int, default=31, help="the seed of the weights and of the batches")
    add("--program", type=Path, help="an installed `interesting`, to run without `lake exe`")
    add("--force", action="store_true", help="replace the networks that are in FOLDER")
    return parser.parse_intermixed_args()


def load_pairs(args: argparse.Namespace) -> Pairs:
    """Runs `interesting pairs`, and reads the files that it writes."""
    paths = {"--papers": args.papers, "--embedder": args.embedder}
    options = [f"{option}={path}" for option, path in paths.items() if path]
    options += ["--all-modules"] * args.all_modules
    with tempfile.TemporaryDirectory() as folder:
        run_or_exit(args.program, "pairs", "--out", folder, *options, *args.modules)
        pairs = Pairs(Path(folder))
    if len(pairs.retrievals) < MIN_PAIRS:
        sys.exit("compose: too few theorems and modules have a docstring. Name more modules.")
    return pairs


def train_decoder(
    args: argparse.Namespace, pairs: Pairs, encoder: Encoder
) -> tuple[bytes, dict[str, Any]]:
    """The trained decoder's weights, and its entries in the manifest."""
    # Importing `transformers` takes seconds, which the encoder alone does not need.
    from interesting.compose.decoder import Decoder
    from interesting.compose.fit_decoder import dependence, fit_decoder

    training = [example for example in pairs.futures if not example.is_held_out()]
    held_out = [example for example in pairs.futures if example.is_held_out()]
    if not training or not held_out:
        sys.exit("compose: too few modules have a docstring to hold some out. Name more modules.")
    name = str(Path(args.decoder).resolve()) if Path(args.decoder).is_dir() else args.decoder
    decoder, rng = Decoder(name).to(encoder.centre.device), random.Random(args.seed)
    fit_decoder(decoder, encoder, training, args.steps, rng)
    check = dependence(decoder, encoder, held_out, rng)
    print(
        f"compose: on {check.examples} held-out theorems, the decoder's loss per token is "
        f"{check.own_graphs:.2f} with their graphs and {check.other_graphs:.2f} with others, and "
        f"it prefers their own for {check.preferred:.0%}",
        file=sys.stderr,
    )
    return weights_file(decoder.blocks), {"decoder": name, "dependence": check._asdict()}


def train(args: argparse.Namespace) -> None:
    refuse_to_replace(args.out, store.FILES, args.force)
    args.out.mkdir(parents=True, exist_ok=True)
    pairs = load_pairs(args)
    torch.manual_seed(args.seed)
    features = torch.cat([example.graphs.features for example in pairs.retrievals])
    encoder = Encoder(pairs.dimension, features.shape[1], args.without)
    encoder.fit_scale(features)
    encoder.to("cuda" if torch.cuda.is_available() else "cpu")
    fit_encoder(encoder, pairs.retrievals, pairs.definitions, args.epochs)

    manifest = {name: getattr(args, name) for name in ["modules", "all_modules", "epochs", "seed"]}
    manifest |= {"format": pairs.format, "embedder": pairs.embedder, "pairs": len(pairs.retrievals)}
    files = {}
    if args.decoder:
        files[store.DECODER_WEIGHTS], entries = train_decoder(args, pairs, encoder)
        manifest |= entries
    files |= store.encoder_files(encoder, manifest)
    # Training takes long enough for a file to have appeared since the first check.
    refuse_to_replace(args.out, store.FILES, args.force)
    write_files(args.out, files)
    print(
        f"compose: trained on {len(pairs.retrievals)} pairs, and wrote {args.out}", file=sys.stderr
    )


if __name__ == "__main__":
    try:
        train(parse_arguments())
    except (OSError, ValueError) as error:
        sys.exit(f"compose: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
