#!/bin/sh
# Makes a starter: a copy of this engine in which the functions of STAGE and later stages are left to write.
set -eu

case "$#:${1:-}" in 2:[123]) ;; *) echo "Usage: $0 STAGE FOLDER, where STAGE is 1, 2 or 3" >&2 && exit 2 ;; esac
stage=$1
mkdir -- "$2"
starter=$(CDPATH='' cd -- "$2" && pwd)
CDPATH='' cd -- "$(dirname -- "$0")"

cp -R .gitignore Cargo.lock Cargo.toml examples rustfmt.toml sessions src tests "$starter"
rm "$starter/tests/extras.rs"
sed "s/^STAGE ?= .*/STAGE ?= $stage/" Makefile >"$starter/Makefile"

# A file names its stage in its first line. As rustfmt lays a function out, its body runs from the first line
# that ends in a brace to the closing brace under its `fn`.
for file in $(grep -rl "^//! Stage [$stage-3]:" src); do
    awk '
        NR == 1 { stage = substr($3, 1, 1) }
        /^$/ && !allowed { print "\n#![allow(unused)] // Delete this line when the file is done."; allowed = 1 }
        in_body && $0 != indent "}" { next }
        { in_body = 0; print }
        /^ *(pub )?fn / { in_signature = 1; match($0, /^ */); indent = substr($0, 1, RLENGTH) }
        in_signature && /[{]$/ { in_signature = 0; in_body = 1; print indent "    todo!(\"stage " stage "\")" }
    ' "$file" >"$starter/$file"
done

cat >"$starter/README.md" <<EOF
# A chess engine for XBoard: stage $stage

Replace each \`todo!("stage $stage")\` in these files. \`make test\` fails until you have.

$(grep -rl "^//! Stage $stage:" src | sort | sed 's/.*/- `&`/')

EOF
cat starter.md >>"$starter/README.md"
