cimport cython

@cython.final
cdef class SeenList:
    cdef public Py_ssize_t length
    cdef public dict spilt
    cdef bytearray _entries

    cpdef note_her_move(self, action, card)
    cpdef note_opponents_move(self, action, card)
    cdef _write(self, Py_ssize_t index, int code)
