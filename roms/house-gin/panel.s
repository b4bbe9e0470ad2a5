; The panel on the right, where Mabel shows her hand, and the player's lay-offs onto it.

.alias PANEL_RECORD 16          ; bytes for a meld: its length, then up to 13 cards
.alias LOOSE_COLUMN PANEL_COLUMN+2
.alias LOOSE_IN_ROW 5
.alias FIRST_LOOSE_ROW 16
.alias SECOND_LOOSE_ROW 20

.data
.space panel_melds 48           ; MOST_MELDS records
.space meld_end 1               ; 2 * meld, plus 1 for its right end
.text

; Melds her ten cards, laying off on the first A of the player's melds, and shows them.
.scope
show_her_hand:
        sta open_meld_count
        `address her_hand
        ldx #HAND_SIZE
        jsr sort_by_rank
        lda #HAND_SIZE
        jsr list_melds
        lda #NO_CARD
        jsr best_melding
        `print text_panel

        lda #0
        sta meld_end
_meld:  lda meld_end
        lsr
        cmp best_meld_count
        beq _loose_cards
        tax
        ldy best_melds,x
        jsr find_panel_record
        stx _record
        lda #0
        sta panel_melds,x
_copy:  lda candidates,y
        beq _copied
        iny
        inx
        sta panel_melds,x
        bne _copy
_copied:
        txa
        ldx _record
        and #PANEL_RECORD-1
        sta panel_melds,x
        jsr draw_meld
        inc meld_end
        inc meld_end
        bne _meld

_loose_cards:
        ldx #FIRST_LOOSE_ROW
        ldy #LOOSE_COLUMN
        jsr move_pen
        ldy #0
_card:  sty _index
        ldx sorted,y
        lda status,x
        beq _next
        pha
        lda pen
        cmp #LOOSE_IN_ROW
        bne _put
        ldx #SECOND_LOOSE_ROW
        ldy #LOOSE_COLUMN
        jsr move_pen
_put:   ldy _index
        lda sorted,y
        jsr put_small_card
        pla
        bpl _next
        lda pen
        clc
        adc #2*COLUMNS-1
        tay
        lda #BACK_PAPER|LETTER_L
        sta (screen),y
        lda #YELLOW
        sta (colours),y
_next:  ldy _index
        iny
        cpy #HAND_SIZE
        bne _card
        rts

.data
.space _record 1
.space _index 1
.text
.scend

; Gives in X the offset in panel_melds of the meld that has meld_end. Keeps Y.
find_panel_record:
        lda meld_end
        and #$fe
        asl
        asl
        asl
        tax
        rts

; Moves the pen to the left edge of the panel, in the row of the meld that has meld_end.
; Gives its record's offset in X, and in A the margin to leave before its first card.
.scope
pen_to_meld:
        lda meld_end
        lsr
        tay
        ldx meld_rows,y
        ldy #PANEL_COLUMN
        jsr move_pen
        jsr find_panel_record
        ldy panel_melds,x
        lda meld_margins-SHORTEST_MELD,y
        rts
.scend

; Draws the meld that has meld_end. A run too long for the panel loses cards from its middle.
.scope
draw_meld:
        jsr pen_to_meld
        `print text_clear_meld
        jsr pen_to_meld
        sta pen
        stx _index
        txa
        clc
        adc panel_melds,x
        sta _last
_card:  inc _index
        lda _last
        sec
        sbc _index              ; the number of cards after this one
        clc
        adc pen
        cmp #PANEL_WIDTH
        bcc _show
        lda pen
        cmp #PANEL_WIDTH/2
        bcs _card
_show:  ldx _index
        lda panel_melds,x
        jsr put_small_card
        lda _index
        cmp _last
        bne _card
        rts

.data
.space _index 1
.space _last 1
.text
.scend

; Lets the player pick an end of one of her melds, and lays the cursor's card there if it fits.
.scope
lay_off_card:
        `address text_laying
        jsr label_cursor_slot
        `prompt text_position
        lda #0
        sta meld_end
        lda #2
        sta grid_width
        lda #2*MOST_MELDS
        sta grid_size
_key:   jsr _get_key_at_end
        cmp #KEY_RETURN
        beq _chosen
        ldx meld_end
        jsr steer
_settle:
        stx meld_end            ; from an absent meld, fall back; a knocker has at least one
        txa
        lsr
        cmp best_meld_count
        bcc _key
        dex
        bpl _settle

_chosen:
        ldx cursor_slot
        lda slots,x
        sta _card
        jsr _fits
        beq _lay
        `sound effect_buzz
        lda _card
        ldx cursor_slot
        jmp draw_card

_lay:   jsr find_panel_record
        inc panel_melds,x
        lda panel_melds,x
        tay
        stx _first
        clc
        adc _first
        tax                     ; the new last place
        lda meld_end
        lsr
        bcs _store
_shift: lda panel_melds-1,x
        sta panel_melds,x
        dex
        dey
        cpy #1
        bne _shift
_store: lda _card
        sta panel_melds,x
        `sound effect_swish
        jsr draw_meld
        jmp empty_cursor_slot

; Gives the zero flag set if the card fits at meld_end.
_fits:  jsr find_panel_record
        lda panel_melds+1,x
        eor panel_melds+2,x
        and #RANK_BITS
        bne _run
        lda panel_melds+1,x
        eor _card
        and #RANK_BITS
        rts
_run:   lda meld_end
        lsr
        lda panel_melds+1,x
        bcs _above
        sbc #0                  ; the carry is clear, so this takes one away
        cmp _card
        rts
_above: clc
        adc panel_melds,x
        cmp _card
        rts

; The cursor is a blank card beside the end, or on the end card if the row is full.
_get_key_at_end:
        jsr pen_to_meld
        tay
        lda meld_end
        lsr
        tya
        bcc _left
        clc
        adc panel_melds,x
        cmp #PANEL_WIDTH
        bcc _beside
        lda #PANEL_WIDTH-1
        bne _beside
_left:  beq _beside
        sbc #0
_beside:
        sta pen
        lda #CARD_PAPER
        ldx #2
        ldy #COLUMNS
        jmp get_key_at_pen

.data
.space _card 1
.space _first 1
.text
.scend
