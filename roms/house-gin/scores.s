; The score sheet.

.alias GAME_SCORE_ROW 8
.alias LINE_BONUS_ROW 10
.alias GAME_BONUS_ROW 12
.alias TOTAL_ROW 16
.alias FINAL_SCORE_ROW 18
.alias SCORE_WIDTH 5
.alias RACE_ROW 18              ; between hands, two bars race to 100
.alias RACE_COLUMN 9

.data
.space game_scores 2            ; all of these are by seat
.space line_bonus_low 2         ; a hundred small wins are worth 2,500
.space line_bonus_high 2
.space total_low 2
.space total_high 2
.space sheet_seat 1             ; whose column is being written
.text

.scope
clear_scores:
        lda #0
        ldx #MABEL
_seat:  sta game_scores,x
        sta line_bonus_low,x
        sta line_bonus_high,x
        dex
        bpl _seat
        rts
.scend

; Credits seat X with a hand worth A points.
.scope
add_to_score:
        clc
        adc game_scores,x
        sta game_scores,x
        lda line_bonus_low,x
        adc #LINE_BONUS
        sta line_bonus_low,x
        bcc _done
        inc line_bonus_high,x
_done:  rts
.scend

; The sheet between hands.
.scope
show_scores:
        `address text_short_sheet
        jsr start_sheet
        ldx #RACE_ROW
        lda game_scores+PLAYER
        jsr _draw_race
        ldx #RACE_ROW+2
        lda game_scores+MABEL
        jsr _draw_race
        `address text_your_deal
        ldx dealer
        cpx #MABEL
        bne _print
        `address text_her_deal
_print: jmp print_text

; Shows in row X how far score A has come, at four points to a cell.
_draw_race:
        pha
        ldy #RACE_COLUMN
        jsr move_pen
        lda #BACK_PAPER
        sta pen_paper
        pla
        lsr
        lsr
        tax
_cell:  dex
        bmi _done
        lda #BLANK
        jsr put_glyph
        jmp _cell
_done:  rts
.scend

; The sheet at the end of a game, which the dealer has won.
.scope
show_final_scores:
        `address text_long_sheet
        jsr start_sheet
        lda #PLAYER
        jsr _write_total
        lda #MABEL
        jsr _write_total

        lda dealer
        sta sheet_seat
        tax
        eor #PLAYER^MABEL
        tay
        lda total_low,x
        sec
        sbc total_low,y
        sta number
        lda total_high,x
        sbc total_high,y
        sta number+1
        bcs _ahead
        lda #0                  ; the loser won so many hands that the margin is gone
        sta number
        sta number+1
_ahead: lda game_scores,y
        bne _final
        asl number
        rol number+1
        `print text_shut_out
_final: lda #RED
        sta pen_ink
        ldx #FINAL_SCORE_ROW
        jsr write_score

        lda dealer
        cmp #MABEL
        beq _lost
        `print text_you_win
        `address title_tune
        jmp start_tune
_lost:  `print text_she_wins
        `address lost_game_tune
        jmp start_tune

; Writes the game bonus and the total of seat A.
_write_total:
        sta sheet_seat
        tax
        lda #0
        sta number+1
        cpx dealer
        bne _bonus
        lda #GAME_BONUS
_bonus: sta number
        clc
        adc game_scores,x
        tay
        lda #0
        rol
        sta total_high,x
        tya
        adc line_bonus_low,x
        sta total_low,x
        lda total_high,x
        adc line_bonus_high,x
        sta total_high,x
        ldx #GAME_BONUS_ROW
        jsr write_score
        ldx sheet_seat
        lda total_low,x
        ldy total_high,x
        ldx #TOTAL_ROW
        jmp write_word
.scend

; Prints the sheet at the address in A and Y, and fills in the two rows that both sheets have.
.scope
start_sheet:
        pha
        tya
        pha
        jsr clear_table
        `print text_heading
        pla
        tay
        pla
        jsr print_text
        `print text_sheet_top
        lda #PLAYER
        jsr _column
        lda #MABEL
_column:
        sta sheet_seat
        tax
        lda game_scores,x
        ldy #0
        ldx #GAME_SCORE_ROW
        jsr write_word
        ldx sheet_seat
        lda line_bonus_low,x
        ldy line_bonus_high,x
        ldx #LINE_BONUS_ROW
.scend

; Writes the word in A and Y, or with write_score the one in number, in row X of sheet_seat's column.
write_word:
        sta number
        sty number+1
write_score:
        ldy sheet_seat
        lda score_columns,y
        tay
        jsr move_pen
        ldx #SCORE_WIDTH
        jmp print_number
