; The instructions, in the book font. A line holds 36 letters and a page 19 lines.

.charmap
.charmap 'a, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26

.alias RULE $00                 ; a glyph of the book font
.alias NL NEXT_ROW
.alias PROSE INK+BLACK
.alias STRONG INK+BLUE
.alias REDS INK+RED
.alias HEADING INK+RED

.macro page
        .byte PROSE, AT, 1, 35, DIGIT_0+_1, "/5", HEADING, AT, 1, 2
.macend

.macro body
        .byte PROSE, AT, 4, 2
.macend

text_book:
        .byte ON_CARD, AT, 0, 0, FILL, BLANK, COLUMNS, ROWS
        .byte INK+GREEN, AT, 2, 2, FILL, RULE, 36, 1, AT, 23, 2, FILL, RULE, 36, 1
        .byte INK+DARK_GREY, AT, 24, 2, "RETURN for page, SHIFT-RETURN: menu", END

first_page:
        `page 1
        .byte "The idea"
        `body
        .byte "You and Mabel hold ten cards each,", NL
        .byte "and race to sort them into ", STRONG, "melds", PROSE, ".", NL, NL
        .byte "A ", STRONG, "set", PROSE, " is three or four of a rank:", NL, NL
        .byte "      8", SPADE, REDS, " 8", HEART, " 8", DIAMOND, PROSE, NL, NL
        .byte "A ", STRONG, "run", PROSE, " is three or more in a row in", NL
        .byte "one suit. Aces are always low:", NL, NL
        .byte "      A", CLUB, " 2", CLUB, " 3", CLUB, " 4", CLUB, NL, NL
        .byte "The loose cards make up your ", STRONG, "count", PROSE, ".", NL
        .byte "An ace is 1, a court card 10, and", NL
        .byte "the rest are what they say.", NL, NL
        .byte "Get your count below Mabel's.", END

        `page 2
        .byte "Your turn"
        `body
        .byte "Press ", STRONG, "U", PROSE, " for the upcard, or ", STRONG, "S", PROSE, " for", NL
        .byte "the top card of the stock. Steer to", NL
        .byte "a slot with the ", STRONG, "cursor keys", PROSE, ", and", NL
        .byte STRONG, "RETURN", PROSE, " puts the card there.", NL, NL
        .byte "Then steer to a card you can spare,", NL
        .byte "and throw it with ", STRONG, "D", PROSE, ".", NL, NL
        .byte "Whoever did not deal gets eleven", NL
        .byte "cards, and opens by throwing one.", NL, NL
        .byte "The last two cards of the stock are", NL
        .byte "never drawn. If play gets that far,", NL
        .byte "the hand is void and is dealt again.", NL
        .byte "A flashing number warns you.", END

        `page 3
        .byte "One meld to a row"
        `body
        .byte "Only melds that you lay out count.", NL
        .byte "Each row of slots can hold one. Put", NL
        .byte "its cards side by side, with runs", NL
        .byte "going up. Gaps do no harm.", NL, NL
        .byte "  K", SPADE, REDS, " 4", HEART, " 5", HEART, "    6", HEART, STRONG, "   counts 10", NL, NL
        .byte REDS, "  4", HEART, PROSE, " K", SPADE, REDS, " 5", HEART, "    6", HEART, STRONG, "   counts 25", NL, NL
        .byte PROSE, "Share a run of six or more between", NL
        .byte "two rows.", NL, NL
        .byte "To swap two slots, press ", STRONG, "M", PROSE, " on one", NL
        .byte "and ", STRONG, "RETURN", PROSE, " on the other.", END

        `page 4
        .byte "Going out"
        `body
        .byte "If a throw would leave you 10 or", NL
        .byte "less, you may make it with ", STRONG, "K", PROSE, " and", NL
        .byte STRONG, "knock", PROSE, ". If it would leave nothing,", NL
        .byte "make it with ", STRONG, "G", PROSE, " for ", STRONG, "gin", PROSE, ".", NL, NL
        .byte "After a knock, but not after gin,", NL
        .byte "the other side may ", STRONG, "lay off", PROSE, " cards", NL
        .byte "that extend the knocker's melds.", NL, NL
        .byte "When Mabel goes out, tidy your rows.", NL
        .byte "To lay off a card press ", STRONG, "L", PROSE, " on it,", NL
        .byte "steer to the end of her meld where", NL
        .byte "it belongs, and press ", STRONG, "RETURN", PROSE, ".", NL, NL
        .byte "Press ", STRONG, "C", PROSE, " when you are ready to count.", END

        `page 5
        .byte "Scoring"
        `body
        .byte STRONG, "Knock     ", PROSE, "The gap between the counts", NL, NL
        .byte STRONG, "Undercut  ", PROSE, "The gap plus 25, against a", NL
        .byte "          knocker who is not lower", NL, NL
        .byte STRONG, "Gin       ", PROSE, "The other count plus 25", NL, NL
        .byte "A hand's winner deals the next. The", NL
        .byte "first to reach 100 takes the game,", NL
        .byte "and 100 more. Both sides then add 25", NL
        .byte "for each hand they won.", NL, NL
        .byte "The final score is the winner's", NL
        .byte "lead, doubled if the loser never", NL
        .byte "scored.", NL, NL
        .byte "Mabel never peeks. Good luck!", END

        .byte END
