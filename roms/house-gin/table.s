; What lies on the table: the player's slots, the discard pile and the stock.

.data
slots: `reserve SLOT_COUNT
.space pile_size 1
pile_cards: `reserve DECK_SIZE  ; the first is NO_CARD, which shows when the last card is taken
.text

.scope
lay_table:
        jsr clear_table
        `print text_table
        `print text_your_score
        lda game_scores+PLAYER
        ldx #2
        jsr print_byte
        `print text_her_score
        lda game_scores+MABEL
        ldx #2
        jsr print_byte

        lda #SLOT_COUNT-1
        sta cursor_slot
_slot:  pha
        tax
        lda #NO_CARD
        jsr put_in_slot
        pla
        sec
        sbc #1
        bpl _slot

        lda #0
        sta pile_size
        jsr draw_pile
        jsr draw_stock
        jmp show_stock_size
.scend

; Puts card A, or NO_CARD, in slot X.
put_in_slot:
        sta slots,x
        jmp draw_card

; Gives the upcard in A.
peek_upcard:
        ldx pile_size
        lda pile_cards,x
        rts

; Puts card A on the pile.
add_to_pile:
        inc pile_size
        ldx pile_size
        sta pile_cards,x
        jmp draw_pile

; Removes the upcard, showing the card beneath.
lift_upcard:
        dec pile_size
draw_pile:
        jsr peek_upcard
        ldx #PILE
        jmp draw_card

draw_stock:
        lda #FACE_DOWN
        ldx #STOCK
        jmp draw_card

; Gives the number of cards in the stock in A. Keeps X and Y.
count_stock:
        lda #LAST_IN_STOCK
        sec
        sbc stock_index
        rts

; Gives the next card of the stock in A.
take_from_stock:
        inc stock_index
        jsr show_stock_size
        ldx stock_index
        lda deck,x
        rts

show_stock_size:
        `print text_stock_size
        jsr count_stock
        ldx #2
        jmp print_byte

show_cards_left:
        `print text_cards_left
        jsr count_stock
        ldx #2
        jsr print_byte
        `address text_left
        jmp print_text

hide_cards_left:
        `print text_no_cards_left
        jmp show_stock_size

; Flashes the number of cards left if this may be the player's last turn.
.scope
warn_of_void:
        jsr count_stock
        cmp #VOID_STOCK+2
        bcs _done
        jsr _flash
        jsr _flash
_flash: jsr show_cards_left
        `sound effect_warning
        lda #SECOND/4
        jsr wait_ticks
        jsr hide_cards_left
        lda #SECOND/8
        jmp wait_ticks
_done:  rts
.scend
