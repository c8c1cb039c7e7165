# The built-in rules. A project's .relnotes/categories.yaml has the same format and overrides only what
# it names: mappings are merged, a list replaces the built-in one unless it holds "...", and `off`
# removes a named rule. Patterns are Python regular expressions that ignore case.
schema: 1

categories:
  feature:
    title: Features
    labels: [enhancement, feature]
    prefixes: [feat, feature, enh]
    keywords: ['^(?:add|support|allow|enable|implement|introduce)\b']
  fix:
    title: Bug Fixes
    labels: [bug]
    prefixes: [fix, bugfix, bug]
    keywords: ['\bfix(?:e[sd])?\b']
  perf:
    title: Performance
    prefixes: [perf]
  revert:
    title: Reverts
  docs:
    title: Documentation
    labels: [documentation]
    prefixes: [doc, docs]
    paths: ['docs/**', '**/*.md']
  deps:
    title: Dependencies
    prefixes: [deps]
  infra:
    title: Infrastructure
    prefixes: [ci, build, chore, test, refactor, infra]
    paths: ['tests/**', '.github/**']
  other:
    title: Other

noise:
  version-bump:
    keywords: ['^(?:bump (?:version )?to|release|publish) v?\d']

flags:
  breaking:
    body: ['^(?-i:BREAKING[ -]CHANGE):']
  deprecation:
    keywords: ['^deprecate\b']

bots:
  - '\[bot\]'
  - '(?:^|[ _.-])(?:ro)?bot(?:$|[ _.@-])'
  - '^(?:dependabot|renovate|github[ -]actions?|pre-commit-ci|mergify|patchback|meeseeksmachine|lumberbot)\b'
  - '^(?:copilot|coderabbitai|cursor ?agent|miss-islington|bors|weblate|actions-user)(?:$|@)'
  - '^(?:noreply@(?:anthropic|openai)\.com|codex@openai\.com|actions?@github\.com)$'
  - '[-_]ci-?cd(?:$|@)'

# How a backport names its original. The groups are `numbers`, `sha` and `title`. A subject pattern with
# no `title` group is cut out of the title, but for its group `keep`. They are tried in order, and again
# after each match.
backports:
  patchback:
    subject: '^\[PR #(?P<numbers>\d+)(?:/(?P<sha>[0-9a-f]{7,64}))? backport\] ?(?:\[[^\]]*\])? ?(?P<title>.*)'
  meeseeks-on-branch:
    subject: '^Backport PR #(?P<numbers>\d+) on branch \S+ \((?P<title>.*?)\)?$'
  quoted-into-branch:
    subject: '^(?:cp:|cherry[ -]?pick:?) `(?P<title>.*) \(#?(?P<numbers>\d+)\)` (?:into|to) `?[^` ]+`?$'
  quoted-without-number:
    subject: '^(?:cp:|cherry[ -]?pick:?) `(?P<title>.*)` (?:into|to) `?[^` ]+`?$'
  batch:
    subject: '^\[(?:cherry[ -]?picks?|back-?ports?)\] ?(?:PRs?:? )?(?P<numbers>(?:#\d++(?:,? (?:and |& )?|,)?+)++)(?:(?:to|into|onto) \S+$|[:-] ?)?'
  leading-numbers:
    subject: >-
      ^(?:(?:chore|ci)(?:\([^)]*\))?: )?(?:manual(?:ly)? )?(?:back[ -]?port|forward[ -]?port|cherry[ -]?pick|cp)(?:s|ed)?:?(?:
      of)?(?: PRs?)? (?P<numbers>(?:#\d++(?:,? (?:and |& )?(?=#)|,)?+)++)(?: (?:to|into|onto|on|for)
      (?:the )?(?:branch )?[^\s:]++(?: branch)?)?(?::| -)?(?: \((?P<title>.*)\)$|(?= |$))
  trailing-remark:
    subject: ' ?[(\[](?:back-?port(?:ed)?|cherry[ -]?pick(?:ed)?|cp)(?: of| from|:)?(?: PR)? (?P<numbers>#\d++(?:,? #\d++)*+)(?: to [^\s)]+)?[)\]]$'
  tagged-from:
    subject: '^\[cherry[ -]?pick\](?P<title>.*) \(from (?:PR ?)?(?P<numbers>#\d++(?:,? ?#\d++)*+)\)$'
  pick-tag:
    subject: '^(?P<keep>(?:\[[^\]]*+\] ?)*?|[\w-]++(?:\([^)]*+\))?+!?: )\[(?:cherry[ -]?pick(?:ed)?|back-?port|cp)(?:[ :/-][^\]#]*)?\]:? ?'
  branch-tag:
    subject: '^(?P<keep>(?:\[[^\]]*+\] ?)*?)\[(?:(?:releases?|rel|stable|branch)[/ -][rv]?\d[\w.]*+|[rv]?\d++(?:\.\d++){1,2}(?:\.x|-?rc\d+)?|v?\d++\.x)(?: backport)?\]:? ?'
  pick-prefix:
    subject: '^(?:cp|cherry[ -]?pick|back-?port)(?:\([^)]*\))?: '
  mentioned:
    subject: '(?:\b(?:back-?port|cherry[ -]?pick)(?:s|ed|ing)?\b[^#]{0,200}+)(?P<numbers>#\d++(?:,? (?:and )?#\d++)*+)(?! (?:subset|partial))'
    trust: landed
  earlier-number:
    subject: '\((?:from )?(?P<numbers>(?:#|GH-)?\d++(?:,? #\d++)*+)\)'
    trust: similar
  cherry-pick-trailer:
    body: '\(cherry[ -]picked from commit (?P<sha>[0-9a-f]{7,64})\)'
  backport-of:
    body: >-
      ^[*_ ]*+(?:this (?:PR |pull request )?is an? )?(?:(?:automatic|automated|manual) )?(?:back-?ports?|cherry[
      -]?pick(?:s|ed)?)(?: of| from)?:?[*_]*+(?: PRs?| pull request)? (?P<numbers>(?:(?:[\w./-]*+#|https?://\S+/pull/)\d++(?:,?
      (?:and )?|,)?+)++)(?!subset|partial)
  picked-list:
    body: '^#{1,6} (?:cherry[ -]?picked|backported) (?:PRs|pull requests):?\n++(?P<numbers>(?:[-*] (?:#|https?://\S+/pull/)\d++ *+(?:\n++|$))++)'
  meeseeks-branch:
    branch: 'auto-backport-of-pr-(?P<numbers>\d+)-on-'
  patchback-branch:
    branch: '^patchback/backports/.*/pr-(?P<numbers>\d+)$'
  mergify-branch:
    branch: '^mergify/bp/.*/pr-(?P<numbers>\d+)$'
  backport-branch:
    branch: '^(?:backport|cherry-?pick)[-/](?:pr-)?(?P<numbers>\d+)(?:$|-to-|-on-)'

# How a revert or a re-landing names its target, with the same groups. The first subject pattern to match
# decides.
reverts:
  partial:
    subject: '^(?:\[[^\]]*+\] ?|[\w-]++(?:\([^)]*+\))?+!?: )*+(?:partial(?:ly)? revert|revert(?:s|ed|ing)? (?:parts?|some|most|half|partially)\b)'
    trust: never
  quoted:
    subject: '^(?:\[[^\]]*+\] ?|[\w-]++(?:\([^)]*+\))?+!?: )*?revert(?:s|ed|ing)?(?:\([^)]*+\))?+!?:? (?:PR )?["''“‘`](?P<title>.+)["''”’`](?: ?\(?(?P<numbers>#\d+)\)?)?(?: (?:\(|due |because |to |for |since |as )[^"]*)?\.?$'
  quoted-and-cut:
    subject: '^(?:\[[^\]]*+\] ?|[\w-]++(?:\([^)]*+\))?+!?: )*?revert:? ["''“‘](?P<title>.+(?:…|\.\.\.)(?: \(#\d+\))?|[^"''”’]+)$'
  by-number:
    subject: '^(?:\[[^\]]*+\] ?|[\w-]++(?:\([^)]*+\))?+!?: )*?revert(?:s|ed|ing)?:? (?:of )?(?:PRs? ?|pull request |commit )?(?:(?P<numbers>(?:[\w./-]*+#\d++(?:,? (?:and )?(?=#))?+)++)|(?P<sha>(?=[a-f]*\d)[0-9a-f]{7,64}))(?:$|[:.,]| (?:[-("]|due |because |to |for |since |as ))'
  conventional:
    subject: '^(?:\[[^\]]*+\] ?)*?(?:revert(?:\([^)]*+\))?+!?: |\[revert\] ?|⏪\ufe0f? ?(?:revert )?)(?P<title>.+)'
  free-text:
    subject: '^(?:\[[^\]]*+\] ?|[\w-]++(?:\([^)]*+\))?+!?: )*+(?:temporarily )?(?:revert(?:s|ed|ing)?|back out)(?: |$)(?P<title>[^#]*+(?P<numbers>#\d+)?.*)'
    trust: files
  reland:
    subject: '^(?:\[[^\]]*+\] ?|[\w-]++(?:\([^)]*+\))?+!?: )*?(?:re-?apply(?= ["''“]| (?:PR )?#|:)|re-?land|\[re-?land\]):?(?: of)? ?(?:(?:PR )?(?P<numbers>#\d+):? ?)?(?:["''“]?(?P<title>.+?)["''”]?)?$'
    relands: true
  reverts-commit:
    body: '^This reverts commit (?P<sha>[0-9a-f]{7,64})\b'
  reverts-pr:
    body: '^(?:This )?reverts? (?:PR )?(?P<numbers>(?:[\w./-]*+#|https?://\S+/pull/)\d++)(?:$|[.,]| \()'
  revert-branch:
    branch: '^revert-(?P<numbers>\d+)-'
