; The player's count. A row of slots holds at most one meld: the leftmost three neighbours that
; make a set or an ascending run, with as many cards after them as continue it.

.data
.space player_count 1
.space row_meld_count 1
row_meld_firsts: `reserve MOST_MELDS
row_meld_lasts: `reserve MOST_MELDS
.text

; Gives the player's count in A and player_count, and notes the melds.
; count_rows_without leaves out slot X.
.scope
count_rows:
        ldx #SLOT_COUNT
count_rows_without:
        stx _left_out
        lda #0
        sta player_count
        sta row_meld_count
        sta _slot
_row:   jsr _gather_row
        jsr _find_meld
        lda _slot
        cmp #SLOT_COUNT
        bne _row
        lda player_count
        rts

; Copies the next row's cards to _cards, ending with NO_CARD, and adds their points to the count.
_gather_row:
        lda #SLOTS_IN_ROW
        sta _slots_left
        ldy #0
_gather:
        ldx _slot
        inc _slot
        cpx _left_out
        beq _gathered
        lda slots,x
        beq _gathered
        sta _cards,y
        iny
        jsr card_points
        clc
        adc player_count
        sta player_count
_gathered:
        dec _slots_left
        bne _gather
        lda #NO_CARD
        sta _cards,y
_none:  rts

; Tries each first card X in turn, with Y running just past the cards that continue it.
_find_meld:
        ldx #$ff
_first: inx
        lda _cards,x
        beq _none
        txa
        tay
_set:   iny
        lda _cards,y
        eor _cards,x
        and #RANK_BITS
        beq _set
        jsr _long_enough
        bcs _found
        txa
        tay
_run:   iny
        lda _cards,y
        sec
        sbc _cards-1,y
        cmp #1
        beq _run
        jsr _long_enough
        bcc _first

_found: lda _cards-1,y
        ldy row_meld_count
        inc row_meld_count
        sta row_meld_lasts,y
        lda _cards,x
        sta row_meld_firsts,y
_deduct:
        lda _cards,x
        jsr card_points
        eor #$ff
        sec
        adc player_count
        sta player_count
        inx
        cpx _end
        bne _deduct
        rts

; Gives carry set if the cards from X up to Y are enough for a meld. Keeps X and Y.
_long_enough:
        sty _end
        txa
        clc
        adc #SHORTEST_MELD
        sta _shortest_end
        cpy _shortest_end
        rts

.data
.space _left_out 1
.space _slot 1
.space _slots_left 1
_cards: `reserve SLOTS_IN_ROW+1
.space _end 1
.space _shortest_end 1
.text
.scend
