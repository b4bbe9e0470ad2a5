; The title, its menu and the instructions.

.data
.space title_card 1
.text

; Deals eight cards and turns them over to spell the name. The tune plays on into the menu.
.scope
title:  jsr clear_table
        `print text_title
        `address title_tune
        jsr start_tune
        lda #QUICK_FLIGHT+2
        sta flight_ticks
        `address _deal
        jsr for_title_cards
        `address _turn_over
        jsr for_title_cards
        jmp choose_from_menu

_deal:  lda #FACE_DOWN
        ldx #HER_SEAT
        jsr fly_card
        jsr title_place
        lda #FACE_DOWN
        jmp draw_card

_turn_over:
        jsr draw_title_card
        lda #8
        jmp wait_ticks
.scend

; The stack must be as it was at the start.
.scope
menu:   jsr clear_table
        `print text_title
        `address draw_title_card
        jsr for_title_cards
choose_from_menu:
        `print text_menu
_key:   jsr get_key
        cmp #'I
        beq _instructions
        cmp #'R
        beq _run
        cmp #'E
        bne _key
        jmp exit_to_basic
_run:   jmp new_game
_instructions:
        jsr show_instructions
        jmp menu
.scend

; Calls the routine at the address in A and Y for each title_card, with its place in Y.
.scope
for_title_cards:
        sta _routine
        sty _routine+1
        lda #0
        sta title_card
_card:  jsr title_place
        tay
        jsr _call
        inc title_card
        lda title_card
        cmp #TITLE_CARDS
        bne _card
        rts
_call:  lda _routine
        sta target
        lda _routine+1
        sta target+1
        jmp (target)

.data
.space _routine 2
.text
.scend

; Gives the place of title_card in A and X.
title_place:
        lda title_card
        clc
        adc #TITLE_PLACES
        tax
        rts

; Draws title_card face up. Its large letter is the sprite of the same number.
.scope
draw_title_card:
        jsr title_place
        jsr pen_to_place
        ldy title_card
        ldx title_suits,y
        lda suit_colours,x
        sta pen_ink
        sta SPRITE_COLOURS,y
        lda title_letters,y
        jsr compose_corners
        jsr show_picture

        ldx title_card
        txa
        clc
        adc #letter_shapes/64
        sta SPRITE_POINTERS,x
        txa
        asl
        tay
        lda place_rows+TITLE_PLACES,x
        asl
        asl
        asl
        adc #SPRITE_TOP+13
        sta SPRITE_Y,y
        lda place_columns+TITLE_PLACES,x
        asl
        asl
        asl
        adc #SPRITE_LEFT+4
        sta SPRITE_X,y
        lda #TITLE_X_HIGH
        sta SPRITE_X_HIGH
        lda #0
        sta SPRITES_WIDE
        sta SPRITES_TALL
        sec
        rol SPRITES_ON          ; the cards are drawn in order, so this lights one more
        rts
.scend

.scope
show_instructions:
        lda #0
        sta SPRITES_ON
        `print text_book
        lda #PLAIN_TEXT
        sta VIC_CONTROL
        lda #[SCREEN_RAM/64]|[BOOK_FONT/1024]
        sta VIC_MEMORY
        lda #FELT_COLOUR
        sta BORDER
        `address first_page
_page:  jsr print_text
        lda source+1
        pha
        lda source
        pha
        jsr wait_for_return
        `print text_book
        pla
        sta source
        pla
        sta source+1
        ldy #0
        lda (source),y
        cmp #END                ; an empty page ends the book
        beq _done
        lda source
        ldy source+1
        bne _page
_done:  rts
.scend
