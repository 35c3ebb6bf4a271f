"""The `Plural-Forms` of each language whose rule is not English's, after Unicode's CLDR.

A story's `plural` gives its forms in this order, so no line may change once it is released. That
is why they are not asked of a library, whose rules change between versions.
"""

_FEW = "n%10>=2 && n%10<=4 && (n%100<12 || n%100>14)"
_TEENS = "n%100>=11 && n%100<=19"
_MILLIONS = "n!=0 && n%1000000==0"
_NOT_BRETON_TENS = "n%100/10!=1 && n%100/10!=7 && n%100/10!=9"

ENGLISH_HEADER = "nplurals=2; plural=(n != 1);"

# Languages, their number of forms, and the form for `n`.
_RULES = [
    (
        "bm bo dz hnj id ig ii ja jbo jv kde kea km ko lkt lo ms my nqo osa sah ses sg su th to "
        "tpi vi wo yo yue zh",
        1,
        "0",
    ),
    ("ak am as bho bn csw doi fa ff gu hi hy kab kn kok ln mg nso pa pcm si ti wa zu", 2, "n > 1"),
    ("ceb fil", 2, "n%10==4 || n%10==6 || n%10==9"),
    ("is mk", 2, "n%10!=1 || n%100==11"),
    ("tzm", 2, "n>=2 && (n<11 || n>99)"),
    ("be bs hr ru sr uk", 3, f"n%10==1 && n%100!=11 ? 0 : {_FEW} ? 1 : 2"),
    ("blo cv ksh lag", 3, "n==0 ? 0 : n==1 ? 1 : 2"),
    ("ca es it lld pt-PT scn vec", 3, f"n==1 ? 0 : {_MILLIONS} ? 1 : 2"),
    ("cs sk", 3, "n==1 ? 0 : n>=2 && n<=4 ? 1 : 2"),
    ("fr pt", 3, f"n<=1 ? 0 : {_MILLIONS} ? 1 : 2"),
    ("he iu naq sat se sma smj smn sms", 3, "n==1 ? 0 : n==2 ? 1 : 2"),
    ("lt", 3, f"n%10==0 || {_TEENS} ? 2 : n%10==1 ? 0 : 1"),
    ("lv prg", 3, f"n%10==0 || {_TEENS} ? 0 : n%10==1 ? 1 : 2"),
    ("pl", 3, f"n==1 ? 0 : {_FEW} ? 1 : 2"),
    ("ro", 3, "n==1 ? 0 : n==0 || n%100>=1 && n%100<=19 ? 1 : 2"),
    ("shi", 3, "n<=1 ? 0 : n<=10 ? 1 : 2"),
    ("dsb hsb sl", 4, "n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3"),
    ("gd", 4, "n==1 || n==11 ? 0 : n==2 || n==12 ? 1 : n>=3 && n<=19 ? 2 : 3"),
    ("gv", 4, "n%10==1 ? 0 : n%10==2 ? 1 : n%20==0 ? 2 : 3"),
    ("sgs", 4, f"n%10==0 || {_TEENS} ? 3 : n%10==1 ? 0 : n==2 ? 1 : 2"),
    (
        "br",
        5,
        f"n%10==1 && {_NOT_BRETON_TENS} ? 0 : n%10==2 && {_NOT_BRETON_TENS} ? 1 : "
        f"(n%10==3 || n%10==4 || n%10==9) && {_NOT_BRETON_TENS} ? 2 : {_MILLIONS} ? 3 : 4",
    ),
    ("ga", 5, "n==1 ? 0 : n==2 ? 1 : n>=3 && n<=6 ? 2 : n>=7 && n<=10 ? 3 : 4"),
    ("mt", 5, f"n==1 ? 0 : n==2 ? 1 : n==0 || n%100>=3 && n%100<=10 ? 2 : {_TEENS} ? 3 : 4"),
    ("ar", 6, "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5"),
    ("cy", 6, "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n==3 ? 3 : n==6 ? 4 : 5"),
    ("kw", 6, "n==0 ? 0 : n==1 ? 1 : n%20==2 ? 2 : n%20==3 ? 3 : n%20==1 ? 4 : 5"),
]

HEADERS = {
    language: f"nplurals={forms}; plural=({rule});"
    for languages, forms, rule in _RULES
    for language in languages.split()
}
