"""English: the ways to write a value, in the notation of `text/grammar.py`."""

from .language import ValueRules

_BEFORE_NUMBERS = """
    & => and
    thank you => thanks
    i would like|want to know|ask|find out? (how|what|when|where|why|who|if|whether) => $1
    can|could|would you tell|show me (how|what|when|where|why|who|if|whether) => $1
    would like => want
    got <participle> => was $1
    gets <participle> => is $1
    what time => when
    not have|has|need|needs to => need not
    have|has|ought|need|needs got? to => must
    (am|is|are) (not)? going to !the|a|my|our|your|his|her|their|<noun> => will $2
    <noun> free !of|to|from => without $1
    free of => without
    no (more|less|fewer) than => not $1 than
    # Short names of days. Those that are words too need a cue.
    tue|tues => tuesday
    thu|thur|thurs => thursday
    fri => friday
    (on|every|next|last) mon => $1 monday
    (on|every|next|last) wed => $1 wednesday
    (on|every|next) sat => $1 saturday
    on sun => on sunday
    one third => ratio(1,3)
    a third of => ratio(1,3) of
    one quarter => ratio(1,4)
    twice => number(2) times
    once (a|an|per|every|each|daily|weekly|monthly) => number(1) times $1
"""
_BEFORE_DATES = """
    <plain> x !<number>|<code> => $1 times
    <plain> business|working day|days => $1 workdays
    a|an <plain> 2º => $1 seconds
    the <plain> second => the ordinal($1,2)
    <plain> <ordinal> => ordinal($1,$2)
    # Fractions
    <plain> thirds => ratio($1,3)
    <plain> quarter|quarters|fourths of => ratio($1,4) of
    <plain> fifths => ratio($1,5)
    <plain> eighths => ratio($1,8)
    <plain> tenths => ratio($1,10)
    a quarter of an|a <unit> => number(0.25) $1
    a quarter of => number(0.25) of
    half of => number(0.5) of
    half a|an => number(0.5)
    <code> => slashed($1)
    <plain> and? <plain> => mixed($1,$2)
    # Money
    <plain> (dollar|dollars|euro|euros) and? <plain> cents|cent => cents($1,$3) $2
    <plain> cents|cent => cents(0,$1) dollars
    # Rates and durations
    <number>|times <unit>? a|an|each|every <period> => $1 $2 rate($3)
    per|/ <period> => rate($1)
    a|an|one (hour|day|week|month|year|minute) => number(1) $1
    <plain> <period> and? <plain> <period> => duration($1,$2,$3,$4) $4
    <plain> degrees? (celsius|centigrade) => $1 °c
    <plain> degrees? (fahrenheit) => $1 °f
    <plain> degrees below 0 => product($1,-1) degrees
    # Relative dates
    the? day before yesterday => offset(-1,2,d)
    the? day after tomorrow => offset(1,2,d)
    yesterday => offset(-1,1,d)
    today => offset(1,0,d)
    tomorrow => offset(1,1,d)
    <plain> <period> ago => offset(-1,$1,$2)
    <plain> <period> from now => offset(1,$1,$2)
    last (week|month|year) !of => offset(-1,1,$1)
    next (week|month|year) => offset(1,1,$1)
    this (week|month|year) => offset(1,0,$1)
    # Phone numbers
    +? <digits>? ( <digits> ) <digits> <digits>? => digits($1,$2,$3,$4)
    +? <digits> <digits> <digits>? <digits>? <digits>? !<unit> => digits($1,$2,$3,$4,$5)
    # Ranges
    between <number> and <number> => $1 to $2
    <plain> to <number> => like($1,$2) to $2
    <plain> to <plain> <unit> => range_start($1,$3) to $2 $3
"""
_AFTER_UNITS = """
    (in|for|of|since|until|last|next|early|late) (march) => $1 month($2,03)
    (in|for|of|since|until|last|next|early|late) (may) => $1 month($2,05)
    from|between <time> to|and|until <time> => $1 to $2
    from <number> to <number> => $1 to $2
    at least <unit>? <number> => $1 bounded(≥,$2)
    at most <unit>? <number> => $1 bounded(≤,$2)
    a? minimum of <unit>? <number> => $1 bounded(≥,$2)
    a? maximum of <unit>? <number> => $1 bounded(≤,$2)
    not less|fewer than <unit>? <number> => $1 bounded(≥,$2)
    not more than <unit>? <number> => $1 bounded(≤,$2)
    up to <unit>? <number> => $1 bounded(≤,$2)
    more|greater than <unit>? <number> => $1 bounded(>,$2)
    less|fewer than <unit>? <number> => $1 bounded(<,$2)
    over|above <unit>? <number> => $1 bounded(>,$2)
    under|below <unit>? <number> => $1 bounded(<,$2)
    <number> + !<number> => bounded(≥,$1)
    <number> or more|above|over|higher|older => bounded(≥,$1)
    <number> or less|fewer|below|under|lower|younger => bounded(≤,$1)
    <number> <word>|<unit> or more|above|over|higher|older => bounded(≥,$1) $2
    <number> <word>|<unit> or less|fewer|below|under|lower|younger => bounded(≤,$1) $2
"""

VALUE_RULES = ValueRules(_BEFORE_NUMBERS, _BEFORE_DATES, _AFTER_UNITS)
