import type { Profile } from "./profile.ts";
import { wgetRules } from "./rule-mappings.ts";
import { words } from "./words.ts";

export const debianProfiles: Record<string, Profile> = {
  wget: {
    about: "GNU Wget",
    command: words("wget --no-config -r -l inf -H -nv --ca-certificate={ca} -P {out} -i {urlfile}"),
    token: "Wget",
    rules: wgetRules,
    version: { command: words("wget --version") },
    install: "apt install wget",
    robots: "as shipped",
  },
  wget2: {
    about: "GNU Wget2",
    command: words("wget2 --no-config -r -l 0 -H -nv -P {out} -i {urlfile}"),
    token: "wget2",
    version: { command: words("wget2 --version") },
    install: "apt install wget2",
    robots: "as shipped",
  },
  httrack: {
    about: "HTTrack, at its own pace of about a request a second",
    command: words("httrack {url} -O {out} -q +*"),
    token: "HTTrack",
    version: { command: words("httrack --version") },
    install: "apt install httrack",
    robots: "as shipped",
  },
  linkchecker: {
    about: "LinkChecker",
    command: words("linkchecker -f {drivers}/linkchecker.ini --no-status {urls}"),
    token: "LinkChecker",
    version: { command: words("linkchecker --version") },
    install: "apt install linkchecker",
    robots: "as shipped",
  },
  lwp: {
    about: "Perl's LWP::RobotUA",
    command: words("perl {drivers}/lwp.pl {urls}"),
    token: "LWPRobot",
    version: { command: ["perl", "-MLWP::RobotUA", "-e", "print $LWP::RobotUA::VERSION"] },
    install: "apt install libwww-perl",
    robots: "as shipped",
    driver:
      "The queue, the link extraction, the User-Agent and From are the driver's, and it sets the library's one-minute delay to 0. It reads no page-level directive and no sitemap.",
  },
  htdig: {
    about: "ht://Dig, an indexer",
    command: words("sh {drivers}/htdig.sh {urlfile} {out} {proxy}"),
    token: "htdig",
    stores: { index: "{out}/db.worddump" },
    version: { command: words("htdig -?"), pattern: "ht://Dig (\\S+)" },
    install: "apt install htdig",
    robots: "as shipped",
    driver: "The driver writes a config that admits every host, then runs htdig, htpurge and htdump.",
  },
  "swish-e": {
    about: "Swish-e with its spider.pl, an indexer",
    command: words("sh {drivers}/swish-e.sh {url} {out}"),
    token: "swish-e",
    stores: { index: "{out}/words.txt" },
    version: { command: words("swish-e -V") },
    install: "apt install swish-e",
    robots: "switched on by crawlspec",
    driver:
      "The driver sets obeyRobotsNoIndex, a From address, and the spider's five-second delay to 0. robots.txt is obeyed as shipped.",
  },
};
