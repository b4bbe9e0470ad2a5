; Mabel, the opponent. She reads her own hand, the pile, the size of the stock and which upcards
; the player took, and nothing else. She uses no chance.
;
; She judges a hand by its burden: what its loose cards are likely to cost in the end. A loose
; card weighs its points plus a little, times a share that falls with the number of unseen cards
; that would meld it, and rises as the stock runs down. The numbers are in data/strategy.s.

.data
.space unseen_margin 2          ; both tables are read up to two ranks below an ace
.space unseen 256               ; by card: 1 until she has seen it
.space taken 256                ; by card: 1 while she knows that the player holds it
.space stage 1                  ; 0 to 3, as the stock runs down
.space burden 2
.space loose_cards 1            ; in the hand last weighed
.space least_burden 2           ; after her best plain discard, with its risk added
.space plain_discard 1          ; index in her hand
.space least_count 1
.space knock_discard 1          ; the index that leaves least_count
.space knock_loose_cards 1      ; and how many cards make up that count
.text

; Forgets the last hand and looks at her first ten cards.
.scope
mabel_sits_down:
        ldx #0
        stx open_meld_count
_forget:
        lda #0
        sta taken,x
        sta unseen,x
        txa
        and #$ff^SUIT_BITS
        beq _next
        cmp #KING+1
        bcs _next
        inc unseen,x
_next:  inx
        bne _forget

        ldy #HAND_SIZE
_card:  ldx her_hand-1,y
        jsr mabel_sees
        dey
        bne _card
        rts
.scend

; Notes that card X is not in the player's hand, nor in the stock. Keeps X and Y.
mabel_sees:
        lda #0
        sta unseen,x
        sta taken,x
        rts

; Notes that the player took card X from the pile.
mabel_sees_taken:
        lda #1
        sta taken,x
        rts

; Plans her first discard as nondealer.
mabel_opens:
        jsr judge_stage
        lda her_hand+HAND_SIZE

; Makes A her eleventh card and plans a discard from all eleven.
keep_card:
        jsr hold_card
        ldx #HAND_SIZE
        jmp plan_discard

; Makes A her eleventh card, and lists the melds.
hold_card:
        sta her_hand+HAND_SIZE
        tax
        jsr mabel_sees
        lda #HAND_SIZE+1
        jmp list_melds

; Takes the upcard or draws from the stock, and plans her discard.
.scope
mabel_draws:
        `print text_clear_note
        lda #SECOND/4
        jsr wait_ticks
        jsr judge_stage
        jsr peek_upcard
        jsr wants_upcard
        bcs _upcard

        `print text_she_drew
        jsr take_from_stock
        pha
        lda #FACE_DOWN
        ldx #STOCK
        ldy #HER_SEAT
        jsr fly_card
        pla
        jmp keep_card

_upcard:
        `print text_she_took
        lda her_hand+HAND_SIZE
        jsr put_small_card
        jsr lift_upcard
        lda her_hand+HAND_SIZE
        ldx #PILE
        ldy #HER_SEAT
        jmp fly_card
.scend

; Gives carry set if she wants upcard A, with a discard planned that is another card. She wants
; it if it lets her go out with a lower count, or lightens her hand by as much as an unknown card
; is likely to.
.scope
wants_upcard:
        jsr hold_card
        ldx #HAND_SIZE-1
        jsr plan_discard
        lda her_hand+HAND_SIZE
        jsr weigh_without       ; her hand as it stands
        lda least_count
        cmp best_count
        bcs _compare
        jsr will_go_out
        bcs _done
_compare:
        lda burden
        sec
        sbc least_burden
        tay
        lda burden+1
        sbc least_burden+1
        bcc _done               ; it makes her hand heavier
        bne _done               ; it takes off 256 or more
        tya
        ldx stage
        cmp stock_hopes,x
_done:  rts
.scend

; Gives carry set if she would rather go out with least_count than play on.
.scope
will_go_out:
        lda knock_loose_cards
        cmp #MANY_LOOSE
        bcc _look_up
        lda #MANY_LOOSE
_look_up:
        jsr index_by_stage
        lda knock_limits,y
        cmp least_count
        rts
.scend

; Gives in Y the index of this stage's entry in row A of a table. Keeps X.
index_by_stage:
        asl
        asl
        ora stage
        tay
        rts

; Throws the planned card. Gives PLAY_ON, KNOCK or GIN in A.
.scope
mabel_discards:
        lda #SECOND/4
        jsr wait_ticks
        jsr will_go_out
        bcs _go_out
        ldx plain_discard
        jsr _throw
        lda #PLAY_ON
        rts

_go_out:
        ldx knock_discard
        jsr _throw
        jsr rap_table
        lda #SECOND/3
        jsr wait_ticks
        lda least_count
        beq _gin
        lda #KNOCK
        rts
_gin:   lda #GIN
        rts

; The thrown card changes places with the eleventh, so that she keeps the first ten.
_throw: ldy her_hand,x
        lda her_hand+HAND_SIZE
        sta her_hand,x
        sty her_hand+HAND_SIZE
        tya
        ldx #HER_SEAT
        ldy #PILE
        jsr fly_card
        lda her_hand+HAND_SIZE
        jmp add_to_pile
.scend

judge_stage:
        lda stock_index
        sec
        sbc #HAND_SIZE
        lsr
        lsr
        lsr
        sta stage
        rts

; Tries throwing each card of her hand from index X down.
.scope
plan_discard:
        lda #$ff
        sta least_count
        sta least_burden+1
_card:  stx _index
        lda her_hand,x
        jsr weigh_without
        ldx _index
        lda best_count
        cmp least_count
        bcs _risk
        sta least_count
        stx knock_discard
        lda loose_cards
        sta knock_loose_cards
_risk:  lda her_hand,x
        jsr discard_risk
        jsr add_to_burden
        ldx _index
        lda burden
        cmp least_burden
        lda burden+1
        sbc least_burden+1
        bcs _next
        lda burden
        sta least_burden
        lda burden+1
        sta least_burden+1
        stx plain_discard
_next:  dex
        bpl _card
        rts

.data
.space _index 1
.text
.scend

; Melds her hand without card A, and sets burden and loose_cards.
.scope
weigh_without:
        jsr best_melding
        lda #0
        sta burden
        sta burden+1
        sta loose_cards
        ldy #HAND_SIZE
_card:  sty _index
        ldx her_hand,y
        lda status,x
        beq _next
        inc loose_cards
        jsr count_outs
        jsr index_by_stage
        lda loose_shares,y
        sta _share
        txa
        jsr card_points
        clc
        adc #LOOSE_CARD_COST
        tay
        lda #0
_times: adc _share
        dey
        bne _times
        jsr add_to_burden
_next:  ldy _index
        dey
        bpl _card
        rts

.data
.space _index 1
.space _share 1
.text
.scend

.scope
add_to_burden:
        clc
        adc burden
        sta burden
        bcc _done
        inc burden+1
_done:  rts
.scend

; Gives the number of unseen cards that would meld loose card X with other loose cards, up to
; MOST_OUTS. Keeps X.
.scope
count_outs:
        lda status-2,x          ; both tables hold 0 or 1, so AND and OR are logic
        ora status+1,x
        and unseen-1,x
        sta _outs
        lda status+2,x
        ora status-1,x
        and unseen+1,x
        jsr _add
        lda status-1,x
        and unseen-2,x
        jsr _add
        lda status+1,x
        and unseen+2,x
        jsr _add

        txa
        and #RANK_BITS
        tay
        lda status,y
        adc status+NEXT_SUIT,y
        adc status+2*NEXT_SUIT,y
        adc status+3*NEXT_SUIT,y
        cmp #2
        lda #0
        bcc _total
        clc
        adc unseen,y
        adc unseen+NEXT_SUIT,y
        adc unseen+2*NEXT_SUIT,y
        adc unseen+3*NEXT_SUIT,y
_total: adc _outs
        cmp #MOST_OUTS
        bcc _done
        lda #MOST_OUTS
_done:  rts

_add:   clc
        adc _outs
        sta _outs
        rts

.data
.space _outs 1
.text
.scend

; Gives the risk of throwing card A: how near it lies to the cards that the player took.
.scope
discard_risk:
        tax
        and #RANK_BITS
        tay
        lda taken-1,x
        clc
        adc taken+1,x
        adc taken,y
        adc taken+NEXT_SUIT,y
        adc taken+2*NEXT_SUIT,y
        adc taken+3*NEXT_SUIT,y
        asl                     ; those count double
        adc taken-2,x
        adc taken+2,x
        tay
        lda discard_risks,y
        rts
.scend
