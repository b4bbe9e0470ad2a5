; Where things go on the screen, and which glyphs make a card.

; The top left cell of each place: the slots, the pile, the stock, her seat and the title's cards.
place_rows:
        .byte 2, 2, 2, 2, 2, 10, 10, 10, 10, 10, 18, 18, 18, 18, 18
        .byte 5, 15, 256-5
        .byte 1, 1, 1, 1, 1, 8, 8, 8
place_columns:
        .byte 2, 8, 14, 20, 26, 2, 8, 14, 20, 26, 2, 8, 14, 20, 26
        .byte 34, 34, 34
        .byte 6, 12, 18, 24, 30, 12, 18, 24
.alias TITLE_X_HIGH %00010000   ; only the fifth card's letter lies past x = 255

dealt_slots:    .byte 0, 1, 2, 3, 6, 7, 8, 11, 12, 13, 14
meld_rows:      .byte 5, 8, 11
meld_margins:   .byte 2, 2, 2, 2, 1, 1, 0, 0, 0, 0, 0   ; by length, from 3 to 13
score_columns:  .byte 21, 31

.charmap 'A, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26
rank_glyphs:    .byte "A23456789TJQK"
title_letters:  .byte "HOUSEGIN"
title_suits:    .byte 3, 1, 2, 0, 3, 1, 2, 0

; By suit
suit_colours:   .byte RED, RED, BLACK, BLACK
small_suits:    .byte DIAMOND, HEART, CLUB, SPADE
large_suits:    .byte $1b, $22, $2a, $1b        ; top left quarter
                .byte $1c, $23, $2b, $1c        ; top right
                .byte $1e, $1e, $2c, $24        ; bottom left
                .byte $1d, $1d, $2d, $25        ; bottom right

braid_cells:    .byte 4, 5, 6, 7, 16, 17, 18, 19

back_glyphs:
        .byte BLANK,   DIAMOND, DIAMOND, BLANK
        .byte LATTICE, LATTICE, LATTICE, LATTICE
        .byte LATTICE, LATTICE, LATTICE, LATTICE
        .byte LATTICE, LATTICE, LATTICE, LATTICE
        .byte LATTICE, LATTICE, LATTICE, LATTICE
        .byte BLANK,   DIAMOND, DIAMOND, BLANK
back_inks:
        .byte LIGHT_BLUE, LIGHT_BLUE, LIGHT_BLUE, LIGHT_BLUE
        .byte LIGHT_BLUE, LIGHT_BLUE, LIGHT_BLUE, LIGHT_BLUE
        .byte LIGHT_BLUE, WHITE,      WHITE,      LIGHT_BLUE
        .byte LIGHT_BLUE, WHITE,      WHITE,      LIGHT_BLUE
        .byte LIGHT_BLUE, LIGHT_BLUE, LIGHT_BLUE, LIGHT_BLUE
        .byte LIGHT_BLUE, LIGHT_BLUE, LIGHT_BLUE, LIGHT_BLUE
