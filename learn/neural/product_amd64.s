#include "go_asm.h"
#include "textflag.h"

// The textbook sums left(i, k)·right(k, j) over k, for one element of out at a time. This sums a tile of 4 rows
// and 16 columns at once, in the registers Y0 to Y7, so each number that it loads serves several products.

// Each macro handles one row of the tile, whose two halves are low and high.

#define START(low, high) \
	VMOVUPS (AX), low    \
	VMOVUPS 32(AX), high \
	ADDQ    band_startRowStep(DI), AX

#define ADD(factor, scratch, low, high) \
	VBROADCASTSS factor, scratch        \
	VFMADD231PS  Y8, scratch, low       \
	VFMADD231PS  Y9, scratch, high

// 0x11 is the comparison "less than", and Y15 is zero.
#define GATE(low, high)            \
	VCMPPS $0x11, (AX), Y15, Y8    \
	VCMPPS $0x11, 32(AX), Y15, Y9  \
	VANDPS Y8, low, low            \
	VANDPS Y9, high, high          \
	ADDQ   band_outRowStep(DI), AX

#define STORE(low, high)    \
	VMAXPS  low, Y14, low   \
	VMAXPS  high, Y14, high \
	VMOVUPS low, (AX)       \
	VMOVUPS high, 32(AX)    \
	ADDQ    band_outRowStep(DI), AX

// func multiplyBand(b *band)
TEXT ·multiplyBand(SB), NOSPLIT, $0-8
	MOVQ         b+0(FP), DI
	MOVQ         band_leftRowStep(DI), R8
	LEAQ         (R8)(R8*2), R9              // three rows of left
	MOVQ         band_leftDepthStep(DI), R10
	MOVQ         band_width(DI), R11
	VBROADCASTSS band_floor(DI), Y14
	VXORPS       Y15, Y15, Y15
	XORQ         DX, DX                      // the tile's first column, in bytes

tile:
	MOVQ band_start(DI), AX
	ADDQ DX, AX
	START(Y0, Y1)
	START(Y2, Y3)
	START(Y4, Y5)
	START(Y6, Y7)
	MOVQ band_left(DI), SI
	MOVQ band_right(DI), BX
	ADDQ DX, BX
	MOVQ band_depth(DI), CX
	PCALIGN $32

sum:
	VMOVUPS (BX), Y8
	VMOVUPS 32(BX), Y9
	ADD((SI), Y10, Y0, Y1)
	ADD((SI)(R8*1), Y11, Y2, Y3)
	ADD((SI)(R8*2), Y12, Y4, Y5)
	ADD((SI)(R9*1), Y13, Y6, Y7)
	ADDQ    R10, SI
	ADDQ    R11, BX
	DECQ    CX
	JNZ     sum

	MOVQ  band_gate(DI), AX
	TESTQ AX, AX
	JZ    store
	ADDQ  DX, AX
	GATE(Y0, Y1)
	GATE(Y2, Y3)
	GATE(Y4, Y5)
	GATE(Y6, Y7)

store:
	MOVQ band_out(DI), AX
	ADDQ DX, AX
	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	ADDQ $64, DX
	CMPQ DX, R11
	JLT  tile
	VZEROUPPER
	RET
