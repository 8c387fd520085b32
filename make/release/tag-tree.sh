#!/bin/sh
# Usage: tag-tree.sh TREE TAG [FOLDER]
#
# Tags, in the current repository, a commit that holds only the files of TREE, inside FOLDER if one is given. The
# commit has no parent and is on no branch, so the branches stay free of binaries.
set -eu
tree=$1 tag=$2 folder=${3:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir -p "$work/files/$folder"
cp -R "$tree/." "$work/files/$folder"
GIT_DIR=$(git rev-parse --absolute-git-dir)
export GIT_DIR GIT_INDEX_FILE="$work/index" GIT_WORK_TREE="$work/files"
cd "$work/files"
git -c core.autocrlf=false add --force .
contents=$(git write-tree)
commit=$(git commit-tree -m "Release $tag" "$contents")
git tag "$tag" "$commit"
