; The questions before a game: who deals first, and which deals.

.alias SEED_MASK $aaaa
.alias SEED_OF_ZERO 1^SEED_MASK ; that of sequence number 0
.alias MOST_DIGITS 5

.scope
ask_options:
        jsr clear_table
        `print text_heading
        `print text_ask_dealer
_dealer:
        jsr get_answer
        ldx #PLAYER
        cmp #'Y
        beq _dealer_chosen
        ldx #MABEL
        cmp #'N
        beq _dealer_chosen
        cmp #'R
        bne _dealer
        pha
        jsr _chance
        and #1
        tax
        pla
_dealer_chosen:
        stx dealer
        jsr _echo_letter

        `print text_ask_random
_random:
        jsr get_answer
        cmp #'N
        beq _numbered
        cmp #'Y
        bne _random
        jsr _chance
        sta first_seed+1
        lda JIFFY_CLOCK
        eor RASTER
        ora #1
        sta first_seed
        rts
_numbered:
        jsr _echo_letter
        jmp ask_sequence_number

; Gives a byte that depends on the moment of the last key press.
_chance:
        lda TIMER_LOW
        eor JIFFY_CLOCK
        rts

_echo_letter:
        and #$3f
        jmp put_glyph
.scend

; Sets first_seed from a typed number. RETURN alone leaves it as it was.
.scope
ask_sequence_number:
        `print text_ask_number
        lda #0
        sta _digits
        sta _value
        sta _value+1
        sta _value+2
_key:   jsr get_answer
        cmp #KEY_RETURN
        beq _entered
        cmp #KEY_DELETE
        beq ask_sequence_number
        cmp #'0
        bcc _key
        cmp #'9+1
        bcs _key
        ldx _digits
        cpx #MOST_DIGITS
        beq _refuse
        inc _digits
        pha
        jsr put_glyph
        pla
        and #$0f
        jsr _append_digit
        jmp _key

_refuse:
        `sound effect_buzz
        jmp ask_sequence_number

_entered:
        lda _digits
        beq _done
        lda _value+2
        bne _refuse
        sec                     ; the seed is (2 * number + 1) ^ SEED_MASK
        rol _value
        rol _value+1
        bcs _refuse
        lda _value
        eor #<SEED_MASK
        sta first_seed
        lda _value+1
        eor #>SEED_MASK
        sta first_seed+1
_done:  rts

; The value becomes ten times itself, plus A.
_append_digit:
        ldy _value+1
        ldx _value
        sta _value
        lda #0
        sta _value+1
        lda #10
        sta _times
_add:   txa
        clc
        adc _value
        sta _value
        tya
        adc _value+1
        sta _value+1
        bcc _no_carry
        inc _value+2
_no_carry:
        dec _times
        bne _add
        rts

.data
.space _digits 1
.space _value 3
.space _times 1
.text
.scend

; Waits for a key with a cursor at the pen, on the white sheet.
get_answer:
        lda #CARD_PAPER
        ldx #1
        ldy #1
        jmp get_key_at_pen
