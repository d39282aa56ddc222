#include "go_asm.h"
#include "textflag.h"

// The textbook sums left(i, k)·right(k, j) over k, for one element of out at a time. This sums a tile of 4 rows
// at once, in eight registers, so each number that it loads serves several products. A row of the tile is two
// registers, low and high, each of so many bytes. That is 16 columns with AVX2, and 32 with AVX-512.
// Both add in the same order, so they give the same bits.
//
//	DI  the band                  SI  left, at the present k      R8, R9  one row of left, and three
//	DX  the tile's first column   BX  right, at the present k     R10     one step of k in left
//	CX  how many k remain         AX  a row of start, gate or out R11     one row of right

#define BEGIN_BAND                  \
	MOVQ band_leftRowStep(DI), R8    \
	LEAQ (R8)(R8*2), R9              \
	MOVQ band_leftDepthStep(DI), R10 \
	MOVQ band_width(DI), R11         \
	XORQ DX, DX

#define BEGIN_TILE          \
	MOVQ band_left(DI), SI  \
	MOVQ band_right(DI), BX \
	ADDQ DX, BX             \
	MOVQ band_depth(DI), CX \
	MOVQ band_start(DI), AX \
	ADDQ DX, AX

#define START(low, high, bytes) \
	VMOVUPS (AX), low           \
	VMOVUPS bytes(AX), high     \
	ADDQ    band_startRowStep(DI), AX

#define ADD(factor, scratch, rightLow, rightHigh, low, high) \
	VBROADCASTSS factor, scratch                             \
	VFMADD231PS  rightLow, scratch, low                      \
	VFMADD231PS  rightHigh, scratch, high

#define NEXT_K   \
	ADDQ R10, SI \
	ADDQ R11, BX \
	DECQ CX

// In both gates, 0x11 is the comparison "less than", and register 15 is zero.
#define GATE_AVX2(low, high)      \
	VCMPPS $0x11, (AX), Y15, Y8   \
	VCMPPS $0x11, 32(AX), Y15, Y9 \
	VANDPS Y8, low, low           \
	VANDPS Y9, high, high         \
	ADDQ   band_outRowStep(DI), AX

#define GATE_AVX512(low, high)       \
	VCMPPS    $0x11, (AX), Z15, K1   \
	VCMPPS    $0x11, 64(AX), Z15, K2 \
	VMOVAPS.Z low, K1, low           \
	VMOVAPS.Z high, K2, high         \
	ADDQ      band_outRowStep(DI), AX

#define STORE(least, low, high, bytes) \
	VMAXPS  low, least, low            \
	VMAXPS  high, least, high          \
	VMOVUPS low, (AX)                  \
	VMOVUPS high, bytes(AX)            \
	ADDQ    band_outRowStep(DI), AX

// func bandAVX2(b *band)
TEXT ·bandAVX2(SB), NOSPLIT, $0-8
	MOVQ         b+0(FP), DI
	VBROADCASTSS band_floor(DI), Y14
	VXORPS       Y15, Y15, Y15
	BEGIN_BAND

tile:
	BEGIN_TILE
	START(Y0, Y1, 32)
	START(Y2, Y3, 32)
	START(Y4, Y5, 32)
	START(Y6, Y7, 32)
	PCALIGN $32

sum:
	VMOVUPS (BX), Y8
	VMOVUPS 32(BX), Y9
	ADD((SI), Y10, Y8, Y9, Y0, Y1)
	ADD((SI)(R8*1), Y11, Y8, Y9, Y2, Y3)
	ADD((SI)(R8*2), Y12, Y8, Y9, Y4, Y5)
	ADD((SI)(R9*1), Y13, Y8, Y9, Y6, Y7)
	NEXT_K
	JNZ     sum

	MOVQ  band_gate(DI), AX
	TESTQ AX, AX
	JZ    store
	ADDQ  DX, AX
	GATE_AVX2(Y0, Y1)
	GATE_AVX2(Y2, Y3)
	GATE_AVX2(Y4, Y5)
	GATE_AVX2(Y6, Y7)

store:
	MOVQ band_out(DI), AX
	ADDQ DX, AX
	STORE(Y14, Y0, Y1, 32)
	STORE(Y14, Y2, Y3, 32)
	STORE(Y14, Y4, Y5, 32)
	STORE(Y14, Y6, Y7, 32)
	ADDQ $64, DX
	CMPQ DX, R11
	JLT  tile
	VZEROUPPER
	RET

// func bandAVX512(b *band)
TEXT ·bandAVX512(SB), NOSPLIT, $0-8
	MOVQ         b+0(FP), DI
	VBROADCASTSS band_floor(DI), Z14
	VXORPS       Y15, Y15, Y15
	BEGIN_BAND

tile:
	BEGIN_TILE
	START(Z0, Z1, 64)
	START(Z2, Z3, 64)
	START(Z4, Z5, 64)
	START(Z6, Z7, 64)
	PCALIGN $32

sum:
	VMOVUPS (BX), Z8
	VMOVUPS 64(BX), Z9
	ADD((SI), Z10, Z8, Z9, Z0, Z1)
	ADD((SI)(R8*1), Z11, Z8, Z9, Z2, Z3)
	ADD((SI)(R8*2), Z12, Z8, Z9, Z4, Z5)
	ADD((SI)(R9*1), Z13, Z8, Z9, Z6, Z7)
	NEXT_K
	JNZ     sum

	MOVQ  band_gate(DI), AX
	TESTQ AX, AX
	JZ    store
	ADDQ  DX, AX
	GATE_AVX512(Z0, Z1)
	GATE_AVX512(Z2, Z3)
	GATE_AVX512(Z4, Z5)
	GATE_AVX512(Z6, Z7)

store:
	MOVQ band_out(DI), AX
	ADDQ DX, AX
	STORE(Z14, Z0, Z1, 64)
	STORE(Z14, Z2, Z3, 64)
	STORE(Z14, Z4, Z5, 64)
	STORE(Z14, Z6, Z7, 64)
	ADDQ $128, DX
	CMPQ DX, R11
	JLT  tile
	VZEROUPPER
	RET
