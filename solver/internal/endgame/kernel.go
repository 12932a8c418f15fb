package endgame

// transposePortable mirrors a square of bits in its diagonal, by swapping ever smaller blocks.
func transposePortable(rows *[64]subset) {
	for width, low := 32, subset(0x00000000ffffffff); width > 0; width, low = width/2, low^low<<(width/2) {
		for i := 0; i < 64; i = (i + width + 1) &^ width {
			a, b := &rows[i&63], &rows[(i+width)&63]
			swapped := (*a>>(width&63) ^ *b) & low
			*a, *b = *a^swapped<<(width&63), *b^swapped
		}
	}
}

// classifyPortable returns the cells that are safe in every layout of a subset, and those that are mines in every one.
func classifyPortable(columns *[64]subset, set subset, cells uint64) (safe, mined uint64) {
	for ; cells != 0; cells &= cells - 1 {
		layouts, cell := columns[first(cells)]&set, cells&-cells
		if layouts == 0 {
			safe |= cell
		}
		if layouts == set {
			mined |= cell
		}
	}
	return safe, mined
}
