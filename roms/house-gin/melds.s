; Exact melding of Mabel's hand.
;
; list_melds finds every meld of three to five cards in it; a longer run is two of those.
; best_melding then tries every choice of melds that share no card. When she answers a knock,
; each choice is judged after laying off, so she will break a meld if that leaves less.

.alias USED 0                   ; a card's status: not hers, left out or melded
.alias LOOSE 1
.alias LAID_OFF $81

.alias MELD_RECORD 8            ; bytes: the cards in order, then NO_CARD

.data
.space status_margin 2          ; status is read up to two ranks below an ace
.space status 256               ; by card
.space cards_held 1
.space candidates 200           ; 24 records, for a run of eleven (9 + 8 + 7), and one being tried
.space candidates_end 1
.space open_meld_count 1        ; how many of the player's row melds she may lay off on
.space best_count 1
.space best_meld_count 1
best_melds: `reserve MOST_MELDS ; offsets in candidates
.text

; Lists the melds in the first A cards of her hand.
.scope
list_melds:
        sta cards_held
        lda #USED
        tax
_clear: sta status,x
        sta status+128,x
        inx
        bpl _clear
        sta candidates_end
        jsr loosen_hand

        ldx cards_held
        dex
_card:  stx _index
        lda her_hand,x
        sta _lowest
        ldy #0
_shape: jsr _try_shape
        cpy #meld_shapes_end-meld_shapes
        bne _shape
        ldx _index
        dex
        bpl _card
        rts

; Adds the shape at offset Y, built on the lowest card, if she holds all of it. Moves Y past it.
_try_shape:
        ldx candidates_end
        lda _lowest
_hold:  sta candidates,x
        inx
        lda meld_shapes,y
        beq _complete
        iny
        clc
        adc _lowest
        bcs _skip
        stx _offset
        tax
        lda status,x
        beq _skip
        txa
        ldx _offset
        bne _hold

_complete:
        sta candidates,x
        lda candidates_end
        clc
        adc #MELD_RECORD
        sta candidates_end
        iny
        rts

_skip:  iny
        lda meld_shapes-1,y
        bne _skip
        rts

.data
.space _index 1
.space _lowest 1
.space _offset 1
.text
.scend

.scope
loosen_hand:
        ldy cards_held
        lda #LOOSE
_card:  ldx her_hand-1,y
        sta status,x
        dey
        bne _card
        rts
.scend

; Melds the listed hand without card A, which may be NO_CARD. Gives the least count in A and
; best_count, its melds in best_melds, and each card's part in status.
.scope
best_melding:
        pha
        jsr loosen_hand
        pla
        tax
        lda #USED
        sta status,x
        lda #$ff
        sta best_count
        ldy #0
        sty _depth
        jsr _search

        ldx best_meld_count
        beq _melded
_apply: stx _depth
        ldy best_melds-1,x
        lda #USED
        jsr _mark
        ldx _depth
        dex
        bne _apply
_melded:
        jsr mark_lay_offs
        lda best_count
        rts

; Judges the melds chosen so far, then adds each candidate from offset Y on that still fits.
_search:
        sty _candidate
        jsr _judge
        ldy _candidate
_try:   cpy candidates_end
        beq _done
        sty _candidate
_check: ldx candidates,y
        beq _fits
        iny
        lda status,x
        bne _check
        lda _candidate
        jmp _next

_fits:  ldx _depth
        inc _depth
        lda _candidate
        sta _chosen,x
        tay
        lda #USED
        jsr _mark
        ldy _candidate          ; no longer fits, so the search passes on to those after it
        jsr _search
        dec _depth
        ldx _depth
        lda _chosen,x
        pha
        tay
        lda #LOOSE
        jsr _mark
        pla
_next:  clc
        adc #MELD_RECORD
        tay
        bne _try
_done:  rts

; Gives status A to the cards of the candidate at offset Y.
_mark:  ldx candidates,y
        beq _done
        sta status,x
        iny
        bne _mark

; Keeps the chosen melds if they leave the least count so far.
_judge: jsr mark_lay_offs
        lda #0
        sta _count
        ldy cards_held
_card:  ldx her_hand-1,y
        lda status,x
        beq _counted
        bpl _loose
        lda #LOOSE              ; laid off in this choice only
        sta status,x
        bne _counted
_loose: txa
        jsr card_points
        clc
        adc _count
        sta _count
_counted:
        dey
        bne _card

        lda _count
        cmp best_count
        bcs _done
        sta best_count
        lda _depth
        sta best_meld_count
        ldx #MOST_MELDS-1
_keep:  lda _chosen,x
        sta best_melds,x
        dex
        bpl _keep
        rts

.data
.space _depth 1
_chosen: `reserve MOST_MELDS
.space _candidate 1
.space _count 1
.text
.scend

; Marks every loose card that can go on the player's melds. A card that suits a set still
; carries a run on past itself, because she would put it on the run.
.scope
mark_lay_offs:
        ldy open_meld_count
        beq _done
_meld:  lda row_meld_firsts-1,y
        eor row_meld_lasts-1,y
        and #RANK_BITS
        beq _set

        ldx row_meld_firsts-1,y
_below: dex
        jsr _lay
        bne _below
        ldx row_meld_lasts-1,y
_above: inx
        jsr _lay
        bne _above
        beq _next

_set:   lda row_meld_firsts-1,y
        and #RANK_BITS
_suit:  tax
        jsr _lay
        txa
        clc
        adc #NEXT_SUIT
        bcc _suit
_next:  dey
        bne _meld
_done:  rts

; Lays off card X if it is hers to lay. Gives the zero flag clear if so.
_lay:   lda status,x
        beq _done
        lda #LAID_OFF
        sta status,x
        rts
.scend
