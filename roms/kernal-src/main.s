; The built-in KERNAL, $E000-$FFFF. This file is its map: every address that programs are known to
; call, with the code in the gaps between them.

.include "names.s"

; Pad up to a fixed address.
.macro at
        .advance _1, JAM
.macend

; A fixed address that leads to a routine kept elsewhere.
.macro entry
        .advance _1, JAM
        jmp _2
.macend

; The order in which programs expect an interrupt to have saved the registers.
.macro push_registers
        pha
        txa
        pha
        tya
        pha
.macend

.macro pull_registers
        pla
        tay
        pla
        tax
        pla
.macend

.org $e000

        `at $e37b                       ; the ways back to the prompt
        jmp (basic_warm)
        `at $e38b
        jmp (basic_warm)
        `at $e394
        jmp (basic_cold)

        `entry $e500, io_base
        `entry $e505, screen_size
        `entry $e50a, cursor_place
        `entry $e518, reset_editor
        `entry $e544, clear_screen
        `entry $e566, cursor_home
        `entry $e56c, locate_cursor
        `entry $e5a0, reset_video
        `entry $e5b4, take_key
        `at $e5d0
.include "line-input.s"

        `entry $e716, print_to_screen

        `at $e8da
; The PETSCII code of each colour.
colour_codes:
        .byte $90, $05, $1c, $9f, $9c, $1e, $1f, $9e, $81, $95, $96, $97, $98, $99, $9a, $9b

        `entry $e8ea, scroll_screen
        `entry $e9f0, point_at_row
        `entry $e9ff, clear_row
        `entry $ea24, point_at_colours

        `at $ea31
.include "irq.s"

        `at $eb81
.include "key-tables.s"

        `at $ecf0
; Where each row begins, from the start of the screen.
row_low:
        .byte <0, <40, <80, <120, <160, <200, <240, <280, <320, <360, <400, <440, <480
        .byte <520, <560, <600, <640, <680, <720, <760, <800, <840, <880, <920, <960

        `at $ee20
.include "keyboard.s"

        `at $f13e
.include "getin.s"

        `entry $f157, read_character
        `entry $f1ca, write_character
        `entry $f20e, select_input
        `entry $f250, select_output
        `entry $f291, close_file
        `entry $f32f, close_all
        `entry $f333, default_channels
        `entry $f34a, open_file
.include "files.s"

        `entry $f49e, begin_load
        `entry $f4a5, load_file         ; the emulator's drive steps in here
.include "reset.s"

        `entry $f5ed, transfer_fails
        `entry $f69b, update_clock
        `entry $f6ed, test_stop
.include "clock.s"

.include "cursor.s"
.include "rows.s"
.include "print.s"

        `entry $fce2, reset
        `entry $fd15, restore_vectors
        `entry $fd50, reset_memory
        `entry $fda3, reset_chips

        `entry $fdf9, set_name
        `entry $fe00, set_file

        `at $fe43
.include "nmi.s"

        `at $ff48
; Every IRQ and BRK. Raster effects are timed against the usual 29 cycles from here to the handler.
.scope
interrupt:
        `push_registers
        tsx
        lda #$10
        and stack + 4, x                ; the B flag, as pushed
        beq _irq
        jmp (brk_vector)
_irq:   jmp (irq_vector)
.scend

        `entry $ff5b, start_screen

        `at $ff81
.include "jump-table.s"

        `at $fffa
        .word nmi, $fce2, interrupt
