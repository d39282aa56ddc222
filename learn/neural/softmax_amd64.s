#include "textflag.h"

// This is portableSoftmax for 16 logits, which are the two registers Y0 and Y1. It uses the same exp.

// REDUCE fills every lane of Y2 with the maximum or the sum of all 16 values, by folding them in half four times.
#define REDUCE(op)              \
	op         Y0, Y1, Y2       \
	VPERM2F128 $1, Y2, Y2, Y3   \
	op         Y3, Y2, Y2       \
	VPERMILPS  $0x4E, Y2, Y3    \
	op         Y3, Y2, Y2       \
	VPERMILPS  $0xB1, Y2, Y3    \
	op         Y3, Y2, Y2

#define CONSTANT(i, to) VBROADCASTSS ·expConstants+(4*i)(SB), to

// EXP replaces x by e to the power of x − Y2. Y3 is the shifted value, and x becomes r on the way.
#define EXP(x)                 \
	VSUBPS       Y2, x, x      \
	VMAXPS       Y6, x, x      \
	VMOVAPS      Y8, Y3        \
	VFMADD231PS  Y7, x, Y3     \
	VSUBPS       Y8, Y3, Y4    \
	VFNMADD231PS Y9, Y4, x     \
	VMOVAPS      Y10, Y4       \
	VFMADD213PS  Y11, x, Y4    \
	VFMADD213PS  Y12, x, Y4    \
	VFMADD213PS  Y13, x, Y4    \
	VFMADD213PS  Y14, x, Y4    \
	VFMADD213PS  Y14, x, Y4    \
	VPSLLD       $23, Y3, Y3   \
	VMULPS       Y3, Y4, x

// func softmaxLanes(probabilities, logits *[16]float32) (highest, sum float32)
TEXT ·softmaxLanes(SB), NOSPLIT, $0-24
	MOVQ    probabilities+0(FP), DI
	MOVQ    logits+8(FP), SI
	VMOVUPS (SI), Y0
	VMOVUPS 32(SI), Y1
	CONSTANT(0, Y6)
	CONSTANT(1, Y7)
	CONSTANT(2, Y8)
	CONSTANT(3, Y9)
	CONSTANT(4, Y10)
	CONSTANT(5, Y11)
	CONSTANT(6, Y12)
	CONSTANT(7, Y13)
	CONSTANT(8, Y14)
	REDUCE(VMAXPS)
	VMOVSS  X2, highest+16(FP)
	EXP(Y0)
	EXP(Y1)
	REDUCE(VADDPS)
	VMOVSS  X2, sum+20(FP)
	VDIVPS  Y2, Y0, Y0
	VDIVPS  Y2, Y1, Y1
	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VZEROUPPER
	RET
