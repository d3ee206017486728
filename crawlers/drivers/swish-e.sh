#!/bin/sh
# Usage: swish-e.sh URL OUT. Leaves the words of the index in OUT/words.txt.
set -e
export START_URL="$1"
cd "$2"
cat >spider.conf <<'EOF'
@servers = ({ base_url => $ENV{START_URL}, email => 'crawler@example.org', delay_sec => 0 });
EOF
printf 'obeyRobotsNoIndex yes\nDefaultContents HTML*\n' >swish.conf
"$(swish-e -h | sed -n 's/.*(libexecdir) = //p')/spider.pl" ./spider.conf >pages.txt
swish-e -c swish.conf -S prog -i stdin -f index <pages.txt
swish-e -f index -k '*' >words.txt
