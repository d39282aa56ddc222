#include "textflag.h"

// This uses only SSE2, which every amd64 processor has. A batch is four registers of eight values each.
// X0 to X3 hold the tile last swept, X4 this tile's cost in every lane, and X5 the bits that have changed.

#define LOAD_COST           \
	MOVWLZX (CX), AX        \
	MOVD    AX, X4          \
	PSHUFLW $0, X4, X4      \
	PSHUFD  $0, X4, X4

// LOWER takes the best neighbour in x, and leaves this tile's value both there and in memory.
#define LOWER(offset, x)    \
	MOVOU  offset(DI), X6   \
	PADDSW X4, x            \
	PMINSW X6, x            \
	MOVOU  x, offset(DI)    \
	PXOR   x, X6            \
	POR    X6, X5

#define LOWER_FROM_BOTH(offset, x) \
	MOVOU  offset(SI), X7          \
	PMINSW X7, x                   \
	LOWER(offset, x)

// func sweepRow(row, before *batch, costs *int16, width int) (lowered bool)
TEXT ·sweepRow(SB), NOSPLIT, $0-33
	MOVQ row+0(FP), DI
	MOVQ before+8(FP), SI
	MOVQ costs+16(FP), CX
	MOVQ width+24(FP), DX
	PXOR X5, X5

	// Beyond the edge, all is infinite.
	PCMPEQW X0, X0
	PSRLW   $1, X0
	MOVO    X0, X1
	MOVO    X0, X2
	MOVO    X0, X3

rightward:
	LOAD_COST
	LOWER_FROM_BOTH(0, X0)
	LOWER_FROM_BOTH(16, X1)
	LOWER_FROM_BOTH(32, X2)
	LOWER_FROM_BOTH(48, X3)
	ADDQ $64, DI
	ADDQ $64, SI
	ADDQ $2, CX
	DECQ DX
	JNZ  rightward

	MOVQ width+24(FP), DX

leftward:
	SUBQ $64, DI
	SUBQ $2, CX
	LOAD_COST
	LOWER(0, X0)
	LOWER(16, X1)
	LOWER(32, X2)
	LOWER(48, X3)
	DECQ DX
	JNZ  leftward

	PXOR     X6, X6
	PCMPEQB  X6, X5
	PMOVMSKB X5, AX
	CMPL     AX, $0xFFFF
	SETNE    lowered+32(FP)
	RET
