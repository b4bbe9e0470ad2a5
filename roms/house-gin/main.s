; HOUSE GIN: gin rummy for the Commodore 64, against an opponent called Mabel.
;
; It has GINNY64's rules, keys, numbered deals and screen cells, so one screen reader and one
; driver serve both games. docs/house-gin.md is its manual.
;
; Conventions
; - A card is suit << 6 | rank, so the next card of a run is one more, and the same rank in the
;   next suit is $40 more. Zero is no card. Tables "by card" take a page and use it as the index.
; - A routine may change A, X and Y unless its comment says that it keeps them.
; - Each file declares its own variables, in the data segment.
; - Everything from code_start to code_end is an instruction; tables and text follow.

.include "hardware.s"
.include "definitions.s"

.data
.org VARIABLES
.text

        .word BASIC_START
.org BASIC_START
        .word basic_remark, 10
        .byte TOKEN_SYS, "2077", 0
basic_remark:
        .word basic_end, 20
        .byte TOKEN_REM, " HOUSE GIN", 0
basic_end:
        .word 0
.advance 2077

code_start:
.include "start.s"

.include "pen.s"
.include "pictures.s"
.include "flight.s"
.include "sound.s"
.include "keys.s"

.include "title.s"
.include "options.s"
.include "game.s"
.include "deck.s"
.include "table.s"
.include "player.s"
.include "rows.s"
.include "melds.s"
.include "mabel.s"
.include "panel.s"
.include "showdown.s"
.include "scores.s"
code_end:

.include "data/font.s"
.include "data/places.s"
.include "data/messages.s"
.include "data/instructions.s"
.checkpc TABLE_FONT

.advance SPRITE_SHAPES
.include "data/sprites.s"
.include "data/tunes.s"
.include "data/strategy.s"
.checkpc BOOK_FONT

.data
.checkpc VARIABLES_END
