; The memory map, the rules' numbers, and the names that several files share.

; Memory

.alias TABLE_FONT $3000         ; 64 glyphs, for extended colour mode
.alias SPRITE_SHAPES $3200
.alias BOOK_FONT $3800          ; both letter cases, for the instructions
.alias VARIABLES $c000
.alias VARIABLES_END $c800

; Pointers, in bytes that BASIC needs only while it does arithmetic.
.alias screen $57
.alias colours $59
.alias source $5b
.alias target $5d
.alias tune $5f

; Cards

.alias RANK_BITS $0f
.alias SUIT_BITS $c0
.alias NEXT_SUIT $40
.alias TEN 10
.alias JACK 11
.alias KING 13
.alias NO_CARD 0
.alias FACE_DOWN $ff

; Rules

.alias HAND_SIZE 10
.alias SHORTEST_MELD 3
.alias MOST_MELDS 3
.alias KNOCK_LIMIT 10
.alias VOID_STOCK 2             ; a discard with this many cards in stock voids the hand
.alias GIN_BONUS 25
.alias UNDERCUT_BONUS 25
.alias LINE_BONUS 25
.alias GAME_BONUS 100
.alias GAME_TARGET 100

.alias PLAYER 0                 ; seats
.alias MABEL 1

.alias PLAY_ON 0                ; how a turn ends
.alias KNOCK 1
.alias GIN 2

; Places where a card can lie. The player's slots are 0 to 14.

.alias SLOTS_IN_ROW 5
.alias SLOT_COUNT 15
.alias PILE 15
.alias STOCK 16
.alias HER_SEAT 17              ; beyond the top of the screen
.alias TITLE_PLACES 18
.alias TITLE_CARDS 8

.alias CARD_WIDTH 4
.alias CARD_HEIGHT 6
.alias PANEL_COLUMN 31
.alias PANEL_WIDTH 9

; A screen code is a glyph (0 to 63) plus a paper, which picks one of the four backgrounds.

.alias CARD_PAPER $00
.alias FELT_PAPER $40
.alias SHADE_PAPER $80
.alias BACK_PAPER $c0

.alias CARD_COLOUR WHITE
.alias FELT_COLOUR GREEN
.alias SHADE_COLOUR DARK_GREY
.alias BACK_COLOUR BLUE

.alias BLANK $20
.alias LETTER_L $0c
.alias LETTER_T $14
.alias DIGIT_0 $30
.alias DIGIT_1 $31
.alias LATTICE $00
.alias LEFT_HALF $1f
.alias TOP_LEFT $21
.alias TOP_RIGHT $26
.alias BOTTOM_LEFT $27
.alias BOTTOM_RIGHT $2e
.alias SPADE $3b
.alias HEART $3c
.alias DIAMOND $3d
.alias CLUB $3e

; A text is glyphs mixed with these commands to the pen.

.alias INK $80                  ; plus a colour
.alias PAPER $90                ; plus the number of a background
.alias ON_CARD PAPER+0
.alias ON_FELT PAPER+1
.alias ON_BACK PAPER+3
.alias AT $a0                   ; then a row and a column
.alias FILL $a1                 ; then a glyph, a width and a height
.alias NEXT_ROW $a2             ; one row down, in the column of the last AT
.alias END $ff

; Like .space, which takes only a plain number.
.macro reserve
        .org ^+_1
.macend

; Puts an address in A (low byte) and Y (high byte).
.macro address
        lda #<_1
        ldy #>_1
.macend

; Sets a pointer to an address.
.macro point
        lda #<_2
        sta _1
        lda #>_2
        sta _1+1
.macend

.macro print
        `address _1
        jsr print_text
.macend

.macro prompt
        `address _1
        jsr show_prompt
.macend

.macro sound
        ldx #_1-effects
        jsr play_effect
.macend
