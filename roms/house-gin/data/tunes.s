; Tunes and sound effects.

; Pitch's high byte, attack and decay, waveform.
effects:
effect_click:   .byte $50, $01, TRIANGLE
effect_swish:   .byte $70, $23, NOISE
effect_rap:     .byte $05, $04, NOISE
effect_buzz:    .byte $06, $09, SAWTOOTH
effect_warning: .byte $38, $08, TRIANGLE

; A note is its octave times 16 plus its semitone. Lower octaves halve the top one's pitches,
; which are those of an NTSC machine from C7 up.
top_pitches:
        .word 34334, 36376, 38539, 40830, 43258, 45830, 48556, 51443, 54502, 57743, 61176, 64814

.alias OCTAVE $10
.alias TOP_OCTAVE 7*OCTAVE
.alias HOLD 0                   ; no new note: the last one rings on

.alias G2 $27
.alias A2 $29
.alias C3 $30
.alias D3 $32
.alias E3 $34
.alias F3 $35
.alias FS3 $36
.alias G3 $37
.alias A3 $39
.alias B3 $3b
.alias C4 $40
.alias CS4 $41
.alias E4 $44
.alias G4 $47
.alias GS4 $48
.alias A4 $49
.alias B4 $4b
.alias C5 $50
.alias CS5 $51
.alias D5 $52
.alias DS5 $53
.alias E5 $54
.alias F5 $55
.alias FS5 $56
.alias G5 $57
.alias A5 $59
.alias C6 $60

; A tune is steps of (ticks, melody, bass), and ends with 0.

; One swung beat: two notes of melody over one of bass.
.macro beat
        .byte 15, _1, _3
        .byte 8, _2, HOLD
.macend

; Eight bars of ragtime, round the circle of fifths.
title_tune:
        `beat DS5,  E5,   C3    ; C
        `beat G5,   E5,   G3
        `beat C5,   D5,   E3
        `beat HOLD, E5,   G3

        `beat HOLD, CS5,  A2    ; A7
        `beat E5,   A5,   G3
        `beat HOLD, G5,   E3
        `beat E5,   HOLD, CS4

        `beat F5,   FS5,  D3    ; D7
        `beat A5,   FS5,  C4
        `beat D5,   C5,   FS3
        `beat HOLD, A4,   A3

        `beat B4,   D5,   G3    ; G7
        `beat F5,   G5,   F3
        `beat HOLD, HOLD, E3
        `beat G4,   HOLD, D3

        `beat DS5,  E5,   C3    ; C
        `beat G5,   E5,   G3
        `beat C6,   A5,   E3
        `beat HOLD, G5,   C4

        `beat A5,   F5,   F3    ; F, then F sharp diminished
        `beat C5,   A5,   C4
        `beat HOLD, FS5,  FS3
        `beat DS5,  C5,   A3

        `beat G5,   E5,   G3    ; C, A7, D7, G7
        `beat CS5,  E5,   A3
        `beat A4,   D5,   D3
        `beat HOLD, B4,   G3

        `beat C5,   HOLD, C3    ; C
        `beat G4,   A4,   G2
        `beat C5,   HOLD, C3
        .byte 0

won_hand_tune:
        .byte 6, C5, C3
        .byte 6, E5, HOLD
        .byte 6, G5, G3
        .byte 6, C6, C4
        .byte 0

lost_hand_tune:
        .byte 12, E5, A3
        .byte 8, C5, HOLD
        .byte 12, A4, A2
        .byte 0

lost_game_tune:
        `beat E5,   DS5,  A3
        `beat D5,   C5,   F3
        `beat B4,   GS4,  E3
        `beat E4,   HOLD, B3
        `beat A4,   HOLD, A2
        .byte 0
