; Time, keys and the blinking cursor. There is no interrupt handler: whatever waits calls tick.
; The key buffer is never emptied, so keys typed ahead all count.

.alias SECOND 60                ; ticks
.alias BLINK_TICKS 20

.data
.space cursor_size 1            ; cells; 0 while there is no cursor
.space cursor_step 1            ; from one cell to the next: 1 across, COLUMNS down
.space cursor_flip 1            ; the bits of a screen code that a blink changes
.space cursor_cell 2
.space cursor_lit 1
.space blink_wait 1
.text

; Waits a sixtieth of a second, and keeps the tune going.
.scope
tick:   ldx #0
        ldy #13
_delay: dex
        bne _delay
        dey
        bne _delay
        jmp advance_tune
.scend

; Waits A ticks.
.scope
wait_ticks:
        sta _ticks_left
_wait:  jsr tick
        dec _ticks_left
        bne _wait
        rts

.data
.space _ticks_left 1
.text
.scend

; Waits for a key and gives it in A, with the cursor put away. SHIFT-RETURN does not come back:
; it drops whatever is on the stack and goes to the menu.
.scope
get_key:
        jsr GETIN
        cmp #0
        bne _pressed
        jsr tick
        dec blink_wait
        bne get_key
        jsr flip_cursor
        jmp get_key

_pressed:
        cmp #KEY_SHIFT_RETURN
        beq _abandon
        pha
        lda cursor_lit
        beq _dark
        jsr flip_cursor
_dark:  lda #0
        sta cursor_size
        pla
        rts

_abandon:
        ldx entry_stack
        txs
        jmp menu
.scend

wait_for_return:
        jsr get_key
        cmp #KEY_RETURN
        bne wait_for_return
        rts

; Waits for a key with a cursor at the pen, X cells long and Y apart. It blinks by swapping
; paper A with BACK_PAPER.
get_key_at_pen:
        eor #BACK_PAPER
        sta cursor_flip
        stx cursor_size
        sty cursor_step
        lda screen
        clc
        adc pen
        sta cursor_cell
        lda screen+1
        adc #0
        sta cursor_cell+1
        lda #0
        sta cursor_lit
        jsr flip_cursor
        jmp get_key

.scope
flip_cursor:
        lda #BLINK_TICKS
        sta blink_wait
        lda cursor_lit
        eor #1
        sta cursor_lit
        ldx cursor_size
        beq _done
        lda cursor_cell
        sta target
        lda cursor_cell+1
        sta target+1
        ldy #0
_cell:  lda (target),y
        eor cursor_flip
        sta (target),y
        tya
        clc
        adc cursor_step
        tay
        dex
        bne _cell
_done:  rts
.scend

; Moves position X as key A says, in a grid that is grid_width wide and has grid_size positions.
; It stops at the edges. Gives carry set if A is a cursor key; if not, keeps A.
.scope
steer:  ldy #1
        cmp #KEY_RIGHT
        beq _forward
        cmp #KEY_LEFT
        beq _back
        ldy grid_width
        cmp #KEY_DOWN
        beq _forward
        cmp #KEY_UP
        beq _back
        clc
        rts

_back:  tya
        eor #$ff
        tay
        iny
_forward:
        sty _step
        txa
        clc
        adc _step
        cmp grid_size           ; a negative position counts as too large
        bcs _done
        pha
        `sound effect_click
        pla
        tax
        sec
_done:  rts

.data
.space grid_width 1
.space grid_size 1
.space _step 1
.text
.scend
