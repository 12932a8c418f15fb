//go:build !purego

#include "textflag.h"

// func runStepsAVX(steps []step, ends []int32, forward, risks []Lanes)
TEXT ·runStepsAVX(SB), NOSPLIT, $0-96
	MOVQ steps_base+0(FP), SI
	MOVQ ends_base+24(FP), R8
	MOVQ ends_len+32(FP), R9
	MOVQ forward_base+48(FP), DI
	MOVQ risks_base+72(FP), R10
	XORL CX, CX                  // steps done

box:
	VXORPS Y0, Y0, Y0            // the box's risk

step:
	MOVL         0(SI), AX       // from
	MOVL         4(SI), BX       // to
	SHLQ         $5, AX
	SHLQ         $5, BX
	VBROADCASTSS 8(SI), Y1       // chance
	VBROADCASTSS 12(SI), Y2      // density
	VMULPS       (DI)(AX*1), Y1, Y1
	VADDPS       (DI)(BX*1), Y1, Y3
	VMOVUPS      Y3, (DI)(BX*1)
	VMULPS       Y1, Y2, Y2
	VADDPS       Y2, Y0, Y0
	ADDQ         $16, SI
	INCL         CX
	CMPL         CX, (R8)
	JLT          step

	VMOVUPS Y0, (R10)
	ADDQ    $32, R10
	ADDQ    $4, R8
	DECQ    R9
	JNZ     box
	VZEROUPPER
	RET
