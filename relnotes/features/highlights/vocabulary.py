"""Words that cannot name a theme."""

from functools import lru_cache

# Grammar, and the verbs and adjectives that any change could use.
_COMMON = """
    a about above across after again against all already also always an and another any are around as at back be
    because been before behind being below between both but by can cannot could did do does doesn don down during each
    either else etc even every few for from further had has have how if in inside instead into is isn it its itself
    just least less like may more most much must my never no non nor not now of off on once one only onto or other our
    out outside over own per pre post re s same should since so some still such t than that the their them then there
    these they this those through to too two un under unless until up upon us v via vs was we were what when whenever
    where whether which while who why will with within without would yet you your
    accept account adapt add address adjust adopt align allow apply assert avoid base bring bump call change check
    clarify clean cleanup clear collect consider consolidate continue convert copy correct create dedup deduplicate
    define delete deprecate detect disable display document drop eliminate emit enable enforce enhance ensure exclude
    expand expect explain expose extend extract fail fall find fix follow force generate get give guard handle harden
    hide honor ignore implement improve include increase integrate introduce keep let limit lower make mark match
    mention merge migrate modify move need normalize omit open optimize pass pin prefer prepare preserve prevent
    propagate provide put raise read reduce refactor refresh reject relax remove rename reorganize repair replace
    report require resolve respect restore retain return reuse revert rework run see select send set share show
    simplify skip sort speed split start stop support switch take treat try turn tweak unify update upgrade use
    validate verify wait warn work write attach bind bound catch close decode defer derive disallow escape fetch fuse
    infer insert persist plumb print publish pull push recover redact register reset respond restrict retry save
    shrink silence store strip suggest surface tighten tune unblock upload wrap
    archive auto backport export install measure render suppress swap
    additional available bad better broken common consistent current custom different duplicate early empty existing
    explicit extra fast faster first full general generic given good high incorrect initial internal invalid large
    last latest legacy long low main minor misc missing multi multiple necessary new next old optional outdated
    possible potential previous proper real redundant related several simple single small specific stale temporary
    unknown unnecessary unused valid various wrong
    bug bugfix case issue none problem regression typo workaround
"""

# Nouns that say little alone, and enough beside another: `file browser`, `memory usage`.
_VAGUE = """
    action arg argument behavior behaviour block build class code command component config configuration content
    context count data default dependency detail directory doc documentation entry error example failure feature field
    file flag flow format function group helper id implementation index info information input instance interface item
    job key label level line link list load logic manager message method mode model module name note number object op
    operation option order output package page parameter part path pattern perf performance point pr process project
    range reference release request result rule runtime script section setting size source stage state status step
    string style system target test text time tool type unit usage user util value variable version view warning way
    backend node patch alt ctrl shift crash hang leak panic race
"""

PLAIN_FOLDERS = frozenset(
    """
    api app apps base bin cmd commands common components core cpp crates csrc dist examples helpers impl include index
    init internal java lib libs main misc mod module modules package packages pkg plugins public python schema scripts
    setup shared source src static style tokens tools types util utils widget workflows
    """.split()  # noqa: SIM905
)

# Scopes that a project puts on anything.
CATCH_ALL_SCOPES = frozenset(
    {"misc", "other", "others", "general", "core", "main", "op", "ops", "model", "patch", "code"}
)

_COMMON_WORDS = frozenset(_COMMON.split())
_VAGUE_WORDS = frozenset(_VAGUE.split())


@lru_cache(maxsize=65536)
def is_common(word: str) -> bool:
    return word.endswith("ly") or not _COMMON_WORDS.isdisjoint(_stems(word))


@lru_cache(maxsize=65536)
def is_vague(word: str) -> bool:
    return word.endswith(("ed", "able")) or not _VAGUE_WORDS.isdisjoint(_stems(word))


def _stems(word: str) -> set[str]:
    """What the word may be an inflection of."""
    stems = {word}
    for ending in ("s", "es", "ies", "ed", "ied", "ing"):
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 1:
            stems |= {stem, f"{stem}e", f"{stem}y", stem[:-1] if stem[-1] == stem[-2] else stem}
    return stems
