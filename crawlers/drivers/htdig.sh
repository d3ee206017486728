#!/bin/sh
# Usage: htdig.sh URLFILE OUT [PROXY]. Leaves the words of the index in OUT/db.worddump.
set -e
cp "$1" "$2/urls.txt"
cd "$2"
cat >htdig.conf <<EOF
database_dir: .
start_url: \`./urls.txt\`
limit_urls_to: http
maximum_word_length: 32
http_proxy: $3
EOF
htdig -i -c ./htdig.conf
htpurge -c ./htdig.conf
htdump -c ./htdig.conf
