; The shapes of melds, and the numbers behind Mabel's judgement.

; What to add to a meld's lowest card to get the others. Each shape ends with 0.
meld_shapes:
        .byte 1, 2, 3, 4, 0
        .byte 1, 2, 3, 0
        .byte 1, 2, 0
        .byte NEXT_SUIT, 2*NEXT_SUIT, 3*NEXT_SUIT, 0
        .byte NEXT_SUIT, 2*NEXT_SUIT, 0
        .byte NEXT_SUIT, 3*NEXT_SUIT, 0
        .byte 2*NEXT_SUIT, 3*NEXT_SUIT, 0
meld_shapes_end:

; A stage lasts for eight cards of the stock. Tables of four are by stage.

; A loose card's burden is (its points + LOOSE_CARD_COST) * its share, which must fit a byte.
.alias LOOSE_CARD_COST 3
.alias MOST_OUTS 4
loose_shares:
        .byte 16, 16, 16, 16    ; no unseen card would meld it
        .byte 12, 13, 14, 15    ; one would
        .byte  9, 10, 12, 14
        .byte  7,  9, 11, 13
        .byte  6,  8, 10, 12    ; MOST_OUTS or more

; How much lighter an unknown card is likely to make her hand.
stock_hopes:    .byte 90, 80, 70, 60

; The highest count that she knocks with.
knock_limits:   .byte 10, 10, 10, 10

; Added to the burden, by how near the discard lies to cards that the player took.
discard_risks:  .byte 0, 20, 40, 50, 60, 60, 60, 60, 60, 60, 60, 60, 60
