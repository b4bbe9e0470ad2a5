; The player's turn.

.data
.space cursor_slot 1
.space chosen_slot 1            ; where the cursor was when a move or a draw began
.space drawn_card 1
.text

; Draws from the pile or the stock, and places the card.
.scope
player_draws:
        `prompt text_draw
        lda cursor_slot
        sta chosen_slot
_key:   jsr get_key
        cmp #'U
        beq _upcard
        cmp #'S
        bne _key

        jsr take_from_stock
        sta drawn_card
        ldx #STOCK
        jsr draw_card
        jsr show_cards_left
        jsr choose_slot
        jsr hide_cards_left
        jsr draw_stock
        ldx #STOCK
        bne _place

_upcard:
        jsr peek_upcard
        sta drawn_card
        jsr choose_slot
        jsr lift_upcard
        ldx drawn_card
        jsr mabel_sees_taken
        ldx #PILE

_place: lda drawn_card
        ldy cursor_slot
        jsr fly_card
        lda drawn_card
        jsr displace
        jmp warn_of_void
.scend

; Lets the player move, discard, knock or go gin. Gives PLAY_ON, KNOCK or GIN in A.
.scope
player_discards:
        `prompt text_turn
_key:   jsr get_key_in_hand
        cmp #'M
        beq _move
        ldx cursor_slot
        ldy slots,x
        beq _key
        cmp #'D
        beq _discard
        cmp #'K
        beq _knock
        cmp #'G
        bne _key

        jsr count_rows_without
        cmp #0
        bne _wrong_count
        jsr _throw_face_down
        lda #GIN
        rts

_knock: jsr count_rows_without
        cmp #KNOCK_LIMIT+1
        bcs _wrong_count
        jsr confirm_count
        bcc player_discards
        jsr _throw_face_down
        jsr rap_table
        lda #KNOCK
        rts

_wrong_count:
        `prompt text_wrong_count
        `sound effect_buzz
        lda #3*SECOND/2
        jsr wait_ticks
        jmp player_discards

_move:  jsr move_card
        jmp player_discards

_discard:
        tya
        pha
        jsr _throw
        pla
        jsr add_to_pile
        lda #PLAY_ON
        rts

_throw_face_down:
        lda #FACE_DOWN
; Empties the cursor's slot and flies picture A from there to the pile.
_throw: pha
        `print text_clear_prompt
        jsr empty_cursor_slot
        pla
        ldx cursor_slot
        ldy #PILE
        jmp fly_card
.scend

empty_cursor_slot:
        lda #NO_CARD
        ldx cursor_slot
        jmp put_in_slot

; Exchanges the cursor's slot with one that the player picks.
move_card:
        `address text_moving
        jsr label_cursor_slot
        jsr choose_slot
        `sound effect_swish
        ldx chosen_slot
        lda slots,x

; Puts card A in the cursor's slot, and what was there in chosen_slot.
displace:
        pha
        ldx cursor_slot
        lda slots,x
        ldx chosen_slot
        jsr put_in_slot
        pla
        ldx cursor_slot
        jmp put_in_slot

; Makes the cursor's slot the chosen one, and writes the text at A and Y across its fifth row.
label_cursor_slot:
        pha
        tya
        pha
        ldx cursor_slot
        stx chosen_slot
        jsr pen_to_place
        lda #4*COLUMNS
        sta pen
        pla
        tay
        pla
        jmp print_text

; Lets the player steer the cursor until RETURN.
.scope
choose_slot:
        `prompt text_position
_key:   jsr get_key_in_hand
        cmp #KEY_RETURN
        bne _key
        rts
.scend

; Steers the cursor among the slots, and gives the first other key in A.
.scope
get_key_in_hand:
        lda #SLOTS_IN_ROW
        sta grid_width
        lda #SLOT_COUNT
        sta grid_size
_key:   ldx cursor_slot
        jsr pen_to_place
        lda #CARD_HEIGHT*COLUMNS
        sta pen
        lda #FELT_PAPER
        ldx #CARD_WIDTH
        ldy #1
        jsr get_key_at_pen
        ldx cursor_slot
        jsr steer
        stx cursor_slot
        bcs _key
        rts
.scend

; Asks whether player_count is right. Gives carry set for yes.
.scope
confirm_count:
        `prompt text_with
        lda player_count
        ldx #1
        jsr print_byte
        `print text_yes_or_no
_key:   jsr get_key
        cmp #'Y
        beq _done
        cmp #'N
        bne _key
        clc
_done:  rts
.scend
