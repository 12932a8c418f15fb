//go:build !purego

#include "textflag.h"

#define NOT_EQUAL $4

// LOAD and STORE move 32 sums between memory and four registers.
#define LOAD(at, A, B, C, D) \
	VMOVUPS (at+0)(DI), A  \
	VMOVUPS (at+32)(DI), B \
	VMOVUPS (at+64)(DI), C \
	VMOVUPS (at+96)(DI), D

#define STORE(at, A, B, C, D) \
	VMOVUPS A, (at+0)(DI)  \
	VMOVUPS B, (at+32)(DI) \
	VMOVUPS C, (at+64)(DI) \
	VMOVUPS D, (at+96)(DI)

// NEXT_ROW takes the first row out of the set in DX. It puts its factor in Y8, and its address in BX.
#define NEXT_ROW \
	BSFQ         DX, BX         \
	VBROADCASTSS (SI)(BX*4), Y8 \
	IMULQ        R10, BX        \
	ADDQ         R9, BX         \
	LEAQ         -1(DX), AX     \
	ANDQ         AX, DX

// ADD_ROW adds 32 weights of that row, times its factor, to four registers.
#define ADD_ROW(at, A, B, C, D) \
	VMULPS (at+0)(BX), Y8, Y9   \
	VMULPS (at+32)(BX), Y8, Y10 \
	VMULPS (at+64)(BX), Y8, Y11 \
	VMULPS (at+96)(BX), Y8, Y12 \
	VADDPS Y9, A, A             \
	VADDPS Y10, B, B            \
	VADDPS Y11, C, C            \
	VADDPS Y12, D, D

// func addProductAVX(sums, vector, matrix []float32)
TEXT ·addProductAVX(SB), NOSPLIT, $0-72
	MOVQ   vector_base+24(FP), SI
	MOVQ   vector_len+32(FP), CX
	XORL   R11, R11                // the set of rows whose factor is not zero, gathered from the last to the first
	VXORPS Y0, Y0, Y0

one:
	TESTL $7, CX
	JZ    eight
	DECL  CX
	MOVL  (SI)(CX*4), AX
	ADDL  AX, AX                   // drops the sign
	NEGL  AX                       // carries unless it is zero
	ADCQ  R11, R11
	JMP   one

eight:
	SUBL      $8, CX
	JL        gathered
	VCMPPS    NOT_EQUAL, (SI)(CX*4), Y0, Y1
	VMOVMSKPS Y1, AX
	SHLQ      $8, R11
	ORQ       AX, R11
	JMP       eight

gathered:
	TESTQ R11, R11
	JZ    done
	MOVQ  sums_base+0(FP), DI
	MOVQ  sums_len+8(FP), R8       // columns left
	MOVQ  matrix_base+48(FP), R9   // the top of the first of those columns
	LEAQ  (R8*4), R10              // bytes in a row

block:
	MOVQ R11, DX
	LOAD(0, Y0, Y1, Y2, Y3)
	CMPQ R8, $64
	JL   last32
	LOAD(128, Y4, Y5, Y6, Y7)

next64:
	NEXT_ROW
	ADD_ROW(0, Y0, Y1, Y2, Y3)
	ADD_ROW(128, Y4, Y5, Y6, Y7)
	JNZ  next64
	STORE(0, Y0, Y1, Y2, Y3)
	STORE(128, Y4, Y5, Y6, Y7)
	ADDQ $256, DI
	ADDQ $256, R9
	SUBQ $64, R8
	JG   block
	JMP  done

last32:
	NEXT_ROW
	ADD_ROW(0, Y0, Y1, Y2, Y3)
	JNZ last32
	STORE(0, Y0, Y1, Y2, Y3)

done:
	VZEROUPPER
	RET

// func dotOfFours(a, b []float32, sums *[4]float32)
TEXT ·dotOfFours(SB), NOSPLIT, $0-56
	MOVQ  a_base+0(FP), SI
	MOVQ  a_len+8(FP), CX
	MOVQ  b_base+24(FP), DI
	XORPS X0, X0
	JMP   test

four:
	MOVUPS (SI), X1
	MOVUPS (DI), X2
	MULPS  X2, X1
	ADDPS  X1, X0
	ADDQ   $16, SI
	ADDQ   $16, DI

test:
	SUBQ   $4, CX
	JGE    four
	MOVQ   sums+48(FP), AX
	MOVUPS X0, (AX)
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
