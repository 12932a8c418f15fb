//go:build !purego

#include "textflag.h"

#define BROADCAST(word, Y) \
	MOVQ         $word, AX \
	VMOVQ        AX, X15   \
	VPBROADCASTQ X15, Y

// SWAP exchanges the high blocks of four rows in A with the low blocks of four in B.
#define SWAP(width, low, A, B) \
	VPSRLQ $width, A, Y14   \
	VPXOR  B, Y14, Y14      \
	VPAND  low, Y14, Y14    \
	VPXOR  Y14, B, B        \
	VPSLLQ $width, Y14, Y14 \
	VPXOR  Y14, A, A

// WITHIN does so between the rows of one register, which order pairs up. Only the first of a pair has bits in low.
#define WITHIN(width, low, order, A) \
	VPERMQ $order, A, Y15   \
	VPSRLQ $width, A, Y14   \
	VPXOR  Y15, Y14, Y14    \
	VPAND  low, Y14, Y14    \
	VPERMQ $order, Y14, Y15 \
	VPSLLQ $width, Y14, Y14 \
	VPXOR  Y15, A, A        \
	VPXOR  Y14, A, A

// FOUR swaps blocks of two widths among four registers of rows that lie step bytes apart.
#define FOUR(step, wide, wideLow, narrow, narrowLow) \
	VMOVDQU (0*step)(SI), Y0        \
	VMOVDQU (1*step)(SI), Y1        \
	VMOVDQU (2*step)(SI), Y2        \
	VMOVDQU (3*step)(SI), Y3        \
	SWAP(wide, wideLow, Y0, Y2)     \
	SWAP(wide, wideLow, Y1, Y3)     \
	SWAP(narrow, narrowLow, Y0, Y1) \
	SWAP(narrow, narrowLow, Y2, Y3) \
	VMOVDQU Y0, (0*step)(SI)        \
	VMOVDQU Y1, (1*step)(SI)        \
	VMOVDQU Y2, (2*step)(SI)        \
	VMOVDQU Y3, (3*step)(SI)

// func transposeAVX(rows *[64]subset)
TEXT ·transposeAVX(SB), NOSPLIT, $0-8
	MOVQ rows+0(FP), DI
	BROADCAST(0x00000000ffffffff, Y4)
	BROADCAST(0x0000ffff0000ffff, Y5)
	BROADCAST(0x00ff00ff00ff00ff, Y6)
	BROADCAST(0x0f0f0f0f0f0f0f0f, Y7)
	BROADCAST(0x3333333333333333, Y8)
	BROADCAST(0x5555555555555555, Y9)
	VPXOR    Y10, Y10, Y10
	VPBLENDD $0xf0, Y10, Y8, Y8 // rows 0 and 1
	VPBLENDD $0xcc, Y10, Y9, Y9 // rows 0 and 2
	MOVQ     DI, SI
	MOVL     $4, CX

far:
	FOUR(128, 32, Y4, 16, Y5)
	ADDQ $32, SI
	DECL CX
	JNZ  far
	MOVQ DI, SI
	MOVL $4, CX

near:
	FOUR(32, 8, Y6, 4, Y7)
	ADDQ $128, SI
	DECL CX
	JNZ  near
	MOVL $16, CX

nearest:
	VMOVDQU (DI), Y0
	WITHIN(2, Y8, 0x4e, Y0)
	WITHIN(1, Y9, 0xb1, Y0)
	VMOVDQU Y0, (DI)
	ADDQ    $32, DI
	DECL    CX
	JNZ     nearest
	VZEROUPPER
	RET

// func classifyAVX(columns *[64]subset, set subset, cells uint64) (safe, mined uint64)
TEXT ·classifyAVX(SB), NOSPLIT, $0-40
	MOVQ         columns+0(FP), SI
	VPBROADCASTQ set+8(FP), Y0
	MOVQ         cells+16(FP), DX
	VPXOR        Y1, Y1, Y1
	XORL         R8, R8            // safe
	XORL         R9, R9            // mined
	MOVQ         DX, CX
	ORQ          $1, CX
	BSRQ         CX, CX
	ANDL         $~7, CX           // eight cells at a time, from the highest down

eight:
	VPAND     (SI)(CX*8), Y0, Y2
	VPAND     32(SI)(CX*8), Y0, Y3
	VPCMPEQQ  Y1, Y2, Y4
	VPCMPEQQ  Y1, Y3, Y5
	VPCMPEQQ  Y0, Y2, Y2
	VPCMPEQQ  Y0, Y3, Y3
	VMOVMSKPD Y4, AX
	VMOVMSKPD Y5, BX
	VMOVMSKPD Y2, R10
	VMOVMSKPD Y3, R11
	SHLL      $4, BX
	SHLL      $4, R11
	ORL       BX, AX
	ORL       R11, R10
	SHLQ      $8, R8
	SHLQ      $8, R9
	ORQ       AX, R8
	ORQ       R10, R9
	SUBQ      $8, CX
	JGE       eight

	ANDQ DX, R8
	ANDQ DX, R9
	MOVQ R8, safe+24(FP)
	MOVQ R9, mined+32(FP)
	VZEROUPPER
	RET
