cimport cython

cdef int BLIND, NOT_BAD

cdef class Raster:
    cdef object memory_owner
    cdef unsigned char *memory
    cdef int cycles_per_line, lines, cycles_per_frame, sprite_check_cycle
    cdef long long synced
    cdef int line, cycle
    cdef public int registers[64]
    cdef public int cells[40]
    cdef public int sprite_bases[8]
    cdef public int sprite_counters[8]
    cdef public int sprite_rows[8]
    cdef public int flags, row_start, row_line, first_column, bad_since, collided_to
    cdef public int sprites_fetching, sprites_shown, sprites_advancing
    cdef public bint matched, bad_lines_allowed, idle, vertical_border, border_due

    @cython.final
    cdef void sync(self, long long cycle) noexcept
    cdef inline void start_line(self) noexcept
    cdef inline void run_cycles(self, int first, int end) noexcept
    @cython.locals(matches=cython.bint)
    cdef inline void compare_raster(self, int line) noexcept
    cdef inline void run_border(self, int first, int end) noexcept
    @cython.locals(bad=cython.bint, has_bus=cython.bint)
    cdef inline void run_rows(self, int first, int end) noexcept
    cdef inline void run_sprites(self, int first, int end) noexcept
    cdef inline int sprites_starting(self) noexcept
    @cython.final
    cdef void set_register(self, int register, int value) noexcept
    @cython.final
    cdef int raster_line(self) noexcept
    @cython.final
    cdef int compare_line(self) noexcept
    @cython.final
    cdef int matrix_address(self) noexcept
    @cython.final
    cdef int fetch(self, int address) noexcept
    @cython.final
    cdef int fetch_cell(self, int column) noexcept
    @cython.final
    cdef int fetch_pattern(self, int column, int cell, int control) noexcept
    @cython.final
    cdef int fetch_sprite(self, int sprite) noexcept
    @cython.final
    cdef int sprite_x(self, int sprite) noexcept
