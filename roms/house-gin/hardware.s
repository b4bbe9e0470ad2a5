; The parts of the C64 that the game uses.

.alias GETIN $ffe4              ; the only KERNAL call: A is the next key, or 0
.alias JIFFY_CLOCK $a2
.alias TEXT_COLOUR $0286

.alias BASIC_START $0801
.alias TOKEN_REM $8f
.alias TOKEN_SYS $9e

.alias SCREEN_RAM $0400
.alias SPRITE_POINTERS $07f8
.alias COLOUR_RAM $d800
.alias COLUMNS 40
.alias ROWS 25

.alias SPRITE_X $d000
.alias SPRITE_Y $d001
.alias SPRITE_X_HIGH $d010
.alias VIC_CONTROL $d011
.alias RASTER $d012
.alias SPRITES_ON $d015
.alias SPRITES_TALL $d017
.alias VIC_MEMORY $d018
.alias SPRITES_BEHIND $d01b
.alias SPRITES_MULTICOLOUR $d01c
.alias SPRITES_WIDE $d01d
.alias BORDER $d020
.alias BACKGROUNDS $d021        ; four of them in extended colour mode
.alias SPRITE_COLOURS $d027

.alias PLAIN_TEXT $1b           ; values of VIC_CONTROL
.alias EXTENDED_COLOUR $5b
.alias SPRITE_LEFT 24           ; sprite coordinates of the first cell
.alias SPRITE_TOP 50

.alias SID $d400
.alias VOICE_SIZE 7
.alias PITCH SID                ; these four repeat for each voice
.alias PULSE_WIDTH SID+2
.alias WAVEFORM SID+4
.alias ATTACK_DECAY SID+5
.alias VOLUME SID+24

.alias GATE $01                 ; bits of WAVEFORM
.alias TRIANGLE $10
.alias SAWTOOTH $20
.alias PULSE $40
.alias NOISE $80

.alias TIMER_LOW $dc04

.alias BLACK 0
.alias WHITE 1
.alias RED 2
.alias GREEN 5
.alias BLUE 6
.alias YELLOW 7
.alias ORANGE 8
.alias DARK_GREY 11
.alias GREY 12
.alias LIGHT_GREEN 13
.alias LIGHT_BLUE 14
.alias LIGHT_GREY 15

.alias KEY_RETURN $0d
.alias KEY_DOWN $11
.alias KEY_DELETE $14
.alias KEY_RIGHT $1d
.alias KEY_SHIFT_RETURN $8d
.alias KEY_UP $91
.alias KEY_LEFT $9d
