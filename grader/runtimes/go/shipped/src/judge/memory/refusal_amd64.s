#include "textflag.h"

// The runtime maps memory through this C function, if a program has one.
DATA _cgo_mmap(SB)/8, $notingMmap<>(SB)
GLOBL _cgo_mmap(SB), NOPTR, $8

// NoteKind::refused_memory of launch/inside/protocol.hpp, and a zero byte.
DATA note<>(SB)/2, $0x4d
GLOBL note<>(SB), RODATA|NOPTR, $2

// Returns the address, or an error's number.
TEXT notingMmap<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ CX, R10
	MOVQ $9, AX // mmap
	SYSCALL
	CMPQ AX, $-4095
	JCS  done
	NEGQ AX
	CMPQ AX, $12 // ENOMEM
	JNE  done
	MOVQ $7, DI // notes_fd
	LEAQ note<>(SB), SI
	MOVQ $2, DX
	MOVQ $1, AX // write
	SYSCALL
	MOVQ $12, AX

done:
	RET
