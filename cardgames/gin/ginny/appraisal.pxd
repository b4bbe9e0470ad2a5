cimport cython

cdef bint _below(int first, int second) noexcept

@cython.final
cdef class Appraisal:
    cdef readonly list loose_cards
    cdef object _hand, _new_card, _weights, _loose
    cdef int _weight
    cdef bytes _seen

    @cython.locals(low=int, high=int, worth=int, worths=dict)
    cdef dict _combination_worths(self, loose_cards)

    @cython.locals(weight=int, half=int)
    cdef int _weight_after(self, int losses) except -1

    @cython.locals(seen=bytes, code=int, sets=int, runs=int, lower=bint, higher=bint)
    cdef int _danger(self, card) except -1
