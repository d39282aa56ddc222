#include "go_asm.h"
#include "textflag.h"

// This uses only SSE2, which every amd64 processor has. A batch is four registers of eight values each.
// While sweeping, X0 to X3 hold the tile last swept, X4 this tile's cost, and X5 the bits that have changed.

// SPREAD_COST copies AX to every lane of X4.
#define SPREAD_COST         \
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
	MOVWLZX (CX), AX
	SPREAD_COST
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
	MOVWLZX (CX), AX
	SPREAD_COST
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

// ENCODE is for eight goals. X4 holds the tile's cost less one, and X5 infinite. A comparison gives −1 where true.
#define ENCODE(offset, highest, unreached) \
	MOVOU   offset(SI)(BX*1), X6           \
	MOVO    X6, X7                         \
	PCMPEQW X5, X7                         \
	PSUBW   X7, unreached                  \
	PSUBW   X4, X6                         \
	PANDN   X6, X7                         \
	PMAXSW  X7, highest                    \
	MOVOU   X7, offset(DI)

// func encodeStrip(s *strip, values *batch, costs *int16, cells *grid.Cell, count int)
TEXT ·encodeStrip(SB), NOSPLIT, $0-40
	MOVQ    s+0(FP), R8
	MOVQ    values+8(FP), SI
	MOVQ    costs+16(FP), CX
	MOVQ    cells+24(FP), R9
	MOVQ    count+32(FP), DX
	LEAQ    strip_byTile(R8), DI
	PCMPEQW X5, X5
	PSRLW   $1, X5
	PXOR    X0, X0
	PXOR    X1, X1
	PXOR    X2, X2
	PXOR    X3, X3
	PXOR    X8, X8
	PXOR    X9, X9
	PXOR    X10, X10
	PXOR    X11, X11

tile:
	MOVL    (R9), BX
	MOVWLZX (CX)(BX*2), AX
	DECL    AX
	SPREAD_COST
	SHLQ    $6, BX
	ENCODE(0, X0, X8)
	ENCODE(16, X1, X9)
	ENCODE(32, X2, X10)
	ENCODE(48, X3, X11)
	ADDQ    $4, R9
	ADDQ    $64, DI
	DECQ    DX
	JNZ     tile

	MOVOU X0, (strip_highest+0)(R8)
	MOVOU X1, (strip_highest+16)(R8)
	MOVOU X2, (strip_highest+32)(R8)
	MOVOU X3, (strip_highest+48)(R8)
	MOVOU X8, (strip_unreached+0)(R8)
	MOVOU X9, (strip_unreached+16)(R8)
	MOVOU X10, (strip_unreached+32)(R8)
	MOVOU X11, (strip_unreached+48)(R8)
	RET

// ZIP interleaves the values of two registers, and leaves the first half in a and the second in b.
#define ZIP(a, b)   \
	MOVO      a, X8 \
	PUNPCKLWL b, a  \
	PUNPCKHWL b, X8 \
	MOVO      X8, b

// ZIP_ALL zips each row of the upper half of a square with one of the lower. Three such rounds transpose it.
#define ZIP_ALL(a, b, c, d, e, f, g, h) ZIP(a, e); ZIP(b, f); ZIP(c, g); ZIP(d, h)

#define GOAL_BYTES (2*const_stripTiles)

// func transposeStrip(s *strip)
TEXT ·transposeStrip(SB), NOSPLIT, $0-8
	MOVQ s+0(FP), R8
	LEAQ strip_byGoal(R8), DI
	XORQ BX, BX

eightGoals:
	LEAQ strip_byTile(R8)(BX*2), SI
	MOVQ $(const_stripTiles/8), DX

eightTiles:
	MOVOU (0*64)(SI), X0
	MOVOU (1*64)(SI), X1
	MOVOU (2*64)(SI), X2
	MOVOU (3*64)(SI), X3
	MOVOU (4*64)(SI), X4
	MOVOU (5*64)(SI), X5
	MOVOU (6*64)(SI), X6
	MOVOU (7*64)(SI), X7
	ZIP_ALL(X0, X1, X2, X3, X4, X5, X6, X7)
	ZIP_ALL(X0, X4, X1, X5, X2, X6, X3, X7)
	ZIP_ALL(X0, X2, X4, X6, X1, X3, X5, X7)
	MOVOU X0, (0*GOAL_BYTES)(DI)
	MOVOU X1, (1*GOAL_BYTES)(DI)
	MOVOU X2, (2*GOAL_BYTES)(DI)
	MOVOU X3, (3*GOAL_BYTES)(DI)
	MOVOU X4, (4*GOAL_BYTES)(DI)
	MOVOU X5, (5*GOAL_BYTES)(DI)
	MOVOU X6, (6*GOAL_BYTES)(DI)
	MOVOU X7, (7*GOAL_BYTES)(DI)
	ADDQ  $(8*64), SI
	ADDQ  $16, DI
	DECQ  DX
	JNZ   eightTiles

	ADDQ $(7*GOAL_BYTES), DI
	ADDQ $8, BX
	CMPQ BX, $const_FieldsPerBatch
	JNE  eightGoals
	RET
