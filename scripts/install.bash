# What the scripts that set up tools share.

has() { command -v "$1" >/dev/null; }

# Installs in the folder $1 the packages named after it.
from_conda_forge() {
  for conda in micromamba mamba conda; do
    has "$conda" && "$conda" create -y -q -p "$1" --override-channels -c conda-forge "${@:2}" && return
  done
  return 1
}
