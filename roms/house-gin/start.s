; Taking the machine over from BASIC, and giving it back.

.data
.space entry_stack 1            ; the stack pointer with BASIC's return address on top
.space saved_vic_memory 1
.space saved_colours 2          ; border, background
.text

.scope
start:  cld
        jsr _clear_variables
        tsx
        stx entry_stack
        lda VIC_MEMORY
        sta saved_vic_memory
        lda BORDER
        sta saved_colours
        lda BACKGROUNDS
        sta saved_colours+1

        jsr install_fonts
        jsr reset_sound
        lda #0
        sta SPRITES_BEHIND
        sta SPRITES_MULTICOLOUR
        lda #<SEED_OF_ZERO
        sta first_seed
        lda #>SEED_OF_ZERO
        sta first_seed+1
        jmp title

_clear_variables:
        `point target, VARIABLES
        ldx #>[VARIABLES_END-VARIABLES]
        lda #0
        tay
_clear: sta (target),y
        iny
        bne _clear
        inc target+1
        dex
        bne _clear
        rts
.scend

; Returns to BASIC. The stack must be as it was at the start.
exit_to_basic:
        jsr reset_sound
        lda #0
        sta VOLUME
        sta SPRITES_ON
        sta pen_paper
        lda TEXT_COLOUR
        sta pen_ink
        `print text_clear_screen
        lda #PLAIN_TEXT
        sta VIC_CONTROL
        lda saved_vic_memory
        sta VIC_MEMORY
        lda saved_colours
        sta BORDER
        lda saved_colours+1
        sta BACKGROUNDS
        rts

; Builds both character sets. The book font is the table font with small letters and
; punctuation laid over it, and the capitals moved up.
.scope
install_fonts:
        `point source, table_glyphs
        `address TABLE_FONT
        ldx #8
        jsr _copy_strips
        `point source, table_glyphs
        `address BOOK_FONT
        ldx #8
        jsr _copy_strips
        `point source, table_glyphs
        `address BOOK_FONT+8*$40
        ldx #4
        jsr _copy_strips
        `point source, book_glyphs
        `address BOOK_FONT
        ldx #6

; Copies X strips from source to the address in A and Y. A strip is eight glyphs side by side,
; stored a line of pixels at a time, whereas the VIC wants them a glyph at a time.
_copy_strips:
        sta target
        sty target+1
        stx _strips_left
_strip: ldx #0
_byte:  txa
        tay
        lda (source),y
        pha
        txa                     ; line * 8 + glyph becomes glyph * 8 + line
        lsr
        lsr
        lsr
        sta _line
        txa
        and #7
        asl
        asl
        asl
        ora _line
        tay
        pla
        sta (target),y
        inx
        cpx #64
        bne _byte
        ldx #source
        jsr _next_strip
        ldx #target
        jsr _next_strip
        dec _strips_left
        bne _strip
        rts

_next_strip:
        lda #64
        jmp advance_pointer

.data
.space _strips_left 1
.space _line 1
.text
.scend

; Adds A to the pointer whose zero page address is in X. Keeps X and Y.
.scope
advance_pointer:
        clc
        adc 0,x
        sta 0,x
        bcc _done
        inc 1,x
_done:  rts
.scend

; Clears the screen to felt, in extended colour mode.
clear_table:
        lda #0
        sta SPRITES_ON
        sta cursor_size
        `print text_felt
        lda #EXTENDED_COLOUR
        sta VIC_CONTROL
        lda #[SCREEN_RAM/64]|[TABLE_FONT/1024]
        sta VIC_MEMORY
        lda #BLACK
        sta BORDER
        lda #CARD_COLOUR
        sta BACKGROUNDS
        lda #FELT_COLOUR
        sta BACKGROUNDS+1
        lda #SHADE_COLOUR
        sta BACKGROUNDS+2
        lda #BACK_COLOUR
        sta BACKGROUNDS+3
        rts
