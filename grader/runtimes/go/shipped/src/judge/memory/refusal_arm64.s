#include "textflag.h"

// As refusal_amd64.s.
DATA _cgo_mmap(SB)/8, $notingMmap<>(SB)
GLOBL _cgo_mmap(SB), NOPTR, $8

DATA note<>(SB)/2, $0x4d
GLOBL note<>(SB), RODATA|NOPTR, $2

TEXT notingMmap<>(SB), NOSPLIT|NOFRAME, $0
	MOVD $222, R8 // mmap
	SVC
	CMN  $4095, R0
	BCC  done
	NEG  R0, R0
	CMP  $12, R0 // ENOMEM
	BNE  done
	MOVD $7, R0 // notes_fd
	MOVD $note<>(SB), R1
	MOVD $2, R2
	MOVD $64, R8 // write
	SVC
	MOVD $12, R0

done:
	RET
