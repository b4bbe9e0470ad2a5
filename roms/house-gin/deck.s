; The deck: shuffling, dealing and sorting.

.alias DECK_SIZE 52
.alias DEALERS_CARDS DECK_SIZE-HAND_SIZE        ; the stock lies between the two hands
.alias LAST_IN_STOCK DEALERS_CARDS-1

.data
deck: `reserve DECK_SIZE
.space stock_index 1            ; of the last card drawn
.space first_seed 2
.space generator 2
her_hand: `reserve HAND_SIZE+1  ; she keeps a drawn card last
sorted: `reserve HAND_SIZE+1
.text

seed_generator:
        lda first_seed
        sta generator
        lda first_seed+1
        sta generator+1
        rts

; Shuffles a fresh deck as the sequence numbers require: from the last card down, each changes
; places with the one at (generator's high byte * cards so far) / 256.
.scope
shuffle_deck:
        ldx #0
        lda #1
_fresh: sta deck,x
        inx
        and #RANK_BITS
        cmp #KING
        lda deck-1,x
        bcc _next_rank
        adc #NEXT_SUIT-KING-1   ; the carry adds one more
        clc
_next_rank:
        adc #1
        cpx #DECK_SIZE
        bne _fresh

_swap:  jsr _pick
        tay
        dex
        lda deck,x
        pha
        lda deck,y
        sta deck,x
        pla
        sta deck,y
        jsr _step_generator
        cpx #1
        bne _swap
        rts

; Gives an index below X. Keeps X.
_pick:  stx _factor
        lda #0
        ldy #8
_bit:   lsr _factor
        bcc _shift
        clc
        adc generator+1
_shift: ror
        dey
        bne _bit
        rts

; Multiplies the generator by five. Keeps X.
_step_generator:
        lda generator+1
        sta _factor
        lda generator
        asl
        rol _factor
        asl
        rol _factor
        clc
        adc generator
        sta generator
        lda _factor
        adc generator+1
        sta generator+1
        rts

.data
.space _factor 1
.text
.scend

; Lays the table and deals: eleven cards to the nondealer and ten to the dealer.
.scope
deal_hand:
        lda #HAND_SIZE
        sta stock_index
        jsr lay_table

        ldx #0                  ; where her cards start in the deck
        lda dealer
        cmp #MABEL
        bne _hers
        ldx #DEALERS_CARDS
_hers:  ldy #0
_take:  lda deck,x              ; as dealer she has no eleventh, and never looks at this one
        sta her_hand,y
        inx
        iny
        cpy #HAND_SIZE+1
        bne _take

        lda dealer
        cmp #MABEL
        beq _eleven
        `address deck+DEALERS_CARDS
        ldx #HAND_SIZE
        bne _sort
_eleven:
        `address deck
        ldx #HAND_SIZE+1
_sort:  stx _players_cards
        jsr sort_by_rank

        lda #QUICK_FLIGHT
        sta flight_ticks
        lda #0
        sta _dealt
_round: lda #FACE_DOWN
        ldx #STOCK
        ldy #HER_SEAT
        jsr fly_card
        ldx _dealt
        ldy dealt_slots,x
        lda #FACE_DOWN
        ldx #STOCK
        jsr fly_card
        ldy _dealt
        lda sorted,y
        ldx dealt_slots,y
        jsr put_in_slot
        inc _dealt
        lda _dealt
        cmp _players_cards
        bne _round
        lda #SLOW_FLIGHT
        sta flight_ticks
        jmp mabel_sits_down

.data
.space _players_cards 1
.space _dealt 1
.text
.scend

; Copies X cards from the address in A and Y to sorted, lowest rank first.
.scope
sort_by_rank:
        sta source
        sty source+1
        stx _count
        ldx #0
        lda #1
        sta _rank
_pass:  ldy #0
_card:  lda (source),y
        and #RANK_BITS
        cmp _rank
        bne _next
        lda (source),y
        sta sorted,x
        inx
_next:  iny
        cpy _count
        bne _card
        inc _rank
        cpx _count
        bne _pass
        rts

.data
.space _count 1
.space _rank 1
.text
.scend

; Gives the deadwood points of card A. Keeps X and Y.
.scope
card_points:
        and #RANK_BITS
        cmp #TEN
        bcc _done
        lda #TEN
_done:  rts
.scend
