; A card in flight is two sprites of double size: its markings in front of its body.

.alias QUICK_FLIGHT 6                   ; ticks
.alias SLOW_FLIGHT 14

.data
.space flight_ticks 1
.text

; Flies card A, or FACE_DOWN, from place X to place Y. Nothing is drawn at either end.
.scope
fly_card:
        pha
        jsr _position
        sta _here
        stx _here+1
        tya
        tax
        jsr _position
        sta _goal
        stx _goal+1
        pla
        jsr _dress_sprites
        `sound effect_swish
        lda flight_ticks
        sta _ticks_left
_step:  ldx #0
        jsr _approach
        inx
        jsr _approach
        jsr _move_sprites
        jsr tick
        dec _ticks_left
        bne _step
        lda #0
        sta SPRITES_ON
        rts

; Gives half the sprite x of place X in A, and its sprite y in X. Keeps Y.
_position:
        lda place_columns,x
        asl
        asl
        adc #[SPRITE_LEFT-4]/2
        pha
        lda place_rows,x
        asl
        asl
        asl
        clc
        adc #SPRITE_TOP+3
        tax
        pla
        rts

; Takes coordinate X a quarter of the way to the goal, so the card slows as it lands.
_approach:
        lda _goal,x
        clc
        adc _here,x
        ror
        adc _here,x
        ror
        sta _here,x
        rts

_move_sprites:
        lda _here+1
        sta SPRITE_Y
        sta SPRITE_Y+2
        lda _here
        asl
        sta SPRITE_X
        sta SPRITE_X+2
        lda #%11
        sta SPRITES_WIDE
        sta SPRITES_TALL
        sta SPRITES_ON
        bcs _high_bits
        lda #0
_high_bits:
        sta SPRITE_X_HIGH
        rts

_dress_sprites:
        ldx #body_shape/64
        stx SPRITE_POINTERS+1
        cmp #FACE_DOWN
        bne _face
        lda #back_shape/64
        ldx #LIGHT_BLUE
        ldy #BACK_COLOUR
        bpl _dress
_face:  jsr look_up_card
        pha
        lda small_suits,x
        ldx #3*10+1
        jsr _stamp
        pla
        ldx #3*2
        jsr _stamp
        lda #face_shape/64
        ldx pen_ink
        ldy #CARD_COLOUR
_dress: sta SPRITE_POINTERS
        stx SPRITE_COLOURS
        sty SPRITE_COLOURS+1
        rts

; Copies glyph A into the face's shape, from byte X down.
_stamp: asl
        asl
        asl
        sta source
        lda #>TABLE_FONT
        adc #0
        sta source+1
        ldy #0
_line:  lda (source),y
        sta face_shape,x
        inx
        inx
        inx
        iny
        cpy #8
        bne _line
        rts

.data
.space _here 2
.space _goal 2
.space _ticks_left 1
.text
.scend
