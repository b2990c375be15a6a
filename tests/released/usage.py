"""Reads flags out of `--help`, and leaves out its wording."""

import re

# A default with spaces is a description, such as "the number of cores".
DEFAULT = re.compile(r"\[default: ([^\s\]]+)\]")
VALUES = re.compile(r"\[possible values: ([^\]]+)\]")
OPTION = re.compile(r"(?:(-\w), )?(--[\w-]+)( <[^>]+>)?")
POSITIONAL = re.compile(r"([<\[])[^>\]]+[>\]](\.\.\.)?")


def entries(text):
    """Splits clap's `-h` into the arguments and options, each on one line."""
    text = text.partition("\nExamples:")[0]
    starts = r"\n(?=  (?:-\w, |    )--|  [<\[]|\S)"
    return [" ".join(part.split()) for part in re.split(starts, text) if part.startswith("  ")]


def verbs(text):
    """The verbs that the program's `-h` lists."""
    return re.findall(r"^  ([a-z][\w-]*)  ", text.partition("\nExamples:")[0], re.MULTILINE)


def clap_flags(text):
    """The options of a verb by their long names, and its positional arguments by place."""
    options, positionals = {}, {}
    for entry in entries(text):
        if option := OPTION.match(entry):
            short, long, value = option.groups()
            found = options[long] = {"takes_value": bool(value)}
            if short:
                found["short"] = short
        else:
            bracket, dots = POSITIONAL.match(entry).groups()
            found = positionals[str(len(positionals))] = {}
            found |= {"optional": True} if bracket == "[" else {}
            found |= {"repeats": True} if dots else {}
        if default := DEFAULT.search(entry):
            found["default"] = default[1]
        if values := VALUES.search(entry):
            found["values"] = values[1].split(", ")
    return {"positionals": positionals, "options": options}


def argparse_flags(text):
    """The same for argparse, whose `--help` must have been printed without wrapping."""
    usage, _, rest = text.partition("\n\n")
    options = {}
    for entry in re.split(r"\n(?=  -)", rest)[1:]:
        short, long, value = re.match(r"  (?:(-\w), )?(--[\w-]+)( [A-Z_]+)?", entry).groups()
        found = options[long] = {"takes_value": bool(value)}
        if short:
            found["short"] = short
        if (default := re.search(r"\(default: (.+)\)", entry)) and default[1] != "None":
            found["default"] = default[1]
    required = re.findall(r"--[\w-]+", re.sub(r"\[[^\]]*\]", "", usage))
    takes_modules = bool(re.search(r"\[[A-Z]+ \.\.\.\]", usage))
    return {"options": options, "required": " ".join(required), "takes_modules": takes_modules}
