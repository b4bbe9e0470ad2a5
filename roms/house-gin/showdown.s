; The end of a hand: the reply to a knock or gin, and who scores what.

; Mabel answers the player's knock or gin.
.scope
mabel_replies:
        lda row_meld_count
        ldx ending
        cpx #GIN
        bne _show
        lda #0                  ; nothing is laid off on gin
_show:  jsr show_her_hand
        jsr show_her_count
        lda #PLAYER
        ldx player_count
        ldy best_count
        jmp settle_hand
.scend

; The player answers her knock or gin.
.scope
player_replies:
        lda #0
        jsr show_her_hand
        lda ending
        cmp #GIN
        beq _gin
        `print text_she_knocks
        jsr show_her_count
        jmp _ask
_gin:   `print text_her_gin

_ask:   `address text_reply_to_knock
        ldx ending
        cpx #GIN
        bne _prompt
        `address text_reply_to_gin
_prompt:
        jsr show_prompt
_key:   jsr get_key_in_hand
        cmp #'M
        beq _move
        cmp #'C
        beq _count
        cmp #'L
        bne _key
        lda ending
        cmp #GIN
        beq _key
        ldx cursor_slot
        lda slots,x
        beq _key
        jsr lay_off_card
        jmp _ask

_move:  jsr move_card
        jmp _ask

_count: jsr count_rows
        jsr confirm_count
        bcc _ask
        lda #MABEL
        ldx best_count
        ldy player_count
.scend

; Scores the hand that seat A ended with count X, against count Y.
.scope
settle_hand:
        sta dealer              ; the winner deals next
        stx _enders_count
        sty _defenders_count
        `print text_your_count
        lda player_count
        ldx #1
        jsr print_byte

        lda ending
        cmp #GIN
        beq _gin
        lda _enders_count
        sec
        sbc _defenders_count
        bcs _undercut
        eor #$ff
        adc #1
        bne _award

_undercut:
        adc #UNDERCUT_BONUS-1   ; the carry adds the last one
        pha
        lda dealer
        eor #PLAYER^MABEL
        sta dealer
        `print text_undercut
        pla
        bne _award

_gin:   `print text_gin
        lda _defenders_count
        clc
        adc #GIN_BONUS

_award: pha
        ldx dealer
        jsr add_to_score
        lda dealer
        cmp #MABEL
        beq _hers
        `address won_hand_tune
        jsr start_tune
        `prompt text_you_score
        jmp _points
_hers:  `address lost_hand_tune
        jsr start_tune
        `prompt text_she_scores
_points:
        pla
        ldx #1
        jsr print_byte
        `address text_return
        jmp print_text

.data
.space _enders_count 1
.space _defenders_count 1
.text
.scend

show_her_count:
        `print text_her_count
        lda best_count
        ldx #3
        jmp print_byte

; Shows her hand and the two cards that nobody drew.
show_void_hand:
        lda #SECOND/2
        jsr wait_ticks
        lda #0
        jsr show_her_hand
        `print text_last_two
        lda deck+LAST_IN_STOCK-1
        jsr put_small_card
        inc pen
        lda deck+LAST_IN_STOCK
        jsr put_small_card
        `prompt text_void
        `address text_return
        jmp print_text
