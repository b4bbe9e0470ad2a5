; The NMI (RESTORE, or CIA 2) and BRK.

nmi:    sei                             ; $FE43
        jmp (nmi_vector)

.scope
default_nmi:                            ; $FE47
        `push_registers
        lda #$7f                        ; nobody has claimed CIA 2's interrupts: silence them
        sta cia2 + INTERRUPTS
        bit cia2 + INTERRUPTS
        bmi nmi_return
        jmp _restore_key

        `at $fe66
default_brk:
        jsr restore_vectors
        jsr reset_chips
        jsr reset_editor
        jmp (basic_warm)

_restore_key:
        jsr find_cartridge
        bne _no_cartridge
        jmp (cartridge_warm)
_no_cartridge:
        jsr read_stop_line
        jsr stop
        beq default_brk
        bne nmi_return
.scend

        `at $febc
nmi_return:
        `pull_registers
        rti
