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

; The rest was tuned by play against greedy players and against herself, then smoothed.
; A stage lasts for eight cards of the stock, and rows of four are by stage.

; A loose card's burden is (its points + LOOSE_CARD_COST) * its share, which must fit a byte.
.alias LOOSE_CARD_COST 1
.alias MOST_OUTS 4
loose_shares:
        .byte 16, 16, 16, 16    ; no unseen card would meld it
        .byte 14, 15, 15, 16    ; one would
        .byte 12, 13, 14, 15
        .byte 10, 12, 13, 14
        .byte  9, 11, 12, 13    ; MOST_OUTS or more

; How much lighter an unknown card is likely to make her hand.
stock_hopes:
        .byte 90, 60, 50, 35

; The highest count that she knocks with. The nearer she is to gin, and the likelier an undercut
; has become, the more she gains by waiting, until the stock is about to run out.
.alias MANY_LOOSE 4
knock_limits:
        .byte  0,  0,  0,  0    ; no loose card: gin
        .byte  0,  0,  0,  5    ; one
        .byte 10,  3,  0,  5
        .byte 10,  6,  4,  5
        .byte 10, 10,  6,  5    ; MANY_LOOSE or more

; Added to the burden, by how near the discard lies to cards that the player took.
discard_risks:
        .byte 0, 20, 32, 48, 50, 50, 50, 50, 50, 50, 50, 50, 50
