; Logical files and channels. The devices are the keyboard and the screen: there is no serial bus,
; and the emulator's drive answers LOAD alone. A failure sets carry, with the error's number in A.

.alias KEYBOARD         0
.alias SCREEN_DEVICE    3
.alias MAX_FILES        10
.alias ABSENT           $80             ; bit of `status`

.alias TOO_MANY_FILES   1
.alias FILE_OPEN        2
.alias FILE_NOT_OPEN    3
.alias NO_DEVICE        5
.alias NOT_INPUT        6
.alias NOT_OUTPUT       7
.alias NO_NAME          8
.alias ILLEGAL_DEVICE   9

.macro fail
        lda #_1
        sec
        rts
.macend

; SETLFS
set_file:
        sty secondary
        stx device
        sta file_number
        rts

; SETNAM
set_name:
        sty name_pointer + 1
        stx name_pointer
        sta name_length
        rts

; SETMSG
set_message_mode:
        sta message_mode
        ; fall through

; READST
read_status:
        lda status
        rts

; SETTMO
set_timeout:
        sta serial_timeout
        rts

; Every routine of the serial bus.
nobody_answers:
        pha
        lda #ABSENT
        sta status
        pla
        clc
        rts

; X becomes the place of file A in the tables. N is set if it is not open.
.scope
find_file:
        ldx #0
        stx status
        ldx open_files
_next:  dex
        bmi _done
        cmp file_numbers, x
        bne _next
_done:  rts
.scend

; OPEN. As on a real machine, an absent device is noticed only when something is sent to it.
.scope
open_file:
        lda file_number
        bne _numbered
        `fail NOT_INPUT
_numbered:
        jsr find_file
        bmi _new
        `fail FILE_OPEN
_new:   ldx open_files
        cpx #MAX_FILES
        bcc _room
        `fail TOO_MANY_FILES
_room:  inc open_files
        sta file_numbers, x
        lda secondary
        ora #$60
        sta file_secondaries, x
        lda device
        sta file_devices, x
        beq succeed
        cmp #SCREEN_DEVICE
        beq succeed
        lda name_length
        beq succeed
        ; fall through
.scend

not_present:
        jsr nobody_answers
        `fail NO_DEVICE

; CLOSE file A. The last file in the tables moves into its place.
close_file:
        jsr find_file
        bmi succeed
        dec open_files
        ldy open_files
        lda file_numbers, y
        sta file_numbers, x
        lda file_devices, y
        sta file_devices, x
        lda file_secondaries, y
        sta file_secondaries, x
succeed:
        clc
        rts

; CHKIN from file X.
.scope
select_input:
        txa
        jsr find_file
        bmi not_open
        lda file_devices, x
        beq _select
        cmp #SCREEN_DEVICE
        bne not_present
_select:
        sta input_device
        clc
        rts
.scend

not_open:
        `fail FILE_NOT_OPEN

; CHKOUT to file X.
.scope
select_output:
        txa
        jsr find_file
        bmi not_open
        lda file_devices, x
        bne _not_keyboard
        `fail NOT_OUTPUT
_not_keyboard:
        cmp #SCREEN_DEVICE
        bne not_present
        sta output_device
        clc
        rts
.scend

; CLALL
close_all:
        lda #0
        sta open_files
        ; fall through

; CLRCHN
default_channels:
        lda #SCREEN_DEVICE
        sta output_device
        lda #KEYBOARD
        sta input_device
        rts

; CHROUT
.scope
write_character:
        pha
        lda output_device
        cmp #SCREEN_DEVICE
        bne _elsewhere
        pla
        jmp print_to_screen
_elsewhere:
        pla
        jmp nobody_answers
.scend

; LOAD to X/Y, or verify if A is not 0.
begin_load:
        stx load_address
        sty load_address + 1
        jmp (load_vector)

load_file:
        sta verifying
        ; fall through

; SAVE, and a LOAD that no drive has answered.
.scope
transfer_fails:
        lda device
        beq _illegal
        cmp #SCREEN_DEVICE
        beq _illegal
        lda name_length
        bne _absent
        `fail NO_NAME
_absent:
        jmp not_present
_illegal:
        `fail ILLEGAL_DEVICE
.scend

; MEMTOP and MEMBOT set the bound _1 from X/Y or, with carry set, return it there.
.macro memory_bound
        bcs _read
        stx _1
        sty _1 + 1
_read:  ldx _1
        ldy _1 + 1
        rts
.macend

top_of_memory:
        `memory_bound memory_top

bottom_of_memory:
        `memory_bound memory_bottom

; IOBASE
io_base:
        ldy #>cia1
        ldx #<cia1
        rts
