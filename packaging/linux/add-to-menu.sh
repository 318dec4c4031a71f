#!/bin/sh
# Adds gmtool, where it is now, to this user's application menu. With --remove, takes it out again.
set -eu
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/gmtool.desktop
icon=$data/icons/hicolor/scalable/apps/gmtool.svg

if [ "${1:-}" = --remove ]; then
  rm -f "$entry" "$icon"
  echo "gmtool is no longer in the application menu."
  exit
fi

mkdir -p "$(dirname "$entry")" "$(dirname "$icon")"
cp "$here/gmtool.svg" "$icon"
# A desktop entry escapes twice: once for the quoted argument, and once for the line that holds it.
program=$(printf '%s' "$here/gmtool" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
  grep -v '^Exec=' "$here/gmtool.desktop"
  printf 'Exec="%s" %%f\n' "$program"
} >"$entry"
echo "gmtool is now in the application menu. Run this again if you move the folder."
