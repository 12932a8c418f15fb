package grid

import "slices"

// runOf counts the items at the start of a list that pass a test.
func runOf[T any](items []T, test func(T) bool) (n int) {
	for n < len(items) && test(items[n]) {
		n++
	}
	return n
}

// runBack counts those at its end.
func runBack[T any](items []T, test func(T) bool) (n int) {
	for n < len(items) && test(items[len(items)-1-n]) {
		n++
	}
	return n
}

func all[T any](items []T, test func(T) bool) bool { return runOf(items, test) == len(items) }

// only returns a copy of a list with just the items that pass a test.
func only[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

func count[T any](items []T, test func(T) bool) (n int) {
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

// compareBool puts false before true.
func compareBool(a, b bool) int {
	if a == b {
		return 0
	} else if b {
		return -1
	}
	return 1
}
