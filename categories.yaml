# The built-in rules. A project's .relnotes/categories.yaml has the same format and overrides only what
# it names: mappings are merged, a list replaces the built-in one unless it holds "...", and `off`
# removes a named rule. Keywords are whole words; patterns are Python regular expressions. Both ignore
# case. docs/classification.md has the format and the order of precedence.
schema: 1

order: [feature, fix, perf, revert, docs, deps, infra]

label_groups: [kind, type, category, changelog, release note, release notes, relnotes, pr, t, c]

# The strongest sign decides: a label, then a prefix, scope, author, paths, and the title's first keyword.
categories:
  fix:
    title: Bug Fixes
    labels: [bug, bugs, bugfix, bug fix, bug fixes, fix, fixes, regression, defect, crash, hotfix]
    prefixes: [fix, fixes, fixed, bugfix, bug, fixbug, hotfix, bf, regr, regression, security, sec, 修复,
      🐛, 🐞, 🚑, 🩹, 🔒, 🥅, ':bug:', ':ambulance:', ':adhesive_bandage:', ':lock:', ':goal_net:']
    keywords: [fix, bugfix, hotfix, refix, ^bug, security patch, 修复, ^account for, ^address, ^align, ^always,
      ^apply, ^avoid,
      ^await, ^ban, ^bound, ^cancel, ^cap, ^catch, ^check, ^clamp, ^clear, ^close, ^consider, ^continue,
      ^correct, ^correctly, ^deduplicate, ^detect, ^disable, ^disallow, ^discard, ^dispose, ^do not, "^don't", ^dont,
      ^enforce, ^ensure, ^escape, ^exclude, ^fail, ^fall back, ^fallback, ^filter, ^flush, ^forbid, ^force,
      ^gracefully, ^guard, ^handle, ^harden, ^hide, ^honor, ^honour, ^ignore, ^include, ^invalidate, ^keep, ^limit,
      ^make sure, ^match, ^mitigate, ^never, ^no longer, ^normalize, ^omit, ^only, ^pass, ^patch, ^prefer,
      ^preserve, ^prevent, ^propagate, ^properly, ^protect, ^quote, ^raise, ^recover, ^redact, ^refuse,
      ^reject, ^repair, ^reset, ^resolve, ^respect, ^restore, ^restrict, ^retain, ^retry, ^return, ^sanitize,
      ^skip, ^solve, ^stop, ^strip, ^suppress, ^tolerate, ^treat, ^trim, ^truncate, ^validate, ^verify,
      ^wait, ^work around, workaround, ^block, ^canonicalize, ^delay, ^gate, ^relax, ^silence, ^adjust,
      ^loosen, ^forward, ^initialize, ^explicitly, ^error, fixup, unbreak]
  perf:
    title: Performance
    labels: [performance, perf, optimization]
    prefixes: [perf, performance, optimize, optimization, optim, speedup, 优化, ⚡, ':zap:']
    keywords: [^optimize, ^optimise, ^accelerate, ^parallelize, ^vectorize, ^fuse, ^cache, ^reuse, ^memoize,
      ^precompute, ^preallocate, ^defer, ^lazily, ^batch, ^overlap, ^lazy, ^compact, ^shrink, speed up, speedup,
      faster, 优化]
  feature:
    title: Features
    labels: [enhancement, enhancements, feature, features, feat, new feature, feature request, improvement]
    prefixes: [feat, feature, enh, enhancement, enhance, improvement, add, added, new, 新增, ✨, 🎉, 🚸, ♿, 🚩,
      🔊, ':sparkles:', ':tada:', ':children_crossing:', ':wheelchair:']
    keywords: [^accept, ^adapt, ^add, ^allow, ^better, ^bring, ^complete, ^create, ^customize, ^configure,
      ^display, ^emit, ^enable, ^enhance, ^expand, ^export, ^expose, ^extend, ^generalize, ^generate, ^hint,
      ^implement, ^improve, ^infer, ^initial, ^integrate, ^introduce, ^let, ^list, ^log, ^new,
      ^offer, ^onboard, ^optionally, ^permit, ^print, ^provide, ^recognize, ^redesign, ^report, ^show,
      ^stabilize, ^suggest, ^support, ^surface, ^teach, ^tune, ^warn, ^persist, ^advertise, ^render,
      ^automatically, ^standardize, ^feature, ^feat, 新增, 添加, 支持]
  revert:
    title: Reverts
  deps:
    title: Dependencies
    labels: [dependencies, dependency, deps, upgrade]
    prefixes: [deps, dependency, dependencies, bump, upgrade, ⬆, ⬇, 📌, ➕, ➖, ':arrow_up:', ':arrow_down:',
      ':pushpin:', ':heavy_plus_sign:', ':heavy_minus_sign:']
    authors: [dependabot, dependabot-preview, renovate, renovate-bot, pyup-bot, snyk-bot, depfu]
    paths:
      - '**/*.lock'
      - '**/{package-lock.json,pnpm-lock.yaml,go.mod,go.sum,requirements*.txt,constraints*.txt}'
      - '**/requirements/**'
    keywords: [^bump, ^upgrade, ^downgrade, ^pin, ^unpin]
  docs:
    title: Documentation
    labels: [documentation, docs, doc]
    prefixes: [doc, docs, documentation, readme, tutorial, blog, example, typo, i18n, 文档, 📝, 📚, 📖, ✏, 💡, 🌐, 📄,
      ':memo:', ':pencil:', ':pencil2:', ':books:', ':bulb:', ':globe_with_meridians:']
    paths:
      - '**/{doc,docs,docs_src,tutorials,examples}/**'
      - '{man,documentation,website,example,samples}/**'
      - '**/*.{md,mdx,rst,adoc}'
      - '**/{README,LICENSE,NOTICE,AUTHORS,CHANGES,CHANGELOG}{,.txt}'
      - '{CITATION.*,.all-contributorsrc,mkdocs*,.readthedocs.*}'
    keywords: [^document, ^doc, ^clarify, ^describe, ^explain, ^mention, ^note, ^recommend, ^reword, ^rephrase,
      ^translate, ^link to, ^proofread, 文档]
  infra:
    title: Infrastructure
    labels: [maintenance, chore, ci, ci cd, build, test, tests, testing, infra, infrastructure, internal, refactor,
      refactoring, cleanup, tooling, github actions, tech debt, housekeeping]
    prefixes: [chore, ci, cd, cicd, build, bld, test, tst, testing, ut, e2e, qa, infra, infrastructure, refactor,
      refactoring, refact, ref, rf, cleanup, clean, cln, style, sty, lint, maint, mnt, maintenance, internal, nfc, typ,
      typing, bench, benchmark, release, rel, dev, dep, tooling, pre-commit, pre-commit.ci, 重构, 测试,
      👷, 💚, 🔧, 🔨, ✅, 🧪, ♻, 🎨, 🚨, 🔥, ⚰, 🚚, 📦, 🙈, 🏗, 🏷, 🔖, 👥, 🧱, 🧹, 📸, 🤡, 🍱,
      ':construction_worker:', ':green_heart:', ':wrench:', ':hammer:', ':white_check_mark:', ':test_tube:',
      ':recycle:', ':art:', ':rotating_light:', ':fire:', ':truck:', ':package:', ':see_no_evil:', ':bookmark:']
    paths:
      # Inside a package, `testing` holds helpers that its users import.
      - &test-folders '{testing,**/{test,tests,__tests__,testdata,e2e,ui-tests,__snapshots__,benches}}/**'
      - &test-files '**/{test_*,conftest.py,*_test.go,*_test.py,*_test.cc,*_test.cpp,*.snap,*.{test,spec}.{js,jsx,ts,tsx}}'
      - &ci-files '{.github/**,.gitlab/**,.circleci/**,.buildkite/**,.ci/**,ci/**,jenkins/**,.gitlab-ci.yml,Jenkinsfile*}'
      - &tool-files '{.*,.relnotes/**,.devcontainer/**,.vscode/**,.claude/**,.agents/**,.config/**,scripts/**,tools/**,hack/**,binder/**,benchmarks/**}'
      - '**/{Makefile,CMakeLists.txt,*.cmake,meson.build,pyproject.toml,setup.{py,cfg},MANIFEST.in,package.json,Cargo.toml}'
      - '**/{CODEOWNERS,tox.ini,noxfile.py,codecov.yml,tsconfig*.json,eslint.config.*,.eslint*,.gitignore,AGENTS.md,CLAUDE.md}'
      - '**/{justfile,dodo.py,lerna.json,{webpack,jest,playwright}.config.js}'
      - '**/{*.lock,package-lock.json,requirements*.txt,requirements/**}'
      - '**/{{doc,docs,docs_src,examples}/**,*.md,*.rst}'
    keywords: [^refactor, ^clean, ^cleanup, ^tidy, ^reorganize, ^restructure, ^rename, ^move, ^extract,
      ^consolidate, ^simplify, ^split, ^merge, ^unify, ^modernize, ^migrate, ^port, ^format, ^reformat, ^lint,
      ^test, ^run, ^remove, ^rm, ^delete, ^drop, ^deprecate, ^prepare, ^adopt, ^expire, ^maintenance,
      ^switch, 重构]
  other:
    title: Other

# Applied in order, each to the result of those before it. None of these overrules a label.
rules:
  # The subject of a title says more than its verb.
  about-docs:
    category: docs
    decided_by: [keywords]
    keywords: [docstring, docs, documentation, readme, typo, spelling, grammar, tutorial, changelog, user guide,
      migration guide, doc string, doctest, gallery, sphinx, broken link, dead link, ^example, wording, phrasing,
      citation, faq, add comment, see also, seealso, doc update, fix comment, update comment, numpydoc, api reference]
    unless: &more-than-that
      keywords: [and docs, and doc, and documentation, and docstring, with docs, and update, and test, and add,
        with test, and unit, and regression, and improve, and fix, message, error, when, ^support, ^allow]
  about-tooling:
    category: infra
    decided_by: [keywords]
    keywords: [ci, flaky, linter, linting, lint error, lint warning, eslint, mypy, pyright, flake8, prettier,
      clippy, clang format, clang tidy, pre commit, dependabot, codecov, codeowners, github action, unit test,
      integration test, ui test, e2e test, failing test, test failure, test suite, test case, test coverage,
      add test, fix test, more test, update test, tests for, add type annotation, add type hint, dead code, coverage,
      ^pytest, playwright, typing, type check, type annotate, isort, precommit, lint rule, codeql,
      test fix, fix lint, add workflow, unused code, unused import, unused variable, compiler warning, deprecation warning, release process]
    unless: *more-than-that
  # Words that code shares with its documentation. A change to the code would bring tests.
  new-examples:
    category: docs
    among: [feature, fix, infra, other]
    decided_by: [keywords]
    keywords: [example, doc, explanation, ^add note, ^add a note, better document, admonition, guide]
    unless:
      keywords: [and add, and doc, and example, for example, with, when, ci, ^support, ^add support, ^allow, ^implement]
      touches: &tests [*test-folders, *test-files]
  defect:
    category: fix
    among: [feature, perf, infra, other]
    decided_by: [keywords]
    keywords: [crash, panic, segfault, deadlock, hang, leak, race condition, data race, regression in, incorrect,
      incorrectly, wrong, broken, bug, erroneous, spurious, stale, infinite loop, null check, off by one,
      ^add missing, ^add back, ^re add, ^re enable, use after free, corruption, accidentally, properly, correctly, do not,
      "don't", to not, no longer, fix for, for empty, on empty, with empty]
    unless: {keywords: [test, ci, lint, ^optimize]}
  robustness:
    category: fix
    among: [feature]
    decided_by: [keywords]
    keywords: [robust, robustness, to prevent, to avoid, add check for, add guard, edge case, corner case]
  # "Remove the lock when idle" is about what the program does, and no tidying.
  conditional-behaviour:
    category: fix
    among: [infra]
    decided_by: [keywords]
    keywords: [when, if, avoid, prevent]
    only_if: {keywords: [^remove, ^delete, ^drop, ^move, ^run, ^clean, ^cleanup, ^merge, ^split, ^extract, ^format]}
    unless: {keywords: [test, ci, lint, unused, deprecated]}
  removed-behaviour:
    category: fix
    among: [infra]
    decided_by: [keywords]
    keywords: [from, during, while]
    only_if: {keywords: [^remove, ^drop]}
    unless: {keywords: [test, ci, lint, unused, dead, deprecated, obsolete, code, import, dependency, support]}
  # Its author wrote a changelog entry, so users can see it: the last guesses decide.
  announced-change:
    category: other
    among: [infra]
    decided_by: [keywords]
    keywords: [^remove, ^drop, ^move, ^rename, ^split, ^merge, ^port, ^migrate, ^unify, ^adopt, ^simplify, ^switch]
    only_if: {touches: ['**/{CHANGELOG,CHANGES,HISTORY,NEWS}.{md,rst}', '{news,newsfragments,changes,changelog.d}/**']}
  clearer-message:
    category: feature
    among: [fix, other]
    decided_by: [keywords]
    keywords: [error message, warning message, better error, helpful, informative, clearer, hint]
    unless: {keywords: [fix, incorrect, wrong, type hint, ^avoid, ^prevent, "don't", do not, make sure]}
  new-default:
    category: feature
    among: [fix, other]
    decided_by: [keywords]
    keywords: [by default]
    unless: {keywords: [fix, ^avoid, ^prevent]}
  speed:
    category: perf
    among: [feature, fix, infra, other]
    decided_by: [keywords]
    keywords: [performance, perf, speed, faster, overhead, latency, throughput, allocation, allocating, cloning,
      efficient, efficiently, efficiency, optimization, memory usage, fast path, quadratic, in parallel,
      avoid copying, avoid redundant, avoid unnecessary, avoid repeated, avoid recomputing, ^inline, reduce memory,
      vectorize, vectorization, simd]
    unless: {keywords: [fix, ^add, ^support, ^allow, test, ci, benchmark]}

  # Prefixes that a scope or the files put right.
  dependency-scope:
    category: deps
    decided_by: [prefixes]
    among: [infra, fix]
    scopes: [deps, dep, deps-dev, dev-deps, dependencies]
  dependency-update:
    category: deps
    decided_by: [prefixes, paths, keywords]
    among: [infra, docs, other]
    patterns:
      - '^(?:bump|upgrade|update|downgrade) (?:the )?\S++ (?:(?:requirement |version |image |digest )?(?:from \S++ )?to [v<>=~^`]*+\d|from \S+ to |group\b)'
      - '^(?:bump|upgrade|update) (?:all |the )?(?:\S++ )?(?:dependenc(?:y|ies)|deps)\b'
    unless: {keywords: [^update version, ^bump version, ^update changelog, ^update copyright]}
  tooling-scope:
    category: infra
    decided_by: [prefixes]
    among: [fix, feature]
    scopes: [ci, test, tests, e2e, lint]
    unless: {keywords: [crash, hang, leak, accuracy]}
  docs-scope:
    category: docs
    decided_by: [prefixes]
    among: [fix, feature, infra]
    scopes: [doc, docs, readme]
  test-repair:
    category: infra
    decided_by: [prefixes]
    among: [fix]
    paths: [*test-folders, *test-files, *ci-files]
  docs-repair:
    category: docs
    decided_by: [prefixes]
    among: [fix, infra]
    paths: ['**/{doc,docs,docs_src}/**', '**/*.{md,rst}']
    only_if: {keywords: [doc, documentation, readme, typo, broken link, guide, tutorial]}
    unless: {keywords: [script, test, build]}

  # Files that say less than they seem to.
  docs-with-tooling:
    category: docs
    decided_by: [paths]
    among: [infra]
    keywords: [^document, ^explain, ^mention, ^clarify, doc, documentation, readme, guide, tutorial, example, link, url]
    only_if: {touches: ['**/{doc,docs,examples}/**', '**/README.md']}
    unless: {keywords: [test, ci, workflow, build, bump, pin, script]}
  packaging-fix:
    category: fix
    decided_by: [paths]
    among: [infra, deps]
    paths: '**/{pyproject.toml,setup.{py,cfg},MANIFEST.in,package.json,Cargo.toml,*.lock,meson.build,CMakeLists.txt,*.cmake}'
    only_if: {keywords: [fix]}
    unless: {keywords: [test, ci, lint, typo, script, dev, warning]}
  example-fix:
    category: fix
    decided_by: [paths]
    among: [docs]
    keywords: [^fix]
    only_if: {paths: 'examples/**', touches: &compiled-code '**/*.{c,cc,cpp,cu,cuh,h,hpp}'}
    unless: &about-the-example
      keywords: [example, sample, gallery, plot, doc, documentation, readme, typo, link, tutorial, comment]
      paths: '**/*.{md,rst,ipynb}'
  example-feature:
    category: feature
    decided_by: [paths]
    among: [docs]
    touches: *compiled-code
    keywords: [^support, ^enable]
    only_if: {touches: '**/examples/**'}
    unless: *about-the-example

  # Last guesses, for titles that open with a noun or with a verb that could mean anything.
  tooling-upgrade:
    category: infra
    among: [other]
    touches: .pre-commit-config.yaml
  made-to-work:
    category: fix
    among: [other]
    keywords: [work, compatible, consistent, robust, respect, safe, deterministic]
    only_if: {keywords: [^make]}
  new-ability:
    category: feature
    among: [other]
    keywords: [support, and add, ^now, option, allow, enable, implement, implementation, improve, improvement,
      enhancement, integration, instrumentation, ability, configurable, customizable, feature, by default, ^make]
    unless: {keywords: [test, when, not, make sure]}
  corrected-behaviour:
    category: fix
    among: [other]
    keywords: [when, if, while, fail, failure, missing, invalid, avoid, prevent, instead, not, should, correctly,
      properly, handle, issue, problem, before, after, empty, consistent, consistently, mismatch, compatibility, proper]
  upkeep:
    category: infra
    among: [other]
    keywords: [refactor, cleanup, clean up, unused, internal, test, workflow, import,
      deprecated, ^minor, ^update to, ^migration, ^turn on]
  wide-change:
    category: feature
    among: [other]
    touches: &code '**/*.{c,cc,cpp,cs,css,cu,cuh,go,h,hpp,java,js,jsx,kt,php,py,pyx,rb,rs,swift,ts,tsx}'
    min_files: 4
  new-export:
    category: feature
    among: [other]
    touches: '**/__init__.py'
    min_files: 2
  tested-change:
    category: fix
    among: [other]
    touches: *tests
  adjustment:
    category: fix
    among: [other]
    keywords: [^use, ^set, ^update, ^change, ^replace, ^increase, ^decrease, ^reduce, ^require, error]
    only_if: {touches: *code}
  # A title too short to say anything stays under Other, where a person will see it.
  narrow-change:
    category: fix
    among: [other]
    touches: *code
    only_if: {patterns: ['^(?:\S++ ){4}']}
  other-adjustment:
    category: infra
    among: [other]
    keywords: [^use, ^update, ^replace, ^sync]

noise:
  skip-label:
    labels: [skip changelog, no changelog, changelog skip, changelog none, ignore changelog, skip news,
      ignore for release, skip release notes, no release notes, release note none, release notes none]
  skip-tag:
    scopes: [skip changelog, no changelog, changelog skip, skip news, no news, skip release notes, no release notes]
    patterns: ['\[(?:skip|no)[ -](?:changelog|news|release[ -]notes)\]']
    body: ['^(?:changelog: *+(?:skip|ignore|none|no|false)|\[skip[ -]changelog\]|#skip-changelog) *+\r?$']
    # Another of its commits asked for an entry.
    unless: {body: ['^changelog: *+(?:added|fixed|changed|deprecated|removed|security|performance)\b']}
  test-waive:
    among: [infra, fix, other]
    keywords: [^waive, ^unwaive, ^un waive, ^quarantine, ^unquarantine, ^xfail, update waive, remove waive]
    only_if:
      keywords: [failed case, failing case, flaky, ci, ^unwaive, ^xfail, waive list, waives txt, pre merge, post merge]
      prefixes: [test, ci, infra, chore]
      patterns: ['(?:\b|_)test']
      paths: [*test-folders, *test-files]
    unless: {keywords: [and fix, and add]}
  ci-allowlist:
    among: [infra, other, feature]
    keywords: [ci allowlist, ci allow list, ci whitelist, ci authorized user]
  allowlist:
    among: [infra]
    keywords: [allowlist, allow list, whitelist]
    only_if:
      paths: *ci-files
      patterns: ['^update (?:the )?(?:allow ?|white)list[\d /-]*+$']
  version-bump:
    diff: versions
    patterns:
      - >-
        ^(?:(?:bump(?:ing|ed)?|update|set|change|increment) (?:the )?(?:(?:package|project|release|dev|development)
        )?version(?: number)?(?::? (?:from )?\S+ (?:to|->|→)| to| for)?|version bump(?: to| for)?|bump(?: to)?|(?:new |prepare )?release(?:
        version)?|publish|prepare(?: for)?(?: release| version)?|version)(?::? `?v?\d++\.\d[\w.+-]*+`?(?: release| for
        \w+)?)$
      - '^(?:v?\d++\.\d++\.\d[\w.+-]*+(?: release)?|(?:bump|update) (?:the )?(?:release )?version|update release version for \w++|update (?:\w++ )?release version to \S++|version bump|version packages|back to dev(?:elopment)?)$'
      # As in a monorepo: "Release core 1.2.0, cli 0.4.1".
      - '^rel(?:eas(?:e|ing))?(?: (?:to|of|for|version))*+ (?:(?:[a-z][\w-]*+ )?`?v?\d++\.\d[\w.+-]*+`?(?:, )?)++(?: release)?$'
      - '^(?:(?:prepare|cut|create|make|tag|new)(?: for)?(?: an?| the)?(?: next| new)? )?(?:releases?|publish)(?: new versions?| packages?| main| master)?(?: \(\w++\))?$'
      - '^(?:cut|tag)(?: release)? v?\d++\.\d[\w.+-]*+$|^(?:bump|update) (?:the )?(?:release |package )?versions?(?: \(v?\d[\w.+-]*+ (?:->|→|to) v?\d[\w.+-]*+\))?$|^version packages \(\w++\)$'
    unless: {scopes: [deps, deps-dev], prefixes: [feat, fix, deps]}
  # Whatever else the title says, as in "Prepare Kestrel v1.2.0" or "kestrel 1.2.0".
  own-version:
    diff: own-version
    patterns: ['\d\.\d']
    unless:
      scopes: [deps, deps-dev]
      prefixes: [feat, feature, fix, bugfix, perf, deps]
      authors: [dependabot, renovate]
      keywords: [fix, ^support, ^add, ^drop, ^require, ^upgrade, ^pin]
  release-notes:
    among: [docs, infra, other]
    patterns:
      - '^(?:update|add|prepare) (?:the )?(?:release notes|changelog)(?: for v?\d\S*+)?$'
      - '^(?:release notes|changelog):?(?: for)?(?: version)? v?\d\S*+$'
  changelog-only:
    among: [docs, infra, other]
    paths: ['{CHANGELOG,CHANGES,HISTORY,NEWS}{,.md,.rst,.txt}', '.relnotes/**', 'changelog.d/**', '**/newsfragments/**']
  forward-merge:
    keywords: [^merge, ^forward merge, ^auto merge, ^mass integration]
    only_if:
      patterns:
        - '^merge (?:remote-tracking )?branch ''(?:\w+/)?(?:main|master|stable|release\S*|v?\d\S*)''(?: of \S+)?(?: into \S+)?$'
        - '^(?:(?:forward|auto)[ -])?merge (?:back )?`?(?:main|master|stable|(?:release|branch)[/-]\S++|v?\d++\.\S++)`? (?:back )?(?:in)?to \S++$'
        - '^merge tag ''v?\d|^mass integration (?:of|for) release'
  hook-update:
    keywords: [^pre commit autoupdate, ^auto fixes from pre commit]

unshipped:
  paths: [*test-folders, *test-files, *ci-files, *tool-files, '**/{doc,docs,docs_src,tutorials,examples}/**',
    '{documentation,website,example,samples}/**', '**/*.{md,mdx,rst,adoc}', '**/{tox.ini,noxfile.py}', 'spec/**']
  prefixes: [doc, docs, test, tst, ci]

flags:
  breaking:
    labels: [breaking, breaking change, breaking changes, semver major, backwards incompatible, api break]
    prefixes: [breaking, breaking change, bc breaking, expired deprecation, 💥, ':boom:']
    body:
      - '^(?-i:BREAKING[ -]CHANGES?): *+(?!(?:none|no|n/a)\.? *\r?$)'
      - '^(?:\* )?(?:feat|fix|perf|refactor|build|chore)(?:\([^()\n]*+\))?!: '
    # Users must hear of what is taken from them, whether or not its author said so.
    patterns:
      - >-
        \A(?:(?:drop|remov|expir)\w*+ (?:(?:(?:the|all|old|some|more|previously) )*+deprecat(?:ed|ions)\b(?!.*\b(?:test|ci|doc|example|tutorial|script|file|call|usage|import|warning|reference|workflow|github action|dependenc\w++)s?\b)|(?:(?!(?:to|and|for|from|in|that|unused)
        )\S++ ){0,4}support(?:$|[,.] | (?:for|of|and|per) )(?!.*\b(?:from|in) (?:ci|tests|docs)\b))|(?:drop|remov|requir)\w*+
        (?:python|node|cuda) ?(?:>= ?)?\d[\d.+]*+(?:$|,? (?:and|or|per|add|set|require) )|(?:bump|raise|increase) (?:the
        )?minimum (?:supported )?python)
    # Their descriptions quote other projects' changelogs.
    unless: {authors: [dependabot, renovate]}
  deprecation:
    labels: [deprecation, deprecations]
    prefixes: [deprecate, deprecation, deprecated, depr, 🗑, ':wastebasket:']
    keywords: [^deprecate, ^soft deprecate, as deprecated, add deprecation warning, add a deprecation warning]
    unless: {keywords: [^remove, ^fix, ^drop, ^expire]}
  security:
    labels: [security, vulnerability]
    prefixes: [security, sec, 🔒, ':lock:']
    scopes: [security]
    keywords: [cve, ghsa, xss, csrf, ssrf, redos, vulnerability, security fix, security patch, security issue,
      sql injection, command injection, path traversal, remote code execution, request smuggling]
    unless:
      keywords: [scan, scanner, security policy, vulnerability reporting, ^support, audit, ^document, ^test, ^add test]
      prefixes: [feat, feature]
      paths: ['**/{doc,docs}/**', '**/*.{md,rst}', *test-folders, *ci-files]
  highlight:
    labels: [highlight, highlights, release highlight]
    prefixes: [highlight]

titles:
  tickets:
    - 'https?://\S+'
    - '(?:[\w.-]+/[\w.-]+)?#\d+|\d{4,}'
    - '(?!(?:AES|CVE|GLM|GPT|ISO|LTX|PEP|RFC|SHA|UTF)-)(?-i:[A-Z][A-Z0-9]+)-\d+'
    - '(?:gh|bpo|issue|jira|(?:nv)?bugs?)[ /:#-]{1,2}\d+'
  ignored_tags:
    - 'none|n/?a|no[ -]?(?:ticket|issue|jira)|wip|draft|misc|minor|trivial|main|master'
    - '(?:skip|no)[ -]\w+|ci[ -]skip|(?:part |pr ?)?\d{1,2}(?:/(?:\d+|n))?|[^\w]+'
  ambiguous:
    # In scientific Python, `DEP:` deprecates, or removes what was deprecated.
    dep:
      deps: '^(?!.*deprecat)(?:(?!.*(?-i:DEP))|.*\b(?:bump|upgrad|downgrad|(?:un)?pin\b|dependenc|requirement|submodule|update .*\d\.\d))'
      expired deprecation: '[:\]] *+(?:[\w./]++: )?(?:(?:remov|expir|finali[sz]|drop|enforc|execut)\w*+ (?!.*\b(?:tests?|docs?|usages?|uses?|filters?)\b))'
      deprecation: '^(?!.*[:\]] *+(?:remov|fix|undeprecat|un-deprecat|revert|stop|avoid|replac|updat))'
  lowercase: [aiohttp, asyncio, conda, curl, etcd, gtest, io, isort, kubectl, mypy, numpy, pandas, pip, pre-commit,
    pytest, ruff, scipy, setuptools, systemd, tox, ucx, uv, uvx, vllm]

highlights:
  small_release: 15
  words: 1500
  most_bullets: 48
  most_cited: 4
  omit: [infra, deps]
  spare: [docs, other]
  skip:
    tidying:
      among: [infra, other]
      prefixes: [cleanup, clean, cln, style, sty, lint, nfc]
      keywords: [^refactor, ^tidy, ^reformat, ^format, remove unused, remove dead, dead code, typo, copyright,
        codeowners, code owner, attributions, gitignore]
    skipped-test:
      among: [infra]
      keywords: [^skip, ^unskip]
    agent-instructions:
      among: [infra, docs]
      keywords: [skill, agents md, claude md]
    typo:
      among: [docs]
      keywords: [typo, spelling, broken link, dead link]
    routine-bump:
      among: [deps]
      authors: [dependabot, renovate]
      keywords: [group with, group across]
  themes:
    Accessibility:
      keywords: [accessibility, accessible, a11y, aria, screen reader]
    Error messages:
      among: [feature, fix]
      keywords: [error message, error hint, better error, improve error]
    Translations:
      keywords: [translation, translate, i18n]
    Test coverage:
      among: [infra]
      keywords: [^add, ^cover, coverage, repro, reproducer, regression]
      only_if: &about-tests
        prefixes: [test, tst, testing, ut, e2e, qa]
        patterns: ['(?:\b|_|py|unit)test']
        paths: *tests
    Test stability:
      among: [infra]
      prefixes: [fix, bugfix]
      keywords: [fix, flaky, flakiness, stabilize, timeout, retry, relax]
      only_if: *about-tests
    Test upkeep:
      among: [infra]
      keywords: [^update, ^move, ^rename, ^remove, ^refresh, ^dedup, ^deduplicate, ^split, ^migrate, ^reduce, ^clean]
      only_if: *about-tests
    CI:
      among: [infra]
      prefixes: [ci, cicd]
      keywords: [ci, workflow, nightly, runner, github action, jenkins, pre merge, post merge, bot]
      paths: *ci-files
    Build and packaging:
      among: [infra]
      prefixes: [build, bld]
      keywords: [build, wheel, package, packaging, cmake, meson, docker, dockerfile, container, pip, apt, compiler]
    Dependencies:
      among: [deps]

presets:
  # For inference engines and serving stacks.
  inference:
    order: [model, api, feature, perf, fix, revert, docs, infra, deps]
    categories:
      model:
        title: Model Support
        labels: [new model, model support]
        prefixes: [new model, model support]
      api:
        title: API
        labels: [api change]
      feature: {title: Feature}
      perf: {title: Feature}
      fix: {title: Fix}
      infra: {title: Test & Infra}
      deps: {title: Test & Infra}
    rules:
      fix-for-a-test:
        category: infra
        among: [fix]
        keywords: [test, unittest, pytest, ci, qa, flaky]
        patterns: ['(?-i:\bTest[A-Z])|(?:\b|_)test_']
        unless:
          keywords: [and test, and add unit, and add regression, with test, unwaive, test time compute,
            test time scaling, crash, hang, deadlock, leak, race condition, illegal memory]
          patterns: ['and (?:add|re-?enable) (?:\S++ ){0,2}tests?\b']
      feature-for-ci:
        category: infra
        among: [feature]
        keywords: [ci, jenkins, test stage, test list, pre merge, post merge]
      fix-of-test-files:
        category: infra
        among: [fix]
        paths: [*test-folders, *test-files, *ci-files]
      fix-for-the-docs:
        category: docs
        among: [fix]
        keywords: [docs, documentation, readme, docstring]
        unless: {keywords: [and, with docs, with test, message, error, when, ^support, ^allow]}
      optimization:
        category: perf
        among: [fix, infra]
        decided_by: [prefixes]
        keywords: [^optimize, ^speed up, ^accelerate]
        patterns: ['^improve (?:\S++ ){0,4}perf(?:ormance)?\b']
        unless: {keywords: [test, ci, build], prefixes: [test, ci, infra, build]}
      # The model must be what is supported: "Faster routing on Qwen" is a feature.
      model-support:
        category: model
        among: [feature, other]
        scopes: [model, models]
        patterns:
          - >-
            (?:^|^add |^enable |\bonboard |\bsupports? (?:for )?)(?:the |model )?(?:qwen|llama(?![._ -]?(?:cpp|index))|deepseek|gemma|mistral|mixtral|ministral|nemotron|phi-?\d|glm|kimi|minimax|gpt[_
            -]?oss|falcon|granite|exaone|olmo|internvl|internlm|llava|pixtral|whisper|bert\b|hunyuan|ernie|starcoder|flux\b|wan ?\d|ltx|cosmos)
        only_if:
          scopes: [model, models]
          keywords: [support, onboard]
          patterns: ['^(?:add|enable) (?:\S++(?: \S++)?|.* models?)$']
        unless: {keywords: [test, benchmark, config, recipe, example, parser, kernel, attention, mla, gemm, cache]}
      public-interface:
        category: api
        among: [feature, other]
        scopes: [api, llmapi, openai]
        keywords: [api, endpoint, command line, cli]
        patterns: &public-name ['\w\(\)|(?-i:[a-z](?:Params|Args|Stats)\b)']
        only_if:
          scopes: [api, llmapi, openai]
          keywords: [^add, ^expose, ^introduce, ^new, ^implement, ^rename]
        unless: {keywords: [kernel, internal, test, using, via, through]}
      interface-refactor:
        category: api
        among: [infra]
        scopes: [api]
        patterns: *public-name
        only_if: {prefixes: [refactor]}
    highlights:
      words: 2200
      most_cited: 6
      omit: []
      spare: []
      themes:
        KV cache and scheduling:
          among: &runtime [feature, perf, fix, other]
          keywords: [kv cache, kvcache, kv_cache, prefix cache, block reuse, cache manager, offload, eviction, swa,
            sliding window, paged, scheduler, scheduling, batching, preemption]
          patterns: ['kv_?cache|block_?manager']
        Disaggregated serving:
          among: *runtime
          keywords: [disagg, disaggregated, disaggregation, transceiver, kv transfer, kv connector, router, nixl,
            mooncake]
        Speculative decoding:
          among: *runtime
          keywords: [speculative, spec dec, spec decode, specdec, eagle, eagle3, mtp, medusa, drafter, draft model]
        Kernels and performance:
          among: *runtime
          prefixes: [perf]
          keywords: [kernel, gemm, fuse, fusion, cutlass, cutedsl, tensor core, optimize, overhead, speed up]
        Attention:
          among: *runtime
          keywords: [attention, mla, fmha, mha, softmax]
          patterns: ['(?-i:[a-z]Attention)']
          unless: {keywords: [attention dp]}
        Quantization:
          among: *runtime
          keywords: [quantization, quantize, quant, fp8, fp4, nvfp4, mxfp4, int4, int8, awq, gptq]
        MoE:
          among: *runtime
          keywords: [moe, expert, eplb, deepep]
        Distributed runtime:
          among: *runtime
          keywords: [parallelism, pipeline parallel, tensor parallel, allreduce, allgather, alltoall, nccl, mpi,
            collective, multi node, all reduce, all gather, distributed, comm]
        Multimodal and diffusion:
          among: *runtime
          keywords: [multimodal, vision, vlm, video, audio, diffusion, visual gen, visual_gen, visualgen]
        Sampling:
          among: *runtime
          keywords: [sampler, sampling, logprobs, logits, beam search, guided decoding, structured output]
        Serving:
          among: *runtime
          keywords: [openai, server, serve, grpc, tokenizer, chat template, tool call, streaming, triton backend]
        LoRA:
          among: *runtime
          keywords: [lora, peft]

bots:
  - '\[bot\]'
  - '(?:^|[ _.-])(?:ro)?bot(?:$|[ _.@-])'
  - '^(?:dependabot|renovate|github[ -]actions?|pre-commit-ci|mergify|patchback|meeseeksmachine|lumberbot)\b'
  - '^(?:copilot|coderabbitai|cursor ?agent|miss-islington|bors|weblate|actions-user)(?:$|@)'
  - '^(?:noreply@(?:anthropic|openai)\.com|codex@openai\.com|actions?@github\.com)$'
  - '[-_]ci-?cd(?:$|@)'
  - '(?:auto|release|build|merge|deploy|ci)bot(?:$|[ _.@-])'

# How a backport names its original. The groups are `numbers`, `sha` and `title`. A subject pattern with
# no `title` group is cut out of the title, but for its group `keep`. They are tried in order, and again
# after each match. A `cue` is a quick check that spares most messages the pattern.
backports:
  patchback:
    cue: &pick '(?:back|forward)[ -]?port|cherry|\bcp'
    subject: '^\[PR #(?P<numbers>\d+)(?:/(?P<sha>[0-9a-f]{7,64}))? backport\] ?(?:\[[^\]]*\])? ?(?P<title>.*)'
  meeseeks-on-branch:
    cue: *pick
    subject: '^Backport PR #(?P<numbers>\d+) on branch \S+ \((?P<title>.*?)\)?$'
  quoted-into-branch:
    cue: *pick
    subject: '^(?:cp:|cherry[ -]?pick:?) `(?P<title>.*) \(#?(?P<numbers>\d+)\)` (?:into|to) `?[^` ]+`?$'
  quoted-without-number:
    cue: *pick
    subject: '^(?:cp:|cherry[ -]?pick:?) `(?P<title>.*)` (?:into|to) `?[^` ]+`?$'
  batch:
    cue: *pick
    subject: '^\[(?:cherry[ -]?picks?|back-?ports?)\] ?(?:PRs?:? )?(?P<numbers>(?:#\d++(?:,? (?:and |& )?|,)?+)++)(?:(?:to|into|onto) \S+$|[:-] ?)?'
  leading-numbers:
    cue: *pick
    subject: >-
      ^(?:(?:chore|ci)(?:\([^)]*\))?: )?(?:manual(?:ly)? )?(?:back[ -]?port|forward[ -]?port|cherry[ -]?pick|cp)(?:s|ed)?:?(?:
      of)?(?: PRs?)? (?P<numbers>(?:#\d++(?:,? (?:and |& )?(?=#)|,)?+)++)(?: (?:to|into|onto|on|for)
      (?:the )?(?:branch )?[^\s:]++(?: branch)?)?(?::| -)?(?: \((?P<title>.*)\)$|(?= |$))
  trailing-remark:
    cue: *pick
    subject: ' ?[(\[](?:back-?port(?:ed)?|cherry[ -]?pick(?:ed)?|cp)(?: of| from|:)?(?: PR)? (?P<numbers>#\d++(?:,? #\d++)*+)(?: to [^\s)]+)?[)\]]$'
  tagged-from:
    cue: *pick
    subject: '^\[cherry[ -]?pick\](?P<title>.*) \(from (?:PR ?)?(?P<numbers>#\d++(?:,? ?#\d++)*+)\)$'
  pick-tag:
    cue: *pick
    subject: '^(?P<keep>(?:\[[^\]]*+\] ?)*?|[\w-]++(?:\([^)]*+\))?+!?: )\[(?:[a-z/-]*+\d[\w.]*+ )?(?:cherry[ -]?pick(?:ed)?|back-?port|forward[ -]?port|cp)(?:[ :/-][^\]#]*)?\]:? ?'
  branch-tag:
    cue: '\d(?:\.x)?[\w. -]*+\]'
    subject: '^(?P<keep>(?:\[[^\]]*+\] ?)*?)\[(?:(?:releases?|rel|stable|branch)[/ -][rv]?\d[\w.]*+|[rv]?\d++(?:\.\d++){1,2}(?:\.x|-?rc\d+)?|v?\d++\.x)(?: backport)?\]:? ?'
  pick-prefix:
    cue: *pick
    subject: '^(?:cp|cherry[ -]?pick|back-?port|forward[ -]?port)(?:\([^)]*\)|(?: (?:from|to) [^\s:#]++(?: branch)?){1,2})?: '
  pick-remark:
    cue: *pick
    subject: '^\((?:cherry[ -]?pick|back-?port)\) | [(\[](?:back-?port|forward[ -]?port|cherry[ -]?pick)(?:(?: to)? [\w/-]*?v?\d[\w.]*+)?[)\]]$'
  backport-into-branch:
    cue: *pick
    subject: '^back-?port (?:of |(?="))"?(?P<title>[^#]+?)"? (?:in)?to (?:release[/-])?v?\d++\.[\w.]++(?: LTS)?$'
  branch-prefix:
    cue: '^release|^\[bp|^v?\d'
    subject: '^(?:(?:release[/-]v?\d++\.\d[\w.]*+|v?\d++(?:\.\d++)?\.x): |\[bp[ /-]v?\d[\w.]*+\] ?)'
  bare-number:
    cue: *pick
    subject: '\b(?:back-?port|cherry[ -]?pick|backports/\S++)(?: pr)? (?P<numbers>\d{3,}+)(?![.\w])'
    trust: landed
  mentioned:
    cue: *pick
    subject: '(?:\b(?:back-?port|cherry[ -]?pick)(?:s|ed|ing)?\b[^#]{0,200}+)(?P<numbers>#\d++(?:,? (?:and )?#\d++)*+)(?! (?:subset|partial))'
    trust: landed
  earlier-number:
    cue: '\d\)'
    subject: '\((?:from )?(?P<numbers>(?:#|GH-)?\d++(?:,? #\d++)*+)\)'
    trust: similar
  cherry-pick-trailer:
    cue: &picked 'back-?port|cherry'
    body: '\(cherry[ -]picked from commit (?P<sha>[0-9a-f]{7,64})\)'
  backport-of:
    cue: *picked
    body: >-
      ^[*_ ]*+(?:this (?:PR |pull request )?is an? )?(?:(?:automatic|automated|manual) )?(?:back-?ports?|cherry[
      -]?pick(?:s|ed)?)(?: of| from)?:?[*_]*+(?: PRs?| pull request| MR)? (?P<numbers>(?:(?:[\w./-]*+[#!]|https?://\S+/(?:pulls?|merge_requests)/)\d++(?:,?
      (?:and )?|,)?+)++)(?!subset|partial)
  this-backports:
    cue: *picked
    body: '^(?:this (?:PR|pull request) backports (?:PR )?|backport [0-9a-f]{7,64} from )(?P<numbers>#\d++)(?! (?:subset|partial))'
  azure-pick:
    cue: *picked
    body: '^Cherry[ -]picked from (?:(?P<numbers>!\d++)|commit `(?P<sha>[0-9a-f]{7,64})`)'
  squashed-picks:
    cue: '^\* '
    body: '^\* (?!revert )[^\n]{1,300} \((?P<numbers>#\d++)\)$'
    trust: landed
  picked-list:
    cue: *picked
    body: '^#{1,6} (?:cherry[ -]?picked|backported) (?:PRs|pull requests):?\n++(?P<numbers>(?:[-*] (?:#|https?://\S+/pull/)\d++ *+(?:\n++|$))++)'
  meeseeks-branch:
    branch: 'auto-backport-of-pr-(?P<numbers>\d+)-on-'
  patchback-branch:
    branch: '^patchback/backports/.*/pr-(?P<numbers>\d+)$'
  mergify-branch:
    branch: '^mergify/bp/.*/pr-(?P<numbers>\d+)$'
  backport-branch:
    branch: '(?:^|/)(?:backport|cherry-?pick)[-/_](?:pr-)?(?P<numbers>\d+)(?:$|-to-|-on-)'

# How a revert or a re-landing names its target, with the same groups. The first subject pattern to match
# decides.
reverts:
  partial:
    cue: &revert 'revert|back out|⏪'
    subject: '^(?:\[[^\]]*+\] ?|[\w-]++(?:\([^)]*+\))?+!?: )*+(?:partial(?:ly)? revert|revert(?:s|ed|ing)? (?:parts?|some|most|half|partially)\b)'
    trust: never
  quoted:
    cue: *revert
    subject: '^(?:\[[^\]]*+\] ?|[\w-]++(?:\([^)]*+\))?+!?: )*?revert(?:s|ed|ing)?(?:\([^)]*+\))?+!?:? (?:PR )?["''“‘`](?P<title>.+)["''”’`](?: ?\(?(?P<numbers>#\d+)\)?)?(?: (?:\(|due |because |to |for |since |as )[^"]*)?\.?$'
  quoted-and-cut:
    cue: *revert
    subject: '^(?:\[[^\]]*+\] ?|[\w-]++(?:\([^)]*+\))?+!?: )*?revert:? ["''“‘](?P<title>.+(?:…|\.\.\.)(?: \(#\d+\))?|[^"''”’]+)$'
  by-number:
    cue: *revert
    subject: '^(?:\[[^\]]*+\] ?|[\w-]++(?:\([^)]*+\))?+!?: )*?revert(?:s|ed|ing)?:? (?:of )?(?:PRs? ?|MR |(?:pull|merge) request |commit )?(?:(?P<numbers>(?:[\w./-]*+[#!]\d++(?:,? (?:and )?(?=[#!]))?+)++)|(?P<sha>(?=[a-f]*\d)[0-9a-f]{7,64}))(?:$|[:.,]| (?:[-("]|due |because |to |for |since |as ))'
  conventional:
    cue: *revert
    subject: '^(?:\[[^\]]*+\] ?)*?(?:revert(?:\([^)]*+\))?+!?: |\[revert\] ?|⏪\ufe0f? ?(?:revert )?)(?P<title>.+)'
  free-text:
    cue: *revert
    subject: '^(?!feat)(?:\[[^\]]*+\] ?|[\w-]++(?:\([^)]*+\))?+!?: (?!revert to ))*+(?:temporarily )?(?:revert(?:s|ed|ing)?|back out)(?: |$)(?P<title>[^#]*+(?P<numbers>#\d+)?.*)'
    trust: files
  reland:
    cue: 're-?(?:apply|land)'
    subject: '^(?:\[[^\]]*+\] ?|[\w-]++(?:\([^)]*+\))?+!?: )*?(?:re-?apply(?= ["''“]| (?:PR )?#|:)|re-?land|\[re-?land\]):?(?: of)? ?(?:(?:PR )?(?P<numbers>#\d+):? ?)?(?:["''“]?(?P<title>.+?)["''”]?)?$'
    relands: true
  reverts-commit:
    cue: *revert
    body: '^This reverts commit (?P<sha>[0-9a-f]{7,64})\b'
  reverts-pr:
    cue: *revert
    body: '^(?:This )?reverts? (?:PR |merge request )?(?P<numbers>(?:[\w./-]*+[#!]|https?://\S+/(?:pulls?|merge_requests)/)\d++)(?:$|[.,]| \()'
  revert-branch:
    branch: '^revert-(?P<numbers>\d+)-'
