cimport cython

ctypedef unsigned long long mask_t

cdef mask_t ALL_CARDS, ACES, SUIT, RUN_STARTS
cdef int COUNT_SHIFT
cdef unsigned char SUIT_POINTS[8192]

@cython.locals(mask=mask_t, number=int)
cpdef mask_t to_mask(object cards) except? 0

cpdef int points(mask_t cards) noexcept

cpdef mask_t run_starts(mask_t cards) noexcept

@cython.locals(starts=mask_t)
cpdef mask_t in_runs(mask_t cards) noexcept

@cython.locals(diamonds=mask_t, hearts=mask_t, clubs=mask_t, spades=mask_t)
cpdef mask_t set_ranks(mask_t cards) noexcept

cpdef mask_t unmatched(mask_t cards, mask_t runs, mask_t fourths) noexcept

@cython.locals(rank=mask_t, group=mask_t, best=mask_t, spares=mask_t, spare=mask_t, three=mask_t)
cdef mask_t _search(mask_t cards, mask_t ranks, mask_t runs, mask_t fourths) noexcept

cpdef int least_deadwood(mask_t cards, mask_t runs, mask_t fourths) noexcept

cpdef mask_t best_sets(mask_t cards, mask_t runs, mask_t fourths) noexcept

@cython.locals(best=mask_t, least=int, rest=mask_t, card=mask_t, count=int)
cpdef mask_t cheapest_discard(mask_t cards) noexcept

cpdef int min_deadwood(object cards) except -1

cpdef mask_t loose_cards(mask_t cards) noexcept
