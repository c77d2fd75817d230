#!/bin/sh
# Holds each folder of src/ to the folders that it may include. Data flows down this list once.
set -eu
status=0
while read -r folder allowed; do
    if grep -rn '^#include "' "src/$folder" | grep -Ev "#include \"($folder$allowed)/"; then
        echo "src/$folder may not include that" >&2
        status=1
    fi
done <<END
base
image |base
grid |base
text |base|grid
network |base
recognise |base|image|grid|network|search
formats |base|image|grid|text|recognise
generate |base|grid
search |base|grid
output |base|image|grid
app |base|image|grid|text|formats|recognise|generate|search|output
cli |base|image|formats|app
END
if grep -rnE --include='*.[ch]' '\b(stderr|exit *\(|perror)' src | grep -v '^src/cli/'; then
    echo "only src/cli may write to standard error or exit" >&2
    status=1
fi
# A module is a .c file with its header. tsort fails if modules include one another in a cycle.
if ! grep -r --include='*.[ch]' '^#include "' src | sed 's|^src/\(.*\)\.[ch]:#include "\(.*\)\.h".*|\1 \2|' |
    tsort >/dev/null; then
    echo "those modules include one another in a cycle" >&2
    status=1
fi
for folder in src/*/ src/*/*/; do
    set -- "$folder"*.c
    if [ $# -gt 20 ]; then
        echo "$folder has over 20 .c files; part it by its stages" >&2
        status=1
    fi
done
exit $status
