cimport cython

from cardgames.gin cimport deadwood, masks
from cardgames.gin.deadwood cimport mask_t
from cardgames.gin.quick_hand cimport QuickHand

cdef int _MY_DRAW, _HER_DRAW, _MEASURES, _STOCK, _DISCARD, _KNOCK, _KNOCK_LIMIT

cpdef play_with_luck(QuickHand table, int action, float[::1] luck)

@cython.locals(
    stock=mask_t, rest=mask_t, gifts=mask_t, left=mask_t, weight=double, may_knock=bint, knocks=bint
)
cdef void _measure_draw(QuickHand table, mask_t hand, mask_t other, int start, float[::1] luck) noexcept
