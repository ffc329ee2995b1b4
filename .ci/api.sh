#!/usr/bin/env bash
# Fails if the exported API has changed incompatibly since a release, unless CHANGELOG.md
# names what broke, as pkg.Name or pkg.Type.Member.
# Usage: .ci/api.sh [COMMIT]    (default: the commit in .ci/release)
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
GOBIN=$scratch go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261211212107-2c960c75c82f
module=$(go list -m)

# breaks FOLDER prints what the working tree has broken of the API in FOLDER, as "lab.Table.Top: removed".
breaks() {
	(cd "$1" && "$scratch/apidiff" -m -w "$1.api" "$module/pkg") &&
		"$scratch/apidiff" -m -incompatible "$1.api" "$module/pkg" |
		sed -E 's/^- (package )?//; s|^[^ :]*/||; s/^([^ :]*)\(\*?([^)]*)\)/\1\2/; s/^([^ :]*), method set of [^:]*/\1/'
}

# unannounced CHANGELOG prints those of the breaks on its input that the changelog does not name.
unannounced() {
	local line name
	while IFS= read -r line; do
		name=${line%%:*}
		grep -qP "(?<![\\w.])\\Q$name\\E(?!\\w|\\.\\w)" "$1" || echo "$line"
	done
}

# The check must be able to fail: try it on a release that had more, and a changelog that names a part of that.
mkdir -p "$scratch/trial/pkg/lab"
printf 'module %s\n' "$module" >"$scratch/trial/go.mod"
cat >"$scratch/trial/pkg/lab/lab.go" <<'GO'
package lab

type Table struct{ Gone, GoneToo int }

func (*Table) Dropped() {}
func Withdrawn()        {}
GO
echo 'lab.Table.GoneToo and lab.Table.Dropped are removed. See lab.Withdrawn.Later.' >"$scratch/trial.md"
found=$(breaks "$scratch/trial" | unannounced "$scratch/trial.md" | grep -v '^lab.Table: ' | sort)
if [ "$found" != $'lab.Table.Gone: removed\nlab.Withdrawn: removed' ]; then
	printf 'The check is broken. On a trial it reported:\n%s\n' "$found"
	exit 1
fi

release=${1:-$(sed '/^#/d' .ci/release)}
mkdir "$scratch/release"
git archive "$release" | tar -x -C "$scratch/release"
found=$(breaks "$scratch/release" | unannounced CHANGELOG.md)
if [ -n "$found" ]; then
	printf 'Incompatible with %s, and not named in CHANGELOG.md:\n%s\n' "$release" "$found"
	exit 1
fi
echo "The API is compatible with $release, but for what CHANGELOG.md names."
