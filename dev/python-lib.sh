# Shared by the scripts for the Python package. Source it after lib.sh.
# shellcheck shell=bash disable=SC2154

# environment NAME "PIP REQUIREMENTS" "CONDA PACKAGES"
# Sets $python to the interpreter of an environment that has them, and makes it if it is missing.
environment() {
  local folder=$root/python/target/$1 wanted="$2 | $3" for_pip for_conda
  python=$folder/bin/python
  [[ -f $folder/installed && $(<"$folder/installed") == "$wanted" ]] && return
  read -ra for_pip <<<"$2"
  read -ra for_conda <<<"$3"
  echo "Making the environment $folder ..." >&2
  rm -rf "$folder"
  if ! { python3 -m venv "$folder" && "$python" -m pip install -q --retries 0 --timeout 10 "${for_pip[@]}"; } >&2; then
    echo "pip could not install it, so micromamba is tried." >&2
    rm -rf "$folder"
    micromamba create -y -q -p "$folder" --override-channels -c conda-forge python=3.11 pip "${for_conda[@]}" >&2
  fi
  echo "$wanted" >"$folder/installed"
}
