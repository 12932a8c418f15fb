//go:build !purego

#include "textflag.h"

// func addProductAVX(sums, vector, matrix []float32)
TEXT ·addProductAVX(SB), NOSPLIT, $0-72
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), R8      // columns left
	MOVQ matrix_base+48(FP), R9  // the top of the current block of 32 columns
	LEAQ (R8*4), R10             // bytes in a row

block:
	VMOVUPS 0(DI), Y0
	VMOVUPS 32(DI), Y1
	VMOVUPS 64(DI), Y2
	VMOVUPS 96(DI), Y3
	MOVQ    vector_base+24(FP), SI
	MOVQ    vector_len+32(FP), CX
	MOVQ    R9, BX

row:
	VBROADCASTSS (SI), Y4
	VMULPS       0(BX), Y4, Y5
	VMULPS       32(BX), Y4, Y6
	VMULPS       64(BX), Y4, Y7
	VMULPS       96(BX), Y4, Y8
	VADDPS       Y5, Y0, Y0
	VADDPS       Y6, Y1, Y1
	VADDPS       Y7, Y2, Y2
	VADDPS       Y8, Y3, Y3
	ADDQ         $4, SI
	ADDQ         R10, BX
	DECQ         CX
	JNZ          row

	VMOVUPS Y0, 0(DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	ADDQ    $128, DI
	ADDQ    $128, R9
	SUBQ    $32, R8
	JG      block
	VZEROUPPER
	RET

#define LESS_THAN $1

// func gateAVX(values, units []float32)
TEXT ·gateAVX(SB), NOSPLIT, $0-48
	MOVQ   values_base+0(FP), DI
	MOVQ   values_len+8(FP), CX
	MOVQ   units_base+24(FP), SI
	VXORPS Y0, Y0, Y0

eight:
	VCMPPS  LESS_THAN, (SI), Y0, Y1
	VANDPS  (DI), Y1, Y1
	VMOVUPS Y1, (DI)
	ADDQ    $32, SI
	ADDQ    $32, DI
	SUBQ    $8, CX
	JG      eight
	VZEROUPPER
	RET
