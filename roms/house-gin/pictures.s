; Pictures of cards.
;
; A large card is 4 x 6 cells, with half a cell more on each side for its rounded corners. It is
; composed off the screen and then copied, each cell once and the top left first: a watcher of
; that cell sees the whole of the old picture just before the new one appears.

.alias PICTURE_CELLS CARD_WIDTH*CARD_HEIGHT

.data
picture: `reserve PICTURE_CELLS
picture_inks: `reserve PICTURE_CELLS
.space picture_colour 1         ; the colour of its paper
.text

; Looks up card A. Gives its suit (0 to 3) in X, its rank's glyph in A and its colour in pen_ink.
; A ten's glyph is T.
.scope
look_up_card:
        pha
        asl
        rol
        rol
        and #3
        tax
        lda suit_colours,x
        sta pen_ink
        pla
        and #RANK_BITS
        tay
        lda rank_glyphs-1,y
        rts
.scend

; Moves the pen to the top left cell of place X.
pen_to_place:
        ldy place_columns,x
        lda place_rows,x
        tax
        jmp move_pen

; Draws card A at place X. The card may be NO_CARD or FACE_DOWN.
.scope
draw_card:
        pha
        jsr pen_to_place
        pla
        beq _empty
        cmp #FACE_DOWN
        beq _back
        jsr _compose_face
        jmp show_picture

_empty: lda #SHADE_PAPER|BLANK
        ldy #SHADE_COLOUR
        jsr blank_picture
        jmp show_picture

_back:  ldx #PICTURE_CELLS-1
_cell:  lda back_glyphs,x
        ora #BACK_PAPER
        sta picture,x
        lda back_inks,x
        sta picture_inks,x
        dex
        bpl _cell
        lda #BACK_COLOUR
        sta picture_colour
        bpl show_picture

_compose_face:
        sta _card
        jsr look_up_card
        pha
        jsr compose_corners
        pla
        cmp #LETTER_T
        bne _large_suit
        lda #DIGIT_1
        sta picture+2
        sta picture+20
        lda #DIGIT_0
        sta picture+3
        sta picture+21
_large_suit:
        lda large_suits,x
        sta picture+9
        lda large_suits+4,x
        sta picture+10
        lda large_suits+8,x
        sta picture+13
        lda large_suits+12,x
        sta picture+14

        lda _card
        and #RANK_BITS
        cmp #JACK
        bcc _done
        ldy #7                  ; court cards wear two bands of braid
_braid: ldx braid_cells,y
        lda #LATTICE
        sta picture,x
        lda #ORANGE
        sta picture_inks,x
        dey
        bpl _braid
_done:  rts

.data
.space _card 1
.text
.scend

; Copies the picture to the pen's place.
.scope
show_picture:
        ldx #0
_row:   ldy #0
_cell:  lda picture,x
        sta (screen),y
        lda picture_inks,x
        sta (colours),y
        inx
        iny
        cpy #CARD_WIDTH
        bne _cell
        jsr new_line
        cpx #PICTURE_CELLS
        bne _row

        lda screen              ; back to the cell left of the top left
        sec
        sbc #CARD_HEIGHT*COLUMNS+1
        sta screen
        sta colours
        bcs _sides
        dec screen+1
        dec colours+1
_sides: lda #FELT_PAPER|TOP_LEFT
        ldx picture_colour
        ldy #0
        jsr _put
        lda #FELT_PAPER|TOP_RIGHT
        ldy #CARD_WIDTH+1
        jsr _put
        lda #FELT_PAPER|BOTTOM_LEFT
        ldy #5*COLUMNS
        jsr _put
        lda #FELT_PAPER|BOTTOM_RIGHT
        ldy #5*COLUMNS+CARD_WIDTH+1
        jsr _put

; One glyph makes both edges: felt ink on the card's paper, or the card's ink on felt.
        ldy #COLUMNS
_edges: lda picture
        and #BACK_PAPER
        ora #LEFT_HALF
        ldx #FELT_COLOUR
        jsr _put
        tya
        clc
        adc #CARD_WIDTH+1
        tay
        lda #FELT_PAPER|LEFT_HALF
        ldx picture_colour
        jsr _put
        tya
        adc #COLUMNS-CARD_WIDTH-1
        tay
        cpy #5*COLUMNS
        bne _edges
        rts

_put:   sta (screen),y
        txa
        sta (colours),y
        rts
.scend

; Starts a card face in the current ink, with glyph A in two corners and suit X in the others.
; Keeps X.
compose_corners:
        pha
        lda #CARD_PAPER|BLANK
        ldy #CARD_COLOUR
        jsr blank_picture
        pla
        sta picture+3
        sta picture+20
        lda small_suits,x
        sta picture
        sta picture+23
        rts

; Fills the picture with screen code A, whose paper has colour Y. Keeps X.
.scope
blank_picture:
        sty picture_colour
        ldy #PICTURE_CELLS-1
_code:  sta picture,y
        dey
        bpl _code
        lda pen_ink
        ldy #PICTURE_CELLS-1
_ink:   sta picture_inks,y
        dey
        bpl _ink
        rts
.scend

; Draws card A one cell wide, its rank above its suit, and steps the pen right.
put_small_card:
        ldy #CARD_PAPER
        sty pen_paper
        jsr look_up_card
        jsr put_glyph
        tya
        clc
        adc #COLUMNS
        tay
        lda small_suits,x
        sta (screen),y
        lda pen_ink
        sta (colours),y
        rts
