; The course of a game and of a hand.

.data
.space dealer 1
.space ending 1                 ; KNOCK or GIN, once someone has gone out
.text

.scope
new_game:
        jsr ask_options
        jsr reset_sound
        jsr seed_generator
        jsr clear_scores
_hand:  jsr shuffle_deck
deck_shuffled:                  ; a test may stack the deck here
        jsr deal_hand
        jsr play_hand
        jsr wait_for_return
        ldx dealer              ; the last winner, and so the only one who can have reached game
        lda game_scores,x
        cmp #GAME_TARGET
        bcs _game_over
        jsr show_scores
        jsr get_key
        jmp _hand

_game_over:
        jsr show_final_scores
_key:   jsr get_key
        cmp #'N
        bne _key
        beq new_game
.scend

; Plays a dealt hand until its result is on the screen.
.scope
play_hand:
        lda dealer
        cmp #MABEL
        beq _player_discards
        jsr mabel_opens
        jmp _mabel_discards

_round: jsr player_draws
_player_discards:
        jsr player_discards
        sta ending
        cmp #PLAY_ON
        bne _player_is_out
        jsr count_stock
        cmp #VOID_STOCK
        beq _void
        jsr mabel_draws
_mabel_discards:
        jsr mabel_discards
        sta ending
        cmp #PLAY_ON
        bne _mabel_is_out
        jsr count_stock
        cmp #VOID_STOCK
        bne _round

_void:  jmp show_void_hand
_player_is_out:
        jmp mabel_replies
_mabel_is_out:
        jmp player_replies
.scend
