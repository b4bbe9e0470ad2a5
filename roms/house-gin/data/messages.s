; Every text but the instructions. The words of the prompts, and the cells of the numbers, are
; what the screen reader looks for.

.alias KEY_INK INK+YELLOW       ; marks the letter to press
.alias WORD_INK INK+WHITE

; A white sheet with rounded corners, from row _1 to row _2 and from column 3 to column 36.
.macro sheet
        .byte ON_CARD, INK+FELT_COLOUR, AT, _1, 3, FILL, BLANK, 34, _2-_1+1
        .byte AT, _1, 2, FILL, LEFT_HALF, 1, _2-_1+1
        .byte ON_FELT, INK+CARD_COLOUR, AT, _1, 37, FILL, LEFT_HALF, 1, _2-_1+1
        .byte AT, _1, 2, TOP_LEFT, AT, _1, 37, TOP_RIGHT
        .byte AT, _2, 2, BOTTOM_LEFT, AT, _2, 37, BOTTOM_RIGHT, ON_CARD
.macend

text_felt:
        .byte ON_FELT, INK+WHITE
text_clear_screen:
        .byte AT, 0, 0, FILL, BLANK, COLUMNS, ROWS, END

; Title and menu

text_title:
        .byte ON_BACK, INK+LIGHT_BLUE
        .byte AT, 0, 0, FILL, LATTICE, 2, ROWS, AT, 0, 38, FILL, LATTICE, 2, ROWS
        .byte ON_FELT, INK+WHITE, AT, 15, 6, "HOUSE GIN: YOU AGAINST MABEL"
        .byte INK+BLACK, AT, 23, 4, "A NEW GAME: NOT THE 1985 CLASSIC", END
text_menu:
        .byte ON_FELT
        .byte AT, 17, 12, ON_BACK, KEY_INK, " R ", ON_FELT, WORD_INK, " RUN A GAME"
        .byte AT, 19, 12, ON_BACK, KEY_INK, " I ", ON_FELT, WORD_INK, " INSTRUCTIONS"
        .byte AT, 21, 12, ON_BACK, KEY_INK, " E ", ON_FELT, WORD_INK, " EXIT", END

; Options

text_heading:
        .byte ON_BACK, INK+LIGHT_BLUE, AT, 0, 0, FILL, LATTICE, COLUMNS, 3
        .byte AT, 0, 10, FILL, BLANK, 20, 3
        .byte AT, 1, 11, INK+WHITE, SPADE, HEART, INK+YELLOW, "  HOUSE  GIN  ", INK+WHITE, DIAMOND, CLUB, END
text_ask_dealer:
        `sheet 5, 21
        .byte ON_FELT, INK+BLACK, AT, 23, 5, "SHIFT AND RETURN: BACK TO MENU", ON_CARD
        .byte INK+GREY, AT, 8, 5, "(YES / NO / RANDOM)"
        .byte INK+BLACK, AT, 7, 5, "DO YOU TAKE THE FIRST DEAL? ", INK+RED, END
text_ask_random:
        .byte INK+GREY, AT, 12, 5, "(YES / NO)"
        .byte INK+BLACK, AT, 11, 5, "PLAY A RANDOM DEAL? ", INK+RED, END
text_ask_number:
        .byte INK+GREY, AT, 16, 5, "(0 TO 32767)", AT, 18, 5, "RETURN ALONE REPEATS THE LAST"
        .byte INK+BLACK, AT, 15, 5, "SEQ NUMBER:       ", AT, 15, 17, INK+RED, END

; The table

text_table:
        .byte ON_BACK, AT, 0, 0, FILL, BLANK, COLUMNS, 1
        .byte INK+LIGHT_BLUE, AT, 0, 32, LATTICE, INK+WHITE, "MABEL", INK+LIGHT_BLUE, LATTICE, END
text_your_score:
        .byte ON_FELT, INK+LIGHT_GREEN, AT, 12, 31, "YOU   ", INK+WHITE, END
text_her_score:
        .byte INK+LIGHT_GREEN, AT, 13, 31, "MABEL ", INK+WHITE, END
text_stock_size:
        .byte ON_FELT, INK+LIGHT_GREEN, AT, 21, 35, END
text_cards_left:
        .byte ON_FELT, INK+YELLOW, AT, 21, 35, "  ", AT, 24, 32, END
text_left:
        .byte " LEFT", END
text_no_cards_left:
        .byte ON_FELT, AT, 24, 32, "       ", END
text_clear_note:
        .byte ON_FELT, AT, 2, PANEL_COLUMN, FILL, BLANK, PANEL_WIDTH, 2, END
text_she_drew:
        .byte ON_FELT, INK+LIGHT_GREEN, AT, 2, 32, "DREW"
        .byte ON_BACK, INK+LIGHT_BLUE, AT, 2, 37, FILL, LATTICE, 1, 2, END
text_she_took:
        .byte ON_FELT, INK+YELLOW, AT, 2, 32, "TOOK ", END
text_moving:
        .byte ON_BACK, KEY_INK, "MOVE", END
text_laying:
        .byte ON_BACK, KEY_INK, "LAY ", END

; Prompts

text_clear_prompt:
        .byte ON_BACK, WORD_INK, AT, 0, 2, FILL, BLANK, PANEL_COLUMN-2, 1, AT, 0, 2, END
text_draw:
        .byte KEY_INK, "U", WORD_INK, "PCARD   ", KEY_INK, "S", WORD_INK, "TOCK", END
text_position:
        .byte "POSITION CURSOR AND ", KEY_INK, "RETURN", END
text_turn:
        .byte KEY_INK, "M", WORD_INK, "OVE   ", KEY_INK, "D", WORD_INK, "ISCARD   "
        .byte KEY_INK, "K", WORD_INK, "NOCK   ", KEY_INK, "G", WORD_INK, "IN", END
text_reply_to_knock:
        .byte KEY_INK, "M", WORD_INK, "OVE  ", KEY_INK, "L", WORD_INK, "AY OFF  "
        .byte KEY_INK, "C", WORD_INK, "OUNT", END
text_reply_to_gin:
        .byte KEY_INK, "M", WORD_INK, "OVE  ", KEY_INK, "C", WORD_INK, "OUNT", END
text_with:
        .byte "WITH ", END
text_yes_or_no:
        .byte "? (", KEY_INK, "Y", WORD_INK, "/", KEY_INK, "N", WORD_INK, ")", END
text_wrong_count:
        .byte "WRONG COUNT", END
text_you_score:
        .byte "YOU SCORE ", END
text_she_scores:
        .byte "MABEL SCORES ", END
text_void:
        .byte "THIS HAND IS VOID", END
text_return:
        .byte KEY_INK, "   RETURN", END

; The end of a hand

text_panel:
        .byte ON_BACK, INK+LIGHT_BLUE, AT, 1, PANEL_COLUMN, FILL, BLANK, PANEL_WIDTH, ROWS-1
        .byte AT, 4, 33, "MELDS", AT, 15, 33, "LOOSE", END
text_clear_meld:
        .byte ON_BACK, FILL, BLANK, PANEL_WIDTH, 2, END
text_she_knocks:
        .byte ON_BACK, INK+YELLOW, AT, 2, 33, "KNOCK", END
text_her_gin:
        .byte ON_BACK, INK+YELLOW, AT, 24, 34, "GIN", END
text_her_count:
        .byte ON_BACK, INK+WHITE, AT, 24, PANEL_COLUMN, "COUNT:", INK+YELLOW, END
text_last_two:
        .byte ON_BACK, INK+LIGHT_BLUE, AT, 24, 32, "UNDRAWN", AT, 22, 34, END
text_your_count:
        .byte ON_FELT, INK+WHITE, AT, 9, 2, "YOUR COUNT: ", INK+YELLOW, END
text_undercut:
        .byte AT, 9, 22, "UNDERCUT", END
text_gin:
        .byte AT, 9, 27, "GIN", END

; Scores

text_short_sheet:
        `sheet 5, 12
        .byte ON_FELT, INK+BLACK, AT, RACE_ROW, 3, "YOU", AT, RACE_ROW+2, 3, "MABEL"
        .byte INK+LIGHT_GREEN, AT, RACE_ROW, RACE_COLUMN, FILL, LATTICE, 25, 1
        .byte AT, RACE_ROW+2, RACE_COLUMN, FILL, LATTICE, 25, 1
        .byte INK+BLACK, AT, RACE_ROW+1, 35, "100", AT, RACE_ROW, RACE_COLUMN+25, FILL, LEFT_HALF, 1, 3
        .byte WORD_INK, AT, 23, 13, "PRESS ", KEY_INK, "ANY KEY", END
text_long_sheet:
        `sheet 5, 20
        .byte INK+BLACK, AT, 12, 4, "GAME BONUS", AT, 16, 4, "TOTAL", INK+RED, AT, 18, 4, "FINAL SCORE"
        .byte INK+LIGHT_GREY, AT, 14, 4, FILL, LATTICE, 32, 1
        .byte ON_FELT, AT, 23, 13, KEY_INK, "N", WORD_INK, " FOR NEW GAME", END
text_sheet_top:
        .byte ON_CARD, INK+GREY, AT, 6, 23, "YOU", AT, 6, 31, "MABEL"
        .byte INK+BLACK, AT, GAME_SCORE_ROW, 4, "GAME SCORE", AT, LINE_BONUS_ROW, 4, "LINE BONUS"
        .byte INK+BLUE, END
text_your_deal:
        .byte ON_FELT, INK+YELLOW, AT, 15, 12, "IT IS YOUR DEAL", END
text_her_deal:
        .byte ON_FELT, INK+YELLOW, AT, 15, 13, "IT IS HER DEAL", END
text_shut_out:
        .byte INK+GREY, AT, 19, 4, "DOUBLED FOR A SHUT OUT", END
text_you_win:
        .byte INK+RED, AT, 6, 4, "YOU WIN", END
text_she_wins:
        .byte INK+RED, AT, 6, 4, "MABEL WINS", END
