cimport cython

from cardgames.gin cimport deadwood
from cardgames.gin.deadwood cimport mask_t

cdef mask_t ONE, ACES
cdef int KNOCK_LIMIT, MELDED, LOOSE, THROWN_NEXT, WANTED, LAID_OFF

cdef int _points(int card) noexcept

@cython.locals(size=int)
cdef int _size(mask_t cards) noexcept

@cython.locals(rank=int, group=mask_t)
cdef mask_t _without_highest(mask_t cards) noexcept

@cython.locals(cards=mask_t)
cdef bint _melds_with(mask_t hand, int card) noexcept

cdef bint _are_partners(int card, int other) noexcept

@cython.final
cdef class Prospects:
    cdef float[:, ::1] _chances
    cdef float[::1] _row
    cdef int _filled
    cdef double _from_stock[52]
    cdef double _supply[52]
    cdef double _outs[52]

    @cython.locals(card=int, total=double)
    cdef void _find_supply(self, mask_t unseen) noexcept

    @cython.locals(loose=mask_t)
    cpdef describe(self, mask_t hand, int discard, row)

    cdef void _put(self, double feature) noexcept

    @cython.locals(count=int, size=int, few=int, _=int)
    cdef void _put_count(self, mask_t loose) noexcept

    @cython.locals(
        count=int, size=int, card=int, other=int, after=int, melds=bint, cards=mask_t, left=mask_t,
        stock=double, upcard=double, gain=double, knock=double, low_knock=double, gin=double,
        new_meld=double, extension=double,
        upcard_gain=double, upcard_knock=double, upcard_gin=double, upcard_meld=double,
    )
    cdef void _put_next_draw(self, mask_t hand, mask_t loose) noexcept

    @cython.locals(
        count=int, first=int, second=int, rest=int, after=int, cards=mask_t, left=mask_t,
        chance=double, gain=double, knock=double, gin=double, two_melds=double, then_low=double,
    )
    cdef void _put_two_draws(self, mask_t hand, mask_t loose) noexcept

    @cython.locals(
        card=int, points=int, outs=double, far=double, soon=double, later=double, cards_later=double,
        idle=double, idle_points=double, far_melds=double, far_points=double,
    )
    cdef void _put_loose_cards(self, mask_t loose) noexcept

    @cython.locals(rank=int, low=int, first=int, second=int, chance=double)
    cdef double _far_melds(self, int card) noexcept

    @cython.locals(
        card=int, points=int, is_loose=double, count=double, size=double, low_cards=double,
        exposed=double, laid_off=double, danger=double, danger_points=double,
    )
    cdef void _put_opponent(self, mask_t hand, mask_t loose) noexcept

    @cython.locals(card=int, is_loose=double, same_rank=double, same_suit=double, feeds=double)
    cdef void _put_discard(self, mask_t hand, int discard) noexcept
