; Tunes on voices 1 and 2, and effects on voice 3. Every sound is plucked and dies away by
; itself, so the game never waits for one.

.alias MELODY_VOICE 0
.alias BASS_VOICE VOICE_SIZE
.alias EFFECT_VOICE 2*VOICE_SIZE

.data
.space tune_wait 1              ; ticks until the tune's next step, or 0 if none is playing
.text

.scope
reset_sound:
        lda #0
        sta tune_wait
        ldx #VOLUME-SID-1
_clear: sta SID,x
        dex
        bpl _clear
        lda #$0a
        sta ATTACK_DECAY+MELODY_VOICE
        sta ATTACK_DECAY+BASS_VOICE
        lda #$05
        sta PULSE_WIDTH+1+MELODY_VOICE
        lda #15
        sta VOLUME
        rts
.scend

; Starts the tune at the address in A and Y.
start_tune:
        sta tune
        sty tune+1
        lda #1
        sta tune_wait
        rts

; Plays on by one tick.
.scope
advance_tune:
        lda tune_wait
        beq _done
        dec tune_wait
        bne _done
        ldy #0
        lda (tune),y
        sta tune_wait
        beq _done
        iny
        lda (tune),y
        ldx #MELODY_VOICE
        ldy #PULSE
        jsr _play_note
        ldy #2
        lda (tune),y
        ldx #BASS_VOICE
        ldy #TRIANGLE
        jsr _play_note
        lda #3
        ldx #tune
        jmp advance_pointer

; Plays note A on voice X with waveform Y.
_play_note:
        cmp #HOLD
        beq _done
        sty _waveform
        pha
        and #$0f
        asl
        tay
        lda top_pitches,y
        sta _pitch
        lda top_pitches+1,y
        sta _pitch+1
        pla
_lower: cmp #TOP_OCTAVE
        bcs _tuned
        adc #OCTAVE
        lsr _pitch+1
        ror _pitch
        jmp _lower
_tuned: lda _pitch
        sta PITCH,x
        lda _pitch+1
        sta PITCH+1,x
        lda _waveform
        jmp pluck
_done:  rts

.data
.space _waveform 1
.space _pitch 2
.text
.scend

; Plays the effect at offset X in effects.
play_effect:
        lda effects,x
        sta PITCH+1+EFFECT_VOICE
        lda effects+1,x
        sta ATTACK_DECAY+EFFECT_VOICE
        lda effects+2,x
        ldx #EFFECT_VOICE

; Restarts the envelope of voice X, with waveform A.
pluck:  sta WAVEFORM,x
        ora #GATE
        sta WAVEFORM,x
        rts

; Two raps on the table.
.scope
rap_table:
        jsr _rap
_rap:   `sound effect_rap
        lda #10
        jmp wait_ticks
.scend
