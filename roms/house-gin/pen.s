; The pen writes glyphs, texts and numbers. It stands at (screen) + pen, and colours points to
; the same cell in colour RAM.

.data
.space pen 1
.space pen_ink 1
.space pen_paper 1
.space number 2                 ; what print_number prints
.text

; Moves the pen to row X, column Y.
move_pen:
        stx screen
        txa
        asl
        asl
        adc screen              ; 5 * row
        ldx #0
        stx pen
        stx screen+1
        asl
        asl
        rol screen+1
        asl
        rol screen+1            ; 40 * row
        sty screen
        adc screen
        sta screen
        sta colours
        lda screen+1
        adc #>SCREEN_RAM
        sta screen+1
        adc #>[COLOUR_RAM-SCREEN_RAM]
        sta colours+1
        rts

; Moves the pen one row down, to the column where move_pen put it. Keeps X and Y.
.scope
new_line:
        lda #0
        sta pen
        lda screen
        clc
        adc #COLUMNS
        sta screen
        sta colours
        bcc _done
        inc screen+1
        inc colours+1
_done:  rts
.scend

; Writes glyph A and steps right. Keeps X.
put_glyph:
        ldy pen
        inc pen
        ora pen_paper
        sta (screen),y
        lda pen_ink
        sta (colours),y
        rts

; Prints the text at the address in A and Y, and leaves source pointing just past it.
.scope
print_text:
        sta source
        sty source+1
_next:  jsr _fetch
        cmp #INK
        bcs _command
        jsr put_glyph
        jmp _next

_command:
        cmp #PAPER
        bcc _ink
        cmp #AT
        bcc _paper
        beq _at
        cmp #NEXT_ROW
        bcc _fill
        bne _end
        jsr new_line
        jmp _next

_ink:   and #$0f
        sta pen_ink
        bpl _next

_paper: lsr                     ; bits 0 and 1 go round to bits 6 and 7
        ror
        ror
        and #BACK_PAPER
        sta pen_paper
        jmp _next

_at:    jsr _fetch
        tax
        jsr _fetch
        tay
        jsr move_pen
        jmp _next

_fill:  jsr _fetch
        ora pen_paper
        sta _code
        jsr _fetch
        sta _width
        jsr _fetch
        tax
_row:   ldy _width
        dey
_cell:  lda _code
        sta (screen),y
        lda pen_ink
        sta (colours),y
        dey
        bpl _cell
        jsr new_line
        dex
        bne _row
        beq _next

_fetch: ldy #0
        lda (source),y
        inc source
        bne _end
        inc source+1
_end:   rts

.data
.space _code 1
.space _width 1
.text
.scend

; Prints A, or with print_number the word in number, padded on the left to X columns.
.scope
print_byte:
        sta number
        lda #0
        sta number+1
print_number:
        stx _padding
        ldx #0
_digit: jsr _divide_by_ten
        pha
        inx
        dec _padding
        lda number
        ora number+1
        bne _digit
_pad:   dec _padding
        bmi _print
        lda #BLANK
        jsr put_glyph
        jmp _pad
_print: pla
        ora #DIGIT_0
        jsr put_glyph
        dex
        bne _print
        rts

; Divides number by ten, leaving the remainder in A. Keeps X.
_divide_by_ten:
        lda #0
        ldy #16
_bit:   asl number
        rol number+1
        rol
        cmp #10
        bcc _smaller
        sbc #10
        inc number
_smaller:
        dey
        bne _bit
        rts

.data
.space _padding 1
.text
.scend

; Replaces the prompt with the text at the address in A and Y. The pen stays at its end.
show_prompt:
        pha
        tya
        pha
        `print text_clear_prompt
        pla
        tay
        pla
        jmp print_text
